"""Trains the network that merges patches, on the pairs that it meets while making only correct merges (DAgger)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from ...models.embedded import sam
from ...perception.heads import Weights, logits
from ...perception.segmentation.blobs import SMALLEST
from ...perception.segmentation.features import pair_features
from ...perception.segmentation.graph import AREA, Graph, build_graph, membership
from ...perception.segmentation.merging import MIN_DOUBTED_AREA, agglomerate, group
from ...perception.segmentation.patches import oversegment
from ...perception.segmentation.sam_masks import SamMasks, ask_sam
from .data.object_samples import HELD_EVERY
from .data.tables import Table, tables
from .network import binary_loss, fit_network, save

SAM_EVERY = 2  # tables
STEPS = (3000, 10000, 45000)  # of training, after each round of merging
OUTLINED = 0.75  # the F-measure from which an object counts as found


@dataclass(frozen=True, eq=False)
class Case:
    graph: Graph
    sam_masks: SamMasks
    overlaps: np.ndarray
    """The pixels of each patch on each true object."""
    loose: np.ndarray
    """Which of those are handfuls. A rule gathers their pieces, so the network learns nothing of that."""


def train_merging(out: Path, scenes: int = 1400, seed: int = 0) -> None:
    fit_merging([case(table, n % SAM_EVERY == 0) for n, table in enumerate(islice(tables(seed), scenes))], out, seed)


def case(table: Table, with_sam: bool) -> Case:
    patches = [patch for frame, mask in table.masks.items() for patch in oversegment(frame, mask)]
    shown = [np.concatenate([table.bodies[f].flat[pixels] for f, pixels in p.pixels.items()]) for p in patches]
    overlaps = np.array([(bodies[:, None] == list(table.truths)).sum(axis=0) for bodies in shown])
    graph = build_graph(patches)
    asked = (
        ask_sam(sam.load_sam(), patches, graph, np.unique(graph.clusters).tolist()) if with_sam else (graph, SamMasks())
    )
    return Case(*asked, overlaps, np.array([truth.form.loose for truth in table.truths.values()]))


def fit_merging(cases: Sequence[Case], out: Path, seed: int) -> None:
    rng, weights, rows = np.random.default_rng(seed), None, []
    train = [each for n, each in enumerate(cases) if n % HELD_EVERY]
    for number, steps in enumerate(STEPS):
        for each in train[:: len(STEPS) - number]:
            rows += _pairs_met(each, each.sam_masks if rng.random() < 0.8 else SamMasks(), weights, rng)
        features, same = (np.concatenate(column) for column in zip(*rows, strict=True))
        weights = fit_network(
            features, same.astype(np.float32), (256, 128, 1), binary_loss, steps, seed, 0.08, batch=512
        )
    assert weights
    held = [each for each in cases[::HELD_EVERY] if len(each.sam_masks.areas)] or cases[:1]
    found, objects, spurious = np.sum([score(each, weights) for each in held], axis=0).tolist()
    pairs = sum(len(same) for _, same in rows)
    card = {
        "base": sam.REPO,
        "revision": sam.REVISION,
        "data": f"{pairs} pairs of regions on {len(train)} tables, labelled by the simulator",
        "seed": seed,
        "command": f"sayso train merging --scenes {len(cases)} --seed {seed}",
        "scores": {"fresh objects": objects, "outlined": round(found / objects, 4), "spurious": spurious},
    }
    save(weights, card, out, "merging")


def score(case: Case, weights: Weights) -> tuple[int, int, int]:
    """How many objects are outlined, how many there are, and how many things are found that outline none."""
    labels = group(case.graph, 0, weights, lambda *_: (case.graph, case.sam_masks))
    shared = np.asarray(membership(labels) @ case.overlaps)
    fits = 2 * shared / (shared.sum(axis=1, keepdims=True) + shared.sum(axis=0) + 1e-9) >= OUTLINED
    visible = (shared.sum(axis=0) >= SMALLEST) & ~case.loose
    spurious = ~fits.any(axis=1) & (shared.sum(axis=1) >= SMALLEST) & ~case.loose[shared.argmax(axis=1)]
    return int(fits.any(axis=0)[visible].sum()), int(visible.sum()), int(spurious.sum())


def _pairs_met(
    case: Case, sam_masks: SamMasks, weights: Weights | None, rng: np.random.Generator
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Features and labels of pairs. Only correct merges are made, in the network's order or by shared boundary."""
    rows = []

    def truthful(graph: Graph, pairs: np.ndarray, labels: np.ndarray) -> np.ndarray:
        overlaps, features = membership(labels) @ case.overlaps, pair_features(graph, pairs, sam_masks)
        first, second = overlaps.argmax(axis=1)[pairs.T]
        clear = (overlaps.max(axis=1) > 0.75 * graph.pixels.sum(axis=1))[pairs].all(axis=1)
        clear &= ~(case.loose[first] & case.loose[second])
        odds = logits(weights, features)[:, 0] if weights else np.log1p(graph.along(pairs)[:, 1]) * 1.5
        # Pairs of large regions are few and matter most, and those that are already judged well teach little.
        size = np.minimum(np.sqrt(graph.sums[pairs[:, 0], AREA] / MIN_DOUBTED_AREA), 1.5)
        hard = np.where(first == second, odds, -odds) < 3 if weights else np.zeros(len(pairs))
        kept = clear & (rng.random(len(pairs)) < size * (0.2 + 0.4 * hard))
        rows.append((features[kept].astype(np.float32), (first == second)[kept]))
        return np.where(first == second, np.maximum(odds, 0.1) + rng.random(len(pairs)), -1)

    agglomerate(case.graph, 0, truthful)
    return rows
