"""The options that several commands share."""

import math
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from ...runtime.options import DECLARED

if TYPE_CHECKING:
    from ...runtime.settings import Settings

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
    """Every shared option. `cached` is whether model replies are kept unless the user says otherwise."""
    add = command.add_argument_group("the agent").add_argument
    add_options(add, *(name for name in DECLARED if name != "cache"))
    usual = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "sayso", "replies")
    purpose = DECLARED["cache"]["help"] + " (default)" * cached
    add("--cache", type=Path, nargs="?", const=usual, default=usual if cached else None, metavar="DIR", help=purpose)
    add("--no-cache", dest="cache", action="store_const", const=None, help="ask the model every time")


def add_options(add: Callable[..., object], *names: str) -> None:
    """The shared options of these names, as `runtime/options.py` declares them."""
    for name in names:
        option = DECLARED[name]
        value = {"metavar": option["metavar"], "choices": option.get("choices")}
        parsing = {
            bool: {"action": "store_true"},
            tuple: value | {"action": "append", "default": []},
            int: value | {"type": whole(1)},
        }.get(option["kind"], value | {"type": option["kind"], "default": option["default"]})
        add(option["flag"], dest=name, help=option["help"], **parsing)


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
