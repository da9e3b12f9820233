"""Fits the small networks that ship as heads, and writes each one's card."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.numpy import save_file
from torch import Tensor, nn

BATCH = 128


def fit_network(
    features: np.ndarray,
    targets: np.ndarray,
    widths: tuple[int, int, int],
    loss: Callable[[Tensor, Tensor], Tensor],
    steps: int,
    seed: int,
    noise: float | np.ndarray,
) -> dict[str, np.ndarray]:
    """Three layers on standardised features, which are jittered by `noise` standard deviations."""
    torch.manual_seed(seed)
    mean, scale = features.mean(axis=0), features.std(axis=0) + 1e-4
    x, y = torch.tensor(((features - mean) / scale).clip(-6, 6), dtype=torch.float32), torch.tensor(targets)
    layers = [nn.Linear(a, b) for a, b in zip((x.shape[1], *widths[:2]), widths, strict=True)]
    network = nn.Sequential(layers[0], nn.ReLU(), layers[1], nn.ReLU(), layers[2])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps)
    jitter = torch.tensor(noise, dtype=torch.float32)
    for _ in range(steps):
        batch = torch.randint(len(x), (BATCH,))
        optimiser.zero_grad()
        loss(network(x[batch] + jitter * torch.randn(BATCH, x.shape[1])), y[batch]).backward()
        optimiser.step()
        schedule.step()
    weights = {"mean": mean.astype(np.float32), "scale": scale.astype(np.float32)}
    for index, layer in enumerate(layers):
        weights |= {f"w{index}": layer.weight.detach().numpy().T.copy(), f"b{index}": layer.bias.detach().numpy()}
    return weights


def save(weights: dict[str, np.ndarray], card: dict[str, Any], out: Path, name: str) -> None:
    out.mkdir(parents=True, exist_ok=True)
    save_file({key: np.ascontiguousarray(value) for key, value in weights.items()}, out / f"{name}.safetensors")
    (out / f"{name}.json").write_text(json.dumps(card, indent=2) + "\n")
