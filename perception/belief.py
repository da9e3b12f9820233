"""What the robot believes is on the table."""

from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from ..planning.vocabulary import HOLLOW

Vector = tuple[float, float, float]


@dataclass(frozen=True)
class Thing:
    """One tracked object. Metres and degrees, in the table's frame."""

    id: int
    kind: str
    color: str
    position: Vector
    """The centre of its box."""
    size: Vector
    """Its box: along its yaw, across it, and upright."""
    yaw: float = 0.0
    seen: bool = True
    """Whether the last look showed it. If not, it is remembered where it was, hidden or in the hand."""
    lost: bool = False
    """Its last place was seen to be empty and it has not turned up since: facts about it are unknown."""
    points: np.ndarray = field(default_factory=lambda: np.empty((0, 3)), compare=False, repr=False)
    """Points seen on its surface, shape (n, 3)."""

    @property
    def name(self) -> str:
        return f"{self.color} {self.kind}"

    @property
    def hollow(self) -> bool:
        return self.kind in HOLLOW

    @property
    def xy(self) -> np.ndarray:
        return np.array(self.position[:2])

    @property
    def bottom(self) -> float:
        return self.position[2] - self.size[2] / 2

    @property
    def top(self) -> float:
        return self.position[2] + self.size[2] / 2

    def moved(self, pivot: np.ndarray, to: np.ndarray, degrees: float = 0.0) -> "Thing":
        """Turned about the upright through `pivot`, and carried as `pivot` is to `to`."""
        c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        turn = np.array([[c, s, 0], [-s, c, 0], [0, 0, 1]])
        x, y, z = ((self.position - pivot) @ turn + to).tolist()
        yaw = float((self.yaw + degrees + 180) % 360 - 180)
        return replace(self, position=(x, y, z), yaw=yaw, points=(self.points - pivot) @ turn + to)


@dataclass(frozen=True)
class Belief:
    """The tracked things, by id, and the state of the hand."""

    things: dict[int, Thing] = field(default_factory=dict)
    held: int | None = None
    gripper: Vector = (0.0, 0.0, 0.45)
    """The point between the finger tips."""
    unseen: tuple[int, ...] = ()
    """The vessels that no view has yet shown the bottom of."""

    def with_thing(self, thing: Thing) -> "Belief":
        return replace(self, things=self.things | {thing.id: thing})


class Perception(Protocol):
    """Eyes on one robot. The camera pipeline and the oracle both stand behind this."""

    def look(self, expected: Belief) -> Belief:
        """Correct `expected`, the last belief with the last skill's effects applied, by what can be seen now."""
        ...
