"""Times a one-object command with the embedded models and camera perception: `python benchmarks/command.py`."""

import resource
import statistics
import sys

from figures import publish

import sayso
from sayso.planning.vocabulary import COLORS
from sayso.sim.scene import Scene

SEEDS = range(700, 707)


def scene(count: int) -> Scene:
    others = [{"kind": ("block", "ball")[i % 2], "color": COLORS[1 + i % 11]} for i in range(count - 2)]
    return Scene.model_validate(
        {"objects": [{"kind": "block", "color": "red"}, {"kind": "bowl", "color": "blue"}, *others]}
    )


def main() -> None:
    rows = []
    for count in (3, 10, 30):
        runs = []
        for seed in SEEDS:
            with sayso.Simulation(scene(count), seed) as robot:
                result = sayso.Agent(robot).run("put the red block in the blue bowl")
                runs.append((result.status == "done", result.seconds, robot.seconds))
        done, seconds, motion = zip(*runs, strict=True)
        row = {"Objects": count, "Done": f"{sum(done)} of {len(runs)}", "Median s": statistics.median(seconds)}
        rows.append(row | {"Slowest s": max(seconds), "The arm's motion in real time, s": statistics.median(motion)})
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    method = f"""The command is "put the red block in the blue bowl", with the models loaded and simulation included, in
    {len(SEEDS)} scenes of each size. The process peaks at {peak / 1e9:.1f} GB."""
    publish("command", "Speed", method, rows)


if __name__ == "__main__":
    main()
