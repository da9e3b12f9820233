"""How high the perceived things stand at each point of the table, and how the hand fits among them."""

from collections.abc import Collection
from functools import lru_cache

import cv2
import numpy as np
from scipy.spatial import KDTree

from ...planning.vocabulary import TABLE
from ...robot.description import Gripper
from ...world import drawers
from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import FLOOR, outside
from ..shape import CELL, ObjectHeightMap, hole_radius, is_irregular

WALL = 0.005  # the thickness that a vessel's wall is taken to have
ORIGIN = np.array(TABLE)[:, 0]
SHAPE = tuple((np.ptp(TABLE, axis=1) / CELL).astype(int))


class HeightMap:
    """A height map of some things. `hands` are rows (x, y, yaw), and `opening` has the fingers' gap for each."""

    def __init__(self, things: tuple[Object, ...]) -> None:
        self.things = things
        self._maps: dict[int, np.ndarray] = {0: np.zeros(SHAPE, np.float32)}
        for thing in things:
            reach = np.hypot(*thing.size[:2]) / 2
            low, high = _cells(thing.xy - reach), _cells(thing.xy + reach) + 1
            cells = ORIGIN + np.moveaxis(np.mgrid[low[0] : high[0], low[1] : high[1]], 0, -1) * CELL
            patch = self._maps[0][low[0] : high[0], low[1] : high[1]]
            np.maximum(patch, _heights(thing, cells), out=patch)
            stray = thing.points[outside(thing, thing.points[:, :2]) > 0.005]  # such as a handle
            np.maximum.at(self._maps[0], tuple(_cells(stray[:, :2]).T), stray[:, 2])

    def height(self, xy: np.ndarray, margin: float = 0.0) -> np.ndarray:
        """The highest surface within `margin` of each point (..., 2)."""
        cells = round(margin / CELL)
        if cells not in self._maps:
            disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE if cells < 8 else cv2.MORPH_RECT, (2 * cells + 1,) * 2)
            self._maps[cells] = cv2.dilate(self._maps[0], disc)
        x, y = (np.rint((xy[..., a] - ORIGIN[a]) / CELL).astype(int).clip(0, SHAPE[a] - 1) for a in (0, 1))
        return self._maps[cells][x, y]

    def hand_floor(self, gripper: Gripper, hands: np.ndarray, opening: np.ndarray, margin: float) -> np.ndarray:
        """The lowest tool height at which the fingers and the palm clear everything by `margin` to the side."""
        return np.maximum(self.finger_floor(gripper, hands, opening, margin), self.palm_floor(gripper, hands, margin))

    def finger_floor(self, gripper: Gripper, hands: np.ndarray, opening: np.ndarray, margin: float) -> np.ndarray:
        """The same for the fingers alone."""
        width, thickness, tip = gripper.finger
        outward, rise = np.r_[0.001, thickness * np.array([0.5, 0.9, 1.3])], np.array([0, 0, 0.016, 0.03])
        return self._tips_floor(hands, opening, outward, rise, np.linspace(-1, 1, 5) * width * 0.45, margin) + tip

    def outer_floor(self, gripper: Gripper, hands: np.ndarray, opening: np.ndarray) -> np.ndarray:
        """The same for the whole of a finger, blunt as it is, and so finely that no thin wall is missed."""
        width, thickness, tip = gripper.finger
        outward = np.linspace(0.001, thickness * 1.55, 9)
        rise = np.maximum(outward / thickness - 0.85, 0) * 0.05
        return self._tips_floor(hands, opening, outward, rise, np.linspace(-1, 1, 3) * width * 0.42, 0.0) + tip

    def palm_floor(self, gripper: Gripper, hands: np.ndarray, margin: float) -> np.ndarray:
        """The same for the palm."""
        thickness, width, above = gripper.palm
        along = np.linspace(-1, 1, 19)[:, None, None] * (width / 2 - 0.006)
        across = np.linspace(-1, 1, 5) * (thickness / 2 - 0.012)
        return self.height(_in_hand(hands, along[None], across), margin + 0.006).max(axis=(1, 2, 3)) - above

    def hover(self, xy: np.ndarray, z: float, hang: float = 0.0) -> float:
        """A height over the point from which the hand, with a load hanging `hang` below it, leaves safely."""
        near = [thing.top for thing in self.things if outside(thing, xy) < 0.17 + thing.top / 2]
        return max(z + 0.05, max(near, default=0) + hang + 0.025)

    def _tips_floor(
        self,
        hands: np.ndarray,
        opening: np.ndarray,
        out: np.ndarray,
        rise: np.ndarray,
        across: np.ndarray,
        margin: float,
    ) -> np.ndarray:
        """For tapering fingers: at each distance `out` from a pad, the finger begins `rise` above its tip."""
        along = (opening[:, None] / 2 + out)[:, :, None, None] * np.array([-1, 1])[:, None]
        return (self.height(_in_hand(hands, along, across), margin) - rise[:, None, None]).max(axis=(1, 2, 3))


def height_map(belief: Belief, without: Collection[int] = ()) -> HeightMap:
    """The height map of all that is located, but for the things `without`."""
    return _cached(tuple(thing for thing in belief.things.values() if thing.id not in without and not thing.lost))


_cached = lru_cache(maxsize=4)(HeightMap)


def _heights(thing: Object, xy: np.ndarray) -> np.ndarray:
    """How high the thing stands over points (..., 2); 0 where it does not."""
    if is_irregular(thing):
        return ObjectHeightMap.of(thing.points, hole_radius(thing), thing.yaw).at(xy, CELL)
    if thing.form.sparse and len(thing.points):
        return np.where(np.isfinite(KDTree(thing.points[:, :2]).query(xy, distance_upper_bound=0.004)[0]), thing.top, 0)
    depth, wall = outside(thing, xy), thing.top
    floor = thing.bottom + FLOOR if thing.hollow else thing.top
    if thing.form.slides:  # the tray's sides are lower than the cabinet and the front
        along = (xy - thing.xy) @ drawers.ahead(thing) - thing.size[0] / 2
        full = (along > -drawers.PANEL - CELL) | (along < -thing.opening - drawers.PANEL + CELL)
        return np.select([depth >= 0, full, depth > -0.012], [0, wall, wall - thing.size[2] * 0.4], floor)
    return np.select([depth < -WALL, depth < 0], [floor, wall])


def _cells(xy: np.ndarray) -> np.ndarray:
    return np.clip(np.rint((xy - ORIGIN) / CELL).astype(int), 0, np.array(SHAPE) - 1)


def _in_hand(hands: np.ndarray, along: np.ndarray, across: np.ndarray) -> np.ndarray:
    """Offsets along and across the closing direction, broadcast to (n, a, b, c), as points on the table."""
    x, y, yaw = (column[:, None, None, None] for column in hands.T)
    c, s = np.cos(np.radians(yaw)), np.sin(np.radians(yaw))
    return np.stack([x + along * c - across * s, y + along * s + across * c], axis=-1)
