"""Prompts and replies, packed side by side into rows so that no work is spent on padding."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from ....models.embedded.llama import END, HEADS, KEY_HEADS, Llama, block, load_tokenizer

ROW = 256
OPEN_ROWS = 8

Example = tuple[str, str]
"""A prompt and its reply."""


class Batch(NamedTuple):
    tokens: Tensor
    """Shape (rows, ROW)."""
    positions: Tensor
    """Counted from the start of each token's own example."""
    asked: Tensor
    """Flat indices of the tokens that a token of a reply follows."""
    answers: Tensor
    """The tokens that follow them."""
    owners: Tensor
    """The number of the example that each belongs to, counted from the first packed."""

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(part.to(device, non_blocking=True) for part in self))


def pack(examples: Iterable[Example], rows: int) -> Iterator[Batch]:
    """Examples longer than a row are left out."""
    filled = _rows(examples)
    while chunk := list(islice(filled, rows)):
        tokens, positions = np.zeros((2, len(chunk), ROW), np.int64)
        asked, answers, owners = [], [], []
        for index, row in enumerate(chunk):
            start = 0
            for number, fed, reply in row:
                end = start + len(fed)
                tokens[index, start:end], positions[index, start:end] = fed, np.arange(len(fed))
                asked += range(index * ROW + end - len(reply), index * ROW + end)
                answers += reply
                owners += [number] * len(reply)
                start = end
        yield Batch(*(torch.as_tensor(part) for part in (tokens, positions, asked, answers, owners)))


def _rows(examples: Iterable[Example]) -> Iterator[list[tuple[int, list[int], list[int]]]]:
    """First fit among a few open rows; the fullest leaves when none has room."""
    tokenizer = load_tokenizer()
    rows: list[list[tuple[int, list[int], list[int]]]] = [[] for _ in range(OPEN_ROWS)]
    room = [ROW] * OPEN_ROWS
    for number, example in enumerate(examples):
        prompt, reply = (tokenizer.encode(text).ids for text in example)
        fed = prompt + reply
        if len(fed) > ROW:
            continue
        index = next((index for index, left in enumerate(room) if left >= len(fed)), None)
        if index is None:
            index = room.index(min(room))
            yield rows[index]
            rows[index], room[index] = [], ROW
        rows[index].append((number, fed, [*reply, END]))
        room[index] -= len(fed)
    yield from filter(None, rows)


def packed_block(
    x: Tensor, layer: dict[str, Tensor], rotation: tuple[Tensor, Tensor], bias: Tensor, dropout: float
) -> Tensor:
    def attend(queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        # The fused kernels that take a mask want as many keys as queries.
        keys, values = (part.repeat_interleave(HEADS // KEY_HEADS, 1) for part in (keys, values))
        return F.scaled_dot_product_attention(queries, keys, values, bias)

    return block(x, layer, rotation, attend, dropout)


def reply_logits(
    model: Llama, batch: Batch, dropout: float = 0.0, run: Callable[..., Tensor] = packed_block, frozen: int = 0
) -> Tensor:
    """The model's predictions of `batch.answers`. Each example attends to itself alone.

    No gradient reaches the lowest `frozen` layers.
    """
    columns = torch.arange(ROW, device=batch.tokens.device)
    back = columns[:, None] - columns
    sees = (back >= 0) & (back <= batch.positions[:, None, :, None])
    bias = torch.where(sees, 0.0, -torch.inf).to(model.embedding)
    rotation = model.rotation(batch.positions)
    x, layers = model.embedding[batch.tokens], model.layers()
    with torch.no_grad():
        for layer in layers[:frozen]:
            x = run(x, layer, rotation, bias, dropout)
    x.requires_grad_(torch.is_grad_enabled())  # So that all layers compile as one.
    for layer in layers[frozen:]:
        x = run(x, layer, rotation, bias, dropout)
    return model.logits(x.flatten(0, 1).index_select(0, batch.asked))
