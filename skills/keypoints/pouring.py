"""Pouring: the path of a vessel whose lip, its function point, is tipped over above the target."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ...world.objects import Object
from ...world.relations import outside, turned
from .motion import Leg, Motion
from .strokes import ContactScene
from .tool import Tool

LEANS = (35.0, 22.0)
"""How far the hand leans back as it takes hold, of a narrow vessel and of one whose rim its palm would meet.

Leaning keeps it out of the stream, and above the table at the end.
"""
ANGLES = np.array([0.0, 20, 40, 60, 75, 90, 100, 112])
GAP = 0.012  # between whatever is tipped, or the hand, and what lies below


@dataclass(frozen=True)
class Style:
    """How a vessel is tipped. The defaults suit marbles; practice finds settings for other contents and vessels."""

    throw: float = 0.019
    """How far what comes out flies beyond the lip, in metres."""
    speed: float = 0.11
    """Of the last part of the tipping, for `Arm.move`: 0.11 is about 25 degrees a second."""
    gap: float = GAP
    """How high the lip is kept above the target's rim, at least."""
    angle: float = float(ANGLES[-1])
    """How far it is tipped in the end, in degrees."""


@dataclass(frozen=True, kw_only=True)
class Pour(Motion):
    """With what it was planned from, so that it can be planned again in another style."""

    scene: ContactScene
    tool: Tool
    vessel: Object


USUAL = Style()


def tip(scene: ContactScene, tool: Tool, vessel: Object, style: Style = USUAL) -> Iterator[Motion]:
    """The lip stays over the target, as low as all that turns with it allows. Sideways to the arm comes first."""
    thing, target = scene.thing, scene.target[:2]
    if tool.hold is None or thing is None:
        return
    inward = np.linspace(target, thing.xy, 20)
    target = inward[np.argmax(outside(thing, inward) <= 0.001 - min(0.055, min(thing.size[:2]) / 2))]
    side = np.sign(np.sin(np.radians(-tool.closing)))  # 1 if the tool points towards the hand's yaw + 90
    lip = np.array([0, 0, vessel.size[2]])
    lean = LEANS[max(vessel.size[:2]) > 1.4 * scene.arm.gripper.palm[0]]
    hand = tool.hand + _tipped(_hand(scene), -lean)
    body = np.vstack([tool.points, _wall(vessel), hand]) - lip
    grasp = replace(tool.hold.grasp, pose=replace(tool.hold.grasp.pose, tilt=side * lean))
    lying = grasp.pose.point + _yawed(hand - tool.hand, tool.heading)
    if (room := float((lying[:, 2] - scene.obstacles.height(lying[:, :2], 0.004)).min())) < 0:
        return
    tilts = np.r_[ANGLES[:5], np.interp(ANGLES[5:], ANGLES[[4, -1]], (ANGLES[4], style.angle))]
    x, y = target - scene.arm.description.base[:2]
    for heading in np.degrees(np.arctan2(y, x)) + np.array([90, -90, 120, -120, 60, -60, 150, -150, 180]):
        heading = tool.heading + (heading - tool.heading + 180) % 360 - 180
        place = target - turned(np.array([style.throw, 0]), heading)
        swept = np.array([_yawed(_tipped(body, angle), heading) for angle in tilts])
        heights = (scene.obstacles.height(place + swept[..., :2], 0.008) - swept[..., 2]).max(axis=1) + GAP
        heights = np.maximum.accumulate(np.maximum(heights, thing.top + style.gap)[::-1])[::-1]
        if (drop := float(heights[-1] - thing.top)) > max(0.06, style.gap + 0.001):
            continue
        hands = np.array([_yawed(_tipped(tool.hand - lip, angle), heading) for angle in tilts])
        hands += np.c_[np.tile(place, (len(tilts), 1)), heights]
        poses = np.c_[hands, np.full(len(tilts), heading + tool.closing), side * (lean - tilts)]
        high = np.r_[poses[0, :2], max(poses[0, 2], scene.cruise + tool.hand[2]), poses[0, 3:]]
        legs = (
            Leg(np.array([high, poses[0]]), 0.3),
            Leg(poses[1:4], 0.35),
            Leg(poses[[4, 5, 6, 7]], style.speed),
            Leg(poses[[6, 7]], 0.3),  # a shake
            Leg(np.vstack([poses[-2::-1], high]), 0.45),  # and back
        )
        measures = {"room": min(room, 0.004), "drop": drop, "spare": min(thing.size[:2]) - vessel.size[1]}
        yield Pour(
            "tip",
            tuple(replace(leg, force=np.inf) for leg in legs),
            grasp,
            measures=measures | {"aside": float(np.linalg.norm(target - thing.xy))},
            scene=scene,
            tool=tool,
            vessel=vessel,
        )


def _wall(vessel: Object) -> np.ndarray:
    """Points all over the vessel's wall, from the point of the table under its lip, with x the way that it pours."""
    angles, (length, width, height) = np.linspace(0, 2 * np.pi, 16, endpoint=False), vessel.size
    ring = np.c_[np.cos(angles) * length / 2 - length / 2, np.sin(angles) * width / 2, 0 * angles]
    return np.vstack([ring + (0, 0, height * share) for share in np.linspace(0, 1, 8)])


def _hand(scene: ContactScene) -> np.ndarray:
    """Points on the palm and the wrist, from the tool point, with the hand upright and closing along y."""
    thickness, width, above = scene.arm.gripper.palm
    palm = np.mgrid[-1:1:3j, -1:1:13j, 0:1:4j].reshape(3, -1).T * (thickness * 0.46, width / 2, 0.05) + (0, 0, above)
    wrist = np.mgrid[-1:1:5j, -1:1:5j, 0:1:7j].reshape(3, -1).T * (0.055, 0.055, 0.15) + (0, 0, above + 0.08)
    return np.vstack([palm, wrist])


def _tipped(points: np.ndarray, degrees: float) -> np.ndarray:
    """Turned about y, so that what is above the origin leans towards +x."""
    c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return points @ np.array([[c, 0, -s], [0, 1, 0], [s, 0, c]])


def _yawed(points: np.ndarray, degrees: float) -> np.ndarray:
    return np.concatenate([turned(points[..., :2], degrees), points[..., 2:]], axis=-1)
