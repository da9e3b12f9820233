"""Facts that follow from geometry: on, inside, near, left of and the like."""

import math
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from . import drawers
from .belief import Belief
from .objects import Object
from .spot import Spot
from .truth import Truth

NEAR = 0.06  # the widest gap between two outlines that counts as near
TOUCHING, CLOSELY = 0.003, 64  # and as touching, measured at so many points round each
CONTACT = 0.012  # the widest gap in height that counts as resting
FLOOR = 0.004  # the thickness of a vessel's floor
AJAR = 0.008  # a drawer that is out further than this is not closed
MOST_OF_RIM = 0.7  # what lies across this share of a vessel's rim shuts it
BEARINGS = {"left_of": (-1, 0), "right_of": (1, 0), "behind": (0, 1), "in_front_of": (0, -1)}


def turned(xy: np.ndarray, degrees: float) -> np.ndarray:
    """Rotate points, shape (..., 2), anticlockwise about the origin."""
    c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return xy @ np.array([[c, s], [-s, c]])


def outside(thing: Object, xy: np.ndarray) -> np.ndarray:
    """Signed distance from the thing's outline, seen from above, to points (..., 2). Negative within it."""
    # Each coordinate is kept apart: NumPy is several times slower along an axis of two.
    x, y = (np.asarray(xy)[..., axis].astype(float) - thing.position[axis] for axis in (0, 1))
    if thing.form.round:
        return np.sqrt(x * x + y * y) - max(thing.size[:2]) / 2
    c, s = math.cos(math.radians(thing.yaw)), math.sin(math.radians(thing.yaw))
    along, across = abs(c * x + s * y) - thing.size[0] / 2, abs(c * y - s * x) - thing.size[1] / 2
    return np.sqrt(np.maximum(along, 0) ** 2 + np.maximum(across, 0) ** 2) + np.minimum(np.maximum(along, across), 0)


def outline(thing: Object, n: int = 16) -> np.ndarray:
    """Points round the thing, seen from above, shape (n, 2)."""
    angles = np.linspace(0, 2 * np.pi, n, endpoint=False)
    ring = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    if thing.form.round:
        return thing.xy + ring * max(thing.size[:2]) / 2
    return thing.xy + turned(ring / np.abs(ring).max(axis=1, keepdims=True) * thing.size[:2] / 2, thing.yaw)


def gap(a: Object, b: Object, n: int = 16) -> float:
    """The distance between two outlines; negative where they overlap."""
    return float(min(outside(a, outline(b, n)).min(), outside(b, outline(a, n)).min()))


def is_inside(thing: Object, vessel: Object, belief: Belief) -> bool:
    """In the vessel, or piled on what is."""
    if not vessel.hollow or vessel.tipped or thing.id == vessel.id or outside(vessel, thing.xy) > -0.004:
        return False
    if thing.bottom < vessel.bottom - CONTACT / 2 or thing.top < vessel.bottom + 0.002:
        return False
    if thing.hollow and thing.bottom < vessel.bottom + CONTACT / 2 and min(thing.size[:2]) > min(vessel.size[:2]):
        return False
    if _roofs(thing, vessel) and (vessel.form.slides or not thing.hollow):
        return False
    if thing.bottom < vessel.top - (CONTACT if vessel.form.slides else 0.004):  # a bowl dips into what it spans
        return True
    return any(is_inside(base, vessel, belief) for base in _standing(belief) if _rests_on(thing, base))


def meets_rim(thing: Object, vessel: Object) -> bool:
    """Whether both are round vessels, and the thing is too wide to reach the other's floor."""
    alike = all(each.hollow and each.form.round for each in (thing, vessel))
    return alike and min(thing.size[:2]) > min(vessel.size[:2]) - 0.01


def nests(thing: Object, vessel: Object) -> bool:
    """Whether it tapers enough to sink some way into a vessel as wide as itself."""
    return thing.form.tapered and min(thing.size[:2]) < min(vessel.size[:2]) + 0.006


def is_on(thing: Object, base: Object, belief: Belief) -> bool:
    """Resting directly on it. On a vessel is in it, or across its rim."""
    if not base.hollow:
        return _rests_on(thing, base) and not any(
            _roofs(thing, vessel) and is_inside(base, vessel, belief) and base.top < vessel.top + CONTACT
            for vessel in _standing(belief)
        )
    level = abs(thing.bottom - base.top) < (CONTACT if base.form.slides else CONTACT / 2)
    on_rim = level and thing.id != base.id and outside(base, thing.xy) < 0
    return bool(on_rim) or _roofs(thing, base) or is_inside(thing, base, belief)


def cavity(vessel: Object) -> Object:
    """The box in which its contents lie: a drawer's tray, or any other vessel itself."""
    return drawers.tray(vessel) if vessel.form.slides else vessel


def cover(belief: Belief, vessel_id: int) -> Object | None:
    """The lid, or whatever else lies right across the vessel's rim."""
    vessel = belief.things[vessel_id]
    if vessel.form.slides or vessel.lost:
        return None
    return next((thing for thing in _standing(belief) if _roofs(thing, vessel, MOST_OF_RIM)), None)


def is_shut(belief: Belief, thing_id: int) -> bool:
    """Whether it is a covered vessel, or a drawer that is not far enough out to see and reach into."""
    thing = belief.things[thing_id]
    if thing.form.slides:
        return thing.opening < drawers.travel(thing) * 0.75
    return cover(belief, thing_id) is not None


def enclosure(belief: Belief, thing_id: int) -> Object | None:
    """The shut place that the thing is in."""
    thing = belief.things[thing_id]
    shut = (v for v in _standing(belief) if is_inside(thing, v, belief) and is_shut(belief, v.id))
    return next(
        (v for v in shut if not (lid := cover(belief, v.id)) or thing_id not in moving_with(belief, lid.id)), None
    )


def in_the_way(belief: Belief, drawer_id: int) -> list[Object]:
    """What stands on the table where the drawer, or the hand on its handle, must pass for it to open."""
    drawer = belief.things[drawer_id]
    if not drawer.form.slides:
        return []
    others = [thing for thing in _standing(belief) if thing.id != drawer_id]
    beyond = {thing.id: drawers.HANDLE + 0.02 if thing.top > drawer.top - 0.026 else 0.0 for thing in others}
    met = [thing for thing in others if gap(thing, drawers.runway(drawer, beyond[thing.id])) < 0]
    return [thing for thing in met if support(belief, thing.id) is None]


def slid(belief: Belief, drawer_id: int, opening: float) -> Belief:
    """The belief once the drawer is that far out, with what lies in its tray."""
    drawer = belief.things[drawer_id]
    shift = np.r_[drawers.ahead(drawer) * (opening - drawer.opening), 0]
    moved = {t.id: t.moved(np.zeros(3), shift) for t in _standing(belief) if is_inside(t, drawer, belief)}
    return replace(belief, things=belief.things | moved | {drawer_id: drawers.slid(drawer, opening)})


def support(belief: Belief, thing_id: int) -> Object | None:
    """What the thing stands on or in; None for the table or the hand."""
    if thing_id == belief.held:
        return None
    thing = belief.things[thing_id]
    bases = [base for base in _standing(belief) if is_on(thing, base, belief)]
    return max(bases, key=lambda base: (not base.hollow, base.bottom), default=None)


def load(belief: Belief, thing_id: int) -> list[Object]:
    """What stands on or in the thing."""
    base = belief.things[thing_id]
    return [] if thing_id == belief.held else [thing for thing in _standing(belief) if is_on(thing, base, belief)]


def moving_with(belief: Belief, thing_id: int) -> list[int]:
    """The ids of the thing, and of all that moves with it."""
    ids = [thing_id]
    for base in (belief.things[each] for each in ids):
        riders = (t for t in belief.things.values() if is_on(t, base, belief))
        ids.extend([rider.id for rider in riders if rider.id not in ids])
    return ids


def beneath(belief: Belief, thing_id: int) -> list[Object]:
    """What the thing stands on or in, what that stands on, and so on down."""
    chain: list[Object] = []
    while (base := support(belief, chain[-1].id if chain else thing_id)) and base not in chain:
        chain.append(base)
    return chain


def above(belief: Belief, thing_id: int) -> list[Object]:
    """Everything that the thing bears, highest first."""
    riders = [] if thing_id == belief.held else [belief.things[i] for i in moving_with(belief, thing_id)[1:]]
    return sorted((t for t in riders if t.id != belief.held and not t.lost), key=lambda thing: -thing.bottom)


def obstacles(belief: Belief, moving: Collection[int]) -> list[Object]:
    """What stays on the table when these things, and whatever they carry, are gone."""
    gone = {*moving, belief.held} | {thing.id for i in moving for thing in above(belief, i)}
    return [thing for thing in belief.things.values() if thing.id not in gone and not thing.lost]


def holds(belief: Belief, thing_id: int, spot: Spot) -> Truth:
    """Whether the thing is at the spot. A thing in the hand is at no spot; of a lost thing nothing is known."""
    thing = belief.things[thing_id]
    anchor = None if spot.anchor is None else belief.things[spot.anchor]
    if belief.held is not None and belief.held in (thing_id, spot.anchor) or spot.anchor == thing_id:
        return Truth.FALSE
    if thing.lost or anchor is not None and anchor.lost:
        return Truth.UNKNOWN
    if anchor is None:
        on_table = support(belief, thing_id) is None
        if spot.point is None:
            return Truth.of(on_table)
        return Truth.of(np.linalg.norm(thing.xy - spot.point) <= spot.tolerance and (on_table or spot.pile))
    if anchor.tipped and spot.relation in ("inside", "on"):
        return Truth.FALSE
    if spot.relation == "inside":
        return Truth.of(is_inside(thing, anchor, belief))
    if spot.relation == "on":
        return Truth.of(_roofs(thing, anchor) if anchor.form.slides else is_on(thing, anchor, belief))
    if outside(anchor, thing.xy) < 0 or outside(thing, anchor.xy) < 0:
        return Truth.FALSE
    if spot.relation == "against":
        return Truth.of(gap(thing, anchor, CLOSELY) <= TOUCHING)
    if spot.relation == "near":
        return Truth.of(gap(thing, anchor) <= NEAR)
    return Truth.of(lies_toward(thing.xy - anchor.xy, BEARINGS[spot.relation]))


def lies_toward(offset: np.ndarray, bearing: tuple[float, float]) -> np.ndarray:
    """Whether offsets (..., 2) are within 45 degrees of the bearing."""
    return offset @ bearing >= np.abs(offset @ (-bearing[1], bearing[0]))


def _roofs(thing: Object, vessel: Object, share: float = 1.0) -> bool:
    """Whether it lies across that share of the vessel's rim, or on a drawer's cabinet."""
    sunk = CONTACT / 2 if thing.hollow else CONTACT
    if not vessel.hollow or thing.id == vessel.id or not -sunk < thing.bottom - vessel.top < CONTACT:
        return False
    if vessel.form.slides:
        return bool(outside(drawers.cabinet(vessel), thing.xy) < 0.002)
    return bool((outside(thing, outline(vessel)) < 0.012).mean() >= share)


def _rests_on(thing: Object, base: Object) -> bool:
    if base.hollow or thing.bottom < (base.bottom + FLOOR if _is_uneven(base) else base.position[2]):
        return False
    if not base.bottom < thing.bottom <= base.top + CONTACT or outside(base, thing.xy) >= 0.002:
        return False
    return any(abs(thing.bottom - top) <= CONTACT for top in (base.top, top_beneath(base, thing)))


def top_beneath(base: Object, thing: Object) -> float:
    """How high a solid is where the thing lies over it, which for one of uneven height is less than its top."""
    near = base.points[outside(thing, base.points[:, :2]) < 0.01, 2] if _is_uneven(base) else ()
    return float(np.quantile(near, 0.9)) if len(near) > 5 else base.top


def _is_uneven(thing: Object) -> bool:
    form = thing.form
    return len(thing.points) > 0 and not (form.flat_top or form.round or form.hollow or form.loose or form.fixed)


def _standing(belief: Belief) -> list[Object]:
    """The things that are neither held nor lost."""
    return [thing for thing in belief.things.values() if thing.id != belief.held and not thing.lost]
