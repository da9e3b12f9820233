"""Observe: correct the belief by what the cameras show."""

from dataclasses import replace

from ...perception.cameras.coverage import out_of_view
from ..context import Context
from ..knowledge import examine
from ..notes import note_look
from ..state import State, Update


def observe(context: Context, state: State) -> Update:
    context.arm.monitor.constraints = state.goal.constraints
    state.hovering |= state.dry_run  # so that it looks from where the arm is
    holding = state.belief.held is not None
    _look(context, state)
    if holding and state.belief.held is None:
        _look(context, state)  # With the hand found empty, the wrist camera can help to find what fell.
    state.before = state.before or state.belief
    state.samples = {}
    note_look(context, state)
    return {}


def perceive(context: Context, state: State) -> None:
    """One look, from where the arm is."""
    expected = state.belief
    seen = context.perception.look(replace(expected, frames={}))
    state.belief = context.evaluator.note(replace(seen, looks=expected.looks + 1))
    state.unviewed = out_of_view(state.unviewed, seen.frames.values())
    context.arm.see(state.belief)
    examine(context, state, expected.facts)


def _look(context: Context, state: State) -> None:
    if state.belief.held is None and not (state.hold_pose or state.in_place or state.hovering):
        context.arm.rest()
        state.belief = context.arm.monitor.updated(state.belief)
    state.hovering = False
    perceive(context, state)
