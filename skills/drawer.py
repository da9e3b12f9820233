"""Open and close a drawer by its handle."""

from dataclasses import replace
from functools import partial

import numpy as np

from ..motion.grasping.grasp import Grasp
from ..motion.infeasible import Infeasible
from ..world import drawers
from ..world.belief import Belief
from ..world.objects import BOX, Object
from ..world.relations import slid
from .affordance import rank
from .arm import CAREFUL, Arm
from .attempt import Attempt
from .pick import descend
from .result import COLLIDED, SkillFailed
from .skill import Skill

SPEED = 0.18
CAGE = 0.016  # the fingers close only this far round the bar: a squeeze would bind the runners
AROUND = 0.026  # how far they are open as they come down
SHORT = 0.004  # opening ends this far short of the stop
PAST = 0.004  # closing aims this far past it


def sample(outward: bool, arm: Arm, belief: Belief, thing: int) -> list[Attempt] | Infeasible:
    """The bar is gripped as any small block would be, so the chance is that of such a pick."""
    drawer, key = belief.things[thing], max(belief.things) + 1
    x, y, z = drawers.handle(drawer).tolist()
    lengthwise = np.linspace(-0.02, 0.02, 9)[:, None, None] * (-drawers.ahead(drawer)[1], drawers.ahead(drawer)[0])
    xy = (x, y) + lengthwise + np.array([-0.5, 0.5])[:, None] * drawers.BAR * drawers.ahead(drawer)
    points = np.c_[xy.reshape(-1, 2), np.full(18, z)]
    bar = Object(
        key,
        "block",
        drawer.color,
        (x, y, z - 0.01),
        (0.04, drawers.BAR, 0.03),
        drawer.yaw + 90,
        points=points,
        form=BOX,
    )
    grasps = arm.grasps(belief.with_thing(replace(drawer, points=points[:0])).with_thing(bar), key)
    across = np.flatnonzero(grasps.rows[:, 4] < 2 * drawers.BAR)
    best, shift = int(across[np.argmin(grasps.costs[across])]), _shift(outward, drawer)
    for spin in (0, 180, -180):
        grasp = grasps.grasp(best, spin)
        grasp = replace(grasp, pose=grasp.pose.at_height(z - 0.002), opening=AROUND)
        ends = [(*(grasp.pose.point[:2] + shift * far), h, grasp.pose.yaw) for far in (0, 1) for h in (z, grasp.hover)]
        if arm.reachable(np.array(ends)).all():
            return rank(arm, "pick", [Attempt(1.0, grasp, grasps.doubts[best], tuple(grasps.features[best]))], [0.0])
    return Infeasible("its handle is out of reach")


def run(outward: bool, arm: Arm, belief: Belief, attempt: Attempt, thing: int) -> Belief:
    grasp: Grasp = attempt.parameters
    drawer, start = belief.things[thing], grasp.pose
    if arrived := descend(arm, belief, grasp):
        arm.robot.grip(CAGE)
        arm.move(start.shifted(_shift(outward, drawer)), speed=SPEED)  # A stop ends it, and the look will tell.
        arm.robot.grip(grasp.opening)
    went = float((arm.pose.point[:2] - start.point[:2]) @ drawers.ahead(drawer))
    arm.move(arm.pose.at_height(arm.pose.z + 0.03), speed=CAREFUL)
    arm.withdraw(grasp.hover)
    arm.robot.grip(arm.gripper.opening)
    if not arrived:
        raise SkillFailed(COLLIDED, arm.located(belief))
    out = drawer.opening + went - np.sign(went) * (CAGE - drawers.BAR) / 2
    return arm.located(slid(belief, thing, float(np.clip(out, 0, drawers.travel(drawer)))))


def predict(outward: bool, belief: Belief, attempt: Attempt, thing: int) -> Belief:
    return slid(belief, thing, drawers.travel(belief.things[thing]) * outward)


def _shift(outward: bool, drawer: Object) -> np.ndarray:
    end = drawers.travel(drawer) - SHORT + (CAGE - drawers.BAR) / 2 if outward else -PAST
    return drawers.ahead(drawer) * (end - drawer.opening)


_NEEDED = (("hand_empty",), ("located", "thing"), ("slides", "thing"))
OPEN = Skill(
    "open",
    "Pull a drawer out by its handle.",
    {"thing": "Thing"},
    partial(sample, True),
    partial(run, True),
    preconditions=(*_NEEDED, ("unblocked", "thing")),
    effects=(("not", "shut", "thing"), ("ajar", "thing")),
    predict=partial(predict, True),
    repeatable=True,
)
CLOSE = Skill(
    "close",
    "Push a drawer in by its handle.",
    {"thing": "Thing"},
    partial(sample, False),
    partial(run, False),
    preconditions=_NEEDED,
    effects=(("not", "ajar", "thing"), ("shut", "thing")),
    predict=partial(predict, False),
    repeatable=True,
)
