"""The user's folder. A try is on disk before the next begins, and a file is replaced only once it is whole."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ...errors import BadInput
from ...runtime.store import locked, replacing
from ...skills.tuning.practice import FILE, MAX_TRIES, Log, Try, read_log
from .curve import draw_curve

CURVE = "curve.png"


@contextmanager
def open_folder(folder: Path, robot: str) -> Iterator[tuple[Try, ...]]:
    """The tries so far. A folder that holds anything but practice is refused, so nothing else is ever overwritten."""
    begun = (folder / FILE).is_file()
    if folder.exists() and not begun and (folder.is_file() or any(p.name != f"{FILE}.part" for p in folder.iterdir())):
        raise BadInput(f"{folder} is in use for something other than practice. Give another --out.")
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder, "practice"):
        yield read_log(folder, robot).tries if (folder / FILE).is_file() else ()


def save_tries(folder: Path, robot: str, tries: Sequence[Try]) -> None:
    if len(tries) > MAX_TRIES:
        raise BadInput(f"{folder} is full: the limit is {MAX_TRIES:,} tries. Give another --out.")
    with replacing(folder / FILE, durable=True) as file:
        file.write(Log(robot=robot, tries=tuple(tries)).model_dump_json().encode() + b"\n")


def save_curve(folder: Path, tries: Sequence[Try]) -> None:
    with replacing(folder / CURVE) as file:
        draw_curve(tries).save(file, "PNG")
