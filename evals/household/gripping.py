"""Whether a parallel hand from above could in principle grip a shape. It shares nothing with the agent's grasps."""

from itertools import product

import numpy as np

from ..judging.world import rotate

OPENING, PLAY = 0.08, 0.0025  # metres: the hand, and what each open finger must clear the thing by
FINGER_LENGTH, FINGER_WIDTH, FINGER_THICKNESS = 0.046, 0.02, 0.012
PALM_WIDTH, PALM_THICKNESS = 0.2, 0.06
LOWEST, BITE = 0.002, 0.005  # how near the table a fingertip goes, and how much of the thing must be above it
OFFSETS = (0, -0.015, 0.015, -0.03, 0.03)  # of a grasp, to the side of the centre of mass
WALL = 0.02  # the thickest rim that is pinched
CONTACT = 0.002  # points this near a finger's face touch it
CONE = np.cos(np.radians(25))  # of friction


def can_grip(surface: np.ndarray, centre: np.ndarray, hollow: bool, obstacles: np.ndarray) -> bool:
    """Across the thing near its centre of mass, or by a vessel's rim.

    `surface` is points with their normals, shape (n, 6), as it lies; `obstacles` is points of other things, (m, 3).
    """
    near = obstacles[np.linalg.norm(obstacles[:, :2] - centre[:2], axis=1) < PALM_WIDTH + OPENING]
    for yaw in range(0, 180, 10):
        points, others = (np.c_[rotate(each[:, :2] - centre[:2], yaw), each[:, 2]] for each in (surface, near))
        normals, everything = rotate(surface[:, 3:5], yaw)[:, 0], np.vstack([points, others])
        for offset in OFFSETS:  # the fingers close along x
            between = np.abs(points[:, 1] - offset) < FINGER_WIDTH / 2
            x, z = points[between, 0], points[between, 2]
            if not between.any():
                continue
            spans = [np.full(len(x), True), *([x < x.min() + WALL, x > x.max() - WALL] if hollow else [])]
            for span, depth in product(spans, (FINGER_LENGTH - PLAY, FINGER_LENGTH / 2)):
                tip = max(z[span].max() - depth, LOWEST)
                held = span & (z > tip)
                if z[span].max() > tip + BITE and _pinches(x[held], normals[between][held]):
                    hand = np.array([(x[held].min() + x[held].max()) / 2, offset, tip])
                    if _is_clear(np.abs(everything[:, :2] - hand[:2]), everything[:, 2] - tip, np.ptp(x[held])):
                        return True
    return False


def _pinches(x: np.ndarray, normals: np.ndarray) -> bool:
    """It fits between the fingers, and each meets a surface that faces it."""
    ends = (x < x.min() + CONTACT, x > x.max() - CONTACT)
    return np.ptp(x) <= OPENING - 2 * PLAY and all(np.abs(normals[end]).max() > CONE for end in ends)


def _is_clear(away: np.ndarray, above: np.ndarray, width: float) -> bool:
    """No point is where the palm or a finger comes down. `away` is from the hand's axis, and `above` its fingertips."""
    palm = (away < (PALM_WIDTH / 2, PALM_THICKNESS / 2)).all(axis=1) & (above > FINGER_LENGTH)
    beside = (away[:, 0] > width / 2 + PLAY / 2) & (away[:, 0] < width / 2 + PLAY + FINGER_THICKNESS)
    return not (palm | (beside & (away[:, 1] < FINGER_WIDTH / 2) & (above > 0))).any()
