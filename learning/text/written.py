"""Reads the model-written lines under `written/`: `sentence => program`, with slots that the grammar fills."""

import ast
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .calls import calls
from .grammar import Line, Slot, literal

WRITTEN = Path(__file__).parent / "written"
SLOTS = re.compile(r"\{(?:[covkOVKn]|cm|deg|side|corner|dir)\ds?\}")
HELD_ONE_IN = 20


@dataclass(frozen=True)
class Written:
    """One line, with the names that its program calls."""

    sentence: str
    line: Line
    calls: frozenset[str]

    @property
    def split(self) -> str:
        """Sentences that differ only in case, punctuation or slot numbers fall on the same side."""
        letters = re.sub(r"[^a-z]", "", self.sentence.lower())
        return "train" if zlib.crc32(letters.encode()) % HELD_ONE_IN else "held"


def _keys(parts: Iterable[object]) -> set[str]:
    return {part.key for part in parts if isinstance(part, Slot)}


def parse(text: str) -> Written | None:
    """None unless the program is Python, over known calls, and takes its slots from the sentence."""
    sentence, _, program = text.partition(" => ")
    sentence, program = sentence.strip(), program.strip().replace(" ;; ", "\n")
    line = Line(literal(sentence, SLOTS), literal(program, SLOTS))
    if not program or re.search(r"[{}~<]", SLOTS.sub("", sentence)) or _keys(line.program) - _keys(line.sentence):
        return None
    try:
        names = calls(ast.parse(SLOTS.sub("2", program)))
    except SyntaxError:
        return None
    return Written(sentence, line, names) if names else None


def read_written(folder: Path = WRITTEN) -> tuple[list[Written], list[str]]:
    """The usable lines, and those skipped."""
    texts = [text for path in sorted(folder.glob("*.txt")) for text in path.read_text(encoding="utf-8").splitlines()]
    parsed = {text: parse(text) for text in texts if text.strip() and not text.startswith("#")}
    return [line for line in parsed.values() if line], [text for text, line in parsed.items() if not line]
