"""The report of a run or an evaluation."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...errors import BadInput
from ...runtime.store import CLIP, REPORT, Record, Saved, read_plan
from ..causes.attribution import cause_of
from ..causes.bystanders import bystanders
from ..summary import costs, outcome, summarise
from .pages import Page, Row, base64_text, words_of

MAX_BANDS = 25
"""Bars in the histogram of steps."""
MAX_INSTRUCTION = 140
"""Characters in the list of episodes."""


def write_report(folder: Path) -> Path:
    """Build the page from the records, read one at a time. An evaluation may be unfinished."""
    if folder.is_file():
        raise BadInput(f"{folder} is a file. Give the folder of an evaluation or a run.")
    saved, rows = Saved(folder), list[Row]()
    values = {"saved": saved, "name": folder.resolve().name}
    if not saved.is_evaluation:
        record, clip = saved.at(0), folder / CLIP
        values |= {"record": record, "clip": base64_text(clip.read_bytes()) if clip.is_file() else None}
        return Page(saved).write(folder / REPORT, "run.html", rows, notes=caveats(record["config"]), **values)

    def listed() -> Iterator[Record]:
        for offset, record in saved:
            rows.append(_row(offset, record))
            yield record

    values["summary"] = summarise(listed(), {})
    config = saved.at(rows[0].shown["offset"])["config"] if rows else read_plan(folder) or {}
    values |= {"config": config, "notes": caveats(config), "histogram": _histogram(rows)}
    # What went wrong has the first claim on the page's room, and then the first seeds of every task.
    rows.sort(key=lambda row: (row.shown["outcome"] in ("success", "not judged"), not row.shown["knocked"], row.seed))
    return Page(saved).write(folder / REPORT, "evaluation.html", rows, **values)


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


def opening(record: Record) -> str:
    """The first instruction, and how many follow it."""
    first, *rest = [turn["instruction"] for turn in record["turns"]] or [""]
    cut = first if len(first) <= MAX_INSTRUCTION else f"{first[:MAX_INSTRUCTION]}…"
    return f"{cut} (+{len(rest)} more)" if rest else cut


def _row(offset: int, record: Record) -> Row:
    verdict, cause = outcome(record), cause_of(record)
    knocked = [] if record.get("error") else bystanders(record)
    facets = {
        "outcome": [verdict, *["any failure"] * bool(cause), *["bystander moved"] * bool(knocked)],
        "cause": [cause] if cause else [],
        "group": [record["group"]] if record.get("group") else [],
        "task": [str(record["task"])],
    }
    shown = {"offset": offset, "outcome": verdict, "cause": cause, "knocked": knocked, "opening": opening(record)}
    words = " ".join([words_of(record), *knocked])
    return Row(record["task"], record["seed"], facets, words, shown | costs(record))


def _histogram(rows: list[Row]) -> dict[int, Counter[str]]:
    """For each number of steps, or each band of them, how many episodes there are in `all` and by outcome."""
    ran = [row.shown for row in rows if row.shown["outcome"] != "error"]
    most = max((each["steps"] for each in ran), default=-1)
    band = max(most, 0) // MAX_BANDS + 1
    counts = {steps: Counter[str]() for steps in range(0, most + 1, band)}
    for each in ran:
        counts[each["steps"] // band * band].update(["all", "failure" if each["cause"] else each["outcome"]])
    return counts
