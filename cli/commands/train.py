"""`sayso train`: remake the shipped weights, one part or all."""

from argparse import Namespace
from importlib import import_module

from ..arguments.upkeep import HEADS


def train(arguments: Namespace) -> int:
    arguments.out.mkdir(parents=True, exist_ok=True)
    for part, amount in HEADS.items():
        if arguments.part in (part, "all"):
            trainer = getattr(import_module(f"...learning.shipped.{part}", __package__), f"train_{part}")
            given = {amount: n} if (n := getattr(arguments, amount)) else {}  # or else the trainer's own default
            trainer(arguments.out, seed=arguments.seed, **given)
    if arguments.part in ("check", "all"):
        from ...learning.shipped.check import STEPS, train_check

        train_check(arguments.out, arguments.steps or STEPS, arguments.seed)
    if arguments.part in ("language", "all"):
        from .train_language import train

        train(arguments)
    print(f"The weights and their cards are in {arguments.out}")
    return 0
