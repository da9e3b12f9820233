"""What new frames say about a thing believed to be somewhere: still there, gone, or out of sight."""

from functools import lru_cache

import cv2
import numpy as np

from ..planning.vocabulary import ROUND
from ..robot.camera import Frame
from .belief import Thing
from .proposals import alike, tint
from .relations import outline, outside

DEPTH_SLACK = 0.006


def doubt(thing: Thing, palette: np.ndarray, frames: list[Frame]) -> float:
    """The share of its points that a camera sees straight through, or finds in another colour."""
    shares = [0.0]
    for frame in frames:
        pixels, depths = _sight(frame, thing.points)
        if len(pixels):
            shares.append(float((_nearest(frame).flat[pixels] > depths + DEPTH_SLACK).sum() / len(thing.points)))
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
    found &= np.abs(points[:, 0] - thing.position[0]) < thing.size[0] + margin
    height, beyond = points[found, 2] - thing.bottom, outside(thing, points[found, :2])
    body = beyond < margin
    if thing.hollow:
        slope = 0.12 * thing.size[0] * (1 - height / thing.size[2]).clip(0, 1) ** 1.5 * (thing.kind in ROUND)
        body &= (beyond > -0.006 - margin - slope) | (height < 0.006 + margin)
    if thing.kind == "mug":
        handle = thing.xy + (thing.size[0] / 2 + 0.01) * np.array(
            [np.cos(np.radians(thing.yaw)), np.sin(np.radians(thing.yaw))]
        )
        body |= (np.linalg.norm(points[found, :2] - handle, axis=1) < 0.02 + margin) & (beyond > 0)
    found[found] = body
    return found


def shows_bottom(vessel: Thing, frames: list[Frame]) -> bool:
    """Whether something small lying anywhere in the vessel would be seen, but for what else is in it."""
    xy = np.vstack([vessel.xy + (outline(vessel, 12) - vessel.xy) * ring for ring in (0.2, 0.5)])
    probes = np.c_[xy, np.full(len(xy), vessel.bottom + min(0.024, vessel.size[2]))]
    seen = np.zeros(len(probes), bool)
    for frame in frames:
        uv, depths = frame.project(probes)
        for index, (u, v) in enumerate(np.rint(uv).astype(int)):
            if depths[index] > 0 and 0 <= v < frame.depth.shape[0] and 0 <= u < frame.depth.shape[1]:
                content = outside(vessel, frame.points[v, u, :2]) < -0.012 and frame.points[v, u, 2] < vessel.top + 0.05
                seen[index] |= content or frame.depth[v, u] > depths[index] - DEPTH_SLACK
    return bool(seen.mean() > 0.7)


def _sight(frame: Frame, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The flat pixel index and the depth of those points that lie in the picture."""
    uv, depths = frame.project(points)
    u, v = np.rint(uv).astype(int).T
    height, width = frame.depth.shape
    shown = (depths > 0) & (u >= 0) & (u < width) & (v >= 0) & (v < height)
    return (v * width + u)[shown], depths[shown]


@lru_cache(maxsize=2)
def _nearest(frame: Frame) -> np.ndarray:
    """The least depth round each pixel, so that a point on an edge is not taken to be missing."""
    return cv2.erode(frame.depth, np.ones((3, 3), np.uint8))
