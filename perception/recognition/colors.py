"""The colours of an object in words, by a small network on histograms of its chromas."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.special import softmax

from ...planning.vocabulary import COLORS
from ..arrays import subsample
from ..heads import logits, shipped

SAMPLE = 1500  # pixels
NOTICEABLE = 0.2  # the least share of an object that a colour covers for it to be called by it


def colors_of(chromas: Sequence[np.ndarray]) -> list[tuple[str, ...]]:
    """For each object's pixels (n, 3), its noticeable colours, the main one first."""
    shares = softmax(logits(shipped("colors"), np.array([histograms(each) for each in chromas])), axis=1)
    return [tuple(COLORS[i] for i in np.argsort(-row) if row[i] >= min(NOTICEABLE, row.max())) for row in shares]


def apparent_color(embedding: np.ndarray) -> str:
    """The main colour by SigLIP, which allows for light and print as people do. It needs the text encoder."""
    return COLORS[int((_color_words() @ embedding).argmax())]


@cache
def _color_words() -> np.ndarray:
    from ...models.embedded.siglip import load_text_encoder

    return load_text_encoder().embed([f"a photo of a {color} object." for color in COLORS])


def histograms(chromas: np.ndarray) -> np.ndarray:
    """Soft histograms of hue and of brightness, then the quantiles of each part of the tint."""
    chromas = subsample(chromas, SAMPLE)
    hues = [axis.ravel() for axis in np.ogrid[0.08:0.8:0.08, 0.04:0.7:0.08]]
    by_red, by_blue = (np.exp(-(((chromas[:, axis, None] - hues[axis]) / 0.055) ** 2)) for axis in (0, 1))
    by_hue = (by_red.T @ by_blue)[np.add.outer(*hues) < 0.92] / len(chromas)
    by_brightness = np.exp(-(((chromas[:, 2:] - np.arange(4.2, 6.7, 0.2)) / 0.15) ** 2)).mean(axis=0)
    quantiles = np.quantile(chromas, [0.1, 0.5, 0.9], axis=0).ravel()
    return np.r_[np.sqrt(by_hue + 0.003), np.sqrt(by_brightness + 0.003), quantiles]
