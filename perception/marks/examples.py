"""Choices that were tried, kept to be shown to a vision-language model again."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ConfigDict, TypeAdapter, ValidationError

from ...errors import BadInput
from .choice import Subtask

SHOWN = 2  # the most examples of one sort in a prompt


@dataclass(frozen=True)
class Example:
    __pydantic_config__ = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    subtask: Subtask
    choice: dict[str, str]
    """As the model is to write it."""
    picture: bytes = field(repr=False)
    """A PNG file: the marks, with the choice drawn on."""
    reason: str = ""
    """Why it failed, if it did."""


_JSON = TypeAdapter(Example)


class Examples:
    """The latest successes of each verb. With a `folder` they outlast the process, as a JSON file each."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._kept: dict[str, list[Example]] = {}
        if folder and folder.exists() and not folder.is_dir():
            raise BadInput(f"{folder} is not a folder, so examples cannot be kept in it.")
        for path in sorted(folder.glob("*.example.json"), key=lambda path: path.stat().st_mtime) if folder else ():
            try:
                self._remember(_JSON.validate_json(path.read_bytes()))
            except ValidationError as error:
                raise BadInput(f"{path} is not an example ({error.errors()[0]['msg']}). Remove it.") from None

    def like(self, subtask: Subtask) -> list[Example]:
        return self._kept.get(subtask.verb, [])

    def keep(self, example: Example) -> None:
        self._remember(example)
        if self._folder:
            text = _JSON.dump_json(example, indent=1)
            self._folder.mkdir(parents=True, exist_ok=True)
            part = self._folder / f"{hashlib.sha256(text).hexdigest()[:16]}.part"
            part.write_bytes(text)
            part.replace(part.with_suffix(".example.json"))

    def _remember(self, example: Example) -> None:
        self._kept[example.subtask.verb] = [*self.like(example.subtask), example][-SHOWN:]
