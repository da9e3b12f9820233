"""Reads the YAML files that users write, and says where in them a mistake is."""

import difflib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from .errors import BadInput

MAX_BYTES = 2_000_000
MAX_NODES = 200_000
MAX_DEPTH = 30

Parsed = TypeVar("Parsed", bound=BaseModel)


class Strict(BaseModel):
    """A part of a user's file. Keys may be in any letter case; an unknown one is answered with the valid ones."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        tidy = {_key(key): value for key, value in data.items()}
        if len(tidy) < len(data):
            raise ValueError("a key is given twice, in two spellings")
        for key in tidy:
            one_of(key, cls.model_fields, "key")
        return {key: value for key, value in tidy.items() if value is not None}


def one_of(word: str, choices: Iterable[str], what: str) -> str:
    """Return `word` if it is among the choices; otherwise raise a ValueError that lists them."""
    choices = list(choices)
    if word in choices:
        return word
    guess = "".join(f" Did you mean {match!r}?" for match in difflib.get_close_matches(word, choices, 1))
    raise ValueError(f"unknown {what} {word!r}.{guess} Choose from: {', '.join(choices)}")


def read_yaml(path: Path) -> Any:
    """The file's contents with every scalar as text, for a model to convert: `on` and `1e-2` mean what they say."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise BadInput(f"{path}: the file is larger than the limit of {MAX_BYTES:,} bytes.")
        root = yaml.compose(path.read_bytes(), yaml.BaseLoader)
        return None if root is None else _plain(root, iter(range(MAX_NODES)), 0)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}.") from None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise BadInput(f"{path}{line}: {error.problem}.") from None
    except yaml.YAMLError as error:
        raise BadInput(f"{path}: not UTF-8 text ({str(error).splitlines()[0]}).") from None
    except RecursionError:
        raise BadInput(f"{path}: nested more deeply than the limit of {MAX_DEPTH} levels.") from None


def parse(model: type[Parsed], data: Any, source: str) -> Parsed:
    """Validate `data`, reporting every mistake with its place in `source`."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise BadInput("\n".join(f"{source}: {_mistake(detail)}" for detail in error.errors())) from None


def _key(key: object) -> str:
    return str(key).strip().lower().replace("colour", "color").replace(" ", "_").replace("-", "_")


def _mistake(detail: Any) -> str:
    place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in detail["loc"]).lstrip(".")
    message = "expected keys with values" if detail["type"] == "model_type" else detail["msg"]
    if detail["type"] != "value_error" and isinstance(detail["input"], str):
        message += f", not {detail['input'][:40]!r}"
    return f"{place + ': ' if place else ''}{message.removeprefix('Value error, ').rstrip('.')}."


def _plain(node: yaml.Node, budget: Any, depth: int) -> Any:
    if depth > MAX_DEPTH:
        raise RecursionError
    if next(budget, None) is None:
        problem = f"expands to more than the limit of {MAX_NODES:,} values"
        raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)
    if isinstance(node, yaml.ScalarNode):
        return None if node.style is None and node.value in ("", "~", "null") else node.value
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item, budget, depth + 1) for item in node.value]
    mapping: dict[str, Any] = {}
    for key, value in node.value:
        if not isinstance(key.value, str) or key.value in mapping:
            problem = f"the key {key.value!r} is given twice" if isinstance(key.value, str) else "a key must be text"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        mapping[key.value] = _plain(value, budget, depth + 1)
    merged = mapping.pop("<<", None)
    return merged | mapping if isinstance(merged, dict) else mapping
