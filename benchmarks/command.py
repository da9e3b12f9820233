"""Times a one-object command with the embedded models and camera perception: `python benchmarks/command.py`."""

import resource
import statistics
import sys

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
    print("| Objects | Done | Median s | Slowest s | The arm's own motion, s |\n|---|---|---|---|---|")
    for count in (3, 10, 30):
        runs = []
        for seed in SEEDS:
            with sayso.Simulation(scene(count), seed) as robot:
                result = sayso.Agent(robot).run("put the red block in the blue bowl")
                runs.append((result.status == "done", result.seconds, robot.seconds))
        done, seconds, motion = zip(*runs, strict=True)
        figures = (statistics.median(seconds), max(seconds), statistics.median(motion))
        print(f"| {count} | {sum(done)} of {len(runs)} | {' | '.join(f'{figure:.1f}' for figure in figures)} |")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"\nPeak memory: {peak / 1e9:.2f} GB")


if __name__ == "__main__":
    main()
