"""The chance that a step works here and now: the learned one, less for each try that has not helped."""

from ..motion.infeasible import Infeasible
from ..skills.call import SkillCall
from ..skills.result import OK
from .context import Context
from .knowledge import left_to_asking, revealing
from .phrases import step_words
from .sampling import sample
from .state import State

HOPELESS = 0.05
"""A step with less chance than this is not tried: that is within the models' calibration error of none."""
DISCOUNT = 0.4
"""What each try that has not helped does to a step's chance."""
LOOKS = 2
"""How often the same thing is looked at in vain: from above, and then from closer."""
MOST_LOOKS = 5
"""How often in one turn, even if each look settles something for a while."""


def chance(context: Context, state: State, step: SkillCall) -> tuple[float, str]:
    """The step's chance of success; if it has none, why."""
    outcomes, words = state.outcomes(step), step_words(state.belief, step)
    observes = bool(step.definition.reveals)
    needs = [need for need in state.needs if step in revealing(need)] if OK in outcomes else []
    if needs and all(left_to_asking(context, state, need) for need in needs):
        return 0.0, "A look from above did not settle it."
    if len(outcomes) >= context.method.tries or observes and outcomes.count(OK) >= LOOKS:
        vain = "that did not settle it" if observes else "it did not stay that way"
        why = vain if outcomes[-1].ok else outcomes[-1].reason.rstrip(".")
        return 0.0, f"I tried {len(outcomes)} times to {words}, but {why}."
    if observes and sum(each.call == step for each in state.history) >= MOST_LOOKS:
        return 0.0, f"I have had to {words} {MOST_LOOKS} times, and what I find does not stay known."
    attempt = sample(context, state, step)
    if isinstance(attempt, Infeasible):
        return 0.0, f"I cannot {words}: {attempt.reason.rstrip('.')}."
    if attempt.chance < HOPELESS:
        return 0.0, f"I cannot {words}: {attempt.doubt.rstrip('.') or 'it has almost no chance of working'}."
    return attempt.chance * DISCOUNT ** len(outcomes), ""
