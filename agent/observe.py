"""Observe: correct the belief by what the cameras show."""

from .context import Context
from .state import State, Update


def observe(context: Context, state: State) -> Update:
    holding = context.belief.held is not None
    _look(context)
    if holding and context.belief.held is None:
        _look(context)  # With the hand found empty, the wrist camera can help to find what fell.
    context.before = context.before or context.belief
    context.samples.clear()
    return {}


def _look(context: Context) -> None:
    if context.belief.held is None and not context.posed:
        context.arm.rest()
    context.belief = context.perception.look(context.belief)
