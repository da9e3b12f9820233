"""Slide a thing along the table: with the finger tips if it is low, and held lightly if it would topple."""

from dataclasses import asdict, dataclass, replace

import numpy as np

from ..motion.free_space.height_map import height_map
from ..motion.grasping.grasp import Grasp, wrist_yaw
from ..motion.grasping.sampler import FEATURES
from ..motion.infeasible import OUT_OF_REACH, Infeasible
from ..motion.placing.candidates import LOW, footprint
from ..world.belief import Belief
from ..world.pose import Pose
from ..world.relations import moving_with, outline, outside, turned
from ..world.spot import Spot
from .affordance import feasible, rank
from .arm import CAREFUL, Arm
from .attempt import Attempt
from .parameters import ParameterSpace, Settings, size_of
from .pick import carried, close_on, descend, ungrippable
from .place import let_go
from .result import COLLIDED, SkillFailed
from .skill import Skill

SPEED = 0.12
RUN_UP = 0.012  # how far behind the thing the finger tips come down
LONG_RUN_UP = 0.03  # the fingers thicken upwards, and would come down on the corner of a tall thing
TOPPLED = 0.015  # a thing whose height has changed by this much has fallen over


@dataclass(frozen=True)
class Stroke:
    start: Grasp
    gripped: bool
    """Whether the thing is held, and not pushed from behind."""
    run_up: float = 0.0
    """How far the hand goes before the thing moves."""
    speed: float = SPEED


@dataclass(frozen=True)
class Style:
    """How the finger tips push. The defaults suit ordinary things; practice finds settings for others."""

    speed: float = SPEED
    spread: float = 0.4
    """How far apart the tips are, as a share of the thing's width."""
    height: float = 0.0
    """Where they meet it: from as low as the palm allows, 0, to its top, 1."""
    beyond: float = 0.0
    """How much further the hand goes than the thing should, in metres."""
    aside: float = 0.0
    """How far to the left of its middle they meet it, as a share of its width."""


def sample(arm: Arm, belief: Belief, thing: int, spot: Spot) -> list[Attempt] | Infeasible:
    if unfit := ungrippable(belief.things[thing]):
        return unfit
    if spot.point is None:
        return Infeasible("a push needs a point to end at")
    met = [] if spot.anchor is None else moving_with(belief, spot.anchor)  # what it is to end up against
    load, scene = belief.things[thing], height_map(belief, [*moving_with(belief, thing), *met])
    shift = np.array(spot.point) - load.xy
    way = load.xy + np.linspace(0, 1, int(np.linalg.norm(shift) / 0.01) + 2)[:, None] * shift
    if scene.height(way[:, None] + footprint(load) * 0.9).max() > load.bottom + 0.006:
        return Infeasible("something is in the way")
    if scene.height(np.array(spot.point)) < load.bottom - 0.01:
        return Infeasible("it would fall off what it stands on")
    grasps = arm.grasps(belief, thing)
    best = np.argsort(grasps.costs)[:12]
    strokes = [Stroke(grasps.grasp(i), gripped=True) for i in best]
    features, costs = list(grasps.features[best]), list(grasps.costs[best] + 0.01)
    if load.top - load.bottom < LOW and not load.form.rolls:
        strokes.append(_behind(arm, belief, thing, shift, Style(), RUN_UP))
        features.append(np.r_[np.zeros(len(FEATURES)), features[0][len(FEATURES) :]])  # no grasp, but the same thing
        costs.append(max(strokes[-1].run_up - RUN_UP - 0.004, 0) * 3)  # met askew, it would swing round
    rooms = np.array([_room(arm, belief, thing, stroke.start, way - load.xy) for stroke in strokes])
    total = np.array(costs) - 3 * np.minimum(rooms, 0)
    chosen = feasible(arm, total, lambda i: _ends(strokes[i].start, shift))
    if not chosen:
        return OUT_OF_REACH
    doubt, length = "the things around leave no room for the hand", float(np.linalg.norm(shift))
    attempts = [Attempt(1.0, strokes[i], doubt, (*features[i], strokes[i].gripped, rooms[i], length)) for i in chosen]
    return rank(arm, "push", attempts, total[chosen].tolist())


def _styled(arm: Arm, belief: Belief, attempt: Attempt, settings: Settings, thing: int, spot: Spot) -> Attempt | None:
    """The same push with the finger tips, in that `Style`. None if the hand has no room for it or cannot reach."""
    shift = np.array(spot.point) - belief.things[thing].xy
    stroke = _behind(arm, belief, thing, shift, Style(**settings), LONG_RUN_UP)
    clear = _room(arm, belief, thing, stroke.start, np.linspace((0, 0), shift, 20)) >= 0
    return replace(attempt, parameters=stroke) if clear and arm.reachable(_ends(stroke.start, shift)).all() else None


def run(arm: Arm, belief: Belief, attempt: Attempt, thing: int, spot: Spot) -> Belief:
    stroke: Stroke = attempt.parameters
    start, hover = stroke.start.pose, stroke.start.hover
    shift = np.array(spot.point) - belief.things[thing].xy
    if stroke.gripped:
        close_on(arm, belief, stroke.start)
        arrived, travel = True, shift
    else:
        arrived = descend(arm, belief, stroke.start)
        travel = shift * (1 + stroke.run_up / max(float(np.linalg.norm(shift)), 1e-6))
    end = start.shifted(travel).at_height(start.z + 0.001 * stroke.gripped)
    arrived = arrived and arm.move(end, speed=stroke.speed)
    if stroke.gripped:
        let_go(arm, hover)
    else:
        here, back = arm.pose, -travel / max(float(np.linalg.norm(travel)), 1e-6) * RUN_UP / 2
        arm.move(here.shifted(back).at_height(here.z + 0.005), speed=CAREFUL)
        arm.withdraw(hover)
    if not arrived:
        raise SkillFailed(COLLIDED, arm.located(belief))
    return carried(arm, belief, thing, start, start.shifted(shift))


def _behind(arm: Arm, belief: Belief, thing: int, shift: np.ndarray, style: Style, run_up: float) -> Stroke:
    """Two finger tips side by side behind the thing, so that it does not slide off them."""
    load, heading = belief.things[thing], float(np.degrees(np.arctan2(shift[1], shift[0])))
    width = np.ptp(turned(outline(load) - load.xy, -heading)[:, 1])
    opening, aside = min(width * style.spread, arm.gripper.opening), width * style.aside
    back = np.arange(0, 0.25, 0.001)
    lanes = aside + np.array([-1, 1]) * (opening / 2 + 0.002)
    tips = [turned(np.c_[-back, np.full(len(back), lane)], heading) for lane in lanes]
    touches = [back[outside(load, load.xy + tip) < 0].max(initial=0) for tip in tips]
    x, y = load.xy + turned(np.array([-(max(touches) + arm.gripper.finger[0] / 2 + run_up), aside]), heading)
    z = max(load.bottom + arm.gripper.finger[2] + 0.005, load.top - arm.gripper.palm[2] + 0.006)
    z += max(load.top - z, 0) * style.height
    hover = height_map(belief).hover(load.xy, z)
    start = Grasp(Pose(x, y, z, wrist_yaw(heading + 90)), 0, opening, hover)
    return Stroke(start, False, run_up + float(np.ptp(touches)) / 2 + style.beyond, style.speed)


def _ends(start: Grasp, shift: np.ndarray) -> np.ndarray:
    """Rows (x, y, z, yaw) at each end of a stroke, and above it."""
    pose = start.pose
    return np.array([(*(pose.point[:2] + shift * far), z, pose.yaw) for far in (0, 1) for z in (pose.z, start.hover)])


def _room(arm: Arm, belief: Belief, thing: int, start: Grasp, shifts: np.ndarray) -> float:
    """By how much the hand clears other things all along the stroke; negative if it does not."""
    scene, pose = height_map(belief, moving_with(belief, thing)), start.pose
    hands = np.c_[pose.point[:2] + shifts, np.full(len(shifts), pose.yaw)]
    opening = np.full(len(hands), start.opening)
    fingers = scene.finger_floor(arm.gripper, hands, opening, 0.002), scene.outer_floor(arm.gripper, hands, opening)
    floor = max(np.max(fingers), scene.palm_floor(arm.gripper, hands, 0.002).max())
    return float(np.clip(pose.z - floor, -0.04, 0.004))


def _sizes(belief: Belief, thing: int, spot: Spot) -> tuple[float, ...]:
    return (*size_of(belief.things[thing]), float(np.linalg.norm(belief.things[thing].xy - spot.point)) / 4)


def _score(before: Belief, after: Belief, thing: int, spot: Spot) -> float:
    now = after.things[thing]
    if now.lost or abs(now.size[2] - before.things[thing].size[2]) > TOPPLED:
        return -1.0
    miss = float(np.linalg.norm(now.xy - spot.point))
    return (spot.tolerance - miss) / (spot.tolerance + miss)


_TUNABLE = ParameterSpace(
    {"speed": (0.04, 0.2), "spread": (0.1, 0.8), "height": (0, 0.7), "beyond": (-0.03, 0.03), "aside": (-0.1, 0.1)},
    asdict(Style()),
    _sizes,
    _styled,
    _score,
)
PUSH = Skill(
    "push",
    "Slide a thing along the table in a straight line to a point.",
    {"thing": "Thing", "spot": "Spot"},
    sample,
    run,
    preconditions=(("hand_empty",), ("located", "thing"), ("exposed", "thing")),
    effects=(("at", "thing", "spot"),),
    repeatable=True,
    tunable={"push": _TUNABLE},
)
