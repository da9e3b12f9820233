"""Agglomerative clustering of patches into objects. A small network scores each pair, and the surest merge first."""

from collections.abc import Callable, Sequence
from itertools import compress

import numpy as np

from ...models.embedded.sam import load_sam
from ...models.embedded.segmenter import Segmenter
from ..chroma import same_color
from ..heads import Weights, logits, shipped
from .blobs import Blob
from .features import pair_features
from .graph import AREA, Graph, build_graph
from .sam_masks import SamMasks, ask_sam

LEVELS = (4.0, 2.0, 0.0)  # the log-odds above which regions are merged, in one pass after another
SURE = 3.5  # the log-odds, either way, within which depth and colour leave a pair in doubt
MIN_DOUBTED_AREA = 0.0004  # square metres; doubt about a smaller region is not worth asking SAM

PairScorer = Callable[[Graph, np.ndarray, np.ndarray], np.ndarray]
"""From a graph, pairs of its regions and each patch's region, to the log-odds that each pair is one object."""


def merge(known: Sequence[Blob], patches: Sequence[Blob], sam: Segmenter | None = None) -> list[Blob]:
    """The `known` objects in their order, each with the patches that belong to it, and then the other objects."""
    every = [*known, *patches]
    if not patches or len(every) == 1:
        return every
    labels = group(
        build_graph(every), len(known), shipped("merging"), lambda *asked: ask_sam(sam or load_sam(), every, *asked)
    )
    return _join_patches(every, labels)


def _join_patches(patches: Sequence[Blob], labels: np.ndarray) -> list[Blob]:
    """A blob for each label. A thin strip along several things of its colour is shared out to the nearest."""
    thin = np.array([patch.is_strip() for patch in patches])
    thin &= np.bincount(labels, ~thin)[labels] > 0
    cores = [Blob.union(list(compress(patches, (labels == label) & ~thin))) for label in range(labels.max() + 1)]
    strips = list(compress(zip(patches, labels, strict=True), thin))
    for own, core in enumerate(cores):  # a patch can trail off into a strip along an edge
        if _touching_alike(core, own, cores) and 0.5 < (thick := core.thick()).mean() < 1:
            cores[own] = core.where(thick)
            strips.append((core.where(~thick), own))
    parts = [[core] for core in cores]
    for strip, own in strips:
        neighbours = [own, *_touching_alike(strip, own, cores)]
        nearest = np.argmin([cores[k].tree.query(strip.points)[0] for k in neighbours], axis=0) if neighbours[1:] else 0
        for rank, label in enumerate(neighbours):
            parts[label].append(strip.where(np.broadcast_to(nearest == rank, len(strip))))
    return [Blob.union(each) for each in parts]


def _touching_alike(blob: Blob, own: int, cores: Sequence[Blob]) -> list[int]:
    """The other objects of its colour that it touches."""
    near = (k for k, core in enumerate(cores) if k != own and len(core) and len(blob) and blob.gap(core) < 0.003)
    return [k for k in near if same_color(cores[k].chroma, blob.chroma, shaded=True)]


def group(
    graph: Graph, known: int, weights: Weights, ask: Callable[[Graph, list[int]], tuple[Graph, SamMasks]]
) -> np.ndarray:
    """The object label of each region. SAM is asked only about clusters in which a merge, made or not, was in doubt."""
    labels, doubted = agglomerate(graph, known, network_scorer(weights, SamMasks()))
    if not doubted:
        return labels
    graph, sam_masks = ask(graph, doubted)
    return agglomerate(graph, known, network_scorer(weights, sam_masks))[0]


def network_scorer(weights: Weights, sam_masks: SamMasks) -> PairScorer:
    return lambda graph, pairs, _: logits(weights, pair_features(graph, pairs, sam_masks))[:, 0]


def agglomerate(graph: Graph, known: int, odds_of: PairScorer) -> tuple[np.ndarray, list[int]]:
    """Each region's object label, and the clusters in doubt. The first `known` keep their labels and stay apart."""
    labels, doubted = np.arange(len(graph)), set[int]()
    while len(pairs := (pairs := graph.pairs())[pairs.max(axis=1) >= known]):
        odds = odds_of(graph, pairs, labels)
        doubtful = (graph.sums[pairs[:, 0], AREA] > MIN_DOUBTED_AREA) & (np.abs(odds) < SURE)
        best = np.full(graph.clusters.max() + 1, -np.inf)
        np.maximum.at(best, graph.clusters[pairs[:, 0]], odds)
        thresholds = np.select([best > level for level in LEVELS], LEVELS, np.inf)
        chosen = _compatible_merges(
            np.where(pairs[:, :1] < known, pairs[:, ::-1], pairs), odds, thresholds[graph.clusters[pairs[:, 0]]]
        )
        doubted.update(graph.clusters[pairs[chosen[doubtful[chosen]] if len(chosen) else doubtful, 0]].tolist())
        if not len(chosen):
            break
        into = np.arange(len(graph))
        joining, joined = np.where(pairs[chosen, :1] < known, pairs[chosen, ::-1], pairs[chosen]).T
        into[joining] = joined
        into = np.unique(into, return_inverse=True)[1]
        graph, labels = graph.merged(into), into[labels]
    return labels, sorted(doubted)


def _compatible_merges(pairs: np.ndarray, odds: np.ndarray, thresholds: np.ndarray) -> np.ndarray:
    """The indices of the pairs to merge now, each first region into its second, with no chains of merges."""
    chosen, joining, joined = [], set(), set()
    for index in np.argsort(-odds, kind="stable")[: (odds > 0).sum()].tolist():
        first, second = pairs[index].tolist()
        if odds[index] > thresholds[index] and first not in joining and first not in joined and second not in joining:
            chosen.append(index)
            joining.add(first)
            joined.add(second)
    return np.array(chosen, int)
