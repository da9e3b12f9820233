"""Names the regions of a picture that has no depth, with a head on the embedded VLM's features. Most stay unnamed."""

import re
from collections.abc import Sequence
from itertools import chain, combinations

import cv2
import numpy as np
from scipy.special import softmax

from ..models.embedded.vision import CROP, load_tower
from ..planning.vocabulary import COLORS, HOLLOW, KINDS, LOOSE
from .heads import Weights, logits, shipped
from .naming import Label, Picture
from .tints import tint

NOTHING = len(KINDS)
"""The class of shadows, backgrounds, the arm, parts of things, and things of no known kind."""
SEEN = 768  # features from the vision tower; the measurements follow
SURE = 0.6  # the least confidence at which a region is named
EXPECTED = 6  # how much likelier a kind is beforehand if the user speaks of one: it settles plate against bowl
FAMILIAR = 1 / 3  # a picture is like those of training if this share of its regions is plainly recognised
TYPICAL, STRANGEST = 0.7, 1.5  # times the strangeness that 92% of the things of training were under
FLOOR = 0.2  # the least share of a vessel that its floor takes up
CUT_OFF = 0.25  # the most of a thing's outline that may run along the picture's edge
VAST = 0.3  # a region that takes this share of the picture, and reaches its edge, is the table
HANDFUL = 0.035  # loose pieces this near, as a share of the picture's longer side, are one thing


def recognise(
    image: np.ndarray, regions: dict[int, np.ndarray], instruction: str = ""
) -> tuple[dict[int, np.ndarray], dict[int, Label]]:
    """The regions, with the pieces of each handful joined, and a label for each that is recognised."""
    whole = {n: mask for n, mask in regions.items() if _cut_off(mask) <= (CUT_OFF if mask.mean() < VAST else 0)}
    if not whole:
        return regions, {}
    weights, features = shipped("appearance"), describe([(image, mask) for mask in whole.values()])
    if not _is_familiar(weights, features, name(weights, features)):
        return regions, {}
    mirrored = describe([(cv2.flip(image, 1), mask[:, ::-1].copy()) for mask in whole.values()])
    features = (features + mirrored) / 2  # which the head errs on less than on either

    def named(expected: str = "") -> dict[int, Label]:
        return {n: label for n, label in zip(whole, name(weights, features, expected), strict=True) if label}

    def shows(labels: dict[int, Label], kind: str) -> bool:
        return any(label.kind == kind for label in _wholes(regions, labels)[1].values())

    labels = named()
    spoken = [kind for kind in KINDS if re.search(rf"\b{kind.removesuffix('s')}(e?s)?\b", instruction.lower())]
    for kind in spoken:
        # A kind that is spoken of and not found is looked for again, but only the likeliest region is taken for it.
        spare = [(n, label) for n, label in named(kind).items() if n not in labels or labels[n].kind not in spoken]
        trials = (labels | {n: label} for n, label in sorted(spare, key=lambda pair: -pair[1].confidence))
        labels = next((each for each in chain([labels], trials) if shows(each, kind)), labels)
    return _wholes(regions, labels)


def name(weights: Weights, features: np.ndarray, expected: str = "") -> list[Label | None]:
    """None where the head sees no known kind, is in doubt, or is shown something unlike all that it learned from."""
    kinds, colors = (softmax(part, axis=1) for part in np.split(logits(weights, features), [NOTHING + 1], axis=1))
    anything, kinds = 1 - kinds[:, NOTHING], kinds[:, :NOTHING] * np.where(np.isin(KINDS, expected), EXPECTED, 1)
    chances = anything * kinds.max(axis=1) / (kinds.sum(axis=1) + 1e-9) * colors.max(axis=1)
    sure = (chances > SURE) & (strangeness(weights, features) < STRANGEST * weights["strangest"])
    return [
        Label(KINDS[kind.argmax()], COLORS[color.argmax()], float(chance)) if known else None
        for kind, color, chance, known in zip(kinds, colors, chances, sure, strict=True)
    ]


def strangeness(weights: Weights, features: np.ndarray) -> np.ndarray:
    """How far the tower's features lie outside the main axes of those of known things."""
    offsets = (features[:, :SEEN] - weights["centre"]) / weights["scale"][:SEEN]
    return ((offsets - offsets @ weights["axes"] @ weights["axes"].T) ** 2).mean(axis=1)


def describe(pictures: Sequence[Picture]) -> np.ndarray:
    seen = load_tower().features(np.array([_upright(*picture) for picture in pictures])).mean(axis=1)
    return np.c_[seen, [_measured(*picture) for picture in pictures]]


def _upright(image: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """The region alone on grey, turned to lie along its length, so that fewer examples cover every pose."""
    middle, (across, down), angle = cv2.minAreaRect(cv2.findNonZero(mask.view(np.uint8)))
    turn = (angle + 90 * (down > across) + 90) % 180 - 90 if max(across, down) > 1.6 * min(across, down) else 0
    to_crop = cv2.getRotationMatrix2D(middle, turn, CROP / (1.15 * max(across, down) + 2))
    to_crop[:, 2] += (CROP - 1) / 2 - np.array(middle)
    crop, share = (cv2.warpAffine(each, to_crop, (CROP, CROP)) for each in (image, mask.view(np.uint8) * 255))
    return (128 + (crop - 128.0) * share[..., None] / 255).astype(np.uint8)


def _measured(image: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """Size, shape however it is turned, and colour."""
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    window = np.s_[top : top + height, left : left + width]
    own, edges = mask[window], cv2.findContours(mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    ring, area = np.vstack(edges), own.sum()
    short, long = np.sort(cv2.minAreaRect(ring)[1]) + 1
    centre, radius = cv2.minEnclosingCircle(ring)
    thickest = cv2.distanceTransform(np.pad(own, 1).view(np.uint8), cv2.DIST_L2, 3).max()
    hull, middle = cv2.contourArea(cv2.convexHull(ring)) + short + long, np.argwhere(own).mean(axis=0)[::-1]
    areas = np.array([mask.size, hull, short * long, (radius + 1) ** 2, thickest**2, len(ring) ** 2])
    shape = [*np.log(areas / area), np.log(long / short), np.log(width / height), np.log(len(edges))]
    lopsided = np.linalg.norm(middle + (left, top) - centre) / (radius + 1)
    reach = np.quantile(np.linalg.norm(ring[:, 0] - centre, axis=1), [0.05, 0.25, 0.5, 0.75]) / (radius + 1)
    tints = tint(image[window][own][:: area // 2000 + 1])
    return np.r_[shape, lopsided, reach, np.quantile(tints, [0.05, 0.25, 0.5, 0.75, 0.95], axis=0).ravel()]


def _is_familiar(weights: Weights, features: np.ndarray, found: Sequence[Label | None]) -> bool:
    """Whether the picture is like those of training, so that the names found are more than chance likenesses."""
    strange = strangeness(weights, features) / weights["strangest"]
    things = strange[logits(weights, features)[:, : NOTHING + 1].argmax(axis=1) != NOTHING]
    plain = (strange < 1) & [label is not None for label in found]
    return bool(plain.mean() > FAMILIAR or len(things) and np.median(things) < TYPICAL)


def _cut_off(mask: np.ndarray) -> float:
    """The share of its outline that runs along the picture's edge, as much of a background's does."""
    u, v = np.vstack(cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0])[:, 0].T
    return float((np.isin(u, (0, mask.shape[1] - 1)) | np.isin(v, (0, mask.shape[0] - 1))).mean())


def _wholes(regions: dict[int, np.ndarray], labels: dict[int, Label]) -> tuple[dict[int, np.ndarray], dict[int, Label]]:
    """With the pieces of each handful joined, and without the labels of mere parts."""
    regions, labels = dict(regions), dict(sorted(labels.items()))
    for first, second in combinations(list(labels), 2):
        if first not in labels or second not in labels:
            continue
        outer, inner = labels[first], labels[second]
        if outer.kind in LOOSE and (outer.kind, outer.color) == (inner.kind, inner.color):
            away = cv2.distanceTransform((~regions[first]).view(np.uint8), cv2.DIST_L2, 3)
            if away[regions[second]].min() < HANDFUL * max(away.shape):
                regions[first] = regions[first] | regions.pop(second)
                del labels[second]
        elif _is_part(inner, regions[second], outer, regions[first]):
            del labels[second]
    return regions, labels


def _is_part(inner: Label, inner_mask: np.ndarray, outer: Label, outer_mask: np.ndarray) -> bool:
    """As a bowl's floor looks like a plate of its colour. A block in a bowl of its own colour is no part of it."""
    if inner.color != outer.color or outer_mask[inner_mask].mean() <= 0.8:
        return False
    return inner.kind in HOLLOW or outer.kind not in HOLLOW or inner_mask.sum() / outer_mask.sum() > FLOOR
