"""Move the hand to a point, by a planned path."""

import numpy as np

from ..motion.free_space.height_map import height_map
from ..motion.infeasible import Infeasible
from ..world.belief import Belief
from ..world.objects import Vector
from ..world.pose import Pose
from ..world.relations import moving_with
from .arm import Arm
from .attempt import Attempt
from .result import COLLIDED, SkillFailed
from .skill import Skill


def sample(arm: Arm, belief: Belief, point: Vector) -> list[Attempt] | Infeasible:
    """Free motion has nothing to learn: it succeeds if the checks pass."""
    if not np.isfinite(point).all():
        return Infeasible("that point is not a number")
    here = arm.pose
    maps = arm.maps(belief, here, free_move=True)
    there = Pose(*point, yaw=maps.heading or 0.0)
    if objection := maps.objection(there.row[None]):
        return objection
    if not arm.reachable(there.row[None])[0]:
        x, y, z = (list(limits) for limits in arm.description.workspace)
        return Infeasible(f"that point is out of reach or outside the workspace (x {x}, y {y}, z {z}, in metres)")
    scene, hang = height_map(belief), 0.0
    if belief.held is not None:
        scene, hang = height_map(belief, moving_with(belief, belief.held)), here.z - belief.things[belief.held].bottom
    hand = np.array([(there.x, there.y, 0)])
    below = scene.height(hand[:, :2], 0.06) + max(hang, arm.gripper.finger[2])
    if there.z < np.maximum(below, scene.palm_floor(arm.gripper, hand, 0.01))[0]:
        return Infeasible("the hand would hit something there")
    if there.z > maps.ceiling + 0.01:
        return Infeasible("that point is higher than I am to go")
    route = arm.route(belief, here, there, free_move=True)
    return route if isinstance(route, Infeasible) else [Attempt(1.0, there)]


def run(arm: Arm, belief: Belief, attempt: Attempt, point: Vector) -> Belief:
    arrived = arm.travel(belief, attempt.parameters, free_move=True)
    after = arm.located(arm.monitor.belief)
    if not arrived:
        raise SkillFailed(COLLIDED, after)
    return after


MOVE_GRIPPER = Skill(
    "move_gripper",
    "Move the hand, with whatever it holds, to a point (x, y, z) in metres.",
    {"point": "Vector"},
    sample,
    run,
    effects=(("gripper_at", "point"),),
    repeatable=True,
    phrase="move the gripper there",
)
