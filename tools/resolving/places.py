"""Resolves places, as the user spoke of them, to spots that a skill can aim at. Lengths are metres."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...motion.free_space.outlines import ROOMY, TIGHT, clearance, free_point, radius, within
from ...planning.parts import is_block, is_unsteady
from ...planning.vocabulary import DIRECTIONS, MIDDLE, PLACES
from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import BEARINGS, NEAR, beneath, gap, holds, meets_rim, nests, obstacles, outside
from ...world.spot import TABLE, Spot, rounded
from ...world.truth import Truth
from ..landing import landing
from ..session import Session
from ..stops import Refuse, ToolError
from ..values import Act, Distance, Group, Place
from ..wording import lost_sight, place_words
from .filters import point_of
from .things import as_group, definite, existing, singled_out

PILE = 0.045  # things sent to one point end this close to it
WIDEST = 0.18  # or this close, if they are big or many
LITTLE, LOT = 0.03, 0.24  # the gap that is "a little" to one side; the distance that is "a lot"
USUAL = 0.1  # the distance where none is given
BOUNDARY = 0.20  # between "a little" and "a lot", from centre to centre
PEOPLE = {"me": (0.0, -0.6), "robot": (0.0, 0.5)}  # where the user and the arm stand
HEADINGS = {name: (*np.divide(xy, np.hypot(*xy)).tolist(), 0.0) for name, xy in DIRECTIONS.items()}
HEADINGS |= {"up": (0.0, 0.0, 1.0), "down": (0.0, 0.0, -1.0)}
_OTHER_NAMES = {"center": "middle", "centre": "middle", "front": "bottom", "back": "top", "forward": "bottom"}


def part_name(text: str) -> str:
    """The usual name for a part of the table or a direction: "back-left corner" is "top left"."""
    words = [_OTHER_NAMES.get(word, word) for word in text.lower().replace("-", " ").replace("_", " ").split()]
    words = [word for word in words if word not in ("the", "side", "corner", "edge")]
    return " ".join(sorted(words, key=lambda word: word in ("left", "right")))


def as_point(value: Any) -> Place | None:
    """A named part of the table, or coordinates, as a place."""
    if isinstance(value, str) and (name := part_name(value)) in PLACES | PEOPLE:
        return Place(relation="at", point=(PLACES | PEOPLE)[name], name=name)
    if isinstance(value, list) and len(value) in (2, 3) and all(isinstance(v, int | float) for v in value):
        return Place(relation="at", point=(value[0], value[1]), height=value[2] if value[2:] else None)
    return None


def locate(session: Session, value: Any, belief: Belief | None = None) -> Place:
    """A thing or a place as one point: an `at` place, which keeps the thing if there is one."""
    belief = belief or session.belief
    place = value if isinstance(value, Place) else as_point(value)
    if place is None:
        things = definite(session, as_group(session, value))
        if lost := [belief.things[i] for i in things.ids if belief.things[i].lost]:
            raise Refuse(lost_sight(lost[0]))
        place = Place(relation="at", things=things)
        return place.model_copy(update={"point": rounded(point_of(belief, place))})
    if place.relation == "at":
        return place
    if place.relation == "table":
        return Place(relation="at", point=PLACES["middle"], name="middle")
    if place.relation == "between":
        return Place(relation="at", point=rounded(np.mean([point_of(belief, end) for end in place.places], axis=0)))
    origin = locate(session, place.things or place.places[0], belief)
    if place.relation not in BEARINGS:
        return origin
    reach = metres(place.distance, little=0.1)
    return Place(relation="at", point=rounded(np.add(origin.point or 0, np.multiply(BEARINGS[place.relation], reach))))


def is_place(value: Any) -> bool:
    """Whether it is a place, or a list with one in it."""
    return isinstance(value, Place) or isinstance(value, list) and any(isinstance(item, Place) for item in value)


def as_places(session: Session, value: Any) -> tuple[Place, ...]:
    """Whatever stands for a destination. Bare things mean on or in them."""
    if place := value if isinstance(value, Place) else as_point(value):
        return (place,)
    if isinstance(value, list):
        return tuple(place for item in value for place in as_places(session, item))
    if value == "table":
        return (Place(relation="table"),)
    return (Place(relation="on", things=as_group(session, value)),)


def disambiguated(session: Session, place: Place, subjects: Group, each: bool) -> Place:
    """The place with no question left about its reference. With `each`, "the bowl" is every bowl."""
    if place.things is None or place.relation == "at":
        return place
    things = place.things
    if ids := tuple(i for i in things.ids if subjects.mode == "any" or i not in subjects.ids):
        things = things.model_copy(update={"ids": ids})
    if things.rest and place.relation in ("inside", "on"):  # "the other bowl" is not the one that they are in
        bases = [{base.id for base in beneath(session.future, i)} for i in subjects.ids]
        elsewhere = tuple(i for i in things.ids if not all(i in own for own in bases))
        things = things.model_copy(update={"ids": elsewhere or things.ids})
    if each and things.mode == "the":
        things = things.model_copy(update={"mode": "all"})
    return place.model_copy(update={"things": singled_out(session, things)})


def metres(distance: Distance | None, little: float = 0.05) -> float:
    """A distance as a program gives it: centimetres, a word, or none."""
    if isinstance(distance, int | float):
        return distance / 100
    return {None: USUAL, "little": little, "lot": LOT}[distance]


def spots_for(session: Session, place: Place, things: Sequence[Object], several: bool = False) -> list[Spot]:
    """The spots that count as the place, for one of the things or for several together."""
    belief, relation = session.future, place.relation
    anchors = [belief.things[i] for i in existing(place.things).ids] if place.things else []
    others, widest = obstacles(belief, [thing.id for thing in things]), max(things, key=radius)
    match relation:
        case "table" | "outside":
            return [TABLE]
        case "inside" | "on":
            return _upon(relation, anchors, things)
        case "near" if anchors:  # near what is in a bowl is near the bowl
            lowest = ([anchor, *beneath(belief, anchor.id)][-1] for anchor in anchors)
            nearby = (b if b.hollow and b not in things else a for a, b in zip(anchors, lowest, strict=True))
            return [Spot(relation="near", anchor=anchor.id) for anchor in nearby]
        case "left_of" | "right_of" | "behind" | "in_front_of" if anchors and place.distance is None:
            return [_beside(belief, Spot(relation=relation, anchor=each.id), things, others) for each in anchors]
        case "under":
            raise Refuse(
                "To get a thing under another I put the other on top of it, and I can do that for one at a time."
            )
        case "colored_like" | "toward" | "away_from":
            raise ToolError(f"{relation}() is not a place. Use inside, on, near, left_of, between, at or table.")
        case "at" | "near":
            point = np.array(locate(session, place).point)
            if place.name in PEOPLE:
                point = np.array(PLACES["bottom" if place.name == "me" else "top"])
            elif relation == "near" and place.places[0].name in PEOPLE:
                return spots_for(session, place.places[0], things, several)
            if not within(point):
                raise Refuse(f"That point, ({point[0]:.2f}, {point[1]:.2f}), is out of my reach.")
            return [_shared_spot(point, things) if several else _as_close_as_free(point, widest, others, session)]
        case "between":
            points = [_between(belief, place, widest, others)]
        case _:
            origins = anchors or [point_of(belief, place.places[0])]
            points = [_offset(origin, BEARINGS[relation], place.distance, widest, others) for origin in origins]
    if not (found := [point for point in points if point is not None]):
        raise Refuse(f"There is no room within my reach {place_words(belief, place)}.")
    return [_shared_spot(xy, things) if several else Spot(relation="at", point=rounded(xy)) for xy in found]


def point_for(session: Session, place: Place, thing: Object) -> np.ndarray:
    """Where on the table itself the thing would stand at that place."""
    spot = spots_for(session, place, [thing])[0]
    if spot.relation in ("inside", "on"):
        raise Refuse(f"I can do that only on the table, not {place_words(session.future, place)}.")
    return landing(session.future, thing, spot.model_copy(update={"pile": False}))[0]


def _upon(relation: str, anchors: Sequence[Object], things: Sequence[Object]) -> list[Spot]:
    """On a vessel is in it, but for what lies across its rim, and for the top of a drawer."""
    usable = [a for a in anchors if a.hollow or relation == "on" and not is_unsteady(a)]
    if not usable:
        raise Refuse(f"Nothing will {'stay on' if relation == 'on' else 'go inside'} the {anchors[0].name}.")
    atop = [a for a in usable if not a.hollow or relation == "on" and (a.form.slides or _span(things, a))]
    return [Spot(relation="on" if a in atop else "inside", anchor=a.id) for a in usable]


def _span(things: Sequence[Object], vessel: Object) -> bool:
    """Whether they would rest on its rim: as a lid does on a pot, or a bowl on its like."""
    if all(thing.form.lid and (vessel.form.handles == 2 or _covers(thing, vessel)) for thing in things):
        return True
    return all(meets_rim(thing, vessel) and not nests(thing, vessel) for thing in things)


def _covers(lid: Object, vessel: Object) -> bool:
    return vessel.form.round and lid.size[0] > vessel.size[0]


def _beside(belief: Belief, spot: Spot, things: Sequence[Object], others: Sequence[Object]) -> Spot:
    """The spot at that side of the anchor, or a point close to the anchor if the thing is on that side but far off."""
    assert spot.anchor is not None
    thing, anchor = things[0], belief.things[spot.anchor]
    if len(things) > 1 or holds(belief, thing.id, spot) is not Truth.TRUE or gap(thing, anchor) <= NEAR:
        return spot
    point = _offset(anchor, BEARINGS[spot.relation], "little", thing, others)
    return spot if point is None else Spot(relation="at", point=rounded(point))


def _as_close_as_free(point: np.ndarray, thing: Object, others: Sequence[Object], session: Session) -> Spot:
    """Where no free room is close, what stands there has to make way, unless it must stay."""
    if clearance(others, point) >= radius(thing) + ROOMY:
        return Spot(relation="at", point=rounded(point), tolerance=0.02)
    free = free_point(others, thing, point)
    away = 1.0 if free is None else float(np.linalg.norm(free - point))
    base = min(others, key=lambda other: float(outside(other, point)))
    if away > PILE and not is_unsteady(base) and radius(base) * 1.3 > radius(thing):
        return Spot(relation="at", point=rounded(point), tolerance=PILE + 0.01, pile=True)
    staying = session.goal.untouchable | {i for act in session.acts[:-1] for i in act.things.ids}
    there = (other for other in others if outside(other, point) < radius(thing) + TIGHT)
    if away > PILE + 0.015 and not any(other.id in staying or other.form.fixed for other in there):
        away = PILE
    return Spot(relation="at", point=rounded(point), tolerance=round(max(PILE, away + 0.01), 3))


def _shared_spot(point: np.ndarray, things: Sequence[Object]) -> Spot:
    """A spot round the point that is wide enough for all the things, piled if need be. A side leaves out the middle."""
    tolerance, from_middle = PILE, float((np.abs(point) - MIDDLE).max())
    if len(things) > 5 or any(not is_block(thing) or radius(thing) > PILE for thing in things):
        tolerance = max(PILE, (2 * max(map(radius, things)) + 0.02) * (1 if len(things) <= 5 else 2))
    widest = min(WIDEST, from_middle) if from_middle > 2 * PILE else WIDEST
    return Spot(relation="at", point=rounded(point), tolerance=round(min(tolerance, widest), 3), pile=True)


def _between(belief: Belief, place: Place, thing: Object, others: Sequence[Object]) -> np.ndarray | None:
    start, end = (point_of(belief, each) for each in place.places)
    centre = (start + end) / 2
    free = free_point(others, thing, centre, TIGHT / 2)
    slack = max(0.02, float(np.linalg.norm(end - start)) / 6)
    return free if free is not None and np.linalg.norm(free - centre) <= slack else None


def _offset(
    origin: Object | np.ndarray,
    bearing: tuple[int, int],
    distance: Distance | None,
    thing: Object,
    others: Sequence[Object],
) -> np.ndarray | None:
    """A free point at that bearing and distance from the origin. A number is kept to; a word leaves some choice."""
    centre, extent = (origin.xy, radius(origin)) if isinstance(origin, Object) else (origin, 0.0)
    reach = metres(distance, little=extent + radius(thing) + LITTLE)
    ideal = centre + np.multiply(bearing, reach)
    if isinstance(distance, int | float):
        if reach < extent + radius(thing):  # so small a distance can only be meant as a gap
            ideal += np.multiply(bearing, extent + radius(thing))
        return ideal if within(ideal) and clearance(others, ideal) >= radius(thing) + 0.004 else None

    def cost(xy: np.ndarray) -> np.ndarray:
        offset = xy - centre
        far, along, aside = np.linalg.norm(offset, axis=1), offset @ bearing, np.abs(offset @ (bearing[1], bearing[0]))
        right = far > BOUNDARY + 0.02 if distance == "lot" else far < BOUNDARY - 0.02
        return np.where(right & (along > aside + 0.025), np.abs(far - reach) + 2 * aside, np.inf)

    points = (free_point(others, thing, ideal, room, cost) for room in (ROOMY, TIGHT))
    return next((point for point in points if point is not None), None)


def with_target(session: Session, act: Act, target: Any) -> Act:
    """The act with a direction or a place. To move a thing to a place is to put it there."""
    if isinstance(target, str) and (heading := HEADINGS.get(part_name(target))):
        return act.model_copy(update={"heading": heading, "places": ()})
    if isinstance(target, str) and act.verb != "move_gripper" and not as_point(target):
        if not as_group(session, target).ids and " " not in target:
            raise ToolError(f"Unknown direction {target!r}. Choose from: {', '.join(HEADINGS)}, toward(), away_from().")
        target = Place(relation="toward", places=(locate(session, target),))
    if target in ("me", "robot"):
        target = Place(relation="toward", places=(locate(session, target),))
    places = destinations(session, target) if is_place(target) else (locate(session, target),)
    relative = places[0].relation in ("toward", "away_from")
    verb = "put" if act.verb == "move" and not relative else "move" if act.verb == "put" and relative else act.verb
    return act.model_copy(update={"verb": verb, "heading": None, "places": places})


def destinations(session: Session, value: Any) -> tuple[Place, ...]:
    """Like `as_places`, but raises `Refuse` if there are none."""
    if places := as_places(session, value):
        return places
    raise Refuse(session.missing or "There is no such place.")
