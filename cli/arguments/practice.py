"""The options of `practice`."""

from pathlib import Path

from .common import Command, add_agent, add_seed, whole
from .talk import add_confirm


def register(command: Command) -> None:
    practice = command("practice", "practice:practice", "get better at the things in a scene by trying")
    add = practice.add_argument
    add("scene", metavar="SCENE", help="a scene's name or file; `sayso scenes` lists them")
    add("instructions", nargs="*", metavar="INSTRUCTION", help="tasks to get better at (default: handling each thing)")
    add("--tasks", type=Path, metavar="FILE", help="a task file, whose instructions are taken as well")
    add("--tries", type=whole(1, 5000), default=60, metavar="N", help="how many on this scene in all (default: 60)")
    add("--out", type=Path, metavar="DIR", help="where to keep what is learned, or go on (default: practice)")
    add_seed(practice)
    add_confirm(practice)
    add_agent(practice, cached=False)
