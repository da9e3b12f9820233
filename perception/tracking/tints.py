"""Colour with the shading taken out, by which a surface is known again."""

import numpy as np


def tint(rgb: np.ndarray) -> np.ndarray:
    """Colour as the shares of red and of blue, which shading leaves alone, and the log of the brightness."""
    rgb = rgb.astype(np.float32) + 10
    total = rgb.sum(axis=-1)
    return np.stack([rgb[..., 0] / total, rgb[..., 2] / total, np.log(total)], axis=-1)


def alike(a: np.ndarray, b: np.ndarray, shaded: bool = False) -> np.ndarray:
    """Whether two tints are of one colour. If `shaded`, one may be in full light and the other in none."""
    apart = np.abs(a - b)
    return (np.maximum(apart[..., 0], apart[..., 1]) < 0.045) & (apart[..., 2] < (0.62 if shaded else 0.48))
