"""A photograph at working size, with its depth set in the frame of the table that it shows."""

from dataclasses import dataclass

import cv2
import numpy as np

from ..world.frame import Frame
from .marks import Pixel
from .photos import Photo
from .tags import LONG_SIDE

FLAT = 0.008  # metres from a plane that count as on it
FACING = 0.3  # the least cosine between a table's normal and the way to the camera
_SAMPLE, _TRIES = 2000, 300


@dataclass(frozen=True, eq=False)
class Levelled:
    photo: Photo
    view: Frame | np.ndarray
    """At most `LONG_SIDE` pixels long. With depth, a frame whose z is the height above the largest level surface."""
    columns: np.ndarray
    """For each of the view's columns, the photograph's column that gave it its depth."""
    rows: np.ndarray

    @property
    def image(self) -> np.ndarray:
        return self.view.color if isinstance(self.view, Frame) else self.view

    def pixel(self, pixel: Pixel) -> Pixel:
        """In the photograph."""
        return int(self.columns[pixel[0]]), int(self.rows[pixel[1]])

    def point(self, pixel: Pixel, level: np.ndarray | None = None) -> list[float] | None:
        """In the camera's frame: what the pixel shows, or else the view's point `level`. None if out of sight."""
        photo, (u, v) = self.photo, self.pixel(pixel)
        if photo.depth is None or photo.intrinsics is None or not isinstance(self.view, Frame):
            return None
        if level is None:
            point = np.linalg.solve(photo.intrinsics, (u, v, 1)) * photo.depth[v, u]
        else:
            point = np.linalg.solve(self.view.world_from_camera, (*level, 1))[:3]
        return point.round(4).tolist() if np.isfinite(point).all() and point[2] > 0 else None


def level(photo: Photo) -> Levelled:
    """Shrink the photograph and, if it has depth, find the table in it."""
    given = np.array(photo.color.shape[1::-1])
    size = np.maximum(np.rint(given * min(LONG_SIDE / given.max(), 1)), 1).astype(int)
    columns, rows = (((np.arange(n) + 0.5) * whole / n).astype(int) for n, whole in zip(size, given, strict=True))
    image = cv2.resize(photo.color, size.tolist(), interpolation=cv2.INTER_AREA)
    if photo.depth is None or photo.intrinsics is None:
        return Levelled(photo, image, columns, rows)
    across, down = size / given
    lens = np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]]) @ photo.intrinsics
    depth = photo.depth[np.ix_(rows, columns)]
    pose = _table_from_camera(Frame(image, depth, lens, np.eye(4)).points[depth > 0])
    return Levelled(photo, Frame(image, depth, lens, pose), columns, rows)


def _table_from_camera(points: np.ndarray) -> np.ndarray:
    """By RANSAC, among planes that face the camera. The origin is under the camera, and x is the picture's right."""
    pose, rng = np.diag([1.0, -1, -1, 1]), np.random.default_rng(0)
    if not len(points):
        return pose
    points = rng.choice(points, _SAMPLE).astype(float)
    a, b, c = rng.choice(points, (3, _TRIES))
    normals = np.cross(b - a, c - a)
    normals *= -np.sign(normals[:, 2:]) / (np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12)
    normals[normals[:, 2] > -FACING] = 0, 0, -1
    on_plane = np.abs(points @ normals.T - (a * normals).sum(axis=1)) < FLAT
    best = on_plane.sum(axis=0).argmax()
    flat = points[on_plane[:, best]]
    fitted = np.linalg.eigh((flat - flat.mean(axis=0)).T @ (flat - flat.mean(axis=0)))[1][:, 0]
    up = fitted * np.sign(fitted @ normals[best]) if abs(fitted @ normals[best]) > 0.98 else normals[best]
    right = (np.eye(3)[0] - up[0] * up) / np.sqrt(1 - up[0] ** 2)
    pose[:3, :3], pose[2, 3] = [right, np.cross(up, right), up], -flat.mean(axis=0) @ up
    return pose
