"""The options of the commands for your own robot."""

from .common import Command


def register(command: Command) -> None:
    pass
