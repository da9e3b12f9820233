"""Tests a tracked thing against new frames, by reprojecting its points."""

from functools import lru_cache

import cv2
import numpy as np

from ...world.frame import Frame
from ...world.objects import Object
from ..chroma import chroma_of, in_palette
from ..occupancy import DEPTH_SLACK

MIN_HITS, RECOLORED = 30, 0.2  # from so many pixels on it, a smaller share in its palette counts against it


def doubt(thing: Object, palette: np.ndarray, frames: list[Frame]) -> float:
    """The share of the thing's points that a frame contradicts, from 0 to 1: it sees past them, or another colour."""
    shares = [0.0]
    for frame in frames:
        pixels, depths, _ = frame.sight(thing.points)
        if len(pixels):
            through = _eroded_depth(frame).flat[pixels] > depths + DEPTH_SLACK + frame.slack
            shares.append(float(through.sum() / len(thing.points)))
            hit = pixels[np.abs(frame.depth.flat[pixels] - depths) < DEPTH_SLACK / 2]
            if (
                len(hit) > MIN_HITS
                and in_palette(palette, chroma_of(frame.color.reshape(-1, 3)[hit])).mean() < RECOLORED
            ):
                shares.append(len(hit) / len(thing.points) - 0.15)
    return max(shares)


@lru_cache(maxsize=2)
def _eroded_depth(frame: Frame) -> np.ndarray:
    """The least depth round each pixel, so that a point on an edge is not taken to be missing.

    A noisy camera's edges wander by a pixel, both in this frame and in the one that gave the point.
    """
    side = 5 if frame.slack else 3
    return cv2.erode(frame.depth, np.ones((side, side), np.uint8))
