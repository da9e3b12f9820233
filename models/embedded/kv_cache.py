"""Inference with a key-value cache that is kept from call to call, and with many continuations in one pass."""

from collections.abc import Sequence
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional as F

from ..trie import Trie
from .llama import END, HEAD_WIDTH, KEY_HEADS, LAYERS, Llama, block

SPARE_TOKENS = 128
"""When the cache must grow, it grows by this much more."""


class CachedLlama:
    """Runs a model over one text at a time, reading again only what differs from the last text."""

    def __init__(self, model: Llama) -> None:
        self._model = model
        self._layers = model.layers()
        self._tokens: list[int] = []
        self._trie_children: dict[tuple[int, int], int] = {}
        """The last trie's nodes, whose keys and values lie in the cache after those of `_tokens`."""
        self._cache = model.norm.new_empty(LAYERS, 2, 1, KEY_HEADS, 0, HEAD_WIDTH)
        """Shape (layers, keys or values, batch, heads, tokens, width)."""

    def after(self, tokens: Sequence[int], drafts: Sequence[Sequence[int]] = ()) -> Tensor:
        """The logits of the next token, then of that after each draft. A draft's beginnings must be earlier drafts."""
        return self._read(tokens[:-1], Trie(tokens[-1], [(*draft, END) for draft in drafts]))

    def log_likelihoods(self, prompt: Sequence[int], options: Sequence[Sequence[int]]) -> Tensor:
        """Of each option as the continuation of `prompt`, in one pass."""
        trie = Trie(prompt[-1], options)
        return trie.log_likelihoods(self._read(prompt[:-1], trie))

    @torch.inference_mode()
    def _read(self, prefix: Sequence[int], trie: Trie) -> Tensor:
        """The logits at each node of a trie that follows the prefix."""
        kept, tokens = self._keep(prefix), trie.tokens
        end = len(prefix) + len(tokens)
        if end > self._cache.shape[-2]:
            self._cache = F.pad(self._cache[..., :kept, :], (0, 0, 0, end + SPARE_TOKENS - kept))

        device = self._cache.device
        mask = torch.ones(end, end, dtype=torch.bool).tril()[kept:]
        mask[-len(tokens) :, len(prefix) :] = trie.mask()
        bias = torch.where(mask, 0.0, -torch.inf).to(self._cache)
        positions = torch.cat([torch.arange(kept, len(prefix)), len(prefix) + trie.depths])
        rotation = self._model.rotation(positions[None].to(device))

        def attend(cache: Tensor, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
            cache[0, :, :, kept:], cache[1, :, :, kept:] = keys, values
            return F.scaled_dot_product_attention(queries, cache[0], cache[1], bias, enable_gqa=True)

        x = self._model.embedding[torch.tensor([[*prefix[kept:], *tokens.tolist()]], device=device)].to(bias)
        for layer, cache in zip(self._layers, self._cache[..., :end, :], strict=True):
            x = block(x, layer, rotation, partial(attend, cache))
        self._tokens, self._trie_children = [*prefix, int(tokens[0])], trie.children
        return self._model.logits(x[0, -len(tokens) :])

    def _keep(self, prefix: Sequence[int]) -> int:
        """Trim the cache to its longest match with `prefix`, along any branch of the last trie. Returns its length."""
        tokens, children = self._tokens, self._trie_children
        self._tokens, self._trie_children = [], {}  # Each stays true if the pass is interrupted.
        pairs = list(zip(tokens, prefix, strict=False))
        kept = next((index for index, (old, new) in enumerate(pairs) if old != new), len(pairs))
        node = 0 if kept == len(tokens) else -1
        while kept < len(prefix) and (node := children.get((node, prefix[kept]), 0)):
            self._cache[..., kept, :] = self._cache[..., len(tokens) - 1 + node, :]
            kept += 1
        self._tokens = list(prefix[:kept])
        return kept
