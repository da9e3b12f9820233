"""The pixels of whatever rises from the table, without the arm."""

import cv2
import numpy as np

from ...world.frame import Frame
from .calibration import over_table

LOWEST = 0.0075  # metres; anything lower is the table, or the floor of a vessel
THINNEST = 0.002  # metres; a good camera shows anything thicker, such as the blade of a knife
SMALLEST_FLAT = 60  # pixels; a smaller piece that is nowhere as high as `LOWEST` is noise
BULGE, ABOVE_THINGS = 0.05, 0.22  # by how much a link may stand out beyond the arm's girth, and from what height up


def raised(frame: Frame, skeleton: np.ndarray, girth: float) -> np.ndarray:
    """The mask (h, w) of things on the table, without the arm, whose joints are at `skeleton` (n, 3)."""
    mask = (frame.points[..., 2] > LOWEST) & (frame.depth > 0) & over_table(frame.points)
    mask[mask] = ~on_arm(frame.points[mask], skeleton, girth)
    return mask


def foreground(frame: Frame, skeleton: np.ndarray, girth: float) -> np.ndarray:
    """What is `raised` and, where the camera is good enough to show them, flat things and the floors of vessels."""
    high, heights = raised(frame, skeleton, girth), np.ascontiguousarray(frame.points[..., 2], np.float32)
    if frame.slack:
        return high
    low = (cv2.medianBlur(heights, 3) > THINNEST) & (heights > THINNEST / 2) & (heights <= LOWEST) & (frame.depth > 0)
    low[low] = over_table(frame.points[low]) & ~on_arm(frame.points[low], skeleton, girth)
    _, pieces, stats, _ = cv2.connectedComponentsWithStats((high | low).view(np.uint8))
    kept, pieces = stats[:, cv2.CC_STAT_AREA] >= SMALLEST_FLAT, np.asarray(pieces, np.int32)
    kept[pieces[high]] = True
    low[low] = kept[pieces[low]]
    return high | low


def on_arm(points: np.ndarray, skeleton: np.ndarray, girth: float) -> np.ndarray:
    """Whether points (n, 3) are within `girth` metres of the arm's links, from its base to its hand."""
    links = np.vstack([skeleton[0] * (1, 1, 0), skeleton[:-1], skeleton[-1] + (0, 0, 0.07)]).astype(np.float32)
    near = np.linalg.norm(points[:, :2] - links[0, :2], axis=1) < girth + 0.035
    high = np.flatnonzero(points[:, 2] > links[1:, 2].min() - girth)
    reach = girth + BULGE * (points[high, 2] > ABOVE_THINGS)
    for start, end in zip(links[:-1], links[1:], strict=True):
        offsets, link = points[high] - start, end - start
        along = np.clip(offsets @ link / (link @ link + 1e-9), 0, 1)
        near[high] |= np.linalg.norm(offsets - along[:, None] * link, axis=1) < reach
    return near
