"""What new frames say about a thing believed to be somewhere: still there, gone, or out of sight."""

from functools import lru_cache

import cv2
import numpy as np
from scipy.spatial import KDTree

from ..planning.vocabulary import ROUND
from ..robot.camera import Frame
from . import drawers
from .belief import Thing
from .fitting import SPARSE
from .proposals import alike, tint
from .relations import FLOOR, outside, turned

DEPTH_SLACK = 0.006
MARBLE = 0.014  # the smallest thing that a view of the inside must not miss
EAR = 0.022  # how far a pot's handles stand out


def doubt(thing: Thing, palette: np.ndarray, frames: list[Frame]) -> float:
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


def within(thing: Thing, points: np.ndarray, margin: float) -> np.ndarray:
    """Whether each point lies in the thing's body: its box, or a vessel's sloping wall and floor."""
    found = (points[:, 2] < thing.top + margin) & (points[:, 2] > thing.bottom - margin)
    if thing.kind in SPARSE and len(thing.points):
        near = KDTree(thing.points[:, :2]).query(points[found, :2], distance_upper_bound=margin + 0.002)[0]
        found[found] = np.isfinite(near)
        return found
    found &= np.abs(points[:, 0] - thing.position[0]) < max(thing.size[:2]) + margin
    height, beyond = points[found, 2] - thing.bottom, outside(thing, points[found, :2])
    body = beyond < margin
    if thing.hollow and not thing.tipped:
        slope = 0.12 * thing.size[0] * (1 - height / thing.size[2]).clip(0, 1) ** 1.5 * (thing.kind in ROUND)
        body &= (beyond > -0.006 - margin - slope) | (height < 0.006 + margin)
    if thing.kind == "mug":
        handle = thing.xy + (thing.size[0] / 2 + 0.01) * np.array(
            [np.cos(np.radians(thing.yaw)), np.sin(np.radians(thing.yaw))]
        )
        body |= (np.linalg.norm(points[found, :2] - handle, axis=1) < 0.02 + margin) & (beyond > 0)
    if thing.kind == "pot":
        body |= (beyond > 0) & (beyond < EAR + margin) & (np.abs(height / thing.size[2] - 0.72) < 0.16)
    if thing.kind == "drawer":
        along, across = turned(points[found, :2] - thing.xy, -thing.yaw).T - [[thing.size[0] / 2], [0]]
        bar = (along > 0) & (along < drawers.HANDLE + margin) & (np.abs(across) < 0.055 + margin)
        body |= bar & (height > thing.size[2] - 0.024 - margin)
        body |= (beyond < margin) & ((along < margin - thing.opening) | (beyond > -0.011 - margin))
    found[found] = body
    return found


def shows_bottom(vessel: Thing, frames: list[Frame]) -> bool:
    """Whether a marble lying anywhere in the open vessel would be seen, but for what else is in it."""
    vessel = drawers.mouth(vessel) if vessel.kind == "drawer" else vessel
    grid, inset = np.mgrid[-1:1:11j, -1:1:11j].reshape(2, -1).T, FLOOR + MARBLE / 2
    if vessel.kind in ROUND:
        grid, inset = grid[np.linalg.norm(grid, axis=1) < 1.01], inset + 0.09 * vessel.size[0]
    xy = vessel.xy + turned(grid * np.maximum(np.array(vessel.size[:2]) / 2 - inset, 0), vessel.yaw)
    probes = np.c_[xy, np.full(len(xy), vessel.bottom + FLOOR + 0.8 * MARBLE)]
    seen = np.zeros(len(probes), bool)
    for frame in frames:
        pixels, depths, shown = frame.sight(probes)
        met = frame.points.reshape(-1, 3)[pixels]
        content = (outside(vessel, met[:, :2]) < 0) & (met[:, 2] < vessel.top + 0.1) & ~within(vessel, met, 0.002)
        seen[shown] |= content | (frame.depth.flat[pixels] > depths - DEPTH_SLACK)
    return bool(seen.mean() > 0.92)


@lru_cache(maxsize=2)
def _nearest(frame: Frame) -> np.ndarray:
    """The least depth round each pixel, so that a point on an edge is not taken to be missing."""
    return cv2.erode(frame.depth, np.ones((3, 3), np.uint8))
