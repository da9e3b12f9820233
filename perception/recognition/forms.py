"""An object's form, from the points seen on it, by a small network that knows no names."""

from collections.abc import Sequence

import cv2
import numpy as np

from ...world.objects import BOX, Form
from ...world.relations import outside, turned
from ..heads import logits, shipped
from .fitting import fit

FORMS = (
    Form(),
    BOX,
    Form(round=True),
    Form(round=True, flat_top=True),
    Form(rolls=True),
    Form(round=True, rolls=True),
    Form(slender=True),
    Form(loose=True),
    Form(round=True, lid=True),
    Form(round=True, fixed=True),
    Form(hollow=True),
    Form(hollow=True, round=True),
    Form(hollow=True, round=True, tapered=True),
    Form(hollow=True, round=True, handles=1),
    Form(hollow=True, round=True, handles=2),
    Form(hollow=True, fixed=True, slides=True),
)
"""Those that it tells apart, in the order of its outputs."""
SAMPLE = 1500  # points
CELL = 0.003  # metres; the side of a square of the height map


def forms_of(measurements: Sequence[np.ndarray]) -> list[Form]:
    """The likeliest form for each row of features from `measure`."""
    return [FORMS[index] for index in logits(shipped("forms"), np.array(measurements)).argmax(axis=1)]


def measure(points: np.ndarray, chromas: np.ndarray, noisy: bool) -> np.ndarray:
    """Features of points and chromas (n, 3): sizes, profiles and spread of colour.

    The weights depend on their order.
    """
    step = len(points) // SAMPLE + 1
    points, chromas = points[::step], chromas[::step]
    box, disc = fit(points, BOX), fit(points, Form(round=True))
    sizes = np.log(np.array([*box.size, disc.size[0], box.top, box.bottom]).clip(0) + 0.004)
    local = np.c_[turned(points[:, :2] - box.xy, -box.yaw), points[:, 2] - box.position[2]] / box.size + 0.5
    local[:, 0] = local[:, 0] if local[:, 0].mean() < 0.5 else 1 - local[:, 0]
    hull = cv2.contourArea(cv2.convexHull(points[:, :2].astype(np.float32))) + 1e-6
    fullness = [hull / (box.size[0] * box.size[1]), hull / disc.size[0] ** 2, local[:, 2].mean()]
    inward, up = -outside(box, points[:, :2]) / (box.size[1] / 2), local[:, 2].clip(0, 1)
    out = np.linalg.norm(points[:, :2] - disc.xy, axis=1) / disc.size[0] * 2
    profiles = [np.histogram2d(each.clip(0, 1), up, (6, 5), [(0, 1), (0, 1)])[0].ravel() for each in (inward, out)]
    variety = np.log(np.quantile(chromas, 0.9, axis=0) - np.quantile(chromas, 0.1, axis=0) + (0.004, 0.004, 0.05))
    return np.r_[
        sizes,
        sizes[[0, 2, 3]] - sizes[1],
        fullness,
        np.sqrt(np.concatenate(profiles) / len(points)),
        _slices(local, chromas),
        _from_above(points, hull),
        _roundness(points),
        variety,
        noisy,
    ]


def _slices(local: np.ndarray, chromas: np.ndarray) -> list[float]:
    """How width, height and colour change up the unit box, and along it."""
    found = []
    for axis in (2, 0):
        bands = [(local[:, axis] * 6).astype(int).clip(0, 5) == band for band in range(6)]
        found += [np.ptp(local[band, other]) if band.any() else 0 for band in bands for other in (1, 2 - axis)]
        hues = [np.median(chromas[band, :2], axis=0) for band in bands if band.any()]
        found.append(np.log(np.ptp(hues, axis=0).sum() + 3e-3))
    return found


def _from_above(points: np.ndarray, hull: float) -> list[float]:
    """From its height map: how much of its hull it covers, in how many pieces, and how level or sunken its top is."""
    cells = np.rint((points[:, :2] - points[:, :2].min(axis=0)) / CELL).astype(int) + 1
    heights = np.zeros(cells.max(axis=0) + 2, np.float32)
    np.maximum.at(heights, tuple(cells.T), points[:, 2] - points[:, 2].min() + 1e-3)
    spacing = 3 + 2 * int(np.sqrt(hull / len(points)) / CELL)
    heights = cv2.morphologyEx(heights, cv2.MORPH_CLOSE, np.ones((spacing, spacing), np.uint8))
    covered = (heights > 0).astype(np.uint8)
    depths = cv2.distanceTransform(np.pad(covered, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
    below = np.quantile(heights[covered > 0], 0.97) - heights
    found = [covered.sum() * CELL**2 / hull, np.log(cv2.connectedComponents(covered)[0]), np.log(depths.max())]
    found += [np.mean(below[covered > 0] < drop) for drop in (0.002, 0.004, 0.008, 0.02)]
    return found + [np.log(below[depths >= share * depths.max()].mean().clip(0) + 0.002) for share in (0.3, 0.6, 0.85)]


def _roundness(points: np.ndarray) -> list[float]:
    """How well a sphere fits it, and an upright cylinder fits its top and its middle; and what sticks out of that."""
    z, found = points[:, 2], []
    middle = np.abs(z - (z.min() + z.max()) / 2) <= np.ptp(z) / 4
    for part, axes in ((z == z, 3), (z >= np.quantile(z, 0.97) - 0.005, 2), (middle | (middle.sum() < 5), 2)):
        every = points[:, :axes] - points[part, :axes].mean(axis=0)
        centre = np.linalg.lstsq(np.c_[2 * every[part], np.ones(part.sum())], (every[part] ** 2).sum(axis=1))[0][:axes]
        radii = np.linalg.norm(every - centre, axis=1)
        radius = np.median(radii[part])
        beyond = (every - centre)[radii > radius + 0.008, :2]
        lopsided = np.linalg.norm(beyond.mean(axis=0)) / (radius + 0.01) if len(beyond) else 0
        found += [np.log(min(radius, 0.3) + 1e-3), np.log(np.median(np.abs(radii[part] - radius)) + 2e-4)]
        found += [
            np.sqrt(len(beyond) / len(points)),
            np.arcsinh((np.quantile(radii, 0.995) - radius) / 0.004),
            lopsided,
        ]
    return found
