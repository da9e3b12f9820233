"""What a skill declares so that practice can tune it: its settings ("space"), their use, and how to score a try."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..world.objects import Object

Settings = dict[str, float]


@dataclass(frozen=True)
class ParameterSpace:
    """Each function takes the skill's arguments last."""

    ranges: dict[str, tuple[float, float]]
    usual: Settings
    """What the shipped sampler does."""
    sizes: Callable[..., tuple[float, ...]]
    """`sizes(belief, ...)`: the lengths, in metres, on which the right settings depend."""
    set: Callable[..., Any]
    """`set(arm, belief, attempt, settings, ...)`: the attempt with them. None if it fails the kinematic checks."""
    score: Callable[..., float | None]
    """`score(before, after, ...)`: from -1 to 1, and above 0 for a success. None if that cannot be seen yet."""
    noise: float = 0.03
    """The variance expected between the scores of like tries."""
    straddle: float = 1.96
    """In choosing where to try, what a standard deviation of doubt counts for against being near the boundary."""

    def settings(self, point: np.ndarray) -> Settings:
        """From a point of the unit cube."""
        low, high = np.array(list(self.ranges.values())).T
        return dict(zip(self.ranges, (low + point * (high - low)).round(5).tolist(), strict=True))

    def point(self, settings: Settings) -> np.ndarray:
        """To a point of the unit cube."""
        return np.array([(settings[name] - low) / (high - low) for name, (low, high) in self.ranges.items()])


def size_of(thing: Object) -> tuple[float, float, float]:
    """Width, length and height, however it is turned. A drawer's are those when it is shut."""
    width, length = sorted((thing.size[0] - thing.opening, thing.size[1]))
    return round(width, 4), round(length, 4), round(thing.size[2], 4)
