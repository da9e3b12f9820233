"""The embedded chooser's input features, for each mark and each tile."""

from collections.abc import Sequence

import cv2
import numpy as np

from ...models.embedded.vision import CROP
from .points import TILES, Mark, Marks


def crops(image: np.ndarray, mask: np.ndarray, marks: Sequence[Mark]) -> np.ndarray:
    """The picture round each mark with the mask as a fourth channel, shape (n, CROP, CROP, 4), uint8.

    Each is as wide as the thing is long, and turned so that the thing's middle is below the mark. A part then looks
    the same wherever the thing lies and however large the picture is.
    """
    xy = np.argwhere(mask)[:, ::-1].astype(np.float32)
    middle, length = xy.mean(axis=0), max(2 * cv2.minEnclosingCircle(xy)[1], 8)
    picture, scale = np.dstack([image, mask * np.uint8(255)]), min(2 * CROP / length, 1.0)
    picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    cut = []
    for pixel in np.array([mark.pixel for mark in marks], np.float32):
        u, v = middle - pixel
        centre = (pixel + 0.5) * scale - 0.5
        warp = cv2.getRotationMatrix2D(centre.tolist(), float(-np.degrees(np.arctan2(u, v))), CROP / length / scale)
        warp[:, 2] += (CROP - 1) / 2 - centre
        cut.append(cv2.warpAffine(picture, warp, (CROP, CROP), borderMode=cv2.BORDER_CONSTANT))
    return np.array(cut)


def background_color(image: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """The usual colour of what is not the thing, shape (3,)."""
    step = max(mask.shape) // 100 + 1
    others = image[::step, ::step][~mask[::step, ::step]]
    return np.median(others if len(others) else image.reshape(-1, 3), axis=0)


def on_background(cut: np.ndarray, background: np.ndarray) -> np.ndarray:
    """RGB crops in which all but the thing is one colour, so that its neighbours are not taken for parts of it."""
    own = cut[..., 3:] / np.float32(255)
    return np.rint(cut[..., :3] * own + background * (1 - own)).clip(0, 255).astype(np.uint8)


def box_positions(mask: np.ndarray, marks: Sequence[Mark]) -> np.ndarray:
    """Where each mark lies in the thing's box in the picture: rightwards and upwards, from -1 to 1, shape (n, 2)."""
    xy = np.argwhere(mask)[:, ::-1]
    low, high = xy.min(axis=0), xy.max(axis=0)
    return (np.array([mark.pixel for mark in marks]) - (low + high) / 2) / np.maximum((high - low) / 2, 1) * (1, -1)


def tile_features(marks: Marks) -> np.ndarray:
    """For each of `TILES`: its distances to the target and the goal, and how far it lies goalwards, (25, 4)."""
    boxes = np.array([marks.tile_box(tile) for tile in TILES])
    side = boxes[0, 1] - boxes[0, 0]
    target, goal = np.array(marks.q[0].pixel), np.array(marks.goal)
    way, out = (goal - target) / side, (boxes.mean(axis=1) - target) / side
    along = out @ way / max(float(np.linalg.norm(way)), 1e-6)
    gaps = [
        np.linalg.norm((point - np.clip(point, boxes[:, 0], boxes[:, 1])) / side, axis=1) for point in (target, goal)
    ]
    return np.c_[*np.minimum(gaps, 2), along.clip(-2, 2), along / np.maximum(np.linalg.norm(out, axis=1), 1e-6)]
