"""The context as JSON, for a checkpoint. Nothing is pickled, and only Sayso's own kinds of value are made again."""

import hashlib
import io
import json
import sys
from contextlib import suppress
from dataclasses import MISSING, Field, fields, is_dataclass
from enum import Enum
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel

from ..context import Context
from .migration import MOVED, migrated

PACKAGE = __name__.partition(".")[0]
DROPPED = ("script", "samples", "attempt", "frames", "views")
"""Fields that the next look makes again, or that cannot outlive the process."""
_COLLECTIONS = {kind.__name__: kind for kind in (tuple, set, frozenset)}


class Snapshots:
    """Arrays and pictures are kept in `folder`, each once, under the hash of its bytes."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def take(self, context: Context, **more: Any) -> str:
        """Every field that the context starts without and that is data, whatever fields it comes to have."""
        more |= {"calls": context.calls, "taken_at": context.arm.taken_at}
        return json.dumps({"context": self._optional(context), "more": self.encode(more)})

    def restore(self, context: Context, snapshot: str) -> dict[str, Any]:
        """Returns what else was given to `take`."""
        saved = json.loads(snapshot)
        for name, value in saved["context"].items():
            setattr(context, name, self.decode(value))
        more = self.decode(saved["more"])
        context.calls[:], context.arm.taken_at = more.pop("calls"), more.pop("taken_at")
        return more

    def encode(self, value: Any) -> Any:
        kind = f"{type(value).__module__}:{type(value).__name__}"
        match value:
            case Enum():
                return {"enum": kind, "of": value.name}
            case np.generic():
                return value.item()
            case None | bool() | int() | float() | str():
                return value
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
            case BaseModel():
                return {"model": kind, "of": value.model_dump(mode="json")}
            case _ if is_dataclass(value) and kind.startswith(f"{PACKAGE}."):
                needed = {f.name: self.encode(getattr(value, f.name)) for f in fields(value) if _is_needed(f)}
                return {"dataclass": kind, "of": needed | self._optional(value)}
        raise TypeError(f"{kind} is not data")

    def decode(self, data: Any) -> Any:
        match data:
            case list():
                return [self.decode(item) for item in data]
            case {"collection": name, "of": items}:
                return _COLLECTIONS[name](self.decode(items))
            case {"pairs": pairs}:
                return dict(self.decode(pairs))
            case {"bytes": name}:
                return (self._folder / Path(name).name).read_bytes()
            case {"array": name}:
                return np.load(self._folder / Path(name).name, allow_pickle=False)
            case {"enum": kind, "of": name} if issubclass(made := _own(kind), Enum):
                return made[name]
            case {"model": kind, "of": values} if issubclass(made := _own(kind), BaseModel):
                return made.model_validate(values)
            case {"dataclass": kind, "of": values} if kind in MOVED:
                return migrated(kind, {name: self.decode(value) for name, value in values.items()})
            case {"dataclass": kind, "of": values} if is_dataclass(_own(kind)):
                return _own(kind)(**{name: self.decode(value) for name, value in values.items()})
            case dict():
                raise ValueError(f"{str(data)[:80]} is not data")
        return data

    def _optional(self, value: Any) -> dict[str, Any]:
        """Those of a dataclass's fields that have a default and hold data."""
        kept = {}
        for field in fields(value):
            if field.init and not _is_needed(field) and field.name not in DROPPED:
                with suppress(TypeError):
                    kept[field.name] = self.encode(getattr(value, field.name))
        return kept

    def _keep(self, content: bytes) -> str:
        path = self._folder / hashlib.blake2b(content, digest_size=12).hexdigest()
        if not path.exists():
            self._folder.mkdir(exist_ok=True)
            path.with_suffix(".part").write_bytes(content)
            path.with_suffix(".part").replace(path)
        return path.name


def _is_needed(field: Field[Any]) -> bool:
    return field.init and field.default is MISSING and field.default_factory is MISSING


def _own(kind: str) -> Any:
    """A class that one of Sayso's modules defines. Nothing is imported."""
    module, _, name = kind.partition(":")
    found = MOVED.get(kind) or getattr(sys.modules.get(module), name, None)
    if not isinstance(found, type) or found.__module__.partition(".")[0] != PACKAGE:
        raise ValueError(f"{kind} is not one of Sayso's kinds of value")
    return found
