"""One self-contained HTML page for a run or an evaluation.

Jinja escapes and lays out everything. An episode's detail is then packed, and the page unpacks it when it is opened.
"""

import base64
import gzip
import hashlib
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jinja2

from ..errors import BadInput
from ..sim.catalogue import HOLLOW, ROUND
from .attribution import cause_of
from .provenance import digest
from .store import CLIP, PICTURES, REPORT, Record, Saved, read_plan, replacing
from .summary import costs, outcome, summarise
from .timeline import moments, truth_rows

TEMPLATES = Path(__file__).with_name("templates")
MAX_LISTED = 5000
MAX_BANDS = 25
"""Bars in the histogram of steps."""
UNPACKED = 10
"""So many episodes are plain HTML, which needs no script to be read."""
TEXT_BYTES, PICTURE_BYTES = 10_000_000, 14_000_000
"""The page's room for the episodes' details, and for their pictures."""
_PNG = "data:image/png;base64,"


def write_report(folder: Path) -> Path:
    """Build the page from the records, read one at a time. An evaluation may be unfinished."""
    if folder.is_file():
        raise BadInput(f"{folder} is a file. Give the folder of an evaluation or a run.")
    saved, rows = Saved(folder), list[Record]()

    def listed() -> Iterator[Record]:
        for offset, record in saved:
            rows.append(_row(offset, record))
            yield record

    summary = summarise(listed(), {})
    config = saved.at(rows[0]["offset"])["config"] if rows else read_plan(folder) or {}
    histogram = _histogram([row for row in rows if row["outcome"] != "error"])
    # What went wrong has the first claim on the page's room, and then the first seeds of every task.
    rows = sorted(rows, key=lambda row: (row["outcome"] in ("success", "not judged"), row["seed"]))[:MAX_LISTED]
    clip, script = folder / CLIP, (TEMPLATES / "report.js").read_text(encoding="utf-8")
    packer = _Packer(saved)
    page = packer.environment.get_template("report.html").generate(
        config=config,
        notes=caveats(config),
        summary=summary if saved.is_evaluation else None,
        histogram=histogram,
        rows=rows,
        packer=packer,
        unpacked=UNPACKED,
        clip=_base64(clip.read_bytes()) if clip.is_file() else None,
        script=script,
        script_hash=_base64(hashlib.sha256(script.encode()).digest()),
    )
    with replacing(folder / REPORT) as file:
        file.writelines(piece.encode(errors="replace") for piece in page)
    return folder / REPORT


def caveats(config: dict[str, Any]) -> list[str]:
    """What must be said beside a result, lest it be taken for more than it is."""
    notes = {
        "Oracle perception: the agent was given simulator truth.": config.get("perception") == "oracle",
        "Reference programs: no language model was used.": config.get("model") == "reference",
        "The embedded model was trained on these kinds of task, so the unseen cells are not unseen to it.": (
            config.get("suite") == "tabletop" and config.get("model") == "embedded"
        ),
        "A replay: some or all of the model's replies come from an earlier record.": bool(config.get("replay")),
    }
    return [note for note, applies in notes.items() if applies]


class _Packer:
    """Hands the page each episode's detail, and the pictures and preambles that it names, while there is room."""

    def __init__(self, saved: Saved) -> None:
        self._saved, self._text_room, self._picture_room = saved, TEXT_BYTES, PICTURE_BYTES
        self._named: set[str] = set()
        self._waiting: list[tuple[str, str]] = []
        self.pictures_left_out = 0
        self.environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader(TEMPLATES),
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.environment.filters |= {
            "percent": lambda share: "-" if share is None else f"{100 * share:.1f}%",
            "word": lambda text: re.sub(r"\W", "-", str(text)),
            "picture": self._picture,
            "prompt_image": self._prompt_image,
            "preamble": self._preamble,
            "moments": moments,
            "truth_rows": truth_rows,
            "quoted": lambda text: shlex.quote(str(text)),
        }
        self.environment.globals |= {"ROUND": ROUND, "HOLLOW": HOLLOW}

    def detail(self, row: Record) -> str:
        """Safe HTML, or nothing once the room is spent."""
        if self._text_room <= 0:
            return ""
        record = self._saved.at(row["offset"])
        has_clip = not self._saved.is_evaluation and (self._saved.folder / CLIP).is_file()
        template = self.environment.get_template("episode.html")
        return template.render(record=record, in_evaluation=self._saved.is_evaluation, has_clip=has_clip)

    def packed(self, html: str) -> str:
        text = _base64(gzip.compress(html.encode(errors="replace"), 6, mtime=0))
        self._text_room -= len(text)
        return text

    def assets(self) -> list[tuple[str, str]]:
        """Those first named since the last call, each with its name."""
        assets, self._waiting = self._waiting, []
        return assets

    def _picture(self, name: str) -> str:
        path = self._saved.folder / PICTURES / Path(name).name
        if self._is_new(name) and path.is_file():
            self._add_if_room(name, f"data:image/jpeg;base64,{_base64(path.read_bytes())}")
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


def _row(offset: int, record: Record) -> Record:
    row = {key: record.get(key) for key in ("task", "group", "seed", "cached")} | costs(record)
    instruction = next((turn["instruction"] for turn in record["turns"]), "")[:140]
    return row | {"offset": offset, "outcome": outcome(record), "cause": cause_of(record), "instruction": instruction}


def _histogram(rows: list[Record]) -> dict[int, list[int]]:
    """For each number of steps, or the first of each band of them, how many episodes did not fail and how many did."""
    most = max((row["steps"] for row in rows), default=-1)
    band = max(most, 0) // MAX_BANDS + 1
    counts = {steps: [0, 0] for steps in range(0, most + 1, band)}
    for row in rows:
        counts[row["steps"] // band * band][bool(row["cause"])] += 1
    return counts


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
