"""The learned chance that a try succeeds: a small ensemble of networks for each skill, on what is perceived."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.special import expit

from ..motion.shape import is_irregular
from ..perception.heads import Weights, perceptron, shipped
from ..world.objects import Object
from .arm import Arm
from .attempt import Attempt

COST_WEIGHT = 4  # how much chance of success a metre of cost outweighs
LARGEST = (0.1, 0.16)  # the length and height of a solid, beyond which the networks have seen few
UNPROVEN = 0.7  # the least chance of a try that passes every geometric check, with a thing that they do not know


def is_unfamiliar(thing: Object) -> bool:
    """Whether its shape or size is unlike those that the networks learned from, so that they cannot rule a try out."""
    large = not thing.hollow and not thing.form.lid and max(thing.size[:2]) > LARGEST[0] or thing.size[2] > LARGEST[1]
    return large or is_irregular(thing)


def predict(weights: Weights, skill: str, features: np.ndarray) -> np.ndarray:
    """Chances (n,) from features (n, f): the mean log-odds of the ensemble, with Platt scaling."""
    own = {key.removeprefix(f"{skill}."): value for key, value in weights.items() if key.startswith(f"{skill}.")}
    log_odds = perceptron(own, np.clip((features - own["mean"]) / own["scale"], -5, 5)[None])
    slope, intercept = own["calibration"]
    return expit(log_odds[..., 0].mean(axis=0) * slope + intercept)


def rank(
    arm: Arm, skill: str, attempts: Sequence[Attempt], costs: Sequence[float], unproven: Sequence[bool] | bool = False
) -> list[Attempt]:
    """Give each attempt its chance, and put the best first. `costs`, in metres, decide between like chances.

    An attempt that is `unproven` is sound by its geometry, but unlike those that were learned from.
    """
    if not arm.learned:
        return [attempts[index] for index in np.argsort(costs, kind="stable")]
    chances = predict(shipped("affordances"), skill, np.array([attempt.features for attempt in attempts]))
    chances = np.maximum(chances, UNPROVEN * np.array(unproven))
    order = np.argsort(np.array(costs) * COST_WEIGHT - chances, kind="stable")
    return [replace(attempts[index], chance=float(chances[index])) for index in order]


def feasible(arm: Arm, costs: np.ndarray, poses: Callable[[Any], np.ndarray], keep: int = 6) -> list[int]:
    """The cheapest few candidates whose hand poses, `poses(index)` as rows (x, y, z, yaw), can all be reached.

    Inverse kinematics is dear, so it is tried on the `keep` cheapest and, if none passes, on some 40 of the rest.
    """
    order = np.argsort(costs, kind="stable")[: np.isfinite(costs).sum()]
    spread = order[keep:][:: max(len(order) // 40, 1)]
    for batch in (order[:keep], spread):
        if len(batch):
            rows = np.array([poses(index) for index in batch])
            passed = batch[arm.reachable(rows.reshape(-1, 4)).reshape(len(batch), -1).all(axis=1)]
            if len(passed):
                return passed[:keep].tolist()
    return []
