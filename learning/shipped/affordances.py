"""Trains and calibrates each skill's affordance model, and scores it on fresh tries."""

from pathlib import Path

import numpy as np
from scipy.special import logit

from ...motion.grasping import sampler
from ...skills import place
from ...skills.affordance import predict
from .calibration import auroc, calibration_error, fit_logistic
from .data.batches import PER_SEED, Batch, collect
from .data.tries import TRIES_PER_BATCH, batch, bulky_batch
from .network import binary_loss, fit_network, save

MEMBERS = 4  # networks in an ensemble


def train_affordances(out: Path, tries: int = 12_000, seed: int = 0) -> None:
    first, batches = seed * PER_SEED, max(tries // TRIES_PER_BATCH, 1)
    train, test = _tries(first, batches, out), _tries(first + 9_000, batches // 5 + 1, out)
    weights, scores = {}, {}
    for skill, rows in train.items():
        weights |= fit_chances(skill, rows[:, :-1], rows[:, -1], seed)
        if skill in test:
            scores[skill] = {"tries learned from": len(rows)} | _score(weights, skill, rows, test[skill])
    card = {
        "data": "The skills' own tries in random simulated scenes, seen through the cameras, labelled by the simulator",
        "seed": seed,
        "command": f"sayso train affordances --tries {tries} --seed {seed}",
        "scores": scores,
    }
    save(weights, card, out, "affordances")


def _tries(first: int, batches: int, out: Path) -> Batch:
    rows = collect(batch, range(first, first + batches), out / "affordance-data")
    bulky = collect(bulky_batch, range(first, first + batches // 6 + 1), out / "bulky-data")
    return rows | {"pick": np.random.default_rng(first).permutation(np.vstack([rows["pick"], bulky["pick"]]))}


def fit_chances(skill: str, features: np.ndarray, outcomes: np.ndarray, seed: int) -> dict[str, np.ndarray]:
    """An ensemble, with Platt scaling fitted on the last eighth of the tries."""
    split = len(features) * 7 // 8
    steps = max(split // 4, 200)
    members = [
        fit_network(features[:split], outcomes[:split], (48, 32, 1), binary_loss, steps, seed * MEMBERS + member, 0.25)
        for member in range(MEMBERS)
    ]
    weights = {f"{skill}.{key}": members[0][key] for key in ("mean", "scale")}
    for layer in range(3):
        weights[f"{skill}.w{layer}"] = np.stack([member[f"w{layer}"] for member in members])
        weights[f"{skill}.b{layer}"] = np.stack([member[f"b{layer}"][None] for member in members])
    raw = predict(weights | {f"{skill}.calibration": np.array([1.0, 0.0])}, skill, features[split:].astype(float))
    weights[f"{skill}.calibration"] = fit_logistic(logit(raw.clip(1e-9, 1 - 1e-9))[:, None], outcomes[split:])
    return weights


def _score(weights: dict[str, np.ndarray], skill: str, train: np.ndarray, test: np.ndarray) -> dict[str, float]:
    """Scores on fresh tries, beside a baseline that knows only the spare width (for place, the base's) and reach.

    The baseline is the best of three rules: one fitted to the same tries, "narrow enough", and that with "the nearer".
    """
    names, width_name = (place.FEATURES, "base width") if skill == "place" else (sampler.FEATURES, "spare")
    columns = [names.index(width_name), names.index("reach")]
    known = train[:, columns]
    mean, scale = known.mean(axis=0), known.std(axis=0) + 1e-6
    *slopes, intercept = fit_logistic((known - mean) / scale, train[:, -1])
    width, reach = test[:, columns].T
    rules = ((np.c_[width, reach] - mean) / scale @ slopes + intercept, (width > 0.003) * (2 - reach), width > 0.003)
    chances, outcomes = predict(weights, skill, test[:, :-1]), test[:, -1]
    return {
        "fresh tries": len(test),
        "success rate": round(float(outcomes.mean()), 3),
        "auroc": round(auroc(chances, outcomes), 3),
        "auroc of the width and reach rule": round(max(auroc(rule, outcomes) for rule in rules), 3),
        "calibration error": round(calibration_error(chances, outcomes), 3),
    }
