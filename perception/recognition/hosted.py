"""Names every object, in any words, with one question to a vision-language model."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...models.images import png
from ...models.protocol import Model
from ...models.replies import InvalidReply, ask, read_json
from ...planning.vocabulary import COLORS
from ...prompts.templates import render
from ...world.objects import UNRECOGNISED, Object
from ..numbering import numbered
from .naming import Label, Sighting
from .nouns import examples

LONGEST_NAME, MOST_WORDS = 60, 20  # characters; and how many other words for a thing are kept
NO_NAME = ("", "null", "none", "unknown", "unrecognised", "unrecognized", "object", UNRECOGNISED)


class HostedNamer:
    """A `Namer`. `prompts` is the user's folder of templates."""

    def __init__(self, model: Model, prompts: Path | None = None) -> None:
        self._model, self._prompts = model, prompts

    def name(self, sightings: Sequence[Sighting]) -> list[Label]:
        if not sightings:
            return []
        sizes = [_size(each.thing) if each.measured else "size unknown" for each in sightings]
        prompt = render("name", self._prompts, kinds=examples()[0], colors=COLORS, sizes=sizes)
        blobs = dict(enumerate((each.blob for each in sightings), start=1))
        frames = dict.fromkeys(frame for blob in blobs.values() for frame in blob.pixels)
        images = tuple(png(numbered(f.color, {n: blob.mask(f) for n, blob in blobs.items()})) for f in frames)
        return ask(self._model, replace(prompt, images=images), lambda reply: _labels(reply.text, len(sightings)))


def _size(thing: Object) -> str:
    short, long = sorted(100 * side for side in thing.size[:2])
    return f"{long:.0f} x {short:.0f} cm across, with its top {100 * thing.top:.0f} cm above the table"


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
    kind, also = row.get("kind", row.get("name", False)), row.get("also") or []
    if not isinstance(kind, str | None) or len(kind or "") > LONGEST_NAME:
        raise InvalidReply(f'object {number} needs a "kind": a name of a few words, or null.')
    if not isinstance(also, list) or not all(isinstance(word, str) and len(word) <= LONGEST_NAME for word in also):
        raise InvalidReply(f'the "also" of object {number} must be a list of short names.')
    color = _plain(str(row.get("color", row.get("colour"))))
    if color not in COLORS:
        raise InvalidReply(f"object {number} has the color {color!r}; choose from {', '.join(COLORS)}.")
    kind, words = _plain(kind or ""), [word for word in map(_plain, also[:MOST_WORDS]) if word not in NO_NAME]
    return Label(UNRECOGNISED if kind in NO_NAME else kind, color, resemblance=dict.fromkeys(words, 1.0))


def _plain(name: str) -> str:
    """As descriptions are read: in lower case, without articles, and without marks that would break a program."""
    words = "".join(c if c.isalnum() or c in "-'" else " " for c in name.lower()).split()
    return " ".join("gray" if word == "grey" else word for word in words if word not in ("a", "an", "the"))
