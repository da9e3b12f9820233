"""Data association: decides which known thing each new segment is, or that it is a new one."""

from dataclasses import replace

import numpy as np
from scipy.optimize import linear_sum_assignment

from ...world import drawers
from ...world.objects import Object
from ..arrays import subsample
from ..chroma import Palettes, in_palette, palette_of
from ..grouping.attachments import join_attachments
from ..grouping.handfuls import gather_handfuls
from ..grouping.parts import part_groups
from ..occupancy import within
from ..recognition.naming import Namer, Sighting
from ..segmentation.blobs import SMALLEST, Blob
from ..segmentation.merging import merge
from .completion import extended_under_load

NO_MATCH = 10.0  # the cost of pairing a sighting with a thing that it cannot be
NARROWEST, NARROWEST_PIECE = 0.008, 0.007  # metres across a new thing, and a marble or crumb; less is noise
MAX_DISPLACEMENT = 0.012  # metres by which a thing's position and sides may differ from those expected
NEARBY = 0.03  # a known thing this near to a patch may be what the patch is on
GROWN = 0.12  # a confirmed thing that gains this share of pixels is measured again
SAME_COSINE = 0.85  # the cosine from which two embeddings may be of one object


def identify(
    patches: list[Blob],
    confirmed: dict[Object, Blob],
    missing: list[Object],
    palettes: Palettes,
    namer: Namer,
    next_id: int,
) -> dict[int, tuple[Object, Blob]]:
    """The objects that the patches show, with their pixels, by id. New objects are numbered from `next_id`.

    `confirmed` things are known to be in their places, and `missing` ones are not. Naming is slow, so it is done only
    for what neither a confirmed thing nor a missing one in its expected place accounts for.
    """
    claimed, patches = _claim_patches(patches, [thing for thing in missing if not thing.lost], palettes)
    known = confirmed | claimed
    patches = [patch for patch in patches if not any(_is_speck(patch, thing, palettes[thing.id]) for thing in known)]
    near = [thing for thing, blob in known.items() if len(blob) and any(blob.gap(p) < NEARBY for p in patches)]
    merged = merge([known[thing] for thing in near], patches)
    gains = {thing: blob - known[thing] for thing, blob in zip(near, merged, strict=False)}
    found = {thing.id: _remeasured(thing, blob) for thing, blob in claimed.items()}
    for thing in (thing for thing in claimed if len(gains.get(thing, ()))):
        if (
            _displacement((whole := _remeasured(thing, Blob.union([claimed[thing], gains[thing]])))[0], thing)
            < MAX_DISPLACEMENT
        ):
            found[thing.id], gains[thing] = whole, Blob({})

    bodies, missing = [*confirmed, *(thing for thing, _ in found.values())], [t for t in missing if t.id not in found]
    blobs = [blob for blob in merged[len(near) :] if not any(_is_sliver(blob, t, palettes[t.id]) for t in bodies)]
    grown = {t: gain for t, gain in gains.items() if len(gain) > max(GROWN * len(known[t]), SMALLEST)}
    grown = {thing: gain for thing, gain in grown.items() if not _is_sliver(gain, thing, palettes[thing.id])}
    sightings = gather_handfuls(join_attachments(blobs), bodies, missing)
    for thing in [thing for thing in missing if not thing.lost]:
        if same := next((each for each in sightings if _is_as_expected(each.blob, thing, palettes[thing.id])), None):
            found[thing.id] = _remeasured(thing, same.blob)
            sightings.remove(same)

    # What a known thing seems to have gained may be a missing thing that has landed against it.
    missing = [thing for thing in missing if thing.id not in found]
    seen = _name_sightings(sightings, namer) | _name_sightings(
        [Sighting(gain) for gain in grown.values() if missing], namer, False
    )
    for thing, blob in _assign(seen, missing, palettes):
        found[thing.id] = _remeasured(_with_current_form(thing, seen.pop(blob)), blob)
        grown = {host: gain for host, gain in grown.items() if gain is not blob}
    for thing, gain in grown.items():
        seen.pop(gain, None)
        found[thing.id] = _grown(thing, Blob.union([known[thing], gain]))
    around = [*bodies, *seen.values()]
    new = [(thing, blob) for blob, thing in seen.items() if _is_wide_enough(extended_under_load(thing, around))]
    found |= dict(enumerate(sorted(new, key=lambda each: each[0].position), next_id))
    return {index: (replace(thing, id=index), blob) for index, (thing, blob) in found.items()}


def palettes_after(palettes: Palettes, found: dict[int, tuple[Object, Blob]]) -> Palettes:
    """The palettes, with the colours added that have now been seen on each thing."""
    return palettes | {index: palette_of(blob.chromas, palettes.get(index)) for index, (_, blob) in found.items()}


def _name_sightings(sightings: list[Sighting], namer: Namer, joining: bool = True) -> dict[Blob, Object]:
    """An object for each sighting. If `joining`, those that are parts of one thing are joined first."""
    labels = dict(zip(sightings, namer.name(sightings), strict=True)) if sightings else {}
    groups = part_groups(labels) if joining else []
    parts, wholes = {each for group in groups for each in group}, [[each.blob for each in group] for group in groups]
    apart = {each.blob: label.given_to(each.thing) for each, label in labels.items() if each not in parts}
    return apart | (_name_sightings([Sighting(Blob.union(blobs)) for blobs in wholes], namer, False) if wholes else {})


def _remeasured(thing: Object, blob: Blob) -> tuple[Object, Blob]:
    """The thing, with its box fitted to the blob."""
    seen = Sighting(blob, thing.form).thing
    measured = {name: getattr(seen, name) for name in ("position", "size", "yaw", "points", "opening", "tipped")}
    return replace(thing, **measured, seen=True, lost=False), blob


def _grown(thing: Object, blob: Blob) -> tuple[Object, Blob]:
    """A thing of which more has come into view. If it now seems smaller, the rest is hidden, and it stays as it was."""
    again = _remeasured(thing, blob)
    return again if np.all(np.array(again[0].size[:2]) > np.array(thing.size[:2]) - MAX_DISPLACEMENT) else (thing, blob)


def _with_current_form(thing: Object, seen: Object) -> Object:
    """A solid that has toppled, or was first seen half hidden, takes the form that it shows now."""
    solid = not any(each.hollow or each.form.fixed or each.form.lid or each.form.loose for each in (thing, seen))
    return replace(thing, form=seen.form) if solid and seen.size[0] > 1.25 * thing.size[0] else thing


def _claim_patches(
    patches: list[Blob], things: list[Object], palettes: Palettes
) -> tuple[dict[Object, Blob], list[Blob]]:
    """The things that are where they should be, each with the patches on it; and the other patches."""
    if not things or not patches:
        return {}, patches
    samples = [np.s_[:: len(patch) // 40 + 1] for patch in patches]
    points = np.concatenate([patch.points[some] for patch, some in zip(patches, samples, strict=True)])
    chromas = np.concatenate([patch.chromas[some] for patch, some in zip(patches, samples, strict=True)])
    owners = np.repeat(np.arange(len(patches)), [len(p.points[some]) for p, some in zip(patches, samples, strict=True)])

    def share(chosen: np.ndarray) -> np.ndarray:
        return np.bincount(owners, chosen) / np.bincount(owners)

    scores = np.zeros((len(things), len(patches)))
    for row, thing in zip(scores, things, strict=True):
        plausible = (share(within(thing, points, 0.008)) > 0.8) & (share(in_palette(palettes[thing.id], chromas)) > 0.5)
        row[:] = plausible * (1 + share(within(thing, points, 0.002))) * (not thing.form.loose)
    claimed, taken = {}, set[Blob]()
    for index, thing in enumerate(things):
        own = [patches[k] for k in np.flatnonzero((scores.argmax(axis=0) == index) & (scores[index] > 0))]
        if (
            sum(map(len, own)) >= SMALLEST
            and _displacement(Sighting(blob := Blob.union(own), thing.form).thing, thing) < MAX_DISPLACEMENT
        ):
            claimed[thing] = blob
            taken.update(own)
    return claimed, [patch for patch in patches if patch not in taken]


def _displacement(seen: Object, thing: Object) -> float:
    """The largest difference in position, side or top, in metres. Infinite for a drawer that faces another way."""
    if thing.form.slides and drawers.ahead(seen) @ drawers.ahead(thing) < 0.9:
        return np.inf
    return float(
        np.abs(np.r_[seen.xy - thing.xy, np.subtract(seen.size[:2], thing.size[:2]), seen.top - thing.top]).max()
    )


def _is_as_expected(blob: Blob, thing: Object, palette: np.ndarray) -> bool:
    """Whether the blob has the thing's colours and size, and is about where the thing should be."""
    near = np.linalg.norm(blob.bounds.mean(axis=0)[:2] - thing.xy) < 0.04
    if thing.form.loose or not near or not _has_colors(blob, palette):
        return False
    seen = Sighting(blob, thing.form).thing
    size, known = np.array(seen.size), np.array(thing.size)
    same_size = np.all(size < known * 1.15 + 0.006) and np.all(size[:2] > known[:2] * 0.7)
    return bool(same_size and np.linalg.norm(seen.xy - thing.xy) < 0.02 and abs(seen.top - thing.top) < 0.015)


def _has_colors(blob: Blob, palette: np.ndarray) -> bool:
    return bool(in_palette(palette, subsample(blob.chromas, 200)).mean() > 0.5)


def _is_speck(patch: Blob, thing: Object, palette: np.ndarray) -> bool:
    """Whether the patch is too small to name, and lies on the thing."""
    if len(patch) >= SMALLEST or np.abs(patch.points[0, :2] - thing.xy).max() > max(thing.size[:2]):
        return False
    margin = (0.005 + patch.slack) if _has_colors(patch, palette) else -0.001 if thing.hollow else 0.001
    return bool(within(thing, patch.points, margin).mean() > 0.9)


def _is_sliver(blob: Blob, thing: Object, palette: np.ndarray) -> bool:
    """Whether the blob is only more of the thing: within it, or a thin strip along it."""
    if np.abs(blob.points[0, :2] - thing.xy).max() > max(thing.size[:2]) + 0.02:
        return False
    margin = 0.008 if np.linalg.eigvalsh(np.cov(blob.points.T))[1] < 0.005**2 or len(blob) < 3 * SMALLEST else 0.004
    if not _has_colors(blob, palette):  # it may be a marble against a wall, or a knife on a floor
        margin = 0.0 if thing.hollow else 0.002
    return bool(within(thing, blob.points, margin + blob.slack).mean() > 0.82)


def _is_wide_enough(thing: Object) -> bool:
    return thing.size[1] > (NARROWEST_PIECE if thing.form.loose else NARROWEST)


def _assign(seen: dict[Blob, Object], missing: list[Object], palettes: Palettes) -> list[tuple[Object, Blob]]:
    """Pairs missing things with sightings at the least total cost, by appearance first and distance second."""
    costs = np.full((len(missing), len(seen)), NO_MATCH)
    for row, thing in enumerate(missing):
        for column, (blob, other) in enumerate(seen.items()):
            distance = float(np.linalg.norm(np.subtract(other.position, thing.position)))
            growth = abs(np.log(max(other.size) / max(thing.size)))
            cosine = float(other.embedding @ thing.embedding) if len(other.embedding) and len(thing.embedding) else 0.0
            like = other.kind == thing.kind or other.form.loose and thing.form.loose or cosine > SAME_COSINE
            colored = other.color == thing.color or _has_colors(blob, palettes[thing.id])
            if colored and (like or growth < 0.4 or (distance < 0.06 and growth < 1)):
                unlike = (other.kind != thing.kind) * min(1, 3 * (1 - cosine)) + (other.color != thing.color) / 2
                costs[row, column] = distance + unlike + growth / 4
    rows, columns = linear_sum_assignment(costs)
    return [(missing[r], list(seen)[c]) for r, c in zip(rows, columns, strict=True) if costs[r, c] < NO_MATCH]
