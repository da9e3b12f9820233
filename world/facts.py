"""What a vision model says of a thing, and the pictures that it goes by."""

import math
from dataclasses import dataclass, field

import numpy as np

from .frame import Frame
from .objects import Object
from .truth import Truth

SURE = math.log(0.85 / 0.15)  # the log-odds from which a fact counts as known


@dataclass(frozen=True, eq=False)
class View:
    """One picture of one thing, with what it can show."""

    camera: str
    look: int
    """The number of the look that took it."""
    frame: Frame
    """The camera's frame, cut down to the thing."""
    thing: Object
    """As it was believed to be then."""
    own: np.ndarray
    """The pixels of the thing, its contents and its lid."""
    contents: np.ndarray
    """The pixels at which depth finds something in it."""
    lidded: bool
    shares: dict[str, float]
    """How much is in sight of what each kind of view needs: "any", "top" and "inside"."""
    odds: dict[str, float] = field(default_factory=dict)
    """The log-odds that each judge has given each predicate here, kept so that it is asked once."""

    @property
    def image(self) -> np.ndarray:
        """An RGB crop round the thing."""
        return self.frame.color


@dataclass(frozen=True)
class Fact:
    truth: Truth
    probability: float | None = field(default=None, compare=False)
    """None if no view could show it."""
    source: View | None = field(default=None, compare=False, repr=False)
    """The newest picture behind it."""
