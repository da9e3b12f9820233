"""Names every object with one question to a vision-language model."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from ...models.images import png
from ...models.protocol import Model
from ...models.replies import InvalidReply, ask, read_json
from ...planning.vocabulary import COLORS, KINDS
from ...prompts.templates import render
from ..numbering import numbered
from .naming import Label


class HostedNamer:
    """A `Namer`. `prompts` is the user's folder of templates."""

    def __init__(self, model: Model, prompts: Path | None = None) -> None:
        self._model, self._prompts = model, prompts

    def name(self, objects: Sequence[Sequence[Any]]) -> list[Label]:
        if not objects:
            return []
        prompt = render("name", self._prompts, kinds=KINDS, colors=COLORS, sizes=[_size(views) for views in objects])
        images = tuple(png(numbered(image, masks)) for image, masks in _by_picture(objects))
        return ask(self._model, replace(prompt, images=images), lambda reply: _labels(reply.text, len(objects)))


def _by_picture(objects: Sequence[Sequence[Any]]) -> list[tuple[np.ndarray, dict[int, np.ndarray]]]:
    """Each picture once, with the mask of each object in it by number."""
    pictures: dict[bytes, tuple[np.ndarray, dict[int, np.ndarray]]] = {}
    for number, views in enumerate(objects, start=1):
        for view in views:
            _, masks = pictures.setdefault(view.image.tobytes(), (view.image, {}))
            masks[number] = masks.get(number, False) | view.mask
    return list(pictures.values())


def _size(views: Sequence[Any]) -> str:
    points = 100 * np.concatenate([view.points for view in views]).astype(np.float32)
    if not len(points):
        return "size unknown"
    short, long = sorted(cv2.minAreaRect(np.ascontiguousarray(points[:, :2]))[1])
    return f"{long:.0f} x {short:.0f} cm across, with its top {points[:, 2].max():.0f} cm above the table"


def _labels(text: str, count: int) -> list[Label]:
    data = read_json(text)
    rows = data.get("objects", [data]) if isinstance(data, dict) else data
    try:
        numbers = [int(str(row["number"])) for row in rows]
    except (KeyError, TypeError, ValueError):
        raise InvalidReply('"objects" must be a list, and each of its items must have a "number".') from None
    if sorted(numbers) != list(range(1, count + 1)):
        raise InvalidReply(f"it must name each of the objects 1 to {count} once, but names {sorted(numbers)}.")
    return [_label(number, rows[numbers.index(number)]) for number in sorted(numbers)]


def _label(number: int, row: dict[str, Any]) -> Label:
    kind = str(row.get("kind")).strip().lower()
    color = str(row.get("color", row.get("colour"))).strip().lower().replace("grey", "gray")
    confidence = row.get("confidence")
    for field, word, words in (("kind", kind, KINDS), ("color", color, COLORS)):
        if word not in words:
            raise InvalidReply(f"object {number} has the {field} {word!r}; choose from {', '.join(words)}.")
    if not isinstance(confidence, int | float) or not 0 <= confidence <= 1:
        raise InvalidReply(f'object {number} needs a "confidence" between 0 and 1.')
    if (count := row.get("count", 1)) not in range(1, MAX_COUNT + 1):
        raise InvalidReply(f'the "count" of object {number} must be a whole number from 1 to {MAX_COUNT}.')
    return Label(kind, color, float(confidence), int(count))
