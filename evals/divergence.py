"""Where two records of the same episode first part ways."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from ..runtime.store import Record
from .judging.judge import STILL

NOTHING = "(nothing)"


@dataclass(frozen=True)
class Divergence:
    where: str
    first: str
    second: str


def divergence(first: Record, second: Record) -> Divergence | None:
    """In what was given, seen, written, done and said. Scores and times may differ without making one."""
    if first["scene"] != second["scene"]:
        a, b = _unshared(_scene_items(first), _scene_items(second))
        return Divergence("the scene", a or NOTHING, b or NOTHING)
    several = max(len(first["turns"]), len(second["turns"])) > 1
    for number, (one, other) in enumerate(zip(first["turns"], second["turns"], strict=False), 1):
        for where, a, b in _comparisons(one, other):
            if a != b:
                return Divergence(f"turn {number}, {where}" if several else where, a or NOTHING, b or NOTHING)
    shared = min(len(first["turns"]), len(second["turns"]))
    a, b = (next((turn["instruction"] for turn in record["turns"][shared:]), NOTHING) for record in (first, second))
    return Divergence(f"turn {shared + 1}", a, b) if len(first["turns"]) != len(second["turns"]) else None


def _comparisons(one: Record, other: Record) -> Iterator[tuple[str, str, str]]:
    """Each point of two turns in order of time: what it is, and how it went in either."""
    yield "the instruction", one["instruction"], other["instruction"]
    yield "the first look", *_beliefs(one, other, 0)
    if one["program"] and other["program"] and one["goal"] != other["goal"]:
        yield "the program", one["program"].strip(), other["program"].strip()
    for number, (a, b) in enumerate(zip_longest(one["steps"], other["steps"]), 1):
        yield f"step {number}", a["call"] if a else _ending(one), b["call"] if b else _ending(other)
        yield f"the outcome of step {number}, {a['call']}", a["outcome"], b["outcome"]
        yield f"the look after step {number}", *_beliefs(one, other, number)
    yield "the reply", _ending(one), _ending(other)
    for name, state in (one["after"] or {}).items():
        places = state["position"], (other["after"] or {}).get(name, state)["position"]
        if math.dist(*places) > STILL:
            yield f"where the {name} ends up", str(places[0]), str(places[1])


def _beliefs(one: Record, other: Record, steps: int) -> tuple[str, str]:
    """What each believed after so many steps that the other did not."""
    looks = [next((look for look in turn.get("looks", ()) if look["steps"] == steps), None) for turn in (one, other)]
    if not (looks[0] and looks[1]):
        return "", ""
    return _unshared(*([f"{row['name']} {row['where']}" for row in look["things"]] for look in (looks[0], looks[1])))


def _unshared(first: list[str], second: list[str]) -> tuple[str, str]:
    a, b = Counter(first), Counter(second)
    return "; ".join(sorted(a - b)), "; ".join(sorted(b - a))


def _ending(turn: Record) -> str:
    return f"{turn['status']}: {turn['reply']}"


def _scene_items(record: Record) -> list[str]:
    items = (item for key in ("objects", "events") for item in (record["scene"] or {}).get(key, ()))
    return [_item_text(item) for item in items]


def _item_text(item: Record) -> str:
    """Such as "red block, yaw 30"."""
    name = " ".join(item[key] for key in ("color", "kind") if item.get(key))
    rest = (f"{key} {value}" for key, value in item.items() if key not in ("color", "kind"))
    return ", ".join(filter(None, [name, *rest]))
