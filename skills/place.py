"""Set down what is in the hand: on, in, beside or at."""

from dataclasses import dataclass, replace

import numpy as np

from ..motion.free_space.height_map import WALL, HeightMap, height_map
from ..motion.grasping.grasp import Grasp
from ..motion.infeasible import NO_ROOM, Infeasible
from ..motion.monitor import moved_with_hand
from ..motion.placing.candidates import Outlook, bearing_part, candidates, footprint, row_yaw
from ..motion.placing.heaps import heaped, is_roomy
from ..motion.shape import object_features
from ..robot.description import Gripper
from ..world.belief import Belief
from ..world.objects import Object
from ..world.pose import Pose
from ..world.relations import FLOOR, meets_rim, moving_with, nests, outside, turned
from ..world.relations import load as contents
from ..world.spot import Spot
from .affordance import feasible, is_unfamiliar, rank
from .arm import CAREFUL, Arm
from .attempt import Attempt
from .pick import carried, carrying_speed
from .result import COLLIDED, SLIPPED, SkillFailed, StepResult
from .skill import Skill

RELEASE = 0.008  # how much wider than the thing the fingers open
LEVEL = 0.006  # heights closer than this are one surface
HANDLE = 0.01  # how far a handle reaches below what is seen of it
ENTERED = 0.007  # how far a vessel is lowered into its like. Let go there, it centres itself as it slides in
HIGHEST_DROP = 0.12  # from which a thing still lands in a wide vessel and stays
SWAY = 0.004  # by how much an unfamiliar thing may hang otherwise than it is thought to
LIKE_BLOCKED = (0.05, 60)  # metres and degrees within which a placement is likely to be blocked as another was
TOUCHED_DOWN = 0.015  # a hand that is stopped this near above its placement has set the thing down
SAG = 0.3  # how much lower a thing may hang than it is thought to, as a share of its length
ROUTES = 3  # placements to which a path is looked for
STOPPED_SHORT = StepResult(code="blocked", reason="it met something on the way down")
FEATURES = ("drop", "height", "pile", "support", "crowding by 2 mm", "crowding by 6 mm", "crowding by 12 mm", "reach")
FEATURES += ("in a vessel", "on a rounded top", "on a flat top", "base width", "base height", "tolerance")
"""The first columns of a placement's features; the thing's own follow. The shipped weights depend on their order."""


@dataclass(frozen=True)
class Placement:
    pose: Pose
    drop: float
    """How far the thing falls when let go."""
    hover: float
    start: Pose
    """Where the hand holds the thing before it is carried."""

    @property
    def settled(self) -> Pose:
        """Where the hand would be if it followed the thing down."""
        return self.pose.at_height(self.pose.z - self.drop)


def sample(
    arm: Arm, belief: Belief, thing: int, spot: Spot, grasp: Grasp | None = None, outlook: Outlook | None = None
) -> list[Attempt] | Infeasible:
    """If the thing is not yet held, `grasp` is assumed, or else its best one.

    The way there is planned too, if there is an `outlook` or the command has constraints.
    """
    load, moving = belief.things[thing], moving_with(belief, thing)
    if refusal := _refusal(belief, spot, moving):
        return refusal
    anchor = None if spot.anchor is None else bearing_part(belief.things[spot.anchor], load, spot)
    scene = height_map(belief, moving)
    if belief.held == thing:
        hand, taken, width = arm.pose, arm.taken_at, arm.robot.state().opening
    else:
        grasp = grasp or arm.grasps(belief, thing).cheapest
        hand, taken, width = grasp.pose, grasp.pose, grasp.width

    # Every centre at every yaw, less those where the thing would not rest on what the spot names.
    centres, costs = candidates(load, spot, scene, taken.point[:2])
    base = anchor if spot.relation in ("inside", "on") else None
    yaws, yaw_costs = _yaws(load, base, hand, taken)
    if outlook:
        centres, costs = outlook.centres(load, centres, costs)
        yaws, yaw_costs = (each[outlook.admits(load.yaw + yaws - hand.yaw)] for each in (yaws, yaw_costs))
    maps = arm.maps(belief, hand, thing) if arm.monitor.constraints else None
    if maps and maps.heading is not None:
        yaws, yaw_costs = np.array([maps.heading]), np.zeros(1)
    feet = np.array([turned(footprint(load), yaw - hand.yaw) for yaw in yaws])
    under = _heights_under(load, scene, centres, feet, yaws - hand.yaw)
    if anchor is not None and not anchor.hollow and spot.relation == "on":  # a rim may pass between the points
        under = np.maximum(under, anchor.top * belief.things[anchor.id].hollow)
    if base is not None and meets_rim(load, base):
        under = np.maximum(np.where(np.abs(under - base.top) < 0.001, 0, under), base.top - ENTERED * nests(load, base))
    vessel = base if base is not None and base.hollow else None
    roomy = vessel if vessel and is_roomy(vessel) and not meets_rim(load, vessel) else None
    if roomy:
        beyond = outside(roomy, centres[:, None, None] + feet)
        over_wall = beyond > (-WALL - SWAY if is_unfamiliar(load) else 0.008)  # it can pass between the points
        under = np.maximum(under, roomy.top * over_wall)
    fits = _supported(load, anchor, spot, scene, centres, under)
    if roomy and not fits.any():
        fits = heaped(load, roomy, centres, feet, under)
    which, turn = np.nonzero(fits)
    if not len(which):
        return NO_ROOM

    # For each that is left: where the hand lets go, and how bad that is.
    under, soles = under[which, turn], centres[which, None] + feet[turn]
    rest = under.max(axis=1)
    offsets = np.array([turned(hand.point[:2] - load.xy, yaw - hand.yaw) for yaw in yaws])
    hands, hang = np.c_[centres[which] + offsets[turn], yaws[turn]], hand.z - load.bottom
    clear = _release_floor(arm.gripper, scene, hands, width + RELEASE, vessel)
    drop = np.maximum(clear + 0.002 - hang - rest, 0.0015)
    z = rest + drop + hang
    support = (under > rest[:, None] - LEVEL).mean(axis=1)
    crowding = [np.minimum(scene.height(soles, margin).max(axis=1) - rest, 0.03) for margin in (0.002, 0.006, 0.012)]
    pile = rest - (vessel.bottom if vessel else rest.min())
    costs = costs[which] + yaw_costs[turn] + 1.2 * pile + 0.03 * (1 - support)
    costs += drop * (0.25 if vessel else 2) + 0.15 * crowding[0] + (0.03 if vessel else 0.2) * sum(crowding[1:])
    if vessel:  # a thin wall can pass between the points of a footprint
        costs += 0.1 * (outside(vessel, soles).max(axis=1) > 0.008)
    strange = is_unfamiliar(load) or bool(roomy and any(map(is_unfamiliar, contents(belief, roomy.id))))
    if strange and roomy:  # what topples or slides off the heap stays in if it starts far from the wall
        from_wall = -outside(roomy, soles[:, 0])
        costs += 0.8 * (1 - support) * np.maximum(load.size[2] / 2 + pile - from_wall, 0) + 0.15 * crowding[1]
    costs += np.maximum(arm.reach(hands[:, :2]) - (arm.description.reach - 0.03), 0)
    for stop in arm.blocked if roomy and belief.held == thing else ():
        alike = np.abs(hands[:, 2] - stop.yaw) < LIKE_BLOCKED[1]
        costs += 0.1 * (alike & (np.linalg.norm(hands[:, :2] - stop.point[:2], axis=1) < LIKE_BLOCKED[0]))
    if maps:
        rows = np.c_[hands[:, :2], z, hands[:, 2]]
        if (barred := maps.forbids(rows) | (z > maps.ceiling)).all():
            return maps.objection(rows[[costs.argmin()]]) or Infeasible("that place is higher than I am to lift it")
        costs[barred] = np.inf

    def placement(i: int) -> Placement:
        x, y, yaw = hands[i].tolist()
        return Placement(Pose(x, y, float(z[i]), yaw), float(drop[i]), scene.hover(hands[i, :2], z[i], hang), hand)

    def poses(i: int) -> np.ndarray:
        return np.array([(*hands[i, :2], height, hands[i, 2]) for height in (z[i], placement(i).hover)])

    if not (chosen := feasible(arm, costs, poses)):
        return Infeasible("that place is out of reach")
    own = np.stack([drop, rest, pile, support, *crowding, arm.reach(hands[:, :2])], axis=1)
    shared = [*_base_features(base), min(spot.tolerance, 0.05) * (not anchor)]
    shared += [
        *object_features(replace(load, position=(0, 0, load.size[2] / 2))),
        np.linalg.norm(offsets[0]),
        len(moving) - 1,
    ]
    attempts = [Attempt(1.0, placement(i), _doubt(drop[i]), (*own[i], *shared)) for i in chosen]
    unproven = [strange and drop[i] < (HIGHEST_DROP if roomy else 0.01) and bool(roomy or not base) for i in chosen]
    attempts = rank(arm, "place", attempts, costs[chosen].tolist(), unproven)
    return _with_a_route(arm, belief, thing, hand, attempts) if maps or outlook else attempts


def run(arm: Arm, belief: Belief, attempt: Attempt, thing: int, spot: Spot) -> Belief:
    placement: Placement = attempt.parameters
    start, pose = arm.pose, placement.pose
    above = arm.travel(belief, pose.at_height(placement.hover), thing, carrying_speed(belief.things[thing]))
    arrived = above and (arm.move(pose, speed=CAREFUL) or arm.pose.z < pose.z + _early(belief, thing, spot))
    if not arm.holding():
        arm.withdraw(placement.hover)
        raise SkillFailed(SLIPPED, arm.located(replace(belief, held=None)))
    if not arrived:
        arm.blocked.extend([pose] * above)
        arm.withdraw(placement.hover)
        raise SkillFailed(STOPPED_SHORT if above else COLLIDED, carried(arm, belief, thing, start, arm.pose))
    let_go(arm, placement.hover)
    return replace(carried(arm, belief, thing, start, placement.settled), held=None)


def predict(belief: Belief, attempt: Attempt, thing: int, spot: Spot) -> Belief:
    placement: Placement = attempt.parameters
    return replace(moved_with_hand(belief, thing, placement.start.row, placement.settled.row), held=None)


def _early(belief: Belief, thing: int, spot: Spot) -> float:
    """How far above its planned height the hand may stop, and the thing still count as set down.

    A bowl that is held by its sloping wall tilts, and an odd shape sags, so either touches down early.
    """
    load = belief.things[thing]
    base = belief.things[spot.anchor] if spot.anchor is not None and spot.relation in ("inside", "on") else None
    shallow = load.hollow and load.size[2] < 0.6 * load.size[0]
    if base is None:
        return max(TOUCHED_DOWN, SAG * load.size[0] * shallow)
    if base.hollow and not meets_rim(load, base) and (shallow or is_unfamiliar(load)):
        return max(TOUCHED_DOWN, min(SAG * load.size[0], base.size[2] / 2))
    return TOUCHED_DOWN


def let_go(arm: Arm, hover: float) -> None:
    """Open the fingers a little, rise to `hover`, and go back to rest."""
    arm.robot.grip(min(arm.robot.state().opening + RELEASE, arm.gripper.opening))
    arm.move(arm.pose.at_height(arm.pose.z + 0.025), speed=CAREFUL)
    arm.move(arm.pose.at_height(max(hover, arm.pose.z)))
    arm.robot.grip(arm.gripper.opening)  # what is still wedged between the fingers falls from here, and no higher
    arm.withdraw(hover)


def _refusal(belief: Belief, spot: Spot, moving: list[int]) -> Infeasible | None:
    if spot.anchor is None:
        return None
    if spot.anchor in moving:
        return Infeasible("that would move with it")
    if (anchor := belief.things[spot.anchor]).lost:
        return Infeasible("I cannot see where it is to go")
    fallen = anchor.tipped and spot.relation in ("inside", "on")
    return Infeasible(f"the {anchor.name} has fallen over") if fallen else None


def _heights_under(
    load: Object, scene: HeightMap, centres: np.ndarray, feet: np.ndarray, turns: np.ndarray
) -> np.ndarray:
    """At what height each point of the footprint, or else a handle, would touch: shape (centres, turns, points)."""
    under = scene.height(centres[:, None, None] + feet, SWAY * is_unfamiliar(load))
    if not len(handles := _handle_points(load)):
        return under
    swung = centres[:, None, None] + np.array([turned(handles[:, :2], turn) for turn in turns])
    return np.maximum(under, (scene.height(swung, 0.004) - handles[:, 2]).max(axis=2, keepdims=True))


def _release_floor(
    gripper: Gripper, scene: HeightMap, hands: np.ndarray, gap: float, vessel: Object | None
) -> np.ndarray:
    """The lowest tool height at which the fingers can open to `gap`. In a narrow vessel they would wedge."""
    fingers = scene.finger_floor(gripper, hands, np.full(len(hands), gap), 0.002)
    floor = np.maximum(fingers, scene.palm_floor(gripper, hands, 0.004))
    if vessel and min(vessel.size[:2]) < gap + 3.5 * gripper.finger[1]:
        return np.maximum(floor, vessel.top + gripper.finger[2])
    return floor


def _base_features(base: Object | None) -> list[float]:
    """Of what the thing is set in or on. None is the table."""
    if base is None:
        return [False, False, False, 0.3, 0]
    flat = base.form.flat_top
    return [base.hollow, not base.hollow and not flat, flat, min(base.size[:2]), base.size[2]]


def _with_a_route(
    arm: Arm, belief: Belief, thing: int, hand: Pose, ranked: list[Attempt]
) -> list[Attempt] | Infeasible:
    """The attempts from the first to which the thing can be carried, if one of the leading few is such."""
    failures: list[Infeasible] = []
    for k, placement in enumerate(attempt.parameters for attempt in ranked[:ROUTES]):
        if not isinstance(way := arm.route(belief, hand, placement.pose.at_height(placement.hover), thing), Infeasible):
            return ranked[k:]
        failures.append(way)
    return failures[0]


def _handle_points(load: Object) -> np.ndarray:
    """Some points (n, 3) of a vessel's handles, from the middle of its underside."""
    points = load.points[outside(load, load.points[:, :2]) > 0.008] if load.form.handles else load.points[:0]
    return points[:: len(points) // 24 + 1] - (*load.xy, load.bottom + HANDLE)


def _yaws(load: Object, base: Object | None, hand: Pose, taken: Pose) -> tuple[np.ndarray, np.ndarray]:
    """Yaws for the hand, with their costs: in line with the base, or else as the thing stood before."""
    lined_up = base is not None and (not load.form.round)
    first = hand.yaw + row_yaw(base) - load.yaw if base is not None and lined_up else taken.yaw
    long = lined_up and base is not None and base.hollow and load.size[0] > 0.9 * max(base.size[:2])
    turns = np.arange(0, 360, 15 if long else 45)  # a long thing may fit only from corner to corner
    yaws = (first + turns + 135) % 360 - 135
    costs = 0.003 * (turns % 90 > 0) + (0 if lined_up else 0.002 * (turns > 0)) + 1e-5 * np.abs(yaws)
    usable = (yaws > -120) & (yaws < 150)
    return yaws[usable], costs[usable]


def _supported(
    load: Object, anchor: Object | None, spot: Spot, scene: HeightMap, centres: np.ndarray, under: np.ndarray
) -> np.ndarray:
    """Whether the thing would come to rest on what the spot names, for heights `under` (centres, yaws, points)."""
    rest = under.max(axis=2)
    tops = np.reshape([top.position[:2] for top in scene.things if top.form.flat_top], (-1, 2))
    on_pile = (np.linalg.norm(centres[:, None] - tops, axis=2) < 0.003).any(axis=1)[:, None]
    on_pile = on_pile & (under[..., 0] > rest - LEVEL) & (not load.form.rolls)
    if anchor is None or spot.relation not in ("inside", "on"):
        return (rest < FLOOR / 2) | (on_pile & spot.pile)
    if not anchor.hollow:
        return rest < anchor.top + LEVEL
    sunk = (rest < anchor.top - 0.005) | (on_pile & (rest < anchor.top + 0.012))
    centred = (rest < anchor.top + LEVEL) & (np.linalg.norm(centres - anchor.xy, axis=1) < 0.001)[:, None]
    if meets_rim(load, anchor):
        return centred & (sunk | (spot.relation == "on"))
    return sunk if sunk.any() or spot.relation != "on" else centred


def _doubt(drop: float) -> str:
    return "the things around leave no room for the hand" if drop > 0.01 else "it would not stay there"


PLACE = Skill(
    "place",
    "Set down the thing in the hand at a place, finding free room there.",
    {"thing": "Thing", "spot": "Spot"},
    sample,
    run,
    preconditions=(("holding", "thing"), ("accessible", "spot")),
    effects=(("at", "thing", "spot"), ("hand_empty",), ("not", "holding", "thing")),
    predict=predict,
    repeatable=True,
    phrase="put {thing} {spot}",
)
