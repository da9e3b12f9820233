"""Scores a trained language model on held-back sentences, and calibrates when it should ask."""

import math
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import torch

from ....models.embedded.llama import Llama
from .batches import Example, pack, reply_logits
from .examples import interpret_examples, saycan_examples, weigh_examples

LOWEST_THRESHOLD = 0.2
"""A lower one would have the robot ask about too many clear commands."""


@torch.no_grad()
def grade(model: Llama, examples: Sequence[Example], rows: int) -> tuple[np.ndarray, np.ndarray]:
    """For each example, the probability of its reply, and whether greedy decoding writes exactly that."""
    likelihoods, errors, lengths = np.zeros((3, len(examples)))
    for batch in pack(examples, rows):
        logits = reply_logits(model, batch.to(model.embedding.device)).float()
        answers, owners = batch.answers.to(logits.device), batch.owners.numpy()
        np.add.at(likelihoods, owners, logits.log_softmax(-1).gather(1, answers[:, None])[:, 0].cpu().numpy())
        np.add.at(errors, owners, (logits.argmax(-1) != answers).cpu().numpy())
        np.add.at(lengths, owners, 1)
    return np.exp(likelihoods) * (lengths > 0), (errors == 0) & (lengths > 0)


def conformal_threshold(probabilities: np.ndarray, coverage: float) -> float:
    """A new right answer, drawn as those with these probabilities were, reaches it with chance `coverage` or more."""
    rank = math.floor((len(probabilities) + 1) * (1 - coverage) + 1e-9)
    return float(np.sort(probabilities)[rank - 1]) if rank else 0.0


def calibrate(probabilities: np.ndarray) -> dict[str, float]:
    """Split conformal prediction at the highest whole percentage that keeps the threshold above the lowest.

    The threshold comes from half of the examples, and its coverage is measured on the other half.
    """
    fitted, checked = probabilities[::2], probabilities[1::2]
    levels = (percent / 100 for percent in range(99, 0, -1))
    coverage = next((level for level in levels if conformal_threshold(fitted, level) >= LOWEST_THRESHOLD), 0.0)
    threshold = conformal_threshold(fitted, coverage) if coverage else LOWEST_THRESHOLD
    return {"coverage": coverage, "threshold": threshold, "measured_coverage": float(np.mean(checked >= threshold))}


def assess(
    model: Llama, count: int, rows: int, seed: int, prompts: Path | None = None, threshold: float | None = None
) -> dict[str, dict[str, float]]:
    """The card's scores. Several steps can be right where one is drawn, so those matches cannot reach 1.

    A `threshold` is kept, and only its coverage measured: a few examples would set a new one badly.
    """
    probabilities, exact = grade(model, list(islice(interpret_examples(seed, "held", prompts), count)), rows)
    scores = {"held_examples": count, "interpret_exact_match": float(exact.mean())}
    for name, examples in (("weigh", weigh_examples), ("saycan", saycan_examples)):
        _, exact = grade(model, list(islice(examples(seed, "held", prompts), max(count // 10, 1))), rows)
        scores[f"{name}_matches_drawn_step"] = float(exact.mean())
    if threshold is None:
        return {"scores": scores, "calibration": calibrate(probabilities)}
    covered = float(np.mean(probabilities >= threshold))
    return {"scores": scores, "calibration": {"threshold": threshold, "measured_coverage": covered}}
