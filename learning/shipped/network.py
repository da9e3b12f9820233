"""Fits the small networks that ship as heads, and writes each one's card."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.numpy import save as serialised
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from ...models.embedded import vision
from ...perception.heads import CLIP
from ...runtime.store import replacing

ON_VISION = {"base": vision.REPO, "revision": vision.REVISION}
"""How the card of a head on the vision model's features begins."""


def fit_network(
    features: np.ndarray,
    targets: np.ndarray,
    widths: tuple[int, int, int],
    loss: Callable[[Tensor, Tensor], Tensor],
    steps: int,
    seed: int,
    noise: float | np.ndarray,
    batch: int = 128,
) -> dict[str, np.ndarray]:
    """Three layers on standardised features, which are jittered by `noise` standard deviations."""
    torch.manual_seed(seed)
    mean, scale = features.mean(axis=0), features.std(axis=0) + 1e-4
    x, y = torch.tensor(((features - mean) / scale).clip(-CLIP, CLIP), dtype=torch.float32), torch.tensor(targets)
    layers = [nn.Linear(a, b) for a, b in zip((x.shape[1], *widths[:2]), widths, strict=True)]
    network = nn.Sequential(layers[0], nn.ReLU(), layers[1], nn.ReLU(), layers[2])
    jitter = torch.tensor(noise, dtype=torch.float32)

    def batch_loss() -> Tensor:
        drawn = torch.randint(len(x), (batch,))
        return loss(network(x[drawn] + jitter * torch.randn(batch, x.shape[1])), y[drawn])

    weights = optimise(layers, batch_loss, steps, weight_decay=0.1)
    return {"mean": mean.astype(np.float32), "scale": scale.astype(np.float32)} | weights


def binary_loss(outputs: Tensor, labels: Tensor) -> Tensor:
    """Cross-entropy for a network with one logit, shape (n, 1), and labels of 0 or 1."""
    return binary_cross_entropy_with_logits(outputs[:, 0], labels)


def optimise(
    layers: Sequence[nn.Linear], batch_loss: Callable[[], Tensor], steps: int, **options: Any
) -> dict[str, np.ndarray]:
    """Train the layers by AdamW, with its `options`, over one cycle. Returns their weights as "w0", "b0" and so on."""
    optimiser = torch.optim.AdamW(nn.ModuleList(layers).parameters(), **options)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps)
    for _ in range(steps):
        optimiser.zero_grad()
        batch_loss().backward()
        optimiser.step()
        schedule.step()
    weights = {}
    for index, layer in enumerate(layers):
        weights |= {f"w{index}": layer.weight.detach().numpy().T.copy(), f"b{index}": layer.bias.detach().numpy()}
    return weights


def save(weights: dict[str, np.ndarray], card: dict[str, Any], out: Path, name: str) -> None:
    """A file that is already there is replaced only once the new one is whole."""
    with replacing(out / f"{name}.json") as card_file, replacing(out / f"{name}.safetensors") as file:
        file.write(serialised({key: np.ascontiguousarray(value) for key, value in weights.items()}))
        card_file.write(json.dumps(card, indent=2).encode() + b"\n")
