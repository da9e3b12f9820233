"""Puts any predicate's question to the embedded vision-language model, with a picture of the thing."""

from collections.abc import Sequence

import numpy as np
from scipy.special import logit

from ...world.facts import SURE, View
from ...world.objects import Object
from ...world.predicates import Predicate

CALIBRATION = np.array([1.18, -1.59, -0.99])
"""Weights for the picture's log-odds and for a blank one's, and a constant. benchmarks/questions.py fits them."""
CLEAR = float(logit(0.95))  # the calibrated log-odds that count as sure; at 0.9, up to one sure answer in ten is wrong


class AskedJudge:
    """A `Judge` of any predicate. The model is loaded at the first question."""

    def knows(self, predicate: Predicate, thing: Object, views: Sequence[View]) -> bool:
        return True

    def odds(self, questions: Sequence[tuple[Predicate, View]]) -> list[float]:
        return calibrated(answers(questions)).tolist()


def answers(questions: Sequence[tuple[Predicate, View]]) -> np.ndarray:
    """A row for each: the model's log-odds for the view, and for a blank picture.

    The thing is called "object". Given a name, the model goes by that more than by the picture.
    """
    from ...models.embedded.vqa import load_vqa_model

    model, rows = load_vqa_model(), np.zeros((len(questions), 2))
    texts = [predicate.asked_of("object") for predicate, _ in questions]
    for view in dict.fromkeys(view for _, view in questions):
        own = [index for index, (_, other) in enumerate(questions) if other is view]
        rows[own, 0] = model.log_odds(model.read(view.image), [texts[index] for index in own])
    rows[:, 1] = [model.bias(text) for text in texts]
    return rows


def calibrated(rows: np.ndarray, weights: np.ndarray = CALIBRATION) -> np.ndarray:
    """Log-odds for rows of `answers`, shrunk so that only a clear answer is sure."""
    return (rows @ weights[:2] + weights[2]) * SURE / CLEAR
