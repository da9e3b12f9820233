"""The words in which a tuned model is asked for the next step. Training and the agent both use these."""

import textwrap
from collections.abc import Sequence
from pathlib import Path

from ..models.protocol import Prompt
from ..perception.belief import Belief
from ..planning.spot import Spot
from ..planning.vocabulary import PLACES
from ..prompts.templates import render

DONE = "done()"
INSTRUCTION_CHARACTERS = 110
CONDITIONS = 3
PAST_STEPS = 2

Argument = int | Spot | float | tuple[float, ...]
"""A track id, a spot, degrees or a point."""


def argument_text(belief: Belief, argument: Argument) -> str:
    if isinstance(argument, int):
        return f'"{belief.things[argument].name}"'
    if isinstance(argument, float):
        return f"{argument:.0f}"
    if not isinstance(argument, Spot):
        return f"({', '.join(f'{value:.2f}' for value in argument)})"
    if argument.anchor is not None:
        return f"{argument.relation}({argument_text(belief, argument.anchor)})"
    if argument.point is None:
        return "table()"
    named = next((name for name, point in PLACES.items() if point == argument.point), None)
    return f'at("{named}")' if named else f"at{argument_text(belief, argument.point)}"


def step_text(belief: Belief, skill: str, *arguments: Argument) -> str:
    """An option, such as `place("red block", inside("blue bowl"))`."""
    return f"{skill}({', '.join(argument_text(belief, argument) for argument in arguments)})"


def condition_text(belief: Belief, thing: int, spot: Spot) -> str:
    """An open condition, such as `"red block" inside("blue bowl")`."""
    return f"{argument_text(belief, thing)} {argument_text(belief, spot)}"


def weigh_prompt(
    instruction: str,
    belief: Belief,
    conditions: Sequence[str],
    history: Sequence[tuple[str, str]],
    folder: Path | None = None,
) -> Prompt:
    """`history` is this turn's steps, each a call and its outcome: "ok", or why it failed."""
    return render(
        "tuned/weigh",
        folder,
        instruction=textwrap.shorten(instruction, INSTRUCTION_CHARACTERS, placeholder=" ..."),
        conditions=conditions[:CONDITIONS],
        held=None if belief.held is None else argument_text(belief, belief.held),
        history=[(call, "ok" if outcome == "ok" else "failed") for call, outcome in history[-PAST_STEPS:]],
    )


def saycan_prompt(instruction: str, belief: Belief, history: Sequence[str], folder: Path | None = None) -> Prompt:
    objects = [thing.name for thing in belief.things.values()]
    return render("tuned/saycan", folder, instruction=instruction, objects=objects, history=history)


def saycan_steps(belief: Belief) -> list[tuple[int, Spot]]:
    """Every pick-and-place pair. Each is worded `step_text(belief, "put", thing, spot)`; `DONE` joins them."""
    things = list(belief.things.values())
    spots = [Spot(relation="inside" if thing.hollow else "on", anchor=thing.id) for thing in things]
    spots += [Spot(relation="at", point=point, tolerance=0.05, pile=True) for point in PLACES.values()]
    return [(thing.id, spot) for thing in things for spot in spots if spot.anchor != thing.id]
