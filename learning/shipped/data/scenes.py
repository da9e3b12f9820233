"""Random scenes to learn from: every kind and colour, odd sizes, piles, filled vessels and things that touch."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ....errors import BadInput
from ....planning.vocabulary import COLORS
from ....sim.catalogue import HOLLOW, KINDS, LOOSE, ROUND, SIZES
from ....sim.scene import Scene
from ....sim.simulation import Simulation

FIRST_SEED = 1_000_000  # evaluations count up from 0, so they never meet a world that was learned from
USUAL_AREA, FAR_AREA = ((-0.34, -0.25), (0.34, 0.26)), ((-0.33, -0.38), (0.33, -0.25))  # opposite corners
FURNISHINGS = ("pot", "lid", "drawer", "scale", "button", "brush", "hook", "marbles", "crumbs")
PLAIN = tuple(kind for kind in KINDS if kind not in FURNISHINGS)
SMALL = ("block", "block", "ball", "ball", "apple", "lemon", "can", "sponge", "banana", "cup")

Item = dict[str, Any]
"""An object, as in a scene file."""


def simulations(seed: int, crowd: tuple[int, int], bulky: bool = False) -> Iterator[Simulation]:
    """Endless worlds, each closed when the next is drawn. `crowd` bounds the number of things in one.

    If `bulky`, those are about as wide as the hand opens.
    """
    return worlds([seed], lambda rng: (_bulky if bulky else _objects)(rng, int(rng.integers(*crowd))))


def furnished(seed: int) -> Iterator[Simulation]:
    """The same with drawers, covered pots, tools and handfuls, and with marks and smears."""
    return worlds([seed], lambda rng: _furnishings(rng, int(rng.integers(6, 10))))


def sparse(seed: int) -> Iterator[Simulation]:
    """Worlds with one or two things, often large vessels, and room for more."""

    def draw(rng: np.random.Generator) -> list[Item]:
        objects: list[Item] = []
        for kind in rng.choice(["bin", "bin", "tray", "bowl", "plate", "basket", *PLAIN], rng.integers(1, 3)).tolist():
            objects.append(item := _item(rng, kind, objects))
            if kind in ("bin", "tray") and rng.random() < 0.7:
                item["size"] = (item["size"] * rng.uniform((1, 1, 0.6), (1.7, 1.6, 1.3))).clip(0, 0.4).tolist()
        return objects

    return worlds([seed, 1], draw)


def alike(seed: int) -> Iterator[Simulation]:
    """Worlds of like things in tight rows and towers, among single ones as large as those, and covered pots."""

    def draw(rng: np.random.Generator) -> list[Item]:
        objects: list[Item] = []
        places = rng.permutation([(x, y) for x in (-0.22, 0, 0.22) for y in (-0.17, 0.08)]) + rng.normal(
            0, 0.015, (6, 2)
        )
        for at in places:
            kind = str(rng.choice(["block"] * 6 + ["ball", "bottle", "can", "pot"]))
            first = _item(rng, kind, objects, usual=True) | {
                "at": at.tolist(),
                "yaw": rng.choice([0, rng.uniform(0, 180)]),
            }
            objects.append(first)
            along, count = (
                np.array([np.cos(np.radians(first["yaw"])), np.sin(np.radians(first["yaw"]))]),
                rng.integers(1, 3),
            )
            if kind == "pot":
                objects.append(
                    {"kind": "lid", "on_top_of": first["name"], "name": str(len(objects)), "color": first["color"]}
                )
            elif kind in ("bottle", "can"):
                first["size"] = (first["size"] * rng.uniform(1, (2.7, 2.7, 1.9))).tolist()
            elif kind == "block" and rng.random() < 0.25:
                first["size"][rng.choice([0, 2])] *= count + 1
            else:
                stacked, pitch = kind == "block" and rng.random() < 0.4, first["size"][0] + rng.uniform(0, 0.0015)
                for k in range(1, count + 1):
                    place = (
                        {"at": None, "on_top_of": objects[-1]["name"]}
                        if stacked
                        else {"at": (at + k * pitch * along).tolist()}
                    )
                    objects.append(first | place | {"name": str(len(objects))})
        return objects

    return worlds([seed, 2], draw)


def worlds(seeds: list[int], draw: Callable[[np.random.Generator], list[Item]]) -> Iterator[Simulation]:
    """A world for each list of objects that `draw` gives and the table has room for."""
    rng = np.random.default_rng([FIRST_SEED, *seeds])
    while True:
        scene = Scene.model_validate({"objects": draw(rng)})
        try:
            simulation = Simulation(scene, FIRST_SEED + int(rng.integers(2**30)))
        except BadInput:
            continue
        with simulation:
            yield simulation


def _furnishings(rng: np.random.Generator, n: int) -> list[Item]:
    objects: list[Item] = []

    def add(kind: str, **more: Any) -> Item:
        item = _item(rng, kind, objects, usual=kind in ("drawer", "pot", *LOOSE) or bool(more)) | more
        if kind in LOOSE:
            spread = rng.uniform(0.03, 0.06 if more or rng.random() < 0.6 else 0.15, 2).tolist()
            item |= {"size": [*spread, item["size"][2]], "count": int(rng.integers(1, 10))}
        else:
            item |= {"dirty": rng.random() < 0.12, "marked": rng.random() < 0.15}
        objects.append(item)
        return item

    large = rng.choice(["drawer", "pot", "pot", "lid", "scale", "plate", "tray", "bowl", "bin"], 2).tolist()
    small = ["button", "brush", "hook", "marbles", "crumbs"] * 2 + ["cup", "cup", "mug", "block", "scale", *SMALL[1:9]]
    for kind in ["drawer"] * (rng.random() < 0.35) + large + rng.choice(small, n - 2).tolist():
        base = add(kind)
        if kind == "drawer":
            base["open"] = [False, True, rng.uniform(0.01, 0.11)][rng.integers(3)]
            base |= {"yaw": rng.uniform(-180, 180)} if rng.random() < 0.25 else {}
        if kind in HOLLOW and rng.random() < 0.7:
            add(str(rng.choice([*sorted(LOOSE), "marbles", "ball", "block"])), inside=base["name"])
        if kind == "pot" and rng.random() < 0.6:
            lid = add("lid", on_top_of=base["name"])
            lid |= {"size": None} | ({"color": base["color"]} if rng.random() < 0.4 else {})
        if kind in ("drawer", "scale") and rng.random() < 0.3:
            add(str(rng.choice(["block", "can", "sponge"])), on_top_of=base["name"])
    return objects


def _bulky(rng: np.random.Generator, n: int) -> list[Item]:
    objects = []
    for kind in rng.choice(["block", "block", "block", "ball", "can", "sponge", "apple"], n).tolist():
        width = rng.uniform(0.06, 0.115)
        height = width if kind in ("ball", "apple") else rng.uniform(0.025, 0.1)
        objects.append({"kind": kind, "size": (width * (1 if kind in ROUND else rng.uniform(1, 1.2)), width, height)})
    return objects


def _objects(rng: np.random.Generator, n: int) -> list[Item]:
    objects: list[Item] = []
    taken: list[tuple[np.ndarray, float]] = []
    while len(objects) < n:
        item = _item(rng, str(rng.choice([*PLAIN, "block", "block", "block", "ball", "bowl"])), objects)
        radius = float(np.hypot(*item["size"][:2]) / 2 if item["kind"] not in ROUND else item["size"][0] / 2)
        for _ in range(30):
            at = rng.uniform(*(USUAL_AREA if rng.random() < 0.9 else FAR_AREA))
            if taken and rng.random() < 0.3:  # hard by another
                centre, reach = taken[rng.integers(len(taken))]
                angle = rng.uniform(0, 2 * np.pi)
                at = centre + (reach + radius + rng.uniform(0, 0.02)) * np.array([np.cos(angle), np.sin(angle)])
            free = all(np.linalg.norm(at - centre) > reach + radius - 1e-6 for centre, reach in taken)
            if free and abs(at[0]) < 0.37 and -0.4 < at[1] < 0.28:
                objects.append(item | {"at": at.tolist(), "yaw": rng.uniform(-180, 180)})
                taken.append((at, radius))
                _add_neighbours(rng, objects, taken)
                break
        else:
            n -= 1
    return objects


def _item(rng: np.random.Generator, kind: str, objects: list[Item], usual: bool = False) -> Item:
    size = np.array(SIZES[kind]) * rng.uniform(0.9, 1.1) * rng.uniform(0.94, 1.06, 3)
    if kind == "block" and not usual and rng.random() < 0.35:
        size = np.full(3, rng.choice([0.04, 0.1]) * rng.uniform(0.45, 1))
        size = size if rng.random() < 0.5 else rng.uniform(0.02, (0.11, 0.1, 0.14)) * rng.uniform((1, 0.6, 0.5), 1)
    elif kind in ("sponge", "bin") and not usual and rng.random() < 0.5:
        size *= rng.uniform(*((0.8, (1.4, 1.9, 1.6)) if kind == "sponge" else (0.55, (1.5, 1.4, 1.3))), 3)
        size[:2] = size[:2].clip(0.13 if kind == "bin" else 0)
    elif not usual and rng.random() < 0.25:
        size *= rng.uniform(0.75, 2.8) if kind == "ball" else rng.uniform(0.75, 1.3) * rng.uniform(0.9, 1.1, 3)
    if kind in ("ball", "lemon"):
        size[1:] = size[0] if kind == "ball" else size[1]
    color = str(rng.choice(KINDS[kind].colors if rng.random() < 0.7 else COLORS))
    return {"kind": kind, "color": color, "size": size.tolist(), "name": str(len(objects))}


def _add_neighbours(rng: np.random.Generator, objects: list[Item], taken: list[tuple[np.ndarray, float]]) -> None:
    """Perhaps put things in, on or against the last object, often of its own colour."""
    base, sameness = objects[-1], rng.choice([0.15, 0.9])

    def another(kind: str) -> Item:
        return _item(rng, kind, objects, usual=True) | ({"color": base["color"]} if rng.random() < sameness else {})

    if base["kind"] in HOLLOW and rng.random() < 0.55:
        narrow = base["size"][1] < 0.11
        for _ in range(1 if narrow else rng.integers(1, 4)):
            kind = str(rng.choice(SMALL[1:4] if narrow else SMALL[:7] if base["size"][0] < 0.17 else SMALL))
            objects.append(another(kind) | {"inside": base["name"]})
    elif base["kind"] == "block" and rng.random() < 0.45:
        for _ in range(rng.integers(1, 4)):
            turn = {"yaw": rng.uniform(-180, 180)} if rng.random() < 0.4 else {}
            objects.append(another("block") | {"on_top_of": objects[-1]["name"]} | turn)
    elif base["kind"] in ("block", "ball", "can") and base["size"][0] < 0.06 and rng.random() < 0.4:
        along = np.array([np.cos(np.radians(base["yaw"])), np.sin(np.radians(base["yaw"]))])
        for _ in range(rng.integers(1, 3)):
            item, last = another(base["kind"]), objects[-1]
            at = last["at"] + along * ((last["size"][0] + item["size"][0]) / 2 + rng.uniform(0, 0.003))
            objects.append(item | {"at": at.tolist(), "yaw": base["yaw"]})
            taken.append((at, item["size"][0] * 0.7))
