"""Colour with the shading taken out, by which a surface is known again."""

import numpy as np


def chroma_of(rgb: np.ndarray) -> np.ndarray:
    """Colour as the shares of red and of blue, which shading leaves alone, and the log of the brightness."""
    rgb = rgb.astype(np.float32) + 10
    total = rgb.sum(axis=-1)
    return np.stack([rgb[..., 0] / total, rgb[..., 2] / total, np.log(total)], axis=-1)


def same_color(a: np.ndarray, b: np.ndarray, shaded: bool = False) -> np.ndarray:
    """Whether two chromas are of one colour. If `shaded`, one may be in full light and the other in none."""
    apart = np.abs(a - b)
    return (np.maximum(apart[..., 0], apart[..., 1]) < 0.045) & (apart[..., 2] < (0.62 if shaded else 0.48))


PALETTE_SIZE = 12  # in a palette

UNEXPLAINED = 0.02  # the share of a thing's pixels that its palette may leave out

Palettes = dict[int, np.ndarray]
"""The chromas that have been seen on each thing, by id, shape (n, 3)."""


def in_palette(palette: np.ndarray, chromas: np.ndarray) -> np.ndarray:
    """Whether each tint (n, 3) is one of the palette's (m, 3)."""
    return same_color(chromas[:, None], palette, shaded=True).sum(axis=1) > 0


def palette_of(chromas: np.ndarray, before: np.ndarray | None = None) -> np.ndarray:
    """A few chromas (m, 3) that cover nearly all of these (n, 3), commonest first, then those of `before`."""
    left, palette = chromas[:: len(chromas) // 200 + 1], []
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
