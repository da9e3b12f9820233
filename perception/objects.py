"""From blobs to named objects. A blob that holds several things is cut apart; `joining.py` does the reverse."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..planning.vocabulary import HOLLOW, LOOSE, SLENDER
from ..world.objects import Object
from .blobs import Blob
from .cutting import cut
from .fitting import SPARSE, fit, rimmed, squared, tightened, without_outliers
from .naming import Label, Namer
from .relations import CONTACT, outside

SMALLEST = 45  # pixels; a smaller blob is a fragment of something else, and is not named
FLANGE = 0.012  # how high a lid is near its edge
CAN_TOP = 0.02  # the most height of a can's metal top, which comes as a blob of its own
COMPOSITE = frozenset({"drawer", "pot", "lid", "scale", "button", *SLENDER, *LOOSE})  # these come as several blobs


@dataclass(frozen=True, eq=False)
class Sighting:
    """An object in this look, or a part of one, before it has an id."""

    blob: Blob
    label: Label
    palette: np.ndarray
    """The tint of each of its parts, shape (n, 3)."""

    @cached_property
    def thing(self) -> Object:
        """The box round what was seen of it, which may end above its foot."""
        kind, noisy = self.label.kind, self.blob.slack > 0
        points = without_outliers(self.blob.points) if noisy and kind not in HOLLOW | SPARSE else self.blob.points
        thing = tightened(squared(fit(-1, kind, self.label.color, points)))
        return rimmed(thing, points) if noisy else thing


def name_blobs(blobs: list[Blob], namer: Namer) -> list[Sighting]:
    """A sighting for each thing in the blobs that are large enough to name."""
    blobs = [blob for blob in blobs if len(blob) >= SMALLEST]
    labels = namer.name([blob.regions() for blob in blobs]) if blobs else []
    for blob, label in zip(list(blobs), labels, strict=True):
        if label.part_of is not None:
            blobs[label.part_of] += blob
    named = {blob: label for blob, label in zip(blobs, labels, strict=True) if label.part_of is None}
    for top, label in list(named.items()):
        if label.kind == "can" and np.ptp(top.bounds[:, 2]) < CAN_TOP and top in named:
            named = _with_side_of_can(top, named)
        elif label.kind == "lid":
            named = _with_wall_of_pot(top, named)
    return [Sighting(blob, label, blob.tint[None]) for each in named.items() for blob, label in _apart(*each)]


def _with_side_of_can(top: Blob, named: dict[Blob, Label]) -> dict[Blob, Label]:
    """What lies right under a can's metal top is its side, which alone shows its colour.

    Half hidden, the side may pass for a block, or come in one blob with a neighbour.
    """
    under = _right_under(top, named)
    if not under:
        return named
    blob = max(under, key=lambda blob: under[blob].sum())
    label = named[blob]
    named = named | {top: replace(named[top], color=label.color)}
    if label.kind == "can" and under[blob].mean() > 0.98:
        return named
    rest, side = blob.split(under[blob].astype(int), 2)
    del named[blob]
    named[side] = Label("can", label.color, 1.0)
    if len(rest) > max(SMALLEST, len(side) / 4):
        named[rest] = replace(label, count=max(label.count - 1, 1))
    return named


def _with_wall_of_pot(lid: Blob, named: dict[Blob, Label]) -> dict[Blob, Label]:
    """Things in front of a covered pot cut its wall into pieces. If one is named a pot, so are those of its colour."""
    pieces = {blob: named[blob] for blob, under in _right_under(lid, named).items() if under.mean() > 0.5}
    pots = {label.color: label for label in pieces.values() if label.kind == "pot"}
    return named | {b: pots[label.color] for b, label in pieces.items() if label.color in pots and label.kind != "pot"}


def _right_under(cover: Blob, blobs: Iterable[Blob]) -> dict[Blob, np.ndarray]:
    """The blobs that reach up to a round cover from beneath it, and which points of each lie within its outline."""
    disc = fit(-1, "lid", "", cover.points)
    under = {blob: outside(disc, blob.points[:, :2]) < 0.002 + blob.slack for blob in blobs if blob is not cover}
    tops = {blob: blob.points[own, 2].max() for blob, own in under.items() if own.sum() >= SMALLEST}
    return {blob: under[blob] for blob, top in tops.items() if disc.bottom - CONTACT < top < disc.top}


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
