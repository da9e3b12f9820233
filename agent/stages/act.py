"""Act: journal the chosen step and move."""

from typing import Any

from ...motion.infeasible import Infeasible
from ...skills.call import SkillCall, to_see
from ...skills.result import INTERRUPTED, OK, SkillFailed, StepResult, failed
from ...tools.step_text import describe
from ...world.relations import support
from ..context import Context, Step
from ..notes import keep, note_look
from ..refinement.domain import plain
from ..state import Option, State, Update
from .observe import perceive

MAX_RECORDED_OPTIONS = 10
CHANGED = StepResult(code="changed", reason="it had changed since I looked")


def act(context: Context, state: State) -> Update:
    assert state.choice and state.choice.step and context.attempt
    step, attempt, belief = state.choice.step, context.attempt, context.belief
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
        record |= {"marks": keep(context, attempt.marks.picture()), "choice": attempt.marks.choice}
    context.emit({"event": "choice", **record, "skill": step.skill, "pictures": context.pictures})
    context.steps.append(record)
    context.history.append(Step(step, state.evidence))
    context.unjudged = belief
    context.posed = step.definition.achieves("gripper_at")
    monitor = context.arm.monitor
    monitor.targets, monitor.trouble = step.things, ""
    try:
        _check_on_the_way(context, state, step)
        context.belief = step.definition.run(context.arm, context.belief, attempt, *step.arguments)
        context.note_result(OK)
        context.hovering = step.definition.only_looks
    except SkillFailed as failure:
        context.belief = failure.belief or context.belief
        context.note_result(failed(monitor.trouble) if monitor.trouble else failure.result)
    context.belief, monitor.targets = monitor.updated(context.belief), ()
    context.robot.end_step()
    taken = next((k for k, (_, each) in enumerate(state.plan) if plain(each) == plain(step)), len(state.plan))
    update: Update = {"looks": 0, "plan": state.plan[:taken] + state.plan[taken + 1 :]}
    if not state.needs and context.last_result.code != "changed":
        bases = [base.id for i in step.things if (base := support(belief, i))]
        update["handled"] = tuple(sorted({*(state.handled or ()), *step.things, *bases}))
    return update


def _check_on_the_way(context: Context, state: State, step: SkillCall) -> None:
    """A thing that is taken for what was seen of it some steps ago is seen again as the hand comes over it."""
    belief, consulted = context.belief, state.reading.consulted if state.reading else ()
    facts = {key: belief.facts[key] for key in consulted if key[1] == step.thing and key in belief.facts}
    stale = any(fact.source and fact.source.look < belief.looks for fact in facts.values())
    if not step.definition.grasps or not stale or not context.method.belief or step.thing in (state.handled or ()):
        return
    look = to_see(step.thing).definition
    attempt = look.best(context.arm, belief, step.thing)
    if isinstance(attempt, Infeasible):
        return
    context.belief = look.run(context.arm, belief, attempt, step.thing)
    perceive(context)
    note_look(context)
    if any(context.belief.truth(*key) is not fact.truth for key, fact in facts.items()):
        raise SkillFailed(CHANGED, context.belief)


def _scores(option: Option) -> dict[str, Any]:
    affordance = None if option.affordance is None else float(option.affordance)
    scores = {"call": option.call, "language": option.language, "affordance": affordance}
    scores["objects"] = list(option.step.things) if option.step else []
    return scores | ({"barred": option.barred} if option.barred else {})
