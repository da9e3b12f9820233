"""An endless, seeded stream of instructions and their programs."""

import re
from collections.abc import Iterator
from random import Random
from typing import Literal

from .calls import REPLIES, SELF_CONTAINED
from .grammar import PHRASES, Grammar, Phrase, read_rules, singular
from .noise import roughen
from .written import Written, read_written

WRITTEN_SHARE = 0.45
JOINED_SHARE = 0.1
ARTICLE = re.compile(r"\b([Aa])n? (?=(\w+))")
CONSONANT_SOUND = ("one", "uni", "us")
IMPERATIVE = re.compile(
    r"(put|place|move|set|drop|stack|push|slide|turn|rotate|pick|grab|take|get|lift|swap|arrange|line|make|bring|gather)"
    r" [^.?!]*$"
)


def tidy(text: str) -> str:
    """Single spaces, and "a" or "an" to suit the word that was drawn."""

    def article(found: re.Match[str]) -> str:
        word = found[2].lower()
        return found[1] + ("n " if word[0] in "aeiou8" and not word.startswith(CONSONANT_SOUND) else " ")

    return ARTICLE.sub(article, " ".join(singular(text).split()).replace(" ,", ","))


def leave_first(program: str) -> str:
    if "\nleave(" not in program:
        return program
    return "\n".join(sorted(program.split("\n"), key=lambda line: not line.startswith("leave(")))


def _clause(grammar: Grammar, written: Written) -> Phrase:
    text, program, _ = grammar.fill(written.line, {})
    return (text if text.startswith(("I ", "I'")) else text[0].lower() + text[1:]).rstrip("."), program, False


def _dressed(grammar: Grammar, written: Written, joinable: list[Written], rng: Random) -> Phrase:
    """A written line, with as much said round it as leaves its meaning alone."""
    first = _clause(grammar, written)
    if written.calls & REPLIES or "say" in written.calls:
        return grammar.draw("bare_line", line=first)
    if written.calls <= SELF_CONTAINED and joinable and rng.random() < JOINED_SHARE:
        return grammar.draw("two_lines", line=first, next_line=_clause(grammar, rng.choice(joinable)))
    if "answer" in written.calls or not first[0][-1].isalnum():
        return grammar.draw("asked_line", line=first)
    return grammar.draw("ordered_line" if IMPERATIVE.match(first[0]) else "stated_line", line=first)


def examples(seed: int, split: Literal["train", "held"] = "train") -> Iterator[tuple[str, str]]:
    """Composed and written examples to train on, or only the written ones that are held back for calibration."""
    rng = Random(seed)
    grammar = Grammar(read_rules(sorted(PHRASES.glob("*.txt"))), rng.random)
    written = [line for line in read_written()[0] if line.split == split]
    joinable = [line for line in written if line.calls <= SELF_CONTAINED and IMPERATIVE.match(line.sentence.lower())]
    while True:
        if split == "held" or (written and rng.random() < WRITTEN_SHARE):
            text, program, _ = _dressed(grammar, rng.choice(written), joinable, rng)
        else:
            text, program, _ = grammar.draw("instruction")
        yield roughen(tidy(text), program, rng), leave_first(program)
