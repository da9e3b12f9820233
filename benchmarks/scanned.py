"""Times a first command among five scanned objects and among five plain ones, and finds the peak of memory."""

from argparse import ArgumentParser
from itertools import count, islice
from pathlib import Path
from statistics import median

from figures import publish
from tables import add_seed, cores, peak_memory, table

import sayso
from sayso.evals.suites.catalogue import load_suite
from sayso.sim.scene import Scene

METHOD = """Each command fetches one thing by name into a vessel, on a table of five objects and that vessel, in a new
conversation with the models loaded, on {cores}. The scanned tables are those of the task `by-name` in `household`.
Figures are medians of {scenes} scenes of each sort from seed {seed}, taken in turns.
The process peaks at {peak:.2f} GB."""


def timed(scene: Scene, seed: int, command: str) -> tuple[bool, float]:
    with sayso.Simulation(scene, seed) as robot:
        result = sayso.Agent(robot).run(command)
    return result.status == "done", result.seconds


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("objects", type=Path, metavar="DIR")
    parser.add_argument("--labels", type=Path, default=Path("benchmarks/ycb-held-out.yaml"), metavar="FILE")
    parser.add_argument("--scenes", type=int, default=9, help="of each sort")
    add_seed(parser)
    arguments, plain, scanned = parser.parse_args(), [], []
    draw = load_suite("household", (), arguments.objects, arguments.labels).tasks["by-name"]
    tasks = ((seed, task) for seed in count(arguments.seed) if len((task := draw(seed)).scene.objects) == 6)
    for seed, task in islice(tasks, arguments.scenes + 1):  # the first of each warms up
        scene, block, bowl = table(6, seed)
        plain.append(timed(scene, seed, f"put the {block} in the {bowl}"))
        scanned.append(timed(task.scene, seed, task.turns[0].instruction))
    rows = []
    for title, runs in (("Blocks and balls", plain[1:]), ("Scanned", scanned[1:])):
        done, seconds = zip(*runs, strict=True)
        row = {"Objects": title, "Done": f"{sum(done)} of {len(done)}", "Seconds": median(seconds)}
        rows.append(
            row | {"Slowest": max(seconds), "Times that with blocks": row["Seconds"] / (rows or [row])[0]["Seconds"]}
        )
    method = METHOD.format(cores=cores(), peak=peak_memory(), **vars(arguments))
    publish("speed-scanned", "A first command among scanned objects", method, rows)


if __name__ == "__main__":
    main()
