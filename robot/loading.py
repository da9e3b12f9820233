"""Loads a robot file, and checks it against its URDF and its kinematics."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pybullet_data

from ..errors import BadInput
from ..files import one_of, parse, read_yaml, shipped_or_own
from . import urdf
from .description import Description
from .kinematics import Kinematics

SHIPPED = Path(__file__).parent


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
    rest, (low, high) = np.array([description.rest]), np.array(description.workspace).T
    if np.any((rest < low) | (rest > high)):
        raise ValueError("rest: it is outside the workspace")
    if not Kinematics(description).inverse(rest, np.zeros(1))[1][0]:
        raise ValueError("rest: starting from `posture`, the arm cannot get there with its hand pointing down")
    if description.rosbridge and set(description.rosbridge.cameras) != set(description.cameras):
        raise ValueError(f"rosbridge.cameras: expected topics for each of: {', '.join(description.cameras)}")
