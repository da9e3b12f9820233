"""Keeps each thing's identity from look to look, and works out what it stands on."""

from dataclasses import replace

import numpy as np
from scipy.optimize import linear_sum_assignment

from ..planning.vocabulary import LOOSE, ROUND, SIZES
from ..world.objects import Object
from . import drawers
from .blobs import Blob
from .evidence import fits, within
from .fitting import SPARSE, shows_top
from .joining import is_part, join_parts, join_strays, with_rest_of_rim
from .naming import Label, Namer
from .objects import COMPOSITE, SMALLEST, Sighting, name_blobs
from .relations import CONTACT, FLOOR, outline, outside, turned

NO_MATCH = 10.0  # the cost of pairing a sighting with a thing that it cannot be
NARROWEST, NARROWEST_PIECE = 0.011, 0.007  # of a new thing, and of a marble or crumb; less is noise

Palettes = dict[int, np.ndarray]
"""The tints of each thing's parts, by id."""


def identify(
    blobs: list[Blob], missing: list[Object], confirmed: list[Object], palettes: Palettes, namer: Namer, next_id: int
) -> dict[int, Sighting]:
    """The objects in the blobs, by id: a missing thing's if it is one, and otherwise a new one from `next_id` up.

    Only those blobs are named that neither a `confirmed` thing nor a missing one in its expected place accounts for.
    """
    found, blobs = _in_expected_places(blobs, [thing for thing in missing if not thing.lost], palettes)
    known = [*confirmed, *(replace(sighting.thing, id=index) for index, sighting in found.items())]
    blobs = [blob for blob in blobs if not any(_is_sliver(blob, thing, palettes[thing.id]) for thing in known)]
    sightings = join_parts(name_blobs(blobs, namer), [blob for blob in blobs if len(blob) < SMALLEST])
    found = {index: with_rest_of_rim(sighting, sightings) for index, sighting in found.items()}
    sightings = [sighting for sighting in sightings if not any(is_part(sighting, thing) for thing in known)]
    missing, around = [t for t in missing if t.id not in found], [*known, *(s.thing for s in sightings)]
    sightings = join_strays(sightings, around, missing)
    for thing, sighting in _paired(sightings, missing, palettes):
        label = replace(sighting.label, kind=thing.kind, color=thing.color)
        found[thing.id] = Sighting(sighting.blob, label, np.vstack([sighting.palette, palettes[thing.id][:3]]))
        sightings.remove(sighting)
    new = [s for s in sightings if _is_wide_enough(filled_out(s.thing, around))]
    return found | dict(enumerate(sorted(new, key=lambda s: s.thing.position), next_id))


def _in_expected_places(
    blobs: list[Blob], things: list[Object], palettes: Palettes
) -> tuple[dict[int, Sighting], list[Blob]]:
    """Those of the things that are about where they should be, and the blobs that are left, the largest first."""
    found: dict[int, Sighting] = {}
    noisy = any(blob.slack for blob in blobs)  # then anything may come in pieces
    for thing in (t for t in things if (noisy or t.kind in COMPOSITE) and t.kind not in LOOSE):
        if met := _parts_where_expected(blobs, thing, palettes[thing.id]):
            found[thing.id], blobs = met[0], [blob for blob in blobs if blob not in met[1]]
    left = []
    for blob in sorted(blobs, key=len, reverse=True):
        for thing in (t for t in things if t.id not in found and t.kind not in COMPOSITE):
            if sighting := _where_expected(blob, thing, palettes[thing.id]):
                found[thing.id] = sighting
                break
        else:
            left.append(blob)
    return found, left


def _where_expected(blob: Blob, thing: Object, palette: np.ndarray) -> Sighting | None:
    """The blob as a sighting of the thing, if it has its colour and size and is about where the thing should be."""
    if np.linalg.norm(blob.bounds.mean(axis=0)[:2] - thing.xy) > 0.04 or not fits(palette, blob.tint[None])[0]:
        return None
    sighting = Sighting(blob, Label(thing.kind, thing.color, 1.0), palette)
    seen, known = np.array(sighting.thing.size), np.array(thing.size)
    same_size = np.all(seen < known * 1.15 + 0.006) and np.all(seen[:2] > known[:2] * 0.7)
    near = np.linalg.norm(sighting.thing.xy - thing.xy) < 0.02 and abs(sighting.thing.top - thing.top) < 0.015
    return sighting if same_size and near else None


def _parts_where_expected(blobs: list[Blob], thing: Object, palette: np.ndarray) -> tuple[Sighting, list[Blob]] | None:
    """For what comes as several blobs: the sighting that they make together, if it is as expected, and the blobs."""
    parts = [b for b in blobs if fits(palette, b.tint[None])[0] and within(thing, b.points, 0.008).mean() > 0.8]
    if not parts:
        return None
    sighting = Sighting(sum(parts[1:], parts[0]), Label(thing.kind, thing.color, 1.0), palette)
    seen = sighting.thing
    errors = np.r_[seen.xy - thing.xy, np.subtract(seen.size[:2], thing.size[:2]), seen.top - thing.top]
    facing = thing.kind != "drawer" or drawers.ahead(seen) @ drawers.ahead(thing) > 0.9
    return (sighting, parts) if np.abs(errors).max() < 0.012 and facing else None


def _is_sliver(blob: Blob, thing: Object, palette: np.ndarray) -> bool:
    """Whether the blob is only more of the thing: within it, or a thin strip along it."""
    margin = 0.008 if np.linalg.eigvalsh(np.cov(blob.points.T))[1] < 0.005**2 or len(blob) < 3 * SMALLEST else 0.004
    if thing.hollow and not fits(palette, blob.tint[None])[0]:  # it may be a marble against the wall
        margin = 0.002
    return bool(within(thing, blob.points, margin + blob.slack).mean() > 0.82)


def _is_wide_enough(thing: Object) -> bool:
    return thing.size[1] > (NARROWEST_PIECE if thing.kind in LOOSE else NARROWEST)


def _paired(sightings: list[Sighting], missing: list[Object], palettes: Palettes) -> list[tuple[Object, Sighting]]:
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
    return [(missing[r], sightings[c]) for r, c in zip(rows, columns, strict=True) if costs[r, c] < NO_MATCH]


def filled_out(thing: Object, others: list[Object]) -> Object:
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


def footed(thing: Object, others: list[Object], height: float | None) -> Object:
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
