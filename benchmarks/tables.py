"""What the speed benchmarks share: their scenes, and a fresh seed for each run."""

import os
import resource
import sys
from argparse import ArgumentParser
from random import Random, randrange

from sayso.planning.vocabulary import COLORS
from sayso.sim.scene import Scene

SIZES = (3, 10, 30)
SAYSO = (sys.executable, "-m", "sayso.cli")


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=randrange(1000, 100_000), help="default: a new one each time")


def cores() -> str:
    return f"{os.environ.get('OMP_NUM_THREADS') or os.cpu_count()} core(s)"


def peak_memory() -> float:
    """Of this process so far, in GB."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9


def table(count: int, seed: int) -> tuple[Scene, str, str]:
    """`count` objects, among them a button; and the names of a block and a bowl that have no look-alike."""
    own, bowl, *others = Random(seed).sample(COLORS, len(COLORS))
    objects = [("block", own), ("bowl", bowl), ("button", others[-1])]
    objects += [(("block", "ball")[(i + i // len(others)) % 2], others[i % len(others)]) for i in range(count - 3)]
    scene = Scene.model_validate({"objects": [{"kind": kind, "color": color} for kind, color in objects]})
    return scene, f"{own} block", f"{bowl} bowl"
