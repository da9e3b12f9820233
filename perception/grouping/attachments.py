"""Joins a scrap that hangs on the side of something, as the handle of a covered pot does, to that thing."""

from ...world.relations import outside
from ..chroma import in_palette, palette_of
from ..recognition.naming import Sighting
from ..segmentation.blobs import SMALLEST, Blob

SCRAP = 0.15  # the most pixels that it has, as a share of those of what it is on
RAISED = 0.015  # metres; it is nowhere lower than this, so it does not stand on the table
MAIN_COLORS = 3  # it has one of so many of the commonest colours of what it is on
REACH = 0.03  # the furthest that its middle is from the other's outline


def attached(blobs: list[Blob]) -> list[Sighting]:
    """A sighting for each blob, with the scraps that hang on it."""
    wholes: list[Sighting] = []
    for blob in sorted(blobs, key=len, reverse=True):
        if host := next((whole for whole in wholes if _hangs_on(blob, whole)), None):
            wholes[wholes.index(host)] = Sighting(Blob.union([host.blob, blob]))
        else:
            wholes.append(Sighting(blob))
    return wholes


def _hangs_on(scrap: Blob, whole: Sighting) -> bool:
    if len(whole.blob) < max(SMALLEST, len(scrap) / SCRAP) or scrap.bounds[0, 2] < RAISED:
        return False
    if (
        scrap.gap(whole.blob) > 3 * REACH
        or not in_palette(palette_of(whole.blob.chromas)[:MAIN_COLORS], scrap.chroma[None])[0]
    ):
        return False
    beside = -0.004 < outside(whole.thing, scrap.bounds.mean(axis=0)[:2]) < REACH
    return bool(beside and whole.thing.bottom < scrap.bounds[1, 2] < whole.thing.top)
