"""Extends a thing's box over its occluded parts, from what it stands on and what stands on it."""

from dataclasses import replace

import numpy as np

from ...world import drawers
from ...world.objects import Object
from ...world.relations import CONTACT, FLOOR, outline, outside, top_beneath, turned
from ..recognition.fitting import shows_top

STRAY_SHARE = 0.12  # the share of a thing's points that may lie on the side of the box that bears it
HEIGHT_SLACK = 0.012  # metres by which a support may seem higher than a thing's foot, or the thing taller than it is


def extended_under_load(thing: Object, others: list[Object]) -> Object:
    """Widens a box of which only the front shows, so that it reaches under the thing that stands on it."""
    if thing.form.round or not thing.form.flat_top or shows_top(thing):
        return thing
    for upper in others:
        along, across = turned(upper.xy - thing.xy, -thing.yaw).tolist()
        if abs(upper.bottom - thing.top) < CONTACT and abs(along) < thing.size[0] / 2 and abs(across) < 0.035:
            more = max(min(2 * abs(across), min(thing.size[0], upper.size[0]) - thing.size[1]), 0)
            x, y = (thing.xy + turned(np.array([0, np.sign(across) * more / 2]), thing.yaw)).tolist()
            size = (thing.size[0], thing.size[1] + more, thing.size[2])
            return replace(thing, position=(x, y, thing.position[2]), size=size)
    return thing


def supports_first(things: dict[int, Object]) -> list[tuple[int, Object]]:
    """Solids that a vessel stands on, then vessels, then the rest; within each, the lowest first."""
    vessels = [thing for thing in things.values() if thing.hollow]

    def rank(thing: Object) -> int:
        return 1 if thing.hollow else 0 if any(_is_under(thing, vessel) for vessel in vessels) else 2

    return sorted(things.items(), key=lambda item: (rank(item[1]), item[1].top))


def extended_to_support(thing: Object, others: list[Object], height: float | None) -> Object:
    """Extends the box down to its support, since its foot is seldom seen. `height` is from an earlier look."""
    lowest, bottom = thing.bottom, 0.0
    bulk = np.quantile(thing.points[:, 2], STRAY_SHARE) if len(thing.points) else lowest
    for other in (other for other in others if not _lies_in(other, thing)):
        surface = other.bottom + FLOOR if other.hollow else other.top
        supported = outside(other, thing.xy) < (-0.004 if other.hollow else 0.002)
        if supported and not other.hollow and lowest > other.bottom + FLOOR and surface >= lowest + HEIGHT_SLACK:
            surface = top_beneath(other, thing)
        fits_in = not other.hollow or min(thing.size[:2]) < min(other.size[:2]) + 0.005
        if other.hollow and thing.top > other.top + 0.005 and lowest > other.top - CONTACT:
            over = outside(drawers.cabinet(other), thing.xy) < 0 if other.form.slides else False
            if over or not thing.hollow and outside(thing, outline(other)).max() < 0.012:
                surface, supported, fits_in = other.top, True, True
        if (
            supported
            and fits_in
            and surface < min(max(lowest + HEIGHT_SLACK, bulk * other.form.flat_top), thing.top - 0.008)
        ):
            bottom = max(bottom, surface)
    if height is not None and thing.top - bottom > height + HEIGHT_SLACK:
        bottom = min(thing.top - height, lowest)
    elif lowest > bottom + 0.03 and any(_is_across_rim(thing, other) for other in others):
        bottom = lowest  # its side ends in the air, and not for a hidden foot: it spans a rim
    position = (*thing.position[:2], (thing.top + bottom) / 2)
    return replace(thing, position=position, size=(*thing.size[:2], thing.top - bottom))


def _is_under(solid: Object, vessel: Object) -> bool:
    """By the boxes round what was seen of each."""
    lower = solid.bottom < vessel.bottom - FLOOR and outside(solid, vessel.xy) < 0.002
    return bool(lower and not solid.form.loose and top_beneath(solid, vessel) < vessel.bottom + CONTACT)


def _lies_in(thing: Object, vessel: Object) -> bool:
    """Whether it is within the vessel's outline and rises above the lowest that was seen of the vessel.

    `is_inside` cannot tell yet: it goes by the vessel's bottom, which is still to be found.
    """
    if not vessel.hollow or thing.hollow or thing.top < vessel.bottom + FLOOR:
        return False
    return bool(outside(vessel, outline(thing)).max() < 0)


def _is_across_rim(thing: Object, vessel: Object) -> bool:
    level = vessel.hollow and thing.size[2] > 0.02 and abs(thing.bottom - vessel.top) < 2 * CONTACT
    return bool(level and outside(thing, outline(vessel, 48)).min() < 0)
