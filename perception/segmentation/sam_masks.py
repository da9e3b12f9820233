"""SAM's masks of the clusters of regions that depth and colour leave in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from ...models.embedded.segmenter import Segmenter, stability_scores, valid_side
from ...world.frame import Frame
from ..arrays import farthest_points
from .blobs import Blob
from .graph import Graph

ZOOM, SIDES = 1.6, (160, 512)  # a cluster is enlarged so much, to within these lengths in pixels
MARGIN = 10  # pixels round it
PIXELS_A_PROMPT, PROMPTS = 900, (5, 56)  # a point for each so many pixels; the fewest and most points
SMALLEST_VIEW = 120  # pixels


@dataclass(frozen=True, eq=False)
class SamMasks:
    """Each array has an entry for each mask."""

    clusters: np.ndarray = field(default_factory=lambda: np.empty(0, int))
    frames: np.ndarray = field(default_factory=lambda: np.empty(0, int))
    extents: np.ndarray = field(default_factory=lambda: np.empty(0, int))
    """Which of SAM's three answers to a point it is: 0, 1 or 2."""
    areas: np.ndarray = field(default_factory=lambda: np.empty(0))
    qualities: np.ndarray = field(default_factory=lambda: np.empty(0))
    """SAM's predicted IoU times its stability score."""


def ask_sam(sam: Segmenter, patches: Sequence[Blob], graph: Graph, clusters: Sequence[int]) -> tuple[Graph, SamMasks]:
    """Run SAM on those clusters. Returns the graph, with each patch's pixels in each mask counted, and the masks."""
    frames, counts, columns = list(dict.fromkeys(frame for patch in patches for frame in patch.pixels)), [], []
    for cluster in clusters:
        for number, frame in enumerate(frames):
            members = np.flatnonzero((graph.clusters == cluster) & (graph.pixels[:, number] > 0))
            if len(members) > 1 and graph.pixels[members, number].sum() >= SMALLEST_VIEW:
                shares, areas, qualities = _masks(sam, frame, [patches[i].pixels[frame] for i in members.tolist()])
                counts.append(np.zeros((len(graph), len(areas))))
                counts[-1][members] = shares
                order = np.arange(len(areas))
                columns.append((np.full_like(order, cluster), np.full_like(order, number), order % 3, areas, qualities))
    if not counts:
        return graph, SamMasks()
    return replace(graph, masked=np.hstack(counts)), SamMasks(*map(np.concatenate, zip(*columns, strict=True)))


def _masks(sam: Segmenter, frame: Frame, patches: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For patches given as flat pixel indices: the pixels of each in each mask, and the masks' areas and qualities."""
    uv = np.stack(np.unravel_index(np.concatenate(patches), frame.depth.shape)[::-1], axis=1)
    starts = np.cumsum([0, *map(len, patches[:-1])])
    low, high = np.maximum(uv.min(axis=0) - MARGIN, 0), np.minimum(uv.max(axis=0) + MARGIN + 1, frame.depth.shape[::-1])
    extent = high - low
    size = [valid_side(length * np.clip(ZOOM * extent.max(), *SIDES) / extent.max()) for length in extent]
    crop = cv2.resize(frame.color[low[1] : high[1], low[0] : high[0]], size, interpolation=cv2.INTER_CUBIC)
    local = (uv - low + 0.5) * size / extent
    logits, quality = sam.around(sam.encode(crop), _prompts(np.split(local, starts[1:])))
    logits = logits.reshape(-1, *logits.shape[2:])
    cells = (local / 4).astype(int)
    shares = np.add.reduceat(logits[:, cells[:, 1], cells[:, 0]] > 0, starts, axis=1, dtype=int).T
    areas = np.maximum((logits > 0).mean(axis=(1, 2)) * extent.prod(), shares.sum(axis=0) + 1)
    return shares, areas, quality.ravel().clip(0, 1) * stability_scores(logits)


def _prompts(patches: list[np.ndarray]) -> np.ndarray:
    """Points (n, 2) at the middles of patches that are large and far from each other."""
    middles = np.array([uv[np.linalg.norm(uv - uv.mean(axis=0), axis=1).argmin()] for uv in patches])
    sizes = np.array([len(uv) for uv in patches])
    count = np.clip(sizes.sum() // PIXELS_A_PROMPT + PROMPTS[0], *PROMPTS)
    return middles[farthest_points(middles, sizes**0.4, count)]
