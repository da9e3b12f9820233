"""How well the embedded VLM tells the built-in predicates, in colours and light that its training never saw.

python benchmarks/predicates.py [SCENES]
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np
from figures import publish
from scipy.spatial import ConvexHull

from sayso.learning.shipped.data.predicate_scenes import simulations, true_facts
from sayso.learning.shipped.data.viewpoints import true_things
from sayso.motion.infeasible import Infeasible
from sayso.perception.camera import CameraPerception
from sayso.perception.predicates.evaluator import PredicateEvaluator
from sayso.sim import kinds
from sayso.sim.simulation import Simulation
from sayso.skills.arm import Arm
from sayso.skills.look import LOOK
from sayso.world.belief import Belief
from sayso.world.frame import Frame
from sayso.world.objects import Object
from sayso.world.predicates import BUILTIN, CONTAINS
from sayso.world.relations import cavity, outside
from sayso.world.truth import Truth

FRESH = 8_000_000  # far from the numbers of the training scenes
# Maroon, olive, navy, khaki, salmon, lilac, teal, plum, slate, mint, cream and bottle green.
UNSEEN = (
    *(
        (0.5, 0.08, 0.18),
        (0.45, 0.5, 0.12),
        (0.08, 0.12, 0.42),
        (0.76, 0.7, 0.42),
        (0.96, 0.5, 0.42),
        (0.75, 0.62, 0.92),
    ),
    *(
        (0.08, 0.48, 0.48),
        (0.36, 0.16, 0.34),
        (0.36, 0.46, 0.6),
        (0.6, 0.92, 0.7),
        (0.96, 0.9, 0.72),
        (0.06, 0.26, 0.14),
    ),
)
METHOD = """{scenes} fresh scenes in twelve colours that the simulator's palette, and so training, lacks. The light
is 45 to 54 degrees from overhead (training: to 45 along either axis), and harsher or flatter (ambient share 0.30 to
0.38 or 0.72 to 0.80; training 0.38 to 0.72). Things come from camera perception, which found {found} of the {things}
that stand on the table, at their height and as a vessel or not; the others are left out. Each fact is asked from the
rest pose, and for one deep vessel a scene after `look`. The simulator's segmentation says what can be seen: for a
vessel, 95% of its floor or of what covers it, or 30 pixels of a content that settles the question; for a top or
floor, 90% of it bare, over 200 pixels; for `open`, 500 pixels of the thing. A fact cannot be seen when under half of
that surface shows and, if there is something to find, none of that does. Cases in between count only in the first
and last columns. The last is the baseline that must answer."""


def main(scenes: int = 40) -> None:
    kinds.RGB.update(zip(kinds.RGB, UNSEEN, strict=True))
    rng, tallies, found = np.random.default_rng(0), defaultdict(Counter), Counter()
    for simulation in islice(simulations(FRESH, (0.29, 0.22), (3, 5)), scenes):
        angle, harsh = rng.uniform(0, 2 * np.pi), rng.random() < 0.5
        simulation.world.light = (*(rng.uniform(2, 2.8) * np.array([np.cos(angle), np.sin(angle)])).tolist(), 2.0)
        simulation.world.ambient = rng.uniform(0.3, 0.38) if harsh else rng.uniform(0.72, 0.8)
        for name, actual, seeable, truth, guess in _cases(simulation, rng, found):
            for tally in (tallies[name.split()[0]], tallies["all"]):
                tally.update({"cases": 1, "guessed right": guess is Truth.of(actual), f"{seeable}": 1})
                tally.update({f"{seeable} unknown": 1} if truth is Truth.UNKNOWN else {"said": 1})
                tally["right"] += truth is Truth.of(actual)
    columns = {
        "Right when it says true or false": ("right", "said"),
        "Unknown when it cannot be seen": ("False unknown", "False"),
        "Unknown when it can be seen": ("True unknown", "True"),
        "Right when forced": ("guessed right", "cases"),
    }
    rows = [
        {"Predicate": name} | {title: _share(tally[a], tally[b]) for title, (a, b) in columns.items()}
        for name, tally in sorted(tallies.items(), key=lambda item: (item[0] == "all", item[0]))
    ]
    publish("predicates", "Predicates on fresh images", METHOD.format(scenes=scenes, **found), rows)


def _share(part: int, whole: int) -> str | None:
    return f"{part / whole:.1%} ({part}/{whole})" if whole else None


def _cases(
    simulation: Simulation, rng: np.random.Generator, found: Counter[str]
) -> Iterator[tuple[str, bool, bool | None, Truth, Truth]]:
    """Each fact: its predicate, its value, whether it can be seen, the answer, and the forced answer."""
    items, true = list(simulation.scene.named().items()), true_things(simulation)
    belief = CameraPerception(simulation).look(Belief())
    standing = [index for index, (_, item) in enumerate(items) if not item.base]
    tracks = {index: track for index in standing if (track := _track(true[index], belief)) is not None}
    found.update(things=len(standing), found=len(tracks))
    yield from _answers(simulation, belief, true, tracks)
    if deep := [index for index in tracks if true[index].kind in ("cup", "mug", "bin", "basket")]:
        index, arm = int(rng.choice(deep)), Arm(simulation)
        if not isinstance(attempt := LOOK.best(arm, belief, tracks[index]), Infeasible):
            LOOK.run(arm, belief, attempt, tracks[index])
            frames = {camera: simulation.capture(camera) for camera in belief.frames}
            yield from _answers(simulation, replace(belief, frames=frames), true, {index: tracks[index]})


def _track(thing: Object, belief: Belief) -> int | None:
    alike = (t for t in belief.things.values() if t.hollow == thing.hollow and abs(t.top - thing.top) < 0.015)
    return next((t.id for t in alike if np.linalg.norm(t.xy - thing.xy) < 0.025), None)


def _answers(
    simulation: Simulation, belief: Belief, true: dict[int, Object], tracks: dict[int, int]
) -> Iterator[tuple[str, bool, bool | None, Truth, Truth]]:
    names, lenses = list(simulation.world.bodies), simulation.description.cameras
    exact = []
    for camera, frame in belief.frames.items():
        picture = simulation.world.render(lenses[camera], frame.world_from_camera, bodies=True)
        exact.append((replace(frame, depth=picture.depth), picture.bodies))
    facts = [(i, name, value) for i in tracks for name, value in true_facts(simulation, names[i]).items()]
    asked, belief = [(name, tracks[i]) for i, name, _ in facts], PredicateEvaluator().note(belief)
    answered, forced = (PredicateEvaluator(forced=forced).fill(belief, asked) for forced in (False, True))
    for (index, name, value), key in zip(facts, asked, strict=True):
        verdicts = [_seeable(simulation, names[index], true[index], name, value, *each) for each in exact]
        seeable = True if True in verdicts else None if None in verdicts else False
        yield name, value, seeable, answered.truth(*key), forced.truth(*key)


def _seeable(
    simulation: Simulation, name: str, thing: Object, predicate: str, value: bool, frame: Frame, ids: np.ndarray
) -> bool | None:
    """By the simulator's segmentation and exact depth alone. None if it is partly in sight."""
    world, items, need = simulation.world, simulation.scene.named(), BUILTIN[predicate].view
    body = world.bodies[name]
    if need == "any":
        lids = [world.bodies[other].id for other, item in items.items() if item.on_top_of == name]
        pixels = np.isin(ids, [body.id, *lids]).sum()
        return True if pixels >= 500 else None if pixels else False
    sunken = thing.hollow and (need == "inside" or thing.kind != "drawer")
    skin = body.parts[-1 if sunken else 0].surface(world.client, dense=True)
    if sunken:
        skin = skin[
            (np.abs(skin[:, 2] - thing.bottom - 0.0045) < 0.001) & (outside(cavity(thing), skin[:, :2]) < -0.005)
        ]
    else:
        skin = skin[skin[:, 2] > thing.top - (0.002 if thing.kind in ("block", "drawer") else thing.size[2] / 3)]
    if len(skin) < 8:  # too small a top to judge by
        return None
    uv, depths = frame.project(skin)
    u, v = np.rint(uv).astype(int).clip(0, np.array(ids.shape[::-1]) - 1).T
    bare = (ids[v, u] == body.id) & (frame.depth[v, u] > depths - 0.004)
    if need == "top":
        large = ConvexHull(uv).volume >= 200
        return True if bare.mean() >= 0.9 and large else None if bare.mean() >= 0.5 or value and bare.any() else False
    inside = {other: world.bodies[other] for other, item in items.items() if item.inside == name}
    shown = (bare | np.isin(ids[v, u], [each for held in inside.values() for each in held.ids])).mean()
    telling = [held for held in inside.values() if predicate in ("empty", CONTAINS + held.kind)]
    pixels = np.isin(ids, [each for held in telling for each in held.ids]).sum()
    if telling:
        return True if pixels >= 30 else None if pixels else False
    return True if shown >= 0.95 else None if shown >= 0.5 else False


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
