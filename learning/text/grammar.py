"""A grammar that writes a sentence and its program together.

A file under `phrases/` holds rules. `== name` starts one, and each line after it is a way to say it:

    3* [put|place] {thing} {dest} => put({thing}, {dest})

`3*` is a weight and `[a|b|]` a free choice of wording. `{rule}` is drawn once for both sides; `{rule1}` and `{rule2}`
differ in meaning. `~` ends a noun and `<is/are>` agrees with it; `{rule1s}` makes all of those in a draw plural.
`{rule:it/them}` gives the word that agrees with a draw. ` ;; ` is a new line in the program. A line without `=>` lists
entries, parted by `|`, that mean what they say, in lower case.
"""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

PHRASES = Path(__file__).parent / "phrases"
SLOT = re.compile(r"\{([A-Za-z_]+)(?:(\d)(s)?)?(?::([^/}]*)/([^}]*))?\}")
TOKEN = re.compile(r"(\{[^}]*\}|[\[\]|])")
NUMBERED = re.compile(r"([\w-]+)~|<([^/>]*)/([^>]*)>")
PLURAL_RULE = "many"
IRREGULAR = {
    **{"knife": "knives", "leaf": "leaves", "loaf": "loaves", "scarf": "scarves", "shelf": "shelves", "wolf": "wolves"},
    **{"mouse": "mice", "goose": "geese", "die": "dice", "tomato": "tomatoes", "potato": "potatoes"},
}
REDRAWS = 8


class Slot(NamedTuple):
    key: str
    rule: str
    distinct: bool
    plural: bool
    agreeing: tuple[str, str] | None


Part = str | Slot | list[list["Part"]]
# The words, the program, and whether the words are plural.
Phrase = tuple[str, str, bool]


class Line(NamedTuple):
    sentence: list[Part]
    program: list[Part]


Rules = dict[str, list[Line]]


def slot(found: re.Match[str]) -> Slot:
    rule, digit, plural, one, several = found.groups()
    return Slot(rule + (digit or ""), rule, bool(digit), bool(plural), None if one is None else (one, several))


def literal(text: str) -> list[Part]:
    """Text in which only the slots are special."""
    parts: list[Part] = []
    end = 0
    for found in SLOT.finditer(text):
        parts += [text[end : found.start()], slot(found)]
        end = found.end()
    return [part for part in (*parts, text[end:]) if part]


def choices(text: str) -> list[list[Part]]:
    """The wordings that a line's outermost bars part."""
    open_choices: list[list[list[Part]]] = [[[]]]
    for token in TOKEN.split(text):
        if token == "[":
            open_choices.append([[]])
        elif token == "]":
            closed = open_choices.pop()
            open_choices[-1][-1].append(closed)
        elif token == "|":
            open_choices[-1].append([])
        else:
            open_choices[-1][-1] += literal(token)
    (outermost,) = open_choices
    return outermost


def parse(text: str) -> list[Line]:
    head, star, rest = text.partition("* ")
    weight, text = (int(head), rest) if star and head.isdigit() else (1, text)
    sentence, arrow, program = text.partition(" =>")
    wordings = choices(sentence)
    if arrow:
        parts = wordings[0] if len(wordings) == 1 else [wordings]
        return [Line(list(parts), literal(program.strip().replace(" ;; ", "\n")))] * weight
    meant = [[_meaning(p) for p in wording if not isinstance(p, list)] for wording in wordings]
    return [Line(wording, list(meaning)) for wording, meaning in zip(wordings, meant, strict=True)] * weight


def _meaning(part: str | Slot) -> str | Slot:
    return part.replace("~", "").lower() if isinstance(part, str) else part


@cache
def rules(folder: Path = PHRASES) -> Rules:
    read: Rules = {}
    for path in sorted(folder.glob("*.txt")):
        lines: list[Line] = []
        for text in path.read_text(encoding="utf-8").splitlines():
            if text.startswith("== "):
                lines = read.setdefault(text[3:], [])
            elif text and not text.startswith("#"):
                lines += parse(text)
    return read


def _plural(found: re.Match[str]) -> str:
    noun = found[1]
    if noun is None:
        return found[3]
    if noun in IRREGULAR:
        return IRREGULAR[noun]
    if noun.endswith(("s", "x", "ch", "sh")):
        return noun + "es"
    return noun[:-1] + "ies" if noun[-1] == "y" and noun[-2] not in "aeou" else noun + "s"


def singular(text: str) -> str:
    """The text with every noun that was not made plural left singular."""
    return NUMBERED.sub(lambda found: found[1] or found[2], text) if "<" in text else text.replace("~", "")


class Grammar:
    """Draws phrases from rules, with `random` as its only source of chance."""

    def __init__(self, rules: Rules, random: Callable[[], float]) -> None:
        self._rules = rules
        self._random = random

    def draw(self, rule: str, **given: Phrase) -> Phrase:
        """One phrase of the rule. Slots that are `given` are not drawn."""
        lines = self._rules[rule]
        phrase = self.fill(lines[int(self._random() * len(lines))], given)
        return (phrase[0], phrase[1], True) if rule == PLURAL_RULE else phrase

    def fill(self, line: Line, drawn: dict[str, Phrase]) -> Phrase:
        text = self._say(line.sentence, drawn)
        program = ""
        for part in line.program:
            program += drawn[part.key][1] if isinstance(part, Slot) else str(part)
        return text, program, len(drawn) == 1 and next(iter(drawn.values()))[2]

    def _say(self, parts: list[Part], drawn: dict[str, Phrase]) -> str:
        text = ""
        for part in parts:
            if isinstance(part, str):
                text += part
            elif isinstance(part, list):
                text += self._say(part[int(self._random() * len(part))], drawn)
            else:
                words, _, plural = drawn.get(part.key) or self._bind(part, drawn)
                if part.agreeing:
                    words = part.agreeing[plural]
                text += NUMBERED.sub(_plural, words) if part.plural else words
        return text

    def _bind(self, part: Slot, drawn: dict[str, Phrase]) -> Phrase:
        phrase = self.draw(part.rule)
        if part.distinct and drawn:
            taken = [other[1] for other in drawn.values()]
            for _ in range(REDRAWS):
                if not phrase[1] or phrase[1] not in taken:
                    break
                phrase = self.draw(part.rule)
        drawn[part.key] = phrase
        return phrase
