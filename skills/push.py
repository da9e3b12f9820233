"""Slide a thing along the table: with the finger tips if it is low, and held lightly if it would topple."""

from dataclasses import dataclass, replace

import numpy as np

from ..perception.belief import Belief
from ..perception.relations import outline, outside, party, turned
from ..planning.spot import Spot
from .affordance import ROLLS, feasible, rank
from .arm import CAREFUL, Arm, Pose
from .grasps import Grasp, sample_grasps
from .pick import carried, close_on, ungrippable
from .place import let_go
from .room import footprint
from .skill import Attempt, Infeasible, Skill, SkillFailed
from .terrain import terrain

SPEED = 0.12
RUN_UP = 0.012


@dataclass(frozen=True)
class Stroke:
    start: Grasp
    gripped: bool
    run_up: float = 0.0
    """How far the hand goes before the thing moves."""


def sample(arm: Arm, belief: Belief, thing: int, spot: Spot) -> list[Attempt] | Infeasible:
    if unfit := ungrippable(belief.things[thing]):
        return unfit
    if spot.point is None:
        return Infeasible("a push needs a point to end at")
    load, ground = belief.things[thing], terrain(belief, party(belief, thing))
    shift = np.array(spot.point) - load.xy
    way = load.xy + np.linspace(0, 1, int(np.linalg.norm(shift) / 0.01) + 2)[:, None] * shift
    if ground.height(way[:, None] + footprint(load) * 0.9).max() > load.bottom + 0.006:
        return Infeasible("something is in the way")
    if ground.height(np.array(spot.point)) < load.bottom - 0.01:
        return Infeasible("it would fall off what it stands on")
    grasps = sample_grasps(arm, belief, thing)
    strokes = [Stroke(grasps.grasp(i), True) for i in np.argsort(grasps.costs)[:12]]
    features, costs = list(grasps.features[np.argsort(grasps.costs)[:12]]), list(np.sort(grasps.costs)[:12] + 0.01)
    if load.top - load.bottom < 0.046 and load.kind not in ROLLS:
        strokes.append(_behind(arm, belief, thing, shift))
        features.append(np.r_[np.zeros(11), features[0][11:]])
        costs.append(max(strokes[-1].run_up - RUN_UP - 0.004, 0) * 3)  # met askew, it would swing round
    rooms = np.array([_room(arm, belief, thing, stroke.start, way - load.xy) for stroke in strokes])
    total = np.array(costs) - 3 * np.minimum(rooms, 0)

    def poses(i: int) -> np.ndarray:
        pose, hover = strokes[i].start.pose, strokes[i].start.hover
        return np.array([(*(pose.point[:2] + shift * far), z, pose.yaw) for far in (0, 1) for z in (pose.z, hover)])

    chosen = feasible(arm, total, poses)
    if not chosen:
        return Infeasible("it is out of reach")
    doubt, length = "the things around leave no room for the hand", float(np.linalg.norm(shift))
    attempts = [Attempt(1.0, strokes[i], doubt, (*features[i], strokes[i].gripped, rooms[i], length)) for i in chosen]
    return rank(arm, "push", attempts, total[chosen].tolist())


def run(arm: Arm, belief: Belief, attempt: Attempt, thing: int, spot: Spot) -> Belief:
    stroke: Stroke = attempt.parameters
    start, hover = stroke.start.pose, stroke.start.hover
    shift = np.array(spot.point) - belief.things[thing].xy
    if stroke.gripped:
        close_on(arm, belief, stroke.start)
        arrived, travel = True, shift
    else:
        arm.robot.grip(stroke.start.opening)
        arrived = arm.move(start.at_height(hover)) and arm.move(start, speed=CAREFUL)
        travel = shift * (1 + stroke.run_up / max(float(np.linalg.norm(shift)), 1e-6))
    end = replace(start, x=start.x + travel[0], y=start.y + travel[1], z=start.z + 0.001 * stroke.gripped)
    arrived = arrived and arm.move(end, speed=SPEED)
    if stroke.gripped:
        let_go(arm, hover)
    else:
        here, back = arm.pose, (shift - travel) / 2
        arm.move(replace(here, x=here.x + back[0], y=here.y + back[1], z=here.z + 0.005), speed=CAREFUL)
        arm.withdraw(hover)
    if not arrived:
        raise SkillFailed("the hand met something", arm.located(belief))
    return carried(arm, belief, thing, start, replace(start, x=start.x + shift[0], y=start.y + shift[1]))


def _behind(arm: Arm, belief: Belief, thing: int, shift: np.ndarray) -> Stroke:
    """Two finger tips side by side behind the thing, so that it does not slide off them."""
    load, heading = belief.things[thing], float(np.degrees(np.arctan2(shift[1], shift[0])))
    opening = min(np.ptp(turned(outline(load) - load.xy, -heading)[:, 1]) * 0.4, arm.gripper.opening)
    back = np.arange(0, 0.25, 0.001)
    tips = [turned(np.c_[-back, np.full(len(back), side * (opening / 2 + 0.002))], heading) for side in (-1, 1)]
    touches = [back[outside(load, load.xy + tip) < 0].max(initial=0) for tip in tips]
    x, y = load.xy + turned(np.array([-(max(touches) + arm.gripper.finger[0] / 2 + RUN_UP), 0]), heading)
    z = max(load.bottom + arm.gripper.finger[2] + 0.005, load.top - arm.gripper.palm[2] + 0.006)
    hover = terrain(belief).hover(load.xy, z)
    start = Grasp(Pose(x, y, z, (heading + 90 + 80) % 180 - 80), 0, opening, hover)
    return Stroke(start, False, RUN_UP + float(np.ptp(touches)) / 2)


def _room(arm: Arm, belief: Belief, thing: int, start: Grasp, shifts: np.ndarray) -> float:
    """By how much the hand clears other things all along the stroke; negative if it does not."""
    ground, pose = terrain(belief, party(belief, thing)), start.pose
    hands = np.c_[pose.point[:2] + shifts, np.full(len(shifts), pose.yaw)]
    fingers = ground.finger_floor(arm.gripper, hands, np.full(len(hands), start.opening), 0.002)
    return float(np.clip(pose.z - max(fingers.max(), ground.palm_floor(arm.gripper, hands, 0.002).max()), -0.04, 0.004))


PUSH = Skill(
    "push",
    "Slide a thing along the table in a straight line to a point.",
    {"thing": "Thing", "spot": "Spot"},
    sample,
    run,
    preconditions=(("hand_empty",), ("located", "thing"), ("exposed", "thing")),
    effects=(("at", "thing", "spot"),),
)
