"""The language model that ships with Sayso: SmolLM2-135M-Instruct with a low-rank adapter."""

import hashlib
import threading
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file

from ...errors import BadInput
from .. import hardware
from ..protocol import Prompt, Reply, Scores, Usage, Vocabulary
from .adapter import ADAPTER, CARD, WEIGHTS, read_card
from .drafts import Drafter
from .grammar import Grammar
from .kv_cache import CachedLlama
from .llama import END, MergedLlama, load_tokenizer
from .search import Search

LONGEST_PROMPT = 2048


def prompt_text(prompt: Prompt) -> str:
    """The preamble and the text, joined as the model reads them."""
    return "\n\n".join(filter(None, (prompt.preamble, prompt.text)))


class EmbeddedModel:
    """`weights` is a folder written by `sayso train`."""

    name = "embedded"
    tuned = True

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._threshold = read_card(weights)["calibration"]["threshold"]
        try:
            adapter = load_file(weights / ADAPTER)
        except SafetensorError as error:
            raise BadInput(f"{weights / ADAPTER} is damaged: {error}.") from None
        shipped = hashlib.sha256(b"".join((weights / name).read_bytes() for name in (ADAPTER, CARD))).hexdigest()
        self.identity = f"{self.name} {version('sayso')} {shipped} {hardware.dtype()}"
        self._tokenizer = load_tokenizer()
        self._llama = CachedLlama(MergedLlama(adapter))
        self._lock = threading.Lock()

    def score(self, prompt: Prompt, options: Sequence[str]) -> Scores:
        tokens = self._encode(prompt)
        encoded = [tuple(encoding.ids) for encoding in self._tokenizer.encode_batch(list(options))]
        # An option that begins another must be seen to end, or it would take the other's probability too.
        beginnings = {option[:length] for option in encoded for length in range(len(option))}
        encoded = [(*option, END) if option in beginnings else option for option in encoded]
        with self._lock:
            likelihoods = self._llama.log_likelihoods(tokens, encoded)
        return Scores(tuple(likelihoods.double().softmax(0).tolist()), "likelihood", Usage(len(tokens)))

    def write(self, prompt: Prompt, vocabulary: Vocabulary | None = None) -> Reply:
        tokens = self._encode(prompt)
        grammar = vocabulary and Grammar(vocabulary, prompt.text)
        drafter = vocabulary and Drafter(self._tokenizer, prompt.text, vocabulary.words)
        threshold = vocabulary and vocabulary.least_chance or self._threshold
        with self._lock:
            replies = Search(self._llama, self._tokenizer, tokens, grammar, drafter).replies(threshold)
        text = replies[0][0]
        readings = tuple(reply for reply in replies if reply[1] >= threshold)
        return Reply(text, Usage(len(tokens), len(self._tokenizer.encode(text))), readings)

    def _encode(self, prompt: Prompt) -> list[int]:
        if prompt.images:
            raise BadInput("The embedded language model takes no images.")
        tokens = self._tokenizer.encode(prompt_text(prompt)).ids
        if not 0 < len(tokens) <= LONGEST_PROMPT:
            raise BadInput(f"The embedded model reads 1 to {LONGEST_PROMPT} tokens; this prompt has {len(tokens)}.")
        return tokens
