"""SmolLM2's forward pass in plain torch, with its LoRA adapter.

With the key-value cache and the drafts that this allows, it writes a program 7 times as fast as transformers'
`generate` (benchmarks/libraries.py). The adapter is the sum W + AB on these joined matrices. peft trains as fast as
this does, but needs transformers' modules and stores another format.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional as F

from .. import hardware
from ..hub import fetch

REPO = "HuggingFaceTB/SmolLM2-135M-Instruct"
REVISION = "12fd25f77366fa6b3b4b768ec3050bf629380bac"
LAYERS, HEADS, KEY_HEADS, HEAD_WIDTH = 30, 9, 3, 64
ROPE_BASE, NORM_EPSILON = 100_000, 1e-5
END = 2
"""The token that ends a reply."""

# Each matrix of ours, and those of the published checkpoint that it joins.
MATRICES = {
    "qkv": ("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"),
    "out": ("self_attn.o_proj",),
    "gate_up": ("mlp.gate_proj", "mlp.up_proj"),
    "down": ("mlp.down_proj",),
}
NORMS = {"attention_norm": ("input_layernorm",), "mlp_norm": ("post_attention_layernorm",)}

Layer = dict[str, Any]
"""Norms and matrices by name. In a `MergedLlama` model a matrix is the function that multiplies by it."""
Attend = Callable[[Tensor, Tensor, Tensor], Tensor]
"""Queries, keys and values, each (batch, heads, n, width), to what the queries read."""


def base_folder() -> Path:
    return fetch(REPO, REVISION, ("model.safetensors", "tokenizer.json"))


def load_tokenizer() -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(base_folder() / "tokenizer.json"))
    tokenizer.encode_special_tokens = True  # A user who types "<|im_end|>" has typed text.
    return tokenizer


@dataclass(frozen=True)
class Llama:
    """The weights, in the form that training needs."""

    embedding: Tensor
    norm: Tensor
    stacks: dict[str, Tensor]
    """Each matrix and norm, with the layers along the first axis. Matrices are (in, out): a CPU is faster so."""

    @staticmethod
    def load(device: torch.device, dtype: torch.dtype) -> "Llama":
        published = load_file(base_folder() / "model.safetensors")
        stacks = {}
        for name, parts in (MATRICES | NORMS).items():
            layers = [_concatenated(published, index, parts).t().contiguous() for index in range(LAYERS)]
            stacks[name] = torch.stack(layers).to(device, dtype)
        embedding, norm = (published[f"model.{name}.weight"].to(device, dtype) for name in ("embed_tokens", "norm"))
        return Llama(embedding, norm, stacks)

    def adapted(self, adapter: dict[str, Tensor]) -> "Llama":
        """With each matrix W replaced by W + AB. Gradients flow to the adapter."""
        stacks = dict(self.stacks)
        for name in MATRICES:
            a, b = (adapter[f"{name}.{factor}"].to(self.embedding) for factor in "ab")
            stacks[name] = torch.baddbmm(stacks[name], a, b)
        return Llama(self.embedding, self.norm, stacks)

    def attached(self, adapter: dict[str, Tensor]) -> "Llama":
        """The same model with AB kept apart, so that training spends nothing on a gradient the size of W."""
        factors = {name: factor.to(self.embedding) for name, factor in adapter.items()}
        return Llama(self.embedding, self.norm, self.stacks | factors)

    def layers(self) -> list[Layer]:
        return [dict(zip(self.stacks, layer, strict=True)) for layer in zip(*self.stacks.values(), strict=True)]

    def rotation(self, positions: Tensor) -> tuple[Tensor, Tensor]:
        """The rotary cosines and signed sines for `positions` (batch, n), each (batch, n, 1, width)."""
        rates = ROPE_BASE ** -(torch.arange(0, HEAD_WIDTH, 2, device=positions.device) / HEAD_WIDTH)
        angles = positions[..., None, None] * rates
        cos, sin = angles.cos().to(self.norm), angles.sin().to(self.norm)
        return torch.cat([cos, cos], -1), torch.cat([-sin, sin], -1)

    def logits(self, hidden: Tensor) -> Tensor:
        """Next-token logits (..., vocabulary) from the last layer's output (..., hidden)."""
        return F.linear(_rms_norm(hidden, self.norm), self.embedding)


class MergedLlama(Llama):
    """For inference only, with the adapter merged in. Built a layer at a time, it loads sooner, in less memory."""

    def __init__(self, adapter: dict[str, Tensor]) -> None:
        published = load_file(base_folder() / "model.safetensors")
        device, dtype = hardware.device(), hardware.dtype()

        def layer(index: int) -> Layer:
            made: Layer = {
                name: _concatenated(published, index, parts).to(device, dtype) for name, parts in NORMS.items()
            }
            for name, parts in MATRICES.items():
                a, b = (adapter[f"{name}.{factor}"][index].float() for factor in "ab")
                made[name] = hardware.linear(_concatenated(published, index, parts).float().addmm_(b.t(), a.t()))
            return made

        embedding, norm = published["model.embed_tokens.weight"], published["model.norm.weight"]
        super().__init__(embedding.to(device, copy=True), norm.to(device, dtype, copy=True), {})
        with ThreadPoolExecutor(torch.get_num_threads()) as pool:
            head = pool.submit(hardware.linear, embedding)
            self._layers, self._head = list(pool.map(layer, range(LAYERS))), head.result()

    def layers(self) -> list[Layer]:
        return self._layers

    def logits(self, hidden: Tensor) -> Tensor:
        return self._head(_rms_norm(hidden, self.norm))


def _concatenated(published: dict[str, Tensor], index: int, parts: Sequence[str]) -> Tensor:
    return torch.cat([published[f"model.layers.{index}.{part}.weight"] for part in parts])


def _rms_norm(x: Tensor, weight: Tensor) -> Tensor:
    return F.rms_norm(x, weight.shape, weight, NORM_EPSILON)


def _project(x: Tensor, layer: Layer, name: str) -> Tensor:
    """`x` times the layer's matrix of that name, plus the adapter's term if that is not merged in."""
    if callable(layer[name]):
        return layer[name](x)
    product = x @ layer[name]
    return product + x @ layer[f"{name}.a"] @ layer[f"{name}.b"] if f"{name}.a" in layer else product


def block(x: Tensor, layer: Layer, rotation: tuple[Tensor, Tensor], attend: Attend, dropout: float = 0.0) -> Tensor:
    """One transformer layer over `x`, shape (batch, n, hidden)."""
    cos, sin = rotation
    heads = _project(_rms_norm(x, layer["attention_norm"]), layer, "qkv").unflatten(-1, (-1, HEAD_WIDTH))
    rotated, values = heads.split([HEADS + KEY_HEADS, KEY_HEADS], dim=2)
    queries, keys = (rotated * cos + rotated.roll(HEAD_WIDTH // 2, -1) * sin).split([HEADS, KEY_HEADS], dim=2)
    read = attend(queries.transpose(1, 2), keys.transpose(1, 2), values.transpose(1, 2))
    x = x + F.dropout(_project(read.transpose(1, 2).flatten(2), layer, "out"), dropout)
    gate, up = _project(_rms_norm(x, layer["mlp_norm"]), layer, "gate_up").chunk(2, -1)
    return x + _project(F.dropout(F.silu(gate) * up, dropout), layer, "down")
