"""Joins loose pieces, such as marbles or crumbs, into handfuls that count as one thing each."""

import numpy as np

from ...world.objects import BOX, Form, Object
from ...world.relations import outside
from ..chroma import same_color
from ..recognition.naming import Sighting
from ..segmentation.blobs import SMALLEST, Blob

HEAP = 0.03  # the widest gap between the pieces of one heap, in metres
SCATTER = 0.1  # how far a stray piece on the table may lie from its handful
LOW = 0.024  # the highest that a fragment may reach to be a piece
PIECE = 0.01  # the least height of one piece that is a thing by itself
MIN_PIXELS = 14  # pixels; a smaller fragment is noise
LOOSE = Form(loose=True)


def gather_handfuls(found: list[Sighting], known: list[Object], missing: list[Object]) -> list[Sighting]:
    """The sightings that are large enough to name, with the loose pieces of each handful joined.

    `known` things are in their places, and `missing` ones are not.
    """
    sightings = [each for each in found if len(each.blob) >= SMALLEST]
    moved = any(thing.form.loose for thing in missing)
    pieces = [each.blob for each in sightings if each.thing.form.loose]
    others = [each for each in sightings if not each.thing.form.loose]
    strays = [each for each in others if moved and _is_stray_piece(each, pieces)]
    others = [each for each in others if each not in strays]
    pieces += [each.blob for each in strays]
    pieces += [s.blob for s in found if MIN_PIXELS <= len(s.blob) < SMALLEST and s.blob.bounds[1, 2] < LOW]
    heaps: list[Blob] = []
    for piece in pieces:
        near = [heap for heap in heaps if _match(heap, piece) and heap.distance(piece) < HEAP]
        heaps = [*(heap for heap in heaps if heap not in near), Blob.union([*near, piece])]
    vessels = [thing for thing in (*known, *(each.thing for each in others)) if thing.hollow]
    heaps = _with_strays(heaps, vessels, moved)
    heaps = [heap for heap in heaps if len(heap) >= SMALLEST]
    known_handful = any(thing.form.loose for thing in (*known, *missing))
    return others + [Sighting(heap, BOX if not known_handful and _is_one_piece(heap) else LOOSE) for heap in heaps]


def _is_stray_piece(sighting: Sighting, heaps: list[Blob]) -> bool:
    """One piece by itself does not look loose, but it is as small as the others and has their colour."""
    small = max(sighting.thing.top, *sighting.thing.size) < LOW
    return small and any(_match(heap, sighting.blob) for heap in heaps)


def _is_one_piece(heap: Blob) -> bool:
    """Whether it lies on the table and is about as high as it is long, as several pieces never are."""
    thing = Sighting(heap, BOX).thing
    return bool(thing.bottom < thing.top / 2 and thing.top > PIECE and thing.size[0] < 1.4 * thing.top < 1.4 * LOW)


def _with_strays(heaps: list[Blob], vessels: list[Object], moved: bool) -> list[Blob]:
    """Joins pieces on the table to a heap of their colour: a near one or, if one has `moved`, any far larger."""
    kept: list[Blob] = []
    for heap in sorted(heaps, key=len, reverse=True):
        free = not any(outside(vessel, heap.points[:, :2].mean(axis=0)) < 0 for vessel in vessels)
        host = min((host for host in kept if free and _match(host, heap)), key=heap.distance, default=None)
        if host and (len(heap) < 0.6 * len(host) if moved else host.distance(heap) < SCATTER):
            kept[kept.index(host)] = Blob.union([host, heap])
        else:
            kept.append(heap)
    return kept


def _match(a: Blob, b: Blob) -> bool:
    return bool(np.all(same_color(a.chroma, b.chroma, shaded=True)))
