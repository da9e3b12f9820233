"""Corrects where cameras are believed to stand, from what they show: the table is level, and their views agree."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

from ...planning.vocabulary import TABLE
from ...world.frame import Frame

LEVEL = 0.001  # a table that is seen no further than this from its place needs no correction
FURTHEST = 0.05  # and what is further than this is not the table
STRIDE = 14  # pixels between the samples of the table
FEWEST = 200  # points; fewer settle nothing
USUAL_ERROR = np.array([0.003, 0.003, np.radians(0.6)])  # of a calibration, along the table and about the upright
SAME_SURFACE, SAME_THING = 0.003, 0.035  # two views of a point that are nearer agree; if further, they are unrelated


@dataclass(frozen=True)
class Tabletop:
    """The table as one frame shows it."""

    plane: np.ndarray
    """Its height is (x, y, 1) times these."""
    off: float
    """The most that it is above or below its place, in metres."""
    noise: float
    """The deviation of its points' heights."""
    holes: float
    """The share of it that gives no depth."""


def find_table(frame: Frame) -> Tabletop | None:
    """None if too little of it shows."""
    few = frame.thinned(STRIDE)
    points = few.points[(few.depth > 0) & over_table(few.points) & (np.abs(few.points[..., 2]) < FURTHEST)]
    places, heights = np.c_[points[:, :2], np.ones(len(points))], points[:, 2]
    on, plane, noise = np.ones(len(points), bool), np.zeros(3), 0.0
    for _ in range(5):  # each time without what stood out from the last plane
        if on.sum() < max(FEWEST, 0.6 * len(points)):
            return None
        plane = np.linalg.lstsq(places[on], heights[on])[0]
        errors = heights - places @ plane
        errors = np.abs(errors - np.median(errors))
        noise = 1.483 * float(np.median(errors))
        on = errors <= 2.5 * noise + 1e-4
    under = replace(few, depth=1 / np.maximum(table_nearness(few), 0.1))
    holes = np.mean(few.depth[over_table(under.points, 0.06)] == 0)
    return Tabletop(plane, float(np.abs(places[on] @ plane).max()), noise, float(holes))


def over_table(points: np.ndarray, inset: float = 0.0) -> np.ndarray:
    """Whether points (..., 3) are over the table top, and at least `inset` from its edge."""
    (left, right), (front, back) = np.add(TABLE, (inset, -inset)).tolist()
    x, y = points[..., 0], points[..., 1]
    return (x > left) & (x < right) & (y > front) & (y < back)


def table_nearness(frame: Frame) -> np.ndarray:
    """One over the depth at which each pixel would meet the table's plane. Not positive where it never would."""
    pose, (height, width) = frame.world_from_camera, frame.depth.shape
    a, b, c = (-pose[2, :3] @ np.linalg.inv(frame.intrinsics) / pose[2, 3]).astype(np.float32)
    return a * np.arange(width, dtype=np.float32) + (b * np.arange(height, dtype=np.float32)[:, None] + c)


def levelled(pose: np.ndarray, table: Tabletop) -> np.ndarray:
    """The camera's pose, turned on the spot and raised so that the table which it sees is level and at no height."""
    normal = np.r_[-table.plane[:2], 1] / np.hypot(1, np.hypot(*table.plane[:2]))
    better = pose.copy()
    better[:3, :3] = Rotation.align_vectors([0, 0, 1], normal)[0].as_matrix() @ pose[:3, :3]
    better[2, 3] = (pose[:3, 3] - (0, 0, table.plane[2])) @ normal
    return better


def aligned(views: dict[str, tuple[Frame, np.ndarray]], free: Collection[str]) -> dict[str, np.ndarray]:
    """Poses for those `free` cameras that show enough, slid and turned along the table until the views agree (ICP).

    Each view is a level frame and its points (n, 3) on things. A point that another camera could see is drawn to the
    nearest that it does see. Agreement cannot tell which camera is wrong, so each moves as little as it may.
    """
    views = {name: view for name, view in views.items() if len(view[1]) >= FEWEST}
    names = [name for name in views if name in free]
    if len(views) < 2 or not names:
        return {}
    trees = {name: KDTree(points, balanced_tree=False, compact_nodes=False) for name, (_, points) in views.items()}
    poses = {name: frame.world_from_camera for name, (frame, _) in views.items()}
    moves = np.zeros((len(names), 3))
    for _ in range(15):
        shifts = dict.fromkeys(views, np.eye(4))
        shifts |= {name: _shift(poses[name], move) for name, move in zip(names, moves, strict=True)}
        rows, gaps = [np.diag(1 / np.tile(USUAL_ERROR, len(names)))], [-(moves / USUAL_ERROR).ravel()]
        for source, target in permutations(views, 2):
            points = _moved(shifts[source], views[source][1][:: len(views[source][1]) // 1200 + 1])
            points, ways, lengths = _pulls(points, views[target][0], trees[target], shifts[target])
            weights = 1 / np.hypot(0.004, lengths)
            slopes = [((n == source) - (n == target)) * _slopes(points, ways, poses[n]) for n in names]
            rows.append(np.hstack(slopes) * weights[:, None])
            gaps.append(lengths * weights)
        step = np.linalg.lstsq(np.vstack(rows), np.concatenate(gaps))[0].reshape(-1, 3)
        moves += step
        if np.abs(step).max() < 1e-4:
            break
    return {name: _shift(poses[name], move) @ poses[name] for name, move in zip(names, moves, strict=True)}


def _pulls(points: np.ndarray, frame: Frame, tree: KDTree, shift: np.ndarray) -> tuple[np.ndarray, ...]:
    """Those of the points that the shifted frame should show and does not, and the way and distance to what it does."""
    local = _moved(np.linalg.inv(shift), points)
    pixels, depths, shown = frame.sight(local)
    local = local[shown][frame.depth.flat[pixels] > depths - 0.004]
    lengths, nearest = tree.query(local, distance_upper_bound=SAME_THING)
    apart = (lengths > SAME_SURFACE) & (lengths < SAME_THING)
    ways = (tree.data[np.asarray(nearest)[apart]] - local[apart]) / lengths[apart, None]
    return _moved(shift, local[apart]), ways, lengths[apart] - SAME_SURFACE


def _slopes(points: np.ndarray, ways: np.ndarray, pose: np.ndarray) -> np.ndarray:
    """How far each point goes along its way for each part of a camera's move."""
    x, y = (points[:, :2] - pose[:2, 3]).T
    return np.c_[ways[:, :2], x * ways[:, 1] - y * ways[:, 0]]


def _shift(pose: np.ndarray, move: np.ndarray) -> np.ndarray:
    """What becomes of the world as the camera goes (x, y) and turns by so many radians about the upright."""
    shift = np.eye(4)
    shift[:3, :3] = Rotation.from_rotvec([0, 0, move[2]]).as_matrix()
    shift[:3, 3] = pose[:3, 3] - shift[:3, :3] @ pose[:3, 3] + (*move[:2], 0)
    return shift


def _moved(shift: np.ndarray, points: np.ndarray) -> np.ndarray:
    return points @ shift[:3, :3].T + shift[:3, 3]
