"""Keeps converted objects in the user's cache folder, under a hash of all that went into them."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ...errors import BadInput
from ..scene import Item
from .conversion import SHAPE, Asset, convert
from .reading import Sources

VERSION = 1
"""Raise it when a conversion would come out differently."""


def converted(item: Item) -> Asset:
    """The item's mesh or URDF, converted when it is first seen, and again if any file of it changes."""
    path = Path(item.urdf or item.mesh or "")
    root = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "sayso", "meshes").absolute()
    options = repr((VERSION, path.suffix, bool(item.urdf), item.size, item.scale, item.up)).encode()
    index = root / f"{_digest([options, Sources().read(path)])}.json"  # the other files that it names

    def folder(names: list[str]) -> Path:
        return root / _digest([index.name.encode(), *(_content(path.parent / name) for name in names)])

    with suppress(OSError, ValueError):
        return Asset.read(folder(json.loads(index.read_bytes())))
    try:
        root.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=root) as scratch:  # several workers may convert the same file at once
            draft, listing, sources = Path(scratch, "asset"), Path(scratch, "index"), Sources()
            draft.mkdir()
            convert(path, item, sources, draft)
            names = [os.path.relpath(each.resolve(), path.parent.resolve()) for each in sources.paths[1:]]
            listing.write_text(json.dumps(names))
            (kept := folder(names)).mkdir(exist_ok=True)
            for file in sorted(draft.iterdir(), key=lambda file: file.name == SHAPE):
                file.replace(kept / file.name)
            listing.replace(index)
    except OSError as error:
        raise BadInput(f"{path} cannot be converted in {root}: {error.strerror}. Set XDG_CACHE_HOME") from None
    return Asset.read(kept)


def _content(path: Path) -> bytes:
    try:
        return Sources().read(path)
    except BadInput:
        return b""


def _digest(contents: list[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in contents)).hexdigest()[:24]
