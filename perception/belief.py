"""What the robot believes is on the table."""

from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from ..planning.truth import Truth
from ..planning.vocabulary import FIXED, HOLLOW
from ..robot.camera import Frame
from .facts import Fact, View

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
    opening: float = 0.0
    """How far a drawer is pulled out."""
    tipped: bool = False
    """A vessel that lies on its side or upside down. Nothing is in it."""

    @property
    def name(self) -> str:
        return f"{self.color} {self.kind}"

    @property
    def hollow(self) -> bool:
        return self.kind in HOLLOW

    @property
    def portable(self) -> bool:
        """Whether "everything" takes it in, as something to move."""
        return not self.hollow and self.kind not in FIXED | {"lid", "scale"}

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
    """The vessels whose contents are not known: no view has shown their bottom since they may have changed."""
    facts: dict[tuple[str, int], Fact] = field(default_factory=dict)
    """What a vision model has made of each thing, by predicate and id. An absent fact is unknown."""
    weights: dict[int, float] = field(default_factory=dict)
    """In kilograms, of the things that have been weighed."""
    views: dict[int, tuple[View, ...]] = field(default_factory=dict, compare=False, repr=False)
    """The pictures of each thing that still show it as it is."""
    palettes: dict[int, np.ndarray] = field(default_factory=dict, compare=False, repr=False)
    """The tints of each thing's parts, by which the camera knows it again."""
    looks: int = field(default=0, compare=False)
    """How many looks have been taken. A fact's age is counted in them."""
    frames: dict[str, Frame] = field(default_factory=dict, compare=False, repr=False)
    """The last look, by camera. Empty if the perception uses none."""

    def with_thing(self, thing: Thing) -> "Belief":
        return replace(self, things=self.things | {thing.id: thing})

    def truth(self, predicate: str, thing: int) -> Truth:
        fact = self.facts.get((predicate, thing))
        return fact.truth if fact else Truth.UNKNOWN

    def forgetting(self, *things: int) -> "Belief":
        """Something may have changed these things: what was seen in and on them, and their weights, are unknown."""
        vessels = [i for i in things if self.things[i].hollow and i not in self.unseen]
        return replace(
            self,
            unseen=(*self.unseen, *vessels),
            facts={key: fact for key, fact in self.facts.items() if key[1] not in things},
            weights={i: weight for i, weight in self.weights.items() if i not in things},
            views={i: views for i, views in self.views.items() if i not in things},
        )


class Perception(Protocol):
    """Eyes on one robot. The camera pipeline and the oracle both stand behind this."""

    def look(self, expected: Belief) -> Belief:
        """Correct `expected`, the last belief with the last skill's effects applied, by what can be seen now."""
        ...
