"""A vision-language model reads the marks and chooses among them. Every reply is checked against what was offered."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

import cv2
import numpy as np
from PIL import Image

from ...models.images import png
from ...models.protocol import Model
from ...models.replies import InvalidReply, ask, read_json
from ...prompts.templates import render
from ..numbering import BRIGHT, numbered
from ..tags import Sheet
from .choice import LEADING, MAX_SUBTASKS, Choice, Direction, Height, RegionAssignment, Subtask, Unsure
from .drawing import GOAL, draw
from .examples import SHOWN, Example, Examples
from .points import TILES, Mark, Marks, centre

MAX_WORDS = 300  # characters kept of any text in a reply


class HostedChooser:
    """A `Chooser`. `prompts` is the user's folder of templates, and `examples` a folder to keep successes in."""

    def __init__(self, model: Model, prompts: Path | None = None, examples: Path | None = None) -> None:
        self._model, self._prompts, self._examples = model, prompts, Examples(examples)
        self._failures: dict[Subtask, list[Example]] = {}

    def assign_regions(
        self, instruction: str, image: np.ndarray, regions: dict[int, np.ndarray]
    ) -> list[RegionAssignment]:
        """Split the instruction into subtasks, and find their objects among the numbered masks. Raises `Unsure`."""
        rows = [_region(number, mask) for number, mask in regions.items()]
        prompt = render("subtask", self._prompts, instruction=instruction, regions=rows, most=MAX_SUBTASKS)
        images = png(Image.fromarray(Sheet(image).pixels)), png(numbered(image, regions, BRIGHT))
        return ask(self._model, replace(prompt, images=images), lambda reply: _assignments(reply.text, regions))

    def choose(self, subtask: Subtask, marks: Marks) -> tuple[Choice, ...]:
        for mask, side, name in ((marks.grasped, marks.p, subtask.grasped), (marks.target, marks.q, subtask.target)):
            if mask is not None and not side:
                raise Unsure(f"No point of the {name or 'object'} is in view with a depth reading.")
        offered = _offered(marks)
        examples, failures = self._examples.like(subtask), self._failures.get(subtask, [])
        goal = [] if marks.goal is None else [Mark(GOAL, marks.goal, None)]
        rows = [_mark(marks, mark) for mark in (*marks.p, *marks.q, *goal)]
        past = {"examples": examples, "failures": failures}
        prompt = render("marks", self._prompts, subtask=subtask, marks=rows, keys=[*offered], leading=LEADING, **past)
        images = png(draw(marks)), *(example.picture for example in (*examples, *failures))
        return ask(self._model, replace(prompt, images=images), lambda reply: _choices(reply.text, offered))

    def failed(self, subtask: Subtask, marks: Marks, choice: Choice, reason: str) -> None:
        earlier = self._failures.get(subtask, [])
        self._failures[subtask] = [*earlier, _example(subtask, marks, choice, reason)][-SHOWN:]

    def succeeded(self, subtask: Subtask, marks: Marks, choice: Choice) -> None:
        self._failures.pop(subtask, None)
        self._examples.keep(_example(subtask, marks, choice))


def _offered(marks: Marks) -> dict[str, Sequence[str]]:
    """The fields of a choice that these marks call for, with what each may be."""
    p, q = ([mark.label for mark in side] for side in (marks.p, marks.q))
    if not q:
        return {"grasp": p}
    heights = dict.fromkeys(("before_height", "after_height"), get_args(Height))
    path = {"target": q, "before": TILES, "after": TILES, **heights}
    return {"grasp": p, "function": p, **path, "direction": get_args(Direction)} if p else path


def _example(subtask: Subtask, marks: Marks, choice: Choice, reason: str = "") -> Example:
    fields = {key: value for key in _offered(marks) if (value := getattr(choice, key))}
    return Example(subtask, fields, png(draw(marks, choice)), reason)


def _region(number: int, mask: np.ndarray) -> dict[str, int]:
    left, top, width, height = cv2.boundingRect(mask.astype(np.uint8))
    shares = 100 * np.array([[left + width / 2, top + height / 2], [width, height]]) / mask.shape[::-1]
    return {"number": number} | dict(zip(("across", "down", "width", "height"), map(round, shares.flat), strict=True))


def _mark(marks: Marks, mark: Mark) -> dict[str, Any]:
    across, down = map(round, 100 * np.array(mark.pixel) / marks.image.shape[1::-1])
    height = mark.point and max(100 * mark.point[2], 0)
    return {"label": mark.label, "tile": marks.tile_at(mark.pixel), "across": across, "down": down, "height": height}


def _rows(text: str, key: str) -> list[dict[str, Any]]:
    data = read_json(text)
    if isinstance(data, dict) and data.get("unsure") and not data.get(key):
        raise Unsure(_words(data["unsure"]) or "The vision model is unsure.")
    rows = data.get(key, [data]) if isinstance(data, dict) else data
    if not isinstance(rows, list) or not rows or not all(isinstance(row, dict) for row in rows):
        raise InvalidReply(f'"{key}" must be a list of one or more objects.')
    return rows


def _choices(text: str, offered: dict[str, Sequence[str]]) -> tuple[Choice, ...]:
    rows, odds = _rows(text, "choices"), dict[Choice, float]()
    for row in rows:
        fields: dict[str, Any] = {key: _label(row, key, labels) for key, labels in offered.items()}
        probability = row.get("probability", 1 / len(rows))
        if not isinstance(probability, int | float) or not 0 <= probability <= 1:
            raise InvalidReply('each "probability" must be a number between 0 and 1.')
        odds.setdefault(Choice(**fields), probability)
    if not any(odds.values()):
        raise InvalidReply('no choice has a "probability" above 0; if none will do, reply {"unsure": "why"}.')
    leading = sorted(filter(odds.__getitem__, odds), key=odds.__getitem__, reverse=True)[:LEADING]
    return tuple(replace(choice, probability=odds[choice] / max(sum(odds.values()), 1)) for choice in leading)


def _label(row: dict[str, Any], key: str, labels: Sequence[str]) -> str:
    given = _words(row.get(key))
    if found := next((label for label in labels if label.lower() == given.lower()), None):
        return found
    fault = f"is {given!r}, which is not offered" if given else "is missing"
    raise InvalidReply(f'"{key}" {fault}; choose from {", ".join(labels)}.')


def _assignments(text: str, regions: dict[int, np.ndarray]) -> list[RegionAssignment]:
    if len(rows := _rows(text, "subtasks")) > MAX_SUBTASKS:
        raise InvalidReply(f"it has more than {MAX_SUBTASKS} subtasks.")
    assignments = []
    for row in rows:
        (grasped, held), (target, acted_on), (goal, _) = (
            _role(row, key, regions) for key in ("grasped", "target", "goal")
        )
        verb, wording, part, direction = (_words(row.get(key)) for key in ("verb", "wording", "part", "direction"))
        if not verb or not wording:
            raise InvalidReply('each subtask needs a "verb" and a "wording".')
        if grasped == target:
            raise InvalidReply('"grasped" and "target" must be different regions, and only one of them may be null.')
        subtask = Subtask(verb.lower(), wording, held, acted_on, part, direction)
        assignments.append(RegionAssignment(subtask, grasped, target, None if goal is None else centre(regions[goal])))
    return assignments


def _role(row: dict[str, Any], key: str, regions: dict[int, np.ndarray]) -> tuple[int | None, str]:
    """A region's number and name."""
    role = row.get(key)
    number, name = (role.get("region"), _words(role.get("name"))) if isinstance(role, dict) else (role, "")
    if role is None:
        return None, ""
    if str(number) not in map(str, regions):
        raise InvalidReply(f'"{key}" has the region {number!r}; choose from {", ".join(map(str, regions))}, or null.')
    return int(str(number)), name or f"region {number}"


def _words(value: object) -> str:
    return " ".join(value.split())[:MAX_WORDS] if isinstance(value, str) else ""
