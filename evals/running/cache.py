"""Whole episodes, kept so that an evaluation that is repeated need not run them again.

Only an episode whose every input can be hashed is kept. A plugin may read anything, a hosted or local model may change
under its name, and a URDF names further files: with those, only model replies are reused.
"""

import base64
import hashlib
import json
import os
import platform
from pathlib import Path

from ...models.recorded import write_atomically
from ...runtime.plugins import load_plugins
from ...runtime.provenance import files_in, hash_files, package_files
from ...runtime.settings import REFERENCE, Settings
from ...runtime.store import Pictures, Record
from ..tasks import Task


class EpisodeCache:
    """Keyed by the machine too, or the address of the Ray `cluster`, since their arithmetic may differ."""

    def __init__(self, settings: Settings, cluster: str | None = None) -> None:
        self._prompts = settings.prompts
        self._folder = settings.cache / "episodes" if settings.cache and _is_self_contained(settings) else None
        self._times_at_start = self._change_times()
        machine = cluster or platform.node(), os.environ.get("CUDA_VISIBLE_DEVICES")
        inputs = self._folder and [settings.config(), hash_files(self._files()), machine]
        self._inputs = json.dumps(inputs, sort_keys=True)

    def get(self, task: Task, seed: int) -> tuple[Record, Pictures] | None:
        if (path := self._path(task, seed)) is None:
            return None
        try:
            kept = json.loads(path.read_bytes())
            pictures = {name: base64.b64decode(text) for name, text in kept["pictures"].items()}
            return kept["record"] | {"cached": True}, pictures
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def put(self, task: Task, seed: int, record: Record, pictures: Pictures) -> None:
        """Once a file has been edited, there is no telling which version a worker has read."""
        path = self._path(task, seed)
        if path and not record["error"] and self._change_times() == self._times_at_start:
            encoded = {name: base64.b64encode(picture).decode() for name, picture in pictures.items()}
            write_atomically(json.dumps({"record": record, "pictures": encoded}).encode(), path)

    def _path(self, task: Task, seed: int) -> Path | None:
        if self._folder is None or any(item.mesh or item.urdf for item in task.scene.objects):
            return None
        return self._folder / f"{hashlib.sha256(repr((self._inputs, task, seed)).encode()).hexdigest()}.json"

    def _files(self) -> list[Path]:
        return [*package_files(), *(files_in(self._prompts) if self._prompts else [])]

    def _change_times(self) -> list[tuple[Path, int]] | None:
        try:
            return [(path, path.stat().st_ctime_ns) for path in self._files()] if self._folder else []
        except FileNotFoundError:
            return None


def _is_self_contained(settings: Settings) -> bool:
    """Whether the run reads nothing but Sayso's own files, the pinned base models, the prompts and the task."""
    embedded = settings.model in ("embedded", REFERENCE) and settings.vlm == "embedded"
    paths = [name for name, value in vars(settings).items() if isinstance(value, Path)]
    own_files = load_plugins(settings.plugins) or Path(settings.robot).is_file() or set(paths) - {"prompts", "cache"}
    return embedded and not settings.plugins and not own_files
