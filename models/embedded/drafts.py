"""Drafts for speculative decoding: cheap guesses at how a program goes on.

The model checks many in one pass and never takes one on trust, so they change its speed and not its replies.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from os.path import commonprefix

from tokenizers import Tokenizer

from .grammar import in_string, singulars

TEMPLATES = {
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
MAX_ENDINGS = 6
"""How many guesses at the rest of the program are turned into drafts."""
CALL_SAID, PER_CHARACTER, WHOLE_MATCH, PER_MISFIT = 8, 2.0, 20, 0.15
"""Factors on a template's weight: for each of its calls that the prompt says, for each character of the reply that it
matches, if it matches the reply from the start, and for each phrase that it leaves over or lacks."""
STAYS_RIGHT = 0.75
"""The chance that a guess which has been right so far is right for one more token."""
LEAST_CHANCE = 0.1
"""The least chance at which checking a token saves more than it costs."""

_STRING = re.compile(r'"[^"]*"')
Tokens = tuple[int, ...]


class Drafter:
    """Fills the templates with the prompt's phrases, which are its runs of known `words`."""

    def __init__(self, tokenizer: Tokenizer, prompt: str, words: Iterable[str]) -> None:
        known, said = set(words) - PARTICLES, re.findall(r"\w+|\S", prompt.lower())
        names = [next((form for form in (word, *singulars(word)) if form in known), ",") for word in said]
        self._phrases = [phrase.strip() for phrase in " ".join(names).split(",") if phrase.strip()]
        self._tokenizer = tokenizer
        self._weights = {
            template: weight * CALL_SAID ** len({*re.findall(r"(\w+)\(", template)} & {*said})
            for template, weight in TEMPLATES.items()
        }

    def after(self, tokens: Tokens) -> list[Tokens]:
        """The continuations of a reply that are worth checking, each listed after all of its prefixes."""
        text, chances = self._tokenizer.decode(tokens), defaultdict[Tokens, float](float)
        endings = sorted(self._endings(text).items(), key=lambda item: -item[1])[:MAX_ENDINGS]
        total = sum(weight for _, weight in endings)
        for ending, weight in endings:
            whole = tuple(self._tokenizer.encode(text + ending).ids)
            if weight and whole[: len(tokens)] == tokens:  # With hundreds of phrases, every weight underflows to 0.
                for depth in range(1, len(whole) - len(tokens) + 1):
                    chances[whole[len(tokens) : len(tokens) + depth]] += weight / total * STAYS_RIGHT**depth
        return [path for path, chance in chances.items() if chance >= LEAST_CHANCE]

    def _endings(self, text: str) -> dict[str, float]:
        """Ways to finish the text, with weights: the rest of a template, from each point up to which it matches."""
        closing = self._closing(text)
        unused, outline = self._unused(text + closing), _STRING.sub("#", text + closing)
        endings = defaultdict[str, float](float)
        for template, weight in self._weights.items():
            for at in range(len(template) + 1):
                begun, rest = template[:at], template[at:]
                matched = len(commonprefix([outline[::-1], begun[::-1]]))
                if matched or begun == outline:
                    fit = PER_CHARACTER**matched * (WHOLE_MATCH if begun == outline else 1)
                    fit *= PER_MISFIT ** abs(len(unused) - rest.count("#"))
                    for phrase in unused[: rest.count("#")]:
                        rest = rest.replace("#", f'"{phrase}"', 1)
                    endings[closing + rest.replace("#", '"')] += weight * fit
        return endings

    def _closing(self, text: str) -> str:
        """The rest of a string that the text leaves open, with its closing quote."""
        if not in_string(text):
            return ""
        begun = text.rpartition('"')[2]
        return next((p for p in self._unused(text) if p.startswith(begun)), begun).removeprefix(begun) + '"'

    def _unused(self, text: str) -> list[str]:
        return [phrase for phrase in self._phrases if f'"{phrase}"' not in text]
