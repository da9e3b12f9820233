"""What geometry says of a thing's shape, and of how a job has ended: at a part of a thing, or gathered at a spot."""

import numpy as np

from ..world.belief import Belief
from ..world.objects import Object
from ..world.relations import NEAR, cover, holds, outline, outside
from ..world.spot import Spot
from ..world.truth import Truth
from .job import Job
from .vocabulary import DIRECTIONS

HEAP = 0.06  # how far from where it was sent a piece of a heap may lie
PALM = 0.2  # the width of a hand
DEEP = 0.72  # a vessel's height over its width, from which the fingers do not reach its floor
SLAB = 0.45  # a box that is lower than this for its length is a slab
WITHIN_REACH = ((-0.28, 0.28), (-0.235, 0.3))
"""Where a thing counts as pulled into reach."""


def is_at_part(thing: Object, xy: np.ndarray, part: str, radius: float = 0.0) -> Truth:
    """Whether something of this radius, centred on `xy`, is at the part. Unknown for a part that has no geometry."""
    beyond, offset = float(outside(thing, xy)), xy - thing.xy
    if thing.form.handles == 1 and part == "handle":
        return Truth.of(beyond > 0.005)
    if thing.hollow and part in ("rim", "edge"):
        return Truth.of(-0.015 < beyond <= 0.005)
    if part == "middle":
        return Truth.of(np.linalg.norm(offset) < max(0.015, 0.15 * min(thing.size[:2])))
    if (bearing := DIRECTIONS.get(part.removesuffix(" end"))) is None:
        return Truth.UNKNOWN
    way = np.divide(bearing, np.hypot(*bearing))
    room = ((outline(thing) - thing.xy) @ way).max() - radius
    inward = all(offset[axis] * bearing[axis] > 0.12 * room for axis in (0, 1) if bearing[axis])
    return Truth.of(room < 0.015 or inward and offset @ way > 0.35 * room)


def is_narrow(thing: Object) -> bool:
    """Whether it is a vessel that the hand cannot reach into: narrower than a palm, and deep for its width."""
    width = min(thing.size[:2])
    return thing.hollow and not thing.form.slides and width < PALM and thing.size[2] > DEEP * width


def is_block(thing: Object) -> bool:
    """Whether it is a box that is nearer to a cube than to a slab."""
    return thing.form.flat_top and not thing.form.round and thing.size[2] > SLAB * max(thing.size[:2])


def is_unsteady(thing: Object) -> bool:
    """Whether it is a free solid with no flat top, so that nothing stays on it."""
    form = thing.form
    return not (form.flat_top or form.hollow or form.lid or form.fixed or form.sparse)


def takes_lid(belief: Belief, vessel: Object) -> bool:
    """Whether it is a vessel that has a lid on, or is made for one, with a handle at each side."""
    if not vessel.hollow:
        return False
    return vessel.form.handles == 2 or bool((top := cover(belief, vessel.id)) and top.form.lid)


def heaps(belief: Belief, job: Job, thing_id: int) -> list[int]:
    """The thing if it is not lost and, if it is loose, any heaps that have come off it."""
    thing = belief.things[thing_id]
    alike = [t for t in belief.things.values() if t.form.loose and t.color == thing.color and t.id not in job.apart]
    return [t.id for t in (alike if thing.form.loose else [thing]) if not t.lost]


def middle_of(belief: Belief, spot: Spot) -> np.ndarray:
    """Its anchor's centre, its point, or the table's middle."""
    return np.array(spot.point or (0.0, 0.0)) if spot.anchor is None else belief.things[spot.anchor].xy


def strays(belief: Belief, thing: Object, spot: Spot) -> np.ndarray:
    """The points of a loose thing that are not at the spot, shape (n, 3)."""
    xy = thing.points[:, :2]
    if spot.anchor is None:
        return thing.points[np.linalg.norm(xy - spot.point, axis=1) > max(HEAP, spot.tolerance + 0.015)]
    anchor = belief.things[spot.anchor]
    return thing.points[outside(anchor, xy) > (0 if spot.relation == "inside" else NEAR + HEAP / 2)]


def is_gathered(belief: Belief, thing_id: int, spot: Spot) -> Truth:
    """Whether the thing is at the spot and, if it is loose, has left no piece behind."""
    thing, truth = belief.things[thing_id], holds(belief, thing_id, spot)
    if truth is Truth.TRUE and thing.form.loose and spot.relation in ("at", "near", "inside"):
        return Truth.of(len(strays(belief, thing, spot)) <= 0.02 * len(thing.points))
    return truth
