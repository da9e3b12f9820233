"""How well the cameras find drawers, pots, tools and handfuls, and how often the skills for them work."""

import sys
from collections import defaultdict
from typing import Any

import numpy as np
from figures import publish

from sayso import Simulation
from sayso.evals.judging.expect import unmet
from sayso.evals.judging.judge import Judge
from sayso.evals.judging.world import World
from sayso.motion.infeasible import Infeasible
from sayso.perception.camera import CameraPerception
from sayso.sim.scene import Scene
from sayso.skills.arm import Arm
from sayso.skills.library import SKILLS
from sayso.skills.result import SkillFailed
from sayso.world.belief import Belief
from sayso.world.objects import Object
from sayso.world.spot import Spot

FIRST_SEED = 5000
SIGHTS = (
    [{"kind": "drawer"}, {"kind": "pot"}, {"kind": "lid", "on_top_of": "pot"}, {"kind": "button"}, {"kind": "crumbs"}],
    [{"kind": "drawer", "open": True}, {"kind": "block", "inside": "drawer"}, {"kind": "pot"}, {"kind": "marbles"}],
    [{"kind": kind} for kind in ("brush", "hook", "scale", "lid")]
    + [{"kind": "plate", "dirty": True}, {"kind": "block", "marked": True}],
)
# Each step: its row, its skill, the kind that it acts on, where that goes, and what must then be true.
Step = tuple[str, str, str, tuple[Any, str] | None, str]
JOBS: tuple[tuple[list[dict[str, Any]], list[Step]], ...] = (
    (
        [{"kind": "drawer"}, {"kind": "bowl"}, {"kind": "block", "inside": "drawer"}],
        [
            ("open a drawer", "open", "drawer", None, 'is_open("drawer")'),
            ("pick from a drawer", "pick", "block", None, 'held("block")'),
            ("place in a drawer", "place", "block", ("inside", "drawer"), 'inside("block", "drawer")'),
            ("close a drawer", "close", "drawer", None, 'is_shut("drawer") and inside("block", "drawer")'),
        ],
    ),
    (
        [{"kind": "pot"}, {"kind": "lid", "on_top_of": "pot"}, {"kind": "block", "inside": "pot", "mass": 0.2}],
        [
            ("lift a lid", "lift", "pot", None, 'is_open("pot") and on_table("lid")'),
            ("weigh, to within 10 g", "weigh", "block", None, 'abs(mass("block") - {weight}) < 0.01'),
            ("pick a lid", "pick", "lid", None, 'held("lid")'),
            ("place a lid on its pot", "place", "lid", ("on", "pot"), 'covered("pot")'),
        ],
    ),
)


def match(belief: Belief, truth: dict[str, Any]) -> Object | None:
    """The one thing of that kind and colour, if its centre is within 3 cm of the true box's."""
    like = [thing for thing in belief.things.values() if (thing.kind, thing.color) == (truth["kind"], truth["color"])]
    slack = 0.05 if truth["kind"] in ("brush", "hook") else 0.03
    return like[0] if len(like) == 1 and np.linalg.norm(like[0].xy - truth["position"][:2]) < slack else None


def sights(seeds: range) -> list[dict[str, object]]:
    found, surplus = defaultdict(list), []
    for seed, objects in ((seed, objects) for seed in seeds for objects in SIGHTS):
        with Simulation(Scene.model_validate({"objects": objects}), seed) as robot:
            belief, truths = CameraPerception(robot).look(Belief()), robot.truth()
        for truth in truths.values():
            thing = match(belief, truth)
            found[truth["kind"]].append(thing is not None and abs(thing.opening - truth.get("opening", 0)) < 0.008)
        surplus.append(len(belief.things) <= len(truths))
    return rows("Kind", dict(sorted(found.items())) | {"scenes with no surplus thing": surplus})


def jobs(seeds: range) -> list[dict[str, object]]:
    worked = defaultdict(list)
    for seed, (objects, steps) in ((seed, job) for seed in seeds for job in JOBS):
        with Simulation(Scene.model_validate({"objects": objects}), seed) as robot:
            arm, eyes = Arm(robot), CameraPerception(robot)
            belief: Belief | None = eyes.look(Belief())
            for step in steps:
                belief = belief and attempt(robot, arm, eyes, belief, step)
                worked[step[0]].append(belief is not None)
                if belief is None:
                    break
    return rows("Step", worked)


def attempt(robot: Simulation, arm: Arm, eyes: CameraPerception, belief: Belief, step: Step) -> Belief | None:
    """The belief afterwards, if the step worked."""
    _, name, kind, place, expect = step
    ids = {thing.kind: thing.id for thing in belief.things.values() if not thing.lost}
    if kind not in ids or place and place[1] not in ids:
        return None
    arguments = (ids[kind], Spot(relation=place[0], anchor=ids[place[1]])) if place else (ids[kind],)
    best = SKILLS[name].best(arm, belief, *arguments)
    if isinstance(best, Infeasible):
        return None
    try:
        belief = SKILLS[name].run(arm, belief, best, *arguments)
    except SkillFailed:
        return None
    robot.end_step()
    judge = Judge([World.of(robot.truth(), robot.gripper_position())] * 2, 1, "done", "")
    return None if unmet(expect.format(weight=belief.weights.get(ids[kind], 0)), judge) else eyes.look(belief)


def rows(title: str, outcomes: dict[str, list[bool]]) -> list[dict[str, object]]:
    return [{title: name, "Right": sum(each), "Of": len(each)} for name, each in outcomes.items()]


if __name__ == "__main__":
    seeds = range(FIRST_SEED, FIRST_SEED + (int(sys.argv[1]) if sys.argv[1:] else 20))
    seeing = """One look from the resting pose at scenes with colours and places from fresh seeds. Right is exactly
    one thing of the true kind and colour within 3 cm (5 for a tool), and a drawer's opening to within 8 mm. The plate
    is dirty, and half of the blocks are marked."""
    publish("kinds-seen", "Seeing drawers, pots, tools and handfuls", seeing, sights(seeds))
    doing = """First tries, with camera perception and no agent, judged on simulator truth. The steps on a drawer follow
    one another, as do those on a pot, and a failure ends the sequence."""
    publish("kinds-handled", "Drawers and lids", doing, jobs(seeds))
