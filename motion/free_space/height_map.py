"""A height map of the perceived things, and how low the hand can go among them. Lengths are in metres."""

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
from .outlines import located

WALL = 0.005  # the thickness that a vessel's wall is taken to have
BARE = 0.002  # where the map is lower than this, nothing stands
STRAY = 0.005  # a point this far outside a thing's outline, as on a handle, is added to the map as it is
PIECE = 0.004  # the radius that each point of a heap of loose pieces covers
TRAY_WALL, TRAY_DIP = 0.012, 0.4  # a drawer's sides: their thickness, and the share of its height that they lack
PALM_INSET = (0.006, 0.012)  # from the palm's ends and its sides to the outermost points that are checked
HOVER, HOVER_CLEARANCE = 0.05, 0.025  # the least height above a pose, and between the load and what is near
HOVER_RADIUS = 0.17  # a thing is near within this distance, plus half its height
ORIGIN = np.array(TABLE)[:, 0]
SHAPE = tuple((np.ptp(TABLE, axis=1) / CELL).astype(int))


class HeightMap:
    """`hands` are rows (x, y, yaw), shape (n, 3), and `opening` (n,) is the fingers' gap at each. Floors are (n,)."""

    def __init__(self, things: tuple[Object, ...]) -> None:
        self.things = things
        self._maps: dict[int, np.ndarray] = {0: np.zeros(SHAPE, np.float32)}
        for thing in things:
            reach = np.hypot(*thing.size[:2]) / 2
            low, high = _cells(thing.xy - reach), _cells(thing.xy + reach) + 1
            cells = ORIGIN + np.moveaxis(np.mgrid[low[0] : high[0], low[1] : high[1]], 0, -1) * CELL
            patch = self._maps[0][low[0] : high[0], low[1] : high[1]]
            np.maximum(patch, _heights(thing, cells), out=patch)
            stray = thing.points[outside(thing, thing.points[:, :2]) > STRAY]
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
        """The lowest tool height at which the finger tips clear everything by `margin` to the side."""
        width, thickness, tip = gripper.finger
        outward, rise = np.r_[0.001, thickness * np.array([0.5, 0.9, 1.3])], np.array([0, 0, 0.016, 0.03])
        return self._tips_floor(hands, opening, outward, rise, np.linspace(-1, 1, 5) * width * 0.45, margin) + tip

    def outer_floor(self, gripper: Gripper, hands: np.ndarray, opening: np.ndarray) -> np.ndarray:
        """The lowest tool height for the whole thickness of the fingers, sampled finely enough to find a thin wall."""
        width, thickness, tip = gripper.finger
        outward = np.linspace(0.001, thickness * 1.55, 9)
        rise = np.maximum(outward / thickness - 0.85, 0) * 0.05
        return self._tips_floor(hands, opening, outward, rise, np.linspace(-1, 1, 3) * width * 0.42, 0.0) + tip

    def palm_floor(self, gripper: Gripper, hands: np.ndarray, margin: float) -> np.ndarray:
        """The lowest tool height at which the palm clears everything by `margin` to the side."""
        thickness, width, above = gripper.palm
        along = np.linspace(-1, 1, 19)[:, None, None] * (width / 2 - PALM_INSET[0])
        across = np.linspace(-1, 1, 5) * (thickness / 2 - PALM_INSET[1])
        return self.height(_in_hand(hands, along[None], across), margin + PALM_INSET[0]).max(axis=(1, 2, 3)) - above

    def hover(self, xy: np.ndarray, z: float, hang: float = 0.0) -> float:
        """A safe height from which to come down to `z` at the point, with a load that hangs `hang` below the hand."""
        near = [thing.top for thing in self.things if outside(thing, xy) < HOVER_RADIUS + thing.top / 2]
        return max(z + HOVER, max(near, default=0) + hang + HOVER_CLEARANCE)

    def hover_to_grasp(self, thing: Object, xy: np.ndarray, z: float) -> float:
        """The same for a grasp of the thing at height `z`. The tips clear its top, and lifted it clears the rest."""
        return self.hover(xy, max(z, thing.top - 0.02), z - thing.bottom)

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
    """The height map of all located things, except those `without`."""
    return _cached(located(belief, without))


_cached = lru_cache(maxsize=4)(HeightMap)


def _heights(thing: Object, xy: np.ndarray) -> np.ndarray:
    """How high the thing stands over points (..., 2); 0 where it does not."""
    if is_irregular(thing):
        return ObjectHeightMap.of(thing.points, hole_radius(thing), thing.yaw).at(xy, CELL)
    if thing.form.sparse and len(thing.points):
        return np.where(np.isfinite(KDTree(thing.points[:, :2]).query(xy, distance_upper_bound=PIECE)[0]), thing.top, 0)
    depth, wall = outside(thing, xy), thing.top
    floor = thing.bottom + FLOOR if thing.hollow else thing.top
    if thing.form.slides:  # the tray's sides are lower than the cabinet and the front
        along = (xy - thing.xy) @ drawers.ahead(thing) - thing.size[0] / 2
        full = (along > -drawers.PANEL - CELL) | (along < -thing.opening - drawers.PANEL + CELL)
        return np.select([depth >= 0, full, depth > -TRAY_WALL], [0, wall, wall - thing.size[2] * TRAY_DIP], floor)
    return np.select([depth < -WALL, depth < 0], [floor, wall])


def _cells(xy: np.ndarray) -> np.ndarray:
    return np.clip(np.rint((xy - ORIGIN) / CELL).astype(int), 0, np.array(SHAPE) - 1)


def _in_hand(hands: np.ndarray, along: np.ndarray, across: np.ndarray) -> np.ndarray:
    """Offsets along and across the closing direction, broadcast to (n, a, b, c), as points on the table."""
    x, y, yaw = (column[:, None, None, None] for column in hands.T)
    c, s = np.cos(np.radians(yaw)), np.sin(np.radians(yaw))
    return np.stack([x + along * c - across * s, y + along * s + across * c], axis=-1)
