"""Writes a self-contained HTML page that lists episodes.

Jinja escapes and lays out everything. An episode's detail is then packed, and the page unpacks it when it is opened.
"""

import base64
import gzip
import hashlib
import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2

from ...runtime.provenance import digest
from ...runtime.store import PICTURES, Record, Saved, replacing
from ..judging.judge import STILL
from ..summary import outcome
from .maps import Maps
from .timeline import moments

TEMPLATES = Path(__file__).with_name("templates")
MAX_LISTED = 5000
UNPACKED = 10
"""So many episodes are plain HTML, which needs no script to be read."""
TEXT_BYTES, PICTURE_BYTES = 10_000_000, 14_000_000
"""The page's room for the episodes' details, and for their pictures."""
_PNG = "data:image/png;base64,"


@dataclass(frozen=True)
class Row:
    """An entry in the page's list."""

    task: str | None
    seed: int
    facets: dict[str, list[str]]
    """For each filter, the values that select it."""
    words: str
    """What a search looks through."""
    shown: Record
    """What the page's template needs."""

    @property
    def key(self) -> str:
        """Its name in the page's address, which depends on no other episode."""
        return f"{self.task or 'run'}/{self.seed}"

    @property
    def anchor(self) -> str:
        return f"episode={quote(self.key, errors='replace')}"


def words_of(*records: Record) -> str:
    """Each word once, from the names, the cause, and every turn's instruction, reply and steps."""
    texts = []
    for record in records:
        texts += [record["task"], record.get("group"), f"seed {record['seed']}", record.get("error")]
        texts += [(record.get("failure") or {}).get("evidence")]
        for turn in record["turns"]:
            texts += [turn["instruction"], turn["reply"], turn["status"]]
            texts += [f"{step['call']} {step['outcome']}" for step in turn["steps"]]
    return " ".join(dict.fromkeys(" ".join(filter(None, texts)).lower().split()))


def replay_command(record: Record, saved: Saved) -> str:
    """It works from any folder."""
    which = ["--task", str(record["task"]), "--seed", str(record["seed"])] if saved.is_evaluation else []
    return shlex.join(["sayso", "replay", str(saved.path.resolve()), *which])


def base64_text(content: bytes) -> str:
    return base64.b64encode(content).decode()


class Page:
    """Hands a template the pictures and preambles that the episodes of these `sources` name, while there is room."""

    def __init__(self, *sources: Saved) -> None:
        self._sources, self._text_room, self._picture_room = sources, TEXT_BYTES, PICTURE_BYTES
        self._named: set[str] = set()
        self._waiting: list[tuple[str, str]] = []
        self.pictures_left_out = 0

    def write(self, path: Path, template: str, rows: Sequence[Row], **values: Any) -> Path:
        """The first rows have the first claim on the page's room."""
        environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader(TEMPLATES),
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        environment.filters |= {
            "percent": lambda share: "-" if share is None else f"{100 * share:.1f}%",
            "word": lambda text: re.sub(r"\W", "-", str(text)),
            "picture": self._picture,
            "prompt_image": self._prompt_image,
            "preamble": self._preamble,
            "moments": moments,
            "maps": Maps,
            "outcome": outcome,
            "replay_command": replay_command,
        }
        script, listed = (TEMPLATES / "report.js").read_text(encoding="utf-8"), rows[:MAX_LISTED]
        pieces = environment.get_template(template).generate(
            page=self,
            rows=listed,
            unlisted=len(rows) - len(listed),
            filters=_filters(listed),
            unpacked=UNPACKED,
            still_cm=round(100 * STILL),
            script=script,
            script_hash=base64_text(hashlib.sha256(script.encode()).digest()),
            **values,
        )
        with replacing(path) as file:
            file.writelines(piece.encode(errors="replace") for piece in pieces)
        return path

    @property
    def has_room(self) -> bool:
        return self._text_room > 0

    def packed(self, html: str) -> str:
        text = base64_text(gzip.compress(html.encode(errors="replace"), 6, mtime=0))
        self._text_room -= len(text)
        return text

    def assets(self) -> list[tuple[str, str]]:
        """Those first named since the last call, each with its name."""
        assets, self._waiting = self._waiting, []
        return assets

    def _picture(self, name: str) -> str:
        paths = (saved.folder / PICTURES / Path(name).name for saved in self._sources)
        if self._is_new(name) and (path := next(filter(Path.is_file, paths), None)):
            self._add_if_room(name, f"data:image/jpeg;base64,{base64_text(path.read_bytes())}")
        return name

    def _prompt_image(self, url: str) -> str:
        name = f"{digest(url.encode())}.png"
        if self._is_new(name) and url.startswith(_PNG):
            self._add_if_room(name, url)
        return name

    def _preamble(self, text: str) -> str:
        name = f"{digest(text.encode(errors='replace'))}.txt"
        if self._is_new(name):
            self._waiting.append((name, text))
            self._text_room -= len(text)
        return name

    def _is_new(self, name: str) -> bool:
        new = name not in self._named
        self._named.add(name)
        return new

    def _add_if_room(self, name: str, url: str) -> None:
        if len(url) > self._picture_room:
            self.pictures_left_out += 1
        else:
            self._waiting.append((name, url))
            self._picture_room -= len(url)


def _filters(rows: Sequence[Row]) -> dict[str, Counter[str]]:
    """How many rows each value of each filter selects."""
    filters = defaultdict[str, Counter[str]](Counter)
    for row in rows:
        for name, values in row.facets.items():
            filters[name].update(values)
    return filters
