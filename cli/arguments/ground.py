"""The options of `ground`."""

from .common import Command


def register(command: Command) -> None:
    pass
