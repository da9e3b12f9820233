"""Where models run, and in which precision.

The fast paths use private operators of torch. Each is tried first, and a torch that lacks it gets plain float32 or a
plain matrix product.
"""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor

USUAL_TOKENS = 64  # in a forward pass; oneDNN lays its weights out to suit
_UNAVAILABLE = (AttributeError, RuntimeError, TypeError)  # what a missing or changed operator raises

Linear = Callable[[Tensor], Tensor]
"""Multiplies inputs (..., in) by a fixed matrix, to give (..., out)."""


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def dtype() -> torch.dtype:
    """bfloat16 where the hardware has it. Emulated, it is several times slower than float32."""
    if torch.cuda.is_available():
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float32
    try:
        return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
    except _UNAVAILABLE:
        return torch.float32


def packs_halves() -> bool:
    """Whether FBGEMM is there to keep a float32 model's weights as float16. All arithmetic stays float32."""
    engine = getattr(getattr(torch.backends, "quantized", None), "engine", None)
    return device().type == "cpu" and dtype() == torch.float32 and engine in ("x86", "fbgemm")


def linear(weight: Tensor) -> Linear:
    """Multiplication by a fixed matrix (out, in), laid out as this hardware reads it fastest.

    With few tokens in a pass, the time goes on fetching weights, and packed ones are fetched over twice as fast.
    """
    if packs_halves() and _works(_packed_float16):
        return _packed_float16(weight)
    if device().type == "cpu" and dtype() == torch.bfloat16 and _works(_packed_bfloat16):
        return _packed_bfloat16(weight)
    return partial(torch.matmul, other=weight.to(device(), dtype()).t().contiguous())


def _packed_float16(weight: Tensor) -> Linear:
    packed = torch.ops.quantized.linear_prepack_fp16(weight.float(), None)
    return partial(torch.ops.quantized.linear_dynamic_fp16, W_prepack=packed)


def _packed_bfloat16(weight: Tensor) -> Linear:
    packed = torch.ops.mkldnn._reorder_linear_weight(weight.bfloat16(), USUAL_TOKENS)
    return lambda x: torch.ops.mkldnn._linear_pointwise(x, packed, None, "none", [], "")


def _works(pack: Callable[[Tensor], Linear]) -> bool:
    """Whether this torch has the operators, and they multiply by an identity matrix correctly."""
    identity = torch.eye(16, dtype=dtype())
    try:
        return torch.equal(pack(identity)(identity), identity)
    except _UNAVAILABLE:
        return False
