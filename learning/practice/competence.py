"""How good the robot is at something, and how good it would be after more practice."""

from collections.abc import Sequence

import numpy as np

from ...skills.tuning.practice import Try

RECENT = 10  # tests
AHEAD = 3  # tries
STARTS = np.linspace(0.025, 0.975, 20)[:, None]
RATES = np.array([0, 0.02, 0.05, 0.1, 0.15])
"""The learning curves that are thought possible: the chance of failure falls from `1 - start` by `exp(-rate)` a try."""


def posterior(tries: Sequence[Try]) -> tuple[float, float]:
    """The Beta distribution of its chance of success, from Jeffreys' prior and the latest tests.

    A test is a try in the best way known. Exploring changes that way, so a test that follows it quarters the weight of
    those before.
    """
    counts = np.zeros(2)
    for number in [number for number, each in enumerate(tries) if not each.exploring][-RECENT:]:
        counts /= 4 if number and tries[number - 1].exploring else 1
        counts[int(tries[number].score <= 0)] += 1
    return 0.5 + float(counts[0]), 0.5 + float(counts[1])


def competence(tries: Sequence[Try]) -> float:
    successes, failures = posterior(tries)
    return successes / (successes + failures)


def extrapolated(tries: Sequence[Try]) -> float:
    """The competence expected after a few more tries, over the learning curves that fit the tests so far.

    What goes on failing fits only a flat curve, and so is left alone in the end.
    """
    fit = np.zeros((len(STARTS), len(RATES)))
    for number, each in enumerate(tries):
        failure = (1 - STARTS) * np.exp(-RATES * number)
        fit += 0 if each.exploring else np.log(1 - failure if each.score > 0 else failure)
    weights = np.exp(fit - fit.max()).sum(axis=0)
    return 1 - (1 - competence(tries)) * float(weights @ np.exp(-RATES * AHEAD) / weights.sum())
