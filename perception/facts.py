"""What a vision model says of a thing, and the pictures that it goes by."""

from dataclasses import dataclass, field

import numpy as np

from ..planning.truth import Truth


@dataclass(frozen=True, eq=False)
class View:
    """One picture of one thing."""

    camera: str
    look: int
    """The number of the look that took it."""
    image: np.ndarray
    """An RGB crop round the thing."""


@dataclass(frozen=True)
class Fact:
    truth: Truth
    probability: float | None = field(default=None, compare=False)
    """None if no view could show it."""
    source: View | None = field(default=None, compare=False, repr=False)
    """The newest picture behind it."""
