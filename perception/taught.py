"""Puts lessons to use: taught predicates are judged by them, and taught kinds are recognised."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..world.facts import View
from ..world.objects import Object
from ..world.predicates import Predicate
from .lessons import Lesson, read_lesson
from .predicates import predicate
from .recognition.naming import Label, Namer, Sighting

TAUGHT_PREDICATES: dict[str, Lesson] = {}
TAUGHT_KINDS: dict[str, Lesson] = {}
RECOGNISED = 0.5  # the log-odds from which a thing is taken to be of a taught kind
PART_COST = 0.3  # how much less like its kind a thing may look for having a part added


def load_taught(path: Path) -> Lesson:
    """Add the predicate or kind in a file from `sayso teach`. No model is loaded until it is needed."""
    lesson = read_lesson(path)
    card = lesson.card
    if card["teaches"] == "kind":
        TAUGHT_KINDS[card["name"]] = lesson
    else:
        predicate(card["name"], f"Is the {{thing}} {card['name']}?", card["view"], card["kinds"])
        TAUGHT_PREDICATES[card["name"]] = lesson
    return lesson


class TaughtJudge:
    """A `Judge` of the taught predicates."""

    def knows(self, predicate: Predicate, thing: Object, views: Sequence[View]) -> bool:
        return predicate.name in TAUGHT_PREDICATES

    def odds(self, questions: Sequence[tuple[Predicate, View]]) -> list[float]:
        return [float(TAUGHT_PREDICATES[each.name].odds([(view.image, view.own)])[0]) for each, view in questions]


class TaughtNamer:
    """A `Namer` that recognises the taught kinds, and leaves all else to `namer`."""

    def __init__(self, namer: Namer) -> None:
        self._namer = namer

    def name(self, sightings: Sequence[Sighting]) -> list[Label]:
        labels = self._namer.name(sightings)
        for index, sighting in enumerate(sightings if TAUGHT_KINDS else ()):
            pictures = sighting.blob.pictures()
            pixels = [mask.sum() for _, mask in pictures]
            odds, kind = max((np.average(each.odds(pictures), weights=pixels), k) for k, each in TAUGHT_KINDS.items())
            if odds > RECOGNISED:
                labels[index] = replace(labels[index], kind=kind, resemblance={kind: 1.0})
        return labels
