"""Adds episodes up. Errors and episodes with no `expect` are in neither side of a success rate."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

Z = 1.959964  # for a 95% interval


def wilson(successes: int, trials: int) -> tuple[float, float]:
    rate, spread = successes / trials, Z * Z / trials
    half = math.sqrt(spread * rate * (1 - rate) + spread * spread / 4)
    return max((rate + spread / 2 - half) / (1 + spread), 0), min((rate + spread / 2 + half) / (1 + spread), 1)


def outcome(record: dict[str, Any]) -> str:
    if record.get("error"):
        return "error"
    if record["success"] is None:
        return "not judged"
    return "success" if record["success"] else "false done" if record.get("false_done") else "failure"


def summarise(records: Iterable[dict[str, Any]], config: dict[str, Any]) -> dict[str, Any]:
    whole, tasks, groups = _Tally(), defaultdict(_Tally), defaultdict(_Tally)
    for record in records:
        for tally in (whole, tasks[record["task"]], *([groups[record["group"]]] if record.get("group") else [])):
            tally.add(record)
    return {"format": 1, "config": config, **whole.figures()} | {
        "groups": {name: tally.figures() for name, tally in groups.items()},
        "tasks": {name: tally.figures() for name, tally in tasks.items()},
    }


class _Tally:
    def __init__(self) -> None:
        self._outcomes, self._statuses = Counter[str](), Counter[str]()
        self._totals = dict.fromkeys(("steps", "seconds", "calls", "tokens"), 0.0)

    def add(self, record: dict[str, Any]) -> None:
        self._outcomes[outcome(record)] += 1
        self._statuses[record["turns"][-1]["status"]] += 1
        for turn in [] if record.get("error") else record["turns"]:
            self._totals["steps"] += len(turn["steps"])
            self._totals["seconds"] += turn["seconds"]
            self._totals["calls"] += len(turn["calls"])
            self._totals["tokens"] += sum(call["input_tokens"] + call["output_tokens"] for call in turn["calls"])

    def figures(self) -> dict[str, Any]:
        seen = self._outcomes
        judged, ran = seen["success"] + seen["failure"] + seen["false done"], seen.total() - seen["error"]
        return {
            "episodes": seen.total(),
            "judged": judged,
            "successes": seen["success"],
            "success_rate": seen["success"] / judged if judged else None,
            "interval": [round(end, 4) for end in wilson(seen["success"], judged)] if judged else None,
            "false_done": seen["false done"],
            "errors": seen["error"],
            "statuses": dict(sorted(self._statuses.items())),
        } | {f"mean_{name}": round(total / ran, 2) if ran else None for name, total in self._totals.items()}
