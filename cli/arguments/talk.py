"""The options of `run` and `chat`."""

from argparse import ArgumentParser
from pathlib import Path

from .common import Command, add_agent, add_seed


def register(command: Command) -> None:
    run = command("run", "talk:run", "carry out one instruction")
    what = run.add_mutually_exclusive_group(required=True).add_argument
    what("instruction", nargs="?", help='such as "put the red block in the blue bowl"')
    what("--resume", type=Path, metavar="DIR", help="look again and carry on a run that was cut off on a real robot")
    run.add_argument("--dry-run", action="store_true", help="show the program and the steps foreseen; move nothing")
    _conversation(run)
    _conversation(command("chat", "talk:chat", "hold a conversation, typed or piped"))


def add_scene(command: ArgumentParser) -> None:
    purpose = "default: blocks; `sayso scenes` lists them"
    command.add_argument("--scene", default="blocks", metavar="NAME_OR_FILE", help=purpose)


def add_confirm(command: ArgumentParser) -> None:
    purpose = "let a real robot move without asking before each step"
    command.add_argument("--no-confirm", dest="confirm", action="store_false", help=purpose)


def _conversation(command: ArgumentParser) -> None:
    add = command.add_argument
    add_scene(command)
    add_seed(command)
    add("--json", action="store_true", help="print only the record on standard output")
    add("--out", type=Path, metavar="DIR", help="where to save the run (default: a new folder under ./runs)")
    add("--no-clip", dest="clip", action="store_false", help="save no clip, which is quicker")
    add_confirm(command)
    add_agent(command, cached=False)
