"""The tools that repeat, correct, adjust and undo the last command."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from ...planning.vocabulary import DIRECTIONS
from ..dispatch import invoke
from ..goals.building import take_up
from ..goals.clauses import state_goal
from ..goals.undo import last_undoable, origins
from ..memory import MAX_COMMANDS, Command
from ..registry import builtin
from ..resolving.corrections import bearing_of, corrected, opposite, with_chosen_things
from ..resolving.places import locate, metres, with_target
from ..resolving.things import as_group
from ..session import Session
from ..stops import Ask, Refuse, Rerun
from ..values import Act, Distance, Group, Place, Target

_NUDGES = {"little": 15.0, "lot": 90.0}  # degrees


@builtin
def again(session: Session, change: Target = None) -> None:
    """The last command once more, or with other things, or to another place."""
    memory = session.memory
    if _is_about_unfinished(session, change):
        return resume(session)
    if memory.query and not session.acts and not session.answers and not isinstance(change, Place):
        subject = {} if change is None else {"subject": as_group(session, change, "all")}
        raise Rerun(memory.query.model_copy(update={"answers": {"again": (), **subject}}))
    acts = list(session.acts or memory.unmet or _last(session).acts)
    if _only_undo(acts) and change is None:
        return undo(session)
    if acts[-1].verb == "undo":
        acts = list(next((c.acts for c in reversed(memory.commands) if c.acts[-1].verb != "undo"), acts))
    acts = [act for act in acts if act.verb != "undo"]
    if not acts:
        raise Ask("What would you like me to do?")
    if change is not None:
        k, changed = corrected(session, acts, change)
        same = [act for act in acts if act.things.ids == acts[k].things.ids]
        new_subject = changed.things.ids != acts[k].things.ids and acts[k].verb != "swap"
        acts = [act.model_copy(update={"things": changed.things}) for act in same] if new_subject else [changed]
    for act in acts:
        state_goal(session, act)
    return None


@builtin
def resume(session: Session) -> None:
    """Finish the command that was stopped or that failed: "continue", "carry on"."""
    if session.memory.unfinished is None:
        session.say("There is nothing to finish.")
    elif not session.acts:
        take_up(session, session.memory.unfinished)
    elif not session.resumed:
        raise Refuse("I can finish the last command before another, but not after it.")


@builtin
def instead(session: Session, change: Target) -> None:
    """Correct the last command: other things, another place or direction, or "back" for the other way."""
    if session.memory.pending and (session.memory.pending.key or session.memory.pending.alternatives):
        return invoke(session, session.tools["choose"], [change], {})
    if session.memory.unmet or session.memory.query:
        return again(session, change)
    command = _last(session)
    if command.acts[-1].verb == "undo":
        return again(session, change)
    acts = [act for act in command.acts if act.verb != "undo"]
    if isinstance(change, Group) and change.rest and acts[-1].things.number == 1:  # one thing is corrected by one
        change = change.model_copy(update={"mode": "the"})
    k, act = corrected(session, acts, change)
    old = [i for i in acts[k].things.ids if i in command.subjects]
    resent = act.things.ids if act.verb in ("put", "pick", "stack", "arrange", "gather", "move", "push") else ()
    if wrong := tuple(i for i in old if i not in resent):
        state_goal(session, Act(verb="undo", things=Group(ids=wrong)))
    if act.verb in ("move", "push"):  # the distance counts from where they first stood
        for origin in origins(session, command):
            if origin.thing in resent and origin.thing in old:
                thing = replace(session.future.things[origin.thing], position=origin.position)
                session.future = session.future.with_thing(thing)
    if act.verb == "move_gripper":
        session.future = replace(session.future, gripper=command.gripper)
    return state_goal(session, act)


@builtin
def more(session: Session, distance: Distance = "little") -> None:
    """Further the same way. After a turn, the number is degrees."""
    if distance == "little" and session.after_stop:
        return resume(session)
    return _continue(session, distance, forwards=True)


@builtin
def less(session: Session, distance: Distance = "little") -> None:
    """Part of the way back."""
    _continue(session, distance, forwards=False)


@builtin
def reshape(session: Session, scale: Annotated[float, Field(gt=0, le=100)] = 1, angle: float = 0) -> None:
    """Scale or turn the shape that was last arranged."""
    acts = [act for command in session.memory.commands if not command.undone for act in command.acts] + session.acts
    act = next((each for each in reversed(acts) if each.verb in ("arrange", "gather")), None)
    if act is None or not isinstance(act.size, float):
        raise Refuse("I have not arranged a shape yet.")
    around = act.places if act.places and act.places[0].things and act.places[0].relation == "at" else ()
    reshaped = act.model_copy(update={"size": act.size * scale, "degrees": act.degrees + angle, "places": around})
    try:
        state_goal(session, reshaped)
    except Refuse:
        if scale == 1 or len(session.acts) > 1:
            raise
        session.restart()  # as far that way as will fit
        state_goal(session, reshaped.model_copy(update={"size": "small" if scale < 1 else "big"}))
        if not isinstance(size := session.acts[-1].size, float) or (size - act.size) * np.sign(scale - 1) < 0.5:
            raise


@builtin
def undo(session: Session, n: Annotated[int, Field(ge=1, le=MAX_COMMANDS)] = 1) -> None:
    """Put back what the last n commands moved."""
    for _ in range(n):
        _undo_one(session)


def _undo_one(session: Session) -> None:
    if not _only_undo(session.acts):  # it takes back this program's own commands
        session.restart()
        return
    skip = len(session.acts)
    command = last_undoable(session, skip)
    ids = [old.thing for old in origins(session, command)] + [i for i, _ in command.turned]
    state_goal(session, Act(verb="undo", things=Group(ids=tuple(dict.fromkeys(ids)), named=True), skip=skip))
    if not session.goal.clauses:
        session.say("The last command moved nothing.")


def _is_about_unfinished(session: Session, change: Target) -> bool:
    """Whether "again" or "the rest" means the unfinished command, and not a question or a refusal that came after."""
    memory = session.memory
    if memory.unfinished is None or session.acts or memory.query or memory.unmet not in ((), memory.unfinished.acts):
        return False
    return change is None or session.after_stop and isinstance(change, Group) and change.rest and change.words == "one"


def _only_undo(acts: Sequence[Act]) -> bool:
    return all(act.verb == "undo" for act in acts)


def _last(session: Session) -> Command:
    if not session.memory.commands:
        raise Ask("I have not done anything yet. What would you like me to do?")
    return session.memory.commands[-1]


def _continue(session: Session, distance: Distance, forwards: bool) -> None:
    """The last command taken further, or partly back: a shape is scaled, a turn turned on, anything else moved."""
    act = with_chosen_things(session, _last(session).acts[-1])
    if act.verb in ("arrange", "gather"):
        return reshape(session, 1.25 if forwards == (act.verb == "arrange") else 0.8)
    if act.verb == "turn":
        degrees = _NUDGES[distance] if isinstance(distance, str) else distance
        act = act.model_copy(update={"degrees": float(np.copysign(degrees, act.degrees))})
        return state_goal(session, act if forwards else opposite(session, act))
    verb = act.verb if act.verb in ("push", "move_gripper") else "move"
    relative = act.heading or act.places and act.places[0].relation in ("toward", "away_from")
    if not forwards and distance == "little" and relative and metres(act.distance) < 0.1:
        distance = metres(act.distance) * 50  # half of it, in centimetres
    step = act.model_copy(update={"verb": verb, "distance": distance})
    if bearing := bearing_of(act):
        step = with_target(session, step, next(name for name, xy in DIRECTIONS.items() if xy == bearing))
    elif act.verb == "pick":
        step = with_target(session, step, "up")
    elif not relative:
        if not act.places or act.places[0].relation not in ("near", "at"):
            raise Ask("Which way, and how far?")
        step = with_target(session, step, Place(relation="toward", places=(locate(session, act.places[0]),)))
    return state_goal(session, step if forwards else opposite(session, step))
