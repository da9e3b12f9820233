"""Fits and scores the probabilities that a classifier gives. An outcome is 1 for a success and 0 for a failure."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit
from sklearn.metrics import roc_auc_score


def auroc(scores: np.ndarray, outcomes: np.ndarray) -> float:
    """The chance that a success scores above a failure. 0 if there are not both."""
    return float(roc_auc_score(outcomes, scores)) if 0 < outcomes.sum() < len(outcomes) else 0.0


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
