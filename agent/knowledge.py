"""What a program is read against, and what is left for the robot to find out."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..perception.predicates.declared import applies, contents
from ..planning.goal import CONTENTS, NAME, WEIGHT, Need
from ..skills.call import SkillCall
from ..skills.library import SKILLS
from ..skills.skill import SIGHT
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


def examine(context: Context, state: State, asked: Iterable[tuple[str, int]]) -> None:
    """Have the vision model fill in these facts, and bring the others up to date."""
    belief, evaluator, robot = state.belief, context.evaluator, context.robot
    able = [key for key in asked if key[1] in belief.things and applies(lookup(key[0]), belief.things[key[1]])]
    if not belief.frames:  # This perception uses no camera, and settles by itself which vessels are empty or open.
        able = [key for key in able if key[0] not in ("empty", "open") or not belief.things[key[1]].hollow]
        if able or belief.facts:
            belief = evaluator.note(
                replace(belief, frames={name: robot.capture(name) for name in robot.description.cameras})
            )
    if keys := list(dict.fromkeys([*belief.facts, *able])):
        state.belief = evaluator.fill(belief, keys)


def premise(context: Context, state: State) -> Belief:
    """The belief that gives the instruction its meaning.

    Once work has begun, things keep the places that they had then, and what the robot has handled keeps its facts:
    a cup into which it has put a ball is still "the empty cup". What is learned of the others counts.
    """
    now = state.belief
    if state.handled is not None and state.premise:
        now = _since(state.premise, now, set(state.handled))
    settled = [i for i in now.things if i in state.unresolved or not context.method.belief]
    now = replace(now, things=now.things | {i: replace(now.things[i], inspected=True) for i in settled})
    if context.method.belief:
        return replace(now, unseen=tuple(i for i in now.unseen if i not in state.unresolved))
    guessed = {thing.id: DENSITY * float(np.prod(thing.size)) for thing in now.things.values()}
    return replace(now, unseen=(), weights=guessed | now.weights)


def revealing(need: Need) -> list[SkillCall]:
    """The steps that would find it out."""
    sense = need.about if need.about in (WEIGHT, NAME) else SIGHT
    return [SkillCall(skill=skill.name, thing=need.thing) for skill in SKILLS.values() if skill.reveals == sense]


def known(belief: Belief) -> object:
    """Equal for beliefs that differ only in where things are."""
    facts = {key: fact.truth for key, fact in belief.facts.items()}
    looks = {(i, thing.close_views, thing.inspected, thing.occluded) for i, thing in belief.things.items()}
    return looks, set(belief.unseen), facts, belief.weights


def unknowable(state: State, need: Need) -> str:
    """Why no skill can reveal it, if none can."""
    thing = state.belief.things[need.thing]
    if need.about in (CONTENTS, WEIGHT, NAME) or applies(lookup(need.about), thing):
        return ""
    return f"I cannot tell whether {indefinite(thing.kind)} is {need.about}."


def left_to_asking(context: Context, state: State, need: Need) -> bool:
    """Whether a model with no training for it has seen enough and is unsure, so that more looks would not help."""
    fact = state.belief.facts.get((need.about, need.thing))
    seen = fact is not None and fact.probability is not None
    return seen and context.evaluator.asks(state.belief, need.about, need.thing)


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
