"""Any chat or image-text model that transformers can load, run in this process."""

import copy
import inspect
import io
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers
from PIL import Image

from ..errors import BadInput, Unreachable
from .protocol import Prompt, Reply, Scores, Usage, Vocabulary
from .scoring import distribution, total
from .trie import Trie

MAX_NEW_TOKENS = 1024
_PLACEHOLDER = "OPTION-GOES-HERE"


class HuggingFaceModel:
    """`source` is a name on the hub or a folder. Code that comes with a model is never run."""

    tuned = False

    def __init__(self, source: str) -> None:
        self.name = f"hf:{source}"
        folder = Path(source).expanduser()
        if folder.is_dir() or source.startswith((".", "/", "~")):
            if not (folder / "config.json").is_file():
                raise BadInput(f"{folder} is not a model's folder: it has no config.json.")
            source = str(folder.resolve())
        self._lock = threading.Lock()
        with self._failing("could not be loaded"):
            self._load(source)
        files = sorted(folder.iterdir()) if folder.is_dir() else []
        changed = max((file.stat().st_mtime_ns for file in files if file.is_file()), default=None)
        self.identity = f"hf:{source} as of {changed or getattr(self._model.config, '_commit_hash', None)}"

    def _load(self, source: str) -> None:
        transformers.logging.disable_progress_bar()
        config = transformers.AutoConfig.from_pretrained(source, trust_remote_code=False)
        self._takes_images = type(config) in transformers.MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING
        reader = transformers.AutoProcessor if self._takes_images else transformers.AutoTokenizer
        self._processor: Any = reader.from_pretrained(source, trust_remote_code=False)
        self._tokenizer: Any = getattr(self._processor, "tokenizer", self._processor)
        if not getattr(self._processor, "chat_template", None):
            raise BadInput(f"{self.name} has no chat template; choose a chat or instruction-tuned model.")
        device = torch.accelerator.current_accelerator(check_available=True)
        kind = transformers.AutoModelForImageTextToText if self._takes_images else transformers.AutoModelForCausalLM
        model: Any = kind.from_pretrained(source, dtype="auto" if device else torch.float32, trust_remote_code=False)
        self._model = model.to(device or "cpu").eval()
        self._context = getattr(config.get_text_config(), "max_position_embeddings", None) or 2**31
        self._takes_trie = _supports_trie(model)

    def write(self, prompt: Prompt, vocabulary: Vocabulary | None = None) -> Reply:
        with self._lock, self._failing("failed"), torch.inference_mode():
            inputs = self._encode(prompt, room=2)
            length = inputs["input_ids"].shape[1]
            limit = min(MAX_NEW_TOKENS, self._context - length)
            tokens = self._model.generate(**inputs, max_new_tokens=limit, do_sample=False)[0, length:]
            if len(tokens) == limit:
                raise Unreachable(f"{self.name} had its reply cut off at {limit} tokens.")
            return Reply(self._tokenizer.decode(tokens, skip_special_tokens=True).strip(), Usage(length, len(tokens)))

    def score(self, prompt: Prompt, options: Sequence[str]) -> Scores:
        """The likelihood of each option as the whole reply. They are not listed, so their order cannot matter."""
        spent: list[Usage] = []

        def weigh(distinct: Sequence[str]) -> list[float]:
            with self._lock, self._failing("failed"), torch.inference_mode():
                replies = self._as_replies(distinct)
                inputs = self._encode(prompt, room=max(map(len, replies)))
                spent.append(Usage(inputs["input_ids"].shape[1] + sum(map(len, replies))))
                weights = self._log_likelihoods(inputs, replies).cpu().double().softmax(0)
            if weights.isnan().any():
                raise Unreachable(f"{self.name} gave likelihoods that are not numbers.")
            return weights.tolist()

        return Scores(distribution(options, weigh), "likelihood", total(spent))

    def _log_likelihoods(self, inputs: dict[str, Any], replies: list[list[int]]) -> torch.Tensor:
        ids = inputs["input_ids"]
        root, length = int(ids[0, -1]), ids.shape[1] - 1
        prefix = {name: x[:, :-1] if getattr(x, "shape", None) == ids.shape else x for name, x in inputs.items()}
        parameters = inspect.signature(self._model.forward).parameters
        cache = "cache" if "cache" in parameters else "past_key_values"  # Renamed within transformers 5.
        if "logits_to_keep" in parameters:
            prefix["logits_to_keep"] = 1
        past = self._model(**prefix, use_cache=True)[cache]

        def run(trie: Trie, past: Any, **layout: torch.Tensor) -> torch.Tensor:
            fed = {name: x.to(ids.device) for name, x in {"input_ids": trie.tokens[None], **layout}.items()}
            return trie.log_likelihoods(self._model(**fed, **{cache: past}, use_cache=True).logits[0])

        if not self._takes_trie:
            return torch.cat([run(Trie(root, [reply]), copy.deepcopy(past)) for reply in replies])
        trie, dtype = Trie(root, replies), self._model.dtype
        mask = (~trie.mask(length)).to(dtype) * torch.finfo(dtype).min
        return run(trie, past, attention_mask=mask[None, None], position_ids=(length + trie.depths)[None])

    def _as_replies(self, options: Sequence[str]) -> list[list[int]]:
        """Tokens as the chat template would have them, with the one that ends the turn, so a prefix gains nothing."""
        question = [self._message("user", "?")]
        before = self._render(question, add_generation_prompt=True)
        head, _, tail = self._render([*question, self._message("assistant", _PLACEHOLDER)]).partition(_PLACEHOLDER)
        lead = head.removeprefix(before) if head.startswith(before) else ""
        end = self._tokenizer.encode(tail.strip() or self._tokenizer.eos_token, add_special_tokens=False)[:1]
        return [self._tokenizer.encode(lead + option, add_special_tokens=False) + end for option in options]

    def _encode(self, prompt: Prompt, room: int) -> dict[str, Any]:
        """The preamble opens the user's message, since not every template has a system role."""
        if prompt.images and prompt.needs_images and not self._takes_images:
            raise Unreachable(f"{self.name} takes no images; choose an image-text model.")
        pictures = [Image.open(io.BytesIO(png)).convert("RGB") for png in prompt.images if self._takes_images]
        message = self._message("user", f"{prompt.preamble}\n\n{prompt.text}".strip(), pictures)
        inputs = self._render(
            [message], add_generation_prompt=True, tokenize=True, return_dict=True, return_tensors="pt"
        )
        if (length := inputs["input_ids"].shape[1]) + room > self._context:
            raise Unreachable(f"{self.name} reads {self._context} tokens at most, and the prompt has {length}.")
        return dict(
            inputs.to(self._model.device, dtype=self._model.dtype)
            if self._takes_images
            else inputs.to(self._model.device)
        )

    def _message(self, role: str, text: str, pictures: Sequence[Image.Image] = ()) -> dict[str, Any]:
        parts = [*({"type": "image", "image": picture} for picture in pictures), {"type": "text", "text": text}]
        return {"role": role, "content": parts if self._takes_images else text}

    def _render(self, messages: list[dict[str, Any]], tokenize: bool = False, **options: Any) -> Any:
        if "enable_thinking" in str(self._processor.chat_template):
            options["enable_thinking"] = False
        return self._processor.apply_chat_template(messages, tokenize=tokenize, **options)

    @contextmanager
    def _failing(self, how: str) -> Iterator[None]:
        """Each architecture, file format and device has errors of its own, with no common base."""
        try:
            yield
        except (BadInput, Unreachable):
            raise
        except Exception as error:
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            raise Unreachable(f"{self.name} {how}: {cause}") from error


def _supports_trie(model: Any) -> bool:
    """Whether a mask and position ids alone control attention: no sliding window, recurrence or 3-D positions."""
    config = model.config.get_text_config()
    return (
        model.is_backend_compatible()
        and set(getattr(config, "layer_types", None) or ()) <= {"full_attention"}
        and not getattr(config, "sliding_window", None)
        and "mrope" not in str(getattr(config, "rope_parameters", ""))
    )
