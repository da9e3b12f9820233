"""A robot file: the arm, its hand, its limits and its cameras."""

from functools import cache
from pathlib import Path

import pybullet_data

from ..files import Strict, parse, read_yaml

PANDA = Path(__file__).with_name("panda.yaml")

Vector = tuple[float, float, float]
Range = tuple[float, float]


class Camera(Strict):
    """Placed in the table's frame, or in the tool's if it is on the hand."""

    position: Vector
    look_at: Vector
    up: Vector
    fov: float
    """Vertical, in degrees."""
    width: int = 640
    height: int = 480
    on_hand: bool = False


class Gripper(Strict):
    joints: tuple[str, ...]
    opening: float
    force: float
    finger: Vector
    palm: Vector


class Folded(Strict):
    """A posture that takes over as the tool comes from the second distance from the base to the first."""

    within: Range
    posture: tuple[float, ...]


class Description(Strict):
    name: str
    urdf: Path
    base: Vector
    base_yaw: float
    tool: str
    joints: tuple[str, ...]
    posture: tuple[float, ...]
    """Joint angles, in degrees, that inverse kinematics starts from and leans towards."""
    folded: Folded | None = None
    rest: Vector
    workspace: tuple[Range, Range, Range]
    """Where the tool point may go."""
    max_speed: float
    max_force: float
    gripper: Gripper
    cameras: dict[str, Camera]


@cache
def load_description(robot: str | Path = "panda") -> Description:
    path = PANDA if robot == "panda" else Path(robot)
    description = parse(Description, read_yaml(path), str(path))
    beside = path.parent / description.urdf
    urdf = beside if beside.exists() else Path(pybullet_data.getDataPath()) / description.urdf
    return description.model_copy(update={"urdf": urdf})
