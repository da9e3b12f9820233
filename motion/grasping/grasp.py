"""A grasp from above with a parallel gripper, and the candidates from which one is chosen."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from ...world.pose import Pose

LEAST_WRIST_YAW = -80  # degrees; the half turn from here keeps the wrist far from its limits
TIP_CLEARANCE = 0.0015  # metres between the finger tips and what the thing lies on, at least
FRICTION = 0.55  # the tangent of the friction cone's half angle, between a pad and a thing

Degrees = TypeVar("Degrees", float, np.ndarray)


@dataclass(frozen=True)
class Grasp:
    """Lengths are in metres."""

    pose: Pose
    width: float
    """Of the thing, between the fingers."""
    opening: float
    """Of the fingers, as they come down."""
    hover: float
    """The height from which the hand comes down."""


@dataclass(frozen=True)
class Candidates:
    """Grasps that a thing's shape allows, before they are checked against the scene. Lengths are in metres."""

    rows: np.ndarray
    """(x, y, z, yaw, width, opening), shape (n, 6)."""
    costs: np.ndarray
    depths: np.ndarray
    """Of the tool point, below the top of the part that is held."""
    levers: np.ndarray
    """From the tool point to the centre of mass, seen from above."""
    cramped: bool = False
    """Whether they include the oblique, off-centre and barely open grasps that are tried in clutter."""


def wrist_yaw(degrees: Degrees) -> Degrees:
    """The same closing direction, as a yaw between -80 and 100 degrees."""
    return (degrees - LEAST_WRIST_YAW) % 180 + LEAST_WRIST_YAW


def with_hover(hover: float, *poses: Pose) -> np.ndarray:
    """Rows (x, y, z, yaw) that must all be reachable: each pose, and the same pose at the height `hover`."""
    return np.array([(pose.x, pose.y, z, pose.yaw) for pose in poses for z in (pose.z, hover)])
