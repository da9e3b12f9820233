"""For the judge: whether points on the table, shape (n, 2), make a line or a shape. `within` is in metres."""

import math
from itertools import combinations

import numpy as np

from .world import rotate

# The headings, in degrees from +x, that count as each direction.
LINES = {"horizontal": (0,), "vertical": (-90,), "diagonal": (45, -45), "any": tuple(range(-90, 90))}
SHAPES = ("circle", "triangle", "square", "diamond", "rectangle")
APART = 0.025  # closer than this, two things are one on top of the other


def makes_line(points: np.ndarray, direction: str, ordered: bool, within: float) -> bool:
    """Whether all are within `within` of one line, and follow one another along it rather than across it."""
    for angle in LINES[direction]:
        along, across = rotate(points, -angle).T
        if angle > 60:
            along = -along  # a steep line is read from the top
        steps = np.diff(along if ordered else np.sort(along)).tolist()
        slant = math.degrees(math.atan2(np.ptp(across), np.ptp(along)))
        if np.ptp(across) <= 2 * within and slant < 22.5 and min(steps) >= APART:
            return True
    return False


def makes_shape(points: np.ndarray, shape: str, within: float) -> bool:
    """Whether they stand on every corner of the shape and otherwise on its edges, or evenly round a circle."""
    if len(points) < 3 or min(math.dist(a, b) for a, b in combinations(points, 2)) < APART:
        return False
    if shape == "circle":
        return _is_circle(points, within)
    middle = points.mean(axis=0)
    ring = sorted(points, key=lambda point: math.atan2(*(point - middle)[::-1]))
    for chosen in combinations(ring, 3 if shape == "triangle" else 4):
        corners = np.array(chosen)
        if _are_corners(corners, shape, within) and all(_off_edges(p, corners) <= within for p in points):
            return True
    return False


def _is_circle(points: np.ndarray, within: float) -> bool:
    offsets = points - points.mean(axis=0)
    radii = np.linalg.norm(offsets, axis=1)
    angles = np.sort(np.arctan2(offsets[:, 1], offsets[:, 0]))
    shares = np.diff(angles, append=angles[0] + 2 * np.pi) * len(points) / (2 * np.pi)
    return bool(np.abs(radii - radii.mean()).max() <= min(within, radii.mean() / 5) and np.abs(shares - 1).max() < 0.35)


def _are_corners(corners: np.ndarray, shape: str, within: float) -> bool:
    edges = np.roll(corners, -1, axis=0) - corners
    lengths = np.linalg.norm(edges, axis=1)
    cosines = -(edges * np.roll(edges, 1, axis=0)).sum(axis=1) / (lengths * np.roll(lengths, 1))
    angles = np.degrees(np.arccos(np.clip(cosines, -1, 1)))
    if shape == "triangle":
        return bool(angles.min() >= 25)
    even = np.ptp(lengths) <= min(within, lengths.mean() / 4)
    if shape == "diamond":
        headings = [math.degrees(math.atan2(*(corners[i + 2] - corners[i])[::-1])) for i in (0, 1)]
        return bool(even and all(abs((heading + 45) % 90 - 45) <= 15 for heading in headings))
    return bool(np.abs(angles - 90).max() <= 15 and (even or shape == "rectangle"))


def _off_edges(point: np.ndarray, corners: np.ndarray) -> float:
    edges = np.roll(corners, -1, axis=0) - corners
    share = np.clip(((point - corners) * edges).sum(axis=1) / (edges * edges).sum(axis=1), 0, 1)
    return np.linalg.norm(corners + share[:, None] * edges - point, axis=1).min()
