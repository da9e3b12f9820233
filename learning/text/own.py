"""A user's own examples, widened so that a few teach many."""

import re
from collections.abc import Collection, Iterable
from itertools import count

from ...planning.vocabulary import COLORS
from ...prompts.docstrings import ARROW
from ...sim.catalogue import HOLLOW, KINDS, LOOSE
from .calls import KNOWN
from .grammar import SLOT
from .written import Written, parse_all, read_written

_COLOR = "|".join(COLORS)
_THING = re.compile(rf'"((?:(?:{_COLOR}) )?({"|".join(kind for kind in KINDS if kind not in LOOSE)}))"')
_NUMBER = re.compile(r"(?<![\w.-])\d+(?![\w.*])")


def widen(text: str) -> str:
    """The things, colours and numbers that both sides name become slots. A line that has slots is left alone."""
    sentence, arrow, program = text.partition(ARROW)
    if SLOT.search(text):
        return text
    digits = count(1)

    def replace(said: str, written: str, rule: str, plural: str = "") -> None:
        nonlocal sentence, program
        # A word that is part of two descriptions cannot change in one of them alone.
        alone = len(re.findall(said.removesuffix(r"e?s\b"), program)) == len(re.findall(written, program)) > 0
        if alone and re.search(said, _always(sentence)) and (digit := next(digits)) < 10:
            sentence = re.sub(said, f"{{{rule}{digit}{plural}}}", sentence)
            program = re.sub(written, f"{{{rule}{digit}}}", program)

    for name, kind in sorted(set(_THING.findall(program)), key=lambda found: (-len(found[0]), found)):
        rule, written = "V" if kind in HOLLOW else "K", rf'(?<="){name}(?=")'
        if not re.search(rf"\b{name}e?s\b", sentence):
            replace(rf"\b{name}\b", written, rule)
        elif not re.search(rf"\b{name}\b", sentence):
            replace(rf"\b{name}e?s\b", written, rule if " " in name else rule.lower(), "s")
    for color in COLORS:
        replace(rf"\b{color}\b", rf"\b{color}\b", "c")
    for number in dict.fromkeys(_NUMBER.findall(sentence)):
        if _NUMBER.findall(program).count(number) == 1:
            alone = rf"(?<![\w.-]){number}(?![\w.*])"
            replace(alone, alone, "cm")
    return sentence + arrow + program


def _always(sentence: str) -> str:
    """The words that are in every wording."""
    while (shorter := re.sub(r"\[[^][]*\]", "", sentence)) != sentence:
        sentence = shorter
    return "" if "|" in sentence else sentence


def own_lines(lines: Iterable[tuple[str, str]], tools: Collection[str]) -> list[Written]:
    """From places and texts. Those of Sayso's own lines that are held back for calibration stay held back."""
    held = {line.sentence for line in read_written() if line.split == "held"}
    kept = [(place, widen(text)) for place, text in lines if text.partition(ARROW)[0].strip() not in held]
    return parse_all(kept, KNOWN | set(tools))
