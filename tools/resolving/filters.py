"""Whether a thing is at a place, as a person would say it: more loosely than a skill must put it there."""

from collections.abc import Sequence

import numpy as np

from ...planning.vocabulary import DIRECTIONS, MIDDLE
from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import BEARINGS, NEAR, beneath, gap, is_inside, is_on, is_shut, lies_toward, outside, support
from ..stops import Refuse, ToolError
from ..values import Group, Place

CLEARLY = 0.025  # metres: how much further along one thing must be to be "the left one" or "the near one"


def fits(belief: Belief, thing: Object, place: Place) -> bool:
    group = place.things
    if group and not group.ids and place.relation != "outside":
        raise Refuse(group.missing)
    anchors = [belief.things[i] for i in group.ids if i != thing.id] if group else []
    if place.relation == "colored_like":
        return any(anchor.color == thing.color for anchor in anchors)
    if place.relation == "outside":
        return not any(_borne(belief, thing, anchor) for anchor in anchors) and not (group and thing.id in group.ids)
    if thing.id == belief.held:
        return False
    match place.relation:
        case "inside" | "on":
            return any(_is_at(belief, thing, anchor, place.relation) for anchor in anchors)
        case "under":
            return any(_borne(belief, anchor, thing) for anchor in anchors)
        case "table":
            return support(belief, thing.id) is None
        case "near" if group:
            return any(gap(thing, a) <= NEAR and not _piled(belief, thing, a) for a in anchors)
        case "between":
            return _between(thing.xy, *(point_of(belief, end) for end in place.places))
        case "at" | "near":
            return _in_part(thing.xy, place if place.relation == "at" else place.places[0], belief)
        case "toward" | "away_from":
            raise ToolError(f"{place.relation}() is a direction for move and push, not a filter. Try near().")
    origins = [a.xy for a in anchors if not _piled(belief, thing, a)] if group else [point_of(belief, place.places[0])]
    return any((thing.xy - origin) @ BEARINGS[place.relation] > CLEARLY for origin in origins)


def best_fits(belief: Belief, things: Sequence[Object], place: Place) -> list[Object]:
    """For "the block on the left": the one that clearly fits best, even if it is not quite there."""
    found = [thing for thing in things if fits(belief, thing, place)]
    anchors = [belief.things[i] for i in place.things.ids] if place.things else []
    if place.relation == "on":
        return [thing for thing in found if any(is_on(thing, a, belief) for a in anchors)] or found
    if place.relation == "under":
        return [thing for thing in found if any(is_on(a, thing, belief) for a in anchors)] or found
    if place.relation in BEARINGS:
        bearing = BEARINGS[place.relation]
        return [thing for thing in found if any(lies_toward(thing.xy - a.xy, bearing) for a in anchors)] or found
    lone_handful = len(things) == 1 and things[0].form.loose  # "sweep the crumbs next to the bowl" says where to
    if place.relation == "near" and anchors and not lone_handful:
        beside = [thing for thing in things if all(thing != a and not _piled(belief, thing, a) for a in anchors)]
        gaps = {thing: min(float(outside(a, thing.xy)) for a in anchors) for thing in beside}
        return _least({thing: far for thing, far in gaps.items() if thing in found or not found and far < 0.2})
    if place.relation != "at" or not place.name or not (found or len(things) > 1):
        return found
    if place.name == "middle":
        centre = np.zeros(2) if found else np.mean([thing.xy for thing in things], axis=0)
        return _least({thing: float(np.linalg.norm(thing.xy - centre)) for thing in found or things})
    direction = np.array(DIRECTIONS[place.name])
    if place.name in ("top", "bottom") and all(_piled(belief, things[0], other) for other in things[1:]) and things[1:]:
        return [max(things, key=lambda thing: thing.bottom * direction[1])]
    if direction.all() and not found:
        things = [thing for thing in things if (thing.xy * direction > 0).all()]
    return _least({thing: -float(thing.xy @ direction) for thing in found or things})


def narrowed(belief: Belief, place: Place, things: Sequence[Object]) -> Place:
    """Any bowl becomes the bowl that the things have ended up in."""
    if place.things is None:
        return place
    each = {i: place.model_copy(update={"things": Group(ids=(i,))}) for i in place.things.ids}
    ids = tuple(i for i, one in each.items() if any(fits(belief, thing, one) for thing in things))
    return place.model_copy(update={"things": Group(ids=ids, mode="any")}) if ids else place


def point_of(belief: Belief, place: Place) -> np.ndarray:
    """The point that an `at` place stands for."""
    if place.things and place.things.ids:
        return np.mean([belief.things[i].xy for i in place.things.ids], axis=0)
    if place.point is None:
        raise ToolError('That place is not one point. Use a thing, at("left") or at(x, y).')
    return np.array(place.point)


def _least(scores: dict[Object, float]) -> list[Object]:
    """The thing that scores lowest, with any that do not clearly score higher."""
    return [thing for thing, score in scores.items() if score < min(scores.values()) + CLEARLY]


def _is_at(belief: Belief, thing: Object, base: Object, relation: str) -> bool:
    """In and on are one, but where a vessel has both an inside and a top: a drawer, or a pot with its lid."""
    if not _borne(belief, thing, base):
        return False
    return not (base.form.slides or is_shut(belief, base.id)) or is_inside(thing, base, belief) == (
        relation == "inside"
    )


def _borne(belief: Belief, thing: Object, base: Object) -> bool:
    """Whether the thing is in the base, or anywhere in a pile on it."""
    return thing.id != belief.held and (is_inside(thing, base, belief) or base in beneath(belief, thing.id))


def _piled(belief: Belief, a: Object, b: Object) -> bool:
    return _borne(belief, a, b) or _borne(belief, b, a)


def _between(xy: np.ndarray, start: np.ndarray, end: np.ndarray) -> bool:
    length = max(float(np.linalg.norm(end - start)), 1e-6)
    along = (xy - start) @ (end - start) / length**2
    return bool(0.1 < along < 0.9 and np.linalg.norm(xy - start - along * (end - start)) < max(0.05, length / 4))


def _in_part(xy: np.ndarray, place: Place, belief: Belief) -> bool:
    """Whether the point is in that named part of the table, or close to that point."""
    if place.name not in DIRECTIONS:
        return bool(np.linalg.norm(xy - point_of(belief, place)) <= (0.1 if place.name else 0.05))
    direction = np.array(DIRECTIONS[place.name])
    return bool((xy * direction > MIDDLE).all() if direction.all() else xy @ direction > 0)
