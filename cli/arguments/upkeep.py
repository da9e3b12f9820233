"""The options of `doctor` and `train`."""

from argparse import ArgumentParser
from pathlib import Path

from .common import Command, add_models, add_seed, whole
from .language import add_language_training

HEADS = {"affordances": "tries", "naming": "scenes", "appearance": "scenes", "predicates": "scenes", "marks": "scenes"}
"""The parts that learn from simulation, each with the option that says from how much."""


def register(command: Command) -> None:
    add_models(command("doctor", "upkeep:doctor", "check the install and the chosen models").add_argument)
    _training(command("train", "upkeep:train", "remake the embedded models' weights"))


def _training(command: ArgumentParser) -> None:
    add = command.add_argument
    add("part", choices=("language", *HEADS, "all"))
    add("--out", type=Path, default=Path("runs/weights"), metavar="DIR", help="default: runs/weights")
    add_seed(command)
    add_language_training(command)
    add("--tries", type=whole(1), metavar="N", help="affordances: simulated tries to learn from")
    add("--scenes", type=whole(1), metavar="N", help="the vision heads: rendered scenes to learn from")
