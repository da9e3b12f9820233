"""Where models run, and in which precision."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor

USUAL_TOKENS = 64  # in a pass; oneDNN lays its weights out to suit


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def dtype() -> torch.dtype:
    """bfloat16 where the hardware has it. Emulated, it is several times slower than float32."""
    if torch.cuda.is_available():
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def packs_halves() -> bool:
    """Whether FBGEMM is there to keep a float32 model's weights as float16. All arithmetic stays float32."""
    return device().type == "cpu" and dtype() == torch.float32 and torch.backends.quantized.engine in ("x86", "fbgemm")


def _packs_bfloat16() -> bool:
    on_cpu = device().type == "cpu" and dtype() == torch.bfloat16
    return on_cpu and torch.backends.mkldnn.is_available() and torch.ops.mkldnn._is_mkldnn_bf16_supported()


def linear(weight: Tensor) -> Callable[[Tensor], Tensor]:
    """Multiplication by a fixed matrix (out, in), laid out as this hardware reads it fastest.

    With few tokens in a pass, the time goes on fetching weights, and packed ones are fetched over twice as fast.
    """
    if packs_halves():
        packed = torch.ops.quantized.linear_prepack_fp16(weight.float(), None)
        return partial(torch.ops.quantized.linear_dynamic_fp16, W_prepack=packed)
    if _packs_bfloat16():
        packed = torch.ops.mkldnn._reorder_linear_weight(weight.bfloat16(), USUAL_TOKENS)
        return lambda x: torch.ops.mkldnn._linear_pointwise(x, packed, None, "none", [], "")
    return partial(torch.matmul, other=weight.to(device(), dtype()).t().contiguous())
