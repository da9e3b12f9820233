"""Writes the pictures of `see` and `ground`, and never over a file."""

import os
from pathlib import Path
from typing import Any

from PIL import Image

from ..errors import BadInput
from ..runtime.store import check_usable, write_json


def check_free(path: Path | None, option: str, *beside: str) -> None:
    """`beside` are the endings of the files that go with it."""
    if path is None:
        return check_usable(None)
    if path.suffix.lower() != ".png":
        raise BadInput(f"{option} {path}: give a file whose name ends in .png.")
    for each in (path, *map(path.with_suffix, beside)):
        if os.path.lexists(each):
            raise BadInput(f"{each} exists, and nothing is ever overwritten. Give another {option}.")
    return check_usable(path)


def save(picture: Image.Image, path: Path, record: dict[str, Any] | None = None) -> None:
    """The record goes beside it, as JSON."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        picture.save(file, "PNG")
    if record:
        write_json(path.with_suffix(".json"), record)
