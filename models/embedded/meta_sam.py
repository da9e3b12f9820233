"""Meta's own SAM checkpoints (ViT-B, L and H), run by the `segment-anything` package at any picture size."""

import pickle
from importlib import import_module
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from ...errors import BadInput
from .. import hardware
from .segmenter import BATCH, MEAN, PATCH, STD, Segmenter

_BY_WIDTH = {768: "vit_b", 1024: "vit_l", 1280: "vit_h"}


class MetaSam(Segmenter):
    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise BadInput(f"{path}: there is no such SAM checkpoint.")
        weights, size = _read(path)
        try:
            builders = import_module("segment_anything").sam_model_registry
        except (ImportError, RuntimeError) as error:  # torchvision raises the second beside a torch of another build
            raise BadInput(
                f'{path} needs an optional extra: in Sayso\'s folder, pip install ".[segment-anything]" ({error}).'
            ) from None
        with torch.device("meta"):
            self._model = builders[size]()
        try:
            self._model.load_state_dict(weights, assign=True)
        except RuntimeError as error:
            raise BadInput(f"{path} is not a whole SAM checkpoint: {' '.join(str(error).split())[:300]}") from None
        self._device = hardware.device()
        for part in self._model.children():
            part.to(self._device, torch.float32)

    @torch.inference_mode()
    def encode(self, image: np.ndarray) -> Tensor:
        encoder = self._model.image_encoder
        x = encoder.patch_embed(self._tensor((image - MEAN) / STD).permute(2, 0, 1)[None])
        x = x + F.interpolate(encoder.pos_embed.permute(0, 3, 1, 2), x.shape[1:3], mode="bilinear").permute(0, 2, 3, 1)
        for block in encoder.blocks:
            x = block(x)
        return encoder.neck(x.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)

    def decode(self, features: Tensor, boxes: np.ndarray) -> np.ndarray:
        return self._predict(features, None, self._tensor(boxes.reshape(-1, 4)))[0][:, 0]

    def around(self, features: Tensor, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return self._predict(features, (self._tensor(points[:, None]), self._tensor(np.ones((len(points), 1)))), None)

    @torch.inference_mode()
    def _predict(
        self, features: Tensor, points: tuple[Tensor, Tensor] | None, boxes: Tensor | None
    ) -> tuple[np.ndarray, np.ndarray]:
        prompter, (height, width) = self._model.prompt_encoder, features.shape[1:3]
        prompter.image_embedding_size, prompter.input_image_size = (height, width), (height * PATCH, width * PATCH)
        sparse, dense = prompter(points, boxes, None)
        image, where = features.permute(0, 3, 1, 2), prompter.get_dense_pe()
        batches = [
            self._model.mask_decoder(image, where, *batch, multimask_output=boxes is None)
            for batch in zip(sparse.split(BATCH), dense.split(BATCH), strict=True)
        ]
        masks, quality = (torch.cat(parts).cpu().numpy() for parts in zip(*batches, strict=True))
        return masks, quality

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.tensor(array, dtype=torch.float32, device=self._device)


def _read(path: Path) -> tuple[dict[str, Tensor], str]:
    """The tensors, and which size of model they are. Meta's own loader may run code from the file, so is not used."""
    wanted = "Give one of Meta's SAM files, such as sam_vit_b_01ec64.pth."
    try:
        weights = torch.load(path, map_location="cpu", weights_only=True)
    except (pickle.UnpicklingError, RuntimeError, EOFError, OSError, LookupError, ValueError):
        raise BadInput(f"{path} is not a PyTorch file that holds only tensors. {wanted}") from None
    table = weights.get("image_encoder.pos_embed") if isinstance(weights, dict) else None
    if not isinstance(table, Tensor) or table.ndim != 4 or table.shape[-1] not in _BY_WIDTH:
        raise BadInput(f"{path} holds no SAM ViT-B, ViT-L or ViT-H. {wanted}")
    return weights, _BY_WIDTH[table.shape[-1]]
