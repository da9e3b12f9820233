"""Bring the wrist camera over a vessel, to see to the bottom of it."""

import numpy as np

from ..perception.belief import Belief
from ..robot.camera import mounting
from ..robot.kinematics import downward
from .arm import Arm, Pose
from .skill import Attempt, Infeasible, Skill, SkillFailed
from .terrain import terrain


def sample(arm: Arm, belief: Belief, thing: int) -> list[Attempt] | Infeasible:
    """The highest view from straight above, or from as near to that as the arm reaches."""
    lens = next((camera for camera in arm.description.cameras.values() if camera.on_hand), None)
    if lens is None:
        return Infeasible("the robot has no camera on its hand")
    offset = (downward(np.zeros((1, 3)), np.zeros(1))[0] @ mounting(lens))[:2, 3]
    above, lowest = belief.things[thing].xy - offset, terrain(belief).hover(belief.things[thing].xy, 0.3)
    points = np.linspace(above, arm.home.point[:2], 12)[:6]
    poses = np.array([(x, y, z, 0) for x, y in points for z in np.linspace(arm.home.z, lowest, 3)])
    reachable = poses[arm.reachable(poses)]
    return [Attempt(1.0, Pose(*reachable[0].tolist()))] if len(reachable) else Infeasible("it is out of reach")


def run(arm: Arm, belief: Belief, attempt: Attempt, thing: int) -> Belief:
    """The hand stays there, so that the next look is from above the thing."""
    if not arm.move(attempt.parameters):
        raise SkillFailed("the hand met something", arm.located(belief))
    return arm.located(belief)


LOOK = Skill(
    "look",
    "Look into a vessel from above.",
    {"thing": "Thing"},
    sample,
    run,
    preconditions=(("hand_empty",), ("located", "thing")),
    effects=(("seen_into", "thing"),),
)
