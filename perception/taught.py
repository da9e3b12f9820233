"""Puts lessons to use: taught predicates are judged by them, and taught kinds are recognised."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import expit

from ..world.facts import View
from ..world.objects import Object
from ..world.predicates import Predicate
from .lessons import Lesson, read_lesson
from .naming import Label, Namer, Region
from .predicates import predicate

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
    """A `Namer` that recognises the taught kinds, and leaves colours and all other kinds to `namer`."""

    def __init__(self, namer: Namer) -> None:
        self._namer = namer

    def name(self, objects: Sequence[Sequence[Region]]) -> list[Label]:
        """Depth may have cut a duck's head from its body, so small pieces are tried as parts of those they touch."""
        labels = self._namer.name(objects)
        free = sorted(range(len(objects)), key=lambda index: -area(objects[index])) if TAUGHT_KINDS else []
        while free:
            first = free.pop(0)
            whole, parts = objects[first], []
            odds, kind = _likeliest(whole)
            for index in (index for index in free if touch(whole, objects[index])):
                larger = merged(whole, objects[index])
                if (guess := _likeliest(larger))[0] > odds - PART_COST:
                    whole, (odds, kind) = larger, guess
                    parts.append(index)
            if odds > RECOGNISED:
                labels[first] = replace(labels[first], kind=kind, confidence=float(expit(odds)), count=1)
                for index in parts:
                    labels[index] = replace(labels[first], part_of=first)
                    free.remove(index)
        return labels


def _likeliest(views: Sequence[Region]) -> tuple[float, str]:
    pictures, pixels = [(view.image, view.mask) for view in views], [len(view.points) for view in views]
    return max((float(np.average(each.odds(pictures), weights=pixels)), kind) for kind, each in TAUGHT_KINDS.items())


def area(views: Sequence[Region]) -> int:
    """In pixels, over all the views."""
    return sum(len(view.points) for view in views)


def touch(a: Sequence[Region], b: Sequence[Region]) -> bool:
    ours, theirs = (np.concatenate([view.points for view in views])[:: area(views) // 600 + 1] for views in (a, b))
    return bool(cdist(ours, theirs).min() < 0.008)


def merged(a: Sequence[Region], b: Sequence[Region]) -> list[Region]:
    """Two objects as one, picture by picture."""
    regions = {id(view.image): view for view in a}
    for view in b:
        if other := regions.get(id(view.image)):
            order = np.unique(np.r_[np.flatnonzero(other.mask), np.flatnonzero(view.mask)], return_index=True)[1]
            view = replace(view, mask=view.mask | other.mask, points=np.vstack([other.points, view.points])[order])
        regions[id(view.image)] = view
    return list(regions.values())
