"""What `ground` makes of a photograph, as a picture and as JSON. Pixels are those of the upright photograph."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from PIL import Image

from ...perception.marks.choice import Choice, RegionAssignment
from ...perception.marks.drawing import captioned, draw, stacked
from ...perception.marks.points import Mark, Marks, candidates
from ...perception.numbering import BRIGHT, numbered
from ...perception.photos.levelling import Levelled
from ...world.frame import Frame

ABOVE = 0.1  # metres over the target


@dataclass(frozen=True, eq=False)
class Motion:
    assignment: RegionAssignment
    marks: Marks
    choices: tuple[Choice, ...]
    """The likeliest first. Empty if the model is unsure."""


@dataclass(frozen=True, eq=False)
class Grounding:
    instruction: str
    photo: Levelled
    regions: dict[int, np.ndarray]
    """Masks by number, at the size of `photo.image`."""
    names: dict[int, str]
    """Of every thing or, with a hosted VLM, of the regions that it used."""
    motions: Sequence[Motion]
    unsure: str = ""
    """Why there is no choice for some or all of the instruction."""

    @property
    def status(self) -> str:
        return "unsure" if self.unsure else "chosen"

    def picture(self) -> Image.Image:
        """A panel for each motion, and then the numbered regions. With no motion, those show their candidate points."""
        panels = [
            captioned(draw(motion.marks, next(iter(motion.choices), None)), f"{n}. {motion.assignment.subtask.wording}")
            for n, motion in enumerate(self.motions, start=1)
        ]
        dots = {} if self.motions else {n: [mark.pixel for mark in marks] for n, marks in self._marks.items()}
        regions = numbered(self.photo.image, self.regions, BRIGHT, dots)
        return stacked([*panels, captioned(regions, f"Unsure: {self.unsure}") if self.unsure else regions])

    def record(self) -> dict[str, Any]:
        return {
            "format": 1,
            "instruction": self.instruction,
            "status": self.status,
            "reason": self.unsure or None,
            "size": list(self.photo.photo.color.shape[1::-1]),
            "depth": isinstance(self.photo.view, Frame),
            "regions": [self._region(number) for number in self.regions],
            "subtasks": [self._motion(motion) for motion in self.motions],
        }

    @cached_property
    def _marks(self) -> dict[int, tuple[Mark, ...]]:
        frame = self.photo.view if isinstance(self.photo.view, Frame) else None
        return {number: candidates(mask, frame, f"{number}.") for number, mask in self.regions.items()}

    def _region(self, number: int) -> dict[str, Any]:
        box = self.photo.box(self.regions[number])
        marks = [self._mark(mark) for mark in self._marks[number]]
        return {"number": number, "name": self.names.get(number), "box": box, "marks": marks}

    def _mark(self, mark: Mark) -> dict[str, Any]:
        return {"label": mark.label, "pixel": list(self.photo.pixel(mark.pixel)), "point": self.photo.point(mark.pixel)}

    def _motion(self, motion: Motion) -> dict[str, Any]:
        assignment, marks = motion.assignment, motion.marks
        return {
            "verb": assignment.subtask.verb,
            "wording": assignment.subtask.wording,
            "grasped": assignment.grasped,
            "target": assignment.target,
            "goal": assignment.goal and list(self.photo.pixel(assignment.goal)),
            "marks": [self._mark(mark) for mark in (*marks.p, *marks.q)],
            "choices": [self._choice(marks, choice) for choice in motion.choices],
        }

    def _choice(self, marks: Marks, choice: Choice) -> dict[str, Any]:
        labels = {"grasp": choice.grasp, "function": choice.function, "target": choice.target}
        fields = {role: label and self._mark(marks[label]) for role, label in labels.items()}
        fields |= {"before": None, "after": None} | dict(self._waypoints(marks, choice))
        return fields | {"direction": choice.direction, "probability": round(choice.probability, 4)}

    def _waypoints(self, marks: Marks, choice: Choice) -> Iterator[tuple[str, dict[str, Any]]]:
        ends = (("before", choice.before, choice.before_height), ("after", choice.after, choice.after_height))
        target = marks[choice.target].point if choice.target else None
        for (end, tile, height), pixel in zip(ends, choice.path(marks)[::2], strict=False):
            lift = (0, 0, ABOVE if height == "above" else 0)
            point = target and self.photo.point(pixel, marks.point_at(pixel, target[2]) + lift)
            yield end, {"tile": tile, "height": height, "pixel": list(self.photo.pixel(pixel)), "point": point}
