"""Finishing a command that was stopped. Its goal is kept, so distances still count from where things first stood."""

import re
from typing import TYPE_CHECKING

from ..planning.goal import Goal
from .memory import Memory
from .stops import Refuse
from .values import Act, Place
from .wording import named

if TYPE_CHECKING:
    from .session import Session

RESUME = "resume()"


def is_stopped(session: "Session") -> bool:
    """Whether a follow-up that begins a program is about a command that was stopped."""
    unfinished = session.memory.unfinished
    return unfinished is not None and not unfinished.failed and not session.acts


def is_repeat(memory: Memory, program: str, acts: tuple[Act, ...], goal: Goal) -> bool:
    """Whether the program asks for just what the command did that was stopped part of the way through."""
    old = memory.unfinished
    if old is None or old.failed or not old.begun or program == RESUME:
        return False
    if program == old.program and not memory.pointed and not re.search(r"\b(it|held|others|again)\(", program):
        return True
    nothing_new = set(goal.maintain) <= set(old.goal.maintain) and set(goal.answer) <= set(old.goal.answer)
    return bool(acts) and nothing_new and list(map(_meaning, acts)) == list(map(_meaning, old.acts))


def without(session: "Session", barred: set[int]) -> None:
    """Take out of the resumed commands what the user has since said to leave alone."""
    for k, act in enumerate(session.acts):
        if lost := sorted(barred.intersection(act.things.ids)):
            ids = tuple(i for i in act.things.ids if i not in barred)
            if act.things.named or not ids:
                raise Refuse(f"I am to leave {named(session.belief, lost)} alone.")
            session.acts[k] = act.model_copy(update={"things": act.things.model_copy(update={"ids": ids})})


def _meaning(act: Act) -> object:
    """The act, less the words that it was said in and what depends on where things stand."""
    things = act.things.ids if act.things.ordered and act.verb != "swap" else sorted(act.things.ids)
    rest = act.model_dump(exclude={"things", "places", "other"})
    return list(things), act.things.number, [_place(each) for each in act.places], act.other and act.other.ids, rest


def _place(place: Place) -> object:
    where = place.things.ids if place.things else place.point
    return place.relation, where, [_place(each) for each in place.places], place.part, place.distance
