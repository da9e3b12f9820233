"""Moves the hand, pointing down or tilted, along checked straight lines within the robot's limits."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from ..perception.belief import Belief
from ..robot.kinematics import Kinematics, downward, yaw_of
from ..robot.protocol import EMPTY_HAND, Robot

if TYPE_CHECKING:
    from .marking import Marker

PERIOD = 1 / 60
SPACING = 0.03  # metres between the points of a line at which inverse kinematics is solved
SWING = 0.25  # under a given speed, the hand turns no faster than would move a point this far out at that speed
CAREFUL = 0.25  # metres a second, near things
TILT_STEP = 30  # degrees between the tilts through which inverse kinematics is led


@dataclass(frozen=True)
class Pose:
    """The tool point, and the direction in degrees along which the fingers close."""

    x: float
    y: float
    z: float
    yaw: float = 0.0
    tilt: float = 0.0
    """Degrees about the closing direction. The finger tips swing from straight down towards `yaw + 90`."""

    @property
    def point(self) -> np.ndarray:
        return np.array([self.x, self.y, self.z])

    @property
    def row(self) -> np.ndarray:
        return np.array([self.x, self.y, self.z, self.yaw, self.tilt])

    def at_height(self, z: float) -> "Pose":
        return replace(self, z=z)


class Arm:
    """`learned=False` sets every chance of success to 1, which leaves only the kinematic checks.

    `marker` grounds the general motion. With none, the embedded vision model does.
    """

    def __init__(self, robot: Robot, seed: int = 0, learned: bool = True, marker: "Marker | None" = None) -> None:
        self.marker = marker
        self.robot, self.description, self.learned = robot, robot.description, learned
        self.gripper = robot.description.gripper
        self.kinematics = Kinematics(robot.description)
        self.rng = np.random.default_rng(abs(seed))
        self.home = Pose(*robot.description.rest)
        self.taken_at = self.home
        """Where the hand last closed on something."""
        self._yaw = 0.0

    @property
    def pose(self) -> Pose:
        tool = self.kinematics.forward(self.robot.state().joints)
        x, y, z = tool[:3, 3].tolist()
        tilt = float(np.degrees(np.arctan2(-tool[2, 0], -tool[2, 2])))
        return Pose(x, y, z, self._yaw + (yaw_of(tool) - self._yaw + 180) % 360 - 180, tilt * (abs(tilt) > 2))

    def holding(self) -> bool:
        """Whether closed fingers are kept apart by something."""
        return self.robot.state().opening > EMPTY_HAND

    def reach(self, xy: np.ndarray) -> np.ndarray:
        return np.linalg.norm(xy - self.description.base[:2], axis=-1)

    def reachable(self, poses: np.ndarray) -> np.ndarray:
        """Whether each row (x, y, z, yaw, and perhaps tilt) is in the workspace and has checked joint angles."""
        low, high = np.array(self.description.workspace).T
        inside = np.all((poses[:, :3] >= low - 1e-6) & (poses[:, :3] <= high + 1e-6), axis=1) & np.isfinite(poses[:, 3])
        if inside.any():
            inside[inside] = self.joints(poses[inside])[1]
        return inside

    def joints(self, poses: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Joint angles for such rows, and whether each gets there. A tilt is reached by degrees from pointing down."""
        joints, reached = self.kinematics.inverse(poses[:, :3], poses[:, 3])
        tilts = poses[:, 4:].sum(axis=1)
        if (rows := np.flatnonzero(tilts)).size:
            upright = downward(poses[rows, :3], poses[rows, 3])
            for share in np.linspace(0, 1, int(np.abs(tilts).max() / TILT_STEP) + 2)[1:]:
                joints[rows], reached[rows] = self.kinematics.solve(_tilted(upright, share * tilts[rows]), joints[rows])
        return joints, reached

    def move(self, *poses: Pose, speed: float = np.inf, force: float = np.inf) -> bool:
        """Pass through the poses without stopping. False if one is out of bounds, or the hand met something.

        It has met something when it feels `force` newtons, or the robot's own limit.
        """
        start, corners = self.pose, np.array([pose.row for pose in poses])
        if not self.reachable(corners).all():
            return False
        line = [start.row]
        for corner in corners:
            steps = np.abs(corner - line[-1]) / (SPACING, SPACING, SPACING, 15, 10)
            line.extend(np.linspace(line[-1], corner, int(steps.max()) + 2)[1:])
        line = np.array(line)
        joints, reached = self.joints(line[1:])
        joints = np.vstack([self.robot.state().joints, joints[reached]])
        line = line[np.r_[True, reached]]
        travel = np.linalg.norm(np.diff(line[:, :3], axis=0), axis=1) / min(speed, self.description.max_speed)
        travel = np.maximum(travel, np.abs(np.radians(np.diff(line[:, 3:], axis=0))).max(axis=1) * SWING / speed)
        turning = (np.abs(np.diff(joints, axis=0)) / self.kinematics.max_velocity).max(axis=1)
        marks = np.r_[0, np.cumsum(np.maximum(travel, turning) + 1e-6)]
        path = np.stack([np.interp(_eased(marks[-1]), marks, joint) for joint in joints.T], axis=1)
        arrived = self.robot.follow(path, PERIOD, min(force, self.description.max_force))
        self._yaw = float(poses[-1].yaw if arrived else (start.yaw + poses[-1].yaw) / 2)
        return arrived

    def withdraw(self, height: float, speed: float = np.inf) -> None:
        """Straight up to `height`, and on to the resting pose. Contact does not stop the way out."""
        for _ in range(3):
            here = self.pose
            above = here.at_height(max(height, here.z))
            way_up = [above] if self.reachable(above.row[None])[0] else []
            if self.move(*way_up, self.home, speed=speed):
                return

    def rest(self) -> None:
        here = self.pose
        if np.linalg.norm(here.point - self.home.point) > 0.003 or abs(here.yaw) > 1 or here.tilt:
            self.withdraw(min(here.z + 0.15, 0.3))

    def located(self, belief: Belief) -> Belief:
        """The belief, with the hand where it now is."""
        here = self.pose
        return replace(belief, gripper=(here.x, here.y, here.z))


def _tilted(poses: np.ndarray, degrees: np.ndarray) -> np.ndarray:
    """Tool poses (n, 4, 4), each turned about its own closing direction."""
    c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    turns = np.tile(np.eye(4), (len(poses), 1, 1))
    turns[:, 0, 0], turns[:, 0, 2], turns[:, 2, 0], turns[:, 2, 2] = c, -s, s, c
    return poses @ turns


def _eased(duration: float, ramp: float = 0.18) -> np.ndarray:
    """Progress, in seconds at full speed, at each period of a motion that speeds up and slows down."""
    times = np.arange(PERIOD / 2, duration + ramp + PERIOD, PERIOD)
    progress = np.cumsum(np.clip(np.minimum(times, times[-1] + PERIOD / 2 - times) / ramp, 0, 1))
    return progress / progress[-1] * duration
