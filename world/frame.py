"""One RGB-D picture. In a camera's frame x is right, y is down and z is ahead."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np


@dataclass(frozen=True, eq=False)
class Frame:
    color: np.ndarray
    """RGB, shape (h, w, 3), uint8."""
    depth: np.ndarray
    """Metres along z, shape (h, w); 0 where there is no reading."""
    intrinsics: np.ndarray
    world_from_camera: np.ndarray
    slack: float = 0.0
    """How much further than a good camera's its points may lie from their places, in metres. 0 unless it is noisy."""

    @cached_property
    def points(self) -> np.ndarray:
        """Each pixel in the world, shape (h, w, 3)."""
        height, width = self.depth.shape
        rays = (self.world_from_camera[:3, :3] @ np.linalg.inv(self.intrinsics)).astype(np.float32)
        u, v = np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)[:, None]
        origin = self.world_from_camera[:3, 3].astype(np.float32)
        return np.stack([(a * u + (b * v + c)) * self.depth + o for (a, b, c), o in zip(rays, origin, strict=True)], -1)

    def project(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Pixels (n, 2) as (u, v), and depths (n,), of world points (n, 3)."""
        local = (points - self.world_from_camera[:3, 3]) @ self.world_from_camera[:3, :3]
        return (local @ self.intrinsics.T)[:, :2] / local[:, 2:], local[:, 2]

    def sight(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The flat pixel index and the depth of those points that lie in the picture, and which they are."""
        uv, depths = self.project(points)
        u, v = np.rint(uv).astype(int).T
        height, width = self.depth.shape
        shown = (depths > 0) & (u >= 0) & (u < width) & (v >= 0) & (v < height)
        return (v * width + u)[shown], depths[shown], shown

    def cropped(self, rows: slice, columns: slice) -> "Frame":
        """A copy of that part of the picture."""
        lens = self.intrinsics - np.array([[0, 0, columns.start], [0, 0, rows.start], [0, 0, 0]])
        color, depth = self.color[rows, columns].copy(), self.depth[rows, columns].copy()
        return replace(self, color=color, depth=depth, intrinsics=lens)

    def thinned(self, stride: int) -> "Frame":
        """Every so many rows and columns."""
        few, lens = np.s_[::stride, ::stride], self.intrinsics / [[stride], [stride], [1]]
        return replace(self, color=self.color[few], depth=self.depth[few], intrinsics=lens)
