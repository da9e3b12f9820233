"""Which pixels of a frame show a tracked thing, and the part of a frame that shows a job."""

import numpy as np
from scipy.spatial import KDTree

from ...world.belief import Belief
from ...world.frame import Frame
from ...world.relations import outside
from ..cameras.foreground import LOWEST
from ..occupancy import within

SAME_THING = 0.008  # the farthest that a pixel may be from a point seen on a thing, and count as more of it


def mask_of(belief: Belief, thing_id: int, frame: Frame) -> np.ndarray:
    """The thing's pixels, shape (h, w), bool: a vessel's floor too, but nothing that lies in it, on it or before it."""
    thing = belief.things[thing_id]
    mask = (frame.depth > 0) & (np.abs(frame.points - thing.position).max(axis=2) < max(thing.size) + SAME_THING)
    points = frame.points[mask]
    others = [other.points for other in belief.things.values() if other.id != thing_id and not other.lost]
    own, other = (
        KDTree(seen).query(points, distance_upper_bound=SAME_THING)[0]
        for seen in (thing.points, np.vstack([np.empty((0, 3)), *others]))
    )
    floor = thing.hollow & (outside(thing, points[:, :2]) < -SAME_THING)
    body = within(thing, points, 0.002) | np.isfinite(own)
    mask[mask] = body & (floor | (points[:, 2] > LOWEST)) & (own <= other)
    return mask


def cropped(frame: Frame, points: np.ndarray) -> Frame:
    """The least part of the frame that shows the world points (n, 3), as far as it shows them at all."""
    pixels, size = frame.project(points)[0], np.array(frame.depth.shape[::-1])
    left, top = low = np.clip(np.floor(pixels.min(axis=0)), 0, size - 1).astype(int)
    right, bottom = np.clip(np.ceil(pixels.max(axis=0)) + 1, low + 1, size).astype(int)
    return frame.cropped(slice(top, bottom), slice(left, right))
