"""Ground: fix the chosen step's grasp, placement or marked points, and write its row of the record.

A step's affordance is that of one sample, so it is that sample which is fixed here.
"""

from typing import Any

from ...skills.attempt import Attempt
from ...skills.result import INTERRUPTED
from ...tools.step_text import describe
from ..context import Context
from ..notes import keep
from ..sampling import sample
from ..state import Option, State, Update

MAX_RECORDED_OPTIONS = 10


def ground(context: Context, state: State) -> Update:
    assert state.choice and state.choice.step
    step, belief = state.choice.step, state.belief
    attempt = sample(context, state, step)
    assert isinstance(attempt, Attempt)
    record = _scores(state.choice) | {
        "call": describe(belief, step),
        "outcome": INTERRUPTED.reason,
        "objects": list(step.things),
        "evidence": state.evidence,
        "options": [_scores(option) for option in state.options[:MAX_RECORDED_OPTIONS]],
    }
    if state.planned:
        record["plan"] = [describe(belief, each) for each in state.planned]
    if attempt.marks:
        record |= {"marks": keep(state, attempt.marks.picture()), "choice": attempt.marks.choice}
    return {"attempt": attempt, "record": record}


def _scores(option: Option) -> dict[str, Any]:
    affordance = None if option.affordance is None else float(option.affordance)
    scores = {"call": option.call, "language": option.language, "affordance": affordance}
    scores["objects"] = list(option.step.things) if option.step else []
    return scores | ({"barred": option.barred} if option.barred else {})
