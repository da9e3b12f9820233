"""Features of small crops, from the first layers of SmolVLM's vision tower.

Like `siglip`, whose architecture it has, it runs on `Checkpoint` to spare the start-up time of transformers.
"""

from functools import cache

import numpy as np
import torch
import torch.nn.functional as F

from .. import hardware
from ..hub import fetch
from .checkpoint import Checkpoint

REPO, REVISION = "HuggingFaceTB/SmolVLM-256M-Instruct", "d039ab0d4b9311b617e8ffec1d06c8464364aeb3"
TOWER = "model.vision_model"
CROP, GRID, LAYERS = 64, 4, 4  # a crop's side in pixels and in patches, and how many of the tower's layers are run
PATCH = CROP // GRID
HEADS, FULL_GRID = 12, 32  # attention heads; patches across the published position table
BATCH = 128


class VisionTower:
    def __init__(self) -> None:
        parts = (f"{TOWER}.embeddings.", *(f"{TOWER}.encoder.layers.{index}." for index in range(LAYERS)))
        path = fetch(REPO, REVISION, ["model.safetensors"]) / "model.safetensors"
        self._w = Checkpoint(path, lambda name: name.startswith(parts), hardware.dtype())
        table = self._w[f"{TOWER}.embeddings.position_embedding.weight"]
        self._positions = cache(lambda grid: F.adaptive_avg_pool2d(table.T.reshape(1, -1, FULL_GRID, FULL_GRID), grid))

    def features(self, crops: np.ndarray, layers: int = LAYERS) -> np.ndarray:
        """Patch features (n, patches, 768) of square RGB crops (n, side, side, 3), a whole number of patches wide."""
        return np.concatenate([self._features(crops[at : at + BATCH], layers) for at in range(0, len(crops), BATCH)])

    @torch.inference_mode()
    def _features(self, crops: np.ndarray, layers: int) -> np.ndarray:
        w = self._w
        pixels = torch.tensor(crops).to(w.device, w.dtype).permute(0, 3, 1, 2) / 127.5 - 1
        x = F.conv2d(pixels, *w.parameters(f"{TOWER}.embeddings.patch_embedding"), stride=PATCH)
        x = (x + self._positions(x.shape[-1])).flatten(2).mT.contiguous()
        x = w.encoder(f"{TOWER}.encoder", layers, HEADS, x)
        return F.layer_norm(x.float(), x.shape[-1:]).cpu().numpy()


load_tower = cache(VisionTower)
