"""What a predicate is, and the registry of them all: those that instructions use, and those that skills do."""

from collections.abc import Callable
from dataclasses import dataclass

from .belief import Belief
from .truth import Truth

VIEWS = ("any", "top", "inside")
CONTAINS = "contains "


def _unknown(belief: Belief, *arguments: object) -> Truth:
    return Truth.UNKNOWN


@dataclass(frozen=True)
class Predicate:
    """It is evaluated by `holds`; where that leaves it unknown, by its `question`; and last by `presumed`."""

    name: str
    question: str = ""
    """For a vision model to answer yes or no of one thing. "{thing}" stands for the thing's name."""
    view: str = "any"
    """What the question needs in sight: "any" side, the "top" face or floor, or the bottom of the "inside"."""
    kinds: frozenset[str] = frozenset()
    """Words for the things that it is said of. Empty for all."""
    by_part: bool | None = None
    """The answer, if any, that a part of that view can prove: one marble in sight shows that a cup is not empty."""
    holds: Callable[..., Truth] = _unknown
    """`holds(belief, *arguments)`: what geometry and measurements say. A thing is given by its id."""
    presumed: Callable[[Belief, int], Truth] = _unknown
    settled_by: str = ""
    """What to find out about the thing, such as its weight, when no vision model has had a say."""
    opposites: tuple[str, ...] = ()
    adjective: bool = True
    """Whether instructions can use it. A skill's `clear` is not that of "the clear bottle"."""

    def asked_of(self, name: str) -> str:
        return self.question.replace("{thing}", name)


BUILTIN: dict[str, Predicate] = {}
ADDED: dict[str, Predicate] = {}
"""The user's, which instructions take before a built-in one of the same name."""


def register(*predicates: Predicate) -> dict[str, Predicate]:
    """Add built-in predicates. Returns them by name."""
    named = {each.name: each for each in predicates}
    BUILTIN.update(named)
    return named


def adjectives() -> dict[str, Predicate]:
    """The declared predicates that instructions can use."""
    return {name: each for name, each in BUILTIN.items() if each.adjective} | ADDED


def lookup(name: str) -> Predicate:
    """The declared adjective of that name, or one made on the spot."""
    if known := adjectives().get(name):
        return known
    if name.startswith(CONTAINS):
        return contains(name.removeprefix(CONTAINS))
    return Predicate(name, f"Is the {{thing}} {name}?")


def meaning(word: str) -> tuple[Predicate, bool]:
    """The predicate that the word speaks of, and whether the word denies it, as "clean" does `dirty`."""
    denied = (each for each in adjectives().values() if word in each.opposites and word not in ADDED)
    return next(((each, True) for each in denied), (lookup(word), False))


def contains(what: str) -> Predicate:
    return Predicate(CONTAINS + what, f"Does the {{thing}} have any {what} in it?", "inside", by_part=True)
