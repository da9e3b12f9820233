"""The layers of a published checkpoint, applied by name. No model class is built, so loading takes a moment."""

from collections.abc import Callable
from pathlib import Path

import torch
import torch.nn.functional as F
from safetensors import safe_open
from torch import Tensor

from .. import hardware


class Checkpoint:
    def __init__(self, path: Path, wanted: Callable[[str], bool], dtype: torch.dtype) -> None:
        self.device, self.dtype = hardware.device(), dtype
        with safe_open(path, "pt") as file:
            names = filter(wanted, file.keys())
            self._tensors = {name: file.get_tensor(name).to(self.device, self.dtype) for name in names}

    def __getitem__(self, name: str) -> Tensor:
        return self._tensors[name]

    def parameters(self, layer: str) -> tuple[Tensor, Tensor | None]:
        return self[f"{layer}.weight"], self._tensors.get(f"{layer}.bias")

    def linear(self, layer: str, x: Tensor) -> Tensor:
        return F.linear(x, *self.parameters(layer))

    def norm(self, layer: str, x: Tensor) -> Tensor:
        """Layer normalisation over the last axis."""
        return F.layer_norm(x, x.shape[-1:], *self.parameters(layer), eps=1e-6)

    def attention(self, layer: str, heads: int, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        inputs = {"q": query, "k": key, "v": value}
        q, k, v = (
            self.linear(f"{layer}.{n}_proj", x).unflatten(-1, (heads, -1)).transpose(1, 2) for n, x in inputs.items()
        )
        batch = max(len(q), len(k))
        q, k, v = (x.expand(batch, -1, -1, -1) for x in (q, k, v))
        mixed = F.scaled_dot_product_attention(q, k, v)
        return self.linear(f"{layer}.out_proj", mixed.transpose(1, 2).flatten(2))

    def mlp(self, layer: str, x: Tensor) -> Tensor:
        return self.linear(f"{layer}.fc2", F.gelu(self.linear(f"{layer}.fc1", x), approximate="tanh"))

    def encoder(self, name: str, layers: int, heads: int, x: Tensor) -> Tensor:
        """The first so many layers of a SigLIP transformer, on tokens (n, length, channels)."""
        for layer in (f"{name}.layers.{index}" for index in range(layers)):
            normed = self.norm(f"{layer}.layer_norm1", x)
            x = x + self.attention(f"{layer}.self_attn", heads, normed, normed, normed)
            x = x + self.mlp(f"{layer}.mlp", self.norm(f"{layer}.layer_norm2", x))
        return x
