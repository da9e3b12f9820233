"""One table in the making: a destination that is large enough, and objects at random free places."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ...planning.vocabulary import COLORS, WORK_AREA
from ...sim.catalogue import SIZES
from ...sim.meshes import circle
from ...sim.scene import Item, Scene
from ..drafts import Redraw
from ..judging.world import rotate
from .specimens import Specimen

GAP = 0.03  # metres between things that do not touch
ROOM = 0.025  # what a destination adds to each side of each thing that goes in it
LARGEST = {"bin": (0.39, 0.28), "tray": (0.39, 0.28), "basket": (0.24, 0.24)}
CALLED = {
    "bin": ("bin", "box", "container", "basket", "tub", "tray"),
    "tray": ("tray", "box", "container", "plate", "dish", "lid"),
    "basket": ("basket", "bowl", "container", "bin", "dish"),
}
"""What each destination could fairly be called."""
WAYS = circle(48)


def destination_size(kind: str, things: Sequence[Specimen]) -> tuple[float, float, float] | None:
    """Large enough for the things to lie in it side by side, in one row or two. None if no such one is made."""
    sides = np.array(sorted((thing.sides + ROOM for thing in things), key=lambda each: -each[0]))
    splits = ([row for row in (sides[:cut], sides[cut:]) if len(row)] for cut in range(len(sides)))
    floors = [(sum(row[:, 0].max() for row in rows), max(row[:, 1].sum() for row in rows)) for rows in splits]
    floors = [(math.hypot(*each),) * 2 if kind == "basket" else sorted(each, reverse=True) for each in floors]
    sizes = [np.maximum(np.add(each, ROOM), SIZES[kind][:2]).round(3) for each in floors]
    size = min((size for size in sizes if (size <= LARGEST[kind]).all()), key=np.prod, default=None)
    return None if size is None else (float(size[0]), float(size[1]), SIZES[kind][2])


@dataclass
class Table:
    rng: random.Random
    things: dict[str, Specimen] = field(default_factory=dict)
    destination: Item | None = None
    _rim: np.ndarray = field(default_factory=lambda: np.empty((0, 3)))
    _outlines: list[np.ndarray] = field(default_factory=list)

    def add_destination(self, kind: str, contents: Sequence[Specimen] = ()) -> None:
        if not (size := destination_size(kind, contents) if contents else SIZES[kind]):
            raise Redraw
        ring = circle(120) if kind == "basket" else circle(120) / np.abs(circle(120)).max(axis=1, keepdims=True)
        ring = ring * size[:2] / 2
        shift, yaw = self._free_place(ring, [0, 90])
        color, at = self.rng.choice(COLORS), tuple(shift.round(4).tolist())
        self.destination = Item(kind=kind, color=color, name=kind, size=size, at=at, yaw=yaw, mass=0.5)
        self._rim = np.c_[self._outlines[-1], np.full(len(ring), size[2])]

    def add(self, *group: Specimen) -> list[str]:
        """Set them down as they lie to one another, and return their names. One with no `at` is on the one before."""
        shift, yaw = self._free_place(np.vstack([each.outline for each in group]), range(0, 360, 30))
        names: list[str] = []
        for specimen in group:
            stem = specimen.label.names[0]
            name = next(each for n in range(1, 99) if (each := f"{stem} {n}" if n > 1 else stem) not in self.things)
            moved = specimen.moved(shift, yaw)
            keys = {"name": name, "on_top_of": None if moved.item.at else names[-1]}
            self.things[name] = replace(moved, item=moved.item.model_copy(update=keys))
            names.append(name)
        return names

    def fill(self, candidates: Sequence[Specimen], total: int) -> None:
        """Add some of them, each once, until there are that many things."""
        for specimen in self.rng.sample(candidates, min(len(candidates), 3 * total)):
            if len(self.things) < total:
                try:
                    self.add(specimen)
                except Redraw:
                    continue
        if len(self.things) < total:
            raise Redraw

    def check_grips(self, order: Sequence[str]) -> None:
        """The hand must have room to take them away in this order."""
        for index, name in enumerate(order):
            rest = [each.surface[::3, :3] for other, each in self.things.items() if other not in order[: index + 1]]
            if not self.things[name].can_be_gripped(self._rim, *rest):
                raise Redraw

    def scene(self) -> Scene:
        """In an order that tells nothing."""
        items = [*(thing.item for thing in self.things.values()), *filter(None, [self.destination])]
        return Scene(objects=tuple(self.rng.sample(items, len(items))))

    def _free_place(self, outline: np.ndarray, bearings: Sequence[int]) -> tuple[np.ndarray, float]:
        """Take a shift and a yaw that leave the outline in the work area and clear of the others."""
        draws, (low, high) = np.random.default_rng(self.rng.getrandbits(32)), np.array(WORK_AREA).T
        for _ in range(6):
            yaw = self.rng.choice(bearings) + self.rng.randint(-15, 15)
            turned = rotate(outline, yaw)
            first, last = low - turned.min(axis=0), high - turned.max(axis=0)
            shifts = first + (last - first) * draws.random((100 * bool((first < last).all()), 2))
            for other in self._outlines:
                apart = shifts @ WAYS.T + (turned @ WAYS.T).min(axis=0) - (other @ WAYS.T).max(axis=0)
                shifts = shifts[apart.max(axis=1) >= GAP]
            if len(shifts):
                self._outlines.append(turned + shifts[0])
                return shifts[0], float(yaw)
        raise Redraw
