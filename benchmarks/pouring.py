"""Active against uniform sampling, in learning where a pour succeeds.

python benchmarks/pouring.py [--pool FILE.npy]

The pool of real pours takes about five minutes on one core. `--pool` keeps it, and is read if it is there.
"""

import argparse
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
from figures import publish

from sayso.planning.job import Job
from sayso.runtime.oracle import Oracle
from sayso.sim.scene import Scene
from sayso.sim.simulation import Simulation
from sayso.skills.arm import Arm
from sayso.skills.library import PARAMETER_SPACES
from sayso.skills.result import SkillFailed
from sayso.skills.tuning.region import Region
from sayso.skills.use import USE
from sayso.world.belief import Belief
from sayso.world.spot import Spot

POUR = PARAMETER_SPACES["pour"]
MOUTHS = (0.06, 0.075, 0.1)  # of the cups that are poured into, in metres
POURS, HELD_OUT = 119, 35  # into each
TRIES, EVERY = {"active": 80, "uniform": 120}, 5
SEED, SPLITS = 1_000_000, 20


def pours(mouth: float, seed: int) -> Iterator[np.ndarray]:
    """Rows of the sizes, the settings in the unit cube and the score, for uniform settings that pass the checks."""
    objects = [
        {"kind": "cup", "at": [-0.1, 0]},
        {"kind": "cup", "color": "blue", "at": [0.12, 0], "size": [mouth, mouth, 0.07]},
        {"kind": "marbles", "count": 3, "inside": "cup"},
    ]
    job = Job(verb="pour", thing=0, spot=Spot(relation="inside", anchor=1), contents=(2,))
    with Simulation(Scene.model_validate({"objects": objects}), seed) as simulation:
        oracle, arm, rng = Oracle(simulation), Arm(simulation), np.random.default_rng(seed)
        before = oracle.look(Belief())
        usual = USE.best(arm, before, job)
        while True:
            point = rng.random(len(POUR.ranges))
            if attempt := POUR.set(arm, before, usual, POUR.settings(point), job):
                with simulation.rewinding():
                    with suppress(SkillFailed):
                        USE.run(arm, before, attempt, job)
                    simulation.end_step()
                    score = POUR.score(before, replace(oracle.look(before), unseen=()), job)
                yield np.r_[POUR.sizes(before, job), point, score]


def curve(pool: np.ndarray, seed: int, sampling: str) -> np.ndarray:
    """Accuracy on the held-out pours after every few tries. The cup is drawn at random, as a scene would give it."""
    rng = np.random.default_rng(seed)
    pool, active = np.array([rng.permutation(rows) for rows in pool]), sampling == "active"
    test, left = np.vstack(pool[:, :HELD_OUT]), [list(rows) for rows in pool[:, HELD_OUT:]]
    tried, accuracies = np.empty((0, pool.shape[2])), []
    region = _fitted(tried)
    for number in range(1, TRIES[sampling] + 1):
        rows = left[rng.integers(len(left))]
        untried = np.array(rows)
        index = region.straddle(untried[:, :4], untried[:, 4:-1]).argmax() if active else 0
        tried = np.vstack([tried, rows.pop(index)])
        if active or number % EVERY == 0:
            region = _fitted(tried)
        if number % EVERY == 0:
            accuracies.append(np.mean((region.chances(test[:, :4], test[:, 4:-1]) > 0.5) == (test[:, -1] > 0)))
    return np.array(accuracies)


def _fitted(rows: np.ndarray) -> Region:
    return Region(POUR, rows[:, :4], rows[:, 4:-1], rows[:, -1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--pool", type=Path, metavar="FILE.npy")
    path = parser.parse_args().pool
    if path and path.exists():
        pool = np.load(path)
    else:
        pool = np.array([list(islice(pours(mouth, SEED + k), POURS)) for k, mouth in enumerate(MOUTHS)])
        if path:
            np.save(path, pool)
    active, uniform = (np.mean([curve(pool, SEED + k, name) for k in range(SPLITS)], axis=0) for name in TRIES)
    rows = []
    for tries in (20, 40, 80, 120):
        accuracy = uniform[tries // EVERY - 1]
        needed = [EVERY * (int(np.argmax(each >= accuracy)) + 1) for each in (uniform, active)]
        reached = active.max() >= accuracy
        rows.append(
            {
                "Accuracy": f"{accuracy:.1%}",
                "Tries, uniform": needed[0],
                "Tries, active": needed[1] if reached else f"over {TRIES['active']}",
                "Ratio": needed[1] / needed[0] if reached else None,
            }
        )
    method = f"""The tries that each needs to predict as accurately which held-out pours succeed; the aim is a ratio of
        at most 0.5. The accuracies are those of uniform sampling after 20, 40, 80 and 120 tries. A stored pool of
        {pool[..., 0].size} simulated pours stands in for live ones: three marbles from a cup into cups of three widths,
        with uniform settings, **oracle perception**, and the world wound back after each.
        {(pool[..., -1] > 0).mean():.0%} succeed. Both samplers choose from the pool, for a cup drawn at random, and fit
        the same Gaussian process. Means over {SPLITS} splits, each holding out {HELD_OUT * len(pool)} pours.
        The pour's noise and straddle width were chosen on other splits of this pool."""
    publish("pouring", "Learning where a pour succeeds", method, rows)
    print("active ", active.round(3), "\nuniform", uniform.round(3))


if __name__ == "__main__":
    main()
