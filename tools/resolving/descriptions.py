"""The small grammar of descriptions: "[size] [state] [colour] noun phrase"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...models.embedded.grammar import singulars
from ...perception.recognition.modifiers import is_noun
from ...perception.recognition.nouns import nouns
from ...perception.recognition.taught_words import ARTICLES, POSSESSIVES, TAUGHT_KINDS, taught_word
from ...perception.recognition.words import ANYTHING, PREPOSITIONS, head_of, is_loosely, matches, plainly_is
from ...planning.vocabulary import COLORS
from ...world.objects import Object
from ...world.predicates import adjectives, meaning
from ...world.truth import Truth
from ..stops import ToolError

ALIKE = 1.15  # sizes within this ratio are not told apart by "big" and "small"
LONG = 1.45  # times as long as it is wide
FLAT = 0.38  # of its length high
SHAPES: dict[str, Callable[[Object], bool]] = {
    "round": lambda thing: thing.form.round or thing.form.rolls,
    "square": lambda thing: not thing.form.round and (thing.form.flat_top or thing.hollow),
    "long": lambda thing: max(thing.size) > LONG * sorted(thing.size)[1],
    "flat": lambda thing: (thing.hollow or thing.form.flat_top) and thing.size[2] < FLAT * min(thing.size[0], 0.08),
    "curved": lambda thing: not (thing.form.round or thing.form.flat_top or thing.hollow or thing.form.sparse),
}
MATERIALS = ("wooden", "wood", "plastic", "metal", "steel", "glass", "paper", "cardboard", "rubber", "ceramic", "foam")
MOST_STATES = 3
_SPELLINGS = {"grey": "gray", "large": "big", "little": "small", "things": "thing", "ones": "one"}
_SPELLINGS |= dict.fromkeys(("object", "objects", "item", "items"), "thing")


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
    """A phrase for the vision model to match, or "thing" or "one"."""
    colors: tuple[str, ...] = ()
    """A thing has them all or, if none does, any."""
    size: str | None = None
    shapes: tuple[str, ...] = ()
    states: tuple[str, ...] = ()
    looks: tuple[str, ...] = ()
    """Adjectives that need no question, since they plainly fit something in sight: "striped"."""
    narrowed: bool = False
    """Whether the conversation has said which things "one" is among."""

    def candidates(self, things: Sequence[Object]) -> list[Object]:
        """Those of its colour and shape that the noun fits, or may. States are judged in `states.py`."""
        apt = [thing for thing in things if all(SHAPES[shape](thing) for shape in self.shapes)]
        if {"empty", "full"} & set(self.states) and any(t.hollow for t in self._called(apt)):
            apt = [thing for thing in apt if thing.hollow]
        apt = (
            [thing for thing in self._called(apt) if all(plainly_is(word, thing) for word in self.looks)]
            if self.looks
            else apt
        )
        wanted = set(self.colors)
        by_all = [thing for thing in apt if wanted <= {thing.color, *thing.other_colors}]
        by_main = [thing for thing in apt if thing.color in wanted]
        first, second = (by_main, by_all) if len(wanted) == 1 else (by_all, by_main)
        return self._called(first) or self._called(second)

    def _called(self, things: Sequence[Object]) -> list[Object]:
        found = [thing for thing in things if matches(self.noun, thing) is not Truth.FALSE]
        loosely = [thing for thing in things if is_loosely(self.noun, thing)]
        strictly = [thing for thing in found if thing not in loosely]
        return strictly if any(matches(self.noun, thing) is Truth.TRUE for thing in strictly) else strictly + loosely

    def is_in_doubt(self, thing: Object) -> bool:
        """Of one of its candidates."""
        return matches(self.noun, thing) is Truth.UNKNOWN and not is_loosely(self.noun, thing)

    def sized(self, things: Sequence[Object]) -> list[Object]:
        """Those that its size word fits, compared with the rest."""
        if self.size is None or not things:
            return list(things)
        measure, sign = SIZES[self.size]
        low, high = min(map(measure, things)), max(map(measure, things))
        if high < low * ALIKE:
            return list(things)
        if sign == 0:
            return [thing for thing in things if low * ALIKE <= measure(thing) <= high / ALIKE]
        return [thing for thing in things if sign * (measure(thing) ** 2 - low * high) > 0]

    def foremost(self, things: Sequence[Object]) -> list[Object]:
        """Those that the size word fits best: "the big block" is the biggest, if one clearly is."""
        if self.size is None or not things:
            return list(things)
        measure, sign = SIZES[self.size]
        best = max(measure(thing) ** sign for thing in things)
        return [thing for thing in things if measure(thing) ** sign * ALIKE > best]


def parse(text: str, things: Sequence[Object], answering: bool = False) -> Description:
    """Raises `ToolError` for empty text. The `things` settle whether a word before the noun is part of its name.

    A bare "orange" is the fruit, unless it is `answering` a question.
    """
    words, taught = _taught_apart(_spelt(text))
    words = [word for word in words if not (taught and word in POSSESSIVES)] + taught
    if not words:
        raise ToolError('A description is "[size] [colour] noun", such as "red block"; it cannot be empty.')
    end = next((k for k, word in enumerate(words) if k and word in PREPOSITIONS), len(words))
    adjective = not taught and words[-1] in (*COLORS, *SIZES, *SHAPES)
    if end == len(words) and adjective and (answering or not _is_known(words[-1:])):
        words, end = [*words, "one"], end + 1
    start = next((k for k in range(end) if _is_known(words[k:]) or _is_known(words[k:end])), end - 1)
    before, noun = words[:start], " ".join(words[start:])
    noun = taught_word(noun) or nouns().known(noun) or noun
    colors, size = tuple(word for word in before if word in COLORS), next((w for w in before if w in SIZES), None)
    shapes = tuple(word for word in before if word in SHAPES)
    states = tuple(word for word in before if word not in (*colors, size, *shapes, "and", "or"))
    plain = Description(" ".join([*before, noun]), noun, colors, size, shapes, states)
    if taught_word(noun) and not nouns().known(noun):  # the vision model could make nothing of a compound with it
        return plain
    modifiers = [word for word in states if meaning(word)[0].name not in adjectives()]
    states = tuple(word for word in states if word not in modifiers)
    if modifiers and (head_of(noun) is None or noun not in ANYTHING and _are_part_of_name(modifiers)):
        return replace(plain, noun=" ".join([*modifiers, noun]), states=states)
    looking = replace(plain, states=states, looks=tuple(modifiers))
    if modifiers and looking.candidates(things):
        return looking
    if modifiers and noun not in ANYTHING and any(len(t.embedding) for t in things) and all(map(is_noun, modifiers)):
        return replace(plain, noun=" ".join([*modifiers, noun]), states=states)
    return plain


def _spelt(text: str) -> list[str]:
    return [_SPELLINGS.get(word, word) for word in text.lower().replace("_", " ").split() if word not in ARTICLES]


def _taught_apart(words: list[str]) -> tuple[list[str], list[str]]:
    """The words before a taught phrase that ends them, and that phrase as it was taught, such as "little red wagon"."""
    taught = {" ".join(_spelt(phrase)): phrase for phrase in TAUGHT_KINDS}
    for start in range(len(words)):
        tail = " ".join(words[start:])
        if phrase := next(filter(None, map(taught.get, (tail, *singulars(tail)))), None):
            return words[:start], phrase.split()
    return words, []


def _are_part_of_name(words: Sequence[str]) -> bool:
    """Nouns and materials are, as in "plastic soup bowl". So is anything too odd to be an adjective."""
    odd = len(words) > MOST_STATES or not all(word.replace("-", "").isalpha() for word in words)
    return odd or all(word in MATERIALS or nouns().known(word) for word in words)


def _is_known(words: Sequence[str]) -> bool:
    phrase = " ".join(words)
    return phrase in ANYTHING or (taught_word(phrase) or nouns().known(phrase)) is not None
