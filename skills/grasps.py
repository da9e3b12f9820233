"""Antipodal grasps from above, sampled on a thing's points: across a solid, or over a vessel's rim."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from ..perception.relations import party, turned
from ..robot.description import Gripper
from ..world.belief import Belief
from ..world.objects import Object
from ..world.pose import Pose
from .affordance import traits
from .arm import Arm
from .terrain import WALL, terrain

KNOB = 0.013  # how far below its top a lid is gripped
SHOULDER = 0.017  # how far above a sloping shoulder a neck is gripped: on it, the fingers would press the thing down
HANDLE = 0.034  # a tool is no wider than this where it is meant to be held
GIVE = 0.006  # a finger whose sloping back meets something this far from its depth still gets there
OFF_CENTRE = 0.009  # how far along a thing a cramped grasp may be shifted
FEATURES = ("spare", "width", "slack", "fingers", "fingers by 4 mm", "fingers by 8 mm", "palm", "palm by 8 mm")
FEATURES += ("depth", "lever", "reach")
"""The first columns of a grasp's features; the thing's own follow. The shipped weights depend on their order."""

Line = tuple[float, float, float, float]
"""Where the fingers would close: (x, y, yaw), and the thing's width there."""


@dataclass(frozen=True)
class Grasp:
    pose: Pose
    width: float
    """Of the thing, between the fingers."""
    opening: float
    """Of the fingers, as they come down."""
    hover: float
    """The height from which the hand comes down."""


@dataclass(frozen=True)
class Grasps:
    """Every sampled grasp of one thing."""

    rows: np.ndarray
    """(x, y, z, yaw, width, opening), shape (n, 6)."""
    features: np.ndarray
    costs: np.ndarray
    hovers: np.ndarray
    doubts: list[str]
    room: float
    """By how much, in height, the cheapest one's palm and the backs of its fingers clear everything."""

    @property
    def cheapest(self) -> Grasp:
        return self.grasp(int(self.costs.argmin()))

    def grasp(self, index: int, spin: float = 0.0) -> Grasp:
        x, y, z, yaw, width, opening = self.rows[index].tolist()
        return Grasp(Pose(x, y, z, yaw + spin), width, opening, float(self.hovers[index]))

    def poses(self, index: int) -> np.ndarray:
        """What must be reachable: the grasp and the pose above it."""
        x, y, z, yaw = self.rows[index, :4]
        return np.array([(x, y, z, yaw), (x, y, self.hovers[index], yaw)])


def wrist_yaw(degrees: float) -> float:
    """The same closing direction, between -80 and 100 degrees, where the wrist is far from its limits."""
    return (degrees + 80) % 180 - 80


def sample_grasps(arm: Arm, belief: Belief, thing_id: int) -> Grasps:
    """Where none of the usual grasps has room, those that are askew, off centre or barely open are sampled too."""
    thing = belief.things[thing_id]
    grasps = _sampled(arm, belief, thing, cramped=False)
    if thing.hollow or thing.form.lid or thing.form.slender or grasps.room >= 0:
        return grasps
    more = _sampled(arm, belief, thing, cramped=True)
    return more if more.room >= -GIVE else grasps


def _candidates(gripper: Gripper, thing: Object, cramped: bool) -> tuple[np.ndarray, float]:
    """Rows for `Grasps`, of each line at each depth and slack in the fingers, and the most slack that was asked for."""
    lines = _over_rim(thing) if thing.hollow else _across(thing, gripper.finger[0], cramped)
    deepest = max(thing.top - gripper.palm[2] + 0.007, thing.bottom + gripper.finger[2] + 0.004)
    if thing.hollow:
        heights, slacks = [max(thing.top - 0.014, deepest + 0.002)], [0.026, 0.014]
    else:
        deep = max(deepest, thing.top - _grip_depth(thing))
        shallow = deep + 0.005 if thing.form.rolls else thing.top - 0.007
        heights, slacks = [deep, max(shallow, deep + 0.002)], [0.018, 0.008, 0.004][: 2 + cramped]
    rows = [
        (x, y, z, wrist_yaw(yaw), width, min(width + slack, gripper.opening))
        for (x, y, yaw, width), z, slack in product(lines, heights, slacks)
    ]
    return np.array(rows), slacks[0]


def _grip_depth(thing: Object) -> float:
    """How far below its top a solid is best held: by its knob or its neck if it has one, or else at its middle."""
    if thing.form.lid:
        return KNOB
    depths, radii = thing.top - thing.points[:, 2], np.linalg.norm(thing.points[:, :2] - thing.xy, axis=1)
    neck = radii[depths < KNOB].max(initial=0)
    if thing.form.round and not thing.form.rolls and neck < 0.4 * thing.size[0]:
        return float(np.clip(depths[radii > neck + 0.003].min(initial=1) - SHOULDER, KNOB, thing.size[2] / 2))
    return thing.size[2] / 2


def _sampled(arm: Arm, belief: Belief, thing: Object, cramped: bool) -> Grasps:
    """The cheapest grasps are clear of other things, central, narrow, deep, wide open and well within reach."""
    gripper, riders = arm.gripper, party(belief, thing.id)
    rows, most_slack = _candidates(gripper, thing, cramped)
    z, width, opening, hands = rows[:, 2], rows[:, 4], rows[:, 5], rows[:, [0, 1, 3]]
    ground = terrain(belief, without=[thing.id])
    # By how much, in height, the fingers and the palm clear what is within each margin; negative if they do not.
    fingers = [np.clip(z - ground.finger_floor(gripper, hands, opening, m), -0.03, 0.004) for m in (0, 0.004, 0.008)]
    # Closed too: a thin wall may stand between an open finger and the thing, and would be gripped with it.
    rooms = z - np.maximum(*(ground.outer_floor(gripper, hands, apart) for apart in (opening, width + 0.002)))
    fingers[0] = np.clip((rooms + GIVE) * 0.8, -0.03, fingers[0])
    graze = 0.004 * cramped  # of so many grasps, some would pass only by the error of the coarse palm
    palms = [np.clip(z - ground.palm_floor(gripper, hands, margin), -0.05, 0.01) for margin in (graze, 0.008)]
    middle = thing.points[:, :2].mean(axis=0) if thing.form.slender and len(thing.points) else thing.xy
    lever = np.linalg.norm(rows[:, :2] - middle, axis=1)
    spare = np.clip(gripper.opening - width, -0.02, 0.02)
    columns = [spare, width, np.clip(opening - width, -0.01, 1), *fingers, *palms, thing.top - z, lever]
    columns += [arm.reach(rows[:, :2]), *(np.full(len(z), value) for value in [*traits(thing), len(riders) - 1])]
    blocked = np.minimum(fingers[0], 0) + np.minimum(palms[0], 0)
    tight = np.minimum(fingers[1], 0) + np.minimum(fingers[2], 0) / 3 + np.minimum(palms[1], 0)
    costs = -3 * blocked - 0.3 * tight + 10 * np.maximum(0.006 - spare, 0) + 0.1 * (lever - lever.min() + width)
    costs += -0.5 * np.clip(rooms, -0.03, 0) + 1e-4 * _askew(thing, rows[:, 3]) * cramped
    costs += 0.3 * (z - z.min()) + 0.1 * (most_slack - opening + width) + 2e-5 * np.abs(rows[:, 3])
    costs += 0.2 * np.maximum(arm.reach(rows[:, :2]) - (arm.description.reach - 0.08), 0)
    if arm.watch.constraints:
        costs += arm.maps(belief, arm.home).forbids(rows[:, :4])
    hang = z.max() - thing.bottom
    hovers = np.full(len(z), ground.hover(thing.xy, max(z.max(), thing.top - 0.02), hang))
    room = float(np.minimum(rooms, palms[0])[costs.argmin()])
    doubts = np.select(
        [spare < 0.003, blocked < -0.002],
        ["it is wider than the hand opens", "the things around it leave no room for the hand"],
        "it is hard to hold",
    )
    return Grasps(rows, np.stack(columns, axis=1), costs, hovers, doubts.tolist(), room)


def _across(thing: Object, finger_width: float, cramped: bool) -> list[Line]:
    """For each closing direction, the two opposite sides that the pads would meet: (x, y, yaw, width)."""
    yaws = np.arange(0, 180, 15) if thing.form.round else thing.yaw + np.array([90, 0])
    if thing.form.lid:
        knob = np.linalg.norm(thing.points[thing.points[:, 2] > thing.top - KNOB, :2] - thing.xy, axis=1)
        return [(*thing.position[:2], yaw, 2 * knob.max(initial=0.012)) for yaw in yaws.tolist()]
    upper = thing.points[thing.points[:, 2] > thing.top - 0.04, :2]
    shifts = [0.0] if thing.form.round or thing.size[0] < 0.075 else [0.0, -0.02, 0.02]
    if thing.form.slender:
        yaws, shifts = yaws[:1], np.arange(0.015 - thing.size[0] / 2, thing.size[0] / 2 - 0.03, 0.008).tolist()
    if cramped:
        oblique = [] if thing.form.round else [turn for turn in range(15, 180, 15) if turn != 90]
        yaws = np.r_[yaws, thing.yaw + np.array(oblique)]
        shifts = [*shifts, *(np.array([-1, 1]) * OFF_CENTRE * (0.5 if thing.form.round else 1))]
    lines = []
    for yaw in yaws.tolist():
        local = turned(upper - thing.xy, -yaw)
        for shift in shifts if yaw == yaws[0] else [0.0, *shifts[-2:] * cramped]:
            between = local[np.abs(local[:, 1] - shift) < finger_width / 2, 0]
            if len(between) > 3 and (not thing.form.slender or np.ptp(between) < HANDLE):
                x, y = thing.xy + turned(np.array([(between.max() + between.min()) / 2, shift]), yaw)
                lines.append((x, y, yaw, np.ptp(between)))
    return lines or [(*thing.position[:2], thing.yaw + 90, thing.size[1])]


def _askew(thing: Object, yaws: np.ndarray) -> np.ndarray:
    """By how many degrees the thing has to swing round as the fingers close on it."""
    return np.abs((yaws - thing.yaw + 45) % 90 - 45) * (not thing.form.round)


def _over_rim(thing: Object) -> list[Line]:
    """Across the wall all round, but where a handle is."""
    yaws = np.arange(0, 360, 20) if thing.form.round else np.arange(0, 360, 90)
    lines = []
    for yaw in yaws:
        if thing.form.handles == 1 and min(yaw, 360 - yaw) < 45:
            continue
        if thing.form.handles == 2 and min(yaw % 180, 180 - yaw % 180) < 35:
            continue
        radius = thing.size[int(yaw % 180 == 90)] / 2 - WALL / 2
        lines.append((*(thing.xy + turned(np.array([radius, 0]), thing.yaw + yaw)), thing.yaw + yaw, WALL))
    return lines
