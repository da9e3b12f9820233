"""Keeps each thing's identity from look to look, and works out what it stands on."""

from dataclasses import replace

import numpy as np
from scipy.optimize import linear_sum_assignment

from ..planning.vocabulary import LOOSE, ROUND, SIZES
from . import drawers
from .belief import Thing
from .blobs import Blob
from .evidence import fits, within
from .fitting import SPARSE, shows_top
from .naming import Label
from .objects import Sighting
from .relations import CONTACT, FLOOR, outline, outside, turned

NO_MATCH = 10.0


def where_expected(blob: Blob, thing: Thing, palette: np.ndarray) -> Sighting | None:
    """The blob as a sighting of the thing, if it has its colour and size and is about where the thing should be."""
    if np.linalg.norm(blob.bounds.mean(axis=0)[:2] - thing.xy) > 0.04 or not fits(palette, blob.tint[None])[0]:
        return None
    sighting = Sighting(blob, Label(thing.kind, thing.color, 1.0), palette)
    seen, known = np.array(sighting.thing.size), np.array(thing.size)
    same_size = np.all(seen < known * 1.15 + 0.006) and np.all(seen[:2] > known[:2] * 0.7)
    near = np.linalg.norm(sighting.thing.xy - thing.xy) < 0.02 and abs(sighting.thing.top - thing.top) < 0.015
    return sighting if same_size and near else None


def parts_where_expected(blobs: list[Blob], thing: Thing, palette: np.ndarray) -> tuple[Sighting, list[Blob]] | None:
    """For what comes as several blobs: the sighting that they make together, if it is as expected, and the blobs."""
    parts = [b for b in blobs if fits(palette, b.tint[None])[0] and within(thing, b.points, 0.008).mean() > 0.8]
    if not parts:
        return None
    sighting = Sighting(sum(parts[1:], parts[0]), Label(thing.kind, thing.color, 1.0), palette)
    seen = sighting.thing
    errors = np.r_[seen.xy - thing.xy, np.subtract(seen.size[:2], thing.size[:2]), seen.top - thing.top]
    facing = thing.kind != "drawer" or drawers.ahead(seen) @ drawers.ahead(thing) > 0.9
    return (sighting, parts) if np.abs(errors).max() < 0.012 and facing else None


def pair(sightings: list[Sighting], missing: list[Thing], palettes: dict[int, np.ndarray]) -> dict[int, Sighting]:
    """Which missing thing each sighting is, by looks first and distance second."""
    costs = np.full((len(missing), len(sightings)), NO_MATCH)
    for row, thing in enumerate(missing):
        for column, sighting in enumerate(sightings):
            seen = sighting.thing
            distance = float(np.linalg.norm(np.subtract(seen.position, thing.position)))
            growth = abs(np.log(max(seen.size) / max(thing.size)))
            colored = seen.color == thing.color or fits(palettes[thing.id], sighting.blob.tint[None])[0]
            like = seen.kind == thing.kind or {seen.kind, thing.kind} <= LOOSE
            if colored and (like or growth < 0.4 or (distance < 0.04 and growth < 1)):
                costs[row, column] = distance + (seen.kind != thing.kind) + (seen.color != thing.color) + growth / 4
    rows, columns = linear_sum_assignment(costs)
    return {missing[r].id: sightings[c] for r, c in zip(rows, columns, strict=True) if costs[r, c] < NO_MATCH}


def filled_out(thing: Thing, others: list[Thing]) -> Thing:
    """A thing under another may show only its front. It must reach back beneath what it bears."""
    if thing.hollow or thing.kind in ROUND | SPARSE or shows_top(thing):
        return thing
    for upper in others:
        along, across = turned(upper.xy - thing.xy, -thing.yaw).tolist()
        if abs(upper.bottom - thing.top) < CONTACT and abs(along) < thing.size[0] / 2 and abs(across) < 0.035:
            more = max(min(2 * abs(across), min(thing.size[0], upper.size[0]) - thing.size[1]), 0)
            x, y = (thing.xy + turned(np.array([0, np.sign(across) * more / 2]), thing.yaw)).tolist()
            size = (thing.size[0], thing.size[1] + more, thing.size[2])
            return replace(thing, position=(x, y, thing.position[2]), size=size)
    return thing


def footed(thing: Thing, others: list[Thing], height: float | None) -> Thing:
    """Extend the thing down to what bears it, since its foot is seldom seen. `height` is known from an earlier look."""
    lowest, bottom, usual = thing.bottom, 0.0, SIZES.get(thing.kind, thing.size)[2]
    for other in others:
        surface = other.bottom + FLOOR if other.hollow else other.top
        borne = outside(other, thing.xy) < (-0.004 if other.hollow else 0.002)
        fits_in = not other.hollow or min(thing.size[:2]) < min(other.size[:2]) + 0.005
        if other.hollow and thing.top > other.top + 0.005 and lowest > other.top - CONTACT:
            over = outside(drawers.cabinet(other), thing.xy) < 0 if other.kind == "drawer" else False
            if over or not thing.hollow and outside(thing, outline(other)).max() < 0.012:
                surface, borne, fits_in = other.top, True, True
        if borne and fits_in and surface < min(lowest + 0.012, thing.top - 0.008):
            bottom = max(bottom, surface)
    if height is not None and thing.top - bottom > height + 0.012:
        bottom = min(thing.top - height, lowest)
    elif lowest > bottom + 0.03 and thing.size[2] > 0.02 and thing.top - bottom > usual * 1.2:
        bottom = lowest  # its side ends in the air, and not for a hidden foot: it spans a rim
    position = (*thing.position[:2], (thing.top + bottom) / 2)
    return replace(thing, position=position, size=(*thing.size[:2], thing.top - bottom))
