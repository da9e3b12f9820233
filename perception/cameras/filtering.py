"""Filters a poor frame: white balance, less colour noise, and depth that is smooth and has fewer holes."""

from dataclasses import replace

import cv2
import numpy as np

from ...world.frame import Frame
from .calibration import over_table, table_inverse_depth

WHITE = 229  # a white wall in good light
GOOD_LIGHT = 0.1  # light that is within this share of good is left alone
STRONGEST_CAST = 1.7  # between two colours of a light; more is taken for the colour of the wall
DIMMEST = 0.25  # of good light; less is taken for a dark wall
SAME_COLOR, SAME_SHADE = 24, 10  # levels, summed over red, green and blue
LOW = (0.006, 0.02)  # heights at which things are not much taller than the noise

_BESIDE = np.mgrid[-2:3, -2:3].reshape(2, -1).T
_FACE = np.mgrid[-4:5, -4:5].reshape(2, -1).T
_AROUND = np.mgrid[-7:8:2, -7:8:2].reshape(2, -1).T


def find_light(frame: Frame) -> np.ndarray | None:
    """The light's red, green and blue as shares of good light, from the brightest of the arm and the room.

    None if that cannot pass for white.
    """
    few = frame.thinned(12)
    beyond = (few.depth == 0) | ~over_table(few.points) | (few.points[..., 2] > 0.2)
    colors, bright = few.color[beyond], few.color.sum(axis=2)
    if not 0.05 < beyond.mean() < 0.95:
        return None
    light = np.median(colors[bright[beyond] >= np.quantile(bright[beyond], 0.8)], axis=0) / WHITE
    brightest = light.sum() * WHITE > np.quantile(bright[~beyond], 0.9)
    return light if brightest and DIMMEST < light.min() > light.max() / STRONGEST_CAST else None


def white_balanced(frame: Frame, light: np.ndarray) -> Frame:
    """The frame as in good light, filtered against the noise that brightening brings out."""
    color = cv2.transform(frame.color, np.diag(1 / light))
    return replace(frame, color=cv2.bilateralFilter(color, 7, 11 / float(light.mean()), 2))


def smoothed(frame: Frame, noise: float) -> Frame:
    """The frame with its depth filtered. `noise` is the standard deviation of the table's height, in metres.

    Depth that no neighbour of the same colour agrees with is dropped. A hole is filled only where the pixels of its
    colour around it lie on one plane.
    """
    known, table = frame.depth > 0, table_inverse_depth(frame)
    if not known.any():
        return frame
    # Relief is inverse depth less the table's. It is zero on the table, and linear across the picture on any plane.
    relief = np.where(known, 1 / np.maximum(frame.depth, 1e-3) - table, -1).astype(np.float32)
    sigma = max(noise, 5e-4) / float(frame.world_from_camera[2, 3] * np.median(frame.depth[::8, ::8][known[::8, ::8]]))
    given, relief = relief, cv2.bilateralFilter(relief.clip(-1, 3), 7, 3 * sigma, 2) + np.maximum(relief - 3, 0)
    heights = relief * frame.depth * frame.world_from_camera[2, 3]
    low = np.flatnonzero((heights > LOW[0]) & (heights < LOW[1]))
    relief.flat[low] = _mean_by_shade(frame.color, given, known, low, 4 * sigma)
    known.flat[_flying_pixels(frame.color, relief, known, 5 * sigma)] = False
    pixels, values = _hole_filling(frame.color, relief, known, 1.5 * sigma)
    known.flat[pixels], relief.flat[pixels] = True, values
    return replace(frame, depth=np.where(known, 1 / np.maximum(relief + table, 1e-3), 0), slack=1.5 * noise)


def _mean_by_shade(
    color: np.ndarray, relief: np.ndarray, known: np.ndarray, pixels: np.ndarray, jump: float
) -> np.ndarray:
    """Each pixel's relief, averaged over neighbours of its shade: plain smoothing would round a crumb's edges."""
    others, alike = _neighbours(color, known, pixels, _FACE, SAME_SHADE)
    values = relief.ravel()[others]
    alike &= np.abs(values - relief.ravel()[pixels, None]) < jump
    return (values * alike).sum(axis=1) / alike.sum(axis=1)


def _flying_pixels(color: np.ndarray, relief: np.ndarray, known: np.ndarray, jump: float) -> np.ndarray:
    """Pixels at an edge that have the depth of one side and the colour of the other."""
    square = np.ones((3, 3), np.uint8)
    pixels = np.flatnonzero(known & (cv2.morphologyEx(relief, cv2.MORPH_GRADIENT, square) > jump))
    others, alike = _neighbours(color, known, pixels, _BESIDE)
    level = np.abs(relief.ravel()[others] - relief.ravel()[pixels, None]) < jump
    return pixels[(alike & level).sum(axis=1) < 0.25 * alike.sum(axis=1)]


def _hole_filling(
    color: np.ndarray, relief: np.ndarray, known: np.ndarray, flat: float
) -> tuple[np.ndarray, np.ndarray]:
    """The flat indices of the holes that a local plane fits within `flat`, and that plane's relief at each."""
    pixels = np.flatnonzero(cv2.morphologyEx(known.view(np.uint8), cv2.MORPH_CLOSE, np.ones((15, 15))) & ~known)
    others, alike = _neighbours(color, known, pixels, _AROUND)
    weights, values = alike.astype(np.float32), relief.ravel()[others]
    terms = np.c_[np.ones(len(_AROUND)), _AROUND].astype(np.float32)
    normal = (weights @ (terms[:, :, None] * terms[:, None]).reshape(-1, 9)).reshape(-1, 3, 3)
    inverse = np.linalg.inv(normal + np.diag([1e-3, 1, 1]).astype(np.float32))
    planes = np.einsum("nab,nb->na", inverse, (weights * values) @ terms)
    count = weights.sum(axis=1)
    scatter = (weights * (values - planes @ terms.T) ** 2).sum(axis=1)
    sure = (count >= 6) & (scatter < flat**2 * (count - 3)) & (inverse[:, 0, 0] < 2)
    return pixels[sure], planes[sure, 0]


def _neighbours(
    color: np.ndarray, known: np.ndarray, pixels: np.ndarray, offsets: np.ndarray, levels: int = SAME_COLOR
) -> tuple[np.ndarray, np.ndarray]:
    """The flat index of each pixel's neighbours (n, m), and whether each has depth and the pixel's colour."""
    others = (pixels[:, None] + offsets @ (known.shape[1], 1)).clip(0, known.size - 1)
    planes = (plane.ravel().astype(np.int16) for plane in cv2.split(color))
    return others, known.ravel()[others] & (sum(np.abs(p[others] - p[pixels, None]) for p in planes) < levels)
