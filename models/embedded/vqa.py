"""SmolVLM's answers to yes-or-no questions about a picture."""

from collections.abc import Sequence
from copy import deepcopy
from functools import cache

import numpy as np
import torch
from PIL import Image, ImageOps
from tokenizers import Tokenizer
from transformers import DynamicCache, Idefics3ForConditionalGeneration, logging

from .. import hardware
from ..hub import fetch
from .vision import REPO, REVISION

SIDE = 512  # pixels: one of the model's tiles, so the picture is not split
GREY = (128, 128, 128)
# The model's chat template, before and after the words.
OPENING = "<|im_start|>User:<fake_token_around_image><global-img>" + "<image>" * 64 + "<fake_token_around_image>"
ASKING = "{}<end_of_utterance>\nAssistant:"
YES, NO = (" Yes", " yes"), (" No", " no")


class VqaModel:
    def __init__(self) -> None:
        folder = fetch(REPO, REVISION, ["config.json", "model.safetensors", "tokenizer.json"])
        logging.disable_progress_bar()
        self._model = Idefics3ForConditionalGeneration.from_pretrained(folder, dtype=hardware.dtype())
        self._model.to(hardware.device())  # pyright: ignore[reportArgumentType]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        blank = self.read(np.full((SIDE, SIDE, 3), GREY, np.uint8))
        self.bias = cache(lambda question: float(self.log_odds(blank, [question])[0]))
        """The log-odds that it gives a question about a picture of nothing."""

    @torch.inference_mode()
    def read(self, image: np.ndarray) -> DynamicCache:
        """The key-value cache after an RGB picture (h, w, 3). Any number of questions can continue from it."""
        square = np.array(ImageOps.pad(Image.fromarray(image), (SIDE, SIDE), color=GREY))
        pixels = torch.from_numpy(square).to(self._model.device, self._model.dtype).permute(2, 0, 1) / 127.5 - 1
        tokens = torch.tensor([self._tokens(OPENING)], device=self._model.device)
        state = DynamicCache()  # It is passed by position, since its keyword was renamed within transformers 5.
        self._model.model(tokens, None, None, state, pixel_values=pixels[None, None])
        return state

    @torch.inference_mode()
    def log_odds(self, picture: DynamicCache, questions: Sequence[str]) -> np.ndarray:
        """Uncalibrated log-odds of "yes" against "no", shape (n,), for n questions about a picture from `read`."""
        rows = [torch.tensor(self._tokens(ASKING.format(question))) for question in questions]
        tokens = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True).to(self._model.device)
        state = deepcopy(picture)
        state.batch_repeat_interleave(len(rows))
        hidden = self._model.model.text_model(tokens, None, None, state).last_hidden_state
        last = hidden[range(len(rows)), [len(row) - 1 for row in rows]].float()
        yes, no = (
            (last @ self._model.lm_head.weight[self._tokens("".join(words))].float().T).logsumexp(dim=1)
            for words in (YES, NO)
        )
        return (yes - no).cpu().numpy()

    def _tokens(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids


load_vqa_model = cache(VqaModel)
