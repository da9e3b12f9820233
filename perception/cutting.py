"""SAM cuts apart like things that touch or are stacked, where neither depth nor colour shows a boundary."""

import cv2
import numpy as np
from scipy.cluster.vq import kmeans2, vq

from ..models.embedded.sam import load_sam, side
from ..world.frame import Frame
from .blobs import Blob
from .proposals import MIN_PIXELS

ZOOM_TO = 176  # pixels along the longer side of what SAM is shown
SLACK = 0.008  # how far SAM may move a boundary from half way between two centres


def cut(blob: Blob, count: int) -> list[Blob]:
    centres = _centres(blob.points, count)
    parts = np.concatenate([_cut_view(frame, pixels, centres) for frame, pixels in blob.pixels.items()])
    return [part for part in blob.split(parts, count) if len(part) >= MIN_PIXELS]


def _centres(points: np.ndarray, count: int) -> np.ndarray:
    """The centres of `count` equal shares of the volume under the points."""
    step, floor = 0.005, points[:, 2].min()
    columns, column = np.unique(np.rint(points[:, :2] / step), axis=0, return_inverse=True)
    tops = np.zeros(len(columns))
    np.maximum.at(tops, column.ravel(), points[:, 2])
    heights = np.arange(0 if floor < 0.015 else floor, tops.max(), step)
    which, level = np.nonzero(heights <= tops[:, None])
    volume = np.c_[columns[which] * step, heights[level]]
    order = np.argsort(volume @ np.linalg.eigh(np.cov(volume.T))[1][:, -1])
    return kmeans2(volume, np.array([volume[share].mean(axis=0) for share in np.array_split(order, count)]), 8)[0]


def _cut_view(frame: Frame, pixels: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Which centre each pixel belongs to. Each share's box prompts SAM, whose masks settle the boundaries."""
    points = frame.points.reshape(-1, 3)[pixels]
    nearest = vq(points.astype(float), centres)[0]
    present = [index for index in range(len(centres)) if (nearest == index).sum() >= MIN_PIXELS]
    if len(present) < 2:
        return nearest
    uv = np.stack(np.unravel_index(pixels, frame.depth.shape)[::-1], axis=1)
    low, high = np.maximum(uv.min(axis=0) - 8, 0), np.minimum(uv.max(axis=0) + 9, frame.depth.shape[::-1])
    size = [side(length * ZOOM_TO / (high - low).max()) for length in high - low]
    crop = cv2.resize(frame.color[low[1] : high[1], low[0] : high[0]], size, interpolation=cv2.INTER_CUBIC)
    local = uv - low
    boxes = np.array([[local[nearest == i].min(axis=0), local[nearest == i].max(axis=0) + 1] for i in present])
    masks = load_sam().masks(crop, (boxes * size / (high - low)).reshape(-1, 4))
    logits = np.stack([cv2.resize(mask, (high - low).tolist())[local[:, 1], local[:, 0]] for mask in masks], axis=1)
    distances = np.linalg.norm(points[:, None] - centres[present], axis=2)
    logits[distances > distances.min(axis=1, keepdims=True) + SLACK] = -np.inf
    return np.array(present)[logits.argmax(axis=1)]
