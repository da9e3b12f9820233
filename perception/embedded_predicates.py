"""Answers the built-in predicates with a small head on the embedded VLM's features and on what depth measures."""

from collections.abc import Sequence

import numpy as np

from ..world.facts import View
from .glimpses import glimpses
from .heads import Weights, perceptron, shipped
from .predicates import BUILTIN, Predicate, lookup

HEADS = tuple(BUILTIN)
SIGNS = np.array([-1 if each.by_part is False else 1 for each in BUILTIN.values()])  # a find makes "empty" false
SMALL_TOPPED = ("ball", "bottle", "button")  # a stain on these is a few pixels, which the heads cannot tell from a mark
LAYERS = 2  # of the vision tower: stains and small shapes need no more
SEEN = 1536  # features from the tower; the measurements follow


class EmbeddedJudge:
    """A `Judge` of the built-in predicates."""

    def knows(self, predicate: Predicate, kind: str) -> bool:
        return BUILTIN.get(predicate.name) == predicate and not (predicate.view == "top" and kind in SMALL_TOPPED)

    def odds(self, questions: Sequence[tuple[Predicate, View]]) -> list[float]:
        """One pass answers every built-in predicate, so the other answers are left with the view."""
        views = list(dict.fromkeys(view for _, view in questions))
        for view, features in zip(views, describe(views), strict=True):
            answers = zip(HEADS, log_odds(shipped("predicates"), features).tolist(), strict=True)
            view.odds.update({name: odds for name, odds in answers if self.knows(lookup(name), view.thing.kind)})
        return [view.odds[predicate.name] for predicate, view in questions]


def describe(views: Sequence[View]) -> list[np.ndarray]:
    """For each view, a row of features for each glimpse of it."""
    from ..models.embedded.vision import load_tower

    crops, measured = zip(*map(glimpses, views), strict=True)
    patches = load_tower().features(np.concatenate(crops), LAYERS)
    rows = np.hstack([patches.mean(axis=1), patches[:, patches.shape[1] // 2], np.concatenate(measured)])
    return np.split(rows, np.cumsum([len(each) for each in crops])[:-1])


def inputs(weights: Weights, rows: np.ndarray) -> np.ndarray:
    """The tower's features along their main directions, beside the measurements, all standardised."""
    both = np.hstack([rows[:, :SEEN] @ weights["basis"], rows[:, SEEN:]])
    return np.clip((both - weights["mean"]) / weights["scale"], -8, 8)


def log_odds(weights: Weights, rows: np.ndarray) -> np.ndarray:
    """One for each head: that of the glimpse which finds the most."""
    return SIGNS * perceptron(weights, inputs(weights, rows)).max(axis=0)
