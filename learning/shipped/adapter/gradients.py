"""A cheaper backward pass for a CPU. Most tokens are predicted well already, and no work is spent on those."""

from functools import partial
from typing import Any, cast

import torch
from torch import Tensor

from ....models.embedded.llama import MATRICES, Layer

LEARNED = 0.01
"""A token whose loss is lower is left out of the gradient."""


def unlearned(losses: Tensor) -> Tensor:
    """The mean loss, with that of the tokens that are learned taken as zero."""
    return (losses * (losses > LEARNED)).mean()


def sparing(layer: Layer) -> Layer:
    """A layer with an attached adapter, whose products go backward through only the tokens that have a gradient."""
    return layer | {name: partial(_times, layer[name], layer[f"{name}.a"], layer[f"{name}.b"]) for name in MATRICES}


def _times(w: Tensor, a: Tensor, b: Tensor, x: Tensor) -> Tensor:
    return cast(Tensor, _Product.apply(x.flatten(0, 1), w, a, b)).unflatten(0, x.shape[:2])


class _Product(torch.autograd.Function):
    """X(W + AB), for a W that is not trained."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, w: Tensor, a: Tensor, b: Tensor) -> Tensor:
        narrow = x @ a
        ctx.save_for_backward(x, narrow, w, a, b)
        return x.mm(w).addmm_(narrow, b)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None, Tensor, Tensor]:
        x, narrow, w, a, b = ctx.saved_tensors
        live = gradients[0].abs().amax(1).nonzero()[:, 0]
        to_product = gradients[0][live]
        to_narrow = to_product @ b.T
        to_x = torch.zeros_like(x).index_copy_(0, live, to_product.mm(w.T).addmm_(to_narrow, a.T))
        return to_x, None, x[live].T @ to_narrow, narrow[live].T @ to_product
