"""Names things with a small head on the embedded VLM's features, their colours and their measurements."""

import json
from collections.abc import Sequence

import cv2
import numpy as np
from scipy.special import softmax

from ..models.embedded.adapter import WEIGHTS
from ..models.embedded.vision import CROP, GRID, load_tower
from ..planning.vocabulary import COLORS, LOOSE, SIZES
from .fitting import fit
from .heads import logits, shipped
from .naming import Label, Region
from .tints import tint
from .relations import outside, turned

ANY_SIZE = LOOSE | {"block", "ball"}
WIDEST = 2.5  # a thing of any other kind is at most so many times as wide as is usual


class EmbeddedNamer:
    """The default `Namer`."""

    def __init__(self) -> None:
        load_tower()
        self._weights = shipped("naming")
        self._kinds = json.loads((WEIGHTS / "naming.json").read_text())["kinds"]

    def name(self, objects: Sequence[Sequence[Region]]) -> list[Label]:
        kinds, colors, counts = np.split(logits(self._weights, describe(objects)), heads(self._kinds), axis=1)
        counts = counts.argmax(axis=1) + 1
        ruled_out = [_too_wide(views, count, self._kinds) for views, count in zip(objects, counts, strict=True)]
        kinds = np.where(ruled_out, -np.inf, kinds)
        confidences = softmax(kinds, axis=1).max(axis=1) * softmax(colors, axis=1).max(axis=1)
        return [
            Label(self._kinds[kind.argmax()], COLORS[color.argmax()], float(confidence), int(count))
            for kind, color, confidence, count in zip(kinds, colors, confidences, counts, strict=True)
        ]


def _too_wide(views: Sequence[Region], count: int, kinds: Sequence[str]) -> list[bool]:
    """For each kind, whether `count` of it would not be so wide. The head overlooks that in a noisy picture."""
    if not any(view.noisy for view in views):
        return [False] * len(kinds)
    width = fit(0, "block", "", np.concatenate([view.points for view in views])).size[1]
    return [kind not in ANY_SIZE and width > WIDEST * count * SIZES[kind][1] for kind in kinds]


def heads(kinds: Sequence[str]) -> np.ndarray:
    """The indices at which the logits split into those of kind, colour and count."""
    return np.cumsum([len(kinds), len(COLORS)])


def describe(objects: Sequence[Sequence[Region]]) -> np.ndarray:
    """A feature vector for each object: what the VLM makes of its views, then what is measured."""
    crops, shares = zip(*(_crop(region) for views in objects for region in views), strict=True)
    pooled = np.einsum("np,npc->nc", np.array(shares), load_tower().features(np.array(crops)))
    rows = []
    for views, seen in zip(objects, np.split(pooled, np.cumsum([len(views) for views in objects])[:-1]), strict=True):
        rows.append(np.r_[np.average(seen, axis=0, weights=[len(view.points) for view in views]), _measured(views)])
    return np.array(rows, np.float32)


def _crop(region: Region) -> tuple[np.ndarray, np.ndarray]:
    """A square round the region, with other things dimmed, and the region's share of each patch."""
    left, top, width, height = cv2.boundingRect(region.mask.view(np.uint8))
    scale = CROP / max(width * 1.25, height * 1.25, 30)
    to_crop = np.array(
        [[scale, 0, CROP / 2 - scale * (left + width / 2)], [0, scale, CROP / 2 - scale * (top + height / 2)]]
    )
    picture = cv2.warpAffine(region.image, to_crop, (CROP, CROP), borderMode=cv2.BORDER_REPLICATE)
    mask = cv2.warpAffine(region.mask.view(np.uint8) * 255, to_crop, (CROP, CROP)) / 255
    share = cv2.resize(mask, (GRID, GRID), interpolation=cv2.INTER_AREA).ravel() + 0.02
    return (picture * (0.6 + 0.4 * mask[..., None])).astype(np.uint8), share / share.sum()


def _measured(views: Sequence[Region]) -> np.ndarray:
    """Sizes, proportions, form, seams and colours. The shipped weights depend on the order of these columns."""
    points = np.concatenate([view.points for view in views])
    tints = tint(np.concatenate([view.image.reshape(-1, 3)[np.flatnonzero(view.mask)] for view in views]))
    box, disc = (fit(0, kind, "", points) for kind in ("block", "ball"))
    sizes = np.log(np.array([*box.size, disc.size[0], box.top, box.bottom]).clip(0) + 0.004)
    ratios = [*(sizes[i] - sizes[1] for i in (0, 2, 3)), np.log(len(points)), len(views)]
    step = len(points) // 1500 + 1
    local = np.c_[turned(points[:, :2] - box.xy, -box.yaw), points[:, 2] - box.position[2]] / box.size + 0.5
    inward = -outside(box, points[::step, :2]) / (box.size[1] / 2 + 1e-4)
    form = _form(local[::step], inward, tints[::step])
    return np.r_[sizes, ratios, form, _seams(local, views), _colors(tints[::step])]


def _seams(local: np.ndarray, views: Sequence[Region]) -> list[float]:
    """How clearly a line runs across the box, up it and along it, as where two like things meet."""
    edges, square = [], np.ones((3, 3), np.uint8)
    for view in views:
        left, top, width, height = cv2.boundingRect(view.mask.view(np.uint8))
        image, mask = (array[top : top + height, left : left + width] for array in (view.image, view.mask))
        contrast = cv2.morphologyEx(image, cv2.MORPH_GRADIENT, square).max(axis=2) / (image.max(axis=2) + 10.0)
        edges.append(((contrast > 0.02) & (cv2.erode(mask.view(np.uint8), square, borderValue=(0,)) > 0))[mask])
    seams = []
    for bands in (local[:, [2, 0]].T * 20).astype(int).clip(0, 19):
        shares = np.bincount(bands, np.concatenate(edges), 20) / (np.bincount(bands, minlength=20) + 3)
        seams += [shares[part].max() - np.median(shares) for part in (np.s_[4:16], np.s_[8:12])]
    return seams


def _form(local: np.ndarray, inward: np.ndarray, tints: np.ndarray) -> np.ndarray:
    """How the points lie in their unit box, and how width and colour change up it and along it."""
    profile = np.histogram2d(inward.clip(0, 1), local[:, 2].clip(0, 1), 5, [(0, 1), (0, 1)])[0].ravel() / len(local)
    filled = cv2.contourArea(cv2.convexHull(local[:, :2].astype(np.float32)))
    changes = []
    for axis in (2, 0):
        bands = [(local[:, axis] * 4).astype(int).clip(0, 3) == band for band in range(4)]
        changes += [np.ptp(local[band, 1]) if band.any() else 0 for band in bands]
        changes.append(
            np.log(np.ptp([np.median(tints[band, :2], axis=0) for band in bands if band.any()], axis=0).sum() + 1e-3)
        )
    return np.r_[np.sqrt(profile), filled, changes]


def _colors(tints: np.ndarray) -> np.ndarray:
    """Soft histograms of hue and of brightness, then the quantiles of each part of the tint."""
    hues = [axis.ravel() for axis in np.ogrid[0.08:0.8:0.08, 0.04:0.7:0.08]]
    by_red, by_blue = (np.exp(-(((tints[:, axis, None] - hues[axis]) / 0.055) ** 2)) for axis in (0, 1))
    by_hue = (by_red.T @ by_blue)[np.add.outer(*hues) < 0.92] / len(tints)
    by_brightness = np.exp(-(((tints[:, 2:] - np.arange(4.2, 6.7, 0.2)) / 0.15) ** 2)).mean(axis=0)
    return np.r_[
        np.sqrt(by_hue + 0.003), np.sqrt(by_brightness + 0.003), np.quantile(tints, [0.1, 0.5, 0.9], axis=0).ravel()
    ]
