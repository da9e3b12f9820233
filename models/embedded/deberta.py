"""DeBERTa-v3's encoder in plain torch.

Loading this, SmolLM2 and SigLIP through transformers adds 1.6 s to every start (benchmarks/libraries.py).
"""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..hub import fetch

REPO = "cross-encoder/nli-deberta-v3-xsmall"
REVISION = "a150876415327c80daeff35ca6f68f5ed8cf5c24"
LAYERS, HEADS, WIDTH, INNER_WIDTH, NORM_EPSILON = 12, 6, 384, 1536, 1e-7
SPAN = 48
"""Tokens that are further apart count as this far apart. The published model tells apart up to 512."""
PUBLISHED = {
    "query": "attention.self.query_proj",
    "key": "attention.self.key_proj",
    "value": "attention.self.value_proj",
    "mix": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "norm": "output.LayerNorm",
}
"""The checkpoint's name for each part of a layer."""


def base_folder() -> Path:
    return fetch(REPO, REVISION, ("model.safetensors", "tokenizer.json"))


class Layer(nn.Module):
    """Disentangled attention, in which content attends to content and to relative position, and position to content."""

    def __init__(self, published: dict[str, Tensor], index: int) -> None:
        super().__init__()
        with torch.device("meta"):
            self.query, self.key, self.value, self.mix = (nn.Linear(WIDTH, WIDTH) for _ in range(4))
            self.up, self.down = nn.Linear(WIDTH, INNER_WIDTH), nn.Linear(INNER_WIDTH, WIDTH)
            self.attention_norm, self.norm = (nn.LayerNorm(WIDTH, NORM_EPSILON) for _ in range(2))
        weights = {
            f"{ours}.{part}": published[f"deberta.encoder.layer.{index}.{theirs}.{part}"]
            for ours, theirs in PUBLISHED.items()
            for part in ("weight", "bias")
        }
        self.load_state_dict(weights, assign=True)

    def forward(self, x: Tensor, distances: Tensor, padding: Tensor) -> Tensor:
        """`x` is (batch, n, width), `distances` the embedding of each from -SPAN, `padding` a mask (batch, n)."""

        def heads(y: Tensor) -> Tensor:
            return y.unflatten(-1, (HEADS, -1)).transpose(-2, -3)

        queries, keys, values = (heads(project(x)) for project in (self.query, self.key, self.value))
        steps = torch.arange(x.shape[1], device=x.device)
        apart = ((steps[:, None] - steps).clamp(-SPAN, SPAN) + SPAN).expand(len(x), HEADS, -1, -1)
        scores = queries @ keys.mT
        scores = scores + torch.einsum("bhnw,hdw->bhnd", queries, heads(self.key(distances))).gather(-1, apart)
        scores = scores + torch.einsum("bhnw,hdw->bhnd", keys, heads(self.query(distances))).gather(-1, apart.mT).mT
        scores = (scores / (3 * WIDTH / HEADS) ** 0.5).masked_fill(padding[:, None, None], -torch.inf)
        x = self.attention_norm(x + self.mix((scores.softmax(-1) @ values).transpose(1, 2).flatten(2)))
        return self.norm(x + self.down(F.gelu(self.up(x))))


def embed(published: dict[str, Tensor], tokens: Tensor) -> Tensor:
    """Normalised embeddings (..., WIDTH) of token ids."""
    return _normed(published, "embeddings", published["deberta.embeddings.word_embeddings.weight"][tokens])


def distances(published: dict[str, Tensor]) -> Tensor:
    """The embedding of each relative position from -SPAN to SPAN, shape (2 * SPAN + 1, WIDTH)."""
    table = published["deberta.encoder.rel_embeddings.weight"]
    return _normed(published, "encoder", table[len(table) // 2 - SPAN : len(table) // 2 + SPAN + 1])


def _normed(published: dict[str, Tensor], part: str, x: Tensor) -> Tensor:
    weight, bias = (published[f"deberta.{part}.LayerNorm.{name}"] for name in ("weight", "bias"))
    return F.layer_norm(x, (WIDTH,), weight, bias, NORM_EPSILON)
