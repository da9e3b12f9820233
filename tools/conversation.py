"""The tools that repeat, correct and take back commands, and that answer the robot's questions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, NoReturn

import numpy as np
from pydantic import Field

from ..perception.relations import BEARINGS
from ..planning.vocabulary import DIRECTIONS
from .commands import HEADINGS, aimed, put
from .enact import enact, inverted
from .filters import narrowed
from .finding import find, group, present, singled_out
from .memory import Alternative, Command, Pending
from .moving import last_undoable, origins
from .registry import builtin
from .session import Session
from .spots import as_places, as_point, locate, metres, part_name
from .stops import Ask, Refuse, Rerun
from .values import Act, Distance, Group, Place, Target
from .wording import named

_NUDGES = {"little": 15.0, "lot": 90.0}  # degrees


@builtin
def again(session: Session, change: Target = None) -> None:
    """The last command once more, or with other things, or to another place."""
    memory = session.memory
    if memory.query and not session.acts and not session.answers and not isinstance(change, Place):
        subject = {} if change is None else {"subject": group(session, change, "all")}
        raise Rerun(
            Pending(
                instruction=memory.query.instruction, program=memory.query.program, answers={"again": (), **subject}
            )
        )
    acts = list(session.acts or memory.unmet or _last(session).acts)
    if acts[-1].verb == "undo" and len(acts) == 1 and change is None:
        return undo(session)
    if acts[-1].verb == "undo":
        acts = list(next((c.acts for c in reversed(memory.commands) if c.acts[-1].verb != "undo"), acts))
    acts = [act for act in acts if act.verb != "undo"]
    if change is not None:
        k, changed = _changed(session, acts, change)
        same = [act for act in acts if act.things.ids == acts[k].things.ids]
        new_subject = changed.things.ids != acts[k].things.ids and acts[k].verb != "swap"
        acts = [act.model_copy(update={"things": changed.things}) for act in same] if new_subject else [changed]
    for act in acts:
        enact(session, act)
    return None


@builtin
def instead(session: Session, change: Target) -> None:
    """Correct the last command: other things, another place or direction, or "back" for the other way."""
    if session.memory.pending and (session.memory.pending.key or session.memory.pending.alternatives):
        return choose(session, change)
    if session.memory.unmet or session.memory.query:
        return again(session, change)
    command = _last(session)
    if command.acts[-1].verb == "undo":
        return again(session, change)
    acts = [act for act in command.acts if act.verb != "undo"]
    if isinstance(change, Group) and change.rest and acts[-1].things.number == 1:  # one thing is corrected by one
        change = change.model_copy(update={"mode": "the"})
    k, act = _changed(session, acts, change)
    old = [i for i in acts[k].things.ids if i in command.subjects]
    resent = act.things.ids if act.verb in ("put", "pick", "stack", "arrange", "gather", "move", "push") else ()
    if wrong := tuple(i for i in old if i not in resent):
        enact(session, Act(verb="undo", things=Group(ids=wrong)))
    if act.verb in ("move", "push"):  # the distance counts from where they first stood
        for origin in origins(session, command):
            if origin.thing in resent and origin.thing in old:
                thing = replace(session.future.things[origin.thing], position=origin.position)
                session.future = session.future.with_thing(thing)
    if act.verb == "move_gripper":
        session.future = replace(session.future, gripper=command.gripper)
    return enact(session, act)


@builtin
def more(session: Session, distance: Distance = "little") -> None:
    """Further the same way. After a turn, the number is degrees."""
    _continue(session, distance, forwards=True)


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
        enact(session, reshaped)
    except Refuse:
        if scale == 1 or len(session.acts) > 1:
            raise
        session.restart()  # as far that way as will fit
        enact(session, reshaped.model_copy(update={"size": "small" if scale < 1 else "big"}))
        if not isinstance(size := session.acts[-1].size, float) or (size - act.size) * np.sign(scale - 1) < 0.5:
            raise


@builtin
def undo(session: Session) -> None:
    """Put back what the last command moved."""
    if session.acts:
        session.restart()
        return
    command = last_undoable(session)
    ids = [old.thing for old in origins(session, command)] + [i for i, _ in command.turned]
    enact(session, Act(verb="undo", things=Group(ids=tuple(dict.fromkeys(ids)), named=True)))
    if not session.goal.clauses:
        session.say("The last command moved nothing.")


@builtin
def choose(session: Session, choice: Target) -> None:
    """A bare answer to the robot's question: things, a place, or the number of an option."""
    pending = session.memory.pending
    if pending and pending.alternatives:
        raise Rerun(Pending(instruction=pending.instruction, program=_alternative(session, pending, choice).program))
    if (pending is None or not pending.key) and session.belief.held is not None and _is_destination(session, choice):
        return put(session, Group(ids=(session.belief.held,), named=True), choice)
    if pending is None or not pending.key:
        if isinstance(choice, int | Place) or pending is None and not (session.memory.commands or session.memory.unmet):
            raise Ask("What would you like me to do?")
        if pending is None:
            return again(session, choice)
        session.topic = singled_out(session, present(group(session, choice))).ids
        raise Ask(f"What should I do with {named(session.belief, session.topic)}?")
    if isinstance(choice, int):
        answer = Group(ids=(_numbered(pending, pending.choices, choice),))
    elif not pending.choices:
        answer = as_places(session, choice)
    elif place := choice if isinstance(choice, Place) else as_point(choice):
        offered = place.things if place.things and set(place.things.ids) <= set(pending.choices) else None
        answer = offered or find(session, Group(ids=pending.choices), "the", [place])
    else:
        answer = group(session, choice)
    if isinstance(answer, Group) and not answer.ids:
        raise Ask(f"{answer.missing} {pending.question}", key="again")
    raise Rerun(pending.model_copy(update={"answers": pending.answers | {pending.key: answer}}))


@builtin
def confirm(session: Session, yes: bool) -> None:
    """Yes or no to the robot's question."""
    pending = session.memory.pending
    if pending and yes and len(pending.alternatives) == 1:
        raise Rerun(Pending(instruction=pending.instruction, program=pending.alternatives[0].program))
    if pending and yes:
        raise Ask(pending.question, key="again")
    session.say("All right.")


@builtin
def cancel(session: Session) -> None:
    """Never mind; stop."""
    session.restart()
    session.say("All right, I will not do anything.")


@builtin
def ask(session: Session, question: str = "") -> None:
    """The command is too vague to act on."""
    raise Ask(question[:500] or "What exactly would you like me to do?")


@builtin
def decline(session: Session, reason: str = "") -> None:
    """It is not a command for a robot arm."""
    raise Refuse(
        reason[:500] or "I cannot do that. I can move the things on this table and answer questions about them."
    )


def _last(session: Session) -> Command:
    if not session.memory.commands:
        raise Ask("I have not done anything yet. What would you like me to do?")
    return session.memory.commands[-1]


def _handled(session: Session, act: Act) -> Act:
    """The act, with "a block" replaced by the block that was chosen."""
    subjects = [i for command in session.memory.commands[-1:] for i in command.subjects if i in act.things.ids]
    if act.things.mode != "any" or not subjects or session.memory.unmet:
        return act
    return act.model_copy(update={"things": Group(ids=tuple(subjects), named=True)})


def _changed(session: Session, acts: Sequence[Act], change: Any) -> tuple[int, Act]:
    """Which of the acts a correction is about, and that act corrected."""
    last, act = len(acts) - 1, _handled(session, acts[-1])
    if change == "back" and len(acts) == 1 and _is_one_on_another(session, act):
        return last, inverted(act)
    if change == "back":
        return last, _reversed(session, act)
    if isinstance(change, int | float):
        update = {"degrees": np.copysign(change, act.degrees * change)} if act.verb == "turn" else {"distance": change}
        return last, Act.model_validate(act.model_dump() | update)
    if isinstance(change, str) and part_name(change) in HEADINGS:
        return last, _redirected(session, act, part_name(change))
    if isinstance(change, Place) or as_point(change) or isinstance(change, list) and isinstance(change[0], Place):
        places = as_places(session, change)
        if act.verb in ("move", "push", "put", "move_gripper"):
            return last, aimed(session, act.model_copy(update={"pairing": "any"}), list(places))
        return last, act.model_copy(
            update={"verb": act.verb if act.verb in ("stack", "arrange") else "put", "places": places}
        )
    return _other_things(session, acts, change)


def _is_destination(session: Session, choice: Any) -> bool:
    """A place, or a bare vessel."""
    if isinstance(choice, int):
        return False
    place = as_places(session, choice)[:1]
    if not place or place[0].things is None or isinstance(choice, Place):
        return bool(place)
    return all(session.belief.things[i].hollow for i in place[0].things.ids)


def _is_one_on_another(session: Session, act: Act) -> bool:
    base = act.places[0].things if act.verb == "put" and [p.relation for p in act.places] == ["on"] else None
    return bool(base and len(base.ids) == len(act.things.ids) == 1 and not session.belief.things[base.ids[0]].hollow)


def _other_things(session: Session, acts: Sequence[Act], change: Any) -> tuple[int, Act]:
    """New things replace those of their own kind: the subject first, else the reference of the place."""
    belief, things = session.belief, present(group(session, change))

    def kinds(each: Group | None) -> set[str]:
        return {belief.things[i].kind for i in each.ids} if each else set()

    def reference(act: Act) -> Group | None:
        return next((each.things for p in act.places for each in (p, *p.places) if each.things), None)

    k = max(
        range(len(acts)), key=lambda k: (bool(kinds(things) & (kinds(acts[k].things) | kinds(reference(acts[k])))), k)
    )
    act, anchor = acts[k], reference(acts[k])
    if anchor and things.ids == act.things.ids and things.words.endswith("one"):
        things = present(find(session, things.words, "the", kinds=kinds(anchor)))
    vessel = all(belief.things[i].hollow for i in things.ids)
    is_subject = bool(kinds(things) & kinds(act.things)) or not act.things.ids and act.verb != "move_gripper"
    if anchor is not None and not is_subject:
        into = vessel and act.places[0].relation in ("inside", "on")
        is_subject = bool(anchor.ids and not kinds(things) & kinds(anchor) and not into and act.things.ids)
    if anchor is not None and (not is_subject or not anchor.ids and act.things.ids):
        place = act.places[0]
        if place.relation == "at":
            place = locate(session, things)
        elif place.things is None:
            place = place.model_copy(update={"places": (locate(session, things), *place.places[1:])})
        else:
            relation = "on" if place.relation == "inside" else place.relation
            place = place.model_copy(update={"things": things, "relation": relation})
        return k, _handled(session, act).model_copy(update={"places": (place,)})

    things = singled_out(session, things)
    if act.things.ordered and len(things.ids) == 1 and act.verb != "put":
        things = act.things.model_copy(update={"ids": tuple(dict.fromkeys([*act.things.ids[:-1], *things.ids]))})
    handled = [belief.things[i] for i in _handled(session, act).things.ids]
    places = tuple(narrowed(belief, p, handled) if p.things and act.pairing == "any" else p for p in act.places)
    return k, act.model_copy(update={"things": things, "places": places, "size": None})


def _redirected(session: Session, act: Act, direction: str) -> Act:
    if act.verb == "turn" and direction in ("left", "right"):
        return act.model_copy(update={"degrees": abs(act.degrees) * (1 if direction == "left" else -1)})
    place = act.places[0] if act.places else None
    relation = next((name for name, bearing in BEARINGS.items() if bearing == DIRECTIONS.get(direction)), None)
    if place and place.relation in (*BEARINGS, "near") and relation:
        return act.model_copy(update={"places": (place.model_copy(update={"relation": relation}),)})
    if act.verb in ("put", "stack", "arrange") and direction in DIRECTIONS:
        return act.model_copy(update={"places": (locate(session, direction),)})
    verb = act.verb if act.verb in ("push", "move_gripper") else "move"
    return aimed(session, act.model_copy(update={"verb": verb}), direction)


def _reversed(session: Session, act: Act) -> Act:
    if act.verb == "turn":
        return act.model_copy(update={"degrees": -act.degrees})
    if act.heading:
        return act.model_copy(update={"heading": tuple(-part + 0 for part in act.heading)})
    if act.things.ordered and act.verb in ("stack", "arrange"):
        return act.model_copy(update={"things": act.things.model_copy(update={"ids": act.things.ids[::-1]})})
    if act.places and (relation := act.places[0].relation) in ("toward", "away_from"):
        opposite = "toward" if relation == "away_from" else "away_from"
        return act.model_copy(update={"places": (act.places[0].model_copy(update={"relation": opposite}),)})
    if bearing := _bearing(act):
        return _redirected(session, act, next(name for name, xy in DIRECTIONS.items() if not np.add(xy, bearing).any()))
    raise Ask("Which way do you mean?")


def _bearing(act: Act) -> tuple[int, int] | None:
    return BEARINGS.get(act.places[0].relation) or DIRECTIONS.get(act.places[0].name) if act.places else None


def _continue(session: Session, distance: Distance, forwards: bool) -> None:
    act = _handled(session, _last(session).acts[-1])
    if act.verb in ("arrange", "gather"):
        return reshape(session, 1.25 if forwards == (act.verb == "arrange") else 0.8)
    if act.verb == "turn":
        degrees = _NUDGES[distance] if isinstance(distance, str) else distance
        act = act.model_copy(update={"degrees": float(np.copysign(degrees, act.degrees))})
        return enact(session, act if forwards else _reversed(session, act))
    verb = act.verb if act.verb in ("push", "move_gripper") else "move"
    relative = act.heading or act.places and act.places[0].relation in ("toward", "away_from")
    if not forwards and distance == "little" and relative and metres(act.distance) < 0.1:
        distance = metres(act.distance) * 50
    step = act.model_copy(update={"verb": verb, "distance": distance})
    if bearing := _bearing(act):
        step = aimed(session, step, next(name for name, xy in DIRECTIONS.items() if xy == bearing))
    elif act.verb == "pick":
        step = aimed(session, step, "up")
    elif not relative:
        if not act.places or act.places[0].relation not in ("near", "at"):
            raise Ask("Which way, and how far?")
        step = aimed(session, step, Place(relation="toward", places=(locate(session, act.places[0]),)))
    return enact(session, step if forwards else _reversed(session, step))


def _numbered(pending: Pending, options: Sequence[Any], number: int) -> Any:
    if not 1 <= abs(number) <= len(options):
        _ask_again(pending)
    return options[number - 1 if number > 0 else number]


def _alternative(session: Session, pending: Pending, choice: Any) -> Alternative:
    if isinstance(choice, int):
        return _numbered(pending, pending.alternatives, choice)
    place = choice if isinstance(choice, Place) else as_point(choice)
    things = place.things if place else group(session, choice, "all")

    def agreement(each: Alternative) -> int:
        mentioned = {*each.things, *(i for p in each.places if p.things for i in p.things.ids)}
        alike = place is not None and any((p.relation, p.name) == (place.relation, place.name) for p in each.places)
        return alike + 2 * (things is not None and bool(mentioned & set(things.ids)))

    scores = [agreement(each) for each in pending.alternatives]
    if max(scores) == 0 or scores.count(max(scores)) > 1:
        _ask_again(pending)
    return pending.alternatives[scores.index(max(scores))]


def _ask_again(pending: Pending) -> NoReturn:
    raise Ask(f"I did not follow that. {pending.question}", key="again")
