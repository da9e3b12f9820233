"""What a skill's preconditions and effects may say. The planner's domain is made from these too."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..world.belief import Belief
from ..world.predicates import ADDED, Predicate, adjectives, register
from ..world.relations import AJAR, cover, enclosure, in_the_way, is_shut, load
from ..world.spot import Spot
from ..world.truth import Truth


@dataclass(frozen=True)
class Unhindered:
    """A condition that holds when nothing hinders it."""

    by: Callable[[Belief, Any], list[int]]
    """The things that hinder it now."""
    until: tuple[str, ...]
    """The effect on each of them that ends that, without its argument."""

    def __call__(self, belief: Belief, argument: Any) -> Truth:
        return Truth.of(not self.by(belief, argument))


def _upon(belief: Belief, thing: int) -> list[int]:
    return [] if belief.things[thing].hollow else [upper.id for upper in load(belief, thing)]


def _obscuring(belief: Belief, thing: int) -> list[int]:
    """What lies on a thing is in the way of naming it only if one close look has not sufficed."""
    return _upon(belief, thing) if belief.things[thing].occluded and belief.things[thing].close_views else []


def _on_cover(belief: Belief, vessel: int) -> list[int]:
    lid = cover(belief, vessel)
    return [] if lid is None else _upon(belief, lid.id)


def _enclosing(belief: Belief, thing: int) -> list[int]:
    vessel = None if thing == belief.held else enclosure(belief, thing)
    return [vessel.id] if vessel else []


def _sealing(belief: Belief, spot: Spot) -> list[int]:
    if spot.anchor is None:
        return []
    own = [spot.anchor] if spot.relation == "inside" and is_shut(belief, spot.anchor) else []
    return own + (_enclosing(belief, spot.anchor) if spot.relation in ("inside", "on") else [])


MOVED, OPENED = ("moved",), ("not", "shut")

_GEOMETRY: dict[str, Callable[..., Truth]] = {
    "hand_empty": lambda belief: Truth.of(belief.held is None),
    "holding": lambda belief, thing: Truth.of(belief.held == thing),
    "located": lambda belief, thing: Truth.of(not belief.things[thing].lost),
    "slides": lambda belief, thing: Truth.of(belief.things[thing].form.slides),
    "covered": lambda belief, thing: Truth.of(cover(belief, thing) is not None),
    "shut": lambda belief, thing: Truth.of(is_shut(belief, thing)),
    "ajar": lambda belief, thing: Truth.of(belief.things[thing].opening > AJAR),
    "weighed": lambda belief, thing: Truth.of(thing in belief.weights),
    "clear": Unhindered(_upon, MOVED),
    "unobscured": Unhindered(_obscuring, MOVED),
    "cover_clear": Unhindered(_on_cover, MOVED),
    "unblocked": Unhindered(lambda belief, thing: [other.id for other in in_the_way(belief, thing)], MOVED),
    "exposed": Unhindered(_enclosing, OPENED),
    "accessible": Unhindered(_sealing, OPENED),
}
CONDITIONS = register(*(Predicate(name, holds=holds, adjective=False) for name, holds in _GEOMETRY.items()))
_EFFECTS_ONLY = ("at", "turned", "gripper_at", "moved")


def conditions() -> dict[str, Predicate]:
    """Those above, and the adjectives that a camera or a user's function settles. The former keep their meaning."""
    usable = {name: each for name, each in adjectives().items() if each.question or name in ADDED}
    return CONDITIONS | {
        name: each for name, each in usable.items() if name not in (*CONDITIONS, *_EFFECTS_ONLY) and " " not in name
    }


def truth_of(belief: Belief, literal: tuple[Any, ...]) -> Truth:
    """Of a condition with its arguments, perhaps after "not"."""
    name, *arguments = literal
    if name == "not":
        return ~truth_of(belief, literal[1:])
    if name in CONDITIONS:
        return CONDITIONS[name].holds(belief, *arguments)
    predicate, thing = adjectives()[name], arguments[0]
    truths = (predicate.holds(belief, thing), belief.truth(name, thing), predicate.presumed(belief, thing))
    return next((truth for truth in truths if truth is not Truth.UNKNOWN), Truth.UNKNOWN)
