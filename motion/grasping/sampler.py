"""Antipodal grasps from above, sampled on a thing's points: across a solid, or over a vessel's rim."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from ...robot.description import Description, Gripper
from ...world.belief import Belief
from ...world.objects import Object
from ...world.pose import Pose
from ...world.relations import moving_with, outside, turned
from ..free_space.height_map import WALL, HeightMap, height_map
from ..shape import FEWEST, centre_of_mass, is_irregular, object_features
from ..value_maps import ValueMaps
from .antipodal import FRICTION, OVERLAP, SKIM, AntipodalGrasps, antipodal_grasps
from .grasp import Grasp, wrist_yaw

KNOB = 0.013  # how far below its top a lid is gripped
SHOULDER = 0.017  # how far above a sloping shoulder a neck is gripped: on it, the fingers would press the thing down
SLACKS = (0.018, 0.008, 0.004)  # how much wider than a solid the fingers come down
AMPLE = 0.03  # or round a shape that is known only by its points
UNSEEN = 0.004  # how far below its lowest point that was seen a thing may reach
ODD_RIM = 0.3  # the share of a rim that may stray from its outline
GIVE = 0.006  # a finger whose sloping back meets something this far from its depth still gets there
OFF_CENTRE = 0.009  # how far along a thing a cramped grasp may be shifted
CHORD_SLACK = 0.004  # between the open fingers and a cylinder that is gripped off its centre
FEATURES = ("spare", "width", "slack", "fingers", "fingers by 4 mm", "fingers by 8 mm", "palm", "palm by 8 mm")
FEATURES += ("depth", "lever", "reach")
"""The first columns of a grasp's features; the thing's own follow. The shipped weights depend on their order."""

NO_DOUBT = "it is hard to hold"

Line = tuple[float, float, float, float]
"""Where the fingers would close: (x, y, yaw), and the thing's width there."""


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
    refusal: str = ""
    """Why none can hold the thing, whatever stands around it."""

    def is_sound(self, index: int) -> bool:
        """Whether nothing that is seen speaks against it."""
        return self.doubts[index] == NO_DOUBT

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


@dataclass(frozen=True)
class _Candidates:
    """Rows for `Grasps`, with what the thing's own shape says of each."""

    rows: np.ndarray
    faults: np.ndarray
    """As costs, in metres."""
    depths: np.ndarray
    """Of the tool point, below the top of the part that is held."""
    levers: np.ndarray
    cramped: bool = False


def sample_grasps(
    robot: Description, belief: Belief, thing_id: int, missed: Iterable[Pose] = (), maps: ValueMaps | None = None
) -> Grasps:
    """A box, a round thing or a vessel has its usual grasps; where none of them has room, those that are askew, off
    centre or barely open are sampled too. Any other shape, and what is too wide for those, is searched all over.
    """
    thing, gripper, narrowest = belief.things[thing_id], robot.gripper, np.inf
    usual = None if is_irregular(thing) or _has_odd_rim(thing) else _usual(gripper, thing, cramped=False)
    if usual is None or usual.rows[:, 4].min() > gripper.opening and not _is_prism(thing):
        under = height_map(belief, without=[thing.id]).height(thing.xy)
        floor = max(float(np.clip(under, thing.bottom - UNSEEN, thing.bottom)), 0.0)
        found = antipodal_grasps(thing, floor, gripper.finger, gripper.palm, gripper.opening)
        if len(found.rows):
            return _sampled(robot, maps, belief, thing, _searched(gripper, thing, found, missed))
        narrowest = found.narrowest
    grasps = _sampled(robot, maps, belief, thing, usual or _usual(gripper, thing, cramped=False))
    if (width := float(min(grasps.rows[:, 4].min(), *thing.size[:2]))) > gripper.opening:
        return replace(grasps, refusal=_too_wide(min(width, narrowest), gripper.opening))
    if thing.size[2] < SKIM + OVERLAP and usual is None:
        return replace(grasps, refusal=f"it is {thing.size[2] * 1000:.0f} mm high, which is too flat for the fingers")
    if thing.hollow or thing.form.lid or grasps.room >= 0:
        return grasps
    more = _sampled(robot, maps, belief, thing, _usual(gripper, thing, cramped=True))
    return more if more.room >= -GIVE else grasps


def _too_wide(width: float, opening: float) -> str:
    across, opens = round(100 * width, 0 if width > opening + 0.02 else 1), round(100 * opening, 1)
    return f"it is {across:g} cm across at its narrowest, and the hand opens {opens:g} cm"


def _usual(gripper: Gripper, thing: Object, cramped: bool) -> _Candidates:
    """Each line at each depth and slack in the fingers."""
    by_rim = thing.hollow and min(thing.size[:2]) > gripper.opening - SLACKS[0]
    lines = _over_rim(thing) if by_rim else _across(thing, gripper, cramped)
    lowest = max(thing.bottom, 0) + gripper.finger[2] + float(np.clip(thing.size[2] / 4, SKIM, 0.004))
    deepest = max(thing.top - gripper.palm[2] + 0.007, lowest)
    if by_rim:
        heights, slacks = [max(thing.top - 0.014, deepest + 0.002)], [0.026, 0.014]
    else:
        deep = max(deepest, thing.top - _grip_depth(thing))
        shallow = deep + 0.005 if thing.form.rolls else thing.top - 0.007
        heights, slacks = [deep, max(shallow, deep + 0.002)], SLACKS[: 2 + cramped]
    rows = np.array(
        [
            (x, y, z, wrist_yaw(yaw), width, min(width + slack, gripper.opening))
            for (x, y, yaw, width), z, slack in product(lines, heights, slacks)
        ]
    )
    z, width, opening = rows[:, 2], rows[:, 4], rows[:, 5]
    lever = np.linalg.norm(rows[:, :2] - thing.xy, axis=1)
    faults = 0.1 * (lever - lever.min() + slacks[0] - opening + width) + 0.3 * (z - z.min())
    faults += 1e-4 * _askew(thing, rows[:, 3]) * cramped
    return _Candidates(rows, faults, thing.top - z, lever, cramped)


def _is_prism(thing: Object) -> bool:
    """Whether its form says all that there is to know of it, or its points say nothing."""
    return thing.form.flat_top or len(thing.points) < FEWEST


def _searched(gripper: Gripper, thing: Object, found: AntipodalGrasps, failed: Iterable[Pose]) -> _Candidates:
    """Each pinch with each slack in the fingers. One that is like a grasp that has just failed is a last resort."""
    slacks = (AMPLE, *SLACKS[:2])
    which, slack = np.repeat(np.arange(len(found.rows)), len(slacks)), np.tile(slacks, len(found.rows))
    x, y, z, yaw, width = found.rows[which].T
    rows = np.c_[x, y, z, (yaw + 80) % 180 - 80, width, np.minimum(width + slack, gripper.opening)]
    faults = found.faults[which] - found.faults.min() + 0.05 * (AMPLE - slack)
    faults += (
        0.01 * (HeightMap((thing,)).finger_floor(gripper, rows[:, [0, 1, 3]], rows[:, 5], 0) > z) * (slack == AMPLE)
    )
    for missed in failed:
        alike = np.abs((yaw - missed.yaw + 90) % 180 - 90) < 40
        faults += 0.05 * (alike & (np.hypot(x - missed.x, y - missed.y) < gripper.finger[0]))
    lever = np.linalg.norm(rows[:, :2] - centre_of_mass(thing), axis=1)
    return _Candidates(rows, faults, np.maximum(found.tops[which] - z, 0.007), lever)


def _has_odd_rim(thing: Object) -> bool:
    """Whether it is a vessel whose highest points do not follow its outline, as where a handle or a spout is in it."""
    rim = thing.points[thing.points[:, 2] > thing.top - min(0.01, thing.size[2] / 3), :2]
    return thing.hollow and len(rim) > 0 and bool((np.abs(outside(thing, rim) + WALL / 2) > 0.008).mean() > ODD_RIM)


def _grip_depth(thing: Object) -> float:
    """How far below its top a solid is best held: by its knob or its neck if it has one, or else at its middle."""
    if thing.form.lid:
        return KNOB
    depths, radii = thing.top - thing.points[:, 2], np.linalg.norm(thing.points[:, :2] - thing.xy, axis=1)
    neck = radii[depths < KNOB].max(initial=0)
    if thing.form.round and not thing.form.rolls and neck < 0.4 * thing.size[0]:
        return float(np.clip(depths[radii > neck + 0.003].min(initial=1) - SHOULDER, KNOB, thing.size[2] / 2))
    return thing.size[2] / 2


def _sampled(
    robot: Description, maps: ValueMaps | None, belief: Belief, thing: Object, candidates: _Candidates
) -> Grasps:
    """The cheapest grasps are clear of other things, central, narrow, deep, wide open and well within reach."""
    gripper, riders = robot.gripper, moving_with(belief, thing.id)
    rows, cramped = candidates.rows, candidates.cramped
    z, width, opening, hands = rows[:, 2], rows[:, 4], rows[:, 5], rows[:, [0, 1, 3]]
    ground = height_map(belief, without=[thing.id])
    # By how much, in height, the fingers and the palm clear what is within each margin; negative if they do not.
    # Tips that only skim what a thin thing lies on are not cramped by it.
    tips = np.maximum(z, thing.bottom + gripper.finger[2] + 0.004)
    fingers = [np.clip(tips - ground.finger_floor(gripper, hands, opening, m), -0.03, 0.004) for m in (0, 0.004, 0.008)]
    # Closed too: a thin wall may stand between an open finger and the thing, and would be gripped with it.
    rooms = z - np.maximum(*(ground.outer_floor(gripper, hands, apart) for apart in (opening, width + 0.002)))
    fingers[0] = np.clip((rooms + GIVE) * 0.8, -0.03, fingers[0])
    graze = 0.004 * cramped  # of so many grasps, some would pass only by the error of the coarse palm
    palms = [np.clip(z - ground.palm_floor(gripper, hands, margin), -0.05, 0.01) for margin in (graze, 0.008)]
    spare = np.clip(gripper.opening - width, -0.02, 0.02)
    columns = [spare, width, np.clip(opening - width, -0.01, 1), *fingers, *palms, candidates.depths, candidates.levers]
    columns += [
        robot.distance_from_base(rows[:, :2]),
        *(np.full(len(z), value) for value in [*object_features(thing), len(riders) - 1]),
    ]
    blocked = np.minimum(fingers[0], 0) + np.minimum(palms[0], 0)
    tight = np.minimum(fingers[1], 0) + np.minimum(fingers[2], 0) / 3 + np.minimum(palms[1], 0)
    costs = -3 * blocked - 0.3 * tight + 10 * np.maximum(0.006 - spare, 0) + 0.1 * width
    costs += -0.5 * np.clip(rooms, -0.03, 0) + candidates.faults + 2e-5 * np.abs(rows[:, 3])
    costs += 0.2 * np.maximum(robot.distance_from_base(rows[:, :2]) - (robot.reach - 0.08), 0)
    if maps:
        costs += maps.forbids(rows[:, :4])
    hang = z.max() - thing.bottom
    hovers = np.full(len(z), ground.hover(thing.xy, max(z.max(), thing.top - 0.02), hang))
    room = float(np.minimum(rooms, palms[0])[costs.argmin()])
    doubts = np.select(
        [spare < 0.003, blocked < -0.002],
        ["it is wider than the hand opens", "the things around it leave no room for the hand"],
        NO_DOUBT,
    )
    return Grasps(rows, np.stack(columns, axis=1), costs, hovers, doubts.tolist(), room)


def _across(thing: Object, gripper: Gripper, cramped: bool) -> list[Line]:
    """For each closing direction, the two opposite sides that the pads would meet: (x, y, yaw, width)."""
    yaws = np.arange(0, 180, 15) if thing.form.round else thing.yaw + np.array([90, 0])
    if thing.form.lid:
        knob = np.linalg.norm(thing.points[thing.points[:, 2] > thing.top - KNOB, :2] - thing.xy, axis=1)
        return [(*thing.position[:2], yaw, 2 * knob.max(initial=0.012)) for yaw in yaws.tolist()]
    upper = thing.points[thing.points[:, 2] > thing.top - 0.04, :2]
    if chords := _chords(thing, gripper, yaws):
        return chords
    shifts = [0.0] if thing.form.round or thing.size[0] < 0.075 else [0.0, -0.02, 0.02]
    if cramped:
        oblique = [] if thing.form.round else [turn for turn in range(15, 180, 15) if turn != 90]
        yaws = np.r_[yaws, thing.yaw + np.array(oblique)]
        shifts = [*shifts, *(np.array([-1, 1]) * OFF_CENTRE * (0.5 if thing.form.round else 1))]
    lines = []
    for yaw in yaws.tolist():
        local = turned(upper - thing.xy, -yaw)
        for shift in shifts if yaw == yaws[0] else [0.0, *shifts[-2:] * cramped]:
            between = local[np.abs(local[:, 1] - shift) < gripper.finger[0] / 2, 0]
            if len(between) > 3:
                x, y = thing.xy + turned(np.array([(between.max() + between.min()) / 2, shift]), yaw)
                lines.append((x, y, yaw, np.ptp(between)))
    return lines or [(*thing.position[:2], thing.yaw + 90, thing.size[1])]


def _chords(thing: Object, gripper: Gripper, yaws: np.ndarray) -> list[Line]:
    """For a cylinder that is a little too wide: lines off its centre, as far as friction lets the pads' edges hold."""
    radius, half = thing.size[0] / 2, (gripper.opening - CHORD_SLACK) / 2
    if not (thing.form.round and thing.form.flat_top and half < radius <= half * np.hypot(1, FRICTION)):
        return []
    shift = np.sqrt(radius**2 - half**2) + gripper.finger[0] / 2
    return [
        (*(thing.xy + turned(np.array([0, side * shift]), yaw)), yaw, 2 * half)
        for yaw, side in product(yaws.tolist(), (-1, 1))
    ]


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
