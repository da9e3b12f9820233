"""What `sayso teach` writes: example views as vision features, and how much each one counts."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import cv2
import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save
from scipy.spatial.distance import cdist

from ..errors import BadInput
from .segmentation.blobs import Picture

FORMAT = "sayso lesson 1"
MAX_BYTES = 20_000_000
SIDE = 64  # pixels across a crop
MERGED = 4  # neighbouring features are summed in fours, to keep the file small

Trait = Literal["color", "pattern", "shape"]
"""What a lesson goes by. Pattern ignores the thing's own colour, and shape adds its outline to that."""


@dataclass(frozen=True, eq=False)
class Lesson:
    """A Gaussian-process classifier. Far from every example its log-odds fall to zero, so it cannot tell."""

    card: dict[str, Any]
    mean: np.ndarray
    scale: np.ndarray
    references: np.ndarray
    weights: np.ndarray

    def odds(self, pictures: Sequence[Picture]) -> np.ndarray:
        points = placed(embed(pictures, self.card["by"]), self.mean, self.scale)
        return likeness(points, self.references) @ self.weights

    def to_bytes(self) -> bytes:
        arrays = {"mean": self.mean, "scale": self.scale, "references": self.references, "weights": self.weights}
        return save(arrays, {"format": FORMAT, "card": json.dumps(self.card)})


def read_lesson(path: Path) -> Lesson:
    if not path.is_file():
        raise BadInput(f"{path}: there is no such file. `sayso teach` makes one.")
    if path.stat().st_size > MAX_BYTES:
        raise BadInput(f"{path}: larger than {MAX_BYTES:,} bytes, so `sayso teach` did not write it.")
    try:
        with safe_open(path, "numpy") as file:
            about = file.metadata() or {}
            if about.get("format") != FORMAT:
                raise BadInput(f"{path}: this version of `sayso teach` did not write it. Teach it again.")
            arrays = (file.get_tensor(name) for name in ("mean", "scale", "references", "weights"))
            return Lesson(json.loads(about["card"]), *arrays)
    except (SafetensorError, KeyError, json.JSONDecodeError) as error:
        raise BadInput(f"{path}: damaged, or not a file from `sayso teach` ({error}).") from None


def placed(features: np.ndarray, mean: np.ndarray, scale: np.ndarray) -> np.ndarray:
    """Features as points in the space of a lesson's `references`."""
    return ((features - mean) / scale).reshape(len(features), -1, MERGED).sum(axis=2)


def likeness(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The Gaussian kernel between two sets of points."""
    return np.exp(-cdist(a, b, "sqeuclidean"))


def embed(pictures: Sequence[Picture], by: Trait) -> np.ndarray:
    """The vision tower's features of each thing, cut out of its surroundings."""
    from ..models.embedded.vision import GRID, load_tower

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
