"""Joins a small segment on the side of a larger one, such as the handle of a covered pot, to that thing."""

from ...world.relations import outside
from ..chroma import in_palette, palette_of
from ..recognition.naming import Sighting
from ..segmentation.blobs import SMALLEST, Blob

MAX_SHARE = 0.15  # the most pixels that an attachment has, as a share of those of what it is on
RAISED = 0.015  # metres; it is nowhere lower than this, so it does not stand on the table
MAIN_COLORS = 3  # it has one of so many of the commonest colours of what it is on
REACH = 0.03  # the most metres from its middle to the other's outline


def join_attachments(blobs: list[Blob]) -> list[Sighting]:
    """A sighting for each blob, together with the small blobs that hang on it."""
    wholes: list[Sighting] = []
    for blob in sorted(blobs, key=len, reverse=True):
        if host := next((whole for whole in wholes if _hangs_on(blob, whole)), None):
            wholes[wholes.index(host)] = Sighting(Blob.union([host.blob, blob]))
        else:
            wholes.append(Sighting(blob))
    return wholes


def _hangs_on(part: Blob, whole: Sighting) -> bool:
    if len(whole.blob) < max(SMALLEST, len(part) / MAX_SHARE) or part.bounds[0, 2] < RAISED:
        return False
    if (
        part.gap(whole.blob) > 3 * REACH
        or not in_palette(palette_of(whole.blob.chromas)[:MAIN_COLORS], part.chroma[None])[0]
    ):
        return False
    beside = -0.004 < outside(whole.thing, part.bounds.mean(axis=0)[:2]) < REACH
    return bool(beside and whole.thing.bottom < part.bounds[1, 2] < whole.thing.top)
