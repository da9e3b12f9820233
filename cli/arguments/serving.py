"""The options of `ui` and `mcp`."""

from .common import Command


def register(command: Command) -> None:
    pass
