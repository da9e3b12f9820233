"""A server that a model answers from: which key it may be sent, how often to try, and what to say when it fails."""

import logging
import math
import os
import random
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from email.utils import parsedate_to_datetime
from functools import partial
from types import ModuleType
from typing import Any, TypeVar
from urllib.parse import urlsplit

from ..errors import BadInput, Unreachable
from .protocol import Prompt

T = TypeVar("T")
TRIES = 3
FIRST_WAIT_SECONDS = 0.5
LONGEST_WAIT_SECONDS = 30
HOMES = {"openai": "https://api.openai.com/v1", "anthropic": "https://api.anthropic.com"}
_KEYS = ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "SAYSO_API_KEY")
_log = logging.getLogger(__name__)


class Rejected(Unreachable):
    """The server answered with an HTTP error."""

    def __init__(self, message: str, status: int, detail: str) -> None:
        super().__init__(message)
        self.status, self.detail = status, detail

    def concerns(self, parameter: str) -> bool:
        return self.status in (400, 403, 422) and parameter in self.detail.lower()


class Endpoint:
    """`sdk` is the openai or anthropic package, whose errors have the same names.

    The provider's key, and the headers that its SDK takes from the environment, go only to the provider, or to the
    address in the provider's own variable. Another server gets SAYSO_API_KEY. Retries are made here, since an SDK may
    sleep for as long as any server tells it to.
    """

    def __init__(self, sdk: ModuleType, model: str, base_url: str | None) -> None:
        provider = sdk.__name__
        self.name, self.url = f"{provider}:{model}", _address(provider, base_url)
        self.at_home = _is_home(provider, self.url)
        self._is_providers = self.at_home or self.url == _configured(provider)
        self._key_name = f"{provider.upper()}_API_KEY" if self._is_providers else "SAYSO_API_KEY"
        self._sdk, self._rejected = sdk, set[str]()
        self.timeout, self.max_output_tokens = request_timeout(), _output_limit(provider, self.url)

    def client_options(self) -> dict[str, Any]:
        key = os.environ.get(self._key_name, "").strip()
        if not key and self.at_home:
            raise self.failure(f"needs a key: set {self._key_name}.")
        if not (key.isascii() and key.isprintable()):
            raise self.failure(f"cannot be sent {self._key_name}, which holds characters that no key has.")
        key = key or "none"
        hooks = [] if self._is_providers else [partial(_replace_headers, self._sdk.__name__, key)]
        return {
            "api_key": key,
            "base_url": self.url,
            "timeout": self.timeout,
            "max_retries": 0,
            "http_client": self._sdk.DefaultHttpxClient(follow_redirects=False, event_hooks={"request": hooks}),
        }

    def send(self, request: Callable[..., T], **optional: Any) -> T:
        """Make the request, with retries. An `optional` parameter is left out for good once the server rejects it."""
        optional = {name: value for name, value in optional.items() if name not in self._rejected}
        try:
            return self._with_retries(lambda: request(**optional))
        except Rejected as error:
            if not (rejected := set(filter(error.concerns, optional))):
                raise
            self._rejected |= rejected
        return self.send(request, **optional)

    def show(self, prompt: Prompt, ask: Callable[[Prompt], T]) -> T:
        """Call `ask(prompt)`. If the server rejects optional images, ask without them, now and from then on."""
        if prompt.needs_images or not prompt.images:
            return ask(prompt)
        if "images" not in self._rejected:
            try:
                return ask(prompt)
            except Rejected as error:
                if error.status not in (400, 413, 415, 422) and not re.search("image|multimodal", error.detail, re.I):
                    raise
                _log.warning("%s rejects the picture, and is asked without it: %s", self.name, error.detail)
        answer = ask(replace(prompt, images=()))
        self._rejected.add("images")
        return answer

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Turns errors in parsing a response into `Unreachable`: the SDKs pass on what the server sent, unchecked."""
        try:
            yield
        except (AttributeError, LookupError, TypeError, ValueError, OverflowError):
            raise self._garbled() from None

    def failure(self, cause: str) -> Unreachable:
        return Unreachable(f"{self.name} {redact(cause)}")

    def refused(self, reason: str | None) -> Unreachable:
        return self.failure(f"refused to answer: {_quote(reason or 'it gave no reason.')}")

    def cut_off(self) -> Unreachable:
        limit = f"{self.max_output_tokens} tokens (SAYSO_MAX_OUTPUT_TOKENS)"
        return self.failure(f"had its reply cut off, at {limit} or at the end of its context.")

    def _garbled(self) -> Unreachable:
        return self.failure(f"got a response from {self.url} that is not of this API; check the address.")

    def _with_retries(self, request: Callable[[], T], attempt: int = 1) -> T:
        wait = FIRST_WAIT_SECONDS * 2 ** (attempt - 1) * random.SystemRandom().uniform(0.75, 1)
        tried = f", in {attempt} tries" if attempt > 1 else ""
        try:
            return request()
        except self._sdk.APITimeoutError:
            if attempt > 1:  # Each of these tries is long.
                raise self.failure(f"timed out after {self.timeout:g} s (SAYSO_TIMEOUT){tried}.") from None
        except self._sdk.APIConnectionError as error:
            if attempt == TRIES:
                cause = _quote(str(error.__cause__ or error))
                raise self.failure(f"could not be reached at {self.url}{tried}: {cause}") from None
        except self._sdk.APIStatusError as error:
            status, detail = error.status_code, _server_message(error.body)
            asked = _retry_after(error.response.headers.get("retry-after", ""))
            transient = status in (408, 409, 429) or (status >= 500 and status != 501)
            if attempt == TRIES or not transient or asked > LONGEST_WAIT_SECONDS:
                delay = f", and asks for a wait of {asked:.0f} s" if asked >= 1 else ""
                said = f": {detail}" if detail and status != 401 else "."  # A 401 may quote part of the key.
                message = f"{self.name} {self._meaning(status)} (HTTP {status}){tried}{delay}{said}"
                raise Rejected(message, status, detail) from None
            wait = max(wait, asked)
        except (self._sdk.APIResponseValidationError, ValueError):
            raise self._garbled() from None
        time.sleep(wait)
        return self._with_retries(request, attempt + 1)

    def _meaning(self, status: int) -> str:
        meanings = {
            401: f"was not given a valid key; set {self._key_name}",
            404: f"was not found at {self.url}; check the model's name and the address",
            429: "is over its rate limit or quota",
        }
        by_class = {3: f"was redirected from {self.url}; give the final address", 5: "had a server error"}
        return meanings.get(status) or by_class.get(status // 100, "rejected the request")


def is_hosted(spec: str) -> bool:
    """Whether a `--model` or `--vlm` is asked over HTTP."""
    return spec.partition(":")[0] in HOMES


def request_timeout() -> float:
    return _setting("SAYSO_TIMEOUT", 120)


def output_limits(specs: Iterable[str], base_url: str | None) -> dict[str, int]:
    """The most tokens in a reply, for each of these models that is hosted."""
    providers = {spec: spec.partition(":")[0] for spec in filter(is_hosted, specs)}
    return {spec: _output_limit(provider, _address(provider, base_url)) for spec, provider in providers.items()}


def redact(text: str) -> str:
    """Without any key. Short ones are placeholders, such as "none", and would match ordinary words."""
    for name in _KEYS:
        if len(key := os.environ.get(name, "").strip()) >= 8:
            text = text.replace(key, f"[{name}]")
    return text


def _configured(provider: str) -> str:
    return os.environ.get(f"{provider.upper()}_BASE_URL", "").rstrip("/")


def _address(provider: str, base_url: str | None) -> str:
    if base_url is None:
        return _checked(_configured(provider) or HOMES[provider], f"{provider.upper()}_BASE_URL")
    return _checked(base_url, "--base-url")


def _is_home(provider: str, url: str) -> bool:
    return urlsplit(url)[:2] == urlsplit(HOMES[provider])[:2]


def _output_limit(provider: str, url: str) -> int:
    return math.ceil(_setting("SAYSO_MAX_OUTPUT_TOKENS", 16_000 if _is_home(provider, url) else 2048))


def _replace_headers(provider: str, key: str, request: Any) -> None:
    """Only what the protocol needs. The environment can make an SDK add any header, or change any of its own."""
    own = {
        "openai": {"Authorization": f"Bearer {key}"},
        "anthropic": {"X-Api-Key": key, "anthropic-version": "2023-06-01"},
    }
    body = {"Content-Type": "application/json", "Content-Length": str(len(request.content))}
    client = {"Host": request.url.netloc.decode(), "Accept": "application/json", "User-Agent": "sayso"}
    request.headers.clear()
    request.headers.update(client | body | own[provider])


def _quote(text: str) -> str:
    """A server's words as one short, printable line."""
    return "".join(filter(str.isprintable, " ".join(redact(text).split())))[:300]


def _server_message(body: object) -> str:
    if isinstance(body, dict) and (inner := body.get("error") or body.get("message")):
        return _server_message(inner)
    return _quote(str(body or ""))


def _retry_after(header: str) -> float:
    """Seconds, from a number or a date."""
    try:
        return (
            float(header)
            if header.replace(".", "").isdigit()
            else parsedate_to_datetime(header).timestamp() - time.time()
        )
    except ValueError:
        return 0.0


def _setting(name: str, default: float) -> float:
    try:
        value = float(os.environ.get(name) or default)
    except ValueError:
        value = math.nan
    if not 0 < value <= 1e6:
        raise BadInput(f"{name} must be a number above 0 and at most 1000000.")
    return value


def _checked(url: str, source: str) -> str:
    """The messages never repeat the address, which may hold a secret."""
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        raise BadInput(f"{source} has a malformed host or port; write it like http://127.0.0.1:8080/v1.") from None
    if not usable or not url.isprintable() or not url.isascii() or " " in url:
        raise BadInput(f"{source} must be an http or https address, such as http://127.0.0.1:8080/v1.")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise BadInput(f"{source} may hold no password, query or fragment; put the server's key in SAYSO_API_KEY.")
    return url.rstrip("/")
