"""Ground: give a step its continuous parameters, such as a grasp, from the skill's own sampler."""

from ...motion.infeasible import Infeasible
from ...skills.attempt import Attempt
from ...skills.call import SkillCall
from ..context import Context
from ..state import State, Update


def ground(context: Context, state: State) -> Update:
    assert state.choice and state.choice.step
    attempt = sample(context, state.choice.step)
    context.attempt = attempt if isinstance(attempt, Attempt) else None
    return {}


def sample(context: Context, step: SkillCall) -> Attempt | Infeasible:
    """The best attempt. It is drawn once between looks, so the one that was weighed is the one that runs."""
    if step not in context.samples:
        context.samples[step] = step.definition.best(context.arm, context.belief, *step.arguments)
    return context.samples[step]
