"""The path of the function point, by the heights of its waypoints: a level push, a press from above, or a rub."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from ...motion.free_space.height_map import CELL, HeightMap
from ...world.objects import Object
from ...world.relations import outside, turned
from ..arm import CAREFUL, Arm
from .motion import PRESS, SNAG, TOUCH, Leg, Motion
from .tool import Tool

SLIDING, FEELING, RUBBING = 0.12, 0.03, 0.22  # metres a second
CLEAR = 0.006  # the gap with which a tool comes down beside a thing
SKIM = 0.0015  # and that with which it slides over the table
TOUCHING = 0.003  # a smaller gap is contact
SMALL = 0.09  # a thing under this size is pushed at its middle, whichever mark is chosen
CLICK = 0.002  # the least that a button gives
RUN_ON = 0.04  # how far what is pushed may roll when the tool stops
CRAMPED = 0.38  # the share of its reach within which an arm cannot keep its hand level along the table
LANE = 0.04  # between neighbouring rounds of a rub
FACINGS = {"forward": (0,), "backward": (180,), "sideways": (90, -90), "any": (0, 180, 90, -90)}


@dataclass(frozen=True)
class ContactScene:
    """What a stroke works on, and among."""

    arm: Arm
    thing: Object | None
    """None is the table."""
    target: np.ndarray
    """The point of contact, shape (3,)."""
    obstacles: HeightMap
    """Everything that must not be hit."""
    cruise: float
    """The height at which a tool clears everything."""

    def room(self, tool: Tool, places: np.ndarray, heading: float, margin: float = 0.002) -> np.ndarray:
        """By how much the tool and the hand clear the obstacles with the function point at each place (n, 3)."""
        soles = turned(tool.points[:: len(tool.points) // 120 + 1, :2], heading)
        poses = tool.poses(places, heading)
        hands, opening = poses[:, [0, 1, 3]], np.full(len(poses), tool.hold.grasp.width if tool.hold else 0.0)
        floor = self.obstacles.hand_floor(self.arm.gripper, hands, opening, margin)
        return np.minimum(
            places[:, 2] - self.obstacles.height(places[:, None, :2] + soles, 0.002).max(1), poses[:, 2] - floor
        )

    def over(self, tool: Tool, place: np.ndarray, heading: float, *heights: float) -> np.ndarray:
        """Hand poses with the function point at these heights over the place, or as low as the hand may go."""
        poses = tool.poses(np.array([(*place[:2], z) for z in heights]), heading)
        poses[:, 2] = np.maximum(poses[:, 2], self.arm.description.workspace[2][0])
        return poses


def push(scene: ContactScene, tool: Tool, approach: np.ndarray, shift: np.ndarray, direction: str) -> Iterator[Motion]:
    """Come down clear of the thing, meet it along `approach`, and slide it by `shift`."""
    thing = scene.thing
    if thing is None or not shift.any():
        return
    heading, way = _degrees(shift), shift / np.linalg.norm(shift)
    left = turned(way, 90)
    z = thing.bottom + SKIM if tool.hold else max(thing.bottom + 0.005, thing.top - scene.arm.gripper.palm[2])
    sides = (thing.points[:, :2] - thing.xy) @ left
    middle = thing.xy + left * (sides.min() + sides.max()) / 2
    run_up = _RunUp(thing, middle if max(thing.size[:2]) < SMALL else scene.target[:2], approach, left)
    rear = -((thing.points[:, :2] - thing.xy) @ way).min()
    # A drawer is pushed well home, and a heap packs together before it moves.
    further = 0.03 if thing.form.fixed else max(rear - 0.014, 0) * (thing.form.loose)
    for facing in (heading + turn for turn in (FACINGS.get(direction, ()) if tool.hold else (0,))):
        if (landing := run_up.landing(scene.arm, tool, facing)) is None:
            continue
        start, touch, drop = landing
        end = touch + shift + way * further
        line = np.c_[np.vstack([start, np.linspace(touch, end, 14)]), np.full(15, z)]
        if (room := float(scene.room(tool, line, facing).min())) < -0.002:
            continue
        leave = np.array([[*(end - way * 0.008), z + 0.002], [*(end - way * 0.012), scene.cruise]])
        legs = (
            Leg(scene.over(tool, start, facing, scene.cruise, z + 0.03)),
            Leg(scene.over(tool, start, facing, z), CAREFUL / 2),
            Leg(tool.poses(line[[1, -1]], facing), SLIDING, meets=None if thing.form.fixed else False),
            Leg(tool.poses(leave, facing), CAREFUL, np.inf, None),
        )
        blade = np.ptp(turned(tool.points[np.abs(tool.points[:, 0]) < 0.02, :2], facing - heading)[:, 1])
        measures = {
            "room": room,
            "length": float(np.linalg.norm(shift)),
            "askew": float(approach @ way),
            "aside": abs(float((touch - middle) @ left)),
            "spare": float(blade - np.ptp(sides)),
            "drop": drop,
        }
        lane = np.linspace(thing.xy, thing.xy + shift + way * RUN_ON, 20)
        yield Motion("push", legs, tool.hold and tool.hold.grasp, shift, measures, lane)


def press(scene: ContactScene, tool: Tool) -> Iterator[Motion]:
    """Come down until the target is touched, and then until it takes a firm press."""
    thing, target = scene.thing, scene.target
    if thing is not None:
        level = thing.points[np.abs(thing.points[:, 2] - target[2]) < 0.003]
        level = level[np.linalg.norm(level[:, :2] - target[:2], axis=1) < 0.02]
        target = np.r_[(level[:, :2].min(axis=0) + level[:, :2].max(axis=0)) / 2, target[2]] if len(level) else target
    solid = tool.points[np.linalg.norm(tool.points[:, :2], axis=1).argmin(), :2]
    for facing in tool.heading + np.array([0, 90, -90, 45, -45, 180]):
        place, z = target[:2] - turned(solid, facing), float(target[2])
        if (room := float(scene.room(tool, np.array([[*place, z - 0.006]]), facing)[0])) < -0.002 - 0.006 * (not thing):
            continue
        down = scene.over(tool, place, facing, z - 0.025)
        legs = (
            Leg(scene.over(tool, place, facing, scene.cruise, z + 0.008)),
            Leg(down, FEELING, TOUCH, True),
            Leg(down, FEELING, PRESS, True, CLICK if thing and thing.form.fixed and not thing.hollow else 0.0),
            Leg(scene.over(tool, place, facing, scene.cruise), force=np.inf),
        )
        aside = float(np.linalg.norm(target[:2] - thing.xy)) if thing else 0.0
        measures = {"room": room, "aside": aside, "drop": thing.top - z if thing else 0.0}
        yield Motion("press", legs, tool.hold and tool.hold.grasp, measures=measures)


def rub(scene: ContactScene, tool: Tool, region: np.ndarray) -> Iterator[Motion]:
    """Feel for the surface, and go round and round it inwards. `region` bounds it if it is the table's.

    A thing is gone over twice, with the tool turned in between, so that its edges are reached all round.
    """
    thing, z = scene.thing, float(scene.target[2])
    square = tool.heading if thing and thing.form.round else thing.yaw if thing else 0.0
    nearest = tool.heading + (square - tool.heading + 45) % 90 - 45  # a sponge works loose in the fingers as they turn
    for turns in ((0, 90), (0, -90), (180, 90)) if thing else ((0,), (90,), (-90,)):
        rounds = {nearest + turn: _rounds(scene, tool, nearest + turn, region) for turn in turns}
        if not (rings := [ring for each in rounds.values() for ring in each]):
            continue
        legs = []
        for heading, own in rounds.items():
            if thing and own:
                middle = own[0].mean(axis=0)
                legs += _pass(scene, tool, heading, np.vstack([np.vstack([middle, ring, ring[0]]) for ring in own]))
            else:  # over whatever stands between one round and the next
                legs += [leg for ring in own for leg in _pass(scene, tool, heading, np.vstack([ring, ring[0]]))]
        length = sum(float(np.linalg.norm(np.diff(ring, axis=0), axis=1).sum()) for ring in rings)
        measures = {"length": min(length, 1.0), "drop": z - thing.bottom if thing else 0.0}
        yield Motion("rub", tuple(legs), tool.hold and tool.hold.grasp, measures=measures)


def _pass(scene: ContactScene, tool: Tool, heading: float, path: np.ndarray) -> list[Leg]:
    """Down onto the surface, along the path (n, 2), and up. Turned on the surface, a tool would drag it along."""
    z = float(scene.target[2])
    return [
        Leg(scene.over(tool, path[0], heading, scene.cruise, z + 0.006)),
        Leg(scene.over(tool, path[0], heading, z - 0.008), FEELING / 2, TOUCH, True),
        Leg(
            tool.poses(np.c_[path, np.full(len(path), z)], heading), RUBBING, SNAG if scene.thing else PRESS, level=True
        ),
        Leg(scene.over(tool, path[-1], heading, scene.cruise), force=np.inf),
    ]


def _rounds(scene: ContactScene, tool: Tool, heading: float, region: np.ndarray) -> list[np.ndarray]:
    """Closed paths (n, 2) round where the function point can go on the surface, and round what is left further in."""
    thing, z = scene.thing, float(scene.target[2])
    step = 0.005 if thing else 0.015
    low, high = (thing.xy - max(thing.size) * 0.7, thing.xy + max(thing.size) * 0.7) if thing else region.T
    grid = np.moveaxis(np.mgrid[low[0] : high[0] : step, low[1] : high[1] : step], 0, -1)
    if thing is None:
        out = scene.arm.reach(grid + turned(tool.hand[:2], heading)) / scene.arm.description.reach
        allowed = (out > CRAMPED) & (out < 0.98)
    elif thing.hollow:  # its floor rises before its wall does
        corners = cv2.convexHull(turned(tool.points[:, :2], heading).astype(np.float32))[:, 0]
        allowed = outside(thing, grid[:, :, None] + corners).max(axis=2) < -0.013
    else:
        allowed = outside(thing, grid) < -0.005
    if allowed.any():
        allowed[allowed] = scene.room(tool, np.c_[grid[allowed], np.full(allowed.sum(), z)], heading, 0.007) > -0.002
    if thing is None:  # a path cuts the corners of so coarse a grid
        soles = turned(tool.points[:: len(tool.points) // 60 + 1, :2], heading)
        allowed &= scene.obstacles.height(grid[:, :, None] + soles, step).max(axis=2) < 0.002
    depth = cv2.distanceTransform(np.pad(allowed, 1).astype(np.uint8), cv2.DIST_C, 3)[1:-1, 1:-1]
    insides = ((depth >= level).astype(np.uint8) for level in range(1, int(depth.max()) + 1, round(LANE / step)))
    contours = [
        each for inside in insides for each in cv2.findContours(inside, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    ]
    return [low + cv2.approxPolyDP(contour, 0.5, True)[:, 0, ::-1] * step for contour in contours]


class _RunUp:
    """Where a tool can come down behind a thing: on the line of approach to `target`, or on one a little beside it."""

    BACK = np.arange(-0.021, 0.3, 0.003)  # metres behind the target

    def __init__(self, thing: Object, target: np.ndarray, approach: np.ndarray, left: np.ndarray) -> None:
        self._gaps = _Gaps(thing)
        self._asides = np.array([0] if thing.form.loose else [0, 1, -1, 2, -2, 3, -3, 4, -4]) * 0.005
        self._places = target - self.BACK[:, None] * approach + (self._asides[:, None] * left)[:, None]

    def landing(self, arm: Arm, tool: Tool, facing: float) -> tuple[np.ndarray, np.ndarray, float] | None:
        """Where the function point comes down, where it is when the tool touches, and how far back it first clears."""
        body = turned(tool.points[:: len(tool.points) // 200 + 1, :2], facing)
        gap = self._gaps.at(self._places[:, :, None] + body).min(axis=2)
        clear = (gap > CLEAR) & (np.minimum.accumulate(gap, axis=1) < TOUCHING)
        costs = np.where(clear, self.BACK + 3 * np.abs(self._asides)[:, None], np.inf)
        if not np.isfinite(costs.min()):
            return None
        line, first = np.unravel_index(costs.argmin(), costs.shape)
        places, gap = self._places[line], gap[line]
        roomy = first + 2 < len(gap) and gap[first + 2] > CLEAR
        at_stretch = arm.reach(tool.poses(np.r_[places[first], 0][None], facing)[0, :2]) > arm.description.reach - 0.02
        touch = places[np.flatnonzero(gap[:first] < TOUCHING)[-1]]
        return places[first + 2 * (roomy and not at_stretch)], touch, float(self.BACK[first])


class _Gaps:
    """The distance from the hull of a thing, seen from above, to any point."""

    def __init__(self, thing: Object) -> None:
        self._low = thing.points[:, :2].min(axis=0) - 0.02
        cells = np.rint((thing.points[:, :2] - self._low) / CELL).astype(np.int32)
        free = np.ones(cells.max(axis=0)[::-1] + 11, np.uint8)
        cv2.fillConvexPoly(free, cv2.convexHull(cells), 0)
        self._map = cv2.distanceTransform(free, cv2.DIST_L2, 5).T * CELL

    def at(self, xy: np.ndarray) -> np.ndarray:
        cells = np.clip(np.rint((xy - self._low) / CELL).astype(int), 0, np.array(self._map.shape) - 1)
        return self._map[cells[..., 0], cells[..., 1]]


def _degrees(xy: np.ndarray) -> float:
    return float(np.degrees(np.arctan2(xy[1], xy[0])))
