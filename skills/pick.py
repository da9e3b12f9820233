"""Take a thing into the hand."""

from dataclasses import replace

import numpy as np

from ..motion.free_space.height_map import height_map
from ..motion.grasping.grasp import Grasp
from ..motion.grasping.sampler import Grasps
from ..motion.infeasible import OUT_OF_REACH, Infeasible
from ..motion.monitor import moved_with_hand
from ..robot.protocol import EMPTY_HAND
from ..world.belief import Belief
from ..world.objects import Object
from ..world.pose import Pose
from ..world.relations import outline, turned
from .affordance import feasible, is_unfamiliar, rank
from .arm import CAREFUL, Arm
from .attempt import Attempt
from .parameters import ParameterSpace, Settings, size_of
from .result import COLLIDED, SLIPPED, SkillFailed
from .skill import Skill

SWINGING = 0.17  # the length from which a solid swings in the fingers
LANDED = 0.008  # a hand that stops this near above its grasp can still close
TIGHT = 0.012  # with less room than this between the open fingers, one may land on the thing
NUDGE, BACK_OFF = 0.003, 0.008  # how far the hand then shifts to each side, and how far it rises to do so


def sample(arm: Arm, belief: Belief, thing: int, varied: bool = False) -> list[Attempt] | Infeasible:
    """`varied` gives the best grasp of each depth and side, for a placement to choose from."""
    if unfit := ungrippable(belief.things[thing]):
        return unfit
    grasps = arm.grasps(belief, thing)
    if grasps.refusal:
        return Infeasible(grasps.refusal)
    cheapest = grasps.rows[[grasps.costs.argmin()], :4]
    if arm.monitor.constraints and (objection := arm.maps(belief, arm.home).objection(cheapest)):
        return objection
    chosen = feasible(arm, _one_of_each(grasps, belief.things[thing]) if varied else grasps.costs, grasps.poses)
    if not chosen:
        return OUT_OF_REACH
    attempts = [Attempt(1.0, grasps.grasp(i), grasps.doubts[i], tuple(grasps.features[i])) for i in chosen]
    unproven = [is_unfamiliar(belief.things[thing]) and grasps.is_sound(i) for i in chosen]
    return rank(arm, "pick", attempts, grasps.costs[chosen].tolist(), unproven)


def run(arm: Arm, belief: Belief, attempt: Attempt, thing: int) -> Belief:
    grasp: Grasp = attempt.parameters
    arm.taken_at = close_on(arm, belief, grasp)
    arm.blocked.clear()
    arm.withdraw(grasp.hover, carrying_speed(belief.things[thing]))
    felt = arm.robot.state()
    if felt.force > arm.description.max_force:  # the arm could make no move at all while it held on
        arm.robot.grip(grasp.opening)
        arm.withdraw(grasp.hover)
        raise SkillFailed("it is jammed, or too heavy to lift", arm.located(belief))
    if felt.opening <= EMPTY_HAND:
        arm.robot.grip(arm.gripper.opening)
        arm.missed.append(grasp.pose)
        raise SkillFailed(SLIPPED, arm.located(belief))
    return replace(carried(arm, belief, thing, arm.taken_at, arm.pose), held=thing)


def ungrippable(thing: Object) -> Infeasible | None:
    """Why the hand cannot move a thing of this form, if it cannot."""
    if thing.form.fixed:
        return Infeasible("it is fixed to the table")
    return Infeasible("they are loose pieces, which can only be swept or poured") if thing.form.loose else None


def carrying_speed(thing: Object) -> float:
    """At full speed, a vessel that hangs by its rim or a large solid that swings would be flung out of the hand."""
    return 0.35 if thing.hollow or max(thing.size) > SWINGING else np.inf


def descend(arm: Arm, belief: Belief, grasp: Grasp) -> bool:
    """Set the fingers, travel to above the grasp, and come down on it. False if the hand did not get there."""
    arm.robot.grip(grasp.opening)
    return arm.travel(belief, grasp.pose.at_height(grasp.hover)) and arm.move(grasp.pose, speed=CAREFUL)


def close_on(arm: Arm, belief: Belief, grasp: Grasp) -> Pose:
    """Come down on the grasp and close the fingers. Returns where they closed."""
    arrived = descend(arm, belief, grasp)
    if arrived or arm.pose.z < grasp.pose.z + LANDED or _nudged_down(arm, grasp):
        arm.robot.grip(0)
        if arm.holding():
            return arm.pose
        arm.robot.grip(grasp.opening)
    arm.withdraw(grasp.hover)
    arm.missed.append(grasp.pose)
    raise SkillFailed("the fingers closed on nothing" if arrived else COLLIDED, arm.located(belief))


def _nudged_down(arm: Arm, grasp: Grasp) -> bool:
    """Where a finger has landed on a thing that barely fits, try a little to each side. True if the hand got down."""
    pose, stopped = grasp.pose, arm.pose
    on_it = np.linalg.norm(stopped.point[:2] - pose.point[:2]) < LANDED and stopped.z < pose.z + arm.gripper.palm[2]
    if grasp.opening - grasp.width >= TIGHT or not on_it:
        return False
    for shift in (NUDGE, -NUDGE):
        x, y = (pose.point[:2] + turned(np.array([shift, 0]), pose.yaw)).tolist()
        aside, height = replace(pose, x=x, y=y), stopped.z + BACK_OFF
        arm.move(arm.pose.at_height(height), speed=CAREFUL)
        if arm.move(aside.at_height(height), aside, speed=CAREFUL) or arm.pose.z < pose.z + LANDED:
            return True
    return False


def carried(arm: Arm, belief: Belief, thing: int, start: Pose, end: Pose) -> Belief:
    """The belief after the thing, with all that it bears, has followed the hand from `start` to `end`."""
    return arm.located(moved_with_hand(belief, thing, start.row, end.row))


def _one_of_each(grasps: Grasps, thing: Object) -> np.ndarray:
    """The costs, infinite for all but the cheapest grasp of each depth and direction, or side of a rim."""
    order, costs = np.argsort(grasps.costs, kind="stable"), np.full(len(grasps.costs), np.inf)
    x, y = (grasps.rows[:, :2] - thing.xy).T
    sides = np.rint(np.arctan2(y, x) / np.pi * 2) % 4
    sectors = sides if thing.hollow else np.rint((grasps.rows[:, 3] - thing.yaw) / 90) % 2 * (not thing.form.round)
    leaders = order[np.unique(np.c_[grasps.rows[:, 2], sectors][order], axis=0, return_index=True)[1]]
    costs[leaders] = grasps.costs[leaders]
    return costs


def _adjusted(arm: Arm, belief: Belief, attempt: Attempt, settings: Settings, thing: int) -> Attempt | None:
    """`height` runs from as deep as the palm and the table allow, to the top.

    `along` is a share of how much longer than wide the thing is, so that a round one is never gripped off centre.
    """
    grasp: Grasp = attempt.parameters
    load, pose, gripper = belief.things[thing], grasp.pose, arm.gripper
    deepest = max(load.top - gripper.palm[2] + 0.004, load.bottom + gripper.finger[2] + 0.003)
    width, length = np.ptp(turned(outline(load) - load.xy, -pose.yaw), axis=0)
    spare = 0.0 if load.hollow else max(length - width, 0)
    x, y = pose.point[:2] + turned(np.array([0, spare * settings["along"]]), pose.yaw)
    pose = replace(pose, x=x, y=y, z=deepest + max(load.top - 0.005 - deepest, 0) * settings["height"])
    floor = height_map(belief, [thing]).hand_floor(
        gripper, np.array([[x, y, pose.yaw]]), np.array([grasp.opening]), 0.002
    )
    if pose.z < floor[0] or not arm.reachable(pose.row[None])[0]:
        return None
    return replace(attempt, parameters=replace(grasp, pose=pose))


_TUNABLE = ParameterSpace(
    {"height": (0, 1), "along": (-0.5, 0.5)},
    {"height": 0.3, "along": 0},
    lambda belief, thing: size_of(belief.things[thing]),
    _adjusted,
    lambda before, after, thing: 1.0 if after.held == thing else -1.0,
)
PICK = Skill(
    "pick",
    "Take a thing into the hand and lift it. A vessel is taken by its rim.",
    {"thing": "Thing"},
    sample,
    run,
    preconditions=(("hand_empty",), ("located", "thing"), ("clear", "thing"), ("exposed", "thing")),
    effects=(("holding", "thing"), ("not", "hand_empty"), ("moved", "thing")),
    repeatable=True,
    phrase="pick up {thing}",
    tunable={"pick": _TUNABLE},
)
