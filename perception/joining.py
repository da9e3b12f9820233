"""Joins the parts of one object, which come as separate blobs where its colour or its depth jumps."""

from dataclasses import replace

import numpy as np
from scipy.spatial import KDTree

from ..planning.vocabulary import LOOSE, ROUND, SIZES, SLENDER
from ..world.objects import Object
from .blobs import HEAP, Blob
from .evidence import POT_HANDLE, within
from .fitting import fit, squared
from .naming import Label
from .objects import COMPOSITE, Sighting
from .relations import outside

TWO_COLORED = ("can", "sponge", "banana")
TOUCHING = 0.008  # the widest gap between two parts, as two cameras show them
FRONT = 0.065  # the most depth of a drawer's front with its handle
KNOB = 0.022  # how far a lid's knob may reach from the lid's centre
SCATTER = 0.1  # how far a stray piece may lie from its handful


def join_parts(sightings: list[Sighting], fragments: list[Blob]) -> list[Sighting]:
    """Join each sighting to a larger one that it is part of. Fragments, too small to name, add only their colours."""
    wholes, count = sightings, len(sightings) + 1
    while len(wholes) < count:  # a part may touch the whole only through another part
        parts, wholes, count = sorted(wholes, key=lambda sighting: -len(sighting.blob)), [], len(wholes)
        for part in parts:
            owner = next((i for i, one in enumerate(wholes) if is_part(part, one.thing)), None)
            if owner is None:
                wholes.append(part)
            else:
                wholes[owner] = _joined(wholes[owner], part)
    for fragment in fragments:
        for index, one in enumerate(wholes):
            if not one.thing.hollow and within(one.thing, fragment.points, 0.002).mean() > 0.9:
                wholes[index] = replace(one, palette=np.vstack([one.palette, fragment.tint]))
    return wholes


def join_strays(sightings: list[Sighting], around: list[Object], missing: list[Object]) -> list[Sighting]:
    """Join loose pieces on the table to a handful of their colour: a near one, or any if such a one is `missing`."""
    kept: list[Sighting] = []
    for one in sorted(sightings, key=lambda sighting: -len(sighting.blob)):
        thing = one.thing
        loose = thing.kind in LOOSE and not any(v.hollow and outside(v, thing.xy) < 0 for v in around)
        hosts = [host for host in kept if loose and host.label.kind in LOOSE and host.label.color == thing.color]
        host = min(hosts, key=lambda host: host.blob.distance(one.blob), default=None)
        stirred = any(t.kind in LOOSE and t.color == thing.color for t in missing)
        if host and (len(one.blob) < 0.6 * len(host.blob) if stirred else host.blob.distance(one.blob) < SCATTER):
            kept[kept.index(host)] = _joined(host, one)
        else:
            kept.append(one)
    return kept


def is_part(part: Sighting, thing: Object) -> bool:
    """Whether the sighting is only more of the thing."""
    blob = part.blob
    if within(thing, blob.points, 0.002 + blob.slack).mean() > 0.8:  # two solids cannot share space
        return True
    if thing.kind == "lid" and np.abs(blob.bounds[:, :2] - thing.xy).max() < KNOB + 2 * blob.slack:
        return bool(0 < blob.bounds[1, 2] - thing.bottom < SIZES["lid"][2] * 1.2 + 2 * blob.slack)
    return any(rule(part, thing) for rule in (_is_handle, _is_cap, _is_far_side, _shares_rim, _completes))


def with_rest_of_rim(vessel: Sighting, parts: list[Sighting]) -> Sighting:
    """A round vessel that is known by one piece of it is measured by all."""
    rest = [part.blob for part in parts if _shares_rim(part, vessel.thing)]
    return replace(vessel, blob=sum(rest, vessel.blob)) if rest else vessel


def _joined(whole: Sighting, part: Sighting) -> Sighting:
    label = _surer_label(whole, part)
    both = Sighting(whole.blob + part.blob, label, np.vstack([whole.palette, part.palette]))
    if label.kind == "cup" and _is_handle(part, whole.thing):
        kind = "mug"
    elif _is_cap(part, whole.thing):
        kind = "bottle"
    elif {label.kind, part.label.kind} == SLENDER:  # a brush's handle alone looks like a hook, and the reverse
        kind = min(SLENDER, key=lambda kind: abs(SIZES[kind][0] - both.thing.size[0]))
    else:
        return both
    return replace(both, label=replace(label, kind=kind))


def _surer_label(whole: Sighting, part: Sighting) -> Label:
    """A large part may be the one that shows the colour, as a can's side does and its lid does not.

    One nearly as large and far surer may also correct the kind: a cup's outside alone looks like a can.
    """
    ours, theirs, share = whole.label, part.label, len(part.blob) / len(whole.blob)
    recolors = share > 0.2 and theirs.kind == ours.kind not in COMPOSITE and theirs.confidence > ours.confidence
    renames = share > 0.5 and theirs.color == ours.color and theirs.confidence > max(0.95, ours.confidence + 0.1)
    return theirs if recolors or renames else ours


def _is_handle(part: Sighting, thing: Object) -> bool:
    """Whether it hangs on the side of a mug, or of what was taken for a cup. Nothing else so high up is so small."""
    if thing.kind not in ("cup", "mug") or part.label.color != thing.color:
        return False
    blob = part.blob
    beyond, top, slack = outside(thing, blob.points[:, :2]), blob.bounds[1, 2], 2 * blob.slack
    on_wall = 0.012 < beyond.max() < 0.038 + slack and beyond.min() > -TOUCHING - slack
    small = np.ptp(blob.bounds[:, :2], axis=0).max() < 0.036 + slack
    return bool(on_wall and small and thing.top - 0.035 < top < thing.top)


def _is_cap(part: Sighting, thing: Object) -> bool:
    """Whether it tops a bottle. From right above, with the bottle's side hidden, the two look like separate things."""
    (low, high), slack, tall = part.blob.bounds, part.blob.slack, SIZES["bottle"][2]
    centred = np.linalg.norm((low + high)[:2] / 2 - thing.xy) < 0.006 + slack and part.label.color == thing.color
    small = np.all(high - low - 3 * slack < (0.034, 0.034, 0.027)) and abs(low[2] - thing.top) < 0.015
    return bool(centred and small and abs(high[2] - tall) < tall * 0.15)


def _is_far_side(part: Sighting, thing: Object) -> bool:
    """Whether it is a side of a solid that only another camera shows: of its colour, against it, and level with it.

    What lies just above or below is something else, as a pot is under its lid.
    """
    if thing.hollow or part.label.kind in LOOSE or part.label.color != thing.color:
        return False
    points = part.blob.points
    level = thing.bottom < np.median(points[:, 2]) < thing.top
    return bool(level and within(thing, points, TOUCHING + part.blob.slack).mean() > 0.9)


def _shares_rim(part: Sighting, thing: Object) -> bool:
    """Whether it has the colour, height, width and nearly the place of a round vessel, whatever kind it was named."""
    seen = part.thing
    if not (thing.hollow and thing.kind in ROUND and seen.hollow and seen.color == thing.color):
        return False
    level, concentric = abs(seen.top - thing.top) < 0.005, np.linalg.norm(seen.xy - thing.xy) < thing.size[0] / 3
    return bool(level and concentric and 0.85 < seen.size[0] / thing.size[0] < 1.15)


def _completes(part: Sighting, thing: Object) -> bool:
    """Whether it is of the thing's kind and, with it, makes just one of that kind. Two would be larger."""
    blob, kinds, same_color = part.blob, {part.label.kind, thing.kind}, part.label.color == thing.color
    if kinds <= LOOSE:
        return same_color and _gap(blob, thing) < HEAP
    if kinds <= SLENDER:
        return (len(kinds) == 1 or same_color) and _gap(blob, thing) < TOUCHING and _no_larger(blob, thing)
    if kinds == {"drawer"}:  # its front stands off as far as it is open
        front = same_color and fit(-1, "block", "", blob.points).size[1] < FRONT
        return _gap(blob, thing) < (SIZES["drawer"][0] if front else 0.02) and _no_larger(blob, thing)
    return len(kinds) == 1 and (same_color or thing.kind in TWO_COLORED) and _no_larger(blob, thing)


def _gap(blob: Blob, thing: Object) -> float:
    return float(KDTree(thing.points).query(blob.points[:: len(blob) // 300 + 1])[0].min())


def _no_larger(blob: Blob, thing: Object) -> bool:
    """Whether the thing with the blob is no larger than it was, or than is usual for its kind."""
    both = squared(fit(-1, thing.kind, thing.color, np.vstack([thing.points, blob.points[:: len(blob) // 900 + 1]])))
    usual = np.array(SIZES.get(thing.kind, thing.size))
    if thing.kind == "drawer":  # whichever way its parts seem to face, and however far it is out
        return max(both.size) < max(usual[0] * 2, max(thing.size) * 2 - 0.1) and min(both.size[:2]) < usual[1] * 1.5
    if thing.kind == "pot":
        beside = np.quantile(outside(thing, blob.points[:, :2]), 0.9) < POT_HANDLE + TOUCHING or both.size[0] < usual[0]
        return bool(beside and blob.bounds[0, 2] < thing.top)
    return bool(np.all(np.array(both.size) < np.maximum(usual * 1.22, np.array(thing.size) + 0.012)))
