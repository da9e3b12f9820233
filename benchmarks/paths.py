"""Times the path planner on tables of 3, 10 and 30 objects: `python benchmarks/paths.py`."""

import time

import numpy as np
from figures import publish

from sayso.motion.infeasible import Infeasible
from sayso.planning.goal import Height, KeepAway
from sayso.sim.catalogue import FORMS, SIZES
from sayso.sim.simulation import Simulation
from sayso.skills.arm import Arm
from sayso.world.belief import Belief
from sayso.world.objects import Object
from sayso.world.pose import Pose
from sayso.world.relations import gap

TRIES = 100
BYSTANDERS = ("block", "block", "ball", "can", "cup", "sponge", "lemon", "bottle")


def standing(index: int, kind: str, xy: np.ndarray, yaw: float) -> Object:
    return Object(index, kind, "red", (*xy.tolist(), SIZES[kind][2] / 2), SIZES[kind], yaw, form=FORMS[kind])


def problem(rng: np.random.Generator, count: int) -> tuple[Belief, Pose, Pose]:
    """A block is to be carried across the table, and a bottle stands half way."""
    start, end = np.c_[[-0.29, 0.29], rng.uniform(-0.15, 0.15, 2)]
    things = [standing(0, "block", start, 0), standing(1, "bottle", (start + end) / 2, 0)]
    while len(things) < count:
        xy = rng.uniform((-0.3, -0.3), (0.3, 0.3))
        new = standing(len(things), str(rng.choice(BYSTANDERS)), xy, rng.uniform(-90, 90))
        room = 0.16 if new.top > 0.05 else 0.06
        if min(np.linalg.norm(xy - [start, end], axis=1)) > room and all(gap(new, old) > 0.005 for old in things):
            things.append(new)
    yaws = rng.uniform(-80, 100, 2)
    taken, above = Pose(start[0], start[1], 0.02, yaws[0]), Pose(end[0], end[1], 0.07, yaws[1])
    return Belief({thing.id: thing for thing in things}), taken, above


def timed(arm: Arm, belief: Belief, start: Pose, end: Pose) -> tuple[float, bool]:
    began = time.process_time()
    route = arm.route(belief, start, end, load=0)
    return (time.process_time() - began) * 1000, not isinstance(route, Infeasible)


def main() -> None:
    away = KeepAway(things=(1,), distance=0.1)
    cases = {"none": (), "keep away": (away,), "and stay below": (away, Height(type="stay_below", height=0.12))}
    with Simulation("blocks") as robot:
        arm, rows = Arm(robot), []
    first, _ = timed(arm, *problem(np.random.default_rng(0), 3))
    for count in (3, 10, 30):
        for name, arm.monitor.constraints in cases.items():
            rng = np.random.default_rng(count)
            times, found = np.array([timed(arm, *problem(rng, count)) for _ in range(TRIES)]).T
            spread = dict(zip(("median, ms", "95%", "worst"), np.percentile(times, (50, 95, 100)), strict=True))
            rows.append({"objects": count, "constraints": name, "found": f"{found.sum():.0f}/{TRIES}"} | spread)
    method = f"""CPU time on one thread to plan a carry of 58 cm whose straight line is barred by a bottle, maps and
        inverse kinematics included, for the Panda. Planning again is the same work as planning. The times include the
        tables with no way, which at a height of 12 cm are those that tall things wall off. The first detour of a
        process also tabulates the arm, and took {first:.0f} ms."""
    publish("paths", "Planning a path", method, rows)


if __name__ == "__main__":
    main()
