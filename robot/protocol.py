"""All that the agent can learn from a robot, or ask of it."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ..world.frame import Frame
from .description import Description

EMPTY_HAND = 0.0012  # fingers closer than this hold nothing


@dataclass(frozen=True)
class State:
    joints: np.ndarray
    """Radians, in the description's order."""
    opening: float
    """Between the fingers, in metres."""
    force: float
    """What presses on the hand from outside, in newtons."""


class Robot(Protocol):
    """A fault, such as a lost connection, is raised as `Unreachable` or as an `OSError`.

    Two more methods are used if they are there. `halt()` stops the arm at once, from any thread. `flowing()` is a
    context in which successive calls of `follow` are one motion, so that the arm need not come to rest after each.
    """

    description: Description

    def capture(self, camera: str) -> Frame:
        """Colour, depth and calibration from one of the description's cameras."""
        ...

    def state(self) -> State: ...

    def follow(self, path: np.ndarray, period: float, force_limit: float) -> bool:
        """Pass through joint positions (n, joints), one every `period` seconds.

        Stops early and returns False if the force on the hand passes `force_limit` newtons.
        """
        ...

    def grip(self, opening: float) -> None:
        """Move the fingers to `opening` metres apart, or until they hold something."""
        ...

    def end_step(self) -> None:
        """Told after each skill, before the agent looks again. A scripted scene times its events by this."""
        ...
