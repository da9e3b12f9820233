"""What a robot file allows of a path, and the cutting of a path into short segments."""

import numpy as np

from .description import Description
from .kinematics import Kinematics

SLACK = 0.004  # metres: a line between two allowed points bows a little
JOINT_SLACK = 1e-3  # radians
HASTE = 1.05  # measured joints lag a little, which makes a path's first period look quicker than it is
RAMP = 0.18  # seconds to speed up, and to slow down
FINEST = 0.05  # radians between the points at which a path is checked
LONGEST = 120.0  # seconds


class Limits:
    """A path is joint angles (n, joints) in radians, one row every `period` seconds after `start`."""

    def __init__(self, description: Description) -> None:
        self._description, self._kinematics = description, Kinematics(description)

    def breach(self, start: np.ndarray, path: np.ndarray, period: float) -> str:
        """Why the path may not be followed, or "". An arm that starts beyond a limit may move, but no further out."""
        if path.ndim != 2 or path.shape[1] != len(start) or not len(path) or not np.isfinite(path).all():
            return f"a path must be rows of {len(start)} finite joint angles"
        if not 0 < period * len(path) <= LONGEST:
            return f"a path must take between 0 and {LONGEST:g} seconds"
        kinematics, line = self._kinematics, np.vstack([start, path])
        beyond = _further_out(line, kinematics.lower, kinematics.upper, JOINT_SLACK)
        if beyond.any():
            return f"{self._description.joints[beyond.argmax()]} would pass its limit"
        pieces = np.ceil(np.abs(np.diff(line, axis=0)).max(axis=1) / FINEST).clip(1)
        marks = np.r_[0, pieces.cumsum()]
        points = kinematics.forward(interpolated(line, marks, np.arange(marks[-1] + 1)))[:, :3, 3]
        low, high = np.array(self._description.workspace).T
        beyond = _further_out(points, low, high, SLACK)
        if beyond.any():
            axis = beyond.argmax()
            return f"the hand would leave the workspace, where {'xyz'[axis]} is from {low[axis]:g} to {high[axis]:g} m"
        return ""

    def paced(self, start: np.ndarray, path: np.ndarray, period: float) -> np.ndarray:
        """The path, slowed wherever the tool or a joint would go too fast."""
        for _ in range(3):  # a long jump is an arc, whose length shows only once it is filled in
            line = np.vstack([start, path])
            travel = np.linalg.norm(np.diff(self._kinematics.forward(line)[:, :3, 3], axis=0), axis=1)
            turning = (np.abs(np.diff(line, axis=0)) / self._kinematics.max_velocity).max(axis=1)
            periods = np.maximum(travel / self._description.max_speed, turning) / period
            if periods.max() <= HASTE:
                break
            marks = np.r_[0, periods.clip(1).cumsum()]
            path = interpolated(line, marks, np.linspace(0, marks[-1], int(np.ceil(marks[-1])) + 1)[1:])
        return path


def segments(path: np.ndarray, period: float, seconds: float) -> list[np.ndarray]:
    """Pieces of about equal length, none longer than `seconds` unless one period is."""
    return np.array_split(path, int(np.ceil(len(path) / max(int(seconds / period + 1e-6), 1))))


def from_rest_to_rest(start: np.ndarray, path: np.ndarray, period: float) -> np.ndarray:
    """The same way, never faster, speeding up at its beginning and slowing to a stand at its end."""
    ramp = max(RAMP / period, 1)
    times = np.arange(len(path) + int(np.ceil(ramp))) + 0.5
    progress = np.cumsum((np.minimum(times, times[::-1]) / ramp).clip(0, 1))
    return interpolated(np.vstack([start, path]), np.arange(len(path) + 1), progress / progress[-1] * len(path))


def _further_out(values: np.ndarray, low: np.ndarray, high: np.ndarray, slack: float) -> np.ndarray:
    """For each column, whether any row lies further beyond the bounds than the first does."""
    return np.maximum(np.minimum(low, values[0]) - values, values - np.maximum(high, values[0])).max(axis=0) > slack


def interpolated(line: np.ndarray, marks: np.ndarray, at: np.ndarray) -> np.ndarray:
    """Joint angles at the times `at`, on straight lines between the rows of `line`, whose times are `marks`."""
    return np.stack([np.interp(at, marks, joint) for joint in line.T], axis=1)
