"""The embedded models as transformers runs them out of the box, in float32, to put in the place of Sayso's."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
import torch
from safetensors.torch import load_file
from sam import stock
from transformers import LlamaForCausalLM

from sayso.models.embedded.adapter import ADAPTER, WEIGHTS, read_card
from sayso.models.embedded.language import prompt_text
from sayso.models.embedded.llama import END, MATRICES, REPO, REVISION, load_tokenizer
from sayso.models.embedded.search import MAX_TOKENS
from sayso.models.hub import fetch
from sayso.models.protocol import Prompt, Reply, Scores, Vocabulary
from sayso.perception.camera import CameraPerception
from sayso.robot.protocol import Robot
from sayso.world.frame import Frame


class StockModel:
    """The shipped adapter is merged in. It writes with `generate`, and scores with a pass for each option."""

    name, tuned = "stock", True

    @torch.no_grad()
    def __init__(self) -> None:
        folder = fetch(REPO, REVISION, ["config.json", "model.safetensors"])
        self._model: Any = LlamaForCausalLM.from_pretrained(folder, dtype=torch.float32)
        self._tokenizer, self._threshold = load_tokenizer(), read_card(WEIGHTS)["calibration"]["threshold"]
        adapter = load_file(WEIGHTS / ADAPTER)
        for name, parts in MATRICES.items():
            for layer, a, b in zip(self._model.model.layers, adapter[f"{name}.a"], adapter[f"{name}.b"], strict=True):
                weights = [layer.get_submodule(part).weight for part in parts]
                changes = (a.float() @ b.float()).T.split([len(weight) for weight in weights])
                for weight, change in zip(weights, changes, strict=True):
                    weight += change

    @torch.inference_mode()
    def score(self, prompt: Prompt, options: Sequence[str]) -> Scores:
        tokens, totals = self._tokenizer.encode(prompt_text(prompt)).ids, []
        for ids in (self._tokenizer.encode(option).ids for option in options):
            logits = self._model(torch.tensor([tokens + ids[:-1]]), logits_to_keep=len(ids), use_cache=False).logits
            totals.append(logits[0].log_softmax(-1)[range(len(ids)), ids].sum())
        return Scores(tuple(torch.stack(totals).double().softmax(0).tolist()), "likelihood")

    def write(self, prompt: Prompt, vocabulary: Vocabulary | None = None) -> Reply:
        tokens = torch.tensor([self._tokenizer.encode(prompt_text(prompt)).ids])
        options = {"max_new_tokens": MAX_TOKENS, "eos_token_id": END, "pad_token_id": END, "do_sample": False}
        options |= {"attention_mask": torch.ones_like(tokens), "output_scores": True, "return_dict_in_generate": True}
        made = self._model.generate(tokens, **options)
        steps = self._model.compute_transition_scores(made.sequences, made.scores, normalize_logits=True)
        text, chance = self._tokenizer.decode(made.sequences[0, tokens.shape[1] :].tolist()), float(steps.sum().exp())
        return Reply(text, readings=((text, chance),) if chance >= self._threshold else ())


class StockPerception(CameraPerception):
    """In every frame, depth proposes boxes and SAM at 1024 pixels says which pixels are things. The rest is Sayso's."""

    segment = staticmethod(stock(torch.float32))

    def __init__(self, robot: Robot) -> None:
        super().__init__(robot)
        self.segmented = 0

    def _explain(self, frame: Frame, mask: np.ndarray, *known: Any) -> dict[int, np.ndarray]:
        if len(pieces := cv2.connectedComponentsWithStats(mask.view(np.uint8))[2][1:, :4]):
            boxes = np.c_[pieces[:, :2], pieces[:, :2] + pieces[:, 2:] - 1].astype(float)
            things = np.asarray(self.segment(frame.color, boxes).any(axis=0), np.uint8)
            mask &= cv2.dilate(things, np.ones((5, 5), np.uint8)) > 0  # Its outlines are a pixel or two off.
            self.segmented += 1
        return super()._explain(frame, mask, *known)
