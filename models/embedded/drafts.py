"""Cheap guesses at how a program goes on. The model checks them many at a pass, so they change only its speed."""

import re
from collections import defaultdict
from collections.abc import Iterable
from os.path import commonprefix

from tokenizers import Tokenizer

from .grammar import singulars

SHAPES = {
    "put(#, inside(#))": 8,
    "put(#, on(#))": 3,
    "put(#, at(#))": 2,
    "put(every(#), inside(#))": 4,
    "put(every(#), at(#))": 1,
    "put(every(#, but=#), inside(#))": 1,
    "put(every(#, inside(#)), inside(#))": 1,
    'put(every(#), inside(every(#)), "matching")': 0.5,
    "put(a(#, n=1), inside(#))": 1,
    "put([#, #], inside(#))": 1,
    "put([#, #, #], inside(#))": 0.5,
    "put(#, inside(#))\nput(#, inside(#))": 1,
    "put(the(#, left_of(#)), at(#))": 0.3,
    "put(closest(#, #), at(#))": 0.3,
    "put(#, right_of(#))": 0.3,
    "put(#, near(#))": 0.3,
    "stack(every(#))": 2,
    "stack(every(#), place=at(#))": 0.5,
    "stack([#, #, #])": 0.5,
    "arrange(every(#), #)": 0.5,
    "pick(#)": 1,
    "push(#, #)": 0.3,
    "move(#, #)": 0.3,
    "do(#, #)": 2,
    "do(#, #, #)": 1,
    "answer(where(#))": 0.5,
    "answer(count(every(#)))": 0.3,
    "answer(is_so(#, #))": 0.3,
}
"""Common programs and roughly how common, with # for each string."""
PARTICLES = frozenset({"up", "down", "into", "one", "me", "back", "same", "different"})
"""Words that a string may hold, but that seldom belong to a thing's name."""
RIVALS = 6
FADING = 0.75
"""The chance that a guess which has been right so far is right for one more token."""
WORTH = 0.1
"""The least chance at which checking a token saves more than it costs."""

_STRING = re.compile(r'"[^"]*"')
Tokens = tuple[int, ...]


class Drafter:
    """Fills common shapes with the prompt's runs of known `words`."""

    def __init__(self, tokenizer: Tokenizer, prompt: str, words: Iterable[str]) -> None:
        known, said = set(words) - PARTICLES, re.findall(r"\w+|\S", prompt.lower())
        names = [next((form for form in (word, *singulars(word)) if form in known), ",") for word in said]
        self._phrases = [phrase.strip() for phrase in " ".join(names).split(",") if phrase.strip()]
        self._tokenizer = tokenizer
        self._shapes = {s: weight * 8 ** len({*re.findall(r"(\w+)\(", s)} & {*said}) for s, weight in SHAPES.items()}

    def after(self, tokens: Tokens) -> list[Tokens]:
        """The continuations of a reply that are worth checking, each after its own beginnings."""
        text, chances = self._tokenizer.decode(tokens), defaultdict[Tokens, float](float)
        endings = sorted(self._endings(text).items(), key=lambda item: -item[1])[:RIVALS]
        total = sum(weight for _, weight in endings)
        for ending, weight in endings:
            whole = tuple(self._tokenizer.encode(text + ending).ids)
            for depth in range(1, len(whole) - len(tokens) + 1) if whole[: len(tokens)] == tokens else ():
                chances[whole[len(tokens) : len(tokens) + depth]] += weight / total * FADING**depth
        return [path for path, chance in chances.items() if chance >= WORTH]

    def _endings(self, text: str) -> dict[str, float]:
        closing = ""
        if text.count('"') % 2:
            begun = text.rpartition('"')[2]
            closing = next((p for p in self._unused(text) if p.startswith(begun)), begun).removeprefix(begun) + '"'
        unused, backwards = self._unused(text + closing), _STRING.sub("#", text + closing)[::-1]
        endings = defaultdict[str, float](float)
        for shape, weight in self._shapes.items():
            for at in range(len(shape) + 1):
                shared, rest = len(commonprefix([backwards, shape[:at][::-1]])), shape[at:]
                if shared or at == len(backwards) == 0:
                    spare = len(unused) - rest.count("#")
                    for phrase in unused:
                        rest = rest.replace("#", f'"{phrase}"', 1)
                    likeness = 2.0**shared * (20 if shared == at == len(backwards) else 1) * 0.15 ** abs(spare)
                    endings[closing + rest.replace("#", '"')] += weight * likeness
        return endings

    def _unused(self, text: str) -> list[str]:
        return [phrase for phrase in self._phrases if f'"{phrase}"' not in text]
