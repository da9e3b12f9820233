"""The options of `sayso train language`."""

from argparse import ArgumentParser
from pathlib import Path

from .common import add_plugins, real, whole


def add_language_training(command: ArgumentParser) -> None:
    add = command.add_argument_group("language").add_argument
    add("--examples", type=Path, nargs="+", action="extend", metavar="FILE", help="lines of `sentence => program`")
    add_plugins(add)
    add("--prompts", type=Path, metavar="DIR", help="learn your wording of the templates in DIR/tuned")
    add("--steps", type=whole(1), metavar="N", help="optimiser steps (default with examples: one a line, at least 40)")
    add("--minutes", type=real(0.01, 1e5), metavar="N", help="time to train (default without examples: 10)")
    add("--fresh", action="store_true", help="begin from the base model, not from the shipped adapter")
    add("--no-resume", dest="resume", action="store_false", help="ignore a checkpoint left in --out")
