"""Free space on the table as seen from above, where each thing is its outline. Points are (x, y) in metres."""

from collections.abc import Callable, Collection, Iterable

import numpy as np

from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import CLOSELY, gap, outside

REACH = ((-0.38, 0.38), (-0.28, 0.30))  # where things may be sent, in metres
TIGHT = 0.01  # the gap between outlines that lets a thing be set down
ROOMY = 0.025  # the gap that leaves the fingers a choice

PRESS = 0.001  # how far a thing is pushed beyond where it seems to meet another
Cost = Callable[[np.ndarray], np.ndarray]


def located(belief: Belief, without: Collection[int] = ()) -> tuple[Object, ...]:
    """The things that take up space: all whose place is known, except those `without`."""
    return tuple(thing for thing in belief.things.values() if thing.id not in without and not thing.lost)


def radius(thing: Object) -> float:
    """Half of its longer side."""
    return max(thing.size[:2]) / 2


def within(xy: np.ndarray, bounds: tuple[tuple[float, float], ...] = REACH) -> np.ndarray:
    """Whether points (..., 2) are within ((left, right), (front, back))."""
    low, high = np.array(bounds).T
    return ((xy >= low - 1e-9) & (xy <= high + 1e-9)).all(axis=-1)


def grid(through: np.ndarray, step: float = 0.01) -> np.ndarray:
    """A grid of points (n, 2) over the reachable table, which passes through the given point."""
    axes = [np.arange(low + (at - low) % step, high, step) for at, (low, high) in zip(through, REACH, strict=True)]
    return np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)


def clearance(others: Iterable[Object], xy: np.ndarray) -> np.ndarray:
    """The signed distance from points (..., 2) to the nearest outline, and at most 1 m."""
    return np.min([np.ones(xy.shape[:-1]), *(outside(other, xy) for other in others)], axis=0)


def free_point(
    others: Collection[Object], thing: Object, near: np.ndarray, gap: float = TIGHT, cost: Cost | None = None
) -> np.ndarray | None:
    """The cheapest point with room for the thing: by default, the nearest. An infinite cost rules a point out."""
    xy = grid(near)
    costs = np.linalg.norm(xy - near, axis=1) if cost is None else cost(xy)
    costs = np.where(clearance(others, xy) >= radius(thing) + gap, costs, np.inf)
    return xy[costs.argmin()] if np.isfinite(costs.min()) else None


def contact_point(thing: Object, other: Object) -> np.ndarray:
    """Where the thing's centre is once it has been slid straight at the other until they touch."""
    way = np.array([*(other.xy - thing.xy), 0])
    length = max(float(np.linalg.norm(way)), PRESS)
    slid = (thing.moved(np.zeros(3), way * far / length) for far in np.arange(0, length, PRESS))
    return next((each.xy for each in slid if gap(each, other, CLOSELY) <= -PRESS), thing.xy)
