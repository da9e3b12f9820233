"""What an episode moved by accident: the things that ended somewhere else, though no step set out to move them."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

from ...runtime.store import Record
from ..judging.judge import STILL
from .belief_errors import Truth

ANCHORED = re.compile(r'\b(?!at\b)\w+\("')
"""A spot that refers to a thing, such as `inside("blue bowl")`. That thing is the last of the step's objects."""
MISNAMED = 0.15
"""A body under another name is taken for a tracked thing only if it is this much nearer, in metres."""


def bystanders(record: Record) -> list[str]:
    """Their names. There are none in a record without simulator truth."""
    states = [record["before"], *(turn["after"] for turn in record["turns"])]
    turns = zip(record["turns"], states, states[1:], strict=False)
    found = (knocked(turn, before, after, record.get("scene")) for turn, before, after in turns if before and after)
    return list(dict.fromkeys(name for names in found for name in names))


def knocked(turn: Record, before: Truth, after: Truth, scene: Record | None) -> list[str]:
    """What a step takes, slides or uses is moved on purpose, with all that it bears; so is what an event moves."""
    meant = {event["move"] for event in (scene or {}).get("events", ()) if event.get("move") in before}
    meant |= {name for step in turn["steps"] for name in _handled(step, turn.get("looks", ()), before)}
    while riders := {name for base in meant for name in _resting_on(base, before)} - meant:
        meant |= riders
    moved = (name for name, state in before.items() if math.dist(state["position"], after[name]["position"]) > STILL)
    return [name for name in moved if name not in meant]


def _handled(step: Record, looks: Iterable[Record], before: Truth) -> list[str]:
    """Not the thing that a spot refers to, one that is only looked at, or a vessel whose lid is lifted."""
    skill, _, arguments = step["call"].partition("(")
    tracks = step["objects"][:-1] if ANCHORED.search(arguments) else step["objects"]
    first_seen = {row["id"]: row for look in reversed(list(looks)) for row in look["things"]}
    names = [
        _body(first_seen[track], before) for track in tracks if track in first_seen and skill not in ("look", "inspect")
    ]
    if skill != "lift":
        return names
    return [lid for name in names for lid in _resting_on(name, before) if _bottom(before[lid]) > _middle(before[name])]


def _body(row: Record, truth: Truth) -> str:
    def unlikeness(name: str) -> float:
        state = truth[name]
        misnamed = row["name"] != f"{state['color']} {state['kind']}"
        return math.dist(row["position"], state["position"]) + MISNAMED * misnamed

    return min(truth, key=unlikeness)


def _resting_on(base: str, truth: Truth) -> list[str]:
    touching = (name for name, state in truth.items() if base in state["touching"])
    return [name for name in touching if _bottom(truth[name]) > _bottom(truth[base]) + 0.002]


def _middle(state: Mapping[str, Any]) -> float:
    return state["position"][2]


def _bottom(state: Mapping[str, Any]) -> float:
    return _middle(state) - state["size"][2] / 2
