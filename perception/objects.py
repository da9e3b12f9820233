"""From blobs to whole, named objects: like things that touch are cut apart, and parts of one thing are joined."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..planning.vocabulary import SIZES
from .belief import Thing
from .blobs import Blob
from .cutting import cut
from .evidence import within
from .fitting import fit, squared, tightened
from .naming import Label, Namer

SMALLEST = 45  # pixels; less is a crumb of something else


@dataclass(frozen=True, eq=False)
class Sighting:
    blob: Blob
    label: Label
    palette: np.ndarray
    """The tint of each of its parts, shape (n, 3)."""

    @cached_property
    def thing(self) -> Thing:
        return tightened(squared(fit(-1, self.label.kind, self.label.color, self.blob.points)))

    def joined(self, part: "Sighting") -> "Sighting":
        """A large part may be the one that shows the colour, as a can's side does and its lid does not."""
        surer = len(part.blob) > len(self.blob) / 5 and part.label.confidence > self.label.confidence
        label = part.label if surer and part.label.kind == self.label.kind else self.label
        return Sighting(self.blob + part.blob, label, np.vstack([self.palette, part.palette]))


def named(blobs: list[Blob], namer: Namer) -> list[Sighting]:
    blobs = [blob for blob in blobs if len(blob) >= SMALLEST]
    labels = namer.name([blob.regions() for blob in blobs]) if blobs else []
    sightings = []
    for blob, label in zip(blobs, labels, strict=True):
        sides = fit(-1, "block", "", blob.points).size
        parts = cut(blob, label.count) if label.count > 1 and max(sides) > 1.3 * min(sides) else [blob]
        sightings += [Sighting(part, label, part.tint[None]) for part in parts]
    return sightings


def whole(sightings: list[Sighting], crumbs: list[Blob]) -> list[Sighting]:
    """Join each sighting or crumb to a larger sighting that it is part of."""
    wholes: list[Sighting] = []
    for part in sorted(sightings, key=lambda sighting: -len(sighting.blob)):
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
    if within(thing, blob.points, 0.002).mean() > 0.8:
        return True
    colors_agree = label.color == thing.color or thing.kind in ("can", "sponge", "banana")
    if label.kind != thing.kind or not colors_agree:
        return False
    both = squared(fit(-1, thing.kind, thing.color, np.vstack([thing.points, blob.points[:: len(blob) // 900 + 1]])))
    usual = np.array(SIZES.get(thing.kind, thing.size))
    return bool(np.all(np.array(both.size) < np.maximum(usual * 1.22, np.array(thing.size) + 0.012)))
