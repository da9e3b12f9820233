"""A held tool, or the finger tips, in the frame of the function point: the point that does the work."""

from dataclasses import dataclass

import numpy as np

from ...motion.grasping.near_point import POINT_SPACING, MeasuredGrasp, thinned
from ...world.objects import Object
from ...world.relations import turned
from ..arm import Arm

PART = 0.03  # what lies this near to the function point along the tool is the same part
LEVEL_WITH = 0.012  # a function mark this near to the grasp along the tool does not say which way the tool points


@dataclass(frozen=True)
class Tool:
    """In metres from the underside of its function point, with x the way that it points."""

    points: np.ndarray
    """Shape (n, 3)."""
    hand: np.ndarray
    """The tool point of the hand that holds it."""
    heading: float = 0.0
    """Which way it points where it lies, in degrees."""
    hold: MeasuredGrasp | None = None
    """None for the closed finger tips."""

    @property
    def closing(self) -> float:
        """The fingers' closing direction, relative to the way that it points."""
        return self.hold.grasp.pose.yaw - self.heading if self.hold else 90.0

    def poses(self, places: np.ndarray, heading: float) -> np.ndarray:
        """Hand poses (n, 5) that bring the function point to places (n, 3)."""
        hands = places + (*turned(self.hand[:2], heading), self.hand[2])
        return np.c_[hands, np.full(len(places), heading + self.closing), np.zeros(len(places))]


def finger_tips(arm: Arm) -> Tool:
    width, thickness, tip = arm.gripper.finger
    xy = np.mgrid[-1:1:5j, -1:1:5j].reshape(2, -1).T * (width / 2, thickness * 0.7)
    return Tool(np.c_[xy, np.zeros(len(xy))], np.array([0, 0, tip]))


def tools(thing: Object, points: np.ndarray, hold: MeasuredGrasp, function: np.ndarray) -> list[Tool]:
    """The thing pointing from the grasp towards the function mark; or either way, if the mark is level with the grasp.

    The function point is the middle of the part that the mark is on. A vessel's is its lip.
    """
    pose, found = hold.grasp.pose, []
    for heading in (pose.yaw + 90, pose.yaw - 90):
        local = np.c_[turned(points[:, :2] - pose.point[:2], -heading), points[:, 2] - thing.bottom]
        along = float(turned(function[:2] - pose.point[:2], -heading)[0])
        if along < -(thing.size[0] / 4 if thing.hollow else LEVEL_WITH):
            continue
        if thing.hollow:
            x, y = turned(thing.xy - pose.point[:2], -heading)
            origin = np.array([local[local[:, 2] > thing.size[2] - 0.01, 0].max(initial=x), y, 0])
        else:
            part = local[np.abs(local[:, 0] - along) < PART, 1]
            origin = np.array([along, (part.min() + part.max()) / 2, 0])
        found.append(
            Tool(thinned(local - origin, POINT_SPACING), (0, 0, pose.z - thing.bottom) - origin, heading, hold)
        )
    return found
