"""Take a thing into the hand."""

from dataclasses import replace

import numpy as np

from ..perception.belief import Belief, Thing
from ..perception.relations import party
from ..planning.vocabulary import FIXED, LOOSE
from .affordance import feasible, rank
from .arm import CAREFUL, Arm, Pose
from .grasps import Grasp, sample_grasps
from .skill import Attempt, Infeasible, Skill, SkillFailed


def sample(arm: Arm, belief: Belief, thing: int) -> list[Attempt] | Infeasible:
    if unfit := ungrippable(belief.things[thing]):
        return unfit
    grasps = sample_grasps(arm, belief, thing)
    chosen = feasible(arm, grasps.costs, grasps.poses)
    if not chosen:
        return Infeasible("it is out of reach")
    attempts = [Attempt(1.0, grasps.grasp(i), grasps.doubts[i], tuple(grasps.features[i])) for i in chosen]
    return rank(arm, "pick", attempts, grasps.costs[chosen].tolist())


def run(arm: Arm, belief: Belief, attempt: Attempt, thing: int) -> Belief:
    grasp: Grasp = attempt.parameters
    arm.taken_at = close_on(arm, belief, grasp)
    arm.withdraw(grasp.hover, carrying_speed(belief.things[thing]))
    if not arm.holding():
        arm.robot.grip(arm.gripper.opening)
        raise SkillFailed("it slipped out of the hand", arm.located(belief))
    return replace(carried(arm, belief, thing, arm.taken_at, arm.pose), held=thing)


def ungrippable(thing: Thing) -> Infeasible | None:
    """Why the hand cannot move a thing of this kind, if it cannot."""
    if thing.kind in FIXED:
        return Infeasible("it is fixed to the table")
    return Infeasible("they are loose pieces, which can only be swept or poured") if thing.kind in LOOSE else None


def carrying_speed(thing: Thing) -> float:
    """What is held by its rim hangs to one side, and would be flung out of the hand at full speed."""
    return 0.35 if thing.hollow else np.inf


def close_on(arm: Arm, belief: Belief, grasp: Grasp) -> Pose:
    """Come down on the grasp and close the fingers. Returns where they closed."""
    arm.robot.grip(grasp.opening)
    arrived = arm.move(grasp.pose.at_height(grasp.hover)) and arm.move(grasp.pose, speed=CAREFUL)
    if arrived or arm.pose.z < grasp.pose.z + 0.008:
        arm.robot.grip(0)
        if arm.holding():
            return arm.pose
        arm.robot.grip(grasp.opening)
    arm.withdraw(grasp.hover)
    raise SkillFailed("the fingers closed on nothing" if arrived else "the hand met something", arm.located(belief))


def carried(arm: Arm, belief: Belief, thing: int, start: Pose, end: Pose) -> Belief:
    """The belief after the thing, with all that it bears, has followed the hand from `start` to `end`."""
    moved = {i: belief.things[i].moved(start.point, end.point, end.yaw - start.yaw) for i in party(belief, thing)}
    return arm.located(replace(belief, things=belief.things | moved))


PICK = Skill(
    "pick",
    "Take a thing into the hand and lift it. A vessel is taken by its rim.",
    {"thing": "Thing"},
    sample,
    run,
    preconditions=(("hand_empty",), ("located", "thing"), ("clear", "thing"), ("exposed", "thing")),
    effects=(("holding", "thing"), ("not", "hand_empty"), ("moved", "thing")),
)
