"""Fits and scores the probabilities that a classifier gives. An outcome is 1 for a success and 0 for a failure."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit
from scipy.stats import rankdata


def auroc(scores: np.ndarray, outcomes: np.ndarray) -> float:
    """The chance that a success scores above a failure."""
    good, bad = outcomes.sum(), (1 - outcomes).sum()
    return float((rankdata(scores)[outcomes > 0].sum() - good * (good + 1) / 2) / max(good * bad, 1))


def calibration_error(chances: np.ndarray, outcomes: np.ndarray) -> float:
    """Expected calibration error over ten equal bins."""
    return float(np.abs(np.bincount((chances * 10).astype(int).clip(0, 9), chances - outcomes)).sum() / len(chances))


def fit_logistic(inputs: np.ndarray, outcomes: np.ndarray) -> np.ndarray:
    """Slopes, and then the intercept. A small penalty keeps them finite even if all outcomes are the same."""
    signed = np.c_[inputs, np.ones(len(inputs))] * (2 * outcomes[:, None] - 1)
    return minimize(lambda w: -log_expit(signed @ w).sum() + 0.05 * w @ w, np.zeros(signed.shape[1])).x


def best_scale(factors: np.ndarray, margins: np.ndarray) -> float:
    """Temperature scaling: the factor on the right answers' log-odds, `margins`, that makes them likeliest."""
    return float(factors[np.logaddexp(0, -factors[:, None] * margins).sum(axis=1).argmin()])
