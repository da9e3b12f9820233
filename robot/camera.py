"""Pinhole cameras. In a camera's frame x is right, y is down and z is ahead."""

import numpy as np

from ..world.frame import Frame as Frame  # what a driver's `capture` returns
from .description import Camera


def intrinsics(camera: Camera) -> np.ndarray:
    """The 3 x 3 camera matrix, in pixels, of the picture that the simulator renders."""
    focal = camera.height / 2 / np.tan(np.radians(camera.fov) / 2)
    return np.array([[focal, 0, camera.width / 2], [0, focal, camera.height / 2 - 1], [0, 0, 1]])


def mounting(camera: Camera) -> np.ndarray:
    """The camera's pose in whatever it is mounted on, shape (4, 4)."""
    ahead = np.subtract(camera.look_at, camera.position)
    right = np.cross(ahead, camera.up)
    axes = np.stack([right, np.cross(ahead, right), ahead], axis=1)
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = axes / np.linalg.norm(axes, axis=0), camera.position
    return pose


def world_from_camera(camera: Camera, world_from_tool: np.ndarray) -> np.ndarray:
    """The camera's pose in the table's frame, with the tool at that pose. Both have shape (4, 4)."""
    return world_from_tool @ mounting(camera) if camera.on_hand else mounting(camera)
