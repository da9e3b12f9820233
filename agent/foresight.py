"""What the robot would do for a reading, worked out on an imagined table on which every step succeeds."""

from ..tools.imagine import imagined_steps
from ..tools.reading import Reading
from ..tools.step_text import describe
from ..tools.wording import listed
from ..world.belief import Belief
from .phrases import need_words, step_words

MAX_NAMED = 12
"""Steps that a reply names; the rest are counted."""


def foreseen_calls(reading: Reading, belief: Belief) -> tuple[str, ...]:
    return tuple(describe(belief, step) for step in imagined_steps(reading.goal, belief))


def plan_in_words(reading: Reading, belief: Belief) -> str:
    if reading.status == "asked":
        return f"I would first ask: {reading.reply}"
    if reading.needs:
        return f"I would first find out {listed(need_words(belief, need) for need in reading.needs[:MAX_NAMED])}."
    steps = [step_words(belief, step) for step in imagined_steps(reading.goal, belief)]
    if not steps:
        return f"I would {reading.summary}, which needs no step that I can foresee."
    more = f", and take {len(steps) - MAX_NAMED} more steps" * (len(steps) > MAX_NAMED)
    return f"To {reading.summary}, I would {', then '.join(steps[:MAX_NAMED])}{more}."
