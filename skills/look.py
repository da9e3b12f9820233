"""Bring the wrist camera over a thing: to see its top or a vessel's bottom, or close, to tell what it is."""

from dataclasses import replace

import numpy as np

from ..motion.free_space.height_map import height_map
from ..motion.infeasible import OUT_OF_REACH, Infeasible
from ..planning.goal import NAME
from ..robot.camera import mounting
from ..robot.kinematics import downward, tilted
from ..world.belief import Belief
from ..world.pose import Pose
from .arm import Arm
from .attempt import Attempt
from .result import COLLIDED, SkillFailed
from .skill import SIGHT, Skill

SAME_VIEW = 0.04  # a view from nearer than this to where the hand is shows nothing new
CLOSEST = 0.17  # the least distance from the camera to the top of a thing that it looks at closely
STANDING = 0.055  # a thing that is higher, and no slab, is looked at from the side
SIDE_TILT, ABOVE_TILT = 45, 15  # degrees from straight down
OTHER_SIDE = 80  # degrees between views that show different sides
CLOSE_VIEWS = 2  # the most that are taken of one thing
NO_CAMERA = Infeasible("the robot has no camera on its hand")


def sample(arm: Arm, belief: Belief, thing: int) -> list[Attempt] | Infeasible:
    """The highest new view from straight above, or from as near to that as the arm reaches."""
    if (lens := _lens(arm)) is None:
        return NO_CAMERA
    xy, yaws = belief.things[thing].xy, np.array([0, 90, -90])
    offsets = (downward(np.zeros((3, 3)), yaws) @ lens)[:, :2, 3]
    heights = np.linspace(arm.home.z, height_map(belief).hover(xy, 0.25), 3)
    poses = np.array(
        [
            (*(xy - offset + (arm.home.point[:2] - xy) * inward), z, yaw)
            for inward in np.linspace(0, 0.45, 6)
            for offset, yaw in zip(offsets, yaws, strict=True)
            for z in heights
        ]
    )
    return _first_reachable(arm, poses[np.linalg.norm(poses[:, :3] - belief.gripper, axis=1) > SAME_VIEW])


def sample_close(arm: Arm, belief: Belief, thing: int) -> list[Attempt] | Infeasible:
    """The nearest view that holds all of it: of its widest side if it stands, and otherwise nearly from above.

    A second view is from a side that the first did not show.
    """
    if (lens := _lens(arm)) is None:
        return NO_CAMERA
    target, scene = belief.things[thing], height_map(belief)
    standing = target.size[2] > max(STANDING, target.size[1] / 2) and not target.form.rolls
    facing = sorted((90, -90, 50, -50, 0), key=lambda yaw: -abs(np.cos(np.radians(yaw - target.yaw))))
    sides = [(yaw, SIDE_TILT) for yaw in ((90, -90, 50, -50, 0) if target.form.round else facing)]
    views = [*sides * (standing or bool(target.close_views)), (0, ABOVE_TILT), (0, 0)]
    views = [view for view in views if not any(_are_alike(view, before) for before in target.close_views)]
    nearest = max(CLOSEST + target.size[2] / 2, 1.1 * max(target.size))
    poses = []
    for yaw, tilt in views:
        camera = tilted(downward(np.zeros((1, 3)), np.array([yaw])), np.array([tilt]))[0] @ lens
        for distance in nearest + np.array([0, 0.06, 0.13, 0.2][: 4 if tilt < SIDE_TILT else 3]):
            x, y, z = target.position - distance * camera[:3, 2] - camera[:3, 3]
            if z >= scene.hover(np.array([x, y]), 0.05):
                poses.append((x, y, z, yaw, tilt))
    return _first_reachable(arm, np.array(poses))


def _are_alike(one: tuple[float, float], other: tuple[float, float]) -> bool:
    """Whether two views, each a yaw and a tilt, are both from above or both from much the same side."""
    return (one[1] < SIDE_TILT) == (other[1] < SIDE_TILT) and abs(one[0] - other[0]) < OTHER_SIDE


def _lens(arm: Arm) -> np.ndarray | None:
    """The pose of the hand's camera in the tool's frame. None if it has none."""
    return next((mounting(camera) for camera in arm.description.cameras.values() if camera.on_hand), None)


def _first_reachable(arm: Arm, poses: np.ndarray) -> list[Attempt] | Infeasible:
    for batch in (poses[:3], poses[3:]):
        if len(batch) and len(reachable := batch[arm.reachable(batch)]):
            return [Attempt(1.0, Pose(*reachable[0].tolist()))]
    return OUT_OF_REACH


def run(arm: Arm, belief: Belief, attempt: Attempt, thing: int) -> Belief:
    """The hand stays there, so that the next look is from above the thing."""
    if not arm.travel(belief, attempt.parameters):
        raise SkillFailed(COLLIDED, arm.located(belief))
    return arm.located(belief)


def run_close(arm: Arm, belief: Belief, attempt: Attempt, thing: int) -> Belief:
    """The hand tilts only once it is there, clear of everything."""
    pose: Pose = attempt.parameters
    if not (arm.travel(belief, replace(pose, tilt=0.0)) and arm.move(pose)):
        raise SkillFailed(COLLIDED, arm.located(belief))
    views = (*belief.things[thing].close_views, (pose.yaw, pose.tilt))
    seen = replace(belief.things[thing], close_views=views, inspected=len(views) >= CLOSE_VIEWS)
    return arm.located(belief.with_thing(seen))


LOOK = Skill(
    "look",
    "Look at a thing, or into a vessel, from straight above.",
    {"thing": "Thing"},
    sample,
    run,
    preconditions=(("hand_empty",), ("located", "thing"), ("exposed", "thing"), ("not", "shut", "thing")),
    reveals=SIGHT,
    repeatable=True,
    phrase="look at {thing}",
)
INSPECT = Skill(
    "inspect",
    "Look at a thing from close by, to tell what it is.",
    {"thing": "Thing"},
    sample_close,
    run_close,
    preconditions=(("hand_empty",), ("located", "thing"), ("exposed", "thing"), ("unobscured", "thing")),
    reveals=NAME,
    repeatable=True,
    phrase="look closely at {thing}",
)
