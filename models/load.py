"""From what the user typed after `--model` to a model."""

import threading
from functools import cache

from ..errors import BadInput
from .embedded.adapter import WEIGHTS, folder_of
from .protocol import Model

FORMS = "embedded, embedded:DIR, hf:NAME_OR_FOLDER, openai:NAME or anthropic:NAME"
_loading = threading.Lock()


def load_model(spec: str, base_url: str | None = None) -> Model:
    """The model that `spec` names, made once in each process. `base_url` concerns only openai: and anthropic:."""
    backend, _, name = spec.partition(":")
    if spec != "embedded" and not (backend in ("embedded", "hf", "openai", "anthropic") and name.strip()):
        raise BadInput(f"{spec!r} names no model; use {FORMS}.")
    with _loading:
        return _load(backend, name, base_url if backend in ("openai", "anthropic") else None)


@cache
def _load(backend: str, name: str, base_url: str | None) -> Model:
    if backend == "openai":
        from .openai_api import OpenAIModel

        return OpenAIModel(name, base_url)
    if backend == "anthropic":
        from .anthropic_api import AnthropicModel

        return AnthropicModel(name, base_url)
    if backend == "hf":
        from .huggingface import HuggingFaceModel

        return HuggingFaceModel(name)
    from .embedded.language import EmbeddedModel

    return EmbeddedModel(folder_of(f"{backend}:{name}") or WEIGHTS)
