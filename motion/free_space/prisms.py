"""Distances, in metres, from the hand and its load to each thing, for the path planner and the constraints.

Each thing is an upright prism from the table to its top, and the hand with its load is a set of upright cylinders. So
going straight up never brings the hand nearer to anything, and free space is all that lies above a floor. Points of
the table are complex numbers here, x + iy, so that a rotation is a product.

FCL gives the same distances one pose at a time, and takes over ten times as long for a line (benchmarks/geometry.py).
It has no query for the floor, which the planner needs for every column of its grid.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ...robot.description import Gripper
from ...world.objects import Object, Vector
from ...world.relations import turned
from .height_map import STRAY

PITCH, MOST_IN_A_ROW = 0.035, 6  # a box is covered by cylinders about this far apart, and at most so many each way
BULGE = 2.0  # how many times as wide as deep a link may be
WRIST = (0.0, 0.0, 0.05, 0.06)  # as a row of `Body.parts`, but with its height from the palm's underside


@dataclass(frozen=True, eq=False)
class Body:
    """The hand, wide open, and what it carries."""

    parts: np.ndarray
    """Rows (along the closing direction, across it, radius, height of the underside), from the tool point."""
    hang: float
    """How far below the tool point the load's underside is, or with no load the finger tips."""
    centre: np.ndarray
    """Of the load, along and across."""

    @classmethod
    def of(cls, gripper: Gripper, hand: np.ndarray, load: Sequence[Object] = ()) -> "Body":
        """`load` is the thing held and then what it bears, as they are with the hand at (x, y, z, yaw)."""
        held = [
            np.c_[turned(part[:, :2] - hand[:2], -hand[3]), part[:, 2:] - (0, hand[2])]
            for part in map(_cylinders, load)
        ]
        own = _hand(gripper.finger, gripper.palm, gripper.opening)
        if not load:
            return cls(own, gripper.finger[2], np.zeros(2))
        centre = turned(load[0].xy - hand[:2], -hand[3])
        return cls(np.vstack([own, *held]), float(hand[2] - load[0].bottom), centre)

    @property
    def radius(self) -> float:
        return float((np.hypot(*self.parts[:, :2].T) + self.parts[:, 2]).max())


class Obstacles:
    """Things as boxes with rounded corners. Results have a column for each, in the order of `ids`."""

    def __init__(self, things: Sequence[Object]) -> None:
        self._things = things
        self.ids = np.array([thing.id for thing in things], int)
        self.tops = np.array([thing.top for thing in things])
        self._centres = np.array([complex(*thing.position[:2]) for thing in things], complex)
        self._to_own_frame = np.exp(-1j * np.radians([thing.yaw for thing in things]))
        self._rounding = np.array([_radius(thing) if thing.form.round else 0.0 for thing in things])
        self._halves = np.reshape([(0, 0) if thing.form.round else thing.size[:2] for thing in things], (-1, 2)) / 2

    def only(self, columns: np.ndarray) -> "Obstacles":
        return Obstacles([thing for thing, kept in zip(self._things, columns, strict=True) if kept])

    def floors(self, body: Body, hands: np.ndarray, room: np.ndarray) -> np.ndarray:
        """The lowest tool heights (n, things) that leave each thing its `room`, for hands (n, 4 or more)."""
        rows, columns, gaps = self._gaps(body, hands, room)
        spare = room[columns, None]
        over = np.sqrt(np.maximum(spare**2 - np.maximum(gaps, 0) ** 2, 0)) - body.parts[:, 3]
        floors = np.full((len(hands), len(self.ids)), -np.inf)
        floors[rows, columns] = self.tops[columns] + np.where(gaps < spare, over, -np.inf).max(axis=1)
        return floors

    def distances(self, body: Body, hands: np.ndarray, within: np.ndarray) -> np.ndarray:
        """From the body to each thing (n, things). What is further than its `within` may be given as infinity."""
        rows, columns, gaps = self._gaps(body, hands, within)
        over = hands[rows, 2, None] + body.parts[:, 3] - self.tops[columns, None]
        distances = np.full((len(hands), len(self.ids)), np.inf)
        distances[rows, columns] = np.hypot(np.maximum(gaps, 0), np.maximum(over, 0)).min(axis=1)
        return distances

    def nearest(self, points: np.ndarray, within: float) -> np.ndarray:
        """From each set of points (n, k, 3) on the arm to each thing, shape (n, things), exact up to `within`.

        Links bulge to the side, so a distance that way counts for less.
        """
        rows, members, columns = np.nonzero(points[..., 2:] - within < self.tops)
        low = points[rows, members]
        gaps = self._outside((low[:, :2] @ [1, 1j])[:, None], columns)[:, 0] / BULGE
        nearest = np.full((len(points), len(self.ids)), np.inf)
        np.minimum.at(nearest, (rows, columns), np.hypot(*np.maximum([gaps, low[:, 2] - self.tops[columns]], 0)))
        return nearest

    def _gaps(self, body: Body, hands: np.ndarray, within: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The pairs of a hand and a thing that may be that near, and each part's gap (pairs, parts) from above."""
        xy, reach = hands[:, :2] @ [1, 1j], np.hypot(*self._halves.T) + self._rounding + body.radius + within
        rows, columns = np.nonzero(np.abs(xy[:, None] - self._centres) < reach)
        parts = xy[rows, None] + np.exp(1j * np.radians(hands[rows, 3, None])) * (body.parts[:, :2] @ [1, 1j])
        return rows, columns, self._outside(parts, columns) - body.parts[:, 2]

    def _outside(self, xy: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """From complex points (pairs, k) to the outline of each pair's thing; no more than 0 within it."""
        local = (xy - self._centres[columns, None]) * self._to_own_frame[columns, None]
        along = np.maximum(np.abs(np.real(local)) - self._halves[columns, :1], 0)
        across = np.maximum(np.abs(np.imag(local)) - self._halves[columns, 1:], 0)
        return np.sqrt(along**2 + across**2) - self._rounding[columns, None]


@cache
def _hand(finger: Vector, palm: Vector, opening: float) -> np.ndarray:
    (width, thickness, tip), (depth, span, above) = finger, palm
    fingers = _covering(opening + 2 * thickness, width, -tip)
    return np.vstack([fingers, _covering(span, depth, above), np.add(WRIST, (0, 0, 0, above))])


def _cylinders(thing: Object) -> np.ndarray:
    """The thing as rows (x, y, radius, height of the underside), in the table's frame."""
    if thing.form.round:
        return np.array([(*thing.xy, _radius(thing), thing.bottom)])
    parts = _covering(*thing.size[:2], thing.bottom)
    return np.c_[thing.xy + turned(parts[:, :2], thing.yaw), parts[:, 2:]]


def _covering(length: float, width: float, underside: float) -> np.ndarray:
    """Rows (x, y, radius, underside) for a grid of cylinders that covers a box centred on the origin."""
    counts = np.clip(np.ceil(np.array([length, width]) / PITCH), 1, MOST_IN_A_ROW).astype(int)
    cell = (length, width) / counts
    centres = (np.mgrid[: counts[0], : counts[1]].reshape(2, -1).T - (counts - 1) / 2) * cell
    return np.c_[centres, np.tile((np.hypot(*cell) / 2, underside), (len(centres), 1))]


def _radius(thing: Object) -> float:
    """The radius of a round thing, out to the end of its handle if it has one."""
    body = max(thing.size[:2]) / 2
    furthest = np.linalg.norm(thing.points[:, :2] - thing.xy, axis=1).max(initial=0)
    return float(furthest) if furthest > body + STRAY else body
