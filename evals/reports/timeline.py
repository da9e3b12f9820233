"""A turn's record, cut into the moments that a report shows: what was seen, asked and done before each step."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from ...runtime.store import Record
from ..causes.belief_errors import color_and_kind

MOVED = 0.02  # metres along any axis, from one look to the next


@dataclass(frozen=True)
class Moment:
    """A step, with the look and the model calls that came before it."""

    number: int
    step: Record | None
    """None for the end of the turn."""
    look: Record | None
    beliefs: list[Record]
    """The look's things, each with its `color` and `facts`, and whether it or they `changed`."""
    calls: list[Record]
    events: list[str]
    look_alikes: list[int]
    """The track ids of the things that share a name with another."""


def moments(record: Record, turn_index: int) -> Iterator[Moment]:
    turn = record["turns"][turn_index]
    steps_before = sum(len(each["steps"]) for each in record["turns"][:turn_index])
    looks, earlier = {look["steps"]: look for look in turn.get("looks", ())}, None
    for index, step in enumerate([*turn["steps"], None]):
        look = looks.get(index)
        calls = [call for call in turn["calls"] if call.get("steps", 0) == index]
        events = list(_events(record.get("scene"), steps_before + index + 1)) if step else []
        if step or look or calls:
            beliefs, alike = _beliefs(look, earlier) if look else [], _look_alikes(look or earlier)
            yield Moment(index + 1, step, look, beliefs, calls, events, alike)
        earlier = look or earlier


def _events(scene: Record | None, step: int) -> Iterator[str]:
    """Those of a step, in words. A scene counts its steps through all the turns."""
    for event in (scene or {}).get("events", ()):
        if event["after_step"] + bool(event.get("on_the_way")) != step:
            continue
        if event.get("slip"):
            yield "Whatever this step lifts slips from the fingers."
        elif event.get("fill"):
            filling = " ".join(filter(None, [event.get("color"), event["with"]]))
            yield f"After this step, someone drops something into the {event['fill']}: {filling}."
        else:
            when, (x, y) = "During" if event.get("on_the_way") else "After", event["to"]
            yield f"{when} this step, someone moves the {event['move']} to ({100 * x:.0f}, {100 * y:.0f}) cm."


def _look_alikes(look: Record | None) -> list[int]:
    rows = look["things"] if look else []
    names = Counter(row["name"] for row in rows)
    return [row["id"] for row in rows if names[row["name"]] > 1]


def _beliefs(look: Record, earlier: Record | None) -> list[Record]:
    was = {row["id"]: row for row in earlier["things"]} if earlier else {}
    known = {(fact["id"], fact["predicate"]): fact["truth"] for fact in earlier["facts"]} if earlier else {}
    rows = []
    for row in look["things"]:
        facts = {fact["predicate"]: fact for fact in look["facts"] if fact["id"] == row["id"]}
        forgotten = {name: {"predicate": name, "truth": "unknown"} for thing, name in known if thing == row["id"]}
        facts = [
            fact | {"changed": fact["truth"] != known.get((row["id"], name), "unknown")}
            for name, fact in (forgotten | facts).items()
        ]
        changed = bool(earlier) and (_differs(row, was.get(row["id"])) or any(fact["changed"] for fact in facts))
        rows.append(row | {"facts": facts, "changed": changed, "color": color_and_kind(row["name"])[0]})
    return sorted(rows, key=lambda row: not row["changed"])


def _differs(row: Record, was: Record | None) -> bool:
    if was is None or any(row.get(key) != was.get(key) for key in ("name", "where", "contents", "grams")):
        return True
    return any(abs(now - then) > MOVED for now, then in zip(row["position"], was["position"], strict=True))
