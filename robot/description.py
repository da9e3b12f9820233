"""A robot file: the arm, its hand, its limits, its cameras and, for a real one, how it is reached."""

from pathlib import Path
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

import numpy as np
from pydantic import AfterValidator, Field, field_validator, model_validator

from ..files import Strict


def _within(least: float, most: float, unit: str) -> Any:
    def check(value: float) -> float:
        if not least <= value <= most:
            raise ValueError(f"expected {unit}, from {least:g} to {most:g}, not {value:g}")
        return value

    return AfterValidator(check)


def _ascending(ends: tuple[float, float]) -> tuple[float, float]:
    if ends[0] >= ends[1]:
        raise ValueError("expected the least and then the greatest")
    return ends


Metres = Annotated[float, _within(-5, 5, "metres")]
Small = Annotated[float, _within(0, 0.5, "metres")]
Newtons = Annotated[float, _within(1, 500, "newtons")]
Seconds = Annotated[float, _within(0.05, 60, "seconds")]
Vector = tuple[Metres, Metres, Metres]
Range = Annotated[tuple[Metres, Metres], AfterValidator(_ascending)]
Name = Annotated[str, Field(pattern=r"^/\w[\w/]*$")]
"""Of a ROS topic or action."""


class Camera(Strict):
    """Placed in the table's frame, or in the tool's if it is on the hand."""

    position: Vector
    look_at: Vector
    up: Vector
    fov: Annotated[float, _within(5, 170, "degrees")]
    """Vertical."""
    width: int = Field(640, ge=16, le=4096)
    height: int = Field(480, ge=16, le=4096)
    on_hand: bool = False

    @model_validator(mode="after")
    def _aimed(self) -> Self:
        if not np.cross(np.subtract(self.look_at, self.position), self.up).any():
            raise ValueError("`look_at` must differ from `position`, and `up` must not lie along the line of sight")
        return self


class Gripper(Strict):
    joints: tuple[str, ...] = Field(min_length=1)
    opening: Annotated[float, _within(0.005, 0.5, "metres")]
    force: Newtons
    finger: tuple[Small, Small, Small]
    palm: tuple[Small, Small, Small]


class Hand(Strict):
    """A hand with a URDF of its own, whose root is fixed to one of the arm's links."""

    urdf: Path
    flange: str


class Folded(Strict):
    """A posture that takes over as the tool comes from the second distance from the base to the first."""

    within: Range
    posture: tuple[float, ...]


class Topics(Strict):
    """One camera's. Depth is registered to colour."""

    color: Name
    depth: Name
    info: Name


class Fingers(Strict):
    """A GripperCommand action, and where its joint stands with the hand shut and wide open, in its own unit."""

    action: Name
    joint: str
    closed: float
    open: float

    @model_validator(mode="after")
    def _travels(self) -> Self:
        if self.closed == self.open:
            raise ValueError("`closed` and `open` must differ")
        return self

    def position(self, share: float) -> float:
        """The joint's position with the hand that far open, from 0 to 1."""
        return self.closed + share * (self.open - self.closed)

    def share(self, position: float) -> float:
        return (position - self.closed) / (self.open - self.closed)


class Rosbridge(Strict):
    url: str
    controller: Name
    """A joint trajectory controller, with its action `follow_joint_trajectory` and its topic `joint_trajectory`."""
    joint_states: Name = "/joint_states"
    wrench: Name
    gripper: Fingers
    cameras: dict[str, Topics]
    max_age: Seconds = 1.0
    """How long a fresh reading of the joints or the force may take to come. A picture gets three times as long."""

    @property
    def action(self) -> str:
        return f"{self.controller}/follow_joint_trajectory"

    @property
    def stop_topic(self) -> str:
        return f"{self.controller}/joint_trajectory"

    @property
    def client_topic(self) -> str:
        """Sayso's own, on which its clients find each other."""
        return f"/sayso{self.controller}"

    @field_validator("url")
    @classmethod
    def _websocket(cls, url: str) -> str:
        parts = urlsplit(url)
        if parts.scheme != "ws" or not parts.hostname or not parts.port or parts.username:
            raise ValueError("expected ws://HOST:PORT")
        return url


class Description(Strict):
    name: str
    urdf: Path
    hand: Hand | None = None
    base: Vector
    base_yaw: float
    tool: str
    tool_offset: Vector = (0, 0, 0)
    """From the link `tool` to the point between the finger tips."""
    joints: tuple[str, ...] = Field(min_length=6)
    posture: tuple[float, ...]
    """Joint angles, in degrees, that inverse kinematics starts from and leans towards."""
    folded: Folded | None = None
    rest: Vector
    reach: Annotated[float, _within(0.1, 5, "metres")] = 0.8
    """How far from its base it grasps from above."""
    girth: Small = 0.125
    """Whatever is seen within this distance of the line through its joints is the arm itself."""
    workspace: tuple[Range, Range, Range]
    """Where the tool point may go."""
    max_speed: Annotated[float, _within(0.01, 3, "metres a second")]
    max_force: Newtons
    segment: Annotated[float, _within(0.05, 2, "seconds")] = 0.4
    """How much of a path is sent at a time to a robot that comes to rest after each."""
    confirm: bool = True
    """Whether someone must allow each step. A simulation's description says no."""
    gripper: Gripper
    cameras: dict[str, Camera] = Field(min_length=1)
    rosbridge: Rosbridge | None = None

    def distance_from_base(self, xy: np.ndarray) -> np.ndarray:
        """Horizontal distance from the arm's base to points (..., 2), in metres."""
        return np.linalg.norm(xy - self.base[:2], axis=-1)
