"""Bring the wrist camera over a thing, to see its top or, if it is a vessel, its bottom."""

import numpy as np

from ..robot.camera import mounting
from ..robot.kinematics import downward
from ..world.belief import Belief
from ..world.pose import Pose
from .arm import Arm
from .skill import COLLIDED, SIGHT, Attempt, Infeasible, Skill, SkillFailed
from .terrain import terrain

SAME_VIEW = 0.04  # a view from nearer than this to where the hand is shows nothing new


def sample(arm: Arm, belief: Belief, thing: int) -> list[Attempt] | Infeasible:
    """The highest new view from straight above, or from as near to that as the arm reaches."""
    lens = next((camera for camera in arm.description.cameras.values() if camera.on_hand), None)
    if lens is None:
        return Infeasible("the robot has no camera on its hand")
    xy, yaws = belief.things[thing].xy, np.array([0, 90, -90])
    offsets = (downward(np.zeros((3, 3)), yaws) @ mounting(lens))[:, :2, 3]
    heights = np.linspace(arm.home.z, terrain(belief).hover(xy, 0.25), 3)
    poses = np.array(
        [
            (*(xy - offset + (arm.home.point[:2] - xy) * inward), z, yaw)
            for inward in np.linspace(0, 0.45, 6)
            for offset, yaw in zip(offsets, yaws, strict=True)
            for z in heights
        ]
    )
    poses = poses[np.linalg.norm(poses[:, :3] - belief.gripper, axis=1) > SAME_VIEW]
    for batch in (poses[:3], poses[3:]):
        if len(reachable := batch[arm.reachable(batch)]):
            return [Attempt(1.0, Pose(*reachable[0].tolist()))]
    return Infeasible("it is out of reach")


def run(arm: Arm, belief: Belief, attempt: Attempt, thing: int) -> Belief:
    """The hand stays there, so that the next look is from above the thing."""
    if not arm.travel(belief, attempt.parameters):
        raise SkillFailed(COLLIDED, arm.located(belief))
    return arm.located(belief)


LOOK = Skill(
    "look",
    "Look at a thing, or into a vessel, from straight above.",
    {"thing": "Thing"},
    sample,
    run,
    preconditions=(("hand_empty",), ("located", "thing"), ("exposed", "thing"), ("not", "shut", "thing")),
    reveals=SIGHT,
)
