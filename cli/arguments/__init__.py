"""Every command's options. Nothing heavy is imported, so that `--help` is instant."""

from argparse import ArgumentParser
from importlib.metadata import version

from . import evaluate, ground, listings, practice, robots, serving, talk, teach, upkeep


def parser() -> ArgumentParser:
    root = ArgumentParser(prog="sayso", description="Plain-language commands to robot motion.")
    root.add_argument("--version", action="version", version=f"sayso {version('sayso')}")
    commands = root.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, handler: str, purpose: str) -> ArgumentParser:
        made = commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
        made.set_defaults(handler=handler)
        return made

    for section in (talk, serving, evaluate, ground, listings, teach, practice, robots, upkeep):
        section.register(command)
    return root
