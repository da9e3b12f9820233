"""An endless, seeded stream of instructions and their programs."""

import re
from collections.abc import Iterator
from random import Random
from typing import Literal

from .calls import REPLIES, SELF_CONTAINED
from .grammar import Grammar, Phrase, rules, singular
from .noise import roughen
from .written import Written, read_written

Split = Literal["train", "held"]

WRITTEN_SHARE = 0.45
JOINED_SHARE = 0.1
ARTICLE = re.compile(r"\b([Aa])n? (?=(\w+))")
CONSONANT_SOUND = ("one", "uni", "us")
IMPERATIVE = re.compile(
    r"(put|place|move|set|drop|stack|push|slide|turn|rotate|pick|grab|take|get|lift|swap|arrange|line|make|bring|gather"
    r"|open|close|shut|sweep|wipe|press|pour|pull|weigh|sort|remove|clear|throw|empty|use|find|look"
    r"|carry|pack|fit|stow|fetch|give|tip|pop)"
    r" [^.?!]*$"
)


def tidy(text: str) -> str:
    """Single spaces, and "a" or "an" to suit the word that was drawn."""

    def article(found: re.Match[str]) -> str:
        word = found[2].lower()
        return found[1] + ("n " if word[0] in "aeiou8" and not word.startswith(CONSONANT_SOUND) else " ")

    return ARTICLE.sub(article, " ".join(singular(text).split()).replace(" ,", ",").replace(" . ", ". "))


def leave_first(program: str) -> str:
    if "\nleave(" not in program:
        return program
    return "\n".join(sorted(program.split("\n"), key=lambda line: not line.startswith("leave(")))


def _clause(grammar: Grammar, written: Written) -> Phrase:
    text, program, _ = grammar.fill(written.line, {})
    text = text.strip()
    return (text if text.startswith(("I ", "I'")) else text[0].lower() + text[1:]).rstrip("."), program, False


class Speaker:
    """Words lines and rules as somebody might type them."""

    def __init__(self, rng: Random, split: Split = "train", grammar: Grammar | None = None) -> None:
        self._rng, self._grammar = rng, grammar or Grammar(rules(), rng.random)
        self.written = [line for line in read_written() if line.split == split]
        self._joinable = [
            line for line in self.written if line.calls <= SELF_CONTAINED and IMPERATIVE.match(line.sentence.lower())
        ]

    def say(self, written: Written | None = None) -> tuple[str, str]:
        """An instruction and its program: from the line, or else composed by the grammar."""
        text, program, _ = self._dressed(written) if written else self._grammar.draw("instruction")
        return roughen(tidy(text), program, self._rng), leave_first(program)

    def _dressed(self, written: Written) -> Phrase:
        """With as much said round it as leaves its meaning alone."""
        grammar, first = self._grammar, _clause(self._grammar, written)
        if written.calls & REPLIES or "say" in written.calls:
            return grammar.draw("bare_line", line=first)
        if written.calls <= SELF_CONTAINED and self._joinable and self._rng.random() < JOINED_SHARE:
            return grammar.draw("two_lines", line=first, next_line=_clause(grammar, self._rng.choice(self._joinable)))
        if "answer" in written.calls or not first[0][-1].isalnum():
            return grammar.draw("asked_line", line=first)
        return grammar.draw("ordered_line" if IMPERATIVE.match(first[0]) else "stated_line", line=first)


def examples(seed: int, split: Split = "train") -> Iterator[tuple[str, str]]:
    """Composed and written examples to train on, or only the written ones that are held back for calibration."""
    rng = Random(seed)
    speaker = Speaker(rng, split)
    written = [line for line in speaker.written for _ in range(line.weight)]
    while True:
        yield speaker.say(rng.choice(written) if split == "held" or rng.random() < WRITTEN_SHARE else None)
