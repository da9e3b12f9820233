"""How much an object resembles the shipped examples of some nouns.

SigLIP names real things well and untextured models poorly, so those nouns have examples. A kernel classifier compares
an object with them, and says nothing of one that is unlike them all.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from ...world.objects import Form
from ..arrays import gaussian_kernel
from ..heads import Weights, shipped
from .forms import FORMS
from .nouns import nouns

FAINT = 0.08  # a weaker resemblance is left out
NO_NOUN = 6.0  # the logit of resembling none, which wins far from every example


def resemblances(
    embeddings: np.ndarray, measurements: np.ndarray | None, forms: Sequence[Form]
) -> list[dict[str, float]]:
    """For each object, from 0 to about 1 by noun. Without measurements, each is taken to have the usual ones."""
    weights, names = shipped("words"), nouns().names
    likely = np.ones(1)
    if measurements is None:
        measurements = np.tile(weights["mean"][embeddings.shape[1] :], (len(embeddings), 1))
    else:  # a solid resembles no vessel, and one piece no handful
        likely = weights["forms"][[FORMS.index(form) for form in forms]]
    votes = gaussian_kernel(projected(weights, embeddings, measurements), weights["examples"]) @ weights["votes"]
    votes = (probabilities(votes) * likely - FAINT) / (1 - FAINT)
    return [
        {names[n]: vote for n, vote in zip(weights["taught"], row, strict=True) if vote > 0} for row in votes.tolist()
    ]


def probabilities(votes: np.ndarray) -> np.ndarray:
    """The softmax of the nouns' logits (n, nouns), against a fixed logit for resembling none."""
    return softmax(np.c_[votes, np.full(len(votes), NO_NOUN)], axis=1)[:, :-1]


def projected(weights: Weights, embeddings: np.ndarray, measurements: np.ndarray) -> np.ndarray:
    """Embeddings and measurements, projected into the space of the examples, shape (n, axes)."""
    return (np.c_[embeddings, measurements] - weights["mean"]) @ weights["projection"]
