"""Steps tried out on imagined beliefs, by the skills' own samplers. Nothing moves, and every sample is counted."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from ...motion.infeasible import Infeasible
from ...motion.placing.candidates import Outlook
from ...skills.attempt import Attempt
from ...skills.call import SkillCall, to_hold
from ...tools.imagine import imagine
from ...world.belief import Belief
from ...world.relations import moving_with
from ..context import Context
from ..sampling import sample
from ..state import State

SAMPLES = 400
"""How often the samplers may be called between two looks. This is the limit that decides, on any machine."""
SECONDS = 120
"""For a sampler that is far slower than the built-in ones."""
SURE = 0.85
"""A step with this much chance needs no better sample."""


class SearchLimit(Exception):
    """The search has reached a limit, which the message names."""


@dataclass(frozen=True)
class Trial:
    """A step with its best samples. A place includes the pick before it."""

    step: SkillCall
    before: Belief
    after: Belief
    chance: float = 0.0
    attempts: tuple[tuple[SkillCall, Attempt], ...] = ()
    failure: Infeasible | None = None

    @property
    def doubt(self) -> str:
        if self.failure:
            return self.failure.reason
        return min(self.attempts, key=lambda pair: pair[1].chance)[1].doubt


class Trials:
    def __init__(self, context: Context, state: State) -> None:
        self._context, self._state = context, state
        self._left, self._deadline = SAMPLES, time.monotonic() + SECONDS

    def of(self, step: SkillCall, belief: Belief, outlook: Outlook | None = None) -> Trial:
        """Raises `SearchLimit`. A job is grounded on pictures, so on an imagined belief it is taken to work."""
        if step.definition.sets_down:
            return self._carry(step, belief, outlook or Outlook())
        if step.job and belief is not self._state.belief:
            return Trial(step, belief, _after(belief, step, Attempt(1.0)), 1.0)
        if belief is self._state.belief and outlook is None:
            attempt = sample(self._context, self._state, step)
        else:
            found = self._attempts(step, belief, **({"outlook": outlook} if outlook else {}))
            attempt = found if isinstance(found, Infeasible) else found[0]
        if isinstance(attempt, Infeasible):
            return Trial(step, belief, belief, failure=attempt)
        return Trial(step, belief, _after(belief, step, attempt), attempt.chance, ((step, attempt),))

    def adopt(self, trial: Trial) -> None:
        """Have its samples weighed and run, if it was made on what is really believed."""
        if trial.before is self._state.belief:
            self._state.samples.update(trial.attempts)

    def _carry(self, step: SkillCall, belief: Belief, outlook: Outlook) -> Trial:
        """The grasp and the placement are chosen together."""
        if belief.held == step.thing:
            return self._set_down(step, belief, outlook, None)
        grasps = self._attempts(to_hold(step.thing), belief, varied=True)
        if isinstance(grasps, Infeasible):
            return Trial(step, belief, belief, failure=grasps)
        best = self._set_down(step, belief, outlook, grasps[0])
        for grasp in grasps[1:]:
            if best.chance < SURE and grasp.chance > best.chance + 0.05:
                best = max(best, self._set_down(step, belief, outlook, grasp), key=lambda trial: trial.chance)
        return best

    def _set_down(self, step: SkillCall, belief: Belief, outlook: Outlook, pick: Attempt | None) -> Trial:
        found = self._attempts(step, belief, grasp=pick and pick.parameters, outlook=outlook)
        if isinstance(found, Infeasible):
            return Trial(step, belief, belief, failure=found)
        place = found[0]
        after = _after(belief, step, place)
        if pick is None:
            return Trial(step, belief, after, place.chance, ((step, place),))
        return Trial(step, belief, after, pick.chance * place.chance, ((to_hold(step.thing), pick), (step, place)))

    def _attempts(self, step: SkillCall, belief: Belief, **given: Any) -> list[Attempt] | Infeasible:
        self._left -= 1
        if self._left < 0 or time.monotonic() > self._deadline:
            limit = f"{SAMPLES} samples" if self._left < 0 else f"{SECONDS} seconds"
            raise SearchLimit(f"I found no way in {limit}")
        return step.definition.attempts(self._context.arm, belief, *step.arguments, **given)


def without(belief: Belief, things: Iterable[int]) -> Belief:
    """As if they, and all that they bear, had been taken off the table."""
    gone = {i: replace(belief.things[i], lost=True) for thing in things for i in moving_with(belief, thing)}
    return replace(belief, things=belief.things | gone, held=None if belief.held in gone else belief.held)


def _after(belief: Belief, step: SkillCall, attempt: Attempt) -> Belief:
    """The skill's own prediction, or else that of its effects. What is picked up is simply out of the way."""
    skill = step.definition
    if skill.grasps:
        return without(belief, step.things)
    return skill.predict(belief, attempt, *step.arguments) if skill.predict else imagine(belief, step)
