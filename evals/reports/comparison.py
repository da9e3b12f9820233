"""The page of a comparison: its figures, and the episodes that differ, side by side."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from ...runtime.store import Record, Saved
from ..compare import CHANGES, left_out_text, verdict_text
from .pages import MAX_LISTED, Page, Row, words_of
from .run import caveats, opening

COMPARISON = "compare.html"


def write_comparison(first: Path, second: Path, found: dict[str, Any], folder: Path) -> Path:
    """`found` is what `compare` gave for the two."""
    sources = Saved(first), Saved(second)

    def records(pair: Record) -> tuple[Record, Record]:
        return sources[0].at(pair["a"]["offset"]), sources[1].at(pair["b"]["offset"])

    def row(pair: Record) -> Row:
        both = records(pair)
        facets = {"change": [pair["change"]], "task": [str(pair["task"])]}
        return Row(pair["task"], pair["seed"], facets, words_of(*both), pair | {"opening": opening(both[0])})

    pairs = [*found["flipped"], *found["errored"], *found["changed"]]
    pairs.sort(key=lambda pair: (CHANGES.index(pair["change"]), pair["seed"]))
    configs = [next(iter(saved))[1]["config"] for saved in sources]
    return Page(*sources).write(
        folder / COMPARISON,
        "comparison.html",
        [] if found["runs"] else [row(pair) for pair in pairs[:MAX_LISTED]],
        found=found,
        differing=len(pairs),
        sources=sources,
        configs=configs,
        notes=[f"{side}: {note}" for side, config in zip("AB", configs, strict=True) for note in caveats(config)],
        verdict=verdict_text(found),
        left_out=left_out_text(found),
        records=records,
        aligned=aligned,
    )


def aligned(first: Record, second: Record) -> Iterator[tuple[str, str, object, object]]:
    """Each point of two episodes in order of time: its label, its kind, and how it went in either."""
    turns = list(zip_longest(first["turns"], second["turns"], fillvalue={}))
    for number, both in enumerate(turns, 1):
        a, b = (turn.get("instruction", "") for turn in both)
        yield f"Turn {number}" if len(turns) > 1 else "Instruction", "instruction", a, b
        a, b = (turn.get("program", "").strip() for turn in both)
        if a or b:
            yield "Program", "code", a, b
        steps = (map(_step_text, turn.get("steps", ())) for turn in both)
        for step, (a, b) in enumerate(zip_longest(*steps, fillvalue=""), 1):
            yield f"Step {step}", "code", a, b
        a, b = ((turn["status"], turn["reply"]) if turn else "" for turn in both)
        yield "Ending", "ending", a, b


def _step_text(step: Record) -> str:
    return step["call"] if step["outcome"] == "ok" else f"{step['call']}\n{step['outcome']}"
