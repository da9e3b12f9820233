"""Recover: what to do when there is no step to take. Look again, ask the model, put down what is held, or give up."""

from ...motion.infeasible import Infeasible
from ...planning.progress import Progress
from ...skills.call import to_hold, to_set_down
from ...skills.result import failed
from ...world.spot import TABLE
from ..chances import chance
from ..context import Context
from ..options import bind
from ..refinement.domain import revealing
from ..state import State, Update
from .ground import sample
from .verify import may_consult

EXTRA_LOOKS = 2
PUT_DOWN_TRIES = 2
PUT_DOWN = "safety"
"""The evidence behind a step that only empties the hand."""


def recover(context: Context, state: State) -> tuple[str, Update]:
    """The stage to go to next, and the changes to the state."""
    lost = any(thing.lost for thing in context.belief.things.values())
    if not state.spent:
        if lost and context.method.verifies and state.looks < EXTRA_LOOKS:
            return "observe", {"looks": state.looks + 1}
        if waived := _waivable(context, state):
            return "observe", {"waived": (*state.waived, *waived)}
        if state.fallbacks:
            return "propose", {"wants": state.wants + state.fallbacks, "fallbacks": ()}
        if state.subgoal and not state.feedback:
            context.end_script()
            return "verify", {"subgoal": None}
        if state.wants and len(context.steps) not in state.consulted and may_consult(context, state):
            return "propose", {"consult": True}
    if update := _put_down(context, state):
        return "ground", update
    open_loop = context.method.goals and not context.method.verifies and not state.feedback
    if open_loop and context.steps and not state.spent:
        return _skip(state)
    refused = state.handled is None and not state.spent and (bool(state.wants) or not lost)
    reason = state.spent or state.obstacle or "I cannot find a way to do that."
    return "reply", {"status": "refused" if refused else "failed", "reply": reason}


def _waivable(context: Context, state: State) -> list[int]:
    """What cannot be looked at more closely: open vessels that the instruction does not name, and doubtful things."""
    hopeless = (need for need in state.needs if not any(chance(context, state, step)[0] for step in revealing(need)))
    return [need.thing for need in hopeless if need.optional and need.thing not in state.waived]


def _put_down(context: Context, state: State) -> Update | None:
    """What was in the hand before the turn stays there if nothing has been done."""
    held = context.belief.held
    failures = [step for step in context.history if step.evidence == PUT_DOWN and not step.result.ok]
    if held is None or not context.steps or len(failures) >= PUT_DOWN_TRIES:
        return None
    step = to_set_down(held, TABLE)
    attempt = sample(context, step)
    if isinstance(attempt, Infeasible):
        return None
    option = bind(context.belief, [step])[0].model_copy(update={"affordance": attempt.chance})
    # The pick was in vain, which counts against trying it again.
    tries = state.tried(to_hold(held), failed("I could not put it where it should go"))
    return {"choice": option, "options": (option,), "evidence": PUT_DOWN, "tries": tries}


def _skip(state: State) -> tuple[str, Update]:
    """An open-loop program goes on to its next call, and is done after its last."""
    if state.progress.met + 1 >= len(state.goal.clauses):
        return "reply", {"status": "done"}
    return "verify", {"progress": Progress(met=state.progress.met + 1), "tries": {}}
