"""Forward and inverse kinematics from the URDF alone, for many poses at once.

The samplers and the planner solve dozens of poses at a time. Pinocchio and PyBullet take them one by one, which is
several times slower, and Pinocchio would add 350 MB to an install (benchmarks/geometry.py).
"""

import numpy as np
from scipy.spatial.transform import Rotation

from . import urdf
from .description import Description

POSITION_TOLERANCE = 5e-4  # metres
ANGLE_TOLERANCE = 5e-3  # radians
LIMIT_MARGIN = 0.02  # radians that a solution keeps from each joint's limits
ITERATIONS = 24
DAMPING = 2e-4
LEAN, LEANING_ITERATIONS = 0.3, 3  # the share of the way back to the guess that each of the first iterations goes
LONGEST_STEP = 0.5  # radians, in one iteration


def downward(points: np.ndarray, yaws: np.ndarray) -> np.ndarray:
    """Tool poses (n, 4, 4) that point straight down and close along each yaw, in degrees."""
    c, s = np.cos(np.radians(yaws)), np.sin(np.radians(yaws))
    poses = np.tile(np.diag([0.0, 0.0, -1.0, 1.0]), (len(points), 1, 1))
    poses[:, 0, 0], poses[:, 1, 0], poses[:, 0, 1], poses[:, 1, 1] = s, -c, -c, -s
    poses[:, :3, 3] = points
    return poses


def tilted(poses: np.ndarray, degrees: np.ndarray) -> np.ndarray:
    """Tool poses (n, 4, 4), each turned about its own closing direction."""
    turns = np.tile(np.eye(4), (len(poses), 1, 1))
    turns[:, :3, :3] = Rotation.from_euler("y", -degrees[:, None], degrees=True).as_matrix()
    return poses @ turns


def yaw_of(pose: np.ndarray) -> float:
    """The closing direction of a tool pose (4, 4), in degrees: the inverse of `downward`."""
    return float(np.degrees(np.arctan2(-pose[1, 1], -pose[0, 1])))


class Kinematics:
    """A chain of revolute joints from the base to the tool."""

    def __init__(self, description: Description) -> None:
        self.posture = np.radians(description.posture)
        self._folded = description.folded
        offset = _pose(np.array(description.base), np.radians([0, 0, description.base_yaw]))
        offsets, axes, limits = [], [], []
        for joint in urdf.chain(description.urdf, description.tool):
            offset = offset @ _pose(urdf.numbers(joint, "origin", "xyz"), urdf.numbers(joint, "origin", "rpy"))
            if joint.get("name") in description.joints:
                offsets.append(offset)
                axes.append(urdf.numbers(joint, "axis", "xyz", "1 0 0"))
                limits.append(urdf.limits(joint))
                offset = np.eye(4)
        self._tip, self._axes = offset @ _pose(np.array(description.tool_offset), np.zeros(3)), np.array(axes)
        skews = np.pad(_cross(np.eye(3), self._axes[:, None]), ((0, 0), (0, 1), (0, 1)))
        self._terms = np.array(offsets), offsets @ skews, offsets @ skews @ skews
        """Of Rodrigues' formula, for each joint's frame in the one before it."""
        self.lower, self.upper, self.max_velocity = np.array(limits).T

    def forward(self, joints: np.ndarray) -> np.ndarray:
        """Tool poses (..., 4, 4) for joint angles (..., joints)."""
        return self._frames(np.atleast_2d(joints))[0].reshape(*joints.shape[:-1], 4, 4)

    def skeleton(self, joints: np.ndarray) -> np.ndarray:
        """Where each joint is, and then the tool point, shape (..., joints + 1, 3), for angles (..., joints)."""
        tool, frames = self._frames(joints.reshape(-1, joints.shape[-1]))
        return np.hstack([frames[:, :, :3, 3], tool[:, None, :3, 3]]).reshape(*joints.shape[:-1], -1, 3)

    def inverse(self, points: np.ndarray, yaws: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Joint angles (n, joints) that point the tool down, and whether each was checked to get there (n,).

        The angles keep to the limits and vary smoothly with the point and the yaw, which is not wrapped.
        """
        return self.solve(downward(points, yaws), self.initial_guess(points, yaws))

    def solve(self, poses: np.ndarray, guess: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Joint angles for any tool poses (n, 4, 4), from a `guess` (n, joints), and whether each gets there.

        By damped least squares. The first steps also lean towards `guess`, as far as that leaves the tool in place.
        """
        joints = guess
        for iteration in range(ITERATIONS):
            tool, frames = self._frames(joints)
            twist = _cross(tool[:, :3, :3].mT, poses[:, :3, :3].mT).sum(axis=1) / 2
            agreement = (tool[:, :3, :3] * poses[:, :3, :3]).sum(axis=(1, 2))
            shift = poses[:, :3, 3] - tool[:, :3, 3]
            reached = (np.linalg.norm(shift, axis=1) < POSITION_TOLERANCE) & (agreement > 3 - ANGLE_TOLERANCE**2)
            if reached.all() or iteration == ITERATIONS - 1:
                return joints, reached
            axes = np.einsum("njab,jb->nja", frames[:, :, :3, :3], self._axes)
            transposed = np.concatenate([_cross(axes, tool[:, None, :3, 3] - frames[:, :, :3, 3]), axes], axis=2)
            jacobian = transposed.swapaxes(1, 2)
            lean = (guess - joints) * (LEAN if iteration < LEANING_ITERATIONS else 0.0)
            error = np.concatenate([shift, twist], axis=1)[..., None] - jacobian @ lean[..., None]
            step = lean + (transposed @ np.linalg.solve(jacobian @ transposed + DAMPING * np.eye(6), error))[..., 0]
            step *= LONGEST_STEP / np.maximum(np.abs(step).max(axis=1, keepdims=True), LONGEST_STEP)
            joints = np.clip(joints + step * ~reached[:, None], self.lower + LIMIT_MARGIN, self.upper - LIMIT_MARGIN)
        raise AssertionError("the last iteration returns")

    def initial_guess(self, points: np.ndarray, yaws: np.ndarray) -> np.ndarray:
        """The posture, with the first joint facing each point and the last making up the yaw."""
        tool, frames = (frame[0] for frame in self._frames(self.posture[None]))
        first, last = (np.sign(frames[j, 2, :3] @ self._axes[j]) for j in (0, -1))
        bearing = np.angle(((points - frames[0, :3, 3]) @ [1, 1j, 0]) / ((tool[:3, 3] - frames[0, :3, 3]) @ [1, 1j, 0]))
        guess = np.tile(self.posture, (len(points), 1))
        if self._folded:
            share = np.interp(np.linalg.norm((points - frames[0, :3, 3])[:, :2], axis=1), self._folded.within, (1, 0))
            guess += share[:, None] * (np.radians(self._folded.posture) - self.posture)
        guess[:, 0] += first * bearing
        guess[:, -1] += last * (np.radians(yaws - yaw_of(tool)) - bearing)
        return np.clip(guess, self.lower + LIMIT_MARGIN, self.upper - LIMIT_MARGIN)

    def _frames(self, joints: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The poses in the world of the tool (n, 4, 4) and of each joint (n, joints, 4, 4)."""
        fixed, by_sine, by_cosine = self._terms
        frames = fixed + np.sin(joints)[..., None, None] * by_sine + (1 - np.cos(joints))[..., None, None] * by_cosine
        for index in range(1, joints.shape[1]):
            frames[:, index] = frames[:, index - 1] @ frames[:, index]
        return frames[:, -1] @ self._tip, frames


def _cross(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """As `np.cross`, whose own overhead would be most of the cost of solving."""
    return a[..., [1, 2, 0]] * b[..., [2, 0, 1]] - a[..., [2, 0, 1]] * b[..., [1, 2, 0]]


def _pose(xyz: np.ndarray, rpy: np.ndarray) -> np.ndarray:
    """The matrix (4, 4) of a URDF origin, in metres and radians."""
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = Rotation.from_euler("xyz", rpy).as_matrix(), xyz
    return pose
