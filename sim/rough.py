"""A harder world to work in: the faults of real RGB-D cameras, poor light, and a hand that now and then lets go."""

import cv2
import numpy as np

from ..world.frame import Frame

SHIFT, TURN = 0.005, 1.0  # metres and degrees by which each camera is not where its calibration says
BRIGHTNESS = (0.45, 0.7)
CAST = (0.1, 0.2)  # how much more red and less blue the light has, or the reverse
GRAIN = 2.0  # noise in each colour, in levels of 255
BASELINE = 0.05  # metres from the projector to the lens
GRAZING = 80.0  # degrees; a surface seen more obliquely gives no depth
PATCHES = 0.03  # the share of a picture that gives no depth, in patches, as gloss does
RAGGED = 0.5  # pixels by which depth wanders across the picture
SLIPPING = 0.1  # the share of grasps that slip
SLIP_WITHIN = 0.05  # metres that the hand has moved by then, at most
SLACK_FORCE, SLACK_SECONDS = 0.02, 0.4


class Roughness:
    """The same seed gives the same faults. The light and the calibration errors last for the whole run."""

    def __init__(self, cameras: list[str], seed: int) -> None:
        lasting, self._noise, self._grasps = np.random.default_rng([abs(seed), 4]).spawn(3)
        cast = lasting.uniform(*CAST) * lasting.choice([-1, 1])
        self._light = lasting.uniform(*BRIGHTNESS) * np.array([1 + cast, 1, 1 - cast], np.float32)
        self._errors = {camera: _calibration_error(lasting) for camera in cameras}

    def spoil(self, camera: str, frame: Frame) -> Frame:
        """The frame as a cheap stereo camera in poor light would give it."""
        color = frame.color * self._light + GRAIN * self._noise.standard_normal(frame.color.shape, np.float32)
        color = np.rint(color).clip(0, 255).astype(np.uint8)
        return Frame(color, self._depth(frame), frame.intrinsics, frame.world_from_camera @ self._errors[camera])

    def slip(self) -> float | None:
        """For a new grasp: how far the hand will have moved when it loses its squeeze. None if it holds."""
        chance, distance = self._grasps.random(2)
        return distance * SLIP_WITHIN if chance < SLIPPING else None

    def _depth(self, frame: Frame) -> np.ndarray:
        shape, focal = frame.depth.shape, float(frame.intrinsics[0, 0])
        depth = np.where(_shadowed(frame.depth, focal) | _grazed(frame.depth, focal), 0, frame.depth)
        rows, columns = np.indices(shape, np.float32) + RAGGED * np.stack([self._field(shape, 1.5) for _ in range(2)])
        depth = cv2.remap(depth, columns, rows, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
        # The axial noise that Nguyen, Izadi and Lovell measured on a Kinect (2012), shared by neighbouring pixels.
        noisy = depth + self._field(shape, 1.0) * (0.0012 + 0.0019 * (depth - 0.4) ** 2)
        gloss = self._field(shape, 3.0)
        return np.where((depth > 0) & (gloss > np.quantile(gloss[::4, ::4], PATCHES)), noisy.round(3), 0)

    def _field(self, shape: tuple[int, ...], blur: float) -> np.ndarray:
        """Noise of unit deviation that is smooth over `blur` pixels."""
        field = cv2.GaussianBlur(self._noise.standard_normal(shape, np.float32), (0, 0), blur)
        return field / field.std()


def _calibration_error(rng: np.random.Generator) -> np.ndarray:
    axis, way = (vector / np.linalg.norm(vector) for vector in rng.standard_normal((2, 3)))
    error = np.eye(4)
    error[:3, :3], error[:3, 3] = cv2.Rodrigues(axis * np.radians(TURN))[0], way * SHIFT
    return error


def _shadowed(depth: np.ndarray, focal: float) -> np.ndarray:
    """What a nearer thing hides from the projector, which is to the right of the lens."""
    lit_at = np.arange(depth.shape[1], dtype=np.float32) - focal * BASELINE / np.where(depth > 0, depth, np.inf)
    return lit_at > np.minimum.accumulate(lit_at[:, ::-1], axis=1)[:, ::-1] + 0.5


def _grazed(depth: np.ndarray, focal: float) -> np.ndarray:
    """Where depth runs away steeply on both sides of a pixel. An edge does so on one side only."""
    steps = [np.abs(np.diff(np.pad(depth, 1, "edge"), axis=axis)) for axis in (0, 1)]
    down, across = np.minimum(steps[0][:-1], steps[0][1:])[:, 1:-1], np.minimum(steps[1][:, :-1], steps[1][:, 1:])[1:-1]
    return np.hypot(down, across) > np.tan(np.radians(GRAZING)) * depth / focal
