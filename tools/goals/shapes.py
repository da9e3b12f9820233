"""Lines, circles and polygons of things, fitted into the free room. Lengths are metres."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist, pdist

from ...motion.free_space.outlines import ROOMY, TIGHT, clearance, grid, radius, within
from ...planning.vocabulary import WORK_AREA
from ...world.objects import Object
from ...world.relations import turned
from ..stops import Refuse

Shape = Literal["line", "vertical line", "diagonal line", "circle", "square", "rectangle", "triangle", "diamond"]

_SLOPES = {"line": 0, "vertical line": -90, "diagonal line": 45}
_CORNERS = {  # one across, clockwise from the left
    "square": [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)],
    "rectangle": [(-0.5, 0.28), (0.5, 0.28), (0.5, -0.28), (-0.5, -0.28)],
    "triangle": [(-0.5, -(12**-0.5)), (0, 3**-0.5), (0.5, -(12**-0.5))],
    "diamond": [(-0.5, 0), (0, 0.5), (0.5, 0), (0, -0.5)],
}


def outline(shape: str, n: int) -> np.ndarray:
    """Points of the shape, (n, 2), one across and centred on the origin. A "cluster" is packed one apart."""
    least = len(_CORNERS[shape]) if shape in _CORNERS else 3 if shape == "circle" else 2
    if n < least:
        raise Refuse(f"A {shape} takes at least {least} things, and there {'is 1' if n == 1 else f'are {n}'}.")
    if shape in _SLOPES:
        return turned(np.linspace((-0.5, 0), (0.5, 0), n), _SLOPES[shape])
    if shape == "circle":
        return np.array([turned(np.array([-0.5, 0]), -360 * k / n) for k in range(n)])
    if shape == "cluster":
        lattice = np.array([(i + j / 2, j * 3**0.5 / 2) for i in range(-5, 6) for j in range(-5, 6)])
        points = lattice[np.linalg.norm(lattice - (0.4, 0.15), axis=1).argsort()[:n]]
        return points - points.mean(axis=0)
    corners = np.array(_CORNERS[shape])
    ends = np.roll(corners, -1, axis=0)
    shares = np.ones(len(corners), int)
    for _ in range(n - len(corners)):
        shares[(np.linalg.norm(ends - corners, axis=1) / shares).round(6).argmax()] += 1
    return np.concatenate([np.linspace(a, b, k, endpoint=False) for a, b, k in zip(corners, ends, shares, strict=True)])


def least_size(points: np.ndarray, things: Sequence[Object], around: Object | None) -> float:
    """The smallest size at which the fingers fit between the things, and the things round the one in the middle."""
    widest = max(map(radius, things))
    size = (2 * widest + ROOMY) / pdist(points).min()
    if around is None:
        return float(size)
    return float(max(size, (radius(around) + widest + ROOMY) / max(np.linalg.norm(points, axis=1).min(), 0.2)))


def fitted(
    points: np.ndarray,
    things: Sequence[Object],
    others: Sequence[Object],
    centre: np.ndarray,
    slack: float,
    beside: Sequence[Object] = (),
) -> np.ndarray | None:
    """The points, shifted from the centre by `slack` at most, to where they are in reach and least in the way.

    A line lies `beside` the things of other lines, and does not lengthen those.
    """
    centres = np.concatenate([[centre], grid(centre)])
    shifts = np.linalg.norm(centres - centre, axis=1)
    layouts = centres[:, None] + points
    usable = within(layouts).all(axis=1) & (shifts <= slack)
    for thing in beside:
        across = turned(points[-1] / np.linalg.norm(points[-1]), 90)
        usable &= np.abs((centres - thing.xy) @ across) >= radius(thing) + max(map(radius, things)) + ROOMY
    if not usable.any():
        return None
    layouts, shifts = layouts[usable], shifts[usable]
    gaps = clearance(others, layouts) - max(map(radius, things))
    costs = shifts + 10 * (gaps < TIGHT).sum(axis=1) + 0.15 * (gaps < ROOMY).any(axis=1)
    return layouts[(costs + 0.1 * ~within(layouts, WORK_AREA).all(axis=1)).argmin()]


def assigned(things: Sequence[Object], points: np.ndarray) -> np.ndarray:
    """The points in the order that moves the things least."""
    return points[linear_sum_assignment(cdist([thing.xy for thing in things], points))[1]]
