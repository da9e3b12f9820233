"""Layouts in which several things all lie on a vessel's floor, as far from each other and from its wall as can be."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...world import drawers
from ...world.objects import Object
from ...world.relations import turned
from ..free_space.height_map import WALL
from .candidates import row_yaw

FULL = 0.4  # with more of a floor than this taken, fingers' room included, the order and the places matter
FINGER = 0.012  # the gap that a finger needs
SMALL = 0.048  # things no larger go into a round vessel in rows, and pile up when those are full
IN_A_ROW = 3  # so many go across a drawer
MOST = 12  # things in a layout
STARTS, ROUNDS = 96, 60  # random layouts, and the pushes that each gets
LEAST_GAP, MOST_GAP = 0.002, 0.024  # metres: a layout needs the first, and gains nothing beyond the second
WIDENING, STIFFNESS = 0.005, 0.4  # how much wider a gap each push aims for, and the share of that which it moves


def is_tight(vessel: Object, contents: Sequence[Object], coming: Sequence[Object]) -> bool:
    """Whether a thing that is put wherever it fits best could leave too little room for the rest."""
    things, floor = [*contents, *coming], _floor(vessel)
    if not coming or not 1 < len(things) <= MOST or vessel.form.slides and len(things) <= IN_A_ROW:
        return False
    if vessel.form.round and all(max(thing.size[:2]) <= SMALL for thing in things):
        return False
    area = np.prod(floor.size[:2]) * (np.pi / 4 if floor.form.round else 1)
    return bool(sum(np.prod(np.add(thing.size[:2], FINGER)) for thing in things) > FULL * area)


def layouts(
    vessel: Object, contents: Sequence[Object], coming: Sequence[Object], count: int
) -> list[dict[int, Object]]:
    """Up to `count` layouts, the roomiest first. Each maps the id of a `coming` thing to how it would lie.

    From each of many random starts, whatever lies too close is pushed apart, as if by springs.
    """
    floor, rng, fixed = _floor(vessel), np.random.default_rng(0), len(contents)
    things, yaw = [*contents, *coming], row_yaw(floor)
    turns = rng.choice((0.0, 90.0), (STARTS, len(things)))
    turns[:, :fixed] = [thing.yaw - yaw for thing in contents]
    shapes = _Shapes(floor, things, turns)
    xy = rng.uniform(-0.35, 0.35, (STARTS, len(things), 2)) * floor.size[:2]
    xy[:, :fixed] = turned(np.reshape([thing.xy - floor.xy for thing in contents], (-1, 2)), -yaw)
    least = np.full(STARTS, FINGER)
    for k in range(ROUNDS):
        gaps, away = (each[:, fixed:] for each in shapes.gaps(xy))
        least = gaps.min(axis=(1, 2))
        wanted = np.minimum(least + WIDENING, MOST_GAP)[:, None, None] if k > ROUNDS / 2 else FINGER
        xy[:, fixed:] += STIFFNESS * (np.maximum(wanted - gaps, 0)[..., None] * away).sum(axis=2)

    def lying(thing: Object, start: int, index: int) -> Object:
        x, y = (floor.xy + turned(xy[start, index], yaw)).tolist()
        return replace(thing, position=(x, y, thing.position[2]), yaw=yaw + float(turns[start, index]))

    best = [start for start in np.argsort(-least, kind="stable")[:count] if least[start] >= LEAST_GAP]
    return [{thing.id: lying(thing, start, k) for k, thing in enumerate(coming, fixed)} for start in best]


class _Shapes:
    """Things as discs, or as boxes in line with the floor, for each start's turns (starts, things)."""

    def __init__(self, floor: Object, things: Sequence[Object], turns: np.ndarray) -> None:
        discs, sizes = np.array([t.form.round for t in things]), np.array([t.size[:2] for t in things]) / 2
        c, s = np.abs(np.cos(np.radians(turns)))[..., None], np.abs(np.sin(np.radians(turns)))[..., None]
        self._floor, self._radii = floor, sizes.max(axis=1) * discs
        self._halves = (c * sizes + s * sizes[:, ::-1]) * ~discs[:, None]
        self._both = self._halves[:, :, None] + self._halves[:, None]
        self._rounding = self._radii[:, None] + self._radii - np.eye(len(things))  # a thing is far from itself

    def gaps(self, xy: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """From each thing to each other and to the wall (starts, things, n), and the ways that widen those (..., 2)."""
        offsets = xy[:, :, None] - xy[:, None]
        beyond = np.abs(offsets) - self._both
        x, y = beyond[..., 0], beyond[..., 1]
        clear = np.hypot(np.maximum(x, 0), np.maximum(y, 0))
        gaps = clear + np.minimum(np.maximum(x, y), 0) - self._rounding
        ways = np.maximum(beyond, 0) + 1e-9 * np.stack([x >= y, x < y], axis=-1)
        ways *= np.sign(offsets) / (clear + 1e-9)[..., None]
        to_wall, inward = self._walls(xy)
        return np.concatenate([gaps, to_wall], axis=2), np.concatenate([ways, inward], axis=2)

    def _walls(self, xy: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        corners, room = np.abs(xy) + self._halves, np.divide(self._floor.size[:2], 2) - WALL
        if not self._floor.form.round:
            return room - corners - self._radii[:, None], -np.sign(xy)[:, :, None] * np.eye(2)
        out = np.linalg.norm(corners, axis=2, keepdims=True)
        return room.max() - out - self._radii[:, None], (-np.sign(xy) * corners / (out + 1e-9))[:, :, None]


def _floor(vessel: Object) -> Object:
    return drawers.mouth(drawers.slid(vessel, drawers.travel(vessel))) if vessel.form.slides else vessel
