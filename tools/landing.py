"""Predicts where a thing that is sent to a spot would come to rest. Lengths are in metres."""

import numpy as np

from ..motion.free_space.outlines import ROOMY, TIGHT, clearance, free_point, radius
from ..world.belief import Belief
from ..world.drawers import cabinet
from ..world.objects import Object
from ..world.relations import BEARINGS, FLOOR, above, cavity, lies_toward, obstacles, outside
from ..world.spot import Spot


def landing(belief: Belief, thing: Object, spot: Spot) -> tuple[np.ndarray, float]:
    """Where the thing would come to rest: the point, and the height of its underside."""
    if spot.relation == "against":
        return np.array(spot.point), 0.0
    others = obstacles(belief, [thing.id])
    if spot.anchor is not None:
        anchor = belief.things[spot.anchor]
        if spot.relation == "on" and anchor.hollow:  # a lid on a pot, or a thing on top of a drawer
            return cabinet(anchor).xy if anchor.form.slides else anchor.xy, anchor.top
        if spot.relation in ("inside", "on"):
            return _upon(belief, thing, anchor)
        bearing = BEARINGS.get(spot.relation)

        def cost(xy: np.ndarray) -> np.ndarray:
            if bearing is None:
                return outside(anchor, xy) + 0.05 * np.linalg.norm(xy - thing.xy, axis=1)
            ahead = anchor.xy + np.multiply(bearing, radius(anchor))
            return np.where(lies_toward(xy - anchor.xy, bearing), np.linalg.norm(xy - ahead, axis=1), np.inf)

        free = free_point(others, thing, anchor.xy, ROOMY, cost)
        return thing.xy if free is None else free, 0.0
    point = thing.xy if spot.point is None else np.array(spot.point)
    if spot.point is not None and clearance(others, point) >= radius(thing):
        return point, 0.0
    free = free_point(others, thing, point, ROOMY if spot.point is None else TIGHT / 3)
    if spot.pile and (free is None or np.linalg.norm(free - point) > spot.tolerance):
        base = min(others, key=lambda other: (round(float(outside(other, point)), 3), -other.top))
        if base.hollow:
            return point, base.bottom + FLOOR
        return _upon(belief, thing, [*above(belief, base.id), base][0])
    return point if free is None else free, 0.0


def _upon(belief: Belief, thing: Object, base: Object) -> tuple[np.ndarray, float]:
    if not base.hollow:
        return base.xy, base.top
    base = cavity(base)
    contents = [other for other in above(belief, base.id) if other.id != thing.id]
    if thing.hollow or not contents:
        return base.xy, base.bottom + (min(0.02, base.size[2] / 2) if thing.hollow else FLOOR)
    angles = np.radians(np.arange(0, 360, 30))
    ring = base.xy + np.stack([np.cos(angles), np.sin(angles)], axis=1) * min(base.size[:2]) * 0.3
    return ring[clearance(contents, ring).argmax()], base.bottom + FLOOR
