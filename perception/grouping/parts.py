"""Joins the parts of an intricate object, such as a toy aeroplane, that look like several things to geometry alone."""

from itertools import combinations

import cv2
import numpy as np
from scipy.ndimage import distance_transform_edt
from scipy.sparse.csgraph import connected_components

from ...world.objects import UNRECOGNISED
from ...world.relations import outside
from ..arrays import subsample
from ..recognition.embedding import embed, unit
from ..recognition.naming import Label, Sighting, resembles_examples, useful_pictures
from ..recognition.words import best_logit
from ..segmentation.blobs import Blob, Picture

TOUCHING = 0.025  # metres between the seen parts of one object
CLEARER = 1.0  # by how much the best logit of a whole must pass that of each of its parts
WIDEST_COVER, HIGHER = 0.12, 0.006  # metres: a thing that cuts another in two, and how far it must rise above the cut
MOST_PAIRS = 8  # that are tried in one look
NO_WORSE = -0.5  # takes the place of CLEARER if several of the parts are unrecognised


def part_groups(labels: dict[Sighting, Label]) -> list[list[Sighting]]:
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
    free = [each for each in parts if not any(each in whole for whole in wholes)]
    for pair in combinations(free, 2):
        if not any(set(pair) & set(whole) for whole in wholes) and _is_cut_in_two(*pair, labels):
            wholes.append(list(pair))
    return wholes


def _is_cut_in_two(one: Sighting, other: Sighting, labels: dict[Sighting, Label]) -> bool:
    """Whether both run in under a third thing, and SigLIP recognises them better with the gap painted in."""
    if one.blob.gap(other.blob) > WIDEST_COVER:
        return False
    some = subsample(other.blob.points, 500)
    distances, nearest = map(np.asarray, one.blob.tree.query(some))
    ends = np.array([one.blob.points[nearest[distances.argmin()]], some[distances.argmin()]])
    between = np.linspace(ends[0, :2], ends[1, :2], 10)[1:-1]
    covers = (each.thing for each in labels if each not in (one, other))
    if not any(cover.top > ends[:, 2].max() + HIGHER and (outside(cover, between) < 0.005).all() for cover in covers):
        return False
    frames = [frame for frame in one.blob.pixels if frame in other.blob.pixels]
    pictures = [_inpainted(frame.color, one.blob.mask(frame), other.blob.mask(frame)) for frame in frames]
    if not pictures:
        return False
    lead = best_logit(unit(embed(pictures).sum(axis=0))) - max(
        best_logit(labels[each].embedding) for each in (one, other)
    )
    return lead > (NO_WORSE if labels[one].kind == labels[other].kind == UNRECOGNISED else CLEARER)


def _inpainted(image: np.ndarray, one: np.ndarray, other: np.ndarray) -> Picture:
    """The two masks with a band between their facing ends, in the colour of the nearest pixel of either."""
    to_one, to_other = (np.asarray(distance_transform_edt(~mask)) for mask in (one, other))
    reach = to_one[other].min() * 1.1 + 3
    ends = np.argwhere(one & (to_other < reach) | other & (to_one < reach))[:, ::-1].astype(np.int32)
    band = cv2.fillConvexPoly((one | other).astype(np.uint8), cv2.convexHull(ends), (1,)) > 0
    rows, columns = np.asarray(distance_transform_edt(~(one | other), return_distances=False, return_indices=True))
    return image[rows, columns], band


def _may_be_part(sighting: Sighting, label: Label) -> bool:
    return bool(len(label.embedding)) and not (sighting.thing.hollow or resembles_examples(label.resemblance))


def _touches(one: Sighting, other: Sighting, label: Label) -> bool:
    """Whether two sightings touch. An unrecognised piece may touch what overhangs it, out of sight."""
    if one.blob.gap(other.blob) > 3 * TOUCHING:
        return False
    overhung = label.kind == UNRECOGNISED and other.thing.top < one.thing.top and outside(one.thing, other.thing.xy) < 0
    return bool(overhung) or one.blob.distance(other.blob) < TOUCHING


def _margin(group: list[Sighting], labels: dict[Sighting, Label]) -> float:
    """By how much the group's best logit beats its parts', less what is required. Positive if it is one object."""
    whole = unit(embed(useful_pictures(Blob.union([each.blob for each in group]))).sum(axis=0))
    unrecognised = len(group) > 2 and sum(labels[each].kind == UNRECOGNISED for each in group) > 1
    lead = best_logit(whole) - max(best_logit(labels[each].embedding) for each in group)
    return lead - (NO_WORSE if unrecognised else CLEARER)
