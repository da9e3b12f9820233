"""Two evaluations, paired by task and seed, or two runs."""

from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import Any

from scipy.special import bdtr

from ..errors import BadInput
from ..runtime.provenance import differences
from ..runtime.store import Key, Record, Saved
from .divergence import divergence
from .summary import Tally, outcome

SIGNIFICANT = 0.05
CHANGES = ("broken", "fixed", "error", "changed", "same")
"""What became of an episode from A to B, gravest first."""
_LEFT_OUT = {"only_in_a": "only in A", "only_in_b": "only in B", "errors": "with an error", "not_judged": "not judged"}


def mcnemar(broken: int, fixed: int) -> float:
    """The exact two-sided p: how often fair coins would split so many flips at least this unevenly."""
    return min(2 * float(bdtr(min(broken, fixed), broken + fixed, 0.5)), 1.0)


def compare(first: Path, second: Path) -> dict[str, Any]:
    """Every figure is over the pairs in which neither side is an error. `a` is `first` and `b` is `second`."""
    a, b = Saved(first), Saved(second)
    are_runs = not (a.is_evaluation or b.is_evaluation)

    def key(record: Record) -> Key | None:
        return None if are_runs else (record["task"], record["seed"])

    offsets = {key(record): offset for offset, record in b}
    whole, tasks = (Tally(), Tally()), defaultdict(lambda: (Tally(), Tally()))
    left_out = dict.fromkeys(_LEFT_OUT, 0)
    by_change, configs = {change: list[Record]() for change in CHANGES}, None
    for offset, one in a:
        if (other_offset := offsets.pop(key(one), None)) is None:
            left_out["only_in_a"] += 1
            continue
        pair = one, b.at(other_offset)
        configs = configs or [record["config"] | ({"seed": record["seed"]} if are_runs else {}) for record in pair]
        difference = _difference(pair, (offset, other_offset))
        by_change[difference["change"]].append(difference)
        if difference["change"] == "error":
            left_out["errors"] += 1
            continue
        successes = {record["success"] for record in pair}
        left_out["not_judged"] += None in successes
        for side, record in enumerate(pair):
            counted = record | {"success": None} if None in successes else record
            whole[side].add(counted)
            tasks[one["task"]][side].add(counted)
    if configs is None:
        raise BadInput(f"{first} and {second} have no task and seed in common, so there is nothing to pair.")
    fixed, broken = len(by_change["fixed"]), len(by_change["broken"])
    judged = whole[0].figures()["judged"]
    return {
        "configuration": differences(*configs),
        "pairs": judged,
        "left_out": left_out | {"only_in_b": len(offsets)},
        "a": whole[0].figures(),
        "b": whole[1].figures(),
        "fixed": fixed,
        "broken": broken,
        "difference": (fixed - broken) / judged if judged else None,
        "p": mcnemar(broken, fixed),
        "tasks": {name: {"a": one.figures(), "b": other.figures()} for name, (one, other) in tasks.items()},
        "flipped": by_change["broken"] + by_change["fixed"],
        "changed": by_change["changed"],
        "errored": by_change["error"],
        "runs": next(pair for pairs in by_change.values() for pair in pairs) if are_runs else None,
    }


def p_text(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.2g}"


def verdict_text(found: dict[str, Any]) -> str:
    """Empty if no pair was judged."""
    if not found["pairs"]:
        return ""
    counts = f"Of {found['pairs']} pairs, B fixes {found['fixed']} and breaks {found['broken']}"
    verdict = f"B is {'better' if found['difference'] > 0 else 'worse'}"
    verdict = verdict if found["p"] < SIGNIFICANT else "That could be chance"
    return f"{counts}: {100 * found['difference']:+.1f} points. {verdict} ({p_text(found['p'])}, McNemar's exact test)."


def left_out_text(found: dict[str, Any]) -> str:
    counts = [f"{count} {_LEFT_OUT[why]}" for why, count in found["left_out"].items() if count]
    return f"Left out of the test: {', '.join(counts)}." if counts else ""


def _difference(pair: tuple[Record, Record], offsets: tuple[int, int]) -> Record:
    parting, (a, b) = divergence(*pair), map(_side, pair, offsets)
    if "error" in (a["outcome"], b["outcome"]):
        change = "error"
    elif {record["success"] for record in pair} == {True, False}:
        change = "fixed" if pair[1]["success"] else "broken"
    else:
        change = "changed" if parting or a["outcome"] != b["outcome"] else "same"
    names = {"task": pair[0]["task"], "seed": pair[0]["seed"]}
    return names | {"change": change, "a": a, "b": b, "divergence": parting and asdict(parting)}


def _side(record: Record, offset: int) -> Record:
    """How an episode ended, and where in its file the record starts."""
    last = record["turns"][-1] if record["turns"] else {}
    ending = {"outcome": outcome(record), "status": last.get("status"), "reply": last.get("reply")}
    return ending | {"failure": record.get("failure"), "offset": offset}
