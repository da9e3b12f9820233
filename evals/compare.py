"""Two evaluations, paired by task and seed."""

from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import Any

from scipy.special import bdtr

from ..errors import BadInput
from .divergence import divergence
from .provenance import differences
from .store import Record, Saved
from .summary import Tally, outcome


def mcnemar(broken: int, fixed: int) -> float:
    """The exact two-sided p: how often fair coins would split so many flips at least this unevenly."""
    return min(2 * float(bdtr(min(broken, fixed), broken + fixed, 0.5)), 1.0)


def compare(first: Path, second: Path) -> dict[str, Any]:
    """Every figure is over the pairs in which neither side is an error. `a` is `first` and `b` is `second`."""
    a, b = Saved(first), Saved(second)
    offsets = {(record["task"], record["seed"]): offset for offset, record in b}
    whole, tasks = (Tally(), Tally()), defaultdict(lambda: (Tally(), Tally()))
    left_out = dict.fromkeys(("only_in_a", "only_in_b", "errors", "not_judged"), 0)
    flipped, changed, configs = list[Record](), list[Record](), None
    for _, one in a:
        if (offset := offsets.pop((one["task"], one["seed"]), None)) is None:
            left_out["only_in_a"] += 1
            continue
        pair = one, b.at(offset)
        configs = configs or [record["config"] for record in pair]
        if any(record.get("error") for record in pair):
            left_out["errors"] += 1
            continue
        successes = {record["success"] for record in pair}
        left_out["not_judged"] += None in successes
        for side, record in enumerate(pair):
            counted = record | {"success": None} if None in successes else record
            whole[side].add(counted)
            tasks[one["task"]][side].add(counted)
        if successes == {True, False}:
            flipped.append(_difference(*pair))
        elif divergence(*pair):
            changed.append(_difference(*pair))
    if configs is None:
        raise BadInput(f"{first} and {second} have no task and seed in common, so there is nothing to pair.")
    fixed = sum(each["b"]["outcome"] == "success" for each in flipped)
    judged = whole[0].figures()["judged"]
    return {
        "configuration": differences(*configs),
        "pairs": judged,
        "left_out": left_out | {"only_in_b": len(offsets)},
        "a": whole[0].figures(),
        "b": whole[1].figures(),
        "fixed": fixed,
        "broken": len(flipped) - fixed,
        "difference": (2 * fixed - len(flipped)) / judged if judged else None,
        "p": mcnemar(len(flipped) - fixed, fixed),
        "tasks": {name: {"a": one.figures(), "b": other.figures()} for name, (one, other) in tasks.items()},
        "flipped": flipped,
        "changed": changed,
    }


def p_text(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.2g}"


def _difference(one: Record, other: Record) -> Record:
    parting = divergence(one, other)
    sides = {
        side: {"outcome": outcome(record), "failure": record.get("failure")}
        for side, record in (("a", one), ("b", other))
    }
    return {"task": one["task"], "seed": one["seed"], **sides, "divergence": parting and asdict(parting)}
