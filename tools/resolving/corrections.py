"""Works out what a correction such as "no, the green one" or "the other way" makes of an earlier command."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...perception.recognition.words import matches
from ...planning.vocabulary import DIRECTIONS
from ...world.relations import BEARINGS
from ...world.truth import Truth
from ..session import Session
from ..stops import Ask
from ..values import Act, Group, Place
from .filters import narrowed
from .places import HEADINGS, as_places, as_point, is_place, locate, part_name, with_target
from .things import as_group, existing, find, singled_out


def corrected(session: Session, acts: Sequence[Act], change: Any) -> tuple[int, Act]:
    """Which of the acts a correction is about, and that act corrected."""
    last, act = len(acts) - 1, with_chosen_things(session, acts[-1])
    if change == "back" and len(acts) == 1 and _is_one_on_another(session, act):
        return last, act.inverted()
    if change == "back":
        return last, opposite(session, act)
    if isinstance(change, int | float):
        update = {"degrees": np.copysign(change, act.degrees * change)} if act.verb == "turn" else {"distance": change}
        return last, Act.model_validate(act.model_dump() | update)
    if isinstance(change, str) and part_name(change) in HEADINGS:
        return last, _redirected(session, act, part_name(change))
    if as_point(change) or is_place(change):
        places = as_places(session, change)
        if act.verb in ("move", "push", "put", "move_gripper"):
            return last, with_target(session, act.model_copy(update={"pairing": "any"}), list(places))
        verb = act.verb if act.verb in ("stack", "arrange") else "put"
        return last, act.model_copy(update={"verb": verb, "places": places})
    return _other_things(session, acts, change)


def with_chosen_things(session: Session, act: Act) -> Act:
    """The act, with "a block" replaced by the block that was chosen."""
    subjects = [i for command in session.memory.commands[-1:] for i in command.subjects if i in act.things.ids]
    if act.things.mode != "any" or not subjects or session.memory.unmet:
        return act
    return act.model_copy(update={"things": Group(ids=tuple(subjects), named=True)})


def opposite(session: Session, act: Act) -> Act:
    """The act the other way. Raises `Ask` if it has no direction."""
    if act.verb == "turn":
        return act.model_copy(update={"degrees": -act.degrees})
    if act.heading:
        return act.model_copy(update={"heading": tuple(-part + 0 for part in act.heading)})
    if act.things.ordered and act.verb in ("stack", "arrange"):
        return act.model_copy(update={"things": act.things.model_copy(update={"ids": act.things.ids[::-1]})})
    if act.places and (relation := act.places[0].relation) in ("toward", "away_from"):
        other = "toward" if relation == "away_from" else "away_from"
        return act.model_copy(update={"places": (act.places[0].model_copy(update={"relation": other}),)})
    if bearing := bearing_of(act):
        return _redirected(session, act, next(name for name, xy in DIRECTIONS.items() if not np.add(xy, bearing).any()))
    raise Ask("Which way do you mean?")


def bearing_of(act: Act) -> tuple[int, int] | None:
    """The direction that its place lies in: left of a thing, say, or the left side."""
    return BEARINGS.get(act.places[0].relation) or DIRECTIONS.get(act.places[0].name) if act.places else None


def _is_one_on_another(session: Session, act: Act) -> bool:
    base = act.places[0].things if act.verb == "put" and [p.relation for p in act.places] == ["on"] else None
    return bool(base and len(base.ids) == len(act.things.ids) == 1 and not session.belief.things[base.ids[0]].hollow)


def _other_things(session: Session, acts: Sequence[Act], change: Any) -> tuple[int, Act]:
    """New things replace those of their own kind: the subject first, else the reference of the place."""
    belief, things = session.belief, existing(as_group(session, change))

    def names(each: Group | None) -> list[str]:
        return [belief.things[i].kind for i in each.ids] if each else []

    def is_like(each: Group | None) -> bool:
        return any(matches(name, belief.things[i]) is Truth.TRUE for name in names(each) for i in things.ids)

    def reference(act: Act) -> Group | None:
        return next((each.things for p in act.places for each in (p, *p.places) if each.things), None)

    akin = [k for k, each in enumerate(acts) if is_like(each.things) or is_like(reference(each))]
    k = max(akin, default=len(acts) - 1)
    act, anchor = acts[k], reference(acts[k])
    if anchor and things.ids == act.things.ids and things.words.endswith("one"):
        things = existing(find(session, things.words, "the", kinds=names(anchor)))
    vessel = all(belief.things[i].hollow for i in things.ids)
    is_subject = is_like(act.things) or not act.things.ids and act.verb != "move_gripper"
    if anchor is not None and not is_subject:
        into = vessel and act.places[0].relation in ("inside", "on")
        is_subject = bool(anchor.ids and not is_like(anchor) and not into and act.things.ids)
    if anchor is not None and (not is_subject or not anchor.ids and act.things.ids):
        place = _with_reference(session, act.places[0], things)
        return k, with_chosen_things(session, act).model_copy(update={"places": (place,)})

    things = singled_out(session, things)
    if act.things.ordered and len(things.ids) == 1 and act.verb != "put":
        things = act.things.model_copy(update={"ids": tuple(dict.fromkeys([*act.things.ids[:-1], *things.ids]))})
    handled = [belief.things[i] for i in with_chosen_things(session, act).things.ids]
    places = tuple(narrowed(belief, p, handled) if p.things and act.pairing == "any" else p for p in act.places)
    return k, act.model_copy(update={"things": things, "places": places, "size": None})


def _with_reference(session: Session, place: Place, things: Group) -> Place:
    """The same relation, to these things."""
    if place.relation == "at":
        return locate(session, things)
    if place.things is None:
        return place.model_copy(update={"places": (locate(session, things), *place.places[1:])})
    relation = "on" if place.relation == "inside" else place.relation
    return place.model_copy(update={"things": things, "relation": relation})


def _redirected(session: Session, act: Act, direction: str) -> Act:
    """For "no, to the left": a turn, a side of a thing, a part of the table or a move."""
    if act.verb == "turn" and direction in ("left", "right"):
        return act.model_copy(update={"degrees": abs(act.degrees) * (1 if direction == "left" else -1)})
    place = act.places[0] if act.places else None
    relation = next((name for name, bearing in BEARINGS.items() if bearing == DIRECTIONS.get(direction)), None)
    if place and place.relation in (*BEARINGS, "near") and relation:
        return act.model_copy(update={"places": (place.model_copy(update={"relation": relation}),)})
    if act.verb in ("put", "stack", "arrange") and direction in DIRECTIONS:
        return act.model_copy(update={"places": (locate(session, direction),)})
    verb = act.verb if act.verb in ("push", "move_gripper") else "move"
    return with_target(session, act.model_copy(update={"verb": verb}), direction)
