"""A server that a model answers from: which key it may be sent, how often to try, and what to say when it fails."""

import math
import os
import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from email.utils import parsedate_to_datetime
from types import ModuleType
from typing import Any, TypeVar
from urllib.parse import urlsplit

from ..errors import BadInput, Unreachable

T = TypeVar("T")
TRIES = 3
FIRST_WAIT_SECONDS = 0.5
LONGEST_WAIT_SECONDS = 30
_KEYS = ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "SAYSO_API_KEY")


class Rejected(Unreachable):
    """The server answered with an HTTP error."""

    def __init__(self, message: str, status: int, detail: str) -> None:
        super().__init__(message)
        self.status, self.detail = status, detail

    def concerns(self, parameter: str) -> bool:
        return self.status in (400, 403, 422) and parameter in self.detail.lower()


class Endpoint:
    """`sdk` is the openai or anthropic package, whose errors have the same names. `home` is the provider's own URL.

    The provider's key goes only to the provider, or to the address in the provider's own variable. Another server
    gets SAYSO_API_KEY. Retries are made here, since an SDK may sleep for as long as any server tells it to.
    """

    def __init__(self, sdk: ModuleType, model: str, base_url: str | None, home: str) -> None:
        prefix = sdk.__name__.upper()
        configured = os.environ.get(f"{prefix}_BASE_URL", "").rstrip("/")
        if base_url is None:
            self.url = _checked(configured or home, f"{prefix}_BASE_URL")
        else:
            self.url = _checked(base_url, "--base-url")
        self.name = f"{sdk.__name__}:{model}"
        self.at_home = urlsplit(self.url)[:2] == urlsplit(home)[:2]
        self._key_name = f"{prefix}_API_KEY" if self.at_home or self.url == configured else "SAYSO_API_KEY"
        self._sdk, self._rejected = sdk, set[str]()
        self.timeout = _setting("SAYSO_TIMEOUT", 120)
        self.max_output_tokens = math.ceil(_setting("SAYSO_MAX_OUTPUT_TOKENS", 16_000 if self.at_home else 2048))

    def client_options(self) -> dict[str, Any]:
        key = os.environ.get(self._key_name, "").strip()
        if not key and self.at_home:
            raise self.failure(f"needs a key: set {self._key_name}.")
        if not (key.isascii() and key.isprintable()):
            raise self.failure(f"cannot be sent {self._key_name}, which holds characters that no key has.")
        return {
            "api_key": key or "none",
            "base_url": self.url,
            "timeout": self.timeout,
            "max_retries": 0,
            "http_client": self._sdk.DefaultHttpxClient(follow_redirects=False),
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

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Wraps code that takes a response apart: the SDKs hand over whatever the server sent, unchecked."""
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


def redact(text: str) -> str:
    """Without any key. Short ones are placeholders, such as "none", and would match ordinary words."""
    for name in _KEYS:
        if len(key := os.environ.get(name, "").strip()) >= 8:
            text = text.replace(key, f"[{name}]")
    return text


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
