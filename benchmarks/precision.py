"""Shows that the embedded models decide alike in each precision that some hardware would run them in."""

import time
from argparse import ArgumentParser
from unittest.mock import patch

import numpy as np
import torch
from figures import publish

from sayso.evals.episode import run_episode
from sayso.evals.suites.catalogue import load_suite
from sayso.models import hardware
from sayso.models.embedded import vision
from sayso.models.embedded.language import EmbeddedModel
from sayso.models.embedded.sam import load_checkpoint
from sayso.runtime.settings import Settings

TASKS = (("basics", "one-object"), ("belief", "empty-cups"), ("basics", "all-except"), ("basics", "stacking"))
PRECISIONS = {
    "float32": (torch.float32, False),
    "float32, with the language model's weights packed as float16": (torch.float32, True),
    "bfloat16": (torch.bfloat16, False),
}
METHOD = """{count} episodes with camera perception, with the language and vision models in each precision, on {device}.
An episode is the same if its program, steps and outcome are those of float32. Left to itself this machine takes:
{chosen}. Where a CPU has no bfloat16 it is emulated, which is slow but rounds as the hardware does."""


def play(episodes: int, seed: int) -> tuple[list[object], list[dict[tuple[int, str], float]]]:
    """What was decided in each episode, and every option's language probability."""
    vision.load_tower.cache_clear()
    load_checkpoint.cache_clear()
    model, decided, chances = EmbeddedModel(), [], []
    for number in range(episodes):
        suite, name = TASKS[number % len(TASKS)]
        record = run_episode(load_suite(suite).tasks[name](seed + number), seed + number, Settings(), {}, model=model)
        steps = [step for turn in record["turns"] for step in turn["steps"]]
        decided.append(([turn["program"] for turn in record["turns"]], [s["call"] for s in steps], record["success"]))
        chances.append({(n, o["call"]): o["language"] for n, step in enumerate(steps) for o in step["options"]})
    return decided, chances


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=4)
    parser.add_argument("--seed", type=int, default=700)
    arguments, rows, runs = parser.parse_args(), [], []
    chosen = next(name for name, way in PRECISIONS.items() if way == (hardware.dtype(), hardware.packs_halves()))
    for name, (dtype, packed) in PRECISIONS.items():
        with patch.object(hardware, "dtype", return_value=dtype):
            if packed and not hardware.packs_halves():
                continue
            with patch.object(hardware, "packs_halves", return_value=packed):
                began = time.process_time()
                runs.append(play(arguments.episodes, arguments.seed))
        row = {"Precision": name, "CPU seconds, with loading": time.process_time() - began}
        same = sum(a == b for a, b in zip(runs[0][0], runs[-1][0], strict=True))
        pairs = [(a[key], b[key]) for a, b in zip(runs[0][1], runs[-1][1], strict=True) for key in a.keys() & b.keys()]
        row |= {"The same": f"{same}/{arguments.episodes}"}
        rows.append(row | {"An option's probability differs by at most": float(np.abs(np.diff(pairs)).max())})
    method = METHOD.format(count=arguments.episodes, device=hardware.device(), chosen=chosen)
    publish("speed-precision", "Precision", method, rows)


if __name__ == "__main__":
    main()
