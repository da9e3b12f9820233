"""Trains the heads of the built-in predicates, on views of simulated scenes that the simulator labels."""

from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from ...perception.predicates.crops import MAX_CROPS
from ...perception.predicates.declared import VISUAL
from ...perception.predicates.embedded import HEADS, SIGNS, TOWER_FEATURES, inputs, learned, log_odds, view_features
from ...perception.predicates.visibility import shows
from ...world.facts import SURE
from .calibration import best_scale
from .data.batches import PER_SEED, Batch, collect
from .data.predicate_scenes import Labelled, labelled_views, simulations
from .data.predicate_variants import variant_views
from .network import ON_VISION, optimise, save

SCENES_PER_BATCH = 10
COMPONENTS = 40  # principal ones, of the vision tower's features
SCALES = np.geomspace(0.2, 1.5, 60)  # tried on each head's log-odds, to calibrate it
BATCH = 96
UNSHOWN = 0.08  # the weight of a view that cannot show the fact; it teaches the best guess, and doubt


def train_predicates(out: Path, scenes: int = 40, seed: int = 0) -> None:
    """Each of the `scenes` is varied for every picture. Some more are laid out by physics, half to calibrate."""
    first, folder = seed * PER_SEED, out / "predicates-data"
    laid = scenes // (4 * SCENES_PER_BATCH) + 1
    variants = collect(_variants, range(first + 1_000, first + 1_000 + scenes), folder)
    settled = collect(_settled, range(first, first + laid), folder)
    spare = collect(_settled, range(first + laid, first + 2 * laid), folder)
    train = {key: np.concatenate([variants[key], settled[key]]) for key in variants}
    weights = _fit(train, 150 * scenes, seed)
    odds = np.array([log_odds(weights, rows) for rows in np.split(spare["rows"], np.cumsum(spare["counts"])[:-1])])
    signed, shown = odds * (2.0 * spare["labels"] - 1), spare["shown"] & spare["applies"] & spare["known"]
    sharpness = np.array([best_scale(SCALES, signed[shown[:, k], k]) for k in range(len(HEADS))], np.float32)
    weights["w2"], weights["b2"], signed = (sharpness * each for each in (weights["w2"], weights["b2"], signed))
    right = (((signed > SURE) & shown).sum(axis=0) / shown.sum(axis=0).clip(1)).round(4).tolist()
    card = ON_VISION | {
        "data": f"{len(train['counts'])} views in {scenes + laid * SCENES_PER_BATCH} scenes, labelled by the simulator",
        "seed": seed,
        "command": f"sayso train predicates --scenes {scenes} --seed {seed}",
        "scores": {"calibration views": len(odds)}
        | {f"{name}: sure and right": right[k] for k, name in enumerate(HEADS)},
    }
    save(weights, card, out, "predicates")


def _variants(number: int) -> Batch:
    worlds = islice(simulations(number, bare=True), 1)
    return _batch([each for simulation in worlds for each in variant_views(simulation, np.random.default_rng(number))])


def _settled(number: int) -> Batch:
    rng, worlds = np.random.default_rng([number, 1]), islice(simulations(number), SCENES_PER_BATCH)
    return _batch([each for simulation in worlds for each in labelled_views(simulation, rng)])


def _batch(examples: list[Labelled]) -> Batch:
    views, truths = zip(*examples, strict=True)
    rows = view_features(views)
    return {
        "rows": np.concatenate(rows).astype(np.float16),
        "counts": np.array([len(each) for each in rows]),
        "labels": np.array([[facts.get(name, False) for name in HEADS] for facts in truths]),
        "applies": np.array([[name in facts for name in HEADS] for facts in truths]),
        "known": np.array([[learned(VISUAL[name], v.thing) for name in HEADS] for v in views]),
        "shown": np.array([[shows(view, VISUAL[name].view) for name in HEADS] for view in views]),
    }


def _fit(data: Batch, steps: int, seed: int) -> dict[str, np.ndarray]:
    """A view has a row for each crop. Its log-odds are the maximum over those: multiple-instance learning."""
    torch.manual_seed(seed)
    rows, counts = data["rows"].astype(np.float32), data["counts"]
    weights = {"basis": torch.pca_lowrank(torch.tensor(rows[:, :TOWER_FEATURES]), COMPONENTS)[2].half().numpy()}
    both = np.hstack([rows[:, :TOWER_FEATURES] @ weights["basis"].astype(np.float32), rows[:, TOWER_FEATURES:]])
    weights |= {"mean": both.mean(axis=0), "scale": both.std(axis=0) + 1e-3}
    x, y = torch.tensor(inputs(weights, rows)), torch.tensor(data["labels"]).float()
    # A view with few crops repeats its last, which changes no maximum.
    members = torch.tensor(
        (np.cumsum(counts) - counts)[:, None] + np.minimum(np.arange(MAX_CROPS), counts[:, None] - 1)
    )
    weight = torch.tensor(data["applies"] * np.where(data["shown"], 1, UNSHOWN)).float()
    signs = torch.tensor(SIGNS)
    jitter = torch.where(torch.arange(x.shape[1]) < COMPONENTS, 0.7, 0.22)
    layers = [nn.Linear(a, b) for a, b in ((x.shape[1], 160), (160, 96), (96, len(HEADS)))]

    def batch_loss() -> Tensor:
        batch = torch.randint(len(y), (BATCH,))
        chosen, places = members[batch].unique(return_inverse=True)
        hidden = layers[1](layers[0](x[chosen] + jitter * torch.randn(len(chosen), x.shape[1])).relu()).relu()
        return binary_cross_entropy_with_logits(signs * layers[2](hidden)[places].amax(dim=1), y[batch], weight[batch])

    return weights | optimise(layers, batch_loss, steps, weight_decay=0.25, fused=True)
