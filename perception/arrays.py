"""Small operations on masks and point sets that several steps of perception share."""

import cv2
import numpy as np
from scipy.spatial.distance import cdist

MAD_TO_SIGMA = 1.483  # the standard deviation of normal noise, as a multiple of its median absolute deviation


def subsample(rows: np.ndarray, most: int) -> np.ndarray:
    """Evenly spaced rows, `most` at most."""
    return rows[:: len(rows) // most + 1]


def bounding_window(mask: np.ndarray, margin: int = 0) -> tuple[slice, slice]:
    """The rows and columns of a boolean mask's bounding box, grown by `margin` pixels."""
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    return np.s_[max(top - margin, 0) : top + height + margin, max(left - margin, 0) : left + width + margin]


def distance_to_edge(mask: np.ndarray) -> np.ndarray:
    """For each pixel of a mask (h, w), the distance in pixels to the nearest that is off it or off the picture."""
    return cv2.distanceTransform(np.pad(mask, 1).astype(np.uint8), cv2.DIST_L2, 5)[1:-1, 1:-1]


def farthest_points(points: np.ndarray, weights: np.ndarray, count: int) -> list[int]:
    """Farthest-point sampling: the indices of up to `count` points (n, d), with each distance scaled by a weight."""
    distances, chosen = np.full(len(points), 1e3), []
    for _ in range(min(count, len(points))):
        chosen.append(int(np.argmax(distances * weights)))
        distances = np.minimum(distances, np.linalg.norm(points - points[chosen[-1]], axis=1))
    return chosen


def gaussian_kernel(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """exp(-distance squared) between points (n, d) and (m, d), shape (n, m)."""
    return np.exp(-cdist(a, b, "sqeuclidean"))
