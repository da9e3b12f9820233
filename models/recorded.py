"""Any model, with a record of every call, a reply cache on disk and a budget."""

import hashlib
import json
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from ..errors import BadInput, Unreachable
from .images import data_url
from .protocol import Model, Prompt, Reply, Scores, Vocabulary

Answer = TypeVar("Answer", Scores, Reply)
_JSON: dict[type, TypeAdapter[Any]] = {Scores: TypeAdapter(Scores), Reply: TypeAdapter(Reply)}


class OverBudget(RuntimeError):
    """The allowed calls or tokens are spent."""


class Budget:
    """Limits that several models and threads may share. None is no limit.

    A call's tokens are known only when it ends, so calls already under way may overshoot `max_tokens`.
    """

    def __init__(self, max_calls: int | None = None, max_tokens: int | None = None) -> None:
        self.max_calls, self.max_tokens = max_calls, max_tokens
        self.calls = self.tokens = 0
        self._lock = threading.Lock()

    def reset(self) -> None:
        with self._lock:
            self.calls = self.tokens = 0

    def start_call(self) -> None:
        with self._lock:
            if self.max_calls is not None and self.calls >= self.max_calls:
                raise OverBudget(f"The limit of {self.max_calls} model calls is reached.")
            if self.max_tokens is not None and self.tokens >= self.max_tokens:
                raise OverBudget(f"The limit of {self.max_tokens} tokens is reached.")
            self.calls += 1

    def spend(self, tokens: int) -> None:
        with self._lock:
            self.tokens += tokens


class Recorded:
    """A `Model` that appends a JSON-able entry to `log` for each call, failed ones included.

    An entry has model, kind ("score" or "write"), name, preamble, prompt, images (data URLs), cached, seconds,
    input_tokens and output_tokens; then options, probabilities and evidence, or reply and readings; or else error.
    Cached replies count against the budget, so that a repeated run stops where the first did.
    """

    def __init__(
        self, model: Model, log: list[dict[str, Any]], budget: Budget | None = None, cache: Path | None = None
    ) -> None:
        self.model, self.log, self.budget = model, log, budget or Budget()
        self._cache = cache

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def tuned(self) -> bool:
        return self.model.tuned

    def score(self, prompt: Prompt, options: Sequence[str]) -> Scores:
        entry = {"model": self.name} | request(prompt, options)
        return self._call(Scores, entry, None, lambda: self.model.score(prompt, options))

    def write(self, prompt: Prompt, vocabulary: Vocabulary | None = None) -> Reply:
        entry = {"model": self.name} | request(prompt)
        return self._call(Reply, entry, vocabulary, lambda: self.model.write(prompt, vocabulary))

    def _call(
        self, kind: type[Answer], entry: dict[str, Any], vocabulary: Vocabulary | None, ask: Callable[[], Answer]
    ) -> Answer:
        self.budget.start_call()
        path, started = self._path(entry, vocabulary), time.perf_counter()
        answer = _read_cached(kind, path) if path else None
        entry |= {"cached": answer is not None, "input_tokens": 0, "output_tokens": 0}
        try:
            answer = answer or ask()
            entry |= _fields(answer)
        except Unreachable as error:
            entry["error"] = str(error)
            raise
        finally:
            self.log.append(entry | {"seconds": round(time.perf_counter() - started, 4)})
        self.budget.spend(answer.usage.input_tokens + answer.usage.output_tokens)
        if path and not entry["cached"]:
            write_atomically(_JSON[kind].dump_json(answer, indent=1), path)
        return answer

    def _path(self, entry: dict[str, Any], vocabulary: Vocabulary | None) -> Path | None:
        """A model's `identity`, where it has one, tells apart those of one name: by server, or by weights."""
        if self._cache is None:
            return None
        key = [getattr(self.model, "identity", self.name), entry, vocabulary and asdict(vocabulary)]
        return self._cache / f"{hashlib.sha256(json.dumps(key).encode()).hexdigest()}.json"


def request(prompt: Prompt, options: Sequence[str] | None = None) -> dict[str, Any]:
    """The part of a log entry that says what was asked."""
    asked = {"kind": "write" if options is None else "score", "name": prompt.name, "preamble": prompt.preamble}
    asked |= {"prompt": prompt.text, "images": [data_url(png) for png in prompt.images]}
    return asked if options is None else asked | {"options": list(options)}


def answer_of(kind: type[Answer], entry: dict[str, Any]) -> Answer:
    """What a logged call returned. If it failed, it fails again."""
    if "error" in entry:
        raise Unreachable(entry["error"])
    return _JSON[kind].validate_python(entry | {"text": entry.get("reply"), "usage": entry})


def _fields(answer: Scores | Reply) -> dict[str, Any]:
    fields = _JSON[type(answer)].dump_python(answer, mode="json")
    usage = fields.pop("usage")
    return {"reply" if name == "text" else name: value for name, value in fields.items()} | usage


def _read_cached(kind: type[Answer], path: Path) -> Answer | None:
    try:
        return _JSON[kind].validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return None


def write_atomically(content: bytes, path: Path) -> None:
    """Write, then rename, so that another process sees all of the file or none."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".part", delete=False) as file:
            file.write(content)
        Path(file.name).replace(path)
    except OSError as error:
        raise BadInput(f"Cannot write to the reply cache {path.parent}: {error.strerror}.") from None
