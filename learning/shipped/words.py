"""Embeds the vocabulary of nouns, and fits the examples of those that the simulator draws as plain models."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from scipy.linalg import eigh
from scipy.spatial.distance import pdist
from torch.nn.functional import cross_entropy, pad

from ...models.embedded import siglip
from ...perception.arrays import gaussian_kernel
from ...perception.recognition.embedding import embed, unit
from ...perception.recognition.forms import FORMS
from ...perception.recognition.nouns import nouns
from ...perception.recognition.resemblance import NO_NOUN, probabilities, projected
from ...perception.recognition.words import prompt
from ...sim.catalogue import FORMS as TRUE
from .data.object_samples import ObjectSample, held_out, object_samples
from .network import save

AXES = 32  # of the space in which objects are compared
SHRINKAGE = 0.3  # of the spread within a noun towards a sphere, so that an unlike object lies far from every example
WIDTH = 0.48  # of the kernel, as a share of the median distance between examples
SIZES, SIZE_WEIGHT = 9, 4.0  # the first so many measurements are sizes, and count so much more than other features
RIDGE = 5e-7
MOST_EXAMPLES = 2000


def train_words(out: Path, scenes: int = 700, seed: int = 0) -> None:
    found = object_samples(scenes, seed)
    vectors = siglip.load_text_encoder().embed([prompt(name) for name in nouns().names])
    fit_words(found, [embed(each.pictures) for each in found], vectors, out, scenes, seed)


def fit_words(
    found: Sequence[ObjectSample], views: Sequence[np.ndarray], vectors: np.ndarray, out: Path, scenes: int, seed: int
) -> None:
    """Each object is an example twice: in its best picture, and in all. Made-up objects are examples of no noun."""
    kinds, rng = sorted({each.truth.kind for each in found if each.truth.kind}), np.random.default_rng(seed)
    embeddings = np.array([view for each in views for view in (each[0], unit(each.sum(axis=0)))])
    measurements = np.repeat([each.measurements for each in found], 2, axis=0)
    labels = np.repeat([kinds.index(each.truth.kind) if each.truth.kind else len(kinds) for each in found], 2)
    held = np.repeat(held_out(found), 2)
    weights = _discriminant_axes(np.c_[embeddings, measurements][~held], labels[~held])
    points = projected(weights, embeddings, measurements)
    examples = points[rng.permutation(np.flatnonzero(~held))[:MOST_EXAMPLES]].astype(np.float16)
    near = gaussian_kernel(points, examples).astype(np.float32)
    votes = _fit_kernel_classifier(near[~held], labels[~held], len(kinds))
    guesses, drawn = probabilities(near[held] @ votes), labels[held] < len(kinds)
    right = (guesses.argmax(axis=1) == labels[held]) & (guesses.max(axis=1) > 0.5)
    weights |= {"nouns": vectors.astype(np.float16), "examples": examples, "votes": votes.astype(np.float32)}
    weights["forms"] = form_agreement(kinds)
    card = {
        "base": siglip.REPO,
        "revision": siglip.REVISION,
        "data": f"{len(vectors)} model-written nouns, and {len(found)} objects labelled by the simulator",
        "seed": seed,
        "command": f"sayso train words --scenes {scenes} --seed {seed}",
        "scores": {
            "fresh objects": int(held.sum()) // 2,
            "built-in ones that resemble their noun": round(float(right[drawn].mean()), 4),
            "made-up ones that resemble none": round(float((guesses.max(axis=1) < 0.5)[~drawn].mean()), 4),
        },
    }
    save(weights | {"taught": np.array([nouns().names.index(kind) for kind in kinds])}, card, out, "words")


def form_agreement(kinds: Sequence[str]) -> np.ndarray:
    """For each form and noun, whether they agree on being a vessel and on being a handful."""
    return np.array([[(f.hollow, f.loose) == (TRUE[k].hollow, TRUE[k].loose) for k in kinds] for f in FORMS])


def _fit_kernel_classifier(near: np.ndarray, labels: np.ndarray, count: int) -> np.ndarray:
    """Kernel logistic regression, with rare nouns weighted up. The label `count` is for no noun."""
    votes, x, y = torch.zeros(near.shape[1], count, requires_grad=True), torch.tensor(near), torch.tensor(labels)
    balance = torch.bincount(y) ** -0.5
    optimiser = torch.optim.LBFGS([votes], max_iter=300, history_size=15, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        value = cross_entropy(pad(x @ votes, (0, 1), value=NO_NOUN), y, balance) + RIDGE * votes.square().sum()
        value.backward()
        return value

    optimiser.step(loss)
    return votes.detach().numpy()


def _discriminant_axes(features: np.ndarray, labels: np.ndarray) -> dict[str, np.ndarray]:
    """The directions in which nouns differ most for how much their examples vary: shrunken discriminant analysis."""
    mean, scale = features.mean(axis=0), features.std(axis=0) + 1e-4
    scale[siglip.WIDTH : siglip.WIDTH + SIZES] /= SIZE_WEIGHT
    x = (features - mean) / scale
    within = x - np.array([x[labels == label].mean(axis=0) for label in range(labels.max() + 1)])[labels]
    axes = eigh(np.cov(x.T), np.cov(within.T) + SHRINKAGE * np.eye(x.shape[1]))[1][:, -AXES:]
    axes /= WIDTH * np.median(pdist((x @ axes)[:: len(x) // 1500 + 1]))
    return {"mean": mean.astype(np.float32), "projection": (axes / scale[:, None]).astype(np.float32)}
