"""Samples the grasps of a thing, and gives each its cost and its features in the scene. Lengths are in metres."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from ...robot.description import Description, Gripper
from ...world.belief import Belief
from ...world.objects import Object
from ...world.pose import Pose
from ...world.relations import moving_with
from ..free_space.height_map import HeightMap, height_map
from ..shape import FEWEST_POINTS, centre_of_mass, object_features
from ..value_maps import ValueMaps
from .antipodal import LEAST_OVERLAP, AntipodalGrasps, antipodal_grasps
from .grasp import TIP_CLEARANCE, Candidates, Grasp, with_hover, wrist_yaw
from .primitives import MOST_TIP_CLEARANCE, SHALLOW_DEPTH, SLACKS, is_primitive, primitive_candidates

WIDE_SLACK = 0.03  # how much wider than an irregular thing the fingers come down, where there is room
UNSEEN = 0.004  # how far below its lowest observed point a thing may reach
GIVE = 0.006  # a finger whose sloping back meets something this far from its depth still gets there
MARGINS = (0.0, 0.004, 0.008)  # to the side of the hand, within which its clearance is measured
FINGER_RANGE, PALM_RANGE, SPARE_RANGE = (-0.03, 0.004), (-0.05, 0.01), (-0.02, 0.02)  # to which features are clipped
LEAST_SPARE, GOOD_SPARE = 0.003, 0.006  # by which the hand opens wider than the thing
BLOCKED = -0.002  # a clearance below this leaves no room for the hand
EDGE_OF_REACH = 0.08
SAME_DIRECTION = 40  # degrees within which a grasp at the same place is like one that has failed

# What a metre of each costs: a collision, a near collision, too little spare opening, the thing's width, the backs of
# the fingers meeting something, the edge of the arm's reach, and an opening less than `WIDE_SLACK`.
COLLISION_COST, NEAR_COST, SPARE_COST, WIDTH_COST, BACK_COST, REACH_COST, NARROW_COST = 3, 0.3, 10, 0.1, 0.5, 0.2, 0.05
YAW_COST = 2e-5  # for each degree that the wrist turns
OWN_PART_COST, FAILED_COST = 0.01, 0.05  # of wide fingers that would land on the thing, and of being like a failure

FEATURES = ("spare", "width", "slack", "fingers", "fingers by 4 mm", "fingers by 8 mm", "palm", "palm by 8 mm")
FEATURES += ("depth", "lever", "reach")
"""The first columns of a grasp's features; the thing's own follow. The shipped weights depend on their order."""

NO_DOUBT = "it is hard to hold"
"""The reason that is given for a low chance when no check speaks against a grasp."""


@dataclass(frozen=True)
class Grasps:
    """Every sampled grasp of one thing."""

    rows: np.ndarray
    """(x, y, z, yaw, width, opening), shape (n, 6)."""
    features: np.ndarray
    """For the affordance model, shape (n, features)."""
    costs: np.ndarray
    hover: float
    """The height from which the hand comes down."""
    doubts: list[str]
    """For each, what most stands in its way, in words."""
    clearance: float
    """By how much, in height, the cheapest one's palm and the backs of its fingers clear everything."""
    refusal: str = ""
    """Why none can hold the thing, whatever stands around it."""

    def is_sound(self, index: int) -> bool:
        """Whether the grasp fits the hand and is free of collisions."""
        return self.doubts[index] == NO_DOUBT

    @property
    def cheapest(self) -> Grasp:
        return self.grasp(int(self.costs.argmin()))

    def grasp(self, index: int, spin: float = 0.0) -> Grasp:
        """A `spin` of 180 degrees either way swaps the fingers over."""
        x, y, z, yaw, width, opening = self.rows[index].tolist()
        return Grasp(Pose(x, y, z, yaw + spin), width, opening, self.hover)

    def poses(self, index: int) -> np.ndarray:
        """What must be reachable: the grasp and the pose above it, as rows (x, y, z, yaw)."""
        return with_hover(self.hover, self.grasp(index).pose)


def sample_grasps(
    robot: Description, belief: Belief, thing_id: int, failed: Iterable[Pose] = (), maps: ValueMaps | None = None
) -> Grasps:
    """The grasps of a thing. One that is like a `failed` one, or that `maps` forbids, costs more.

    A box, a round thing or a vessel has a fixed set of candidates, with more in clutter. Any other shape, and one that
    is too wide for those, is searched for antipodal grasps.
    """
    thing, gripper, narrowest = belief.things[thing_id], robot.gripper, np.inf
    usual = primitive_candidates(gripper, thing) if is_primitive(thing) else None
    may_narrow = not thing.form.flat_top and len(thing.points) >= FEWEST_POINTS
    if usual is None or usual.rows[:, 4].min() > gripper.opening and may_narrow:
        under = height_map(belief, without=[thing.id]).height(thing.xy)
        floor = max(float(np.clip(under, thing.bottom - UNSEEN, thing.bottom)), 0.0)
        found = antipodal_grasps(thing, floor, gripper.finger, gripper.palm, gripper.opening)
        if len(found.rows):
            return _evaluated(robot, belief, thing, _with_openings(gripper, thing, found, failed), maps)
        narrowest = found.narrowest
    grasps = _evaluated(robot, belief, thing, usual or primitive_candidates(gripper, thing), maps)
    if (width := float(min(grasps.rows[:, 4].min(), *thing.size[:2]))) > gripper.opening:
        return replace(grasps, refusal=_too_wide(min(width, narrowest), gripper.opening))
    if thing.size[2] < TIP_CLEARANCE + LEAST_OVERLAP and usual is None:
        return replace(grasps, refusal=f"it is {thing.size[2] * 1000:.0f} mm high, which is too flat for the fingers")
    if thing.hollow or thing.form.lid or grasps.clearance >= 0:
        return grasps
    more = _evaluated(robot, belief, thing, primitive_candidates(gripper, thing, cramped=True), maps)
    return more if more.clearance >= -GIVE else grasps


def _too_wide(width: float, opening: float) -> str:
    across, opens = round(100 * width, 0 if width > opening + 0.02 else 1), round(100 * opening, 1)
    return f"it is {across:g} cm across at its narrowest, and the hand opens {opens:g} cm"


def _with_openings(gripper: Gripper, thing: Object, found: AntipodalGrasps, failed: Iterable[Pose]) -> Candidates:
    """Each antipodal grasp with each of three openings of the fingers."""
    slacks = (WIDE_SLACK, *SLACKS[:2])
    which, slack = np.repeat(np.arange(len(found.rows)), len(slacks)), np.tile(slacks, len(found.rows))
    x, y, z, yaw, width = found.rows[which].T
    rows = np.c_[x, y, z, wrist_yaw(yaw), width, np.minimum(width + slack, gripper.opening)]
    costs = found.costs[which] - found.costs.min() + NARROW_COST * (WIDE_SLACK - slack)
    lands_on_it = HeightMap((thing,)).finger_floor(gripper, rows[:, [0, 1, 3]], rows[:, 5], 0) > z
    costs += OWN_PART_COST * (lands_on_it & (slack == WIDE_SLACK))
    for pose in failed:
        alike = np.abs((yaw - pose.yaw + 90) % 180 - 90) < SAME_DIRECTION
        costs += FAILED_COST * (alike & (np.hypot(x - pose.x, y - pose.y) < gripper.finger[0]))
    levers = np.linalg.norm(rows[:, :2] - centre_of_mass(thing), axis=1)
    return Candidates(rows, costs, np.maximum(found.tops[which] - z, SHALLOW_DEPTH), levers)


def _evaluated(
    robot: Description, belief: Belief, thing: Object, candidates: Candidates, maps: ValueMaps | None
) -> Grasps:
    """The candidates with their features and costs among the other things."""
    gripper, rows, scene = robot.gripper, candidates.rows, height_map(belief, without=[thing.id])
    (_, _, z, yaw, width, opening), hands = rows.T, rows[:, [0, 1, 3]]

    # By how much, in height, the fingers and the palm clear what is within each margin; negative if they do not.
    # What a thin thing lies on does not count against the tips.
    tips = np.maximum(z, thing.bottom + gripper.finger[2] + MOST_TIP_CLEARANCE)
    fingers = [np.clip(tips - scene.finger_floor(gripper, hands, opening, each), *FINGER_RANGE) for each in MARGINS]
    # Open and closed: a thin wall may stand between an open finger and the thing, and would be gripped with it.
    backs = z - np.maximum(*(scene.outer_floor(gripper, hands, apart) for apart in (opening, width + 0.002)))
    fingers[0] = np.clip((backs + GIVE) * 0.8, FINGER_RANGE[0], fingers[0])
    # Among the many candidates in clutter, some would pass only because the palm is sampled coarsely.
    palm_margins = MARGINS[1:] if candidates.cramped else MARGINS[::2]
    palms = [np.clip(z - scene.palm_floor(gripper, hands, each), *PALM_RANGE) for each in palm_margins]

    spare, reach = np.clip(gripper.opening - width, *SPARE_RANGE), robot.distance_from_base(rows[:, :2])
    shared = [*object_features(thing), len(moving_with(belief, thing.id)) - 1]
    columns = [spare, width, np.maximum(opening - width, -0.01), *fingers, *palms, candidates.depths, candidates.levers]
    features = np.stack([*columns, reach, *(np.full(len(z), value) for value in shared)], axis=1)

    collision = np.minimum(fingers[0], 0) + np.minimum(palms[0], 0)
    near = np.minimum(fingers[1], 0) + np.minimum(fingers[2], 0) / 3 + np.minimum(palms[1], 0)
    costs = (
        -COLLISION_COST * collision
        - NEAR_COST * near
        + SPARE_COST * np.maximum(GOOD_SPARE - spare, 0)
        + WIDTH_COST * width
    )
    costs += -BACK_COST * np.clip(backs, FINGER_RANGE[0], 0) + candidates.costs + YAW_COST * np.abs(yaw)
    costs += REACH_COST * np.maximum(reach - (robot.reach - EDGE_OF_REACH), 0)
    if maps:
        costs += maps.forbids(rows[:, :4])

    hover = float(scene.hover_to_grasp(thing, thing.xy, z.max()))
    doubts = np.select(
        [spare < LEAST_SPARE, collision < BLOCKED],
        ["it is wider than the hand opens", "the things around it leave no room for the hand"],
        NO_DOUBT,
    )
    return Grasps(rows, features, costs, hover, doubts.tolist(), float(np.minimum(backs, palms[0])[costs.argmin()]))
