"""The features from which the network judges whether two regions are one object. Its weights depend on their order."""

import numpy as np

from .graph import AREA, CHROMA, CHROMA_SQUARES, HUES, OPEN_PERIMETER, PERIMETER, POINT, SQUARES, Graph
from .sam_masks import SamMasks

FINE = 0.003  # metres, added to a length before its logarithm is taken


def pair_features(graph: Graph, pairs: np.ndarray, sam_masks: SamMasks) -> np.ndarray:
    """A row of features for each pair of regions (n, 2), whose smaller region comes first."""
    small, large = pairs.T
    own, middles, normals = _region_features(graph.sums, graph.reach)
    united = _region_features(
        graph.sums[small] + graph.sums[large], np.maximum(graph.reach[small], graph.reach[large])
    )[0]
    offsets = middles[large] - middles[small]
    planes = [np.abs((offsets * normals[each]).sum(axis=1)) for each in (small, large)]
    beyond = graph.reach[small] - graph.reach[large]
    gaps = -(graph.reach[small][:, [*range(8, 16), *range(8), 17, 16]] + graph.reach[large])
    lengths = [*planes, np.hypot(*offsets[:, :2].T), offsets[:, 2], *beyond[:, 16:].T, *gaps[:, 16:].T]
    lengths += [beyond[:, :16].max(axis=1), beyond[:, :16].mean(axis=1), beyond[:, :16].min(axis=1)]
    lengths += [gaps[:, :16].max(axis=1), np.minimum(beyond[:, :8], beyond[:, 8:16]).max(axis=1)]
    columns = [
        *(np.arcsinh(length / FINE) for length in lengths),
        np.abs((normals[small] * normals[large]).sum(axis=1)),
    ]
    for cells in graph.cells:
        sizes, shared = np.diff(cells.indptr), (cells @ cells.T).toarray()[small, large]
        columns += [np.log1p(shared), shared / sizes[small], shared / sizes[large], np.log(sizes[small] / sizes[large])]
    hues, chromas = (graph.sums[:, part] / graph.sums[:, [AREA]] for part in (HUES, CHROMA))
    columns += [np.minimum(hues[small], hues[large]).sum(axis=1), (hues[small] * (hues[large] > 0.01)).sum(axis=1)]
    columns += [*np.log(np.abs(chromas[small] - chromas[large]) + 0.004).T]
    views = graph.pixels / graph.pixels.sum(axis=1, keepdims=True)
    columns += [np.minimum(views[small], views[large]).sum(axis=1), *views.max(axis=1)[pairs.T]]
    columns += [np.full(len(pairs), value) for value in (graph.slack > 0, views.shape[1] > 1)]
    along = graph.along(pairs)
    columns += [np.log1p(along[:, 0]), *(along[:, 0] / (graph.sums[pairs.T, PERIMETER] + 1))]
    means = along[:, 1:] / (along[:, :1] + 1)
    return np.c_[own[small], own[large], united, np.transpose(columns), means, _sam_features(graph, pairs, sam_masks)]


def _region_features(sums: np.ndarray, reach: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each region's size, proportions, height and variety of colour; its middle; and the normal of its best plane."""
    area, means = sums[:, AREA], sums / sums[:, [AREA]]
    middles = means[:, POINT]
    spreads, axes = np.linalg.eigh(means[:, SQUARES].reshape(-1, 3, 3) - middles[:, :, None] * middles[:, None])
    widths, top, bottom = reach[:, :8] + reach[:, 8:16], reach[:, 16], -reach[:, 17]
    lengths = [*np.sqrt(spreads.clip(0)).T, widths.min(axis=1), widths.max(axis=1), top, bottom, top - bottom]
    variety = np.sqrt((means[:, CHROMA_SQUARES] - means[:, CHROMA] ** 2).clip(0))
    columns = [np.log(area), *np.log(np.clip(lengths, 0, None) + FINE / 2), *np.abs(axes[:, 2, [0, 2]]).T]
    columns += [(middles[:, 2] - bottom) / (top - bottom + FINE), sums[:, OPEN_PERIMETER] / (sums[:, PERIMETER] + 1)]
    columns += [np.log(variety[:, :2].max(axis=1) + 0.003), np.log(variety[:, 2] + 0.03), means[:, HUES].max(axis=1)]
    return np.transpose(columns), middles, axes[:, :, 0]


def _sam_features(graph: Graph, pairs: np.ndarray, sam_masks: SamMasks) -> np.ndarray:
    """How well SAM's masks fit each region and both together, and how often they hold one without the other."""
    rows = np.zeros((len(pairs), 14))
    asked = np.isin(graph.clusters[pairs[:, 0]], sam_masks.clusters)
    if not asked.any():
        return rows
    (a, b), (whole_a, whole_b) = graph.masked[pairs[asked].T], graph.pixels[:, sam_masks.frames][pairs[asked].T]
    trust = sam_masks.qualities * (np.minimum(whole_a, whole_b) > 0)
    in_a, in_b = a / np.maximum(whole_a, 1), b / np.maximum(whole_b, 1)
    both, either = trust * np.minimum(in_a, in_b), trust * np.maximum(in_a, in_b)
    fits = [
        part / (whole + sam_masks.areas - part)
        for part, whole in ((a, whole_a), (b, whole_b), (a + b, whole_a + whole_b))
    ]
    columns = [np.ones(len(a)), either.max(axis=1), both.max(axis=1), (both * fits[2]).max(axis=1)]
    columns += [(sam_masks.qualities * fit).max(axis=1) for fit in fits]
    columns += [(trust * inner * (1 - outer)).max(axis=1) for inner, outer in ((in_a, in_b), (in_b, in_a))]
    columns += [(trust * fit * (1 - outer)).max(axis=1) for fit, outer in ((fits[0], in_b), (fits[1], in_a))]
    columns += [
        both[:, at].sum(axis=1) / (either[:, at].sum(axis=1) + 0.1) for at in sam_masks.extents == [[0], [1], [2]]
    ]
    rows[asked] = np.transpose(columns)
    return rows
