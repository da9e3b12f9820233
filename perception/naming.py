"""The question that perception puts to a vision model: what are these?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

MAX_COUNT = 5  # the most like things that one region may be said to hold

Picture = tuple[np.ndarray, np.ndarray]
"""An RGB image, and the mask of one thing in it."""


@dataclass(frozen=True)
class Region:
    """One object in one picture."""

    image: np.ndarray
    """The whole picture, RGB, shape (h, w, 3), uint8."""
    mask: np.ndarray
    """The object's pixels, shape (h, w), bool."""
    points: np.ndarray
    """The same pixels, row by row, in the table's frame, shape (n, 3), metres."""
    noisy: bool = False
    """Whether the picture had to be mended."""


@dataclass(frozen=True)
class Label:
    kind: str
    color: str
    confidence: float
    count: int = 1
    """More than one if the region is several like things that touch."""
    part_of: int | None = None
    """The index of the object that this is only a piece of."""


class Namer(Protocol):
    def name(self, objects: Sequence[Sequence[Region]]) -> list[Label]:
        """A label for each object, from its one or more views."""
        ...
