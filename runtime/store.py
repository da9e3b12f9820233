"""The folder of a run or an evaluation: making it, writing its files whole, and reading its records back."""

import fcntl
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

from ..errors import BadInput

PLAN, EPISODES, SUMMARY = "config.json", "episodes.jsonl", "summary.json"
RECORD, REPORT, CLIP, PICTURES = "record.json", "report.html", "clip.gif", "pictures"
FORMAT = 1
Record = dict[str, Any]
Pictures = dict[str, bytes]
"""JPEG files by name. A name comes from the picture's content, so episodes that saw the same share a file."""
Key = tuple[str, int]
"""A task's name and a seed."""


def check_usable(folder: Path | None) -> None:
    """Whether `new_folder` could make it, and would overwrite nothing."""
    if folder and folder.exists() and (not folder.is_dir() or any(p.name != f"{PLAN}.part" for p in folder.iterdir())):
        raise BadInput(f"{folder} is already in use, and nothing is ever overwritten. Give another --out.")
    wanted = (folder or Path("runs")).absolute()
    nearest = next(path for path in (wanted, *wanted.parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise BadInput(f"{nearest} is not a folder that can be written to. Give another --out.")


def new_folder(given: Path | None, label: str = "") -> Path:
    """`given`, or else a folder under ./runs named for the time."""
    if given:
        given.mkdir(parents=True, exist_ok=True)
        return given
    stem = "-".join(filter(None, [time.strftime("%Y%m%d-%H%M%S"), label]))
    Path("runs").mkdir(exist_ok=True)
    folder, attempts = Path("runs", stem), count(2)
    while True:
        with suppress(FileExistsError):
            folder.mkdir()
            return folder
        folder = Path("runs", f"{stem}-{next(attempts)}")


@contextmanager
def reserved(given: Path | None) -> Iterator[None]:
    """Keep `--out` for this process alone, from before anything moves. If nothing is saved, no folder is left."""
    check_usable(given)
    if given is None:
        yield
        return
    existed = given.exists()
    with locked(new_folder(given), "command"):
        check_usable(given)  # another process may have come and gone
        try:
            yield
        finally:
            if not existed:
                with suppress(OSError):
                    given.rmdir()


def write_json(path: Path, value: Any) -> None:
    with replacing(path) as file:
        file.write(json.dumps(value, indent=1).encode() + b"\n")


def write_pictures(folder: Path, pictures: Pictures) -> None:
    for name, picture in pictures.items():
        if not (path := folder / PICTURES / name).exists():
            path.parent.mkdir(exist_ok=True)
            with replacing(path) as file:
                file.write(picture)


def write_problems(folder: Path, record: Record) -> None:
    """What the planner was given in each turn, as files that any PDDL planner reads."""
    for number, turn in enumerate(record["turns"], 1):
        for part, text in (turn.get("pddl") or {}).items():
            with replacing(folder / f"turn-{number}-{part}.pddl") as file:
                file.write(text.encode())


@contextmanager
def replacing(path: Path, durable: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole."""
    part = path.with_name(f"{path.name}.part")
    with writing(path):
        file = part.open("wb")
        try:
            with file:
                yield file
                file.flush()
                if durable:
                    os.fsync(file.fileno())
            part.replace(path)
        finally:
            part.unlink(missing_ok=True)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a full disk or a read-only folder into a clear error."""
    try:
        yield
    except OSError as error:
        raise BadInput(f"{path} could not be written: {error.strerror}. What was saved before is intact.") from None


def read_episodes(folder: Path) -> Iterator[Record]:
    """One at a time."""
    return (record for _, record in Saved(folder))


class Saved:
    """The records of an evaluation or a run, from its folder or its file. None is kept in memory."""

    def __init__(self, path: Path) -> None:
        self._file = next((file for file in (path / EPISODES, path / RECORD, path) if file.is_file()), path)
        if not self._file.is_file():
            raise BadInput(f"{path} holds no {EPISODES} or {RECORD}. Give the folder of an evaluation or a run.")
        self.path, self.folder, self.is_evaluation = path, self._file.parent, self._file.suffix == ".jsonl"

    def __iter__(self) -> Iterator[tuple[int, Record]]:
        """Each with its byte offset. Left out are a cut-off last line, and an error whose episode was run again."""
        if not self.is_evaluation:
            yield 0, self.at(0)
            return
        errors: dict[Key, int] = {}
        with self._file.open("rb") as file:
            offset = 0
            for number, line in enumerate(file, 1):
                if line.endswith(b"\n"):
                    record = _parse_record(line, f"{self._file}, line {number}")
                    errors.pop(key := (record["task"], record["seed"]), None)
                    if record.get("error"):
                        errors[key] = offset
                    else:
                        yield offset, record
                offset += len(line)
        yield from ((offset, self.at(offset)) for offset in errors.values())

    def at(self, offset: int) -> Record:
        with self._file.open("rb") as file:
            file.seek(offset)
            return _parse_record(file.readline() if self.is_evaluation else file.read(), str(self._file))


def _parse_record(text: bytes, source: str) -> dict[str, Any]:
    try:
        record = json.loads(text)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict) or not {"task", "seed", "success", "config", "turns"} <= record.keys():
        raise BadInput(f"{source}: this is not the record of an episode.")
    if record.get("format") != FORMAT:
        raise BadInput(f"{source}: the record has format {record.get('format')}, and this Sayso reads format {FORMAT}.")
    return record


@contextmanager
def locked(folder: Path, what: str) -> Iterator[None]:
    """Keep other processes out of the folder. The lock goes with the process, however that ends."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BadInput(f"{folder}: another {what} is running there. Wait, or give another --out.") from None
        yield
    finally:
        os.close(handle)


def read_plan(folder: Path) -> dict[str, Any] | None:
    """The configuration of the evaluation in the folder, if there is one."""
    try:
        plan = json.loads((folder / PLAN).read_bytes())
    except (OSError, ValueError):
        return None
    return plan if isinstance(plan, dict) and {"suite", "hashes"} <= plan.keys() else None
