"""The table's picture. One warp draws a plane much faster than the rasteriser does, and with soft shadows."""

import cv2
import numpy as np

from ..planning.vocabulary import TABLE

PIXEL = 0.002  # metres
SHADE = 196  # of 255
ROOM = (226, 229, 233)
ORIGIN = np.array(TABLE)[:, 0]
SIZE = (np.ptp(TABLE, axis=1) / PIXEL).round().astype(int).tolist()


def wood(rng: np.random.Generator) -> np.ndarray:
    """RGB, with rows along +y and columns along +x."""

    def noise(rows: int, columns: int) -> np.ndarray:
        return cv2.resize(rng.standard_normal((rows, columns)), SIZE, interpolation=cv2.INTER_CUBIC)

    along = np.linspace(0, 1, SIZE[1], endpoint=False)[:, None]
    planks = rng.uniform(-0.025, 0.025, 8)[(along * 8).astype(int)]
    grain = 1 + planks + 0.022 * np.sin(190 * along + 3.5 * noise(9, 3)) + 0.014 * noise(250, 12)
    tint = np.array([0.82, 0.7, 0.55]) * rng.uniform(0.9, 1.05) + rng.uniform(-0.015, 0.015, 3)
    return (np.clip(grain[..., None] * tint, 0, 1) * 255).astype(np.uint8)


def any_top(rng: np.random.Generator) -> np.ndarray:
    """Wood, plain, speckled or checked, in any muted colour: far more than a user's scene shows, to train on."""
    rows, columns = np.mgrid[: SIZE[1], : SIZE[0]] // rng.integers(8, 60)
    grain = wood(rng).mean(axis=2)
    patterns = (grain / grain.mean() - 1, 0 * grain, rng.normal(0, 0.04, grain.shape), (rows + columns) % 2 * 0.05)
    pattern = patterns[rng.integers(len(patterns))] * rng.uniform(0.5, 2.5)
    tint = rng.uniform(0.3, 0.88) * rng.uniform(0.78, 1.15, 3)
    return (np.clip((1 + pattern[..., None]) * tint, 0, 1) * 255).astype(np.uint8)


def shaded(texture: np.ndarray, casters: list[tuple[np.ndarray, float | None]], light: np.ndarray) -> np.ndarray:
    """Darken the texture where each set of points (n, 3) stands between it and the light.

    Each comes with how far apart they lie on a surface, or with None if they are the corners of a convex shape.
    """
    lit = np.full(texture.shape[:2], 255, np.uint8)
    for points, spacing in casters:
        if points[:, 2].max() > 0:
            fallen = points[:, :2] - points[:, 2:] * light[:2] / light[2]
            pixels = ((fallen - ORIGIN) / PIXEL).astype(np.int32)
            if spacing:
                _fill_between(lit, pixels, 2 * round(spacing / PIXEL) + 1)
            else:
                cv2.fillConvexPoly(lit, cv2.convexHull(pixels), (SHADE,))
    return cv2.multiply(texture, cv2.cvtColor(cv2.blur(lit, (5, 5)), cv2.COLOR_GRAY2RGB), scale=1 / 255)


def _fill_between(lit: np.ndarray, pixels: np.ndarray, gap: int) -> None:
    """Shade the pixels, and the spaces between them that are narrower than `gap`."""
    pixels = pixels[((pixels >= 0) & (pixels < SIZE)).all(axis=1)]
    if len(pixels):
        low, high = np.maximum(pixels.min(axis=0) - gap, 0), pixels.max(axis=0) + gap + 1
        window = lit[low[1] : high[1], low[0] : high[0]]
        dots = np.full_like(window, 255)
        dots[pixels[:, 1] - low[1], pixels[:, 0] - low[0]] = SHADE
        np.minimum(window, cv2.morphologyEx(dots, cv2.MORPH_OPEN, np.ones((gap, gap), np.uint8)), out=window)


def view(
    texture: np.ndarray, intrinsics: np.ndarray, pose: np.ndarray, size: tuple[int, int]
) -> tuple[np.ndarray, np.ndarray]:
    """Colour and depth from a camera at `pose`. Depth is infinite beyond the table's edge."""
    texel = np.array([[PIXEL, 0, ORIGIN[0]], [0, PIXEL, ORIGIN[1]], [0, 0, 0], [0, 0, 1]])
    warp = intrinsics @ (np.linalg.inv(pose) @ texel)[:3]
    color = cv2.warpPerspective(texture, warp, size, borderValue=ROOM)
    present = cv2.warpPerspective(np.ones(texture.shape[:2], np.uint8), warp, size, flags=cv2.INTER_NEAREST)
    a, b, c = np.linalg.inv(warp)[2].astype(np.float32)
    nearness = a * np.arange(size[0], dtype=np.float32) + (b * np.arange(size[1], dtype=np.float32)[:, None] + c)
    with np.errstate(divide="ignore"):
        return color, np.where((present > 0) & (nearness > 0), 1 / nearness, np.inf)
