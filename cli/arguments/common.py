"""The options that several commands share."""

import math
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ...runtime.settings import Settings

MODELS = "embedded (default), embedded:DIR, hf:NAME_OR_FOLDER, openai:NAME or anthropic:NAME"


Command = Callable[[str, str, str], ArgumentParser]
"""Adds a command from its name, its handler as "module:function", and its purpose."""


def settings(arguments: Namespace) -> "Settings":
    """The shared options, checked. Advice about them goes to standard error."""
    from ...runtime.settings import Settings
    from ..advice import advice

    chosen = Settings.of(vars(arguments))
    chosen.check()
    for note in advice(chosen):
        print(f"sayso: {note}", file=sys.stderr)
    return chosen


def add_agent(command: ArgumentParser, cached: bool) -> None:
    add = command.add_argument_group("the agent").add_argument
    add_models(add)
    add("--agent", default="full", metavar="NAME", help="full (default), saycan, code, belief or moka")
    add("--without", action="append", metavar="PART", help="affordances, belief, check, marks, planner or refinement")
    add("--perception", choices=("camera", "oracle"), default="camera", help="oracle is simulator truth")
    add("--robot", default="panda", metavar="NAME_OR_FILE", help="panda (default), xarm6, or a robot file")
    add("--rough", action="store_true", help="simulate worse cameras, dim light and grasps that slip")
    add("--prompts", type=Path, metavar="DIR", help="templates that replace the shipped ones")
    add_plugins(add)
    add("--practice", type=Path, metavar="DIR", help="use what `sayso practice` has learned there")
    add("--examples", type=Path, metavar="DIR", help="keep a hosted --vlm's successful marks there, to show it later")
    add("--sam", type=Path, metavar="FILE.pth", help="one of Meta's checkpoints; needs the segment-anything extra")
    add("--max-steps", type=whole(1), metavar="N", help="control calls in one turn")
    add("--max-calls", type=whole(1), metavar="N", help="model calls in one turn")
    add("--max-tokens", type=whole(1), metavar="N", help="tokens in one turn")
    usual = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "sayso", "replies")
    purpose = f"keep and reuse model replies, in DIR or in the user's cache folder{' (default)' * cached}"
    add("--cache", type=Path, nargs="?", const=usual, default=usual if cached else None, metavar="DIR", help=purpose)
    add("--no-cache", dest="cache", action="store_const", const=None, help="ask the model every time")


def add_models(add: Callable[..., object]) -> None:
    add("--model", default="embedded", help=f"the language model: {MODELS}")
    add("--vlm", default="embedded", metavar="MODEL", help="the vision model, in the same forms")
    add("--base-url", metavar="URL", help="another server for openai: and anthropic: models")


def add_plugins(add: Callable[..., object]) -> None:
    add(
        "--plugin",
        dest="plugins",
        action="append",
        default=[],
        metavar="FILE_OR_MODULE",
        help="your own tools, skills, predicates or kinds",
    )


def add_seed(command: ArgumentParser) -> None:
    command.add_argument("--seed", type=whole(0), default=0, metavar="N", help="default: 0")


def whole(least: int, most: int = 2**32 - 1) -> Callable[[str], int]:
    """An argparse `type` for an integer in this range."""

    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise ArgumentTypeError(f"expected a whole number from {least} to {most:,}, not {text[:40]!r}")
        return int(text)

    return read


def real(least: float, most: float) -> Callable[[str], float]:
    """An argparse `type` for a number in this range."""

    def read(text: str) -> float:
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not least <= number <= most:
            raise ArgumentTypeError(f"expected a number from {least:g} to {most:g}, not {text[:40]!r}")
        return number

    return read
