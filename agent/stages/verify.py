"""Verify: judge the last step and the goal by a fresh look. `done` is said only when the goal is known to hold."""

from ...planning.goal import Steady
from ...planning.progress import Progress
from ...skills.call import SkillCall
from ...skills.result import SLIPPED, StepResult, failed
from ...tools.progress.assess import Assessment, assess, carried_over
from ...tools.sandbox.checks import ProgramError
from ...tools.stops import Stop, ToolError
from ...tools.wording import listed, sentence
from ...world.relations import holds
from ...world.truth import Truth
from ..conclusion import conclusion
from ..context import Context
from ..knowledge import revealing
from ..phrases import need_words
from ..state import State, Update
from .resume import resume
from .survey import survey

MAX_CONSULTATIONS = 3
TOPPLED = 0.35  # the share by which a thing's height changes when it falls over
TURNED = 15  # degrees


def verify(context: Context, state: State) -> Update:
    resume(context, state)
    if not state.status:
        state.update(survey(context, state))
    if state.status:
        return vars(state.decisions)
    after = ""
    if state.choice and state.choice.step:
        step, state.unjudged = state.choice.step, None
        state.note_result(outcome := _outcome(state, step))
        context.supervisor.emit({"event": "step", **state.steps[-1]})
        after = step.skill if outcome.ok else ""
        state.update(_learn(context, state, step, outcome))
    if context.method.verifies and (broken := context.arm.monitor.broken or _upset(state)):
        state.stop_reason = state.stop_reason or broken
    if context.method.goals:
        _assess(context, state, after)
    context.arm.monitor.constraints = state.goal.constraints
    return vars(state.decisions) | {"choice": None, "stop_reason": state.stop_reason or _out_of_steps(state)}


def may_consult(context: Context, state: State) -> bool:
    """Whether the model can be asked for a step of its own."""
    able = not context.model.tuned and context.method.scores and context.method.verifies and not state.program
    able = able and not state.needs
    return able and not state.subgoal and not state.feedback and len(state.consulted) < MAX_CONSULTATIONS


def _outcome(state: State, step: SkillCall) -> StepResult:
    outcome, belief = state.last_result, state.belief
    if outcome.ok and step.definition.grasps and belief.held != step.thing:
        return SLIPPED
    if outcome.ok and step.thing is not None and step.spot and holds(belief, step.thing, step.spot) is Truth.FALSE:
        return failed("it did not end up there")
    return outcome


def _upset(state: State) -> str:
    """What is seen to have toppled or turned, of the things that were to be kept steady."""
    before, belief = state.before.things if state.before else {}, state.belief
    for steady in (each for each in state.goal.constraints if isinstance(each, Steady)):
        for old, new in ((before[i], belief.things[i]) for i in steady.things if i in before and i != belief.held):
            if steady.type == "keep_upright" and abs(new.size[2] - old.size[2]) > TOPPLED * old.size[2]:
                return f"The {new.name} did not stay upright."
            turn = abs((new.yaw - old.yaw + 45) % 90 - 45)  # a box's sides may be taken for each other
            if steady.type == "keep_heading" and not new.form.round and turn > TURNED:
                return f"The {new.name} has turned."
    return ""


def _learn(context: Context, state: State, step: SkillCall, outcome: StepResult) -> Update:
    """A step that is needed again has not helped, even if it went well. A pick is only ever a means."""
    picked = step.definition.grasps and outcome.ok
    learned = step.definition.reveals and not any(step in revealing(need) for need in state.unsure)
    return {
        "tries": state.tries if picked or learned else state.tried(step, outcome),
        "carrying": state.carrying if picked else (),
        "consult": not outcome.ok and may_consult(context, state),
    }


def _assess(context: Context, state: State, after: str) -> State:
    assert state.reading
    if state.reading.status != "goal":
        return state.update({"status": state.reading.status, "reply": state.reading.reply})
    if not state.feedback:
        whole = assess(state.goal, state.belief, state.progress, after)
        if whole.truth is Truth.TRUE or whole.progress.met > state.progress.met:
            context.marker.succeeded()
        if whole.truth is Truth.TRUE and not state.unsure and not state.stop_reason:
            return state.update(conclusion(context, state, whole))
        tries = state.tries if whole.progress.met == state.progress.met else {}
        state.update({"progress": whole.progress, "tries": tries} | _open(whole))
        if state.unsure and not (state.belief.held is not None and whole.steps):
            return state.update(_seeking(state))
    return _follow(state, after) if state.subgoal and not state.stop_reason else state


def _follow(state: State, after: str) -> State:
    """While a program runs, the goal's steps are those of the call at which it is suspended."""
    assert state.script and state.subgoal
    part = assess(state.subgoal, state.belief, state.subprogress, after)
    if part.truth is not Truth.TRUE:
        return state.update({"subprogress": part.progress} | _open(part))
    try:
        subgoal = state.script.advance(state.belief)
    except (ProgramError, ToolError, Stop) as error:
        # A feedback loop is the whole instruction. A step program is only one way towards the goal.
        return state.update({"stop_reason": sentence(str(error))} if state.feedback else {"subgoal": None})
    update: Update = {"subgoal": subgoal, "subprogress": carried_over(part) if state.feedback else Progress()}
    if state.feedback:
        reading = state.script.reading(state.instruction)
        update |= {"reading": reading, "tries": {}, "status": None if subgoal else "done"}
    state.update(update)
    return _follow(state, "") if subgoal else state


def _open(assessment: Assessment) -> Update:
    ways = {"goal_steps": assessment.steps, "each": assessment.each, "fallbacks": assessment.fallbacks}
    return ways | {"obstacle": assessment.reason, "needs": ()}


def _seeking(state: State) -> Update:
    goal_steps = tuple(dict.fromkeys(goal_step for need in state.unsure for goal_step in revealing(need)))
    obstacle = f"I cannot tell {listed((need_words(state.belief, need) for need in state.unsure[:3]), 'or')}."
    return {"needs": state.unsure, "goal_steps": goal_steps, "fallbacks": (), "obstacle": obstacle}


def _out_of_steps(state: State) -> str:
    """A move takes two steps, and is not begun with only one left."""
    moving = state.belief.held is None and any(goal_step.definition.sets_down for goal_step in state.goal_steps)
    within = len(state.steps) + 1 + moving <= state.max_steps
    return "" if within else f"The limit of {state.max_steps} steps is reached."
