"""A grasp from above with a parallel gripper."""

from dataclasses import dataclass

from ...world.pose import Pose


@dataclass(frozen=True)
class Grasp:
    pose: Pose
    width: float
    """Of the thing, between the fingers."""
    opening: float
    """Of the fingers, as they come down."""
    hover: float
    """The height from which the hand comes down."""


def wrist_yaw(degrees: float) -> float:
    """The same closing direction, between -80 and 100 degrees, where the wrist is far from its limits."""
    return (degrees + 80) % 180 - 80
