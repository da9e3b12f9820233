"""Trains the heads of the built-in predicates, on views of simulated scenes that the simulator labels."""

from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits

from ..models.embedded import vision
from ..perception.embedded_predicates import HEADS, SEEN, describe, inputs, log_odds
from ..perception.examiner import SURE
from ..perception.glimpses import MOST
from ..perception.predicates import BUILTIN
from ..perception.sight import shows
from .batches import Batch, collect
from .network import save
from .predicate_scenes import labelled_views, simulations

SCENES_PER_BATCH = 10
DIRECTIONS = 80  # of the tower's features
BATCH = 64
UNSHOWN = 0.3  # the weight of a view that cannot show the fact; it teaches the best guess, and doubt


def train_predicates(out: Path, scenes: int = 300, seed: int = 0) -> None:
    first, batches = seed * 10_000, max(scenes // SCENES_PER_BATCH, 1)
    train = collect(_batch, range(first, first + batches), out / "predicates-data")
    spare = collect(_batch, range(first + 9_000, first + 9_000 + batches // 8 + 1), out / "predicates-data")
    weights = _fit(train, 200 * batches, seed)
    odds = np.array([log_odds(weights, rows) for rows in np.split(spare["rows"], np.cumsum(spare["counts"])[:-1])])
    signed, shown = odds * (2.0 * spare["labels"] - 1), spare["shown"] & spare["applies"]
    sharpness = _sharpness(signed[shown])
    weights["w3"], weights["b3"], signed = (sharpness * each for each in (weights["w3"], weights["b3"], signed))
    right = (((signed > SURE) & shown).sum(axis=0) / shown.sum(axis=0).clip(1)).round(4).tolist()
    card = {
        "base": vision.REPO,
        "revision": vision.REVISION,
        "data": f"{len(train['counts'])} views in {batches * SCENES_PER_BATCH} scenes, labelled by the simulator",
        "seed": seed,
        "command": f"sayso train predicates --scenes {scenes} --seed {seed}",
        "scores": {
            "calibration views": len(odds),
            **{f"{n}: sure and right": r for n, r in zip(HEADS, right, strict=True)},
        },
    }
    save(weights, card, out, "predicates")


def _batch(number: int) -> Batch:
    rng, rows, views, truths = np.random.default_rng([number, 1]), [], [], []
    for simulation in islice(simulations(number), SCENES_PER_BATCH):
        found, facts = zip(*labelled_views(simulation, rng), strict=True)
        rows += describe(found)
        views += found
        truths += facts
    return {
        "rows": np.concatenate(rows).astype(np.float16),
        "counts": np.array([len(each) for each in rows]),
        "labels": np.array([[facts.get(name, False) for name in HEADS] for facts in truths]),
        "applies": np.array([[name in facts for name in HEADS] for facts in truths]),
        "shown": np.array([[shows(view, BUILTIN[name].view) for name in HEADS] for view in views]),
    }


def _fit(data: Batch, steps: int, seed: int) -> dict[str, np.ndarray]:
    torch.manual_seed(seed)
    rows, counts = data["rows"].astype(np.float32), data["counts"]
    weights = {"basis": torch.pca_lowrank(torch.tensor(rows[:, :SEEN]), DIRECTIONS)[2].half().numpy()}
    both = np.hstack([rows[:, :SEEN] @ weights["basis"].astype(np.float32), rows[:, SEEN:]])
    weights |= {"mean": both.mean(axis=0), "scale": both.std(axis=0) + 1e-3}
    x, y = torch.tensor(inputs(weights, rows)), torch.tensor(data["labels"]).float()
    # A view with few glimpses repeats its last, which changes no maximum.
    members = torch.tensor((np.cumsum(counts) - counts)[:, None] + np.minimum(np.arange(MOST), counts[:, None] - 1))
    weight = torch.tensor(data["applies"] * np.where(data["shown"], 1, UNSHOWN)).float()
    jitter = torch.where(torch.arange(x.shape[1]) < DIRECTIONS, 0.5, 0.15)
    layers = nn.ModuleList(nn.Linear(a, b) for a, b in ((x.shape[1], 160), (160, 96), (96, 64), (64, len(HEADS))))
    optimiser = torch.optim.AdamW(layers.parameters(), weight_decay=0.15, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps)
    for _ in range(steps):
        batch = torch.randint(len(y), (BATCH,))
        chosen, places = members[batch].unique(return_inverse=True)
        hidden = layers[1](layers[0](x[chosen] + jitter * torch.randn(len(chosen), x.shape[1])).relu()).relu()
        odds = layers[3](layers[2](hidden[places].amax(dim=1)).relu())
        optimiser.zero_grad()
        binary_cross_entropy_with_logits(odds, y[batch], weight[batch]).backward()
        optimiser.step()
        schedule.step()
    for index, (matrix, bias) in enumerate(layer.parameters() for layer in layers):
        weights |= {f"w{index}": matrix.detach().numpy().T, f"b{index}": bias.detach().numpy()}
    return weights


def _sharpness(signed: np.ndarray) -> float:
    """The factor on the log-odds that makes the right answers likeliest."""
    factors = np.geomspace(0.2, 2, 60)
    return float(factors[np.logaddexp(0, -factors[:, None] * signed).sum(axis=1).argmin()])
