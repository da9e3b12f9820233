"""Speech to text with Whisper, on this machine. Nothing is loaded until the first recording."""

from functools import cache
from threading import Lock
from typing import Any

import numpy as np

from ..errors import BadInput
from .hub import fetch

REPO, REVISION = "openai/whisper-base", "e37978b90ca9030d5170a5c07aadb050351a65bb"
FILES = (
    "config.json",
    "generation_config.json",
    "model.safetensors",
    "preprocessor_config.json",
    "tokenizer.json",
    "tokenizer_config.json",
)
RATE = 16_000  # samples a second
MAX_SECONDS = 30  # Whisper's window
MAX_TOKENS = 160
SILENCE = 0.003  # of full scale; a recording that never gets louder is not worth loading the model for
NO_SPEECH = 0.6
"""Whisper makes words up for noise. None are given where its own probability of "no speech" is higher than this."""

_one_at_a_time = Lock()


def transcribe(samples: np.ndarray) -> str:
    """The English words in mono samples at `RATE`, from -1 to 1. Empty if nothing is said."""
    if len(samples) > MAX_SECONDS * RATE:
        raise BadInput(f"The recording is longer than the limit of {MAX_SECONDS} seconds.")
    if not np.isfinite(samples).all():
        raise BadInput("The recording has samples that are not numbers.")
    if np.abs(samples).max(initial=0) < SILENCE:
        return ""
    import torch

    with _one_at_a_time, torch.inference_mode():
        processor, model = _load()
        features = processor(np.clip(samples, -1, 1), sampling_rate=RATE, return_tensors="pt").input_features
        heard = model.get_encoder()(features.to(model.device, model.dtype))
        start = torch.tensor([[model.config.decoder_start_token_id]], device=model.device)
        first = model(encoder_outputs=heard, decoder_input_ids=start).logits[0, 0].float().softmax(0)
        if first[processor.tokenizer.convert_tokens_to_ids("<|nocaptions|>")] > NO_SPEECH:
            return ""
        tokens = model.generate(encoder_outputs=heard, language="en", task="transcribe", max_length=MAX_TOKENS)
        return processor.decode(tokens[0], skip_special_tokens=True).strip()


@cache
def _load() -> tuple[Any, Any]:
    import transformers

    from . import hardware

    folder = fetch(REPO, REVISION, FILES)
    transformers.logging.disable_progress_bar()
    transformers.logging.set_verbosity_error()
    model: Any = transformers.WhisperForConditionalGeneration.from_pretrained(folder, dtype=hardware.dtype())
    return transformers.WhisperProcessor.from_pretrained(folder), model.to(hardware.device()).eval()
