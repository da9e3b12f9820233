"""From blobs to whole, named objects: like things that touch are cut apart, and parts of one thing are joined."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.spatial import KDTree

from ..planning.vocabulary import LOOSE, SIZES, SLENDER
from .belief import Thing
from .blobs import Blob
from .cutting import cut
from .evidence import EAR, within
from .fitting import fit, rimmed, squared, tightened
from .naming import Label, Namer
from .relations import outside

SMALLEST = 45  # pixels; less is a crumb of something else
FLANGE = 0.012  # how high a lid is near its edge
FRONT = 0.065  # the most depth of a drawer's front with its handle
COMPOSITE = frozenset({"drawer", "pot", "lid", "scale", "button", *SLENDER, *LOOSE})  # these come as several blobs


@dataclass(frozen=True, eq=False)
class Sighting:
    blob: Blob
    label: Label
    palette: np.ndarray
    """The tint of each of its parts, shape (n, 3)."""

    @cached_property
    def thing(self) -> Thing:
        thing = tightened(squared(fit(-1, self.label.kind, self.label.color, self.blob.points)))
        return rimmed(thing, self.blob.points) if self.blob.slack else thing

    def joined(self, part: "Sighting") -> "Sighting":
        """A large part may be the one that shows the colour, as a can's side does and its lid does not.

        One nearly as large and far surer may also correct the kind: a cup's outside alone looks like a can.
        """
        surer = len(part.blob) > len(self.blob) / 5 and part.label.confidence > self.label.confidence
        label = part.label if surer and part.label.kind == self.label.kind not in COMPOSITE else self.label
        if len(part.blob) > len(self.blob) / 2 and part.label.color == self.label.color:
            label = part.label if part.label.confidence > max(0.95, self.label.confidence + 0.1) else label
        both = Sighting(self.blob + part.blob, label, np.vstack([self.palette, part.palette]))
        if label.kind == "cup" and _is_handle(part.blob, part.label, self.thing):
            return replace(both, label=replace(label, kind="mug"))
        if _is_cap(part.blob, part.label, self.thing):
            return replace(both, label=replace(label, kind="bottle"))
        if {label.kind, part.label.kind} == SLENDER:  # a brush's handle alone looks like a hook, and the reverse
            kind = min(SLENDER, key=lambda kind: abs(SIZES[kind][0] - both.thing.size[0]))
            return replace(both, label=replace(label, kind=kind))
        return both


def named(blobs: list[Blob], namer: Namer) -> list[Sighting]:
    blobs = [blob for blob in blobs if len(blob) >= SMALLEST]
    labels = namer.name([blob.regions() for blob in blobs]) if blobs else []
    for blob, label in zip(list(blobs), labels, strict=True):
        if label.part_of is not None:
            blobs[label.part_of] += blob
    apart = (_apart(blob, label) for blob, label in zip(blobs, labels, strict=True) if label.part_of is None)
    return [Sighting(blob, label, blob.tint[None]) for parts in apart for blob, label in parts]


def _apart(blob: Blob, label: Label) -> list[tuple[Blob, Label]]:
    """The things in one blob: like things that touch, or a pot and a lid of its own colour."""
    if label.kind in ("pot", "lid"):
        rim, z = _foot_of_lid(blob.points), blob.points[:, 2]
        if rim is None or (z < rim - 0.004).sum() < SMALLEST / 2:
            return [(blob, replace(label, kind="pot" if rim is None else "lid"))]
        lid, pot = blob.split((z < rim).astype(int), 2)
        return [(lid, replace(label, kind="lid")), (pot, replace(label, kind="pot"))]
    sides = fit(-1, "block", "", blob.points).size
    several = label.count > 1 and max(sides) > 1.3 * min(sides) and label.kind not in COMPOSITE
    return [(part, label) for part in (cut(blob, label.count) if several else [blob])]


def _foot_of_lid(points: np.ndarray) -> float | None:
    """The height at which a lid ends, if the points show a dome. A pot's side or handle has none."""
    z = points[:, 2]
    upper = points[z > np.quantile(z, 0.8) - 0.012]
    disc = fit(-1, "lid", "", upper)
    out = np.linalg.norm(upper[:, :2] - disc.xy, axis=1) / disc.size[0] * 2
    flange = upper[np.abs(out - 0.86) < 0.06, 2]
    filled = len(np.unique(np.rint(upper[:, :2] / 0.004), axis=0)) * (0.004 / disc.size[0]) ** 2
    if disc.size[0] < 0.06 or filled < 0.35 or (out < 0.65).mean() < 0.2 or not len(flange):
        return None
    return float(np.median(flange)) - FLANGE


def with_strays(sightings: list[Sighting], around: list[Thing], stirred: list[Thing]) -> list[Sighting]:
    """Join pieces on the table to a handful of their colour: a near one, or any if it is among those `stirred`."""
    kept: list[Sighting] = []
    for one in sorted(sightings, key=lambda sighting: -len(sighting.blob)):
        thing = one.thing
        loose = thing.kind in LOOSE and not any(v.hollow and outside(v, thing.xy) < 0 for v in around)
        reach = np.inf if any(t.kind in LOOSE and t.color == thing.color for t in stirred) else 0.1
        hosts = [host for host in kept if loose and host.label.kind in LOOSE and host.label.color == thing.color]
        host = min(hosts, key=lambda host: host.blob.distance(one.blob), default=None)
        if host and host.blob.distance(one.blob) < reach and len(one.blob) < len(host.blob) * (0.6 + (reach < 1)):
            kept[kept.index(host)] = host.joined(one)
        else:
            kept.append(one)
    return kept


def whole(sightings: list[Sighting], crumbs: list[Blob]) -> list[Sighting]:
    """Join each sighting or crumb to a larger sighting that it is part of."""
    wholes, count = sightings, len(sightings) + 1
    while len(wholes) < count:  # a part may touch the whole only through another part
        parts, wholes, count = sorted(wholes, key=lambda sighting: -len(sighting.blob)), [], len(wholes)
        for part in parts:
            owner = next((i for i, one in enumerate(wholes) if is_part(part.blob, part.label, one.thing)), None)
            if owner is None:
                wholes.append(part)
            else:
                wholes[owner] = wholes[owner].joined(part)
    for crumb in crumbs:
        for index, one in enumerate(wholes):
            if not one.thing.hollow and within(one.thing, crumb.points, 0.002).mean() > 0.9:
                wholes[index] = Sighting(one.blob, one.label, np.vstack([one.palette, crumb.tint]))
    return wholes


def is_part(blob: Blob, label: Label, thing: Thing) -> bool:
    """Two solids cannot share space; and two like things are, together, larger than one of their kind."""
    if within(thing, blob.points, 0.002 + blob.slack).mean() > 0.8:
        return True
    colored_alike = label.color == thing.color
    if thing.kind == "lid" and np.abs(blob.bounds[:, :2] - thing.xy).max() < 0.022:  # its knob
        return bool(0 < blob.bounds[1, 2] - thing.bottom < SIZES["lid"][2] * 1.2 + 2 * blob.slack)
    if _is_handle(blob, label, thing) or _is_cap(blob, label, thing):
        return True
    solid = not thing.hollow and thing.kind != "lid" and label.kind not in LOOSE  # under a lid is its pot
    if colored_alike and solid and within(thing, blob.points, 0.008 + blob.slack).mean() > 0.9:
        return True  # the far side of a thing, which another camera shows
    kinds = {label.kind, thing.kind}
    if label.kind == thing.kind in ("drawer", *SLENDER) or kinds <= LOOSE or kinds == SLENDER and colored_alike:
        apart = KDTree(thing.points).query(blob.points[:: len(blob) // 300 + 1])[0].min()
        if thing.kind in LOOSE:
            return colored_alike and apart < 0.03
        if thing.kind != "drawer":
            return bool(apart < 0.008) and _no_larger(blob, thing)
        # A drawer's front stands off as far as it is open.
        front = colored_alike and fit(-1, "block", "", blob.points).size[1] < FRONT
        return bool(apart < (SIZES["drawer"][0] if front else 0.02)) and _no_larger(blob, thing)
    colors_agree = colored_alike or thing.kind in ("can", "sponge", "banana")
    return label.kind == thing.kind and colors_agree and _no_larger(blob, thing)


def _is_handle(blob: Blob, label: Label, thing: Thing) -> bool:
    """Whether the blob hangs on the side of a mug, or of what was taken for a cup. Nothing so tall is so slight."""
    if thing.kind not in ("cup", "mug") or label.color != thing.color:
        return False
    beyond, top, slack = outside(thing, blob.points[:, :2]), blob.bounds[1, 2], 2 * blob.slack
    slight = 0.012 < beyond.max() < 0.038 + slack and beyond.min() > -0.008 - slack
    slight = slight and np.ptp(blob.bounds[:, :2], axis=0).max() < 0.036 + slack
    return bool(slight and thing.top - 0.035 < top < thing.top)


def _is_cap(blob: Blob, label: Label, thing: Thing) -> bool:
    """Whether the blob tops a bottle. From right above, with its side hidden, the two look like separate things."""
    (low, high), tall = blob.bounds, SIZES["bottle"][2]
    centred = np.linalg.norm((low + high)[:2] / 2 - thing.xy) < 0.006 + blob.slack and label.color == thing.color
    slight = np.all(high - low - 3 * blob.slack < (0.034, 0.034, 0.027)) and abs(low[2] - thing.top) < 0.015
    return bool(centred and slight and abs(high[2] - tall) < tall * 0.15)


def _no_larger(blob: Blob, thing: Thing) -> bool:
    """Whether the thing with the blob is no larger than it was, or than is usual for its kind."""
    both = squared(fit(-1, thing.kind, thing.color, np.vstack([thing.points, blob.points[:: len(blob) // 900 + 1]])))
    usual = np.array(SIZES.get(thing.kind, thing.size))
    if thing.kind == "drawer":  # whichever way its parts seem to face, and however far it is out
        return max(both.size) < max(usual[0] * 2, max(thing.size) * 2 - 0.1) and min(both.size[:2]) < usual[1] * 1.5
    if thing.kind == "pot":
        beside = np.quantile(outside(thing, blob.points[:, :2]), 0.9) < EAR + 0.008 or both.size[0] < usual[0]
        return bool(beside and blob.bounds[0, 2] < thing.top)
    return bool(np.all(np.array(both.size) < np.maximum(usual * 1.22, np.array(thing.size) + 0.012)))
