"""Act: journal the chosen step and move."""

from typing import Any

from ..skills.library import SKILLS
from ..skills.skill import SkillFailed
from .context import Context
from .notes import keep
from .state import OK, Option, State, Update
from .wording import step_text

MAX_RECORDED_OPTIONS = 10


def act(context: Context, state: State) -> Update:
    assert state.choice and state.choice.step and context.attempt
    step, attempt = state.choice.step, context.attempt
    record = _scores(state.choice) | {
        "call": step_text(context.belief, step.skill, *step.arguments),
        "outcome": "interrupted",
        "objects": [thing for thing in (step.thing, step.spot and step.spot.anchor) if thing is not None],
        "evidence": state.evidence,
        "options": [_scores(option) for option in state.options[:MAX_RECORDED_OPTIONS]],
    }
    if attempt.marks:
        record |= {"marks": keep(context, attempt.marks.picture()), "choice": attempt.marks.choice}
    context.emit({"event": "choice", **record, "pictures": context.pictures})
    context.begin_step(record)
    context.posed = step.skill == "move_gripper"
    try:
        context.belief = SKILLS[step.skill].run(context.arm, context.belief, attempt, *step.arguments)
        record["outcome"] = OK
    except SkillFailed as failure:
        context.belief, record["outcome"] = failure.belief, failure.reason
    context.robot.end_step()
    return {"looks": 0}


def _scores(option: Option) -> dict[str, Any]:
    affordance = None if option.affordance is None else float(option.affordance)
    scores = {"call": option.call, "language": option.language, "affordance": affordance}
    return scores | ({"barred": option.barred} if option.barred else {})
