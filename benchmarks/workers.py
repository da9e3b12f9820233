"""Times an evaluation with two workers on two cores against one worker on one. Linux only."""

import os
import subprocess
import time
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from figures import publish
from tables import SAYSO, add_seed

from sayso.runtime.store import read_episodes

METHOD = """`sayso {command}`, with the embedded models and camera perception, held to as many cores as it has workers.
The time is the whole command's: starting, loading the models in each worker, and writing the report. The two take
turns, and each row is the median of {repeats}."""


def evaluate(words: list[str], workers: int) -> dict[str, Any]:
    cores = sorted(os.sched_getaffinity(0))[:workers]
    with TemporaryDirectory() as folder:
        began = time.perf_counter()
        subprocess.run(
            [*SAYSO, *words, "--workers", str(workers), "--out", folder],
            check=True,
            stdout=subprocess.DEVNULL,
            preexec_fn=lambda: os.sched_setaffinity(0, cores),
        )
        seconds, successes = time.perf_counter() - began, [each["success"] for each in read_episodes(Path(folder))]
    return {"Workers": workers, "Successes": f"{successes.count(True)}/{len(successes)}", "Seconds": seconds}


def middle(runs: Sequence[dict[str, Any]]) -> dict[str, Any]:
    ordered = sorted(runs, key=lambda run: run["Seconds"])
    return ordered[len(runs) // 2] | {"Quickest": ordered[0]["Seconds"], "Slowest": ordered[-1]["Seconds"]}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=40)
    parser.add_argument("--repeats", type=int, default=3)
    add_seed(parser)
    arguments = parser.parse_args()
    command = f"eval basics --task one-object --episodes {arguments.episodes} --seed {arguments.seed} --no-cache"
    turns = [[evaluate(command.split(), workers) for workers in (1, 2)] for _ in range(arguments.repeats)]
    rows = [middle(runs) for runs in zip(*turns, strict=True)]
    rows = [row | {"Times as fast": rows[0]["Seconds"] / row["Seconds"]} for row in rows]
    method = METHOD.format(command=command, repeats=arguments.repeats)
    publish(f"speed-workers-{arguments.episodes:03}", f"Two workers, {arguments.episodes} episodes", method, rows)


if __name__ == "__main__":
    main()
