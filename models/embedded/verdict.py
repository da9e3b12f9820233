"""What the check says of an utterance and its program, and how the two are put to it. Nothing here needs torch."""

import re
from dataclasses import dataclass
from typing import Literal, get_args

Kind = Literal["order", "question", "plan", "wait", "remark", "greeting", "thanks", "forbid", "assent"]
"""An order to act now, a question, a request for the plan alone, an order that is to wait, talk that asks for nothing,
a hello, thanks, an order not to act, or a go-ahead."""
KINDS: tuple[Kind, ...] = get_args(Kind)
ACCOUNTED, LEFT_OVER, FRAME = range(3)
"""What a word can be. The frame is what is said round an action that is not for now: "how would you", "when I nod"."""


@dataclass(frozen=True)
class Verdict:
    kinds: dict[Kind, float]
    """The probability of each."""
    fit: float
    """The probability that the program does all that the action's words say, and nothing else."""
    left_over: tuple[str, ...]
    """The runs of words that the program does not account for."""
    action: str
    """The utterance without its frame."""


def in_words(program: str, sighted: bool) -> str:
    """The program without most punctuation, which doubles its tokens. `sighted` is whether its writer saw the table."""
    program = re.sub(r"(\bturn\(.*, (?:degrees=)?|angle=)-", r"\1clockwise ", program)
    bare = re.sub(r'\bdo\(|["\')]', "", re.sub(r"#.*", "", program))
    lines = (" ".join(re.sub(r"[(_=]", " ", line.replace("==", " is ")).split()) for line in bare.splitlines())
    return "seen: " * sighted + "; ".join(filter(None, lines)).lower()
