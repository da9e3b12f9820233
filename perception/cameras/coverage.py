"""Which parts of the table lie outside the cameras' frames."""

from collections.abc import Iterable

import numpy as np

from ...planning.vocabulary import TABLE
from ...world.frame import Frame

CELL = 0.02  # metres between the points of the table that are tested
HEIGHTS = (0.0, 0.04)  # a point is in view if a thing this high would be, all of it


def table_points() -> np.ndarray:
    """A grid over the table top, shape (n, 2)."""
    axes = [np.arange(low + CELL, high - CELL / 2, CELL) for low, high in TABLE]
    return np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)


def out_of_view(xy: np.ndarray, frames: Iterable[Frame]) -> np.ndarray:
    """Those of the points (n, 2) on the table that lie outside every frame."""
    for frame in frames:
        xy = xy[~np.all([frame.sight(np.c_[xy, np.full(len(xy), z)])[2] for z in HEIGHTS], axis=0)]
    return xy
