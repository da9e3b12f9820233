"""Act: get permission for the chosen step, journal it, and move."""

from ...motion.infeasible import Infeasible
from ...skills.call import SkillCall, to_see
from ...skills.result import OK, SkillFailed, StepResult, failed
from ...world.relations import support
from ..context import Context
from ..notes import note_look
from ..refinement.domain import plain
from ..state import State, Step, Update
from .observe import perceive

CHANGED = StepResult(code="changed", reason="it had changed since I looked")


def act(context: Context, state: State) -> Update:
    assert state.choice and state.choice.step and state.attempt
    step, attempt, belief = state.choice.step, state.attempt, state.belief
    context.supervisor.emit({"event": "choice", **state.record, "skill": step.skill, "pictures": state.pictures})
    state.steps, state.history = [*state.steps, state.record], [*state.history, Step(step, state.evidence)]
    state.unjudged = belief
    state.hold_pose, state.in_place = step.definition.achieves("gripper_at"), False
    monitor = context.arm.monitor
    monitor.targets, monitor.trouble = step.things, ""
    try:
        _check_on_the_way(context, state, step)
        state.belief = step.definition.run(context.arm, state.belief, attempt, *step.arguments)
        state.note_result(OK)
        state.hovering = step.definition.only_looks
    except SkillFailed as failure:
        state.belief = failure.belief or state.belief
        state.note_result(failed(monitor.trouble) if monitor.trouble else failure.result)
    state.belief, monitor.targets = monitor.updated(state.belief), ()
    if context.robot.refusal and not state.last_result.ok:
        state.note_result(StepResult(code="unsafe", reason=f"it is not safe: {context.robot.refusal}"))
    context.robot.end_step()
    taken = next((k for k, (_, each) in enumerate(state.plan) if plain(each) == plain(step)), len(state.plan))
    update: Update = {"extra_looks": 0, "plan": state.plan[:taken] + state.plan[taken + 1 :]}
    if not state.needs and state.last_result.code != "changed":
        bases = [base.id for i in step.things if (base := support(belief, i))]
        update["handled"] = tuple(sorted({*(state.handled or ()), *step.things, *bases}))
    return update


def _check_on_the_way(context: Context, state: State, step: SkillCall) -> None:
    """A thing that is taken for what was seen of it some steps ago is seen again as the hand comes over it."""
    belief, consulted = state.belief, state.reading.consulted if state.reading else ()
    facts = {key: belief.facts[key] for key in consulted if key[1] == step.thing and key in belief.facts}
    stale = any(fact.source and fact.source.look < belief.looks for fact in facts.values())
    if not step.definition.grasps or not stale or not context.method.belief or step.thing in (state.handled or ()):
        return
    look = to_see(step.thing).definition
    attempt = look.best(context.arm, belief, step.thing)
    if isinstance(attempt, Infeasible):
        return
    state.belief = look.run(context.arm, belief, attempt, step.thing)
    perceive(context, state)
    note_look(context, state)
    if any(state.belief.truth(*key) is not fact.truth for key, fact in facts.items()):
        raise SkillFailed(CHANGED, state.belief)
