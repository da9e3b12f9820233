"""Every command's options. Nothing heavy is imported, so that `--help` is instant."""

import math
import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from dataclasses import fields
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..evals.settings import Settings

MODELS = "embedded (default), hf:NAME_OR_FOLDER, openai:NAME or anthropic:NAME"


def parser() -> ArgumentParser:
    root = ArgumentParser(prog="sayso", description="Plain-language commands to robot motion.")
    root.add_argument("--version", action="version", version=f"sayso {version('sayso')}")
    commands = root.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, handler: str, purpose: str) -> ArgumentParser:
        made = commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
        made.set_defaults(handler=handler)
        return made

    run = command("run", "talk:run", "carry out one instruction")
    run.add_argument("instruction", help='such as "put the red block in the blue bowl"')
    _conversation(run)
    _conversation(command("chat", "talk:chat", "hold a conversation, typed or piped"))
    _evaluation(command("eval", "evaluate:evaluate", "run a suite or a task file, and judge it"))
    report = command("report", "evaluate:report", "rebuild the report of an evaluation or a run")
    report.add_argument("folder", type=Path, metavar="DIR")

    scenes = command("scenes", "listings:scenes", "list the built-in scenes, or draw one")
    scenes.add_argument("scene", nargs="?", metavar="NAME_OR_FILE")
    scenes.add_argument("--out", type=Path, metavar="PNG", help="default: scene.png in a new folder under ./runs")
    scenes.add_argument("--view", choices=("front", "top"), default="front")
    _seed(scenes)
    tools = command("tools", "listings:tools", "list what a program may call")
    tools.add_argument("name", nargs="?", help="show only this tool")
    _plugins(tools.add_argument)
    _models(command("doctor", "upkeep:doctor", "check the install and the chosen models").add_argument)
    _training(command("train", "upkeep:train", "remake the embedded models' weights"))
    return root


def settings(arguments: Namespace) -> "Settings":
    """The shared options, checked."""
    from ..evals.settings import Settings

    given = {field.name: getattr(arguments, field.name) for field in fields(Settings)}
    chosen = Settings(**{k: tuple(v) if isinstance(v, list) else v for k, v in given.items() if v is not None})  # pyright: ignore[reportArgumentType]
    chosen.check()
    return chosen


def _conversation(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--scene", default="blocks", metavar="NAME_OR_FILE", help="default: blocks; `sayso scenes` lists them")
    _seed(command)
    add("--json", action="store_true", help="print only the record on standard output")
    add("--out", type=Path, metavar="DIR", help="where to save the run (default: a new folder under ./runs)")
    add("--no-clip", dest="clip", action="store_false", help="save no clip, which is quicker")
    _agent(command, cached=False)


def _evaluation(command: ArgumentParser) -> None:
    add = command.add_argument
    add("suite", metavar="SUITE_OR_FILE", help="basics, affordances, tabletop, phrasing, ambiguous, or a task file")
    add(
        "--episodes", type=_whole(1), metavar="N", help="episodes of each task (default: the suite's own; 1 for a file)"
    )
    _seed(command)
    add("--workers", type=_whole(1, 256), default=1, metavar="N", help="processes, each with its own models")
    add("--out", type=Path, metavar="DIR", help="default: a new folder under ./runs; an unfinished one is resumed")
    add("--task", action="append", default=[], metavar="PATTERN", help="only tasks whose name or group holds this")
    add("--fail-under", type=_real(0, 1), metavar="RATE", help="exit with 1 if success is below this, such as 0.95")
    add("--timeout", type=_real(0.1, 86400), default=900, metavar="SECONDS", help="for one episode (default: 900)")
    add("--retry-errors", action="store_true", help="when resuming, run again the episodes that ended in `error`")
    _agent(command, cached=True)


def _training(command: ArgumentParser) -> None:
    add = command.add_argument
    add("part", choices=("language", "affordances", "naming", "all"))
    add("--out", type=Path, default=Path("runs/weights"), metavar="DIR", help="default: runs/weights")
    _seed(command)
    add("--steps", type=_whole(1), metavar="N", help="language: optimiser steps")
    add("--minutes", type=_real(0.01, 1e5), metavar="N", help="language: time to train (default: 10, without --steps)")
    add("--fresh", action="store_true", help="language: begin from the base model, not from the shipped adapter")
    add("--no-resume", dest="resume", action="store_false", help="language: ignore a checkpoint left in --out")
    add("--tries", type=_whole(1), metavar="N", help="affordances: simulated tries to learn from")
    add("--scenes", type=_whole(1), metavar="N", help="naming: rendered scenes to learn from")


def _agent(command: ArgumentParser, cached: bool) -> None:
    add = command.add_argument_group("the agent").add_argument
    _models(add)
    add("--agent", default="full", metavar="NAME", help="full (default), saycan or code")
    add("--without", action="append", metavar="PART", help="leave out a part: affordances")
    add("--perception", choices=("camera", "oracle"), default="camera", help="oracle is simulator truth")
    add("--robot", choices=("panda",), default="panda")
    add("--prompts", type=Path, metavar="DIR", help="templates that replace the shipped ones")
    _plugins(add)
    add("--max-steps", type=_whole(1), metavar="N", help="control calls in one turn")
    add("--max-calls", type=_whole(1), metavar="N", help="model calls in one turn")
    add("--max-tokens", type=_whole(1), metavar="N", help="tokens in one turn")
    usual = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "sayso", "replies")
    purpose = f"keep and reuse model replies, in DIR or in the user's cache folder{' (default)' * cached}"
    add("--cache", type=Path, nargs="?", const=usual, default=usual if cached else None, metavar="DIR", help=purpose)
    add("--no-cache", dest="cache", action="store_const", const=None, help="ask the model every time")


def _models(add: Callable[..., object]) -> None:
    add("--model", default="embedded", help=f"the language model: {MODELS}")
    add("--vlm", default="embedded", metavar="MODEL", help="the vision model, in the same forms")
    add("--base-url", metavar="URL", help="another server for openai: and anthropic: models")


def _plugins(add: Callable[..., object]) -> None:
    add("--plugin", dest="plugins", action="append", default=[], metavar="FILE_OR_MODULE", help="your own tools")


def _seed(command: ArgumentParser) -> None:
    command.add_argument("--seed", type=_whole(0), default=0, metavar="N", help="default: 0")


def _whole(least: int, most: int = 2**32 - 1) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise ArgumentTypeError(f"expected a whole number from {least} to {most:,}, not {text[:40]!r}")
        return int(text)

    return read


def _real(least: float, most: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not least <= number <= most:
            raise ArgumentTypeError(f"expected a number from {least:g} to {most:g}, not {text[:40]!r}")
        return number

    return read
