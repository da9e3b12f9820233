"""A position and an orientation in the table's frame."""

from dataclasses import dataclass, replace

import numpy as np


@dataclass(frozen=True)
class Pose:
    """Metres and degrees. For the hand: the tool point, and the direction along which the fingers close."""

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

    def shifted(self, xy: np.ndarray) -> "Pose":
        return replace(self, x=self.x + xy[0], y=self.y + xy[1])
