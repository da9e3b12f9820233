"""The file that `sayso teach` writes for a word or predicate: its example pictures, and a cache of their features."""

import io
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from ...errors import BadInput
from ...models.images import png
from ..arrays import bounding_window
from ..heads import Weights
from ..segmentation.blobs import Picture

FORMAT = "sayso lesson 2"
FORMAT_WITHOUT_PICTURES = "sayso lesson 1"  # that of 0.3.1, which holds only a classifier
MAX_BYTES = 200_000_000
MAX_PIXELS = 4_000_000  # of one picture
MARGIN = 2  # pixels kept round a thing


@dataclass(frozen=True)
class Example:
    """One object, in one or more pictures."""

    name: str
    pictures: Sequence[Picture]


@dataclass(frozen=True, eq=False)
class Concept:
    """A taught word or predicate. `card` says which it is, and `yes` and `no` are its examples."""

    card: dict[str, Any]
    yes: Sequence[Example]
    no: Sequence[Example] = ()
    cache: dict[str, Weights] = field(default_factory=dict)
    """Each model's features or classifier, by its `model_key`. A model with no entry reads the pictures again."""

    def to_bytes(self) -> bytes:
        """A safetensors file. Each picture is a PNG named `yes/EXAMPLE/VIEW.png`, with the thing's mask as alpha."""
        sides = {"yes": self.yes, "no": self.no}
        arrays = {f"{model}/{name}": array for model, each in self.cache.items() for name, array in each.items()}
        for side, examples in sides.items():
            for number, example in enumerate(examples):
                arrays |= {f"{side}/{number}/{k}.png": _encoded(*view) for k, view in enumerate(example.pictures)}
        index = {side: [(each.name, len(each.pictures)) for each in examples] for side, examples in sides.items()}
        return save(arrays, {"format": FORMAT, "card": json.dumps(self.card), "examples": json.dumps(index)})


def model_key(repo: str, revision: str) -> str:
    return f"{repo}@{revision}"


def trimmed(image: np.ndarray, mask: np.ndarray) -> Picture:
    """The part of a picture that a concept keeps: the thing, and a rim that a model's resampling may reach."""
    window = bounding_window(mask, MARGIN)
    own = mask[window].copy()
    near = cv2.dilate(own.view(np.uint8), np.ones((2 * MARGIN + 1,) * 2, np.uint8))
    return image[window] * near[..., None], own


def read_concept(path: Path) -> Concept:
    if not path.is_file():
        raise BadInput(f"{path}: there is no such file. `sayso teach` makes one.")
    if path.stat().st_size > MAX_BYTES:
        raise BadInput(f"{path}: larger than {MAX_BYTES:,} bytes, so `sayso teach` did not write it.")
    try:
        with safe_open(path, "numpy") as file:
            about = file.metadata() or {}
            if about.get("format") not in (FORMAT, FORMAT_WITHOUT_PICTURES):
                raise BadInput(f"{path}: this version of `sayso teach` did not write it. Teach it again.")
            return _parse(about, {name: file.get_tensor(name) for name in file.keys()})  # noqa: SIM118
    except (SafetensorError, KeyError, TypeError, ValueError, OSError, Image.DecompressionBombError) as error:
        raise BadInput(f"{path}: damaged, or not a file from `sayso teach` ({error}).") from None


def _parse(about: dict[str, str], arrays: Weights) -> Concept:
    card = json.loads(about["card"])
    needed = (
        ("view", "kinds", "by", "seed") if card["teaches"] != "kind" else ("from" if "examples" in about else "by",)
    )
    if missing := [key for key in ("name", *needed) if key not in card]:
        raise ValueError(f"its card has no {missing[0]}")
    if about["format"] == FORMAT_WITHOUT_PICTURES:
        classifier = {name: arrays[name] for name in ("mean", "scale", "references", "weights")}
        return Concept(card, (), (), {model_key(card["base"], card["revision"]): classifier})
    index, cache = json.loads(about["examples"]), dict[str, Weights]()
    yes, no = (
        [
            Example(name, [_decoded(arrays.pop(f"{side}/{number}/{k}.png")) for k in range(views)])
            for number, (name, views) in enumerate(index[side])
        ]
        for side in ("yes", "no")
    )
    if not yes or not all(mask.any() for each in (*yes, *no) for _, mask in each.pictures):
        raise ValueError("a picture is missing or empty")
    for key, array in arrays.items():
        model, _, name = key.rpartition("/")
        cache.setdefault(model, {})[name] = array
    return Concept(card, yes, no, cache)


def _encoded(image: np.ndarray, mask: np.ndarray) -> np.ndarray:
    return np.frombuffer(png(Image.fromarray(np.dstack([image, 255 * mask.view(np.uint8)]))), np.uint8)


def _decoded(data: np.ndarray) -> Picture:
    with Image.open(io.BytesIO(data.tobytes()), formats=["PNG"]) as picture:
        if picture.width * picture.height > MAX_PIXELS:
            raise ValueError("a picture is too large")
        pixels = np.asarray(picture.convert("RGBA"))
    return pixels[..., :3].copy(), pixels[..., 3] > 0
