"""A Gaussian-process classifier on the vision tower's features: what a taught predicate is judged by.

Far from every example its log-odds fall to zero, so it cannot tell.
"""

from collections.abc import Sequence
from typing import Any, Literal

import cv2
import numpy as np
from scipy.spatial.distance import pdist

from ..arrays import gaussian_kernel
from ..heads import Weights
from ..recognition.concepts import Example, model_key
from ..segmentation.blobs import Picture

SIDE = 64  # pixels across a crop
MERGED = 4  # neighbouring features are summed in fours, to keep the file small
VARIANTS = 12  # the pictures that each example gives, with altered copies
RIDGE = 0.1
USUAL_ODDS = 4.0  # the log-odds that a typical example may be given, however cleanly they separate

Trait = Literal["color", "pattern", "shape"]
"""What it goes by. Pattern ignores the thing's own colour. Shape, which 0.3.1's kinds go by, adds its outline."""


def tower_key() -> str:
    from ...models.embedded import vision

    return model_key(vision.REPO, vision.REVISION)


def odds(classifier: Weights, by: Trait, pictures: Sequence[Picture]) -> np.ndarray:
    """The classifier's log-odds for each picture, shape (n,)."""
    points = _projected(_features(pictures, by), classifier["mean"], classifier["scale"])
    return gaussian_kernel(points, classifier["references"]) @ classifier["weights"]


def fit(yes: Sequence[Example], no: Sequence[Example], by: Trait, seed: int) -> tuple[Weights, dict[str, Any]]:
    """Kernel ridge regression. Returns the classifier, and its scores with each example left out in turn."""
    rng, examples = np.random.default_rng(seed), [*yes, *no]
    sets = [_variants(each, VARIANTS, rng) for each in examples]
    group = np.repeat(np.arange(len(sets)), [len(pictures) for pictures in sets])
    features = _features([picture for pictures in sets for picture in pictures], by)
    mean, scale = features.mean(axis=0), features.std(axis=0) + 0.02
    scale *= np.float32(np.median(pdist(_projected(features, mean, scale))) + 1e-6)
    points, signs = _projected(features, mean, scale), np.where(group < len(yes), 1.0, -1.0)
    inverse = np.linalg.inv(gaussian_kernel(points, points) + RIDGE * np.eye(len(points)))
    weights = inverse @ signs
    # What each example would score had none of its pictures been learned from, signed so that right is positive.
    members = [group == index for index in range(len(sets))]
    margins = np.array([np.mean(1 - signs[m] * np.linalg.solve(inverse[np.ix_(m, m)], weights[m])) for m in members])
    gains = np.linspace(0, USUAL_ODDS / max(np.median(np.abs(margins)), 0.25), 50)
    gain = gains[np.logaddexp(0, -gains[:, None] * margins).sum(axis=1).argmin()]
    wrong = [example.name for example, margin in zip(examples, margins, strict=True) if margin <= 0]
    scores = {
        "yes": f"{(margins[: len(yes)] > 0).sum()}/{len(yes)}",
        "no": f"{(margins[len(yes) :] > 0).sum()}/{len(no)}",
        "confidence": round(float(1 / (1 + np.exp(-gain * np.median(np.abs(margins))))), 2),
        "wrong": wrong,
    }
    return {"mean": mean, "scale": scale, "references": points.astype(np.float16), "weights": gain * weights}, scores


def _projected(features: np.ndarray, mean: np.ndarray, scale: np.ndarray) -> np.ndarray:
    """Features as points in the space of a classifier's `references`."""
    return ((features - mean) / scale).reshape(len(features), -1, MERGED).sum(axis=2)


def _features(pictures: Sequence[Picture], by: Trait) -> np.ndarray:
    """The vision tower's features of each thing, cut out of its surroundings."""
    from ...models.embedded.vision import GRID, load_tower

    crops, masks = zip(*(_cut_out(*picture, by) for picture in pictures), strict=True)
    features = load_tower().features(np.array(crops))
    shares = _thumbnails(masks, GRID) + 0.02
    mean = np.einsum("np,npc->nc", shares / shares.sum(axis=1, keepdims=True), features)
    outline = [np.repeat(_thumbnails(masks, 8), MERGED, axis=1)] if by == "shape" else []
    return np.hstack([mean, features.max(axis=1), *outline])


def _thumbnails(masks: Sequence[np.ndarray], side: int) -> np.ndarray:
    return np.array([cv2.resize(mask, (side, side), interpolation=cv2.INTER_AREA).ravel() for mask in masks])


def _cut_out(image: np.ndarray, mask: np.ndarray, by: Trait) -> tuple[np.ndarray, np.ndarray]:
    """The thing on a plain ground, lying along its length with its heavier end and side always the same way."""
    pixels = np.argwhere(mask)[:, ::-1]
    centred = pixels - pixels.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1].T
    axes *= np.where(((centred @ axes.T) ** 3).sum(axis=0) < 0, -1, 1)[:, None]
    low, high = np.quantile(pixels @ axes.T, [0, 1], axis=0)
    scale = SIDE / (1.1 * (high - low).max() + 1)
    to_crop = np.column_stack([scale * axes, (SIDE - 1 - scale * (low + high)) / 2])
    crop = cv2.warpAffine(image, to_crop, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE).astype(np.float32)
    share = cv2.warpAffine(mask.astype(np.float32), to_crop, (SIDE, SIDE))
    if by != "color":
        contrast = np.log((crop + 10) / (np.median(image[mask], axis=0) + 10)).mean(axis=2, keepdims=True)
        crop = np.broadcast_to(160 + 95 * np.tanh(1.5 * contrast), crop.shape)
    ground = 128 if by == "color" else 30
    return (ground + (crop - ground) * share[..., None]).astype(np.uint8), share


def _variants(example: Example, n: int, rng: np.random.Generator) -> list[Picture]:
    """Its pictures, and enough altered copies to make `n`."""
    copies = (_augmented(*example.pictures[i % len(example.pictures)], rng) for i in range(n - len(example.pictures)))
    return [*example.pictures, *copies]


def _augmented(image: np.ndarray, mask: np.ndarray, rng: np.random.Generator) -> Picture:
    """A copy that is turned, perhaps mirrored, relit, and about as coarse as the robot's cameras would see it."""
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    size = min(max(width, height), rng.uniform(32, 90))
    turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), size / max(width, height))[:, :2]
    turn = turn * (rng.choice([-1, 1]), rng.uniform(0.85, 1))
    side = int(1.5 * size) + 4
    warp = np.column_stack([turn, side / 2 - turn @ (left + width / 2, top + height / 2)])
    turned = cv2.warpAffine(image, warp, (side, side), borderMode=cv2.BORDER_REPLICATE)
    shape = cv2.warpAffine(mask.astype(np.float32), warp, (side, side))
    lit = turned * rng.uniform(0.8, 1.15) * rng.uniform(0.95, 1.05, 3)
    return lit.clip(0, 255).astype(np.uint8), shape >= shape.max() / 2
