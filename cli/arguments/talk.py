"""The options of `run` and `chat`."""

from argparse import ArgumentParser
from pathlib import Path

from .common import Command, add_agent, add_seed


def register(command: Command) -> None:
    run = command("run", "talk:run", "carry out one instruction")
    run.add_argument("instruction", help='such as "put the red block in the blue bowl"')
    _conversation(run)
    _conversation(command("chat", "talk:chat", "hold a conversation, typed or piped"))


def _conversation(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--scene", default="blocks", metavar="NAME_OR_FILE", help="default: blocks; `sayso scenes` lists them")
    add_seed(command)
    add("--json", action="store_true", help="print only the record on standard output")
    add("--out", type=Path, metavar="DIR", help="where to save the run (default: a new folder under ./runs)")
    add("--no-clip", dest="clip", action="store_false", help="save no clip, which is quicker")
    add_agent(command, cached=False)
