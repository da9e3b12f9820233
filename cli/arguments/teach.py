"""The options of `teach`."""

from .common import Command


def register(command: Command) -> None:
    pass
