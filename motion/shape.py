"""What follows from the points seen on one thing: its height map, centre of mass and features. In metres."""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.spatial import KDTree

from ..planning.parts import is_block
from ..world.objects import Object
from ..world.relations import turned

CELL = 0.002  # the side of a square of a height map
FEWEST_POINTS = 30  # with fewer, a thing's shape is taken from its form alone
HOLE_RANGE = (0.004, 0.014)  # to which the radius of the holes between points is clipped
KNOB_SIZE, HANDLE_SIZE = (0.03, 0.03), (0.02, 0.1)  # width and length


@dataclass(frozen=True, eq=False)
class ObjectHeightMap:
    """Heights over the table, on a grid that is turned by `yaw`; 0 where the thing is not."""

    heights: np.ndarray
    corner: np.ndarray
    """Where the first cell is, in the turned frame."""
    yaw: float
    hole: float
    """The radius of the largest gap between points that was filled."""

    @classmethod
    def of(cls, points: np.ndarray, hole: float, yaw: float = 0.0) -> "ObjectHeightMap":
        """From points (n, 3). Holes between them, up to a radius of `hole`, are filled. The outline is not widened.

        Within it, a high part is taken to reach some way past its last point, the more so the sparser the points.
        """
        local, reach = turned(points[:, :2], -yaw), round(1.5 * hole / CELL)
        corner = local.min(axis=0) - (2 * reach + 4) * CELL
        cells = np.rint((local - corner) / CELL).astype(int)
        heights = np.zeros(cells.max(axis=0) + 2 * reach + 5, np.float32)
        np.maximum.at(heights, tuple(cells.T), np.maximum(points[:, 2], 1e-4))
        heights = cv2.morphologyEx(heights, cv2.MORPH_CLOSE, _disc(1.5 * hole))
        return cls(cv2.dilate(heights, _disc(max(hole - HOLE_RANGE[0], 0) * 0.6)) * (heights > 0), corner, yaw, hole)

    def at(self, xy: np.ndarray, margin: float = 0.0) -> np.ndarray:
        """The highest surface within `margin` of each point (..., 2)."""
        heights = cv2.dilate(self.heights, _disc(margin))
        cells = np.rint((turned(xy, -self.yaw) - self.corner) / CELL).astype(int)
        return heights[cells[..., 0].clip(0, heights.shape[0] - 1), cells[..., 1].clip(0, heights.shape[1] - 1)]

    def on_table(self, cells: np.ndarray) -> np.ndarray:
        """The points of the table at these places (..., 2) of the grid."""
        return turned(self.corner + cells * CELL, self.yaw)


def is_irregular(thing: Object) -> bool:
    """Whether only its points show its shape: it is no box or upright vessel, and is not round from above."""
    form = thing.form
    regular = form.round or form.flat_top or form.hollow or form.lid or form.fixed or form.loose
    return len(thing.points) >= FEWEST_POINTS and (thing.tipped or not regular)


def hole_radius(thing: Object) -> float:
    """The radius of the gaps between a thing's points, which lie further apart on a larger thing."""
    some = thing.points[:: len(thing.points) // 100 + 1]
    return float(np.clip(np.quantile(np.max(KDTree(thing.points).query(some, 7)[0], axis=1), 0.75), *HOLE_RANGE))


def centre_of_mass(thing: Object) -> np.ndarray:
    """The point (x, y). An irregular thing is taken to be solid under its surface, and of one density."""
    if not is_irregular(thing):
        return thing.xy
    relief = ObjectHeightMap.of(thing.points, hole_radius(thing), thing.yaw)
    cells = np.argwhere(relief.heights)
    columns = np.maximum(relief.heights[tuple(cells.T)] - thing.bottom, CELL)
    return relief.on_table(np.average(cells, axis=0, weights=columns))


def object_features(thing: Object) -> list[float]:
    """A thing's columns in every affordance model. For a lid or a tool, the size is that of its knob or handle."""
    return [
        *(KNOB_SIZE if thing.form.lid else HANDLE_SIZE if thing.form.slender else sorted(thing.size[:2])),
        thing.size[2],
        thing.bottom,
        thing.hollow,
        thing.form.rolls,
        is_block(thing),
    ]


def _disc(radius: float) -> np.ndarray:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * round(radius / CELL) + 1,) * 2)
