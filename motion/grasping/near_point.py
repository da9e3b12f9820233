"""The best antipodal grasp near a keypoint, searched on the camera's points. Lengths are in metres."""

from dataclasses import dataclass

import numpy as np

from ...robot.description import Gripper
from ...world.belief import Belief
from ...world.objects import Object
from ...world.pose import Pose
from ...world.relations import turned
from ..free_space.height_map import height_map
from .grasp import Grasp, wrist_yaw
from .primitives import MOST_TIP_CLEARANCE, PALM_CLEARANCE

MAX_DISTANCE = 0.03  # the farthest that a grasp may be from its mark
DEPTH = 0.014  # how far the tool point goes below the top of what it grips
SLACK = 0.02  # how much wider than that the fingers open
BAR = 0.033  # anything narrower than this is a bar, which lines up with the fingers as they close
POINT_SPACING, CENTRE_SPACING = 0.003, 0.007  # to which the points, and the centres that are tried, are thinned
YAW_STEP = 15  # degrees between the closing directions that are tried
MAX_SKEW = 0.03
MARGIN = 0.003  # that the hand keeps from other things
DISTANCE_COST, WIDTH_COST, SKEW_COST, COLLISION_COST = 0.5, 0.5, 1.5, 4  # for each metre
END_COST = 0.01  # of a grasp at the very end of the thing


@dataclass(frozen=True)
class MeasuredGrasp:
    """A grasp, with what the affordance model of the skill `use` reads of it."""

    grasp: Grasp
    skew: float
    """How far from parallel the two gripped sides are, in metres."""
    clearance: float
    """By how much the hand clears other things; negative if it does not."""


def grasp_near(
    gripper: Gripper, belief: Belief, thing: Object, points: np.ndarray, mark: np.ndarray
) -> MeasuredGrasp | None:
    """The best grasp within `MAX_DISTANCE` of the mark (3,), on the thing's `points` (n, 3). None if there is none."""
    if not len(rows := _antipodal(gripper, thing, points, mark)):
        return None
    hands, opening = rows[:, [0, 1, 3]], np.minimum(rows[:, 4] + SLACK, gripper.opening)
    scene = height_map(belief, [thing.id])
    clearance = np.clip(rows[:, 2] - scene.hand_floor(gripper, hands, opening, MARGIN), -0.03, MARGIN)
    off = np.linalg.norm(rows[:, :2] - mark[:2], axis=1)
    costs = DISTANCE_COST * off + WIDTH_COST * rows[:, 4] + SKEW_COST * rows[:, 5] + END_COST * rows[:, 6]
    best = int(np.argmin(costs - COLLISION_COST * np.minimum(clearance, 0)))
    x, y, height, yaw, width, skew = rows[best, :6].tolist()
    if width < BAR and not thing.hollow:
        yaw = _across_bar(points, np.array([x, y]), yaw, width)
    hover = scene.hover_to_grasp(thing, np.array([x, y]), height)
    return MeasuredGrasp(
        Grasp(Pose(x, y, height, yaw), width, float(opening[best]), hover), skew, float(clearance[best])
    )


def _antipodal(gripper: Gripper, thing: Object, points: np.ndarray, mark: np.ndarray) -> np.ndarray:
    """The grasps near the mark that fit the hand, as rows (x, y, z, yaw, width, skew, whether at the thing's end).

    Round each centre, `u` runs along the closing direction and `v` across it. Each half of a pad is measured apart.
    """
    finger_width, finger_thickness, tip = gripper.finger
    near = points[np.linalg.norm(points[:, :2] - mark[:2], axis=1) < MAX_DISTANCE + gripper.opening + finger_thickness]
    near = thinned(near, POINT_SPACING)
    centres = thinned(near[np.linalg.norm(near[:, :2] - mark[:2], axis=1) < MAX_DISTANCE] * (1, 1, 0), CENTRE_SPACING)[
        :, :2
    ]
    if not len(centres):
        return np.empty((0, 7))
    apart = np.linalg.norm(near[:, :2] - centres[:, None], axis=2)
    tops = np.where(apart < 0.008, near[:, 2], 0).max(axis=1)
    z = np.maximum(
        tops - DEPTH, max(thing.top - gripper.palm[2] + PALM_CLEARANCE, thing.bottom + tip + MOST_TIP_CLEARANCE)
    )
    rows = []
    for yaw in (thing.yaw + np.arange(0, 180, YAW_STEP)).tolist():
        u, v = np.moveaxis(turned(near[:, :2] - centres[:, None], -yaw), -1, 0)
        abreast = (np.abs(v) < finger_width / 2 + 0.002) & (near[:, 2] > z[:, None] - tip - 0.001)
        between = abreast & (np.abs(u) < gripper.opening / 2 + finger_thickness * 0.8)
        halves = [between & (side * v > 0.003) for side in (-1, 1)]
        low, high = (np.array([np.where(half, s * u, -1).max(axis=1) * s for half in halves]) for s in (-1, 1))
        width, skew = high.max(axis=0) - low.min(axis=0), np.abs(low[0] - low[1]) + np.abs(high[0] - high[1])
        offset = (high.max(axis=0) + low.min(axis=0)) / 2
        middle = centres + turned(np.c_[offset, np.zeros(len(z))], yaw)
        span = np.minimum(width + SLACK, gripper.opening) / 2 + finger_thickness * 0.8
        under_finger = (abreast & ~between & (np.abs(u - offset[:, None]) < span[:, None])).any(axis=1)
        covered = np.minimum(*(np.where(between, side * v, 0).max(axis=1) for side in (-1, 1))) > finger_width * 0.36
        fits = covered & ~under_finger & (width < _widest(gripper, thing, yaw)) & (skew < MAX_SKEW) & (tops > z + 0.002)
        at_end = ~np.all([((side * v > finger_width * 0.8) & (np.abs(u) < 0.02)).any(axis=1) for side in (-1, 1)], 0)
        at_end &= not thing.hollow
        rows.append(np.c_[middle, z, np.full(len(z), wrist_yaw(yaw)), width, skew, at_end][fits])
    return np.vstack(rows)


def _widest(gripper: Gripper, thing: Object, yaw: float) -> float:
    """The widest grasp at this yaw. A tool turns in the fingers as it works, and a wide part of it then jams there."""
    if not thing.form.slender:
        return gripper.opening - 0.006
    lengthwise = abs(np.cos(np.radians(yaw - thing.yaw))) > 0.7
    return BAR if lengthwise else gripper.opening - SLACK


def _across_bar(points: np.ndarray, centre: np.ndarray, yaw: float, width: float) -> float:
    """The closing direction, in degrees, that is square to a bar. It is fitted to the bar's centre line."""
    xy = thinned(points * (1, 1, 0), POINT_SPACING)[:, :2] - centre
    first = yaw
    for reach in (0.035, 0.07):
        u, v = turned(xy, -yaw).T
        strip = (np.abs(u) < width / 2 + 0.008) & (np.abs(v) < reach)
        slices = np.rint(v[strip] / 0.008)
        edges = [(key * 0.008, u[strip][slices == key].min(), u[strip][slices == key].max()) for key in set(slices)]
        at, low, high = np.array(edges).T
        bar = np.abs(high - low - np.median(high - low)) < 0.006
        if bar.sum() > 3:
            yaw -= float(np.degrees(np.arctan(np.polyfit(at[bar], (low + high)[bar] / 2, 1)[0])))
    return yaw if abs(yaw - first) < 20 else first


def thinned(points: np.ndarray, cell: float) -> np.ndarray:
    """Of points (n, 3), the highest in each square of the table with the side `cell`."""
    points = points[np.argsort(-points[:, 2], kind="stable")]
    return points[np.unique(np.rint(points[:, :2] / cell) @ (1, 4096), return_index=True)[1]]
