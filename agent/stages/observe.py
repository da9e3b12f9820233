"""Observe: correct the belief by what the cameras show."""

from dataclasses import replace

from ...perception.cameras.coverage import out_of_view
from ..context import Context
from ..knowledge import examine
from ..notes import note_look
from ..state import State, Update


def observe(context: Context, state: State) -> Update:
    context.arm.monitor.constraints = state.goal.constraints
    context.hovering |= state.dry_run  # so that it looks from where the arm is
    holding = context.belief.held is not None
    _look(context)
    if holding and context.belief.held is None:
        _look(context)  # With the hand found empty, the wrist camera can help to find what fell.
    context.before = context.before or context.belief
    context.samples.clear()
    note_look(context)
    return {}


def perceive(context: Context) -> None:
    """One look, from where the arm is."""
    expected, senses = context.belief, context.senses
    seen = senses.perception.look(replace(expected, frames={}))
    context.belief = senses.examiner.note(replace(seen, looks=expected.looks + 1))
    context.unviewed = out_of_view(context.unviewed, seen.frames.values())
    context.arm.see(context.belief)
    examine(context, expected.facts)


def _look(context: Context) -> None:
    if context.belief.held is None and not context.posed and not context.hovering:
        context.arm.rest()
        context.belief = context.arm.monitor.updated(context.belief)
    context.hovering = False
    perceive(context)
