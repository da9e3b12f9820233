"""Joins the parts of an intricate object, such as a toy aeroplane, that look like several things to geometry alone."""

import numpy as np
from scipy.sparse.csgraph import connected_components

from ...world.objects import UNRECOGNISED
from ..relations import outside
from ..segmentation.blobs import Blob
from .embedding import embed, unit
from .naming import Label, Sighting, is_plain, useful
from .words import strongest

TOUCHING = 0.025  # metres between the seen parts of one object
CLEARER = 1.0  # by how much the best logit of a whole must pass that of each of its parts
MOST_PAIRS = 8  # that are tried in one look
NO_WORSE = -0.5  # or by how much, if several of the parts are nothing by themselves


def joined(labels: dict[Sighting, Label]) -> list[list[Sighting]]:
    """The groups of things that touch, and that SigLIP recognises better together than it does apart."""
    parts = [each for each, label in labels.items() if _may_be_part(each, label)]
    if len(parts) < 2:
        return []
    touch = np.array([[_touches(a, b, labels[b]) for b in parts] for a in parts])
    count, numbers = connected_components(touch, directed=False)
    groups = [[parts[k] for k in np.flatnonzero(numbers == number)] for number in range(count)]
    wholes = [group for group in groups if len(group) > 1 and _margin(group, labels) > 0]
    # Failing that, two of a group may be one thing that lies against the rest.
    crowded = {each for group in groups if len(group) > 2 and group not in wholes for each in group}
    pairs = [[parts[a], parts[b]] for a, b in np.argwhere(np.triu(touch | touch.T, 1)) if parts[a] in crowded]
    pairs = [pair for pair in pairs if any(labels[each].kind == UNRECOGNISED for each in pair)]
    scored = [(_margin(pair, labels), pair) for pair in pairs[:MOST_PAIRS]]
    for margin, pair in sorted(scored, key=lambda each: -each[0]):
        if margin > 0 and crowded.issuperset(pair):
            wholes.append(pair)
            crowded.difference_update(pair)
    return wholes


def _may_be_part(sighting: Sighting, label: Label) -> bool:
    return bool(len(label.embedding)) and not (sighting.thing.hollow or is_plain(label.resemblance))


def _touches(one: Sighting, other: Sighting, label: Label) -> bool:
    """A piece that is nothing by itself may be joined to what overhangs it, out of sight."""
    if one.blob.gap(other.blob) > 3 * TOUCHING:
        return False
    overhung = label.kind == UNRECOGNISED and other.thing.top < one.thing.top and outside(one.thing, other.thing.xy) < 0
    return bool(overhung) or one.blob.distance(other.blob) < TOUCHING


def _margin(group: list[Sighting], labels: dict[Sighting, Label]) -> float:
    """Positive if the group is one object."""
    whole = unit(embed(useful(Blob.union([each.blob for each in group]))).sum(axis=0))
    scraps = len(group) > 2 and sum(labels[each].kind == UNRECOGNISED for each in group) > 1
    lead = strongest(whole) - max(strongest(labels[each].embedding) for each in group)
    return lead - (NO_WORSE if scraps else CLEARER)
