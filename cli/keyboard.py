"""Reads a chat's instructions: typed, with line editing and history, or piped."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from ..agent.request import checked
from ..errors import BadInput
from .display import say

HISTORY_LINES = 1000


def instructions() -> Iterator[str]:
    return _typed() if sys.stdin.isatty() else _piped()


def _typed() -> Iterator[str]:
    readline = import_module("readline")  # gives `input` its editing and history
    history = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state", "sayso", "history")
    readline.set_history_length(HISTORY_LINES)
    with suppress(OSError):
        readline.read_history_file(history)
    print('Say what to do. Ctrl-C halts the arm. "quit" or Ctrl-D ends the conversation.')
    try:
        for instruction in _usable(iter(lambda: input("> "), None)):
            with suppress(OSError):
                history.parent.mkdir(parents=True, exist_ok=True)
                readline.write_history_file(history)
            yield instruction
    except (EOFError, KeyboardInterrupt):
        print()


def _piped() -> Iterator[str]:
    for instruction in _usable(line.decode(errors="replace") for line in sys.stdin.buffer):
        say(f"> {instruction}", "bold")
        yield instruction


def _usable(lines: Iterable[str]) -> Iterator[str]:
    """A line that cannot be used is refused, and the conversation goes on."""
    for line in filter(str.strip, lines):
        if line.strip().lower() in ("quit", "exit"):
            return
        try:
            yield checked(line)
        except BadInput as error:
            print(f"sayso: {error}", file=sys.stderr)
