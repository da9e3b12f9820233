"""A robot file: the arm, its hand, its limits, its cameras and, for a real one, how it is reached."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

import numpy as np
import pybullet_data
from pydantic import AfterValidator, Field, field_validator, model_validator

from ..errors import BadInput
from ..files import Strict, one_of, parse, read_yaml, shipped_or_own
from . import urdf

SHIPPED = Path(__file__).parent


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


def shipped() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.yaml"))


def load_description(robot: str | Path = "panda") -> Description:
    """A shipped robot by name, or a robot file, checked against its URDF."""
    path = shipped_or_own(robot, SHIPPED)
    if not path.is_file():
        raise BadInput(f"There is no robot or robot file {str(robot)!r}. Choose from: {', '.join(shipped())}, a file.")
    return _load(path, path.stat().st_mtime_ns)


@cache
def _load(path: Path, _changed: int) -> Description:
    description = parse(Description, read_yaml(path), str(path))
    try:
        whole = _find(description.urdf, path, "urdf")
        if hand := description.hand:
            _among(hand.flange, urdf.named(whole, "link"), "hand.flange", "link")
            whole = urdf.joined(whole, _find(hand.urdf, path, "hand.urdf"), hand.flange)
        description = description.model_copy(update={"urdf": whole, "hand": None})
        _check_joints(description)
        _check_places(description)
    except ValueError as error:
        raise BadInput(f"{path}: {str(error).rstrip('.')}.") from None
    return description


def _find(name: Path, robot_file: Path, key: str) -> Path:
    for folder in (robot_file.parent, SHIPPED, Path(pybullet_data.getDataPath())):
        if (folder / name).is_file():
            return (folder / name).resolve()
    raise ValueError(f"{key}: there is no {str(name)!r} beside this file, among Sayso's own or in pybullet_data")


def _among(name: str, choices: dict[str, Any], key: str, what: str) -> None:
    try:
        one_of(name, choices, what)
    except ValueError as error:
        raise ValueError(f"{key}: {error}") from None


def _check_joints(description: Description) -> None:
    known = urdf.named(description.urdf, "joint")
    _among(description.tool, urdf.named(description.urdf, "link"), "tool", "link")
    for key, names in (("joints", description.joints), ("gripper.joints", description.gripper.joints)):
        for name in names:
            _among(name, known, key, "joint")
    moving = [joint for joint in urdf.chain(description.urdf, description.tool) if joint.get("type") != "fixed"]
    if (names := tuple(joint.get("name", "") for joint in moving)) != description.joints:
        raise ValueError(f"joints: expected those from the base to {description.tool}, in order: {', '.join(names)}")
    for name, joint in zip(names, moving, strict=True):
        if joint.get("type") not in ("revolute", "continuous") or urdf.limits(joint)[2] <= 0:
            raise ValueError(f"joints: {name} must be revolute, with a velocity limit in the URDF")
    postures = {"posture": description.posture, "folded.posture": (description.folded or description).posture}
    for key, posture in postures.items():
        if len(posture) != len(names):
            raise ValueError(f"{key}: expected {len(names)} angles, one for each joint, not {len(posture)}")
        if 0 < max(map(abs, posture)) < 2 * np.pi:
            raise ValueError(f"{key}: expected degrees, and these look like radians")
        for name, joint, angle in zip(names, moving, posture, strict=True):
            lower, upper, _ = np.degrees(urdf.limits(joint))
            if not lower <= angle <= upper:
                raise ValueError(f"{key}: {name} goes from {lower:.0f} to {upper:.0f} degrees, not to {angle:g}")


def _check_places(description: Description) -> None:
    from .kinematics import Kinematics  # which is made from a description

    rest, (low, high) = np.array([description.rest]), np.array(description.workspace).T
    if np.any((rest < low) | (rest > high)):
        raise ValueError("rest: it is outside the workspace")
    if not Kinematics(description).inverse(rest, np.zeros(1))[1][0]:
        raise ValueError("rest: starting from `posture`, the arm cannot get there with its hand pointing down")
    if description.rosbridge and set(description.rosbridge.cameras) != set(description.cameras):
        raise ValueError(f"rosbridge.cameras: expected topics for each of: {', '.join(description.cameras)}")
