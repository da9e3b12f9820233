"""A step's continuous parameters, such as a grasp, from the skill's own sampler."""

from ..motion.infeasible import Infeasible
from ..skills.attempt import Attempt
from ..skills.call import SkillCall
from .context import Context
from .state import State


def sample(context: Context, state: State, step: SkillCall) -> Attempt | Infeasible:
    """The best attempt. It is drawn once between looks, so the one that was weighed is the one that runs."""
    if step not in state.samples:
        state.samples[step] = step.definition.best(context.arm, state.belief, *step.arguments)
    return state.samples[step]
