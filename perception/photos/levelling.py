"""A photograph at working size, with its depth set in the frame of the table that it shows."""

from dataclasses import dataclass

import cv2
import numpy as np

from ...world.frame import Frame
from ..marks.points import Pixel
from ..tags import LONG_SIDE
from .reading import Photo
from .surface import Surface, find_surface


@dataclass(frozen=True, eq=False)
class Levelled:
    photo: Photo
    view: Frame | np.ndarray
    """At most `LONG_SIDE` pixels long. With depth, a frame whose z is the height above the surface."""
    columns: np.ndarray
    """For each of the view's columns, the photograph's column that gave it its depth."""
    rows: np.ndarray
    surface: Surface | None = None
    """None without depth, or if too little of one shows, as in a full bin. The camera is then taken to look down."""

    @property
    def image(self) -> np.ndarray:
        return self.view.color if isinstance(self.view, Frame) else self.view

    def pixel(self, pixel: Pixel) -> Pixel:
        """In the photograph."""
        return int(self.columns[pixel[0]]), int(self.rows[pixel[1]])

    def box(self, mask: np.ndarray) -> list[int]:
        """Left, top, right and bottom, in the photograph."""
        left, top, width, height = cv2.boundingRect(mask.astype(np.uint8))
        return [*self.pixel((left, top)), *self.pixel((left + width - 1, top + height - 1))]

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
    surface = find_surface(Frame(image, depth, lens, np.eye(4)))
    pose = surface.world_from_camera if surface else looking_down(float(np.quantile(depth, 0.98)))
    return Levelled(photo, Frame(image, depth, lens, pose), columns, rows, surface)


def looking_down(height: float) -> np.ndarray:
    """`world_from_camera` for a camera that is straight above the origin."""
    return np.array([[1, 0, 0, 0], [0, -1, 0, 0], [0, 0, -1, height], [0, 0, 0, 1.0]])
