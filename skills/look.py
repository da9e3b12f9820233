"""Bring the wrist camera over a thing: to see its top or a vessel's bottom, or close, to tell what it is."""

from dataclasses import replace

import numpy as np

from ..planning.goal import NAME
from ..robot.camera import mounting
from ..robot.kinematics import downward
from ..world.belief import Belief
from ..world.pose import Pose
from .arm import Arm
from .skill import COLLIDED, SIGHT, Attempt, Infeasible, Skill, SkillFailed
from .terrain import terrain

SAME_VIEW = 0.04  # a view from nearer than this to where the hand is shows nothing new
CLOSEST = 0.11  # the least height of the hand over a thing that it looks at closely
SLANT = 0.45  # the tangent of the angle from the upright at which it then sees the thing
NO_CAMERA, TOO_FAR = Infeasible("the robot has no camera on its hand"), Infeasible("it is out of reach")


def sample(arm: Arm, belief: Belief, thing: int) -> list[Attempt] | Infeasible:
    """The highest new view from straight above, or from as near to that as the arm reaches."""
    xy, yaws = belief.things[thing].xy, np.array([0, 90, -90])
    if (offsets := _lens_offsets(arm, yaws)) is None:
        return NO_CAMERA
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
    return _first_reachable(arm, poses)


def sample_close(arm: Arm, belief: Belief, thing: int) -> list[Attempt] | Infeasible:
    """The nearest view that holds all of it, at a slant, from the side that the cameras have seen least."""
    target, yaws = belief.things[thing], np.array([0])
    if (offsets := _lens_offsets(arm, yaws)) is None:
        return NO_CAMERA
    outward = 1 if target.xy[0] > arm.home.x else -1
    poses = []
    for rise in max(CLOSEST, 0.9 * target.size[0]) + np.array([0, 0.05, 0.12]):
        aside = SLANT * rise + target.size[2] / 2
        for way in ((outward, 0), (-outward, 0), (0, 0.6), (0, -0.6), (0, 0)):
            xy = target.xy + aside * np.array(way) - offsets[0]
            if terrain(belief).hover(xy, 0) <= target.top + rise:
                poses.append((*xy, target.top + rise, yaws[0]))
    poses.append((*(target.xy - offsets[0]), terrain(belief).hover(target.xy, target.top + CLOSEST), yaws[0]))
    return _first_reachable(arm, np.array(poses))


def _lens_offsets(arm: Arm, yaws: np.ndarray) -> np.ndarray | None:
    """Where the hand's camera is from the tool point, (x, y) at each yaw. None if it has no camera."""
    lens = next((camera for camera in arm.description.cameras.values() if camera.on_hand), None)
    return lens and (downward(np.zeros((len(yaws), 3)), yaws) @ mounting(lens))[:, :2, 3]


def _first_reachable(arm: Arm, poses: np.ndarray) -> list[Attempt] | Infeasible:
    for batch in (poses[:3], poses[3:]):
        if len(batch) and len(reachable := batch[arm.reachable(batch)]):
            return [Attempt(1.0, Pose(*reachable[0].tolist()))]
    return TOO_FAR


def run(arm: Arm, belief: Belief, attempt: Attempt, thing: int) -> Belief:
    """The hand stays there, so that the next look is from above the thing."""
    if not arm.travel(belief, attempt.parameters):
        raise SkillFailed(COLLIDED, arm.located(belief))
    return arm.located(belief)


def run_close(arm: Arm, belief: Belief, attempt: Attempt, thing: int) -> Belief:
    there = run(arm, belief, attempt, thing)
    return there.with_thing(replace(there.things[thing], inspected=True))


LOOK = Skill(
    "look",
    "Look at a thing, or into a vessel, from straight above.",
    {"thing": "Thing"},
    sample,
    run,
    preconditions=(("hand_empty",), ("located", "thing"), ("exposed", "thing"), ("not", "shut", "thing")),
    reveals=SIGHT,
)
INSPECT = Skill(
    "inspect",
    "Look at a thing from close by, to tell what it is.",
    {"thing": "Thing"},
    sample_close,
    run_close,
    preconditions=(("hand_empty",), ("located", "thing"), ("exposed", "thing")),
    reveals=NAME,
)
