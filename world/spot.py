"""Where a thing may be, as data."""

from typing import Literal

import numpy as np

from .data import Data

Relation = Literal["inside", "on", "near", "against", "left_of", "right_of", "behind", "in_front_of", "at", "table"]


class Spot(Data):
    """A relation to a tracked thing, a point on the table, or any free room on it."""

    relation: Relation
    anchor: int | None = None
    """The track id of the other thing, for every relation but `at` and `table`."""
    point: tuple[float, float] | None = None
    """For `at`, and for a push `against` something: where the thing's centre ends, in metres."""
    tolerance: float = 0.015
    """For `at`: how far from the point the thing's centre may be, in metres."""
    pile: bool = False
    """For `at`: whether standing on another thing there counts."""


TABLE = Spot(relation="table")


def rounded(xy: np.ndarray) -> tuple[float, float]:
    """A point, shape (2,) or longer, as a spot holds it: (x, y) to a tenth of a millimetre."""
    return round(float(xy[0]), 4), round(float(xy[1]), 4)
