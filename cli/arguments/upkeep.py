"""The options of `doctor` and `train`."""

from argparse import ArgumentParser
from pathlib import Path

from .common import Command, add_options, add_seed, real, whole

HEADS = {"affordances": "tries"} | dict.fromkeys(("merging", "forms", "words", "predicates", "marks"), "scenes")
"""The parts that learn from simulation, each with the option that says from how much."""


def register(command: Command) -> None:
    add_options(
        command("doctor", "doctor:command", "check the install and the chosen models").add_argument,
        "model",
        "vlm",
        "base_url",
    )
    _training(command("train", "train:train", "remake the embedded models' weights"))


def _training(command: ArgumentParser) -> None:
    add = command.add_argument
    add("part", choices=("language", "check", *HEADS, "all"))
    add("--out", type=Path, default=Path("runs/weights"), metavar="DIR", help="default: runs/weights")
    add_seed(command)
    _language_training(command)
    add("--tries", type=whole(1), metavar="N", help="affordances: simulated tries to learn from")
    add("--scenes", type=whole(1), metavar="N", help="the vision heads: rendered scenes to learn from")


def _language_training(command: ArgumentParser) -> None:
    add = command.add_argument_group("language").add_argument
    add("--examples", type=Path, nargs="+", action="extend", metavar="FILE", help="lines of `sentence => program`")
    add_options(add, "plugins")
    add("--prompts", type=Path, metavar="DIR", help="learn your wording of the templates in DIR/tuned")
    add(
        "--steps",
        type=whole(1),
        metavar="N",
        help="optimiser steps, of the check too (with examples: one a line)",
    )
    add("--minutes", type=real(0.01, 1e5), metavar="N", help="time to train (default without examples: 10)")
    add("--fresh", action="store_true", help="begin from the base model, not from the shipped adapter")
    add("--no-resume", dest="resume", action="store_false", help="ignore a checkpoint left in --out")
