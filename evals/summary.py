"""Adds episodes up. Errors and episodes with no `expect` are in neither side of a success rate."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from ..runtime.store import FORMAT, Record
from .causes.attribution import CAUSES, cause_of
from .causes.bystanders import bystanders

Z = 1.959964  # for a 95% interval
LOOKING = ("look(", "open(", "lift(", "weigh(")
COSTS = ("steps", "failed_steps", "looking_steps", "seconds", "calls", "tokens")
STAGES = ("observe", "interpret", "check", "propose", "weigh", "ground", "act", "verify", "reply")


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% score interval. SciPy has it too, but scipy.stats is slow to import."""
    rate, spread = successes / trials, Z * Z / trials
    half = math.sqrt(spread * rate * (1 - rate) + spread * spread / 4)
    return max((rate + spread / 2 - half) / (1 + spread), 0), min((rate + spread / 2 + half) / (1 + spread), 1)


def outcome(record: Record) -> str:
    if record.get("error"):
        return "error"
    if record["success"] is None:
        return "not judged"
    return "success" if record["success"] else "false done" if record.get("false_done") else "failure"


def costs(record: Record) -> dict[str, float]:
    steps, calls = ([each for turn in record["turns"] for each in turn[key]] for key in ("steps", "calls"))
    return {
        "steps": len(steps),
        "failed_steps": sum(step["outcome"] != "ok" for step in steps),
        "looking_steps": sum(step["call"].startswith(LOOKING) for step in steps),
        "seconds": sum(turn["seconds"] for turn in record["turns"]),
        "calls": len(calls),
        "tokens": sum(map(_tokens, calls)),
    }


def summarise(records: Iterable[Record], config: dict[str, Any]) -> dict[str, Any]:
    whole, tasks, groups, stages = Tally(), defaultdict(Tally), defaultdict(Tally), defaultdict(Counter)
    for record in records:
        for tally in (whole, tasks[record["task"]], *([groups[record["group"]]] if record.get("group") else [])):
            tally.add(record)
        for turn in [] if record.get("error") else record["turns"]:
            for stage, seconds in turn.get("stages", {}).items():
                stages[stage]["seconds"] += seconds
            for call in (call for call in turn["calls"] if "stage" in call):
                stages[call["stage"]].update(calls=1, tokens=_tokens(call))
    in_order = [stage for stage in dict.fromkeys([*STAGES, *sorted(stages)]) if stage in stages]
    return {"format": FORMAT, "config": config, **whole.figures()} | {
        "stages": {
            stage: {name: round(stages[stage][name] / whole.ran, 3) for name in ("seconds", "calls", "tokens")}
            for stage in in_order
        },
        "groups": {name: tally.figures() for name, tally in groups.items()},
        "tasks": {name: tally.figures() for name, tally in tasks.items()},
    }


class Tally:
    """Running totals over any set of episodes."""

    def __init__(self) -> None:
        self._outcomes, self._statuses, self._causes = Counter[str](), Counter[str](), Counter[str | None]()
        self._totals = dict.fromkeys(COSTS, 0.0)
        self._cached = self._moved_bystanders = 0
        self._steps_over_fewest: list[float] = []

    @property
    def ran(self) -> int:
        return self._outcomes.total() - self._outcomes["error"]

    def add(self, record: Record) -> None:
        self._outcomes[outcome(record)] += 1
        self._statuses.update(turn["status"] for turn in record["turns"][-1:])
        self._causes[cause_of(record)] += 1
        self._cached += bool(record.get("cached"))
        if record.get("error"):
            return
        self._moved_bystanders += bool(bystanders(record))
        spent = costs(record)
        self._totals = {name: total + spent[name] for name, total in self._totals.items()}
        if record["success"] and record.get("fewest"):  # Giving up early must not look like thrift.
            self._steps_over_fewest.append(spent["steps"] / record["fewest"])

    def figures(self) -> dict[str, Any]:
        seen, ratios = self._outcomes, self._steps_over_fewest
        judged = seen["success"] + seen["failure"] + seen["false done"]
        return {
            "episodes": seen.total(),
            "judged": judged,
            "successes": seen["success"],
            "success_rate": seen["success"] / judged if judged else None,
            "interval": [round(end, 4) for end in wilson(seen["success"], judged)] if judged else None,
            "false_done": seen["false done"],
            "moved_bystanders": self._moved_bystanders,
            "errors": seen["error"],
            "cached": self._cached,
            "statuses": dict(sorted(self._statuses.items())),
            "failures": {cause: self._causes[cause] for cause in CAUSES if self._causes[cause]},
            "steps_over_fewest": round(sum(ratios) / len(ratios), 3) if ratios else None,
        } | {f"mean_{name}": round(total / self.ran, 2) if self.ran else None for name, total in self._totals.items()}


def _tokens(call: Record) -> int:
    return call["input_tokens"] + call["output_tokens"]
