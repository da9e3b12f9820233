"""What the robot believes is on the table."""

from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from .facts import Fact, View
from .frame import Frame
from .objects import Object, Vector
from .truth import Truth


@dataclass(frozen=True)
class Belief:
    """The tracked things, by id, and the state of the hand."""

    things: dict[int, Object] = field(default_factory=dict)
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

    def with_thing(self, thing: Object) -> "Belief":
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
