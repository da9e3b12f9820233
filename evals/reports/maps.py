"""The table from above, as a report draws it. Lengths are in centimetres, and y points down, as in SVG."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from string import ascii_lowercase

import numpy as np

from ...planning.vocabulary import TABLE, WORK_AREA
from ...runtime.store import Record
from ...sim.catalogue import HOLLOW, ROUND
from ..causes.belief_errors import Truth, color_and_kind, has_fallen
from ..causes.bystanders import bystanders
from ..judging.judge import STILL

MARGIN = 4  # round the table
PIECE = 1.6  # across one piece of a handful
LABEL_SPACING = 11
LETTERS = [*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2))]
_AROUND = ((0.7, -0.7), (-0.7, -0.7), (0.7, 0.7), (-0.7, 0.7), (0, -1), (1, 0), (0, 1), (-1, 0))
Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, width and height."""


@dataclass(frozen=True)
class Shape:
    label: str
    name: str
    color: str | None
    x: float
    y: float
    yaw: float
    length: float
    width: float
    round: bool
    hollow: bool
    held: bool
    pieces: list[Point]
    """Of a handful, from its middle."""
    label_at: Point


class Maps:
    """One episode's maps. All show the whole table, and anything beyond it that has not fallen."""

    def __init__(self, record: Record) -> None:
        truths = [truth for truth in (record["before"], *(turn["after"] for turn in record["turns"])) if truth]
        self._record, self._truths = record, truths[:1] + truths[1:][-1:]
        self._letters = dict(zip({name: None for truth in self._truths for name in truth}, LETTERS, strict=False))
        believed = [row for turn in record["turns"] for look in turn.get("looks", ()) for row in look["things"]]
        standing = [state for truth in self._truths for state in truth.values() if not has_fallen(state)]
        points = [*np.transpose(TABLE), *(each["position"][:2] for each in standing or believed)]
        self._low, self._high = np.min(points, axis=0), np.max(points, axis=0)
        self.table, self.work_area = _box(*np.transpose(TABLE)), _box(*np.transpose(WORK_AREA))
        self.view = _box(self._low - MARGIN / 100, self._high + MARGIN / 100)

    def true(self) -> list[list[Shape]]:
        """Before the first turn and after the last, as far as the record has them."""
        return [self._shapes(self._true_rows(truth)) for truth in self._truths]

    def believed(self, look: Record) -> list[Shape]:
        return self._shapes(
            row
            | dict(zip(("color", "kind"), color_and_kind(row["name"]), strict=True))
            | {"label": str(row["id"]), "hollow": "contents" in row, "held": row["where"] == "in the hand"}
            for row in look["things"]
            if row["where"] != "lost"
        )

    def legend(self) -> list[Record]:
        """Each true object's letter, name and colour, what became of it, and whether it was moved by accident."""
        before, after, knocked = self._truths[0], self._truths[-1], bystanders(self._record)
        return [
            {"label": self._letters[name], "name": name, "color": state["color"]}
            | {"fate": _fate(before.get(name), state), "bystander": name in knocked}
            for name, state in after.items()
        ]

    def _true_rows(self, truth: Truth) -> Iterator[Record]:
        for name, state in truth.items():
            hollow = state["kind"] in HOLLOW or "mouth" in state
            yield {**state, "label": self._letters[name], "name": name, "hollow": hollow}

    def _shapes(self, rows: Iterable[Record]) -> list[Shape]:
        """Lowest first, so that a vessel does not cover its contents. What has fallen is drawn at the edge."""
        rows = sorted(rows, key=lambda row: row["position"][2] - row["size"][2] / 2)
        centres = [_on_map(np.clip(row["position"][:2], self._low, self._high)) for row in rows]
        shapes: list[Shape] = []
        for index, (row, (x, y)) in enumerate(zip(rows, centres, strict=True)):
            taken = [*centres[:index], *centres[index + 1 :], *(shape.label_at for shape in shapes)]
            pieces = [_on_map(np.subtract(piece, row["position"])) for piece in row.get("positions", ())]
            length, width = (round(100 * side, 1) for side in row.get("extent", row["size"])[:2])
            shape = Shape(
                label=row["label"],
                name=row["name"],
                color=row["color"],
                x=x,
                y=y,
                yaw=0 if pieces else -round(row["yaw"] or 0),
                length=PIECE if pieces else length,
                width=PIECE if pieces else width,
                round=bool(pieces) or row["kind"] in ROUND,
                hollow=row["hollow"],
                held=row["held"],
                pieces=pieces,
                label_at=self._free_place(x, y, min(length, width) / 2 + MARGIN, taken),
            )
            shapes.append(shape)
        return shapes

    def _free_place(self, x: float, y: float, distance: float, taken: list[Point]) -> Point:
        """For a label: the first place round a thing that is on the map and clear of the rest, or else the clearest."""
        left, top, width, height = self.view

        def room(at: Point) -> float:
            if not (MARGIN <= at[0] - left <= width - MARGIN and MARGIN <= at[1] - top <= height - MARGIN):
                return -1
            return min([LABEL_SPACING, *(math.dist(at, other) for other in taken)])

        return max(((round(x + distance * u, 1), round(y + distance * v, 1)) for u, v in _AROUND), key=room)


def _fate(before: Record | None, after: Record) -> str:
    if before is None:
        return "added by an event"
    if has_fallen(after) or after["held"]:
        return "in the hand" if after["held"] else "fell off the table"
    distance = math.dist(before["position"], after["position"])
    return f"moved {100 * distance:.0f} cm" if distance > STILL else ""


def _on_map(point: np.ndarray) -> Point:
    return round(100 * float(point[0]), 1), round(-100 * float(point[1]), 1)


def _box(low: np.ndarray, high: np.ndarray) -> Box:
    (left, bottom), (right, top) = _on_map(low), _on_map(high)
    return left, top, round(right - left, 1), round(bottom - top, 1)
