"""Many labelled views from one scene, with other contents, lids and stains in each, since a new world is costly."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from ....perception.predicates.declared import CONTENTS
from ....perception.predicates.visibility import floor_of, shows, shows_part
from ....perception.recognition.fitting import fit
from ....planning.vocabulary import COLORS
from ....sim import decals
from ....sim.bodies import AWAY, Body, create
from ....sim.catalogue import FORMS, ROUND, SIZES
from ....sim.kinds import RGB, block
from ....sim.layout import set_down
from ....sim.scene import Item
from ....sim.simulation import Simulation
from ....sim.world import OVERHANG, World
from ....world import drawers
from ....world.belief import Belief
from ....world.facts import View
from ....world.objects import Object
from ....world.predicates import CONTAINS
from ....world.relations import cavity, turned
from .predicate_scenes import BULKY, FILLINGS, Labelled, augmented, jittered, viewpoints
from .viewpoints import true_things, views_from

PICTURES = 14
PROPS = (*["ball"] * 4, *["block"] * 4, *["marbles"] * 6, "crumbs", "crumbs", *BULKY, "cup")


def variant_views(simulation: Simulation, rng: np.random.Generator) -> Iterator[Labelled]:
    """Vessels get other contents and lids, drawers slide, and stains and marks are painted on the views."""
    world, standing = simulation.world, true_things(simulation)
    bodies = list(world.bodies.values())
    with TemporaryDirectory() as folder:
        stems = (Path(folder) / str(number) for number in count())
        props = [create(world.client, _prop(kind, rng), rng, rng, next(stems)) for kind in PROPS]
        lids = {i: create(world.client, _lid(t), rng, rng, next(stems)) for i, t in standing.items() if t.kind == "pot"}
    for viewpoint in viewpoints(simulation, Belief(standing), PICTURES, rng):
        spare, things, facts, added = list(props), dict(standing), dict[int, dict[str, bool]](), []
        for body in (*props, *lids.values()):
            set_down(world.client, body, np.array(AWAY[:2]), 0, 0)
        for index in rng.permutation([i for i, thing in standing.items() if thing.hollow]).tolist():
            facts[index] = {}
            if things[index].kind == "drawer":
                share = rng.choice([0, 0, rng.uniform(0.3, 1), 1, 1])
                world.client.resetJointState(bodies[index].id, 0, share * bodies[index].travel)
                things[index] = drawers.slid(things[index], share * bodies[index].travel)
                facts[index]["open"] = share > 0
            held = _fill(world, things[index], spare, rng)
            facts[index] |= {"empty": not held} | {CONTAINS + k: any(b.kind == k for b in held) for k in CONTENTS}
            if index in lids:
                facts[index]["open"] = rng.random() < 0.55
            if index in lids and not facts[index]["open"]:
                held.append(_set(world, lids[index], things[index].xy, things[index].top, things[index].color, rng))
            added += [body for body in held if rng.random() < 0.88]  # perception may miss one
        found = [
            fit(world.surface(body), FORMS[body.kind], i, body.kind, body.color)
            for i, body in enumerate(added, len(things))
        ]
        belief = Belief({thing.id: jittered(thing, rng) for thing in (*things.values(), *found)})
        for view in views_from(simulation, belief, [belief.things[i] for i in standing], viewpoint, rng):
            informative = shows(view, "top") or shows(view, "inside") or shows_part(view, "inside")
            if shows(view, "any") and rng.random() < (
                1 if informative or view.thing.kind in ("pot", "drawer") else 0.12
            ):
                image, painted = _painted(view, rng)
                yield augmented(view, image, rng), facts.get(view.thing.id, {}) | painted


def _prop(kind: str, rng: np.random.Generator) -> Item:
    if kind in ("marbles", "crumbs"):
        return Item(kind=kind, count=int(rng.choice([1, 2, 3, 5, 5, 6] if kind == "marbles" else [2, 4, 6])))
    scale = rng.uniform(0.8, 1.2 if kind == "ball" else 1.05)
    x, y, z = (scale * side for side in SIZES[kind])
    return Item(kind=kind, size=(x, y, z), marked=bool(rng.random() < 0.2))


def _lid(pot: Object) -> Item:
    return Item(kind="lid", size=(pot.size[0] + OVERHANG, pot.size[0] + OVERHANG, SIZES["lid"][2]))


def _fill(world: World, vessel: Object, spare: list[Body], rng: np.random.Generator) -> list[Body]:
    """Perhaps stand some of the spare props on the vessel's floor, clear of each other."""
    space, narrow, low = cavity(vessel), vessel.kind in ("cup", "mug"), vessel.kind in ("pot", "drawer")
    choices = FILLINGS + (*BULKY, "cup") * (not narrow and not low)
    held, places = list[Body](), list[np.ndarray]()
    for kind in rng.choice(choices, rng.choice([0, 1, 1] if narrow else [0, 0, 0, 1, 1, 1, 2, 3])):
        if not (fitting := [body for body in spare if body.kind == kind]):
            continue
        body, offset = fitting[rng.integers(len(fitting))], rng.uniform(-1, 1, 2)
        offset /= max(np.linalg.norm(offset), 1) if vessel.kind in ROUND else 1
        room = np.maximum(np.array(space.size[:2]) * (0.4 if vessel.kind in ROUND else 0.46) - body.extent[0] / 2, 0)
        at = space.xy + turned(offset * room, space.yaw)
        if all(np.linalg.norm(at - p) > (body.extent[0] + b.extent[0]) / 2 for p, b in zip(places, held, strict=True)):
            wedged = rng.uniform(0, 0.02) * (kind == "block" and vessel.kind == "cup")
            held.append(_set(world, body, at, floor_of(vessel) + wedged, vessel.color, rng))
            places.append(at)
            spare.remove(body)
    return held


def _set(world: World, body: Body, xy: np.ndarray, floor: float, near: str, rng: np.random.Generator) -> Body:
    """Stand it there in a new colour, which is often the colour `near`."""
    set_down(world.client, body, xy, floor, rng.uniform(-180, 180))
    rgb = np.array(RGB[near if rng.random() < 0.3 else str(rng.choice(COLORS))]) * rng.uniform(0.9, 1.03)
    for piece in body.ids:
        world.client.changeVisualShape(piece, -1, 0, rgbaColor=(*rgb, 1))
    return body


def _painted(view: View, rng: np.random.Generator) -> tuple[np.ndarray, dict[str, bool]]:
    """The image with its colour channels shuffled, and perhaps the simulator's smears or a mark drawn on its face."""
    thing, order = view.thing, rng.permutation(3)
    image, level = np.ascontiguousarray(view.image[..., order]), floor_of(thing)
    if thing.kind == "drawer":
        thing, level = drawers.cabinet(thing), thing.top
    face = view.own & ~view.contents & (np.abs(view.frame.points[..., 2] - level) < (0.004 if thing.hollow else 0.012))
    sides = np.array(thing.size[:2]) * (0.66 if thing.kind in ROUND else 0.9 if thing.hollow else 1)
    rgb, light, facts = np.array(RGB[thing.color])[order], rng.uniform(0.75, 1), {}
    odds = [0.33, 0.3, 0.33, 0.04] if shows_part(view, "top") else [0.7, 0.15, 0.15, 0]
    marked, dirty = [(False, False), (True, False), (False, True), (True, True)][rng.choice(4, p=odds)]
    for name, wanted, draw in (("marked", marked, decals.mark), ("dirty", dirty, decals.smears)):
        covered = np.zeros(face.shape, bool)
        for sheet in draw(block(sides[0], sides[1], 0.01), "block", rgb, rng) if wanted else ():
            xy = thing.xy + turned(sheet.grid[0, :, :2], thing.yaw)
            outline = view.frame.project(np.column_stack([xy, np.full(len(xy), level)]))[0]
            # Filled at four times the size, since filling takes in every pixel that the outline touches.
            large = np.zeros(4 * np.array(face.shape), np.uint8)
            blot = cv2.fillPoly(large, [np.rint(4 * outline).astype(np.int32)], (1,))[::4, ::4] > 0
            image[blot & face] = 255 * light * np.array(sheet.rgb)
            covered |= blot
        if not wanted or (covered & face).sum() > 0.4 * covered.sum() or not shows_part(view, "top"):
            facts[name] = wanted
    return image, facts
