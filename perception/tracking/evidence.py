"""What new frames say about a thing believed to be somewhere: still there, gone, or out of sight."""

from functools import lru_cache

import cv2
import numpy as np
from scipy.spatial import KDTree

from ...world import drawers
from ...world.frame import Frame
from ...world.objects import Object
from ...world.relations import outside, turned
from .tints import alike, tint

DEPTH_SLACK = 0.006  # how far a depth reading may lie from a surface and still be on it
POT_HANDLE, MUG_HANDLE = 0.022, 0.02  # how far they stand out
MOST_TINTS = 12  # in a palette
UNEXPLAINED = 0.02  # the share of a thing's pixels that its palette may leave out

Palettes = dict[int, np.ndarray]
"""The tints that have been seen on each thing, by id, shape (n, 3)."""


def doubt(thing: Object, palette: np.ndarray, frames: list[Frame]) -> float:
    """The share of its points that a camera sees straight through, or finds in another colour."""
    shares = [0.0]
    for frame in frames:
        pixels, depths, _ = frame.sight(thing.points)
        if len(pixels):
            through = _nearest(frame).flat[pixels] > depths + DEPTH_SLACK + frame.slack
            shares.append(float(through.sum() / len(thing.points)))
            hit = pixels[np.abs(frame.depth.flat[pixels] - depths) < DEPTH_SLACK / 2]
            if len(hit) > 30 and fits(palette, tint(frame.color.reshape(-1, 3)[hit])).mean() < 0.2:
                shares.append(len(hit) / len(thing.points) - 0.15)
    return max(shares)


def fits(palette: np.ndarray, tints: np.ndarray) -> np.ndarray:
    """Whether each tint (n, 3) is one of the palette's (m, 3)."""
    return alike(tints[:, None], palette, shaded=True).sum(axis=1) > 0


def palette_of(tints: np.ndarray, before: np.ndarray | None = None) -> np.ndarray:
    """A few tints that nearly all of these (n, 3) are like, the commonest first; then some that were seen `before`."""
    left, palette = tints[:: len(tints) // 200 + 1], []
    fewest = UNEXPLAINED * len(left)
    while len(left) > fewest and len(palette) < MOST_TINTS:
        near = alike(left[:, None], left, shaded=True)
        own = near[near.sum(axis=1).argmax()]
        if palette and own.sum() <= fewest:
            break
        palette.append(np.median(left[own], axis=0))
        left = left[~own]
    earlier = [] if before is None else before[~fits(np.array(palette), before)]
    return np.array([*palette, *earlier][:MOST_TINTS])


def within(thing: Object, points: np.ndarray, margin: float) -> np.ndarray:
    """Whether each point lies in the thing's body: its box, a vessel's wall and floor, or an odd shape's outline."""
    found = (points[:, 2] < thing.top + margin) & (points[:, 2] > thing.bottom - margin)
    if not thing.form.loose:
        found &= np.abs(points[:, 0] - thing.position[0]) < max(thing.size[:2]) + margin
    if len(thing.points) and not (thing.hollow or thing.form.round or thing.form.flat_top):
        spacing = 0.002 if thing.form.sparse else max(0.002, 0.9 * np.sqrt(np.prod(thing.size[:2]) / len(thing.points)))
        near = KDTree(thing.points[:, :2]).query(points[found, :2], distance_upper_bound=margin + spacing)[0]
        found[found] = np.isfinite(near)
        return found
    height, beyond = points[found, 2] - thing.bottom, outside(thing, points[found, :2])
    body = beyond < margin
    if thing.hollow and not thing.tipped:
        slope = 0.12 * thing.size[0] * (1 - height / thing.size[2]).clip(0, 1) ** 1.5 * (thing.form.round)
        hollow = body & (beyond <= -0.006 - margin - slope) & (height >= 0.006 + margin)
        if len(thing.points) and hollow.any() and margin > 0.002:  # a wall that slopes more is known by its points
            hollow[hollow] = np.isinf(KDTree(thing.points).query(points[found][hollow], distance_upper_bound=0.006)[0])
        body &= ~hollow
    found[found] = body | _on_fittings(thing, points[found, :2], height, beyond, margin)
    return found


def _on_fittings(thing: Object, xy: np.ndarray, height: np.ndarray, beyond: np.ndarray, margin: float) -> np.ndarray:
    """Whether points lie on a handle or a drawer's cabinet. `height` is from the foot, `beyond` from the outline."""
    if thing.form.handles == 1:
        handle = thing.xy + turned(np.array([(thing.size[0] + MUG_HANDLE) / 2, 0]), thing.yaw)
        return (np.linalg.norm(xy - handle, axis=1) < MUG_HANDLE + margin) & (beyond > 0)
    if thing.form.handles == 2:
        return (beyond > 0) & (beyond < POT_HANDLE + margin) & (np.abs(height / thing.size[2] - 0.72) < 0.16)
    if thing.form.slides:
        along, across = turned(xy - thing.xy, -thing.yaw).T - [[thing.size[0] / 2], [0]]
        bar = (along > 0) & (along < drawers.HANDLE + margin) & (np.abs(across) < 0.055 + margin)
        case = (beyond < margin) & ((along < margin - thing.opening) | (beyond > -0.011 - margin))
        return case | bar & (height > thing.size[2] - 0.024 - margin)
    return np.zeros(len(xy), bool)


@lru_cache(maxsize=2)
def _nearest(frame: Frame) -> np.ndarray:
    """The least depth round each pixel, so that a point on an edge is not taken to be missing.

    A noisy camera's edges wander by a pixel, both in this frame and in the one that gave the point.
    """
    side = 5 if frame.slack else 3
    return cv2.erode(frame.depth, np.ones((side, side), np.uint8))
