"""Answers the built-in predicates with a small head on the embedded VLM's features and on what depth measures."""

from collections.abc import Sequence

import cv2
import numpy as np

from ...world.facts import View
from ...world.objects import Object
from ...world.predicates import Predicate
from ..heads import Weights, perceptron, shipped
from .crops import crops_of
from .declared import VISUAL
from .visibility import floor_of

HEADS = tuple(VISUAL)
SIGNS = np.array([-1 if each.by_part is False else 1 for each in VISUAL.values()])  # a detection makes "empty" false
LAYERS = 2  # of the vision tower: stains and small shapes need no more
TOWER_FEATURES = 1536  # features from the tower; the measurements follow
OTHER_HUE = 0.04  # a difference in a channel's share of a pixel's light
EDGE = 0.08  # a step in brightness between neighbouring pixels, as a share of the brighter
FEW = 50  # pixels; fewer say little
PLAIN = (0.15, 0.5, 0.65)  # the most of a plain thing's sides that is of another hue, of all of it, and that is edges


class EmbeddedJudge:
    """A `Judge` of the built-in predicates, for things like those that its heads learned from."""

    def knows(self, predicate: Predicate, thing: Object, views: Sequence[View]) -> bool:
        return learned(predicate, thing) and not (predicate.view == "top" and patterned(views))

    def odds(self, questions: Sequence[tuple[Predicate, View]]) -> list[float]:
        views = list(dict.fromkeys(view for _, view in questions))
        found = {
            view: log_odds(shipped("predicates"), rows) for view, rows in zip(views, view_features(views), strict=True)
        }
        return [float(found[view][HEADS.index(predicate.name)]) for predicate, view in questions]


def learned(predicate: Predicate, thing: Object) -> bool:
    """Whether a head has learned the predicate for things of that form. Stains need a level face to show on."""
    level = predicate.view == "top" and (thing.form.flat_top or thing.form.lid)
    return VISUAL.get(predicate.name) == predicate and (thing.hollow or level)


def patterned(views: Sequence[View]) -> bool:
    """Whether the thing's own colours vary, as print does. The heads would take that for a stain or a mark."""
    if not views:
        return False
    hue, edge, side = np.hstack([_texture_masks(view) for view in views])
    shares = (each.sum() / max(len(each), FEW) for each in (hue[side], hue, edge))
    return any(share > most for share, most in zip(shares, PLAIN, strict=True))


def _texture_masks(view: View) -> np.ndarray:
    """For each pixel well within the thing: whether it is of another hue than most, at an edge, and on a side."""
    inner = cv2.erode((view.own & ~view.contents).view(np.uint8), np.ones((5, 5), np.uint8)) > 0
    if not inner.any() or view.lidded:
        return np.zeros((3, 0), bool)
    colors = view.image[inner] + 10.0
    hues = colors / colors.sum(axis=1, keepdims=True)
    high, low = (spread(view.image, np.ones((3, 3), np.uint8))[inner] for spread in (cv2.dilate, cv2.erode))
    side = np.abs(view.frame.points[inner, 2] - floor_of(view.thing)) > 0.005 + view.frame.slack
    for part in (part for part in (side, ~side) if part.any()):  # A can's top is of another colour than its side.
        hues[part] -= np.median(hues[part], axis=0)
    edge = (high - low).max(axis=1) > EDGE * (high.max(axis=1) + 40.0)
    return np.array([np.abs(hues).max(axis=1) > OTHER_HUE, edge, side])


def view_features(views: Sequence[View]) -> list[np.ndarray]:
    """For each view, a row of features for each crop of it."""
    from ...models.embedded.vision import load_tower

    crops, measured = zip(*map(crops_of, views), strict=True)
    patches = load_tower().features(np.concatenate(crops), LAYERS)
    rows = np.hstack([patches.mean(axis=1), patches[:, patches.shape[1] // 2], np.concatenate(measured)])
    return np.split(rows, np.cumsum([len(each) for each in crops])[:-1])


def inputs(weights: Weights, rows: np.ndarray) -> np.ndarray:
    """The network's input: the tower's features on their principal components, then the measurements, standardised."""
    both = np.hstack([rows[:, :TOWER_FEATURES] @ weights["basis"], rows[:, TOWER_FEATURES:]])
    return np.clip((both - weights["mean"]) / weights["scale"], -8, 8)


def log_odds(weights: Weights, rows: np.ndarray) -> np.ndarray:
    """The log-odds of each head, from a view's rows of features: the maximum over its crops, times its sign."""
    return SIGNS * perceptron(weights, inputs(weights, rows)).max(axis=0)
