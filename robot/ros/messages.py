"""Standard ROS 2 messages as rosbridge writes them in JSON. Byte arrays are base64."""

import base64
from collections.abc import Sequence
from typing import Any

import numpy as np

Message = dict[str, Any]

JOINT_STATE = "sensor_msgs/msg/JointState"
WRENCH = "geometry_msgs/msg/WrenchStamped"
IMAGE = "sensor_msgs/msg/Image"
CAMERA_INFO = "sensor_msgs/msg/CameraInfo"
TRAJECTORY = "trajectory_msgs/msg/JointTrajectory"
STRING = "std_msgs/msg/String"
FOLLOW = "control_msgs/action/FollowJointTrajectory"
GRIP = "control_msgs/action/GripperCommand"

UNKNOWN, SUCCEEDED, CANCELED, ABORTED = 0, 4, 5, 6  # action_msgs/msg/GoalStatus

_COLORS = {
    "rgb8": (3, [0, 1, 2]),
    "bgr8": (3, [2, 1, 0]),
    "rgba8": (4, [0, 1, 2]),
    "bgra8": (4, [2, 1, 0]),
}
_DEPTHS = {"16UC1": ("u2", 0.001), "mono16": ("u2", 0.001), "32FC1": ("f4", 1.0)}


def time_of(seconds: float) -> Message:
    sec, nanosec = divmod(round(seconds * 1e9), 10**9)
    return {"sec": sec, "nanosec": nanosec}


def seconds_of(time: Message) -> float:
    return time["sec"] + time["nanosec"] * 1e-9


def header(seconds: float, frame: str = "") -> Message:
    return {"stamp": time_of(seconds), "frame_id": frame}


def stamp(message: Message) -> float:
    return seconds_of(message["header"]["stamp"])


def trajectory(names: Sequence[str], path: np.ndarray, period: float) -> Message:
    """It starts when received, as a stamp of zero says, and ends at rest."""
    velocities = np.gradient(np.vstack([path[:1], path]), period, axis=0)[1:]
    velocities[-1] = 0
    points = [
        {"positions": positions, "velocities": speeds, "time_from_start": time_of(number * period)}
        for number, (positions, speeds) in enumerate(zip(path.tolist(), velocities.tolist(), strict=True), 1)
    ]
    return {"header": header(0), "joint_names": list(names), "points": points}


def hold(names: Sequence[str], joints: np.ndarray, seconds: float) -> Message:
    """With no velocities a controller goes there in a straight line. A spline could overshoot, and come back."""
    point = {"positions": joints.tolist(), "velocities": [], "time_from_start": time_of(seconds)}
    return {"header": header(0), "joint_names": list(names), "points": [point]}


def image(pixels: np.ndarray, encoding: str, heading: Message) -> Message:
    size = {"height": pixels.shape[0], "width": pixels.shape[1], "step": pixels[0].nbytes}
    data = base64.b64encode(pixels.tobytes()).decode()
    return {"header": heading, **size, "encoding": encoding, "is_bigendian": 0, "data": data}


def color_of(message: Message) -> np.ndarray:
    """RGB, shape (h, w, 3)."""
    channels, order = _encoding(message, _COLORS)
    return np.ascontiguousarray(_pixels(message, "u1", channels)[..., order])


def depth_of(message: Message) -> np.ndarray:
    """Metres, shape (h, w); 0 where there is no reading."""
    kind, unit = _encoding(message, _DEPTHS)
    metres = _pixels(message, kind, 1)[..., 0].astype(np.float32) * np.float32(unit)
    return np.nan_to_num(metres, nan=0, posinf=0, neginf=0)


def camera_info(intrinsics: np.ndarray, shape: tuple[int, ...], heading: Message) -> Message:
    matrices = {"k": intrinsics, "r": np.eye(3), "p": np.c_[intrinsics, np.zeros(3)]}
    lens = {"height": shape[0], "width": shape[1], "distortion_model": "plumb_bob", "d": [0.0] * 5}
    return {"header": heading, **lens, **{name: matrix.ravel().tolist() for name, matrix in matrices.items()}}


def intrinsics_of(message: Message) -> np.ndarray:
    """Of the rectified image."""
    matrix = np.array(message["p"], float).reshape(3, 4)[:, :3]
    if not (matrix[0, 0] > 0 and matrix[1, 1] > 0):
        raise ValueError("its CameraInfo has no calibration")
    return matrix


def _encoding(message: Message, known: dict[str, Any]) -> Any:
    if message["encoding"] not in known:
        raise ValueError(f"its encoding is {message['encoding']!r}, and not one of {', '.join(known)}")
    return known[message["encoding"]]


def _pixels(message: Message, kind: str, channels: int) -> np.ndarray:
    """Rows may be padded."""
    dtype = np.dtype((">" if message["is_bigendian"] else "<") + kind)
    rows = np.frombuffer(base64.b64decode(message["data"]), np.uint8).reshape(message["height"], message["step"])
    used = np.ascontiguousarray(rows[:, : message["width"] * channels * dtype.itemsize])
    return used.view(dtype).reshape(message["height"], message["width"], channels)
