"""Reads the YAML files that users write, and says where in them a mistake is."""

import difflib
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from yaml.parser import ParserError
from yaml.reader import ReaderError
from yaml.scanner import ScannerError

from .errors import BadInput

MAX_BYTES = 2_000_000
"""Of a YAML file."""
MAX_NODES = 200_000
MAX_DEPTH = 30
MAX_EXPANDED = 20_000_000
"""Characters, once aliases or variables are expanded."""
MAX_SHAPE_BYTES = 50_000_000
"""Of a mesh or a URDF."""

_PLAINER = {"model_type": "expected keys with values", "tuple_type": "expected a list, in square brackets"}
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
    guess = "".join(f" Did you mean {match!r}?" for match in difflib.get_close_matches(word, choices, 1, 0.65))
    raise ValueError(f"unknown {what} {word!r}.{guess} Choose from: {', '.join(choices)}")


def given_one_of(word: str, choices: Iterable[str], what: str, prefix: str = "") -> str:
    """`one_of`, for an argument that the user gave: the error is a BadInput, fit to show."""
    try:
        return one_of(word, choices, what)
    except ValueError as error:
        raise BadInput(f"{prefix}{error}.") from None


def spelt(name: str, choices: Iterable[str], what: str) -> str:
    """The choice that is `name` but for letter case, spacing and "grey"."""
    if name in (choices := list(choices)):
        return name
    spellings = {_spelling(choice): choice for choice in choices}
    return spellings[one_of(_spelling(name), spellings, what)]


def shipped_or_own(name: str | Path, shipped: Path, folder: Path = Path()) -> Path:
    """The file in `shipped` that has that name, in any letter case, or else the user's own in `folder`."""
    files = {path.stem: path for path in shipped.glob("*.yaml")} if isinstance(name, str) else {}
    key = str(name) if (folder / name).is_file() else str(name).lower()
    return files.get(key, folder / name)


def check_size(path: Path, most: int) -> None:
    if not path.is_file():
        raise BadInput(f"{path}: {'this is not a file' if path.exists() else 'there is no such file'}.")
    if path.stat().st_size > most:
        raise BadInput(f"{path}: the file is larger than the limit of {most // 10**6} MB.")


def read_yaml(path: Path) -> Any:
    """The file's contents with every scalar as text, for a model to convert: `on` and `1e-2` mean what they say."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise BadInput(f"{path}: the file is larger than the limit of {MAX_BYTES:,} bytes.")
        _check_limits(content)
        root = yaml.compose(content, yaml.BaseLoader)
        return None if root is None else _plain(root, _Budget(), 0)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}.") from None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        hint = " Text that holds punctuation needs quotes round it." * isinstance(error, ParserError | ScannerError)
        raise BadInput(f"{path}{line}: {error.problem}.{hint}") from None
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
    message: str = _PLAINER.get(detail["type"]) or detail["msg"]
    if detail["type"] != "value_error" and isinstance(detail["input"], str):
        message += f", not {detail['input'][:40]!r}"
    return f"{place + ': ' if place else ''}{message.removeprefix('Value error, ').rstrip('.')}."


def _spelling(name: str) -> str:
    return " ".join(name.casefold().replace("grey", "gray").split())


class _Budget:
    """Counts what a file expands to, since a few aliases can stand for billions of values."""

    def __init__(self) -> None:
        self._values = self._characters = 0

    def spend(self, place: Any, values: int = 1, characters: int = 0) -> None:
        self._values, self._characters = self._values + values, self._characters + characters
        if self._values > MAX_NODES or self._characters > MAX_EXPANDED:
            problem = f"expands to more than the limit of {MAX_NODES:,} values or {MAX_EXPANDED:,} characters"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=place)


def _check_limits(content: bytes) -> None:
    """Refuse too much at once, since PyYAML's own parser would take many seconds. What is malformed is left to that."""
    budget, depth = _Budget(), 0
    with suppress(ScannerError, ParserError, ReaderError):
        for event in yaml.parse(content, yaml.CBaseLoader):
            budget.spend(event.start_mark, isinstance(event, yaml.NodeEvent))
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH + 1:
                raise RecursionError


def _text(node: yaml.Node, budget: _Budget, values: int = 1) -> str:
    """Text that looks the same is made the same: split accents, no-break spaces, and JSON's pairs of escapes."""
    budget.spend(node.start_mark, values, len(node.value))
    whole = node.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return unicodedata.normalize("NFC", whole).replace("\N{NO-BREAK SPACE}", " ")


def _plain(node: yaml.Node, budget: _Budget, depth: int) -> Any:
    """The node as dicts, lists, text and None."""
    if depth > MAX_DEPTH:
        raise RecursionError
    if isinstance(node, yaml.ScalarNode):
        text = _text(node, budget)
        return None if node.style is None and text in ("", "~", "null") else text
    budget.spend(node.start_mark)
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item, budget, depth + 1) for item in node.value]
    mapping: dict[str, Any] = {}
    for key, value in node.value:
        name = _text(key, budget, 0) if isinstance(key, yaml.ScalarNode) else None
        if name is None or name in mapping:
            problem = "a key must be text" if name is None else f"the key {name!r} is given twice"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        mapping[name] = _plain(value, budget, depth + 1)
    merged = mapping.pop("<<", None) or []  # YAML's merge key: a mapping, or several, of which the first wins
    for inherited in merged if isinstance(merged, list) else [merged]:
        if not isinstance(inherited, dict):
            raise yaml.MarkedYAMLError(
                problem="`<<` takes keys with values, or a list of such", problem_mark=node.start_mark
            )
        mapping = inherited | mapping
    return mapping
