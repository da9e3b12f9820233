"""The region adjacency graph of the foreground. Every statistic is a sum or a maximum, so merging regions is cheap."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array, triu
from scipy.sparse.csgraph import connected_components

from .blobs import Blob
from .boundaries import MEASURES, boundaries

# Grids (x, y, z in metres) on which regions share cells: one surface seen twice, contact, footprint, neighbourhood.
GRIDS = ((0.004, 0.004, 0.004), (0.009, 0.009, 0.009), (0.006, 0.006, 9.0), (0.022, 0.022, 0.022))
LARGE = 0.0012  # square metres; two such regions of one cluster may be one object though something parts them
MOST_POINTS = 60_000
_ANGLES = np.radians(np.arange(0, 360, 22.5))
DIRECTIONS = np.vstack([np.c_[np.cos(_ANGLES), np.sin(_ANGLES), 0 * _ANGLES], [(0, 0, 1), (0, 0, -1)]])
# The columns of `Graph.sums`. The open perimeter is that which borders no other region.
AREA, POINT, SQUARES, CHROMA, CHROMA_SQUARES = 0, np.s_[1:4], np.s_[4:13], np.s_[13:16], np.s_[16:19]
PERIMETER, OPEN_PERIMETER, HUES = 19, 20, np.s_[21:]
_HUE_EDGES = ((0.2, 0.3, 0.37, 0.5), (0.15, 0.29, 0.37, 0.5), (5.2, 6.0))


@dataclass(frozen=True, eq=False)
class Graph:
    """Each array has a row for each region."""

    sums: np.ndarray
    """Integrals over its surface, its perimeter in pixels, and a histogram of its hues, in the columns above."""
    pixels: np.ndarray
    """Its number of pixels in each frame, shape (n, frames)."""
    reach: np.ndarray
    """How far it extends along each of the `DIRECTIONS`."""
    cells: tuple[csr_array, ...]
    """The cells that it occupies on each of the `GRIDS`."""
    clusters: np.ndarray
    """Regions that are near each other, directly or through others, have the same number."""
    masked: np.ndarray
    """How many of its pixels lie in each of SAM's masks."""
    ends: np.ndarray
    """For each boundary in a picture, the two regions, shape (m, 2)."""
    measures: np.ndarray
    """For each boundary, the sum of what `boundaries` measures along it, shape (m, MEASURES)."""
    slack: float

    def __len__(self) -> int:
        return len(self.sums)

    def merged(self, labels: np.ndarray) -> "Graph":
        """The graph in which regions with the same label are one. `labels` (n,) count from 0."""
        join, clusters = membership(labels), np.zeros(labels.max() + 1, int)
        reach = np.full((len(clusters), len(DIRECTIONS)), -np.inf)
        np.maximum.at(reach, labels, self.reach)
        clusters[labels] = self.clusters
        inner = labels[self.ends[:, 0]] == labels[self.ends[:, 1]]
        sums = join @ self.sums
        sums[:, PERIMETER] -= 2 * np.bincount(labels[self.ends[inner, 0]], self.measures[inner, 0], len(sums))
        cells = tuple(csr_array((join @ each) > 0, dtype=float) for each in self.cells)
        ends, measures = _summed(labels[self.ends], self.measures)
        return Graph(sums, join @ self.pixels, reach, cells, clusters, join @ self.masked, ends, measures, self.slack)

    def pairs(self) -> np.ndarray:
        """The regions that might be one object, shape (n, 2), the smaller first."""
        near, large = triu(self.cells[-1] @ self.cells[-1].T, 1).coords, np.flatnonzero(self.sums[:, AREA] > LARGE)
        large = large[: None if self.slack or self.pixels.shape[1] == 1 else 0]  # two good views see what joins them
        together = np.argwhere(np.triu(self.clusters[large, None] == self.clusters[large], 1))
        keys = np.unique(np.vstack([np.transpose(near), self.ends, large[together]]) @ (len(self), 1))
        pairs = np.stack(np.divmod(keys, len(self)), axis=1)
        return np.where(np.diff(self.sums[pairs, AREA]) < 0, pairs[:, ::-1], pairs)

    def along(self, pairs: np.ndarray) -> np.ndarray:
        """The measures of the boundary between each pair; zeros where there is none."""
        keys, wanted = np.r_[self.ends @ (len(self), 1), len(self) ** 2], np.sort(pairs, axis=1) @ (len(self), 1)
        found = np.searchsorted(keys, wanted)
        return np.vstack([self.measures, np.zeros(MEASURES)])[found] * (keys[found] == wanted)[:, None]


def build_graph(patches: Sequence[Blob]) -> Graph:
    """The graph in which each patch is a region."""
    frames = list(dict.fromkeys(frame for patch in patches for frame in patch.pixels))
    pixels = np.array([[len(patch.pixels.get(frame, ())) for frame in frames] for patch in patches], float)
    stride = sum(map(len, patches)) // MOST_POINTS + 1
    owners = np.repeat(np.arange(len(patches)), [len(patch.points[::stride]) for patch in patches])
    points = np.concatenate([patch.points[::stride] for patch in patches]).astype(float)
    chromas = np.concatenate([patch.chromas[::stride] for patch in patches])
    areas = stride * np.concatenate([_pixel_areas(patch)[::stride] for patch in patches])
    own = csr_array((areas, (owners, np.arange(len(owners)))))
    squares = (points[:, :, None] * points[:, None]).reshape(-1, 9)
    hue = np.ravel_multi_index([np.digitize(*each) for each in zip(chromas.T, _HUE_EDGES, strict=True)], (5, 5, 3))
    hues = csr_array((areas, (owners, hue)), (len(patches), 75)).toarray()
    sums = np.hstack([own @ np.c_[areas > 0, points, squares, chromas, chromas**2], np.zeros((len(patches), 2)), hues])

    ends, measures = _boundaries(patches)
    for side in (0, 1):
        real = ends[:, side] >= 0
        sums[:, PERIMETER] += np.bincount(ends[real, side], minlength=len(patches))
        sums[:, OPEN_PERIMETER] += np.bincount(ends[real & (ends[:, 1 - side] < 0), side], minlength=len(patches))
    between = (ends >= 0).all(axis=1)
    reach = np.maximum.reduceat(points @ DIRECTIONS.T, np.searchsorted(owners, np.arange(len(patches))))
    cells = tuple(_occupied(owners, points, grid) for grid in GRIDS)
    alone, slack = np.zeros(len(patches), int), max(frame.slack for frame in frames)
    graph = Graph(sums, pixels, reach, cells, alone, pixels[:, :0], *_summed(ends[between], measures[between]), slack)
    near = cells[-1] @ cells[-1].T + csr_array((np.ones(len(graph.ends)), tuple(graph.ends.T)), (len(patches),) * 2)
    return replace(graph, clusters=connected_components(near, directed=False)[1])


def membership(labels: np.ndarray) -> csr_array:
    """The matrix that adds up the rows of each label."""
    return csr_array((np.ones(len(labels)), (labels, np.arange(len(labels)))))


def _pixel_areas(patch: Blob) -> np.ndarray:
    return np.concatenate([(f.depth.flat[pixels] / f.intrinsics[0, 0]) ** 2 for f, pixels in patch.pixels.items()])


def _boundaries(patches: Sequence[Blob]) -> tuple[np.ndarray, np.ndarray]:
    labels = {frame: np.full(frame.depth.shape, -1) for frame in dict.fromkeys(f for p in patches for f in p.pixels)}
    for index, patch in enumerate(patches):
        for frame, pixels in patch.pixels.items():
            labels[frame].flat[pixels] = index
    ends, measures = zip(*(boundaries(*each) for each in labels.items()), strict=True)
    return np.vstack(ends), np.vstack(measures)


def _occupied(owners: np.ndarray, points: np.ndarray, grid: tuple[float, float, float]) -> csr_array:
    """The cells that each region occupies, on the grid and on a copy shifted by half a cell."""
    keys = [
        (np.floor(points / grid + shift).astype(int) @ (1 << 40, 1 << 20, 1)) * 2 + (shift > 0) for shift in (0, 0.5)
    ]
    cells = np.unique(np.concatenate(keys), return_inverse=True)[1]
    return csr_array(csr_array((np.ones(len(cells)), (np.tile(owners, 2), cells))) > 0, dtype=float)


def _summed(ends: np.ndarray, measures: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """One row for each pair of different regions, in order."""
    apart = ends[:, 0] != ends[:, 1]
    if not apart.any():
        return ends[apart], measures[apart]
    keys, rows = np.unique(np.sort(ends[apart], axis=1) @ (1 << 20, 1), return_inverse=True)
    return np.stack(np.divmod(keys, 1 << 20), axis=1), membership(rows) @ measures[apart]
