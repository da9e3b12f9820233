"""Colour that is robust to shading, by which a surface is recognised again. A palette lists those of one thing."""

import numpy as np

from .arrays import subsample

SHARE_SLACK = 0.045  # by which one colour's share of red or of blue may differ
BRIGHTNESS_SLACK, SHADED_SLACK = 0.48, 0.62  # and its log brightness, in even light and with shadows
PALETTE_SIZE = 12  # the most chromas in a palette

UNEXPLAINED = 0.02  # the share of a thing's pixels that its palette may leave out

Palettes = dict[int, np.ndarray]
"""The chromas that have been seen on each thing, by id, shape (n, 3)."""


def chroma_of(rgb: np.ndarray) -> np.ndarray:
    """For RGB (..., 3): the share of red, the share of blue, and the log of the brightness, shape (..., 3)."""
    rgb = rgb.astype(np.float32) + 10
    total = rgb.sum(axis=-1)
    return np.stack([rgb[..., 0] / total, rgb[..., 2] / total, np.log(total)], axis=-1)


def same_color(a: np.ndarray, b: np.ndarray, shaded: bool = False) -> np.ndarray:
    """Whether chromas (..., 3) match. If `shaded`, one may be in full light and the other in shadow."""
    apart, brightness = np.abs(a - b), SHADED_SLACK if shaded else BRIGHTNESS_SLACK
    return (np.maximum(apart[..., 0], apart[..., 1]) < SHARE_SLACK) & (apart[..., 2] < brightness)


def in_palette(palette: np.ndarray, chromas: np.ndarray) -> np.ndarray:
    """Whether each chroma (n, 3) matches one of the palette's (m, 3)."""
    return same_color(chromas[:, None], palette, shaded=True).sum(axis=1) > 0


def palette_of(chromas: np.ndarray, before: np.ndarray | None = None) -> np.ndarray:
    """A few chromas (m, 3) that cover nearly all of these (n, 3), commonest first, then those of `before`."""
    left, palette = subsample(chromas, 200), []
    fewest = UNEXPLAINED * len(left)
    while len(left) > fewest and len(palette) < PALETTE_SIZE:
        near = same_color(left[:, None], left, shaded=True)
        own = near[near.sum(axis=1).argmax()]
        if palette and own.sum() <= fewest:
            break
        palette.append(np.median(left[own], axis=0))
        left = left[~own]
    earlier = [] if before is None else before[~in_palette(np.array(palette), before)]
    return np.array([*palette, *earlier][:PALETTE_SIZE])
