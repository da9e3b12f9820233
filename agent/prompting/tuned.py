"""The words in which a tuned model is asked for a program and for the next step. Training uses them too."""

import textwrap
from collections.abc import Sequence
from pathlib import Path

from ...models.protocol import Prompt
from ...planning.goal import Need
from ...planning.vocabulary import PLACES
from ...prompts.templates import render
from ...skills.call import SkillCall
from ...tools.step_text import call_text, describe
from ...world.belief import Belief
from ...world.spot import Spot
from .directions import in_table_frame
from .lengths import in_centimetres

DONE = "done()"
INSTRUCTION_CHARACTERS = 110
CONDITIONS = 3
PAST_STEPS = 2


def condition_text(belief: Belief, thing: int, spot: Spot) -> str:
    """An open condition, such as `"red block" inside("blue bowl")`."""
    return f"{describe(belief, thing)} {describe(belief, spot)}"


def conditions(belief: Belief, goal_steps: Sequence[SkillCall], needs: Sequence[Need] = ()) -> list[str]:
    """An unknown is worded as a question, a place as the condition that it brings about, any other as its call."""
    if needs:
        return list(dict.fromkeys(f"{describe(belief, need.thing)} {need.about}?" for need in needs))
    texts = (
        condition_text(belief, goal_step.thing, goal_step.spot)
        if goal_step.definition.sets_down and goal_step.thing is not None and goal_step.spot
        else describe(belief, goal_step)
        for goal_step in goal_steps
    )
    return list(dict.fromkeys(texts))


def normalised(instruction: str) -> str:
    """In the units and the directions that programs use."""
    return in_table_frame(in_centimetres(instruction))


def interpret_prompt(instruction: str, folder: Path | None = None) -> Prompt:
    return render("tuned/interpret", folder, instruction=normalised(instruction))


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
        held=None if belief.held is None else describe(belief, belief.held),
        history=[(call, "ok" if outcome == "ok" else "failed") for call, outcome in history[-PAST_STEPS:]],
    )


def saycan_prompt(instruction: str, belief: Belief, history: Sequence[str], folder: Path | None = None) -> Prompt:
    objects = [thing.name for thing in belief.things.values()]
    return render("tuned/saycan", folder, instruction=instruction, objects=objects, history=history)


def saycan_steps(belief: Belief) -> list[tuple[int, Spot]]:
    """Every pick-and-place pair."""
    things = list(belief.things.values())
    spots = [Spot(relation="inside" if thing.hollow else "on", anchor=thing.id) for thing in things]
    spots += [Spot(relation="at", point=point, tolerance=0.05, pile=True) for point in PLACES.values()]
    return [(thing.id, spot) for thing in things for spot in spots if spot.anchor != thing.id]


def saycan_text(belief: Belief, thing: int, spot: Spot) -> str:
    """Such as `put("red block", inside("blue bowl"))`."""
    return call_text(belief, "put", thing, spot)
