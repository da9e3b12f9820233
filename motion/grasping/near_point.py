"""The antipodal grasp nearest to a given point on an object."""

from dataclasses import dataclass

import numpy as np

from ...robot.description import Gripper
from ...world.belief import Belief
from ...world.objects import Object
from ...world.pose import Pose
from ...world.relations import turned
from ..free_space.height_map import height_map
from .grasp import Grasp, wrist_yaw

SNAP = 0.03  # the farthest that a grasp may be from its mark
DEPTH = 0.014  # how far the tool point goes below the top of what it grips
SLACK = 0.02  # how much wider than that the fingers open
BAR = 0.033  # anything narrower than this is a bar, which lines up with the fingers as they close


@dataclass(frozen=True)
class Hold:
    grasp: Grasp
    skew: float
    """How far from parallel the two gripped sides are, in metres."""
    room: float
    """By how much the hand clears other things; negative if it does not."""


def snap(gripper: Gripper, belief: Belief, thing: Object, points: np.ndarray, mark: np.ndarray) -> Hold | None:
    """The best grasp from above within `SNAP` of the mark, sampled on the thing's `points`; None if there is none."""
    if not len(rows := _antipodal(gripper, thing, points, mark)):
        return None
    hands, opening = rows[:, [0, 1, 3]], np.minimum(rows[:, 4] + SLACK, gripper.opening)
    ground = height_map(belief, [thing.id])
    room = np.clip(rows[:, 2] - ground.hand_floor(gripper, hands, opening, 0.003), -0.03, 0.003)
    off = np.linalg.norm(rows[:, :2] - mark[:2], axis=1)
    best = int(np.argmin(0.5 * off + 0.5 * rows[:, 4] + 1.5 * rows[:, 5] + 0.01 * rows[:, 6] - 4 * np.minimum(room, 0)))
    x, y, height, yaw, width, skew = rows[best, :6].tolist()
    if width < BAR and not thing.hollow:
        yaw = _across_bar(points, np.array([x, y]), yaw, width)
    hover = ground.hover(np.array([x, y]), max(height, thing.top - 0.02), height - thing.bottom)
    return Hold(Grasp(Pose(x, y, height, yaw), width, float(opening[best]), hover), skew, float(room[best]))


def _antipodal(gripper: Gripper, thing: Object, points: np.ndarray, mark: np.ndarray) -> np.ndarray:
    """The grasps near the mark that fit the hand, as rows (x, y, z, yaw, width, skew, whether at the thing's end).

    Round each centre, `u` runs along the closing direction and `v` across it. Each half of a pad is measured apart.
    """
    finger_width, finger_thickness, tip = gripper.finger
    near = points[np.linalg.norm(points[:, :2] - mark[:2], axis=1) < SNAP + gripper.opening + finger_thickness]
    near = thinned(near, 0.003)
    centres = thinned(near[np.linalg.norm(near[:, :2] - mark[:2], axis=1) < SNAP] * (1, 1, 0), 0.007)[:, :2]
    if not len(centres):
        return np.empty((0, 7))
    apart = np.linalg.norm(near[:, :2] - centres[:, None], axis=2)
    tops = np.where(apart < 0.008, near[:, 2], 0).max(axis=1)
    z = np.maximum(tops - DEPTH, max(thing.top - gripper.palm[2] + 0.007, thing.bottom + tip + 0.004))
    rows = []
    for yaw in (thing.yaw + np.arange(0, 180, 15)).tolist():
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
        fits = covered & ~under_finger & (width < _widest(gripper, thing, yaw)) & (skew < 0.03) & (tops > z + 0.002)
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
    """The closing direction that is square to the bar, from a good length of it."""
    xy = thinned(points * (1, 1, 0), 0.003)[:, :2] - centre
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
    """The highest point in each square of the table."""
    points = points[np.argsort(-points[:, 2], kind="stable")]
    return points[np.unique(np.rint(points[:, :2] / cell) @ (1, 4096), return_index=True)[1]]
