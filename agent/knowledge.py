"""What a program is read against, and what is left for the robot to find out."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..perception.predicates.declared import applies, contents
from ..planning.goal import CONTENTS, NAME, WEIGHT, Need
from ..tools.wording import indefinite
from ..world.belief import Belief
from ..world.predicates import lookup
from ..world.relations import beneath
from .context import Context
from .state import State

NAMING = ("embedding", "resemblance", "close_views", "inspected", "occluded")
"""The fields of an object that a better look changes, and on which it depends what words fit."""
DENSITY = 700
"""Kilograms in a cubic metre, by which an agent without beliefs guesses weights."""


def examine(context: Context, asked: Iterable[tuple[str, int]]) -> None:
    """Have the vision model fill in these facts, and bring the others up to date."""
    belief, examiner, robot = context.belief, context.senses.examiner, context.robot
    able = [key for key in asked if key[1] in belief.things and applies(lookup(key[0]), belief.things[key[1]])]
    if not belief.frames:  # This perception uses no camera, and settles by itself which vessels are empty or open.
        able = [key for key in able if key[0] not in ("empty", "open") or not belief.things[key[1]].hollow]
        if able or belief.facts:
            belief = examiner.note(
                replace(belief, frames={name: robot.capture(name) for name in robot.description.cameras})
            )
    if keys := list(dict.fromkeys([*belief.facts, *able])):
        context.belief = examiner.fill(belief, keys)


def premise(context: Context, state: State) -> Belief:
    """The belief that gives the instruction its meaning.

    Once work has begun, things keep the places that they had then, and what the robot has handled keeps its facts:
    a cup into which it has put a ball is still "the empty cup". What is learned of the others counts.
    """
    now = context.belief
    if state.handled is not None and context.premise:
        now = _since(context.premise, now, set(state.handled))
    settled = [i for i in now.things if i in state.waived or not context.method.belief]
    now = replace(now, things=now.things | {i: replace(now.things[i], inspected=True) for i in settled})
    if context.method.belief:
        return replace(now, unseen=tuple(i for i in now.unseen if i not in state.waived))
    guessed = {thing.id: DENSITY * float(np.prod(thing.size)) for thing in now.things.values()}
    return replace(now, unseen=(), weights=guessed | now.weights)


def known(belief: Belief) -> object:
    """Equal for beliefs that differ only in where things are."""
    facts = {key: fact.truth for key, fact in belief.facts.items()}
    looks = {(i, thing.close_views, thing.inspected, thing.occluded) for i, thing in belief.things.items()}
    return looks, set(belief.unseen), facts, belief.weights


def unknowable(context: Context, need: Need) -> str:
    """Why no skill can reveal it, if none can."""
    thing = context.belief.things[need.thing]
    if need.about in (CONTENTS, WEIGHT, NAME) or applies(lookup(need.about), thing):
        return ""
    return f"I cannot tell whether {indefinite(thing.kind)} is {need.about}."


def left_to_asking(context: Context, need: Need) -> bool:
    """Whether a model with no training for it has seen enough and is unsure, so that more looks would not help."""
    fact = context.belief.facts.get((need.about, need.thing))
    seen = fact is not None and fact.probability is not None
    return seen and context.senses.examiner.asks(context.belief, need.about, need.thing)


def _since(then: Belief, now: Belief, handled: set[int]) -> Belief:
    things = {i: replace(t, **{key: getattr(now.things[i], key) for key in NAMING}) for i, t in then.things.items()}
    for vessel in (i for i in then.things if i not in handled and now.things[i].hollow):
        for thing in contents(now, vessel):
            if thing.id not in things and beneath(now, thing.id)[0].id == vessel:
                things[thing.id] = thing.moved(np.array(now.things[vessel].position), np.array(things[vessel].position))
    fresh = things.keys() - handled
    return replace(
        then,
        things=things,
        unseen=tuple(i for i in then.unseen if i in handled) + tuple(i for i in now.unseen if i in fresh),
        facts={k: f for k, f in then.facts.items() if k[1] in handled}
        | {k: f for k, f in now.facts.items() if k[1] in fresh},
        weights=now.weights | {i: kilos for i, kilos in then.weights.items() if i in handled},
    )
