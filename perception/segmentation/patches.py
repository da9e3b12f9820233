"""Cuts a frame's foreground into patches, each small or plain enough to lie on one object."""

import cv2
import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components, dijkstra

from ...world.frame import Frame
from ..arrays import bounding_window
from ..chroma import chroma_of, same_color
from .blobs import Blob

DEPTH_STEP = 0.009  # metres between the depths of neighbouring pixels that part two surfaces
EDGE, NOISY_EDGE = 0.035, 0.07  # the contrast between neighbouring pixels that may be a boundary
SMALLEST_SEED = 5  # pixels of a plain area
SMALLEST_PIECE = 12  # pixels of one colour that are a seed though they are not plain, as on a marble
SPACING = 9  # pixels between seeds in print, where no area is plain
MOST_SEEDS = 250  # in print; a large picture gets them further apart
SMALLEST_PATCH = 4  # pixels
_ACROSS_AND_DOWN = ((np.s_[:, :-1], np.s_[:, 1:]), (np.s_[:-1], np.s_[1:]))


def log_color(frame: Frame, window: tuple[slice, slice]) -> np.ndarray:
    """Log colour (h, w, 3), in which a difference is a contrast."""
    color = frame.color[window].astype(np.float32)
    return np.log((cv2.GaussianBlur(color, (0, 0), 0.6) if frame.slack else color) + 30)


def contrast(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The largest difference in any channel between log colours (..., 3)."""
    apart = np.abs(a - b)
    return np.maximum(np.maximum(apart[..., 0], apart[..., 1]), apart[..., 2])


def oversegment(frame: Frame, mask: np.ndarray) -> list[Blob]:
    """Geodesic superpixels of the mask (h, w): each plain area is a seed, and any other pixel joins the nearest."""
    if not mask.any():
        return []
    window = bounding_window(mask)
    inside, depth, shade = mask[window], frame.depth[window], log_color(frame, window)
    count, edge = int(inside.sum()), NOISY_EDGE if frame.slack else EDGE
    nodes = np.cumsum(inside).reshape(inside.shape) - 1
    plain, links, chromas = inside.copy(), [], chroma_of(frame.color[window])
    for a, b in _ACROSS_AND_DOWN:
        both = inside[a] & inside[b]
        step = np.abs(depth[a][both] - depth[b][both]) / (DEPTH_STEP + 2 * frame.slack)
        change, smooth = contrast(shade[a][both], shade[b][both]) / edge, np.zeros_like(both)
        smooth[both] = (step < 0.6) & (change < 1)
        plain[a] &= smooth
        plain[b] &= smooth
        same = (step < 0.6) & same_color(chromas[a][both], chromas[b][both])
        links.append((1 + change**2 + 30 * step**2, nodes[a][both], nodes[b][both], step < 1, same))
    costs, starts, ends, joined, same = map(np.concatenate, zip(*links, strict=True))
    graph, of_one_color = (coo_array((costs[k], (starts[k], ends[k])), (count, count)).tocsr() for k in (joined, same))
    seeds, pieces = _seeds(inside, plain)[inside], connected_components(of_one_color, directed=False)[1]
    unseeded = (np.bincount(pieces, seeds) == 0) & (np.bincount(pieces) >= SMALLEST_PIECE)
    seeds = np.where(unseeded[pieces], seeds.max() + 1 + pieces, seeds)
    labels = seeds.max() + 1 + connected_components(graph, directed=False)[1]  # for what no seed reaches
    if seeds.any():
        nearest = dijkstra(graph, False, np.flatnonzero(seeds), return_predecessors=True, min_only=True)[2]
        labels[nearest >= 0] = seeds[nearest[nearest >= 0]]
    order = np.argsort(labels, kind="stable")
    patches = np.split(np.flatnonzero(mask)[order], np.flatnonzero(np.diff(labels[order])) + 1)
    return [Blob({frame: pixels}) for pixels in patches if len(pixels) >= SMALLEST_PATCH]


def _seeds(inside: np.ndarray, plain: np.ndarray) -> np.ndarray:
    """A number from 1 up on each plain area, and on a grid of single pixels far from any; 0 elsewhere."""
    count, seeds, stats, _ = cv2.connectedComponentsWithStats(plain.view(np.uint8), connectivity=4)
    seeds = np.where(stats[:, cv2.CC_STAT_AREA] >= SMALLEST_SEED, np.arange(count), 0).take(np.asarray(seeds, np.int32))
    busy = inside & (cv2.dilate((seeds > 0).view(np.uint8), np.ones((7, 7), np.uint8)) == 0)
    spacing = max(SPACING, round(np.sqrt(busy.sum() / MOST_SEEDS)))
    grid = np.s_[spacing // 2 :: spacing, spacing // 2 :: spacing]
    seeds[grid][busy[grid]] = count + np.arange(busy[grid].sum())
    return seeds
