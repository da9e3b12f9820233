"""Times a one-object command among 3, 10 and 30 objects, and finds the peak of memory."""

from argparse import ArgumentParser
from statistics import median

import numpy as np
from figures import publish
from tables import SIZES, add_seed, cores, peak_memory, table

import sayso
from sayso.models.embedded.sam import load_sam

METHOD = """The command is "put the block in the bowl", with the embedded models loaded, camera perception and
simulation included, on {cores}. Figures are medians of {scenes} scenes of each size from seed {seed}. Each is a new
conversation, so the first look names every object. Thinking is all but the time that physics takes to move the arm.
With SAM read in too, the process peaks at {peak:.2f} GB."""


def timed(count: int, seed: int) -> tuple[bool, float, float, float, float, float]:
    scene, block, bowl = table(count, seed)
    with sayso.Simulation(scene, seed) as robot:
        result = sayso.Agent(robot).run(f"put the {block} in the {bowl}")
        thinking, each = result.seconds - result.stages.get("act", 0), result.seconds / max(len(result.steps), 1)
        return result.status == "done", result.seconds, thinking, robot.seconds, each, result.stages["check"]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--scenes", type=int, default=5, help="of each size")
    add_seed(parser)
    arguments, rows = parser.parse_args(), []
    timed(SIZES[0], arguments.seed + arguments.scenes)
    for count in SIZES:
        done, *times = zip(*(timed(count, arguments.seed + n) for n in range(arguments.scenes)), strict=True)
        seconds, thinking, motion, step, check = map(median, times)
        row = {"Objects": count, "Done": f"{sum(done)} of {len(done)}", "Seconds": seconds, "Slowest": max(times[0])}
        row |= {"Thinking": thinking, "Of which the check": check}
        row |= {"The arm's motion in real time": motion, "Seconds a step": step}
        rows.append(row | {"Times that with 3": step / (rows or [row])[0]["Seconds a step"]})
    load_sam().masks(np.zeros((176, 176, 3), np.uint8), np.array([[8, 8, 80, 80]]))
    method = METHOD.format(cores=cores(), peak=peak_memory(), **vars(arguments))
    publish("speed-command", "A one-object command", method, rows)


if __name__ == "__main__":
    main()
