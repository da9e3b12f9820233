"""Finishing a command that was stopped. Its goal is kept, so distances still count from where things first stood."""

import re

from ..planning.goal import Goal
from .memory import Memory
from .values import Act, Place

RESUME = "resume()"


def is_repeat(memory: Memory, program: str, acts: tuple[Act, ...], goal: Goal) -> bool:
    """Whether the program asks for just what the command did that was stopped part of the way through."""
    old = memory.unfinished
    if old is None or old.failed or not old.begun or program == RESUME:
        return False
    if program == old.program and not memory.pointed and not re.search(r"\b(it|held|others|again)\(", program):
        return True
    nothing_new = set(goal.maintain) <= set(old.goal.maintain) and set(goal.answer) <= set(old.goal.answer)
    return bool(acts) and nothing_new and list(map(_meaning, acts)) == list(map(_meaning, old.acts))


def _meaning(act: Act) -> object:
    """The act, less the words that it was said in and what depends on where things stand."""
    things = act.things.ids if act.things.ordered and act.verb != "swap" else sorted(act.things.ids)
    rest = act.model_dump(exclude={"things", "places", "other"})
    return list(things), act.things.number, [_place(each) for each in act.places], act.other and act.other.ids, rest


def _place(place: Place) -> object:
    where = place.things.ids if place.things else place.point
    return place.relation, where, [_place(each) for each in place.places], place.part, place.distance
