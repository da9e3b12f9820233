"""Where a look's beliefs differ from simulator truth. A `row` is a believed thing, and a `state` a true one."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

from ...planning.vocabulary import COLORS
from ...runtime.store import Record
from ...sim.catalogue import HOLLOW, KINDS, LOOSE
from ...world.predicates import CONTAINS
from ..judging.judge import Judge
from ..judging.world import World

TOLERANCE = 0.03  # metres that a believed position may be off, besides a share of the thing's length
WALLS = 0.01  # metres by which a vessel is at least wider than what it holds
BY_COLOR = ("color", "match")
"""What a program holds if it goes by colours that it does not name, as `colored_like` and `"matching"` do."""
Truth = Mapping[str, Mapping[str, Any]]
"""Each object's true state by name: a record's `before` or `after`."""


def mistakes(look: Record, truth: Truth, command: str) -> Iterator[tuple[str | None, str]]:
    """Each wrong belief in words, with the name of the object that it is about, or None if there is no such object.

    Not knowing what lies in a vessel that has not been looked into is no mistake. Nor is a wrong colour that has no
    part in the `command`: the instruction and its program.
    """
    rows = [row for row in look["things"] if row["where"] != "lost"]
    matched = _matched(rows, truth)
    spare = [row for row in rows if all(row is not other for other in matched.values())]
    for name, state in truth.items():
        if row := matched.get(name):
            yield from ((name, text) for text in _wrong_facts(look, row, name, truth))
        elif not hiding_place(look, state) and not has_fallen(state):
            there = next((row for row in spare if _is_at(row, state)), None)
            alike = next((row for row in spare if _is_called(row, state)), None)
            spare = [row for row in spare if row is not (there or alike)]
            if there:
                wrong = _wrong_name(there, name, state, command)
                yield from ((name, text) for text in ([wrong] if wrong else _wrong_facts(look, there, name, truth)))
            elif alike:
                yield name, _wrong_place(alike, name, state)
            else:
                yield name, f"It did not see the {name}."
    yield from ((None, f"The {row['name']} that it saw was not there.") for row in spare)


def hiding_place(look: Record, state: Mapping[str, Any]) -> str | None:
    """The vessel with unknown contents in which an object lay unnoticed."""
    vessels = [row for row in look["things"] if row.get("contents") == "unknown" and _could_hold(row, state)]
    if any(_is_called(row, state) and _is_at(row, state) for row in look["things"] if row not in vessels):
        return None
    return next((row["name"] for row in vessels if _is_over(state, row)), None)


def has_fallen(state: Mapping[str, Any]) -> bool:
    return state["position"][2] < -0.02


def color_and_kind(name: str) -> tuple[str | None, str]:
    """The parts of a believed thing's name, such as "red block" or "unrecognised red thing"."""
    color = next((word for word in name.split() if word in COLORS), None)
    return color, name.removeprefix(f"{color} ")


def _matched(rows: list[Record], truth: Truth) -> dict[str, Record]:
    """Each object's own row, nearest pairs first."""
    pairs = sorted(
        (math.dist(row["position"], state["position"]), name, index)
        for name, state in truth.items()
        for index, row in enumerate(rows)
        if _is_called(row, state) and _is_at(row, state)
    )
    matched: dict[str, int] = {}
    for _, name, index in pairs:
        if name not in matched and index not in matched.values():
            matched[name] = index
    return {name: rows[index] for name, index in matched.items()}


def _is_called(row: Record, state: Mapping[str, Any]) -> bool:
    """A user's own mesh has no one name or colour to get wrong."""
    color, kind = color_and_kind(row["name"])
    return "own" in state or state["kind"] not in KINDS or (state["color"] in (None, color) and state["kind"] == kind)


def _wrong_name(row: Record, name: str, state: Mapping[str, Any], command: str) -> str | None:
    """What it took the object for. A scene may call an object anything, so its true colour and kind are given too."""
    color, kind = color_and_kind(row["name"])
    if kind == state["kind"]:
        named = {color, state["color"]} & set(re.findall(r"\w+", command.lower().replace("grey", "gray")))
        matters = named or any(word in command for word in BY_COLOR)
        return f"It saw the {name} as {color}, though it is {state['color']}." if matters else None
    truly = "" if state["kind"] in name.split() else f" ({state['color']} {state['kind']})"
    if row["name"].startswith("unrecognised"):
        return f"It did not recognise the {name}{truly}."
    return f'It took the {name}{truly} for "{row["name"]}".'


def _wrong_place(row: Record, name: str, state: Mapping[str, Any]) -> str:
    believed = f"It believed the {name} to be {row['where']}"
    if state["held"] or row["where"] == "in the hand":
        return f"{believed}, and the hand {'held' if state['held'] else 'did not hold'} it."
    return f"{believed}, {100 * math.dist(row['position'], state['position']):.0f} cm from where it was."


def _is_at(row: Record, state: Mapping[str, Any]) -> bool:
    if state["held"] or row["where"] == "in the hand":
        return state["held"] and row["where"] == "in the hand"
    length = max(state["size"])
    return math.dist(row["position"], state["position"]) <= TOLERANCE + length / (1 if state["kind"] in LOOSE else 8)


def _could_hold(vessel: Record, state: Mapping[str, Any]) -> bool:
    """Whether it is wide enough to hold the object, and is not the object itself."""
    width = min(state.get("extent", state["size"])[:2])
    return min(vessel["size"][:2]) > width + WALLS and vessel["name"] != f"{state['color']} {state['kind']}"


def _is_over(state: Mapping[str, Any], vessel: Mapping[str, Any]) -> bool:
    return math.dist(state["position"][:2], vessel["position"][:2]) < max(vessel["size"][:2]) / 2


def _wrong_facts(look: Record, row: Record, name: str, truth: Truth) -> Iterator[str]:
    facts = [fact for fact in look["facts"] if fact["id"] == row["id"] and fact["truth"] != "unknown"]
    known = _true_facts(name, truth) if facts else {}
    for fact in facts:
        believed = fact["truth"] == "true"
        if known.get(fact["predicate"], believed) != believed:
            yield f'It believed "{fact["predicate"]}" to be {fact["truth"]} of the {name}.'


def _true_facts(name: str, truth: Truth) -> dict[str, bool]:
    """The predicates that the simulator can settle. A half-open drawer or a half-wiped plate may be called either."""
    world, state = World.of(truth, (0, 0, 0)), truth[name]
    judge, known = Judge([world], 1, "", ""), {}
    if state.get("dirt", 0) in (0, 1):
        known["dirty"] = bool(state.get("dirt"))
    if state["kind"] in HOLLOW:
        inside = {body.kind for body in world.bodies.values() if world.share(body, world.bodies[name])}
        known |= {"empty": not inside} | {CONTAINS + kind: kind in inside for kind in KINDS}
        if judge.is_open(name) or judge.is_shut(name):
            known["open"] = judge.is_open(name)
    return known
