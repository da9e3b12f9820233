"""The interface that both SAM back ends share, and the picture sizes that they take."""

from abc import ABC, abstractmethod

import cv2
import numpy as np
from torch import Tensor

PATCH, WINDOW = 16, 14  # pixels across a patch; patches across an attention window

MEAN, STD = (123.675, 116.28, 103.53), (58.395, 57.12, 57.375)  # of red, green and blue

BATCH = 4  # prompts; more would leave the processor's cache


def valid_side(pixels: float) -> int:
    """The nearest picture side that divides into equal attention windows."""
    tokens = max(round(pixels / PATCH), 4)
    windows = -(-tokens // WINDOW)
    return round(tokens / windows) * windows * PATCH


def resized(image: np.ndarray, longest: int) -> np.ndarray:
    """The picture with sides that suit the encoder, the longer being about `longest`."""
    size = [valid_side(length * longest / max(image.shape[:2])) for length in image.shape[1::-1]]
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if max(image.shape) > longest else cv2.INTER_CUBIC)


class Segmenter(ABC):
    """Pictures are RGB, with sides from `valid_side`. Masks are logits, at a quarter of the picture's size."""

    @abstractmethod
    def encode(self, image: np.ndarray) -> Tensor:
        """Features (1, h / 16, w / 16, 256)."""

    @abstractmethod
    def decode(self, features: Tensor, boxes: np.ndarray) -> np.ndarray:
        """A mask for each of the boxes (n, 4), given as x0, y0, x1, y1."""

    @abstractmethod
    def around(self, features: Tensor, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each of the points (n, 2), masks of three extents (n, 3, ...) and their predicted IoUs (n, 3)."""

    def masks(self, image: np.ndarray, boxes: np.ndarray) -> np.ndarray:
        return self.decode(self.encode(image), boxes)


def stability_scores(logits: np.ndarray) -> np.ndarray:
    """For mask logits (n, h, w), the IoU of each mask thresholded at +1 and at -1. It is near 1 for a sharp outline."""
    return (logits > 1).sum(axis=(1, 2)) / np.maximum((logits > -1).sum(axis=(1, 2)), 1)
