"""What new frames say about a thing believed to be somewhere: still there, gone, or out of sight."""

from functools import lru_cache

import cv2
import numpy as np

from ...world.frame import Frame
from ...world.objects import Object
from ..chroma import chroma_of, in_palette
from ..occupancy import DEPTH_SLACK


def doubt(thing: Object, palette: np.ndarray, frames: list[Frame]) -> float:
    """The share of its points that a camera sees straight through, or finds in another colour."""
    shares = [0.0]
    for frame in frames:
        pixels, depths, _ = frame.sight(thing.points)
        if len(pixels):
            through = _nearest(frame).flat[pixels] > depths + DEPTH_SLACK + frame.slack
            shares.append(float(through.sum() / len(thing.points)))
            hit = pixels[np.abs(frame.depth.flat[pixels] - depths) < DEPTH_SLACK / 2]
            if len(hit) > 30 and in_palette(palette, chroma_of(frame.color.reshape(-1, 3)[hit])).mean() < 0.2:
                shares.append(len(hit) / len(thing.points) - 0.15)
    return max(shares)


@lru_cache(maxsize=2)
def _nearest(frame: Frame) -> np.ndarray:
    """The least depth round each pixel, so that a point on an edge is not taken to be missing.

    A noisy camera's edges wander by a pixel, both in this frame and in the one that gave the point.
    """
    side = 5 if frame.slack else 3
    return cv2.erode(frame.depth, np.ones((side, side), np.uint8))
