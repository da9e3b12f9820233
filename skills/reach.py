"""Move the hand to a point, over whatever is in between."""

import numpy as np

from ..perception.belief import Belief, Vector
from ..perception.relations import party
from .arm import Arm, Pose
from .pick import carried
from .skill import Attempt, Infeasible, Skill, SkillFailed
from .terrain import terrain


def sample(arm: Arm, belief: Belief, point: Vector) -> list[Attempt] | Infeasible:
    """Free motion has nothing to learn: it succeeds if the checks pass."""
    if not np.isfinite(point).all():
        return Infeasible("that point is not a number")
    here, there = arm.pose, Pose(*point)
    if not arm.reachable(np.array([(*point, 0)]))[0]:
        x, y, z = (list(limits) for limits in arm.description.workspace)
        return Infeasible(f"that point is out of reach or outside the workspace (x {x}, y {y}, z {z}, in metres)")
    ground, hang = terrain(belief), 0.0
    if belief.held is not None:
        ground, hang = terrain(belief, party(belief, belief.held)), here.z - belief.things[belief.held].bottom
    hands = np.linspace((here.x, here.y, 0), (there.x, there.y, 0), 30)
    below = ground.height(hands[:, :2], 0.06) + max(hang, arm.gripper.finger[2])
    floors = np.maximum(below, ground.palm_floor(arm.gripper, hands, 0.01))
    if there.z < floors[-1]:
        return Infeasible("the hand would hit something there")
    cruise = floors.max() + 0.02
    over = [] if min(here.z, there.z) >= cruise else [p.at_height(max(p.z, cruise)) for p in (here, there)]
    return [Attempt(1.0, (*over, there))]


def run(arm: Arm, belief: Belief, attempt: Attempt, point: Vector) -> Belief:
    start = arm.pose
    arrived = arm.move(*attempt.parameters)
    after = arm.located(belief) if belief.held is None else carried(arm, belief, belief.held, start, arm.pose)
    if not arrived:
        raise SkillFailed("the hand met something", after)
    return after


MOVE_GRIPPER = Skill(
    "move_gripper",
    "Move the hand, with whatever it holds, to a point (x, y, z) in metres.",
    {"point": "Vector"},
    sample,
    run,
    effects=(("gripper_at", "point"),),
)
