"""The goals of the commands that send things somewhere: put, stack, unstack, swap, arrange and gather."""

from collections.abc import Sequence

import numpy as np

from ...motion.free_space.outlines import free_point
from ...planning.goal import Arrange, Placement, Put, Selection, Stack
from ...planning.parts import is_unsteady
from ...world.objects import Object
from ...world.relations import above, holds, load, obstacles, turned
from ...world.spot import TABLE, Spot, rounded
from ...world.truth import Truth
from ..memory import pose
from ..progress.placing import allowed
from ..resolving.filters import point_of
from ..resolving.places import point_for, spots_for
from ..resolving.things import definite
from ..session import Session
from ..stops import Refuse
from ..values import Act, Group
from ..wording import named, sentence
from .building import add_clause
from .shapes import assigned, fitted, least_size, outline

MAX_TOWER = 8
SMALLEST_SHAPE = 0.14  # metres across, unless a size is given


def put(session: Session, act: Act) -> None:
    """Several things sent onto one solid thing, or onto each other, make a tower."""
    belief, subjects = session.future, act.things
    if ids := _not_referred_to(act):
        subjects = subjects.model_copy(update={"ids": ids})
    elif len(subjects.ids) == 1:
        raise Refuse(f"That needs another thing besides {named(belief, subjects.ids)}.")
    elif act.places[0].relation == "on":
        pile = subjects.model_copy(update={"n": subjects.n + 1})
        return stack(session, act.model_copy(update={"things": pile, "places": ()}))
    else:
        place = act.places[0].model_copy(update={"things": Group(ids=subjects.ids[:1])})
        return put(session, act.model_copy(update={"places": (place,)}))
    session.amend(things=subjects)

    things, number = _things(session, subjects), subjects.number
    several = number > 1 and act.pairing != "different"
    spots = tuple(dict.fromkeys(spot for place in act.places for spot in spots_for(session, place, things, several)))
    if act.pairing in ("matching", "mismatched"):
        return _by_color(session, subjects, spots, act)
    solid = all(spot.relation == "on" for spot in spots)
    if solid and number > 1 and (len(spots) < number or act.pairing == "same") and act.pairing != "different":
        return _tower(session, subjects, spots)
    if act.pairing == "different" and len(spots) < number:
        raise Refuse(f"There are {number} things but only {len(spots)} of those places.")

    reference = act.places[0].things
    if subjects.mode == "any" and reference and reference.mode == "all" and len(spots) > 1 and act.pairing == "any":
        return _into_each(session, subjects, spots)
    if subjects.mode == "any":  # "a block" is one that is not there yet
        ids = tuple(i for i in subjects.ids if not any(holds(belief, i, spot) is Truth.TRUE for spot in spots))
        subjects = subjects.model_copy(update={"ids": ids}) if len(ids) >= number else subjects
    if solid and len(spots) == 1:
        spots = (_top_of_what_was_built(session, spots[0], subjects),)
    return add_clause(session, Put(things=selection(subjects), spots=spots, pairing=act.pairing))


def stack(session: Session, act: Act) -> None:
    subjects = act.things
    if ids := _not_referred_to(act):
        subjects = subjects.model_copy(update={"ids": ids})
    if subjects.number < 2 and not act.places:
        raise Refuse(f"A stack takes at least 2 things, and I have only {named(session.future, subjects.ids[:1])}.")
    things = _things(session, subjects)
    _tower(session, subjects, tuple(spot for place in act.places for spot in spots_for(session, place, things)))


def unstack(session: Session, act: Act) -> None:
    belief, ids = session.future, definite(session, act.things).ids
    borne = [thing.id for i in ids if not belief.things[i].hollow for thing in above(belief, i)]
    things = Selection(ids=tuple(dict.fromkeys([*ids, *borne])), newcomers=act.things.newcomers)
    add_clause(session, Put(things=things, spots=(TABLE,)))


def swap(session: Session, act: Act) -> None:
    belief = session.future
    if len(act.things.ids) != 2:
        raise Refuse("A swap takes two different things.")
    first, second = act.things.ids
    partner, others, placements = {first: second, second: first}, obstacles(belief, act.things.ids), []
    for i, j in partner.items():
        thing, theirs = belief.things[i], pose(belief, j)
        if theirs.support is None:
            free = free_point(others, thing, belief.things[j].xy, 0.004)
            near = free is not None and np.linalg.norm(free - theirs.position[:2]) < 0.04
            spot = Spot(relation="at", point=rounded(free if free is not None and near else belief.things[j].xy))
        else:
            spot = theirs.support.model_copy(update={"anchor": j}) if theirs.support.anchor == i else theirs.support
        if theirs.support and theirs.support.anchor == i and (thing.hollow or is_unsteady(belief.things[j])):
            raise Refuse(f"The {thing.name} cannot take the place of the {belief.things[j].name}, which it bears.")
        placements.append(Placement(thing=i, spot=spot))
    for i in () if any(belief.things[i].hollow or is_unsteady(belief.things[i]) for i in partner) else partner:
        for upper in above(belief, i):  # the rest of a tower is built again as it was
            if upper.id not in partner and (base := pose(belief, upper.id).support) and base.anchor is not None:
                spot = Spot(relation=base.relation, anchor=partner.get(base.anchor, base.anchor))
                placements.append(Placement(thing=upper.id, spot=spot))
    add_clause(session, Arrange(placements=tuple(dict.fromkeys(placements))))


def arrange(session: Session, act: Act) -> None:
    belief, place, shape = session.future, next(iter(act.places), None), act.shape or "cluster"
    around = belief.things[place.things.ids[0]] if place and place.relation == "at" and place.things else None
    ids = [i for i in definite(session, act.things).ids if around is None or i != around.id or "line" in shape]
    things = [belief.things[i] for i in ids]
    unit = turned(outline(shape, len(things)), act.degrees)
    ring = around if "line" not in shape and shape != "cluster" else None
    sizes = _sizes(act, shape, least_size(unit, things, ring))

    beside = [] if place else _in_earlier_lines(session, act, ids)
    centre = np.mean([thing.xy for thing in beside or things], axis=0)
    if place:
        centre = point_of(belief, place) if place.relation == "at" else point_for(session, place, things[0])
    for size in sizes:
        points = fitted(unit * size, things, obstacles(belief, ids), centre, 0.0 if ring else 1.0, beside)
        if points is not None:
            points = points if act.things.ordered and shape != "cluster" else assigned(things, points)
            spots = (Spot(relation="at", point=rounded(point)) for point in points)
            session.amend(size=round(size * 100, 1), things=Group(ids=tuple(ids), ordered=act.things.ordered))
            placements = (Placement(thing=i, spot=spot) for i, spot in zip(ids, spots, strict=True))
            return add_clause(session, Arrange(placements=tuple(placements)))
    raise Refuse(f"That {shape} does not fit within my reach.")


def selection(things: Group) -> Selection:
    """The group as a goal holds it."""
    if things.mode == "any" and len(things.ids) > things.n:
        return Selection(ids=things.ids, count=things.n)
    return Selection(ids=things.ids if things.ordered else tuple(sorted(things.ids)), newcomers=things.newcomers)


def _not_referred_to(act: Act) -> tuple[int, ...]:
    """The act's things, less those that its places refer to: "put the blocks on the red block"."""
    anchors = {i for place in act.places if place.things and place.relation != "at" for i in place.things.ids}
    return tuple(i for i in act.things.ids if i not in anchors)


def _in_earlier_lines(session: Session, act: Act, own: Sequence[int]) -> list[Object]:
    """For "two rows", the other things that this program has lined up in the same direction."""
    lines = (each for each in session.acts[:-1] if (each.shape, each.degrees) == (act.shape, act.degrees))
    ids = (i for line in lines if "line" in (line.shape or "") for i in line.things.ids)
    return [session.future.things[i] for i in ids if i not in own]


def _sizes(act: Act, shape: str, least: float) -> list[float]:
    """The sizes to try for the shape, best first, in metres. `least` leaves the fingers their usual room."""
    if isinstance(act.size, int | float):
        if act.size / 100 < least * 0.85:
            raise Refuse(f"My fingers need room: that {shape} must be at least {least * 85 + 0.5:.0f} cm across.")
        return [act.size / 100]
    usual = least if shape == "cluster" else max(least * 1.15, 0 if "line" in shape else SMALLEST_SHAPE)
    if act.size == "big":
        return np.linspace(usual * 1.6, usual, 7).tolist()
    return [least] if act.size == "small" else [usual, least]


def _things(session: Session, things: Group) -> list[Object]:
    return [session.future.things[i] for i in things.ids]


def _by_color(session: Session, subjects: Group, spots: tuple[Spot, ...], act: Act) -> None:
    """Things that have no place of a fitting colour are left out, and the reply says so."""
    belief, which = session.future, "the same" if act.pairing == "matching" else "another"
    odd = [i for i in subjects.ids if not allowed(belief, i, spots, act.pairing)]
    if len(subjects.ids) - len(odd) < (subjects.n if subjects.mode == "any" else 1):
        raise Refuse(f"There is no such place of {which} colour for {named(belief, odd, 'or')}.")
    if odd and subjects.mode != "any":
        session.say(sentence(f"there is no such place of {which} colour for {named(belief, odd, 'or')}"))
    paired = subjects.model_copy(update={"ids": tuple(i for i in subjects.ids if i not in odd)})
    session.amend(things=paired)
    add_clause(session, Put(things=selection(paired), spots=spots, pairing=act.pairing))


def _into_each(session: Session, subjects: Group, spots: Sequence[Spot]) -> None:
    """For "put a block in each bowl", one clause for each spot."""
    if len(subjects.ids) < subjects.n * len(spots):
        raise Refuse(f"That takes {subjects.n * len(spots)} of them, and I see only {len(subjects.ids)}.")
    for spot in spots:
        add_clause(session, Put(things=Selection(ids=subjects.ids, count=subjects.n, rest=True), spots=(spot,)))


def _top_of_what_was_built(session: Session, spot: Spot, subjects: Group) -> Spot:
    """A second thing sent onto a block goes on top of the first, where this program put that there."""
    earlier = {i for act in session.acts[:-1] for i in act.things.ids} - set(subjects.ids)
    while spot.anchor is not None and (upper := [t for t in load(session.future, spot.anchor) if t.id in earlier]):
        spot = Spot(relation="on", anchor=upper[0].id)
        earlier.remove(upper[0].id)
    return spot


def _tower(session: Session, subjects: Group, spots: tuple[Spot, ...]) -> None:
    things, height = _things(session, subjects), subjects.number
    if height > MAX_TOWER:
        raise Refuse(f"A stack of {height} would fall. I can stack up to {MAX_TOWER}.")
    unsteady = [thing for thing in (things[:-1] if subjects.ordered else things) if is_unsteady(thing)]
    if unsteady and (subjects.ordered or len(things) - len(unsteady) < height - 1):
        raise Refuse(f"Nothing will stay on the {unsteady[0].name}.")
    spots = tuple(spot for spot in spots if spot.anchor not in subjects.ids)
    add_clause(session, Stack(things=selection(subjects), ordered=subjects.ordered, spots=spots))
