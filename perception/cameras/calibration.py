"""Corrects the cameras' extrinsics from their own frames: the table must be level, and their views must agree."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

from ...planning.vocabulary import TABLE
from ...world.frame import Frame
from ..arrays import MAD_TO_SIGMA, subsample

LEVEL = 0.001  # metres; a table that is seen no further than this from z = 0 needs no correction
FURTHEST = 0.05  # and what is further than this is not the table
STRIDE = 14  # pixels between the samples of the table
MIN_POINTS = 200  # to fit a plane or to register a view
USUAL_ERROR = np.array([0.003, 0.003, np.radians(0.6)])  # of a calibration, along the table and about the upright
SAME_SURFACE, SAME_THING = 0.003, 0.035  # metres: two views of a point agree if nearer, and are unrelated if further
ICP_STEPS, ICP_POINTS = 15, 1200  # the most iterations, and the most points of a view that are matched
OUTLIER_SCALE = 0.004  # metres; a match that is further apart is weighted down


@dataclass(frozen=True)
class Tabletop:
    """The table as one frame shows it."""

    plane: np.ndarray
    """The coefficients (a, b, c) of its height, a x + b y + c."""
    off: float
    """The most that it is above or below its place, in metres."""
    noise: float
    """The standard deviation of its points' heights, in metres."""
    holes: float
    """The share of it that gives no depth."""


def find_table(frame: Frame) -> Tabletop | None:
    """A robust least-squares plane through the table's pixels. None if too little of the table shows."""
    few = frame.thinned(STRIDE)
    points = few.points[(few.depth > 0) & over_table(few.points) & (np.abs(few.points[..., 2]) < FURTHEST)]
    places, heights = np.c_[points[:, :2], np.ones(len(points))], points[:, 2]
    on, plane, noise = np.ones(len(points), bool), np.zeros(3), 0.0
    for _ in range(5):  # each time without what stood out from the last plane
        if on.sum() < max(MIN_POINTS, 0.6 * len(points)):
            return None
        plane = np.linalg.lstsq(places[on], heights[on])[0]
        errors = heights - places @ plane
        errors = np.abs(errors - np.median(errors))
        noise = MAD_TO_SIGMA * float(np.median(errors))
        on = errors <= 2.5 * noise + 1e-4
    under = replace(few, depth=1 / np.maximum(table_inverse_depth(few), 0.1))
    holes = np.mean(few.depth[over_table(under.points, 0.06)] == 0)
    return Tabletop(plane, float(np.abs(places[on] @ plane).max()), noise, float(holes))


def over_table(points: np.ndarray, inset: float = 0.0) -> np.ndarray:
    """Whether points (..., 3) are over the table top, and at least `inset` from its edge."""
    (left, right), (front, back) = np.add(TABLE, (inset, -inset)).tolist()
    x, y = points[..., 0], points[..., 1]
    return (x > left) & (x < right) & (y > front) & (y < back)


def table_inverse_depth(frame: Frame) -> np.ndarray:
    """One over the depth at which each pixel's ray meets z = 0, shape (h, w). Not positive if it never does."""
    pose, (height, width) = frame.world_from_camera, frame.depth.shape
    a, b, c = (-pose[2, :3] @ np.linalg.inv(frame.intrinsics) / pose[2, 3]).astype(np.float32)
    return a * np.arange(width, dtype=np.float32) + (b * np.arange(height, dtype=np.float32)[:, None] + c)


def levelled(pose: np.ndarray, table: Tabletop) -> np.ndarray:
    """The camera's pose (4, 4), rotated and raised so that the table that it sees is the plane z = 0."""
    normal = np.r_[-table.plane[:2], 1] / np.hypot(1, np.hypot(*table.plane[:2]))
    better = pose.copy()
    better[:3, :3] = Rotation.align_vectors([0, 0, 1], normal)[0].as_matrix() @ pose[:3, :3]
    better[2, 3] = (pose[:3, 3] - (0, 0, table.plane[2])) @ normal
    return better


def register_cameras(views: dict[str, tuple[Frame, np.ndarray]], free: Collection[str]) -> dict[str, np.ndarray]:
    """Poses (4, 4) for those `free` cameras that show enough, by ICP over x, y and yaw.

    Each view is a levelled frame and its points (n, 3) on things. Only points that the other camera could see are
    matched, and a prior keeps each camera near its calibration. A stock ICP does neither, and leaves the cameras 8 mm
    apart where this leaves 2 (benchmarks/libraries.py).
    """
    views = {name: view for name, view in views.items() if len(view[1]) >= MIN_POINTS}
    names = [name for name in views if name in free]
    if len(views) < 2 or not names:
        return {}
    trees = {name: KDTree(points, balanced_tree=False, compact_nodes=False) for name, (_, points) in views.items()}
    poses = {name: frame.world_from_camera for name, (frame, _) in views.items()}
    moves = np.zeros((len(names), 3))
    for _ in range(ICP_STEPS):
        shifts = dict.fromkeys(views, np.eye(4))
        shifts |= {name: _planar_motion(poses[name], move) for name, move in zip(names, moves, strict=True)}
        rows, gaps = [np.diag(1 / np.tile(USUAL_ERROR, len(names)))], [-(moves / USUAL_ERROR).ravel()]
        for source, target in permutations(views, 2):
            points = _transformed(shifts[source], subsample(views[source][1], ICP_POINTS))
            points, directions, lengths = _correspondences(points, views[target][0], trees[target], shifts[target])
            weights = 1 / np.hypot(OUTLIER_SCALE, lengths)
            jacobians = [((n == source) - (n == target)) * _jacobian(points, directions, poses[n]) for n in names]
            rows.append(np.hstack(jacobians) * weights[:, None])
            gaps.append(lengths * weights)
        step = np.linalg.lstsq(np.vstack(rows), np.concatenate(gaps))[0].reshape(-1, 3)
        moves += step
        if np.abs(step).max() < 1e-4:
            break
    return {name: _planar_motion(poses[name], move) @ poses[name] for name, move in zip(names, moves, strict=True)}


def _correspondences(points: np.ndarray, frame: Frame, tree: KDTree, shift: np.ndarray) -> tuple[np.ndarray, ...]:
    """The points that the shifted frame should show and does not, with the direction and distance to its nearest."""
    local = _transformed(np.linalg.inv(shift), points)
    pixels, depths, shown = frame.sight(local)
    local = local[shown][frame.depth.flat[pixels] > depths - 0.004]
    lengths, nearest = tree.query(local, distance_upper_bound=SAME_THING)
    apart = (lengths > SAME_SURFACE) & (lengths < SAME_THING)
    directions = (tree.data[np.asarray(nearest)[apart]] - local[apart]) / lengths[apart, None]
    return _transformed(shift, local[apart]), directions, lengths[apart] - SAME_SURFACE


def _jacobian(points: np.ndarray, directions: np.ndarray, pose: np.ndarray) -> np.ndarray:
    """The derivative of each point's distance along its direction by the camera's x, y and yaw, shape (n, 3)."""
    x, y = (points[:, :2] - pose[:2, 3]).T
    return np.c_[directions[:, :2], x * directions[:, 1] - y * directions[:, 0]]


def _planar_motion(pose: np.ndarray, move: np.ndarray) -> np.ndarray:
    """The world transform (4, 4) of a camera's `move`: x and y in metres, and yaw about itself in radians."""
    shift = np.eye(4)
    shift[:3, :3] = Rotation.from_rotvec([0, 0, move[2]]).as_matrix()
    shift[:3, 3] = pose[:3, 3] - shift[:3, :3] @ pose[:3, 3] + (*move[:2], 0)
    return shift


def _transformed(shift: np.ndarray, points: np.ndarray) -> np.ndarray:
    return points @ shift[:3, :3].T + shift[:3, 3]
