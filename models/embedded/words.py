"""Embeds a short phrase with SmolVLM's token embeddings."""

from functools import cache, lru_cache

import numpy as np
from safetensors import safe_open
from tokenizers import Tokenizer

from ..hub import fetch
from .vision import REPO, REVISION

TABLE = "model.text_model.embed_tokens.weight"


@lru_cache(maxsize=256)
def embed(phrase: str) -> np.ndarray:
    """The mean of its tokens' embeddings, of unit length, shape (576,). Zero for no words."""
    words = "".join(f" {word}" for word in phrase.lower().split())
    with safe_open(fetch(REPO, REVISION, ["model.safetensors"]) / "model.safetensors", "pt") as file:
        table = file.get_slice(TABLE)
        rows = [table[i : i + 1][0].float().numpy() for i in _tokenizer().encode(words, add_special_tokens=False).ids]
        total = np.sum([np.zeros(table.get_shape()[1], np.float32), *rows], axis=0)
    return total / max(float(np.linalg.norm(total)), 1e-9)


@cache
def _tokenizer() -> Tokenizer:
    return Tokenizer.from_file(str(fetch(REPO, REVISION, ["tokenizer.json"]) / "tokenizer.json"))
