"""A turn's record, cut into the moments that a report shows: what was seen, asked and done before each step."""

from collections.abc import Iterator
from dataclasses import dataclass

from .store import Record

MOVED = 0.02  # metres along any axis, from one look to the next


@dataclass(frozen=True)
class Moment:
    """A step, with the look and the model calls that came before it."""

    number: int
    step: Record | None
    """None for the end of the turn."""
    look: Record | None
    beliefs: list[Record]
    """The look's things, each with its `facts`, and whether it or they `changed`."""
    calls: list[Record]


def moments(turn: Record) -> Iterator[Moment]:
    looks, earlier = {look["steps"]: look for look in turn.get("looks", ())}, None
    for index, step in enumerate([*turn["steps"], None]):
        look = looks.get(index)
        calls = [call for call in turn["calls"] if call.get("steps", 0) == index]
        if step or look or calls:
            yield Moment(index + 1, step, look, _beliefs(look, earlier) if look else [], calls)
        earlier = look or earlier


def truth_rows(truth: Record) -> list[Record]:
    """Simulator truth in the form of a look's things, to be drawn in the same way."""
    return [
        {"id": name, "name": f"{state['color']} {state['kind']}", "where": "in the hand" if state["held"] else ""}
        | {"position": state["position"], "size": state["extent"], "yaw": state["yaw"]}
        for name, state in truth.items()
    ]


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
        rows.append(row | {"facts": facts, "changed": changed})
    return sorted(rows, key=lambda row: not row["changed"])


def _differs(row: Record, was: Record | None) -> bool:
    if was is None or any(row.get(key) != was.get(key) for key in ("name", "where", "contents", "grams")):
        return True
    return any(abs(now - then) > MOVED for now, then in zip(row["position"], was["position"], strict=True))
