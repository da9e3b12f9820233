"""Appends to an evaluation's episodes.jsonl, so that an evaluation that is killed can be resumed.

A finished episode is on disk before the next is counted.
"""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ...errors import BadInput
from ...runtime import store
from ...runtime.provenance import differences
from ...runtime.store import EPISODES, PLAN, Key, Pictures, Record


class EpisodeLog:
    """An evaluation's episodes so far. Only their byte offsets in the file are kept in memory."""

    def __init__(self, folder: Path, retry_errors: bool) -> None:
        self._folder, self._path = folder, folder / EPISODES
        self._offsets: dict[Key, int] = {}
        with store.writing(self._path), self._path.open("a+b") as file:
            for offset, record in store.Saved(folder):
                if not (retry_errors and record.get("error")):
                    self._offsets[record["task"], record["seed"]] = offset
            file.seek(0)
            file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))  # drops a cut-off last line

    def __len__(self) -> int:
        return len(self._offsets)

    def __contains__(self, key: Key) -> bool:
        return key in self._offsets

    def add(self, record: Record, pictures: Pictures) -> None:
        store.write_pictures(self._folder, pictures)
        with store.writing(self._path), self._path.open("ab") as file:
            self._offsets[record["task"], record["seed"]] = file.tell()
            file.write(json.dumps(record).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())

    def put_in_order(self, keys: Sequence[Key]) -> None:
        """The last thing done to a log: its file then shows nothing of the order in which workers finished."""
        with self._path.open("rb") as file, store.replacing(self._path, durable=True) as ordered:
            for key in keys:
                file.seek(self._offsets[key])
                ordered.write(file.readline())


@contextmanager
def open_log(folder: Path, plan: dict[str, Any], retry_errors: bool = False) -> Iterator[EpisodeLog]:
    """Begin an evaluation in an empty folder, or carry on with one that has the same plan."""
    with store.locked(folder, "evaluation"):
        _keep_plan(folder, plan)
        yield EpisodeLog(folder, retry_errors)


def _keep_plan(folder: Path, plan: dict[str, Any]) -> None:
    """Write config.json, unless the folder holds episodes that were run under another plan."""
    earlier = store.read_plan(folder)
    if earlier is None:
        store.check_usable(folder)
    elif _binding(earlier) != _binding(plan) and (folder / EPISODES).exists() and (folder / EPISODES).stat().st_size:
        changes = "; ".join(differences(earlier, plan)) or "it is from another version of Sayso"
        raise BadInput(f"{folder} holds an evaluation with a different configuration ({changes}). Give another --out.")
    store.write_json(folder / PLAN, plan)


def _binding(plan: dict[str, Any]) -> dict[str, Any]:
    """Time-outs may be raised to retry what they cut off. Each record has its own."""
    return {key: value for key, value in plan.items() if key != "timeouts"}
