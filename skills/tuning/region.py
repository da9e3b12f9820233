"""The region of a skill's settings in which it succeeds, learned by a Gaussian process over the scores of its tries.

After Wang, Garrett, Kaelbling and Lozano-Pérez (2018): try where the boundary is least certain, and plan with diverse
samples that are confidently inside it.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import ndtr
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, Matern, WhiteKernel

from ..parameters import ParameterSpace

PRIOR_SCORE, PRIOR_FALLOFF = 0.1, 0.6
"""Before any try, the score expected of the usual settings, and its fall with the squared distance from them."""
VARIANCE, LENGTH_SCALE = 0.4, 0.8
"""What the kernel's parameters are taken to be, within a factor of about e, until tries show otherwise."""
SIZE_SCALE = 0.08  # metres of a thing's size that count as much as the whole range of a setting
CONFIDENT = 0.6  # settings with less chance than this are not offered
NEARLY = 0.95  # nor are those with less than this share of the best chance


class Region:
    """`sizes` (n, s) are in metres, `points` (n, d) are settings in the unit cube, and a success scores above 0."""

    def __init__(self, space: ParameterSpace, sizes: np.ndarray, points: np.ndarray, scores: np.ndarray) -> None:
        self._usual, inputs = space.point(space.usual), np.c_[sizes / SIZE_SCALE, points]
        self._straddle = space.straddle
        shape = Matern(np.full(inputs.shape[1], LENGTH_SCALE), nu=2.5)  # pyright: ignore[reportArgumentType]
        kernel: Any = ConstantKernel(VARIANCE) * shape + WhiteKernel(space.noise)
        self._process: Any = GaussianProcessRegressor(kernel, optimizer=_maximum_a_posteriori)  # pyright: ignore[reportArgumentType]
        if len(scores):
            kernel = self._process.fit(inputs, scores - self._prior_mean(points)).kernel_
        parameters = np.exp(kernel.theta)
        self._length_scales, self._noise = parameters[-1 - len(self._usual) : -1], parameters[-1]

    def chances(self, sizes: np.ndarray, points: np.ndarray) -> np.ndarray:
        """The chance that a try at each point succeeds. `sizes` is one row for all, or one for each."""
        mean, deviation = self._predict(sizes, points)
        return ndtr(mean / deviation)

    def straddle(self, sizes: np.ndarray, points: np.ndarray) -> np.ndarray:
        """How much a try at each point would tell about the boundary: high where the score is unsure and near 0."""
        mean, deviation = self._predict(sizes, points)
        return self._straddle * np.sqrt(np.maximum(deviation**2 - self._noise, 0)) - np.abs(mean)

    def confident(self, sizes: np.ndarray, points: np.ndarray) -> Iterator[tuple[np.ndarray, float]]:
        """Points with their chances: the surest, and then each time the nearly as sure one least like those before."""
        chances = self.chances(sizes, points)
        good = chances >= max(CONFIDENT, NEARLY * chances.max())
        points, chances = points[good], chances[good]
        apart, index = np.full(len(points), np.inf), np.argmax(chances) if len(points) else 0
        while apart.any():
            yield points[index], float(chances[index])
            apart = np.minimum(apart, np.linalg.norm((points - points[index]) / self._length_scales, axis=1))
            index = apart.argmax()

    def _predict(self, sizes: np.ndarray, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        inputs = np.c_[np.broadcast_to(sizes / SIZE_SCALE, (len(points), sizes.shape[-1])), points]
        mean, deviation = self._process.predict(inputs, return_std=True)
        return mean + self._prior_mean(points), deviation

    def _prior_mean(self, points: np.ndarray) -> np.ndarray:
        return PRIOR_SCORE - PRIOR_FALLOFF * ((points - self._usual) ** 2).sum(axis=1)


def _maximum_a_posteriori(
    objective: Callable[..., Any], start: np.ndarray, bounds: np.ndarray
) -> tuple[np.ndarray, float]:
    """The kernel's log parameters under a normal prior round `start`: a few tries alone cannot settle them."""

    def penalised(theta: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = objective(theta)
        return value + (theta - start) @ (theta - start) / 2, gradient + theta - start

    best = minimize(penalised, start, jac=True, bounds=bounds, method="L-BFGS-B", options={"ftol": 1e-4})
    return best.x, best.fun
