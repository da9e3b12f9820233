"""What depth and colour show along the boundaries between the patches of one frame."""

import cv2
import numpy as np

from ...world.frame import Frame
from ..arrays import bounding_window
from ..chroma import chroma_of
from .patches import DEPTH_STEP, EDGE, contrast, log_color

REACHES = (2, 5)  # pixels to each side of a boundary over which the surface's bend is measured
BRIDGED = 5  # pixels; the widest hole in the depth across which two patches are neighbours
MEASURES = 15


def boundaries(frame: Frame, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each two neighbouring pixels of different patches: their labels (n, 2) and measures (n, MEASURES).

    `labels` has a patch's number at each of its pixels, and -1 elsewhere. A boundary may have -1 on one side.
    """
    window = bounding_window(labels >= 0, max(REACHES) + 2)
    labels, depth = labels[window], frame.depth[window].astype(np.float32)
    known = depth > 0
    if not known.all():
        near = np.ones((BRIDGED, BRIDGED), np.uint8)
        labels = np.where(known, labels, cv2.dilate(labels.astype(np.float32), near).astype(int))
        depth = np.where(known, depth, cv2.dilate(depth, near))
    layers = (np.maximum(depth, 0.05), known, log_color(frame, window), frame.color[window])
    focal = float(frame.intrinsics[0, 0])
    across = _across(labels, *layers, focal)
    down = _across(labels.T, *(layer.swapaxes(0, 1) for layer in layers), focal=focal)
    return np.vstack([across[0], down[0]]), np.vstack([across[1], down[1]])


def _across(
    labels: np.ndarray, depth: np.ndarray, known: np.ndarray, shade: np.ndarray, color: np.ndarray, focal: float
) -> tuple[np.ndarray, np.ndarray]:
    """The labels and measures of the boundaries between left and right neighbours. The network needs this order."""
    v, u = np.nonzero(labels[:, :-1] != labels[:, 1:])

    def at(layer: np.ndarray, offset: int) -> np.ndarray:
        return layer[v, (u + offset).clip(0, labels.shape[1] - 1)]

    middle, step = (at(depth, 0) + at(depth, 1)) / 2, np.abs(at(depth, 0) - at(depth, 1))
    joined = step < DEPTH_STEP
    columns = [np.ones(len(u)), joined, np.minimum(step / DEPTH_STEP, 1), np.minimum(step / 0.06, 1)]
    for reach in REACHES:  # how far the boundary lies behind the chord across it: a crease between two things does
        chord = 2 / (1 / at(depth, -reach) + 1 / at(depth, 1 + reach))
        bend = (middle - chord) * focal / middle / reach * joined
        columns += [bend.clip(0, 1), (-bend).clip(0, 1)]
    sharp, wide = contrast(at(shade, 0), at(shade, 1)), contrast(at(shade, -2), at(shade, 3))
    line = np.max([contrast(at(shade, k), at(shade, k + 1)) for k in (-1, 0, 1)], axis=0)
    hue = np.abs(chroma_of(at(color, -1)) - chroma_of(at(color, 2)))[:, :2].max(axis=1)
    columns += [np.minimum(each / 0.3, 1) for each in (sharp, wide)]
    columns += [line > EDGE, (line > EDGE) & (wide < line / 3), np.minimum(hue / 0.1, 1), hue < 0.01]
    columns.append(~(at(known, 0) & at(known, 1)))
    return np.c_[at(labels, 0), at(labels, 1)], np.stack(columns, axis=1).astype(np.float32)
