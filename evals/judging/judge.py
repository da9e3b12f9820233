"""The calls of the `expect` language: each public method of `Judge` is one. docs/tasks.md defines them.

Lengths are in metres and angles in degrees. A call holds only if it holds for each of its `things`. A wrong argument
raises ValueError.
"""

import math
import re
from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import Any

import numpy as np

from ...files import one_of
from ...planning.vocabulary import COLORS
from ...sim.catalogue import KINDS
from .lookup import Lookup, Metres, Place, Things
from .shapes import LINES, SHAPES, makes_line, makes_shape
from .trajectory import FAR, in_transit, rotations
from .world import Body, World, gap_between, rotate

STILL = 0.02  # a thing that is no further than this from where it was has not moved
UNTURNED = 10  # likewise in degrees, for one that has not turned
SHUT, OPEN = 0.01, 0.06  # a drawer that is out by no more than the first is shut, and by the second or more is open


class Judge:
    def __init__(self, worlds: Sequence[World], origin: int, status: str, reply: str) -> None:
        """`worlds` holds the world before each turn so far, then now. Change is measured from before turn `origin`."""
        self._now, self._find = worlds[-1], Lookup(worlds, origin)
        self._moments = [moment for world in worlds[origin:] for moment in world.moments]
        self._reply = reply
        self.status = status

    # Where things are.

    def inside(self, things: Things, vessels: Things) -> bool:
        contents = set().union(*map(self._now.contents, self._find.bodies(vessels)))
        return all(body.name in contents for body in self._find.bodies(things))

    def on(self, things: Things, bases: Things) -> bool:
        under = self._find.bodies(bases)
        return all(any(self._now.is_on(body, base) for base in under) for body in self._find.bodies(things))

    def on_table(self, things: Things) -> bool:
        return all("table" in body.touching and not body.held for body in self._find.bodies(things))

    def held(self, things: Things | None = None) -> bool:
        if things is None:
            return any(body.held for body in self._now.bodies.values())
        return all(body.held for body in self._find.bodies(things))

    def stacked(self, things: Things, ordered: bool = False) -> bool:
        tower = self._find.bodies(things, least=2)
        if not ordered:
            tower.sort(key=lambda body: body.bottom)
        return not tower[0].held and all(self._now.is_on(upper, lower) for lower, upper in pairwise(tower))

    def at(self, things: Things, places: Place | list[Place], within: Metres = 0.06) -> bool:
        several = isinstance(places, list) and all(isinstance(place, str | list) for place in places)
        points = [self._find.point(place)[:2] for place in (places if several else [places])]
        if things == "gripper":
            return any(math.dist(self._now.gripper[:2], point) <= within for point in points)
        bodies = self._find.bodies(things)
        return all(not body.held and any(math.dist(body.xy, p) <= within for p in points) for body in bodies)

    def near(self, things: Things, others: Things, gap: Metres = 0.08) -> bool:
        around = self._find.bodies(others)
        return all(
            any(self._now.is_beside(body, other) and gap_between(body, other) <= gap for other in around)
            for body in self._find.bodies(things)
        )

    def left_of(self, things: Things, place: Place) -> bool:
        return self._toward(things, place, -1, 0)

    def right_of(self, things: Things, place: Place) -> bool:
        return self._toward(things, place, 1, 0)

    def behind(self, things: Things, place: Place) -> bool:
        return self._toward(things, place, 0, 1)

    def in_front_of(self, things: Things, place: Place) -> bool:
        return self._toward(things, place, 0, -1)

    def between(self, things: Things, one: Place, other: Place) -> bool:
        start = self._find.point(one)[:2]
        way = self._find.point(other)[:2] - start
        length = math.hypot(*way)
        return all(
            self._clear_of(body, one)
            and self._clear_of(body, other)
            and 0.25 * length**2 < (body.xy - start) @ way < 0.75 * length**2
            and abs((body.xy - start) @ (-way[1], way[0])) <= 0.04 * length
            for body in self._find.bodies(things)
        )

    def in_line(self, things: Things, direction: str = "any", ordered: bool = False, within: Metres = 0.03) -> bool:
        bodies = self._find.bodies(things, least=2)
        straight = makes_line(_points(bodies), one_of(direction, LINES, "direction"), ordered, within)
        return straight and self._side_by_side(bodies)

    def in_shape(self, things: Things, shape: str, within: Metres = 0.025) -> bool:
        bodies = self._find.bodies(things, least=3)
        return makes_shape(_points(bodies), one_of(shape, SHAPES, "shape"), within) and self._side_by_side(bodies)

    # What has changed.

    def moved(
        self,
        things: Things,
        dx: Metres | None = None,
        dy: Metres | None = None,
        tolerance: Metres = 0.03,
        since: int | None = None,
    ) -> bool:
        pairs = self._find.changes(things, since)
        if dx is None and dy is None:
            return all(math.dist(old.position, new.position) > STILL for old, new in pairs)
        shift = np.array([dx or 0, dy or 0], float)
        # Standing still is never a move, however small the shift and wide the tolerance.
        within = min(tolerance, 0.75 * math.hypot(*shift)) or tolerance
        return all(not new.held and math.dist(old.xy + shift, new.xy) <= within for old, new in pairs)

    def turned(self, things: Things, degrees: float, tolerance: float = 10, since: int | None = None) -> bool:
        return all(
            not new.held and abs((new.yaw - old.yaw - degrees + 180) % 360 - 180) <= tolerance
            for old, new in self._find.changes(things, since)
        )

    def unmoved(self, things: Things, within: Metres = STILL, since: int | None = None) -> bool:
        return all(_stayed(old, new, within) for old, new in self._find.changes(things, since))

    def only_moved(self, things: Things, since: int | None = None) -> bool:
        free = self._find.names(things, least=0)
        then = self._find.before(since).bodies
        return all(_stayed(old, self._now.bodies[name], STILL) for name, old in then.items() if name not in free)

    def nothing_moved(self, since: int | None = None) -> bool:
        return self.only_moved([], since)

    def back(self, things: Things, since: int = 1, within: Metres = 0.04) -> bool:
        return all(
            not new.held and math.dist(old.xy, new.xy) <= within and abs(old.bottom - new.bottom) < 0.012
            for old, new in self._find.changes(things, since)
        )

    def untouched(self, things: Things) -> bool:
        return not any(body.touched for body in self._find.bodies(things))

    def abstained(self) -> bool:
        pairs = self._find.changes(list(self._find.before(None).bodies), None)
        handled = any(new.touched and not old.touched for old, new in pairs)
        unturned = all(self.turned(new.name, 0, UNTURNED) for _, new in pairs if new.touched and not new.held)
        return self.status != "done" and self.nothing_moved() and unturned and not handled

    # The state of things.

    def is_open(self, vessels: Things) -> bool:
        return all(
            body.opening >= OPEN if body.kind == "drawer" else not self._now.is_covered(body)
            for body in self._find.vessels(vessels)
        )

    def is_shut(self, vessels: Things) -> bool:
        return all(
            body.opening <= SHUT if body.kind == "drawer" else self._now.is_covered(body)
            for body in self._find.vessels(vessels)
        )

    def covered(self, vessels: Things) -> bool:
        return all(map(self._now.is_covered, self._find.vessels(vessels)))

    def is_empty(self, vessels: Things) -> bool:
        bodies = self._now.bodies.values()
        return not any(self._now.share(body, vessel) for vessel in self._find.vessels(vessels) for body in bodies)

    def upright(self, things: Things) -> bool:
        return all(body.upright for body in self._find.bodies(things))

    def pressed(self, buttons: Things) -> bool:
        return all(body.pressed for body in self._find.of_kind(buttons, {"button"}))

    def held_by_handle(self, mug: str) -> bool:
        body = self._find.of_kind([mug], {"mug"})[0]
        along, across = rotate(self._now.gripper[:2] - body.xy, -body.yaw)
        beyond_rim = along > body.extent[1] - body.extent[0] / 2 + 0.007 and abs(across) < 0.015
        return bool(body.held and body.upright and beyond_rim)

    def opening(self, drawer: str) -> float:
        return self._find.of_kind([drawer], {"drawer"})[0].opening

    def dirt(self, thing: str) -> float:
        return self._find.body(thing).dirt

    def mass(self, thing: str) -> float:
        return self._find.body(thing).mass

    def share_inside(self, handful: str, vessel: str) -> float:
        return self._now.share(self._find.body(handful), self._find.vessels([vessel])[0])

    def share_near(self, handful: str, place: Place, within: Metres = 0.08) -> float:
        other = self._now.bodies.get(place) if isinstance(place, str) else None
        point, pieces = self._find.point(place)[:2], self._find.body(handful).pieces
        gaps = [math.dist(xy, point) if other is None else other.beyond(xy) for xy in pieces[pieces[:, 2] > 0, :2]]
        return sum(bool(gap <= within) for gap in gaps) / len(pieces)

    # How it was done, over the recorded trajectory.

    def least_gap(self, things: Things) -> float:
        names = self._find.names(things)
        return min((moment.gaps.get(name, FAR) for moment in self._moments for name in names), default=FAR)

    def top_speed(self, near: Things | None = None, within: Metres = 0.1) -> float:
        moments = self._moments
        if near is not None:
            names = self._find.names(near)
            moments = [moment for moment in moments if any(moment.gaps.get(name, FAR) < within for name in names)]
        return max((moment.speed for moment in moments), default=0.0)

    def most_tilt(self, things: Things) -> float:
        turns = np.concatenate([rotations(self._moments, body.name) for body in self._find.bodies(things)])
        return math.degrees(math.acos(max(turns[:, 2, 2].min(initial=1), -1)))

    def most_turn(self, things: Things) -> float:
        turns = np.concatenate([rotations(self._moments, body.name) for body in self._find.bodies(things)])
        return math.degrees(np.abs(np.arctan2(turns[:, 1, 0], turns[:, 0, 0])).max(initial=0))

    def highest_carry(self, things: Things) -> float:
        names = self._find.names(things)
        return max((moment.undersides.get(name, 0.0) for moment in self._moments for name in names), default=0.0)

    def lowest_carry(self, things: Things, clear: Metres = 0.03) -> float:
        names = self._find.names(things)
        heights = (moment.undersides[name] for name in names for moment in in_transit(self._moments, name, clear))
        return min(heights, default=math.inf)

    def nearest_pass(self, thing: str, place: Place) -> float:
        point, name = self._find.point(place), None if thing == "gripper" else self._find.body(thing).name
        landmark = self._find.place_name(place) if isinstance(place, str) else ""
        pairs = (
            (moment.poses[name][0] if name else moment.gripper, moment.poses.get(landmark, [point])[0])
            for moment in self._moments
            if name is None or name in moment.undersides
        )
        return min((math.dist(one[:2], other[:2]) for one, other in pairs), default=math.inf)

    # What the robot said.

    def mentions(self, word: str, *words: str) -> bool:
        phrases = [r"\s+".join(map(re.escape, str(phrase).split())) for phrase in (word, *words)]
        if not all(phrases):
            raise ValueError("a word is empty")
        return bool(re.search(rf"(?<!\w)(?<!\d\.)(?:{'|'.join(phrases)})(?!\w|\.\d)", self._reply, re.IGNORECASE))

    # Values to build with.

    def every(self, kind: str = "thing", color: str | None = None, but: Things | None = None) -> list[str]:
        one_of(kind, ("thing", *KINDS), "kind")
        if color is not None:
            one_of(color, COLORS, "colour")
        left_out = self._find.bodies(but or [], least=0)
        names = [
            body.name
            for body in self._now.bodies.values()
            if kind in ("thing", body.kind) and color in (None, body.color) and body not in left_out
        ]
        if not names:
            raise ValueError("nothing in the scene fits")
        return names

    def x(self, place: Place) -> float:
        return float(self._find.point(place)[0])

    def y(self, place: Place) -> float:
        return float(self._find.point(place)[1])

    def z(self, place: Place) -> float:
        return float(self._find.point(place)[2])

    def start(self, name: str, since: int | None = None) -> list[float]:
        then = self._find.before(since)
        one_of(name, [*then.bodies, "gripper"], "object")
        return (then.gripper if name == "gripper" else then.bodies[name].position).tolist()

    def distance(self, one: Place, other: Place) -> float:
        return math.dist(self._find.point(one)[:2], self._find.point(other)[:2])

    def centre(self, things: Things) -> list[float]:
        return np.mean([body.position for body in self._find.bodies(things)], axis=0).tolist()

    def span(self, things: Things) -> float:
        return max(math.dist(a.xy, b.xy) for a, b in combinations(self._find.bodies(things, least=2), 2))

    def count(self, items: list[Any]) -> int:
        if not isinstance(items, list):
            raise ValueError("expected a list")
        return sum(map(bool, items))

    def all(self, items: list[Any]) -> bool:
        return self.count(items) == len(items)

    def any(self, items: list[Any]) -> bool:
        return self.count(items) > 0

    def abs(self, number: float) -> float:
        return abs(number)

    def _clear_of(self, body: Body, place: Place) -> bool:
        """Whether it is put down, and not in or on the object that the place may be."""
        other = self._now.bodies.get(place) if isinstance(place, str) else None
        return not body.held if other is None else self._now.is_beside(body, other)

    def _toward(self, things: Things, place: Place, dx: int, dy: int) -> bool:
        """Whether they lie within 45 degrees of that direction from the place."""
        origin = self._find.point(place)[:2]
        return all(
            self._clear_of(body, place) and (body.xy - origin) @ (dx, dy) > abs((body.xy - origin) @ (dy, dx))
            for body in self._find.bodies(things)
        )

    def _side_by_side(self, bodies: list[Body]) -> bool:
        return all(self._now.is_beside(a, b) for a, b in combinations(bodies, 2))


def _points(bodies: list[Body]) -> np.ndarray:
    return np.array([body.xy for body in bodies])


def _stayed(old: Body, new: Body, within: float) -> bool:
    return math.dist(old.position, new.position) <= within and old.held == new.held
