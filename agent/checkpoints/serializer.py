"""The graph's state as JSON, for a checkpointer. Nothing is pickled, and only Sayso's own classes are made again."""

import base64
import hashlib
import io
import json
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel

from ..state import TRANSIENT

PACKAGE = __name__.partition(".")[0]
FORMAT = "sayso"
"""The type that LangGraph stores beside the bytes. Sayso 0.3.1 wrote "json", which is plain data."""
_COLLECTIONS = {kind.__name__: kind for kind in (tuple, set, frozenset)}


class Serializer:
    """A LangGraph `serde`. It leaves out the fields of `TRANSIENT`, and raises `TypeError` for what it cannot keep.

    Arrays and pictures are kept in `folder`, each once, under the hash of its bytes. With none, they are in the JSON.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder

    def dumps_typed(self, obj: Any) -> tuple[str, bytes]:
        return FORMAT, json.dumps(self.encode(obj)).encode()

    def loads_typed(self, data: tuple[str, bytes]) -> Any:
        loaded = json.loads(data[1])
        return self.decode(loaded) if data[0] == FORMAT else loaded

    def encode(self, value: Any) -> Any:
        if value is None or type(value) in (bool, int, float, str):
            return value
        kind = f"{type(value).__module__}:{type(value).__name__}"
        match value:
            case Enum():
                return {"enum": kind, "of": value.name}
            case np.generic():
                return value.item()
            case list():
                return [self.encode(item) for item in value]
            case tuple() | set() | frozenset() if type(value).__name__ in _COLLECTIONS:
                return {"collection": type(value).__name__, "of": self.encode(list(value))}
            case dict():
                return {"pairs": [[self.encode(key), self.encode(item)] for key, item in value.items()]}
            case bytes():
                return {"bytes": self._keep(value)}
            case np.ndarray():
                np.save(file := io.BytesIO(), value, allow_pickle=False)
                return {"array": self._keep(file.getvalue())}
            case BaseException():  # LangGraph notes the error of a node that has failed
                return repr(value)
            case BaseModel() if kind.startswith(f"{PACKAGE}."):
                return {"model": kind, "of": value.model_dump(mode="json")}
            case _ if is_dataclass(value) and kind.startswith(f"{PACKAGE}."):
                kept = (f.name for f in fields(value) if f.init and f.name not in TRANSIENT.get(type(value), ()))
                return {"dataclass": kind, "of": {name: self.encode(getattr(value, name)) for name in kept}}
            case _ if kind == "langgraph.types:Interrupt":
                return {"interrupt": value.id, "of": self.encode(value.value)}
        raise TypeError(f"A checkpoint cannot hold a {kind}.")

    def decode(self, data: Any, former: Mapping[str, Any] = {}) -> Any:
        """`former` makes a value from the fields of a dataclass that an earlier release wrote, by that one's name."""
        match data:
            case list():
                return [self.decode(item, former) for item in data]
            case {"collection": name, "of": items}:
                return _COLLECTIONS[name](self.decode(items, former))
            case {"pairs": pairs}:
                return dict(self.decode(pairs, former))
            case {"bytes": name}:
                return self._fetch(name)
            case {"array": name}:
                return np.load(io.BytesIO(self._fetch(name)), allow_pickle=False)
            case {"enum": kind, "of": name} if issubclass(made := former.get(kind) or _own(kind), Enum):
                return made[name]
            case {"model": kind, "of": values} if issubclass(made := former.get(kind) or _own(kind), BaseModel):
                return made.model_validate(values)
            case {"dataclass": kind, "of": values} if kind in former or is_dataclass(_own(kind)):
                make = former.get(kind) or _own(kind)
                return make(**{name: self.decode(value, former) for name, value in values.items()})
            case {"interrupt": name, "of": value}:
                from langgraph.types import Interrupt

                return Interrupt(self.decode(value), name)
            case dict():
                raise ValueError(f"{str(data)[:80]} is not data")
        return data

    def _keep(self, content: bytes) -> str:
        if self._folder is None:
            return base64.b64encode(content).decode()
        path = self._folder / hashlib.blake2b(content, digest_size=12).hexdigest()
        if not path.exists():
            self._folder.mkdir(exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self._folder, suffix=".part", delete=False) as part:
                part.write(content)
            Path(part.name).replace(path)
        return path.name

    def _fetch(self, name: str) -> bytes:
        return base64.b64decode(name) if self._folder is None else (self._folder / Path(name).name).read_bytes()


class ByReference:
    """A `serde` for checkpoints that stay in the process. The state's values never change, so none is copied."""

    def dumps_typed(self, obj: Any) -> tuple[str, Any]:
        return "reference", obj

    def loads_typed(self, data: tuple[str, Any]) -> Any:
        return data[1]


def _own(kind: str) -> Any:
    """A class that one of Sayso's modules defines. Nothing is imported."""
    module, _, name = kind.partition(":")
    found = getattr(sys.modules.get(module), name, None)
    if not isinstance(found, type) or found.__module__.partition(".")[0] != PACKAGE:
        raise ValueError(f"{kind} is not one of Sayso's kinds of value")
    return found
