"""What a skill's sampler returns."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True, eq=False)
class Marked:
    """The marks by which an attempt was grounded, for the record."""

    picture: Callable[[], np.ndarray]
    """Draws the RGB image with the marks and the chosen motion."""
    choice: dict[str, Any]
    """What was chosen, as JSON."""


@dataclass(frozen=True)
class Attempt:
    """A skill bound to its arguments and to one sample of its continuous parameters."""

    chance: float
    """The learned chance of success."""
    parameters: Any = None
    doubt: str = ""
    """What most stands in the way, in words, such as "it is wider than the hand opens"."""
    features: tuple[float, ...] = ()
    """What was perceived, as the affordance model takes it."""
    marks: Marked | None = None
    origin: Any = None
    """A `practice.Origin`, if practice is in use: which of its subjects and settings this attempt is."""
