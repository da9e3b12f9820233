"""Random jobs for the embedded chooser to learn from. No tool in them has a style that the suite `tools` uses."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from ....errors import BadInput
from ....evals.drafts import Draft, Redraw
from ....evals.suites.tools import clutter, far_place, lane, lying
from ....planning.job import Job
from ....planning.vocabulary import COLORS, DIRECTIONS
from ....sim.catalogue import SIZES
from ....sim.scene import Scene
from ....sim.simulation import Simulation
from ....world.spot import Spot
from .scenes import FIRST_SEED

PLACE_PARTS = ("middle", *(name if " " in name else f"{name} end" for name in DIRECTIONS))
GRASP_PARTS = ("handle", "rim", "edge")
INNER = ((-0.22, 0.22), (-0.14, 0.17))  # the part of the table with room for the hand all round


@dataclass(frozen=True)
class Setting:
    """A job, with things by the order in which they were added."""

    simulation: Simulation
    job: Job


def settings(seed: int, mix: Sequence[Callable[[Draft], Job]]) -> Iterator[Setting]:
    """Endless jobs, of each sort in turn. Each world is closed when the next is drawn."""
    rng = random.Random(f"marks {seed}")
    for make in cycle(mix):
        with (setting := draw(make, rng)).simulation:
            yield setting


def draw(make: Callable[[Draft], Job], rng: random.Random) -> Setting:
    while True:
        draft = Draft(rng, 0)
        try:
            job = make(draft)
            clutter(draft, rng.randint(0, 2))
            scene = Scene.model_validate({"objects": list(draft.objects.values())})
            return Setting(Simulation(scene, FIRST_SEED + rng.randrange(2**30), varied=rng.random() < 0.4), job)
        except (Redraw, BadInput):
            continue


def sweep(draft: Draft) -> Job:
    kind = draft.rng.choice(("crumbs", "crumbs", "marbles", "block"))
    tool = draft.rng.choice(["brush"] * 7 + ["sponge"])
    return Job(verb="sweep", thing=0, spot=_add_with_goal(draft, kind, 0.17), tool=_add(draft, tool))


def nudge(draft: Draft) -> Job:
    verb = draft.rng.choice(("pull", "sweep"))
    return Job(verb=verb, thing=0, spot=_add_with_goal(draft, draft.rng.choice(("block", "sponge")), 0.05))


def pull(draft: Draft) -> Job:
    draft.add(draft.rng.choice(("block", "block", "ball", "lemon", "apple")), at=far_place(draft, (-0.43, -0.31)))
    return Job(verb="pull", thing=0, tool=_add(draft, "hook"))


def press(draft: Draft) -> Job:
    draft.add("button", size=_size(draft, "button", 0.2))
    tool = draft.rng.choice(("", "brush", "sponge", "block", "hook"))
    return Job(verb="press", thing=0, tool=_add(draft, tool) if tool else None)


def wipe(draft: Draft) -> Job:
    draft.add(draft.rng.choice(("plate", "plate", "tray", "tray", "bowl", "scale")), area=INNER, dirty=True)
    return Job(verb="wipe", thing=0, tool=_add(draft, "sponge"))


def pour(draft: Draft) -> Job:
    kind = draft.rng.choice(("cup", "cup", "mug", "bowl"))
    _add(draft, kind)
    draft.add(draft.rng.choice(("bowl", "bowl", "cup", "mug", "bin", "pot", "tray")))
    content = draft.rng.choice(("marbles", "marbles", "ball"))
    draft.objects[content] = {"kind": content, "color": draft.rng.choice(COLORS), "inside": next(iter(draft.objects))}
    return Job(verb="pour", thing=0, spot=Spot(relation="inside", anchor=1), contents=(2,))


def close(draft: Draft) -> Job:
    yaw = draft.rng.uniform(-180, 0)
    name = draft.add("drawer", area=((-0.2, 0.2), (0.0, 0.12)), yaw=yaw, open=draft.rng.uniform(0.03, 0.12))
    x, y = draft.at(name)
    lane(draft, (x, y), (x + 0.25 * math.cos(math.radians(yaw)), y + 0.25 * math.sin(math.radians(yaw))), 0.0, 0.13)
    return Job(verb="close", thing=0)


def lift_mug(draft: Draft) -> Job:
    _add(draft, "mug")
    return Job(verb="pick", thing=0, part="handle")


def lift_other(draft: Draft) -> Job:
    _add(draft, draft.rng.choice(("brush", "brush", "hook", "bowl", "cup", "pot", "banana")))
    return Job(verb="pick", thing=0, part="handle")


def put(draft: Draft) -> Job:
    draft.add(draft.rng.choice(("block", "block", "ball", "can")))
    draft.add(draft.rng.choice(("tray", "tray", "plate", "bowl", "bin")), area=INNER, yaw=draft.rng.uniform(-30, 30))
    return Job(verb="put", thing=0, spot=Spot(relation="inside", anchor=1), part="middle")


def _add_with_goal(draft: Draft, kind: str, behind: float) -> Spot:
    start, end = (draft.free_place(0, None, area) for area in (INNER, ((-0.27, 0.27), (-0.2, 0.22))))
    if not 0.1 < math.dist(start, end) < 0.35:
        raise Redraw
    draft.add(kind, at=start)
    lane(draft, start, end, behind)
    return Spot(relation="at", point=end, tolerance=0.04)


def _add(draft: Draft, kind: str) -> int:
    lying(draft, kind, size=_size(draft, kind, 0.1))
    return len(draft.objects) - 1


def _size(draft: Draft, kind: str, spread: float) -> list[float]:
    return (np.array(SIZES[kind]) * [draft.rng.uniform(1 - spread, 1 + spread) for _ in range(3)]).tolist()


MIX = (
    *(sweep, pull, lift_mug, press, pour, put, lift_other, wipe),
    *(sweep, pull, lift_mug, press, pour, close, lift_mug, nudge),
)
