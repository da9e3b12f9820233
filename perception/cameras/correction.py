"""Estimates the cameras' errors of pose, lighting and depth from their frames, and undoes them."""

from dataclasses import replace

import numpy as np

from ...robot.description import Description
from ...world.frame import Frame
from .calibration import LEVEL, Tabletop, find_table, levelled, register_cameras
from .filtering import GOOD_LIGHT, find_light, smoothed, white_balanced
from .foreground import raised

NOISY, HOLED = 0.001, 0.01  # from this much noise in the table's height, or this share of holes, depth is smoothed


class FrameCorrector:
    """Good frames pass untouched. An estimate is kept until frames contradict it, so that looks are steady."""

    def __init__(self, description: Description) -> None:
        self._description = description
        self._corrections = {camera: np.eye(4) for camera in description.cameras}
        """Each camera's true pose, in the frame of the pose that it reports."""
        self._tables: dict[str, Tabletop] = {}
        self._light = np.ones(3)
        """Its red, green and blue, as shares of good light."""
        self._registered = True
        """False from when a camera has been levelled until the cameras have been aligned with each other."""

    @property
    def miscalibrated(self) -> bool:
        return any(np.any(correction != np.eye(4)) for correction in self._corrections.values())

    def correct(self, given: dict[str, Frame], skeleton: np.ndarray) -> dict[str, Frame]:
        """Update the estimates, and correct each camera's frame.

        `skeleton` (n, 3) is the joints, then the tool point.
        """
        resting = np.linalg.norm(skeleton[-1] - self._description.rest) < 0.01
        away = [name for name, lens in self._description.cameras.items() if lens.on_hand and not resting]
        for name in (name for name in given if name not in away or name not in self._tables):
            self._level(name, given[name])
        frames = {name: self._posed(name, frame) for name, frame in given.items()}
        self._estimate_light([frame for name, frame in frames.items() if not self._description.cameras[name].on_hand])
        frames = {name: self._filtered(name, frame) for name, frame in frames.items()}
        if self._registered and not (away and self.miscalibrated):
            return frames
        # What is left of a hand camera's error turns with the hand, so away from rest it is registered again.
        views = {name: (f, f.points[raised(f, skeleton, self._description.girth)]) for name, f in frames.items()}
        poses = register_cameras(views, away if self._registered else list(frames))
        if not self._registered and not away:
            self._registered = len(poses) == len(frames) or len(frames) == 1
            self._corrections |= {name: _between(given[name], pose) for name, pose in poses.items()}
        return frames | {name: replace(frames[name], world_from_camera=pose) for name, pose in poses.items()}

    def as_before(self, name: str, given: Frame) -> Frame:
        """One frame, corrected by the estimates as they are."""
        return self._filtered(name, self._posed(name, given))

    def _level(self, name: str, given: Frame) -> None:
        frame = self._posed(name, given)
        if table := find_table(frame):
            self._tables[name] = table
            if table.off > LEVEL:
                self._corrections[name] = _between(given, levelled(frame.world_from_camera, table))
                self._registered = False

    def _estimate_light(self, frames: list[Frame]) -> None:
        light = next((light for light in map(find_light, frames) if light is not None), self._light)
        if np.abs(light - 1).max() < GOOD_LIGHT:
            self._light = np.ones(3)
        elif np.abs(light / self._light - 1).max() > GOOD_LIGHT / 2:
            self._light = light

    def _posed(self, name: str, frame: Frame) -> Frame:
        if not self.miscalibrated:
            return frame
        return replace(frame, world_from_camera=frame.world_from_camera @ self._corrections[name])

    def _filtered(self, name: str, frame: Frame) -> Frame:
        frame, table = white_balanced(frame, self._light) if np.any(self._light != 1) else frame, self._tables.get(name)
        return smoothed(frame, table.noise) if table and (table.noise > NOISY or table.holes > HOLED) else frame


def _between(frame: Frame, pose: np.ndarray) -> np.ndarray:
    """The correction that takes the frame's own pose to `pose`."""
    return np.linalg.solve(frame.world_from_camera, pose)
