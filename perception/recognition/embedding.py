"""Embeds pictures of objects, each cut out and set on white."""

from collections.abc import Sequence

import cv2
import numpy as np

from ..arrays import bounding_window
from ..segmentation.blobs import Picture

CROP_SIDE, CLOSE_UP_SIDE = 160, 224  # pixels. The smaller costs half as much, and loses little of a far view
WHITE = 245
ROOM = 1.15  # the crop's side, as a multiple of the object's


def embed(pictures: Sequence[Picture], side: int = CROP_SIDE) -> np.ndarray:
    """A unit vector for each, shape (n, 768)."""
    from ...models.embedded.siglip import load_image_encoder

    return load_image_encoder().embed(np.array([cut_out(*picture, side) for picture in pictures]))


def cut_out(image: np.ndarray, mask: np.ndarray, side: int) -> np.ndarray:
    """The masked object, centred on a white square, shape (side, side, 3)."""
    window = bounding_window(mask)
    height, width = mask[window].shape
    span = round(max(width, height) * ROOM) + 4
    own = cv2.morphologyEx(np.pad(mask[window], 2).view(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3)))[2:-2, 2:-2] > 0
    square, u, v = np.full((span, span, 3), WHITE, np.uint8), (span - width) // 2, (span - height) // 2
    square[v : v + height, u : u + width][own] = image[window][own]
    return cv2.resize(square, (side, side), interpolation=cv2.INTER_AREA if span > side else cv2.INTER_CUBIC)


def unit(vector: np.ndarray) -> np.ndarray:
    return vector / np.linalg.norm(vector, axis=-1, keepdims=True)
