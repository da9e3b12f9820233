"""Crowded scenes of filled, covered, dirty and marked things, and views of them with the simulator's labels."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from ....perception.predicates.declared import CONTENTS
from ....perception.predicates.visibility import shows
from ....planning.vocabulary import COLORS
from ....sim.catalogue import HOLLOW, LOOSE, ROUND, SIZES
from ....sim.simulation import Simulation
from ....world.belief import Belief
from ....world.facts import View
from ....world.objects import Object
from ....world.predicates import CONTAINS
from .scenes import Item, worlds
from .viewpoints import Viewpoint, above, fixed, true_things, views_from, without_arm

Labelled = tuple[View, dict[str, bool]]

LARGE = ("bowl", "bowl", "plate", "plate", "plate", "pot", "pot", "bin", "bin", "tray", "basket", "drawer", "drawer")
SMALL = ("cup", "cup", "cup", "cup", "mug", "mug", "block", "block", "block", "block")
RARE = ("ball", "can", "bottle", "sponge", "apple", "lemon", "banana", "lid", "scale", "button")
FILLINGS = ("ball", "ball", "marbles", "marbles", "marbles", "block", "block", "crumbs")
BULKY = ("apple", "lemon", "sponge", "can")


def simulations(
    number: int, reach: tuple[float, float] = (0.38, 0.36), crowd: tuple[int, int] = (6, 9), bare: bool = False
) -> Iterator[Simulation]:
    """Endless worlds, with things as far as `reach` to the sides and the front.

    `crowd` counts the large things and the small. If `bare`, none has anything in it or on it.
    """

    def draw(rng: np.random.Generator) -> list[Item]:
        objects = _objects(rng, reach, crowd)
        return [item | {"dirty": False, "marked": False} for item in objects if "at" in item] if bare else objects

    return worlds([number, 2], draw)


def true_facts(simulation: Simulation, name: str) -> dict[str, bool]:
    """The built-in predicates of an object as the scene was set.

    Left out are a mark that dirt may have buried, and whether a bin contains what is in a cup that stands in it.
    """
    items = simulation.scene.named()
    item, facts = items[name], dict[str, bool]()
    if item.kind not in LOOSE:
        facts |= {"dirty": item.dirty} | ({} if item.dirty and item.marked else {"marked": item.marked})
    if item.kind in HOLLOW:
        held = {other: each.kind for other, each in items.items() if each.inside == name}
        nested = {each.kind for each in items.values() if each.inside in held} - set(held.values())
        facts |= {"empty": not held} | {CONTAINS + k: k in held.values() for k in CONTENTS if k not in nested}
    if item.kind == "pot":
        facts["open"] = all(each.on_top_of != name for each in items.values())
    if item.kind == "drawer":
        facts["open"] = bool(item.open)
    return facts


def labelled_views(simulation: Simulation, rng: np.random.Generator) -> Iterator[Labelled]:
    """From four places, each in its own light."""
    names, things = list(simulation.world.bodies), true_things(simulation).values()
    missed = [i for i, item in enumerate(simulation.scene.objects) if item.base and rng.random() < 0.12]
    belief = Belief({thing.id: jittered(thing, rng) for thing in things if thing.id not in missed})
    for viewpoint in viewpoints(simulation, belief, 4, rng):
        for view in views_from(simulation, belief, belief.things.values(), viewpoint, rng):
            facts = true_facts(simulation, names[view.thing.id])
            informative = shows(view, "inside") or "open" in facts or view.contents.any()
            share = 1 if informative else 0.5 if view.thing.hollow or any(facts.values()) else 0.3
            if facts and shows(view, "any") and rng.random() < share:
                yield augmented(view, view.image, rng), facts


def viewpoints(simulation: Simulation, belief: Belief, n: int, rng: np.random.Generator) -> Iterator[Viewpoint]:
    """The front camera, then the wrist's about the rest pose and over cups. The light changes for each."""
    world, deep = simulation.world, [t.xy for t in belief.things.values() if t.kind in ("cup", "mug")] or [np.zeros(2)]
    chosen = [
        above(simulation, rng.normal(0, 0.06, 2))
        if index % 2
        else above(simulation, rng.choice(deep) + rng.normal(0, 0.03, 2), rng.uniform(0.33, 0.6))
        for index in range(n)
    ]
    chosen[::6] = [fixed(simulation)[0]] * len(chosen[::6])
    without_arm(simulation)
    for viewpoint in chosen:
        world.light, world.ambient = (*rng.uniform(-2, 2, 2).tolist(), 2.0), rng.uniform(0.38, 0.72)
        yield viewpoint


def _objects(rng: np.random.Generator, reach: tuple[float, float], crowd: tuple[int, int]) -> list[Item]:
    objects: list[Item] = []
    taken: list[tuple[np.ndarray, float]] = []
    large = sorted(rng.choice(LARGE, crowd[0]), key=lambda kind: kind != "drawer")
    for kind in [*large, *rng.choice(SMALL, crowd[1]), *rng.choice(RARE, 2)]:
        item = _item(rng, str(kind), objects) | {"yaw": rng.uniform(-180, 180)}
        radius = 0.55 * (SIZES[kind][0] if kind in ROUND else np.hypot(*SIZES[kind][:2]))
        ahead = np.zeros(2)
        if kind == "drawer":
            item |= {"yaw": rng.normal(-90, 25), "open": bool(rng.random() < 0.65)}
            item |= {"open": rng.uniform(0.04, 0.12)} if item["open"] and rng.random() < 0.4 else {}
            ahead, radius = 0.06 * np.array([np.cos(np.radians(item["yaw"])), np.sin(np.radians(item["yaw"]))]), 0.19
        for at in rng.uniform((-reach[0], -reach[1]), (reach[0], 0.25 - 0.1 * ahead.any()), (40, 2)):
            if all(np.linalg.norm(at - centre) > radius + other for centre, other in taken):
                objects.append(item | {"at": (at - ahead).clip(-0.44, 0.44).tolist()})
                taken.append((at, radius))
                _fill(rng, objects)
                break
    return objects


def _item(rng: np.random.Generator, kind: str, objects: list[Item]) -> Item:
    item: Item = {"kind": kind, "color": str(rng.choice(COLORS)), "name": str(len(objects))}
    if kind == "marbles":
        return item | {"count": int(rng.choice([1, 1, 2, 3, 5, 5, 5, 7]))}
    if kind in LOOSE:
        return item | {"count": int(rng.integers(2, 7))}
    if kind in ("block", "ball") and rng.random() < 0.3:
        item["size"] = (np.array(SIZES[kind]) * rng.uniform(0.75, 1.0 if kind == "block" else 1.25)).tolist()
    often = 0.2 if kind in ("cup", "mug", "pot", "bin", "drawer") else 0.33
    return item | {"dirty": bool(rng.random() < often), "marked": bool(rng.random() < often)}


def _fill(rng: np.random.Generator, objects: list[Item]) -> None:
    """Perhaps put things in the last object, often of its own colour, and a lid on a pot."""
    vessel = objects[-1]
    kind = vessel["kind"]
    narrow, low = kind in ("cup", "mug"), kind in ("pot", "drawer")
    choices = FILLINGS + BULKY * (not narrow and not low) + ("cup", "cup") * (kind in ("bin", "basket", "tray"))
    filled = kind in HOLLOW and rng.random() < 0.58
    for index in range(rng.choice([1, 1, 1] if narrow else [1, 1, 2, 3]) if filled else 0):
        filling = str(rng.choice(FILLINGS if index else choices))
        item = _item(rng, filling, objects) | ({"color": vessel["color"]} if rng.random() < 0.3 else {})
        objects.append(item | {"inside": vessel["name"]})
        if filling == "cup":
            _fill(rng, objects)
    if kind == "pot" and rng.random() < 0.45:
        color = {"color": vessel["color"]} if rng.random() < 0.6 else {}
        objects.append(_item(rng, "lid", objects) | color | {"on_top_of": vessel["name"]})


def jittered(thing: Object, rng: np.random.Generator) -> Object:
    """The thing with the errors of position, size and yaw that perception might make."""
    (x, y), taller = (thing.xy + rng.normal(0, 0.001, 2)).tolist(), rng.normal(0, 0.0007)
    length, width = (np.array(thing.size[:2]) + rng.normal(0, 0.0012)).tolist()
    position, size = (x, y, thing.position[2] + taller / 2), (length, width, thing.size[2] + taller)
    return replace(thing, position=position, size=size, yaw=thing.yaw + rng.normal(0, 0.7))


def augmented(view: View, image: np.ndarray, rng: np.random.Generator) -> View:
    """The view with this image, in tinted light, and sometimes mottled or grained, noisy or soft."""
    lit = 255 * (image / 255) ** rng.uniform(0.85, 1.2) * rng.uniform(0.72, 1.12) * rng.uniform(0.88, 1.1, 3)
    if rng.random() < 0.4:
        grain = rng.standard_normal(rng.integers(2, 24, 2))
        grain = cv2.resize(grain, image.shape[1::-1], interpolation=cv2.INTER_CUBIC)
        lit *= 1 + rng.uniform(0.01, 0.05) * grain[..., None]
    if rng.random() < 0.25:
        lit = cv2.GaussianBlur(lit, (0, 0), rng.uniform(0.4, 0.8)) + rng.normal(0, rng.uniform(0.5, 2.5), lit.shape)
    return replace(view, frame=replace(view.frame, color=lit.clip(0, 255).astype(np.uint8)))
