"""Observe: correct the belief by what the cameras show."""

from collections.abc import Collection
from contextlib import suppress

from ..perception.belief import Thing
from ..planning.truth import Truth
from ..planning.vocabulary import SIZES
from ..skills.look import LOOK
from ..skills.skill import Infeasible, SkillFailed
from .context import Context
from .notes import note_look
from .state import OK, State, Update
from .wording import step_text


def observe(context: Context, state: State) -> Update:
    holding = context.belief.held is not None
    _look(context)
    if holding and context.belief.held is None:
        _look(context)  # With the hand found empty, the wrist camera can help to find what fell.
    context.before = context.before or context.belief
    context.samples.clear()
    note_look(context)
    return {}


def uncover(context: Context, kinds: Collection[str]) -> bool:
    """Look into each vessel that could be hiding a thing of these kinds. Whether anything new was found."""
    known = set(context.belief.things)
    for vessel in context.belief.unseen if context.method.verifies and not context.posed else ():
        belief = context.belief
        if vessel not in belief.unseen or not _could_hold(belief.things[vessel], kinds):
            continue
        attempt = LOOK.best(context.arm, belief, vessel)
        if isinstance(attempt, Infeasible) or LOOK.ready(belief, vessel) is Truth.FALSE:
            continue
        step = {"call": step_text(belief, LOOK.name, vessel), "language": 1.0, "affordance": attempt.chance}
        step |= {"outcome": "the hand met something", "objects": [vessel], "evidence": "hidden space", "options": []}
        context.steps.append(step)
        with suppress(SkillFailed):
            context.belief = context.senses.perception.look(LOOK.run(context.arm, belief, attempt, vessel))
            step["outcome"] = OK
        context.emit({"event": "step", **step})
    if context.steps:
        context.arm.rest()
        context.belief = context.before = context.arm.located(context.belief)
    return set(context.belief.things) != known


def _could_hold(vessel: Thing, kinds: Collection[str]) -> bool:
    """Whether the smallest of these kinds would go in and not stick out."""
    return any(max(SIZES[kind]) * 0.9 < max(vessel.size[1] * 0.8, vessel.size[2]) for kind in kinds if kind in SIZES)


def _look(context: Context) -> None:
    if context.belief.held is None and not context.posed:
        context.arm.rest()
    context.belief = context.senses.perception.look(context.belief)
