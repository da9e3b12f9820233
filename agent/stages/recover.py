"""Recover: what to do when there is no step to take. Look again, ask the model, put down what is held, or give up."""

from ...motion.infeasible import Infeasible
from ...planning.progress import Progress
from ...skills.call import to_hold, to_set_down
from ...skills.result import failed
from ...world.spot import TABLE
from ..chances import chance
from ..context import Context
from ..knowledge import revealing
from ..options import bind
from ..sampling import sample
from ..state import State, Update
from .verify import may_consult

EXTRA_LOOKS = 2
PUT_DOWN_TRIES = 2
PUT_DOWN = "safety"
"""The evidence behind a step that only empties the hand."""


def recover(context: Context, state: State) -> Update:
    stage, update = _way_on(context, state)
    return update | {"next_stage": stage}


def _way_on(context: Context, state: State) -> tuple[str, Update]:
    """The stage to go to next, and the changes to the state."""
    lost = any(thing.lost for thing in state.belief.things.values())
    if not state.stop_reason:
        if lost and context.method.verifies and state.extra_looks < EXTRA_LOOKS:
            return "observe", {"extra_looks": state.extra_looks + 1}
        if hopeless := _unresolvable(context, state):
            return "observe", {"unresolved": (*state.unresolved, *hopeless)}
        if state.fallbacks:
            return "propose", {"goal_steps": state.goal_steps + state.fallbacks, "fallbacks": ()}
        if state.subgoal and not state.feedback:
            state.end_script()
            return "verify", {"subgoal": None}
        if state.goal_steps and len(state.steps) not in state.consulted and may_consult(context, state):
            return "propose", {"consult": True}
    if update := _put_down(context, state):
        return "ground", update
    open_loop = context.method.goals and not context.method.verifies and not state.feedback
    if open_loop and state.steps and not state.stop_reason:
        return _skip(state)
    refused = state.handled is None and not state.stop_reason and (bool(state.goal_steps) or not lost)
    reason = state.stop_reason or state.obstacle or "I cannot find a way to do that."
    return "reply", {"status": "refused" if refused else "failed", "reply": reason}


def _unresolvable(context: Context, state: State) -> list[int]:
    """What cannot be looked at more closely: open vessels that the instruction does not name, and doubtful things."""
    hopeless = (need for need in state.needs if not any(chance(context, state, step)[0] for step in revealing(need)))
    return [need.thing for need in hopeless if need.optional and need.thing not in state.unresolved]


def _put_down(context: Context, state: State) -> Update | None:
    """What was in the hand before the turn stays there if nothing has been done."""
    held = state.belief.held
    failures = [step for step in state.history if step.evidence == PUT_DOWN and not step.result.ok]
    if held is None or not state.steps or len(failures) >= PUT_DOWN_TRIES:
        return None
    step = to_set_down(held, TABLE)
    attempt = sample(context, state, step)
    if isinstance(attempt, Infeasible):
        return None
    option = bind(state.belief, [step])[0].model_copy(update={"affordance": attempt.chance})
    # The pick was in vain, which counts against trying it again.
    tries = state.tried(to_hold(held), failed("I could not put it where it should go"))
    return {"choice": option, "options": (option,), "evidence": PUT_DOWN, "tries": tries}


def _skip(state: State) -> tuple[str, Update]:
    """An open-loop program goes on to its next call, and is done after its last."""
    if state.progress.met + 1 >= len(state.goal.clauses):
        return "reply", {"status": "done"}
    return "verify", {"progress": Progress(met=state.progress.met + 1), "tries": {}}
