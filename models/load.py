"""From what the user typed after `--model` to a model."""

import threading
from functools import cache
from urllib.parse import urlsplit

from ..errors import BadInput
from .protocol import Model

FORMS = "embedded, hf:NAME_OR_FOLDER, openai:NAME or anthropic:NAME"
_loading = threading.Lock()


def load_model(spec: str, base_url: str | None = None) -> Model:
    """The model that `spec` names, made once in each process. `base_url` concerns only openai: and anthropic:."""
    backend, _, name = spec.partition(":")
    if spec != "embedded" and not (backend in ("hf", "openai", "anthropic") and name.strip()):
        raise BadInput(f"{spec!r} names no model; use {FORMS}.")
    address = _address(base_url) if base_url is not None and backend in ("openai", "anthropic") else None
    with _loading:
        return _load(backend, name, address)


def _address(base_url: str) -> str:
    """The messages never repeat the address, which may hold a secret."""
    try:
        parts = urlsplit(base_url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        raise BadInput("--base-url has a malformed host or port; write it like http://127.0.0.1:8080/v1.") from None
    if not usable or not base_url.isprintable() or " " in base_url:
        raise BadInput("--base-url must be an http or https address, such as http://127.0.0.1:8080/v1.")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise BadInput("--base-url may hold no password, query or fragment; put the server's key in SAYSO_API_KEY.")
    return base_url.rstrip("/")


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

    return EmbeddedModel()
