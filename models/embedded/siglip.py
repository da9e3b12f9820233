"""SigLIP: embeds pictures and phrases in one space, so that any words can be matched to what is seen.

It runs on `Checkpoint`, since loading through transformers adds 1.6 s to every start (benchmarks/libraries.py).
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
import torch
import torch.nn.functional as F
from tokenizers import Tokenizer
from torch import Tensor

from .. import hardware
from ..hub import fetch
from .checkpoint import Checkpoint

REPO, REVISION = "google/siglip-base-patch16-224", "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed"
PATCH, GRID, LAYERS, HEADS, WIDTH = 16, 14, 12, 12, 768
TOKENS, PAD = 64, 1  # it was trained on phrases padded to this length, with this token
BATCH = 16


class ImageEncoder:
    def __init__(self) -> None:
        self._w = _tower("vision_model")
        table = self._w["vision_model.embeddings.position_embedding.weight"].T.reshape(1, WIDTH, GRID, GRID)
        self._positions = cache(lambda grid: F.interpolate(table.float(), grid, mode="bicubic").to(table))

    def embed(self, crops: np.ndarray) -> np.ndarray:
        """Unit vectors (n, 768) for square RGB crops (n, side, side, 3), a whole number of patches wide."""
        return np.concatenate([self._embed(crops[at : at + BATCH]) for at in range(0, len(crops), BATCH)])

    @torch.inference_mode()
    def _embed(self, crops: np.ndarray) -> np.ndarray:
        w, head = self._w, "vision_model.head"
        pixels = torch.tensor(crops).to(w.device, w.dtype).permute(0, 3, 1, 2) / 127.5 - 1
        x = F.conv2d(pixels, *w.parameters("vision_model.embeddings.patch_embedding"), stride=PATCH)
        x = (x + self._positions(x.shape[-1])).flatten(2).mT.contiguous()
        x = w.norm("vision_model.post_layernorm", w.encoder("vision_model.encoder", LAYERS, HEADS, x))
        inputs = (w[f"{head}.probe"].expand(len(x), -1, -1), x, x)
        weights, biases = (w[f"{head}.attention.in_proj_{part}"].chunk(3) for part in ("weight", "bias"))
        q, k, v = (each.unflatten(-1, (HEADS, -1)).transpose(1, 2) for each in map(F.linear, inputs, weights, biases))
        pooled = w.linear(f"{head}.attention.out_proj", F.scaled_dot_product_attention(q, k, v).flatten(1))
        return _unit(pooled + w.mlp(f"{head}.mlp", w.norm(f"{head}.layernorm", pooled)))


class TextEncoder:
    def __init__(self) -> None:
        self._w = _tower("text_model")
        self._tokenizer = Tokenizer.from_file(str(fetch(REPO, REVISION, ["tokenizer.json"]) / "tokenizer.json"))
        self._tokenizer.enable_truncation(TOKENS)
        self._tokenizer.enable_padding(length=TOKENS, pad_id=PAD)

    def embed(self, phrases: Sequence[str]) -> np.ndarray:
        """Unit vectors (n, 768)."""
        return np.concatenate([self._embed(phrases[at : at + BATCH]) for at in range(0, len(phrases), BATCH)])

    @torch.inference_mode()
    def _embed(self, phrases: Sequence[str]) -> np.ndarray:
        w, table = self._w, "text_model.embeddings"
        ids = torch.tensor([each.ids for each in self._tokenizer.encode_batch(list(phrases))], device=w.device)
        x = w[f"{table}.token_embedding.weight"][ids] + w[f"{table}.position_embedding.weight"]
        last = w.encoder("text_model.encoder", LAYERS, HEADS, x)[:, -1]
        return _unit(w.linear("text_model.head", w.norm("text_model.final_layer_norm", last)))


def _tower(prefix: str) -> Checkpoint:
    path = fetch(REPO, REVISION, ["model.safetensors"]) / "model.safetensors"
    return Checkpoint(path, lambda name: name.startswith(prefix), hardware.dtype())


def _unit(x: Tensor) -> np.ndarray:
    return F.normalize(x.float(), dim=-1).cpu().numpy()


load_image_encoder, load_text_encoder = cache(ImageEncoder), cache(TextEncoder)
