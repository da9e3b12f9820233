"""The small grammar of descriptions: "[size] [state] [colour] noun"."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np

from ..perception.taught import TAUGHT_KINDS
from ..planning.vocabulary import CATEGORIES, COLORS, HOLLOW, KINDS, ROUND
from ..world.objects import Object
from .stops import ToolError

ALIKE = 1.15  # sizes within this ratio are not told apart by "big" and "small"
SHAPES = {
    "round": ROUND | {"lemon", "mug"},
    "square": frozenset({"block", "sponge", "tray", "bin"}),
    "long": frozenset({"banana", "bottle", "sponge"}),
    "flat": frozenset({"plate", "tray", "sponge"}),
    "curved": frozenset({"banana"}),
}
_SPELLINGS = {"grey": "gray", "large": "big", "little": "small", "object": "thing", "cube": "block", "box": "block"}


def bulk(thing: Object) -> float:
    """The side of a cube as big as the thing's box."""
    return float(np.prod(thing.size) ** (1 / 3))


def height(thing: Object) -> float:
    return thing.size[2]


# Each size word: its measure, and whether it means more of that (1), less (-1) or neither (0).
SIZES: dict[str, tuple[Callable[[Object], float], int]] = {
    "big": (bulk, 1),
    "medium": (bulk, 0),
    "small": (bulk, -1),
    "tall": (height, 1),
    "short": (height, -1),
}


@dataclass(frozen=True)
class Description:
    words: str
    noun: str
    kinds: frozenset[str]
    """Empty for a noun that names nothing known."""
    color: str | None = None
    size: str | None = None
    states: tuple[str, ...] = ()

    def fitting(self, things: Sequence[Object]) -> list[Object]:
        """Those of its kinds, colour and size. States are judged in `states.py`."""
        found = [thing for thing in things if thing.kind in self.kinds and self.color in (None, thing.color)]
        if self.size is None or not found:
            return found
        measure, sign = SIZES[self.size]
        low, high = min(map(measure, found)), max(map(measure, found))
        if high < low * ALIKE:
            return found
        if sign == 0:
            return [thing for thing in found if low * ALIKE <= measure(thing) <= high / ALIKE]
        return [thing for thing in found if sign * (measure(thing) ** 2 - low * high) > 0]

    def foremost(self, things: Sequence[Object]) -> list[Object]:
        """Those that the size word fits best: "the big block" is the biggest, if one clearly is."""
        if self.size is None or not things:
            return list(things)
        measure, sign = SIZES[self.size]
        best = max(measure(thing) ** sign for thing in things)
        return [thing for thing in things if measure(thing) ** sign * ALIKE > best]


def parse(text: str, seen_kinds: Collection[str]) -> Description:
    """Raises `ToolError` for empty text. A noun that is not known gives a description that nothing fits."""
    every_kind = frozenset({*KINDS, *TAUGHT_KINDS, *seen_kinds})
    nouns = {kind: frozenset({kind}) for kind in every_kind} | CATEGORIES | {"thing": every_kind, "one": every_kind}
    words = [_SPELLINGS.get(word, word) for word in text.lower().replace("_", " ").split()]
    words = [word for word in words if word not in ("the", "a", "an")]
    if not words:
        raise ToolError('A description is "[size] [colour] noun", such as "red block"; it cannot be empty.')
    if words[-1] in (*COLORS, *SIZES, *SHAPES):
        words.append("one")
    for start in range(len(words)):
        tail = " ".join(words[start:])
        forms = (
            _SPELLINGS.get(form, form) for form in (tail, tail.removesuffix("s"), tail.removesuffix("es"), f"{tail}s")
        )
        if noun := next((form for form in forms if form in nouns), None):
            return _qualified(words[:start], noun, nouns[noun])
    return Description(" ".join(words), words[-1], frozenset())


def _qualified(adjectives: list[str], noun: str, kinds: frozenset[str]) -> Description:
    color = next((word for word in adjectives if word in COLORS), None)
    size = next((word for word in adjectives if word in SIZES), None)
    states = tuple(word for word in adjectives if word not in (color, size, *SHAPES))
    for shape in SHAPES.keys() & adjectives:
        kinds &= SHAPES[shape]
    if {"empty", "full"} & set(states):
        kinds = kinds & HOLLOW or kinds
    return Description(" ".join([*adjectives, noun]), noun, kinds, color, size, states)
