"""Reads lines of `sentence => program`: the model-written ones under `written/`, and a user's own.

A line is written as in the grammar, with a weight, choices of wording, and slots that the grammar's rules fill.
"""

import ast
import re
import zlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ...errors import BadInput
from ...prompts.docstrings import ARROW
from .calls import KNOWN, calls
from .grammar import SLOT, Grammar, Line, Part, Slot, rules
from .grammar import parse as parse_line

WRITTEN = Path(__file__).parent / "written"
HELD_ONE_IN = 20


@dataclass(frozen=True)
class Written:
    """One line, with the names that its program calls."""

    sentence: str
    line: Line
    calls: frozenset[str]
    weight: int = 1

    def does(self, skill: str) -> bool:
        return any(isinstance(part, str) and f'do("{skill}"' in part for part in self.line.program)

    @property
    def split(self) -> str:
        """Sentences that differ only in case, punctuation or slot numbers fall on the same side."""
        letters = re.sub(r"[^a-z]", "", self.sentence.lower())
        return "train" if zlib.crc32(letters.encode()) % HELD_ONE_IN else "held"


def _drawn(parts: Iterable[Part]) -> set[str]:
    """The slots that every wording has."""
    keys: set[str] = set()
    for part in parts:
        if isinstance(part, Slot):
            keys.add(part.key)
        elif isinstance(part, list):
            keys |= set.intersection(*map(_drawn, part))
    return keys


def parse(text: str, known: Collection[str] = KNOWN) -> Written:
    """The program must be Python, over `known` calls, and take its slots from the sentence."""
    sentence, _, program = text.strip().partition(ARROW)
    if not sentence or not program:
        raise BadInput("write a sentence, then ` => `, then its program")
    if strange := [found[0] for found in SLOT.finditer(sentence) if found[1] not in rules()]:
        raise BadInput(f"there is no slot {strange[0]}; the common ones are {{O1}}, {{V1}}, {{o1s}}, {{c1}} and {{n1}}")
    try:
        line, *copies = parse_line(text.strip())
    except (ValueError, IndexError):
        raise BadInput("the sentence's square brackets do not pair up") from None
    if unbound := sorted(_drawn(line.program) - _drawn(line.sentence)):
        raise BadInput(f"the program has {{{unbound[0]}}}, which the sentence lacks")
    try:
        names = calls(ast.parse(Grammar(rules(), lambda: 0.0).fill(line, {})[1]))
    except SyntaxError as error:
        raise BadInput(f"the program is not Python: {error.msg}") from None
    if not names or names - set(known):
        called = ", ".join(sorted(names - set(known))) or "nothing"
        raise BadInput(f"the program calls {called}; `sayso tools` lists what it may call")
    return Written(sentence, line, names, 1 + len(copies))


def numbered_lines(path: Path) -> list[tuple[str, str]]:
    """Each line that is neither blank nor a comment, with its place."""
    try:
        texts = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeDecodeError) as error:
        raise BadInput(f"Cannot read examples from {path}: {getattr(error, 'strerror', 'it is not text')}.") from None
    return [(f"{path}:{n}", text) for n, text in enumerate(texts, 1) if text.strip() and not text.startswith("#")]


def parse_all(lines: Iterable[tuple[str, str]], known: Collection[str] = KNOWN) -> list[Written]:
    """From places and texts. Every faulty line is reported at once."""
    parsed, faults = {}, []
    for place, text in lines:
        try:
            parsed[text] = parse(text, known)
        except BadInput as error:
            faults.append(f"{place}: {error}.")
    if faults:
        raise BadInput("\n".join(faults))
    return list(parsed.values())


@cache
def read_written() -> list[Written]:
    return parse_all(line for path in sorted(WRITTEN.glob("*.txt")) for line in numbered_lines(path))
