"""What the generated suites share: a table to set things on, and the making of a task from its name and a seed."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..planning.vocabulary import COLORS, WORK_AREA
from ..sim.catalogue import HOLLOW, SIZES
from ..sim.scene import Scene
from .tasks import Task, Turn

Point = tuple[float, float]
Area = tuple[tuple[float, float], tuple[float, float]]
TALL = 0.055  # metres: beside a taller thing the palm needs room, and not only the fingers


class Redraw(Exception):
    """This draw has no room, or leaves the task ill defined."""


@dataclass(frozen=True)
class _Disc:
    at: Point
    radius: float
    kind: str | None
    """None for room that is only kept free."""


@dataclass
class Draft:
    """A scene in the making. Each thing takes up a disc of the table, which keeps later ones away."""

    rng: random.Random
    seed: int
    objects: dict[str, dict[str, Any]] = field(default_factory=dict)
    events: list[dict[str, Any]] = field(default_factory=list)
    _discs: list[_Disc] = field(default_factory=list)

    def add(self, kind: str, color: str | None = None, area: Area = WORK_AREA, **keys: Any) -> str:
        """Set an object down, in a free place unless `at` is given, and return its name. No colour: an unused one."""
        color = color or self.rng.choice([each for each in COLORS if f"{each} {kind}" not in self.objects])
        length, width, _ = keys.get("size", SIZES[kind])
        radius = 1.08 * (math.hypot(length, width) if kind in ("block", "tray", "bin") else length) / 2
        at = keys.pop("at", None) or self.free_place(radius, kind, area)
        self._discs.append(_Disc(at, radius, kind))
        twins = sum((each["kind"], each["color"]) == (kind, color) for each in self.objects.values())
        name = f"{color} {kind} {twins + 1}" if twins else f"{color} {kind}"
        yaw = self.rng.randint(-15, 15) if kind in HOLLOW else self.rng.randint(-45, 45)
        self.objects[name] = {"kind": kind, "color": color, "at": at, "yaw": yaw} | keys
        return name

    def free_place(self, radius: float, kind: str | None = None, area: Area = WORK_AREA) -> Point:
        for _ in range(200):
            at = round(self.rng.uniform(*area[0]), 3), round(self.rng.uniform(*area[1]), 3)
            if all(math.dist(at, disc.at) >= radius + disc.radius + _room(kind, disc.kind) for disc in self._discs):
                return at
        raise Redraw

    def keep_free(self, at: Point, radius: float) -> None:
        self._discs.append(_Disc(at, radius, None))

    def move_later(self, name: str, after_step: int) -> None:
        """Have someone move the object to a place that is kept free for it."""
        disc = next(disc for disc in self._discs if disc.at == self.at(name))
        to = self.free_place(disc.radius, disc.kind)
        self._discs.append(_Disc(to, disc.radius, disc.kind))
        self.events.append({"after_step": after_step, "move": name, "to": to})

    def at(self, name: str) -> Point:
        return self.objects[name]["at"]

    def say(self, *phrasings: str) -> str:
        return self.rng.choice(phrasings)


Generator = Callable[[Draft], Turn]


def generated(name: str, generator: Generator, group: str | None = None) -> Callable[[int], Task]:
    """What makes the task from a seed. The generator fills a draft, again and again while it raises `Redraw`."""

    def make(seed: int) -> Task:
        rng = random.Random(f"{name} {seed}")
        while True:
            draft = Draft(rng, seed)
            try:
                turn = generator(draft)
            except Redraw:
                continue
            # Look-alikes keep their order, and so their numbers; nothing else about the order tells what is wanted.
            order = {(each["kind"], each["color"]): rng.random() for each in draft.objects.values()}
            objects = sorted(draft.objects.values(), key=lambda each: order[each["kind"], each["color"]])
            return Task(name, Scene.model_validate({"objects": objects, "events": draft.events}), (turn,), (), group)

    return make


def command(instruction: str, reference: str, expect: str, moving: Sequence[str]) -> Turn:
    """A turn in which only `moving` may be displaced."""
    return Turn(instruction=instruction, reference=reference, expect=(f"{expect} and only_moved({list(moving)})",))


def into(vessel: str) -> str:
    return f"{'on' if vessel.endswith(('plate', 'tray')) else 'in'} the {vessel}"


def _room(kind: str | None, other: str | None) -> float:
    """The gap that lets the hand get at either."""
    if kind is None or other is None:
        return 0.0
    if kind in HOLLOW and other in HOLLOW:
        return 0.02
    return 0.07 if max(SIZES[kind][2], SIZES[other][2]) > TALL else 0.03
