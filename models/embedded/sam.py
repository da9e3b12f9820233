"""Segment Anything (ViT-B) at any picture size: its position tables are resized, and its windows need no padding.

transformers' SAM works at 1024 pixels, and takes 13 times as long on a camera's picture (benchmarks/sam.py).
"""

from functools import cache
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from .. import hardware
from ..hub import fetch
from .checkpoint import Checkpoint
from .segmenter import BATCH, MEAN, PATCH, STD, WINDOW, Segmenter

REPO, REVISION = "facebook/sam-vit-base", "70c1a07f894ebb5b307fd9eaaee97b9dfc16068f"
GLOBAL_LAYERS = (2, 5, 8, 11)

_chosen: Path | None = None
LAYERS, HEADS, DECODER_HEADS = 12, 12, 8


class Sam(Segmenter):
    def __init__(self) -> None:
        path = fetch(REPO, REVISION, ["model.safetensors"]) / "model.safetensors"
        self._encoder = Checkpoint(path, lambda name: name.startswith("vision_encoder"), hardware.dtype())
        # The decoder is small, and bfloat16 would visibly change its masks.
        self._decoder = Checkpoint(path, lambda name: not name.startswith("vision_encoder"), torch.float32)

    def decode(self, features: Tensor, boxes: np.ndarray) -> np.ndarray:
        corners = torch.cat([self._decoder[f"prompt_encoder.point_embed.{i}.weight"] for i in (2, 3)])
        return self._predict(features, self._prompts(features, boxes.reshape(-1, 2, 2)) + corners, [0])[0][:, 0]

    def around(self, features: Tensor, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        prompts = self._prompts(features, points[:, None]) + self._decoder["prompt_encoder.point_embed.1.weight"]
        no_box = self._decoder["prompt_encoder.not_a_point_embed.weight"].expand_as(prompts)
        return self._predict(features, torch.cat([prompts, no_box], dim=1), [1, 2, 3])

    @torch.inference_mode()
    def encode(self, image: np.ndarray) -> Tensor:
        w = self._encoder
        pixels = torch.tensor((image - MEAN) / STD).to(w.device, w.dtype).permute(2, 0, 1)[None]
        x = F.conv2d(pixels, *w.parameters("vision_encoder.patch_embed.projection"), stride=PATCH)
        x = x + F.interpolate(w["vision_encoder.pos_embed"].permute(0, 3, 1, 2), x.shape[2:], mode="bilinear")
        x = x.permute(0, 2, 3, 1).contiguous()
        for index in range(LAYERS):
            layer = f"vision_encoder.layers.{index}"
            x = x + self._attend(f"{layer}.attn", w.norm(f"{layer}.layer_norm1", x), index in GLOBAL_LAYERS)
            x = x + w.linear(
                f"{layer}.mlp.lin2", F.gelu(w.linear(f"{layer}.mlp.lin1", w.norm(f"{layer}.layer_norm2", x)))
            )
        for index in (1, 2):
            x = F.conv2d(x.permute(0, 3, 1, 2), w[f"vision_encoder.neck.conv{index}.weight"], padding=index - 1)
            x = w.norm(f"vision_encoder.neck.layer_norm{index}", x.permute(0, 2, 3, 1))
        return x

    def _attend(self, layer: str, x: Tensor, is_global: bool) -> Tensor:
        """Self-attention with relative positions on tokens (1, h, w, channels), within windows or over them all."""
        w, (height, width) = self._encoder, x.shape[1:3]
        down, across = (1, 1) if is_global else (-(-height // WINDOW), -(-width // WINDOW))
        rows, columns = height // down, width // across
        qkv = w.linear(f"{layer}.qkv", x).reshape(down, rows, across, columns, 3, HEADS, -1)
        q, k, v = qkv.permute(4, 0, 2, 5, 1, 3, 6).flatten(1, 2).flatten(3, 4)
        grid = q.unflatten(2, (rows, columns))
        by_row = torch.einsum("bnhwc,hkc->bnhwk", grid, _relative_positions(w[f"{layer}.rel_pos_h"], rows, is_global))
        by_column = torch.einsum(
            "bnhwc,wkc->bnhwk", grid, _relative_positions(w[f"{layer}.rel_pos_w"], columns, is_global)
        )
        bias = (by_row[..., None] + by_column[..., None, :]).flatten(4).flatten(2, 3)
        mixed = F.scaled_dot_product_attention(q, k, v, bias).reshape(down, across, HEADS, rows, columns, -1)
        return w.linear(f"{layer}.proj", mixed.permute(0, 3, 1, 4, 2, 5).reshape(x.shape))

    def _position(self, unit: Tensor) -> Tensor:
        """Random Fourier features of points (..., 2) in the unit square."""
        table = self._decoder["shared_image_embedding.positional_embedding"]
        angles = 2 * torch.pi * (2 * unit.to(table) - 1) @ table
        return torch.cat([angles.sin(), angles.cos()], dim=-1)

    def _prompts(self, features: Tensor, pixels: np.ndarray) -> Tensor:
        """The positional encoding of prompts given as pixels (n, k, 2)."""
        return self._position(torch.tensor((pixels + 0.5) / (features.shape[2] * PATCH, features.shape[1] * PATCH)))

    @torch.inference_mode()
    def _predict(self, features: Tensor, prompts: Tensor, heads: list[int]) -> tuple[np.ndarray, np.ndarray]:
        """Mask logits (n, heads, h / 4, w / 4) and predicted IoUs (n, heads), from those of the mask heads."""
        features = features.to(self._decoder.device, self._decoder.dtype)
        batches = [self._decode_batch(features, batch, heads) for batch in prompts.split(BATCH)]
        masks, quality = (torch.cat(parts).float().cpu().numpy() for parts in zip(*batches, strict=True))
        return masks, quality

    def _decode_batch(self, features: Tensor, prompts: Tensor, heads: list[int]) -> tuple[Tensor, Tensor]:
        """SAM's two-way transformer and its upscaling, for one batch of prompts."""
        w, (height, width) = self._decoder, features.shape[1:3]
        centres = torch.meshgrid(*((torch.arange(n) + 0.5) / n for n in (width, height)), indexing="xy")
        where = self._position(torch.stack(centres, dim=-1)).flatten(0, 1)
        outputs = torch.cat([w["mask_decoder.iou_token.weight"], w["mask_decoder.mask_tokens.weight"]])
        asked = tokens = torch.cat([outputs.expand(len(prompts), -1, -1), prompts], dim=1)
        image = features.flatten(1, 2) + w["prompt_encoder.no_mask_embed.weight"]
        for index in range(2):
            layer = f"mask_decoder.transformer.layers.{index}"
            query = tokens + asked * index
            tokens = w.norm(
                f"{layer}.layer_norm1",
                tokens * index + w.attention(f"{layer}.self_attn", DECODER_HEADS, query, query, tokens),
            )
            seen = w.attention(
                f"{layer}.cross_attn_token_to_image", DECODER_HEADS, tokens + asked, image + where, image
            )
            tokens = w.norm(f"{layer}.layer_norm2", tokens + seen)
            mixed = w.linear(f"{layer}.mlp.lin2", w.linear(f"{layer}.mlp.lin1", tokens).relu())
            tokens = w.norm(f"{layer}.layer_norm3", tokens + mixed)
            told = w.attention(
                f"{layer}.cross_attn_image_to_token", DECODER_HEADS, image + where, tokens + asked, tokens
            )
            image = w.norm(f"{layer}.layer_norm4", image + told)
        seen = w.attention(
            "mask_decoder.transformer.final_attn_token_to_image", DECODER_HEADS, tokens + asked, image + where, image
        )
        tokens = w.norm("mask_decoder.transformer.layer_norm_final_attn", tokens + seen)
        filters = torch.stack([self._head(f"output_hypernetworks_mlps.{i}", tokens[:, 1 + i]) for i in heads], dim=1)
        fine = F.conv_transpose2d(
            image.mT.unflatten(2, (height, width)), *w.parameters("mask_decoder.upscale_conv1"), 2
        )
        fine = F.gelu(w.norm("mask_decoder.upscale_layer_norm", fine.permute(0, 2, 3, 1))).permute(0, 3, 1, 2)
        fine = F.gelu(F.conv_transpose2d(fine, *w.parameters("mask_decoder.upscale_conv2"), 2))
        return torch.einsum("nmc,nchw->nmhw", filters, fine), self._head("iou_prediction_head", tokens[:, 0])[:, heads]

    def _head(self, name: str, token: Tensor) -> Tensor:
        for layer in ("proj_in", "layers.0"):
            token = self._decoder.linear(f"mask_decoder.{name}.{layer}", token).relu()
        return self._decoder.linear(f"mask_decoder.{name}.proj_out", token)


def _relative_positions(table: Tensor, n: int, stretch: bool) -> Tensor:
    """The embedding of each offset between n positions, shape (n, n, channels)."""
    if stretch:
        table = F.interpolate(table.T[None], 2 * n - 1, mode="linear")[0].T
    steps = torch.arange(n, device=table.device)
    return table[steps[:, None] - steps + len(table) // 2]


def load_sam() -> Segmenter:
    """The one that `use_checkpoint` chose, or else the default. Each is loaded once."""
    return load_checkpoint(_chosen)


def use_checkpoint(path: Path | None) -> None:
    """From now on, this process's perception uses one of Meta's `.pth` files; with None, the default."""
    global _chosen
    if path:
        load_checkpoint(path)
    _chosen = path


@cache
def load_checkpoint(path: Path | None) -> Segmenter:
    if path is None:
        return Sam()
    from .meta_sam import MetaSam

    return MetaSam(path)
