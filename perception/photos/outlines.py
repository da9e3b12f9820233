"""Refines masks cheaply: SAM runs on a crop round the boxes, and colour decides the pixels along the outline."""

import cv2
import numpy as np

from ...models.embedded.segmenter import Segmenter, valid_side

AREA = 512 * 384  # the most pixels that SAM is shown, about
MAX_ZOOM = 3
MARGIN = 16  # pixels round the boxes
COLOR_SPREAD = 12  # levels of 255 within which neighbours count as of one colour
AGREEMENT = 0.6  # the least IoU at which a closer look shows the same thing


def close_up(image: np.ndarray, boxes: np.ndarray, sam: Segmenter) -> np.ndarray:
    """Mask logits (n, h, w) for boxes (n, 4) as x0, y0, x1, y1, from the part of the picture that holds them."""
    low = np.maximum(boxes[:, :2].min(axis=0) - MARGIN, 0).astype(int)
    high = np.minimum(boxes[:, 2:].max(axis=0) + MARGIN + 1, image.shape[1::-1]).astype(int)
    window, extent = np.s_[low[1] : high[1], low[0] : high[0]], high - low
    zoom = min(np.sqrt(AREA / extent.prod()), MAX_ZOOM)
    size = [valid_side(length * zoom) for length in extent]
    crop = cv2.resize(image[window], size, interpolation=cv2.INTER_CUBIC if zoom > 1 else cv2.INTER_AREA)
    corners = (boxes.reshape(-1, 2, 2) - low + 0.5) * size / extent - 0.5
    logits: np.ndarray = np.full((len(boxes), *image.shape[:2]), -20, np.float32)
    for whole, coarse in zip(logits, sam.masks(crop, corners.reshape(-1, 4)), strict=True):
        whole[window] = cv2.resize(coarse, extent.tolist(), interpolation=cv2.INTER_CUBIC)
    return logits


def sharpened(image: np.ndarray, logits: np.ndarray) -> np.ndarray:
    """The mask, with each pixel along its outline decided by the vote of those near it in place and colour."""
    mask = logits > 0
    v, u = np.nonzero(cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))
    down, across = np.mgrid[-3:4, -3:4].reshape(2, -1)
    near = (v[:, None] + down).clip(0, mask.shape[0] - 1), (u[:, None] + across).clip(0, mask.shape[1] - 1)
    apart = ((image[near].astype(np.float32) - image[v, u, None]) ** 2).sum(axis=2)
    mask[v, u] = (np.exp(-apart / (2 * COLOR_SPREAD**2)) * np.tanh(logits[near] / 2)).sum(axis=1) > 0
    return mask


def refined(image: np.ndarray, mask: np.ndarray, sam: Segmenter) -> np.ndarray:
    """The mask after a closer look, which finds thin parts such as a handle; or as it was, if that finds another."""
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    again = sharpened(image, close_up(image, np.array([[left, top, left + width - 1, top + height - 1]]), sam)[0])
    return again if (again & mask).sum() > AGREEMENT * (again | mask).sum() else mask
