"""The general motion as data, and carrying it out: take hold, follow the legs with their force limits, put back."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from scipy.spatial import KDTree

from ...motion.free_space.height_map import height_map
from ...motion.grasping.grasp import Grasp
from ...motion.paths import interpolate
from ...world.belief import Belief
from ...world.pose import Pose
from ..arm import CAREFUL, SPACING, Arm
from ..pick import carried, close_on
from ..place import let_go
from ..result import SkillFailed, StepResult, failed

CARRYING = 0.4  # metres a second, with a tool in the hand
TOUCH, SNAG, PRESS, PUSH = 0.7, 4.0, 12.0, 25.0  # newtons
GRAZE = 0.0011  # how far the hand eases off a surface that it is to slide over
BERTH = 0.06  # how far from the lane of a stroke its tool is put back
SWUNG = 0.7  # radians; a joint that turns more from one pose of a line to the next has changed solution
EASIEST_YAW = 15.0
MET = StepResult(code="collided", reason="the hand met something on the way")
MEASURES = ("room", "length", "miss", "askew", "aside", "spare", "drop")
"""What a plan may tell the model of its chances; all in metres but `askew`, a cosine."""


@dataclass(frozen=True)
class Leg:
    poses: np.ndarray
    """Rows (x, y, z, yaw, tilt)."""
    speed: float = CARRYING
    force: float = PUSH
    meets: bool | None = False
    """Whether it must end against something, must not, or may."""
    travel: float = 0.0
    """How far the hand must have gone by then."""
    level: bool = False
    """Whether it keeps to the height at which the last leg that had to meet something did."""

    @property
    def start(self) -> Pose:
        return Pose(*self.poses[0].tolist())


@dataclass(frozen=True)
class Motion:
    manner: str
    legs: tuple[Leg, ...]
    grasp: Grasp | None = None
    shift: np.ndarray = field(default_factory=lambda: np.zeros(2))
    """How far it slides what it acts on."""
    measures: dict[str, float] = field(default_factory=dict)
    lane: np.ndarray = field(default_factory=lambda: np.empty((0, 2)))
    """Points along the way of what it slides, which may be left behind there or roll on."""

    @property
    def poses(self) -> np.ndarray:
        held = [self.grasp.pose.row, self.grasp.pose.at_height(self.grasp.hover).row] if self.grasp else []
        return np.vstack([*held, *(leg.poses for leg in self.legs)])


def first_reachable(arm: Arm, motions: Sequence[Motion]) -> Motion | None:
    """The first motion that the arm can make with its hand either way round, turning its wrist the least."""
    for motion in motions:
        ways = [_turned(motion, spin, wrap) for spin in (0, -180, 180) for wrap in (0, -360, 360)]
        twists = [np.abs(way.poses[:, 3] - EASIEST_YAW).max() for way in ways]
        for way in (ways[i] for i in np.argsort(twists)[:5] if twists[i] < 220):
            poses = way.poses
            reached = arm.reachable(poses[:: len(poses) // 40 + 1]).all()
            if reached and _is_smooth(arm, poses) and all(_stays_level(arm, leg) for leg in way.legs):
                return way
    return None


def carry_out(arm: Arm, belief: Belief, motion: Motion, tool: int | None, after: Belief) -> Belief:
    """`after` is the belief if all goes well, with the tool still where it lay. Raises `SkillFailed`."""
    height = float(motion.poses[:, 2].max())
    if motion.grasp is None or tool is None:
        arm.robot.grip(0)
        trouble = _follow(arm, motion.legs) if arm.travel(belief, motion.legs[0].start) else MET
        arm.withdraw(height)
        arm.robot.grip(arm.gripper.opening)
    else:
        taken, (lift, *legs) = close_on(arm, belief, motion.grasp), motion.legs
        there = not _follow(arm, [lift]) and _carry(arm, belief, tool, taken, legs[0].start)
        trouble = _follow(arm, legs) if there else MET
        after = belief if trouble else after
        if arm.holding():
            after = _put_back(arm, after, tool, taken, height, motion.lane)
        else:
            trouble = StepResult(code="slipped", reason=f"the {belief.things[tool].name} slipped out of the hand")
            arm.withdraw(motion.grasp.hover)
            arm.robot.grip(arm.gripper.opening)
    if trouble:
        raise SkillFailed(trouble, arm.located(after if motion.grasp else belief))
    return arm.located(after)


def _carry(arm: Arm, belief: Belief, tool: int, taken: Pose, end: Pose) -> bool:
    """`belief` shows the tool where it lay."""
    return arm.travel(carried(arm, belief, tool, taken, arm.pose), end, tool, CARRYING)


def _follow(arm: Arm, legs: Sequence[Leg]) -> StepResult | None:
    """What went wrong, if anything did."""
    surface = 0.0
    for leg in legs:
        start, poses = arm.pose, leg.poses.copy()
        if leg.level:
            poses[:, 2] = surface + GRAZE
        arrived = arm.move(*(Pose(*row) for row in poses.tolist()), speed=leg.speed, force=leg.force)
        if leg.meets is not None and arrived == leg.meets:
            return failed("it met nothing where it should have") if arrived else MET
        if np.linalg.norm(arm.pose.point - start.point) < leg.travel:
            return failed("it did not give way")
        surface = arm.pose.z if leg.meets else surface
    return None


def _put_back(arm: Arm, belief: Belief, tool: int, taken: Pose, cruise: float, lane: np.ndarray) -> Belief:
    """Where it lay or, if something has or may have been moved there, as near to that as is free."""
    thing, scene = belief.things[tool], height_map(belief, [tool])
    shifts = np.mgrid[-12:13, -12:13].reshape(2, -1).T * 0.02
    shifts = shifts[np.argsort(np.linalg.norm(shifts, axis=1), kind="stable")]
    soles = np.vstack([thing.points[::12, :2], taken.point[:2]])
    free = scene.height(shifts[:, None] + soles, 0.02).max(axis=1) < 0.002
    free[0] |= thing.hollow or scene.height(soles, 0.004).max() < thing.bottom + 0.006
    clear = free & (KDTree(lane).query(shifts[:, None] + soles)[0].min(axis=1) > BERTH) if len(lane) else free
    free = clear if clear.any() else free
    rows = taken.row + np.c_[shifts[free][:20], np.zeros((len(shifts[free][:20]), 3))]
    spot = Pose(*next(iter(rows[arm.reachable(rows)]), taken.row).tolist())
    here = arm.pose
    arm.move(here.at_height(max(cruise, here.z)), speed=CARRYING)
    if not _carry(arm, belief, tool, taken, spot.at_height(cruise)):
        arm.withdraw(cruise, CARRYING)
        arm.taken_at, holding = taken, replace(carried(arm, belief, tool, taken, arm.pose), held=tool)
        raise SkillFailed(f"I found no way to put the {thing.name} back", holding)
    arm.move(spot.at_height(spot.z + 0.001), speed=CAREFUL)
    let_go(arm, cruise)
    return belief if np.array_equal(spot.row, taken.row) else carried(arm, belief, tool, taken, spot)


def _turned(motion: Motion, spin: float, wrap: float) -> Motion:
    """The same motion with the fingers swapped over, and with the wrist going round the other way to its work."""
    sign = -1 if spin else 1
    legs = tuple(replace(leg, poses=leg.poses * (1, 1, 1, 1, sign) + (0, 0, 0, spin + wrap, 0)) for leg in motion.legs)
    if motion.grasp is None:
        return replace(motion, legs=legs)
    pose = replace(motion.grasp.pose, yaw=motion.grasp.pose.yaw + spin, tilt=motion.grasp.pose.tilt * sign)
    lift = Leg(pose.at_height(float(legs[0].poses[0, 2]) if legs else motion.grasp.hover).row[None])
    return replace(motion, legs=(lift, *legs) if legs else (), grasp=replace(motion.grasp, pose=pose))


def _stays_level(arm: Arm, leg: Leg) -> bool:
    """Near the base the joints may swing round to another solution, which lifts the hand off a slow stroke."""
    if leg.speed >= CAREFUL or leg.poses[:, 4].any() or not np.ptp(leg.poses[:, :2], axis=0).any():
        return True
    joints, reached = arm.joints(interpolate(leg.poses, SPACING))
    return bool(reached.all() and np.abs(np.diff(joints, axis=0)).max() < SWUNG)


def _is_smooth(arm: Arm, poses: np.ndarray) -> bool:
    """Whether the joints follow a tilting hand without swinging round to another solution."""
    if not poses[:, 4].any():
        return True
    steps = np.abs(np.diff(poses[:, 3:], axis=0))
    swings = np.abs(np.degrees(np.diff(arm.joints(poses)[0], axis=0))).max(axis=1)
    return bool((swings < 3 * steps[:, 1] + 15)[(steps[:, 1] > 0) & (steps[:, 0] == 0)].all())
