"""Marks and smears: thin sheets draped over a thing's top, or a vessel's floor. They are only drawn."""

import numpy as np
from scipy.ndimage import distance_transform_edt

from .catalogue import HOLLOW
from .kinds import RGB, WALL, Shape
from .meshes import Surface, circle

GRIME = (
    (0.36, 0.22, 0.1),
    (0.2, 0.14, 0.09),
    (0.62, 0.16, 0.08),
    (0.72, 0.58, 0.16),
    (0.33, 0.4, 0.16),
    (0.3, 0.3, 0.3),
    (0.8, 0.72, 0.56),
)
LIFT = 0.0005  # of a sheet above what it lies on
AROUND = 32  # points on an outline


def smears(shape: Shape, kind: str, rgb: np.ndarray, rng: np.random.Generator) -> list[Surface]:
    """A few blots and streaks in one patch, which need not be in the middle."""
    top = _Top(shape, kind)
    middle, room = top.place(0.034, rng)
    angles, stain, blots = np.arange(AROUND) * 2 * np.pi / AROUND, _against(rgb, GRIME, rng), []
    for index in range(rng.integers(3, 7)):
        ripple = sum(rng.uniform(0, 0.3 / n**0.5) * np.cos(n * angles + rng.uniform(0, 6.3)) for n in (2, 3, 5))
        outline = circle(AROUND) * np.reshape(1 + ripple, (-1, 1)) * (1, rng.uniform(0.4, 1))
        centre = middle + _spun(np.array([room * rng.uniform(0.1, 0.55), 0]), rng)
        color = tuple(np.clip(np.array(stain) * rng.uniform(0.8, 1.15) + rng.uniform(-0.03, 0.03, 3), 0, 1).tolist())
        blots.append(top.drape(centre, _spun(outline, rng) * room * rng.uniform(0.22, 0.42), color, 1 + index / 10))
    return blots


def mark(shape: Shape, kind: str, rgb: np.ndarray, rng: np.random.Generator) -> list[Surface]:
    """A cross, a dot, or a square or round sticker with a spot on it."""
    top = _Top(shape, kind)
    middle, room = top.place(0.022, rng)
    ring, size, ink = circle(AROUND), room * rng.uniform(0.6, 0.85), _against(rgb, tuple(RGB.values()), rng)
    style = rng.choice(["cross", "dot", "sticker"])
    if style == "cross":
        half = rng.uniform(0.14, 0.24)
        arm = np.array([(1, -half), (1, half), (half, half)])
        outline = np.vstack([arm @ np.linalg.matrix_power([[0, 1], [-1, 0]], quarter) for quarter in range(4)])
        return [top.drape(middle, _spun(outline, rng) * size, ink)]
    if style == "dot":
        return [top.drape(middle, ring * size * 0.7, ink)]
    outline = ring / np.abs(ring).max(axis=1, keepdims=True) * 0.75 if rng.random() < 0.6 else ring * 0.9
    spot = top.drape(middle, ring * size * 0.3, _against(np.array(ink), tuple(RGB.values()), rng), 1.5)
    return [top.drape(middle, _spun(outline, rng) * size, ink), spot]


class _Top:
    """The faces of a shape that look upwards."""

    def __init__(self, shape: Shape, kind: str) -> None:
        faces = []
        for vertices, corners, facing in (surface.triangles() for surface in shape.surfaces):
            faces.append(vertices[corners[facing[:, 2] > 0.5 * np.linalg.norm(facing, axis=1) + 1e-11]])
        self._faces, self._floor = np.concatenate(faces), kind in HOLLOW - {"drawer"}

    def heights(self, xy: np.ndarray) -> np.ndarray:
        """Of the highest face over each point (n, 2); minus infinity where there is none."""
        origin, edges = self._faces[:, 0], self._faces[:, 1:] - self._faces[:, :1]
        along = ((xy - origin[:, None, :2]) @ np.linalg.inv(edges[..., :2])).transpose(1, 0, 2)
        over = (along.min(axis=2) > -1e-6) & (along.sum(axis=2) < 1 + 1e-6)
        return np.where(over, origin[:, 2] + (along * edges[..., 2]).sum(axis=2), -np.inf).max(axis=1)

    def place(self, wanted: float, rng: np.random.Generator) -> tuple[np.ndarray, float]:
        """The middle and radius of an unbroken patch, as near to the `wanted` radius as there is room for."""
        low, high = self._faces[..., :2].min(axis=(0, 1)), self._faces[..., :2].max(axis=(0, 1))
        step = (high - low) / 27
        xy = low + np.moveaxis(np.mgrid[:28, :28], 0, -1) * step
        z = self.heights(xy.reshape(-1, 2)).reshape(28, 28)
        level = np.abs(z - (WALL if self._floor else np.median(z[np.isfinite(z)]))) < (0.001 if self._floor else 0.012)
        room = np.asarray(distance_transform_edt(np.pad(level, 1), step))[1:-1, 1:-1] - step.min()
        radius = min(wanted, float(room.max()))
        return rng.choice(xy[room >= radius]), max(radius, 0.004)

    def drape(self, middle: np.ndarray, outline: np.ndarray, rgb: tuple[float, ...], layer: float = 1.0) -> Surface:
        xy = middle + outline * np.linspace(1, 0, 4)[:, None, None]
        z = self.heights(xy.reshape(-1, 2)).reshape(4, -1)
        z = np.where(np.isfinite(z), z, z.max(initial=0))
        return Surface(np.dstack([xy, np.clip(z, z[-1, 0] - 0.012, z[-1, 0] + 0.006) + LIFT * layer]), rgb)


def _against(rgb: np.ndarray, colors: tuple[tuple[float, ...], ...], rng: np.random.Generator) -> tuple[float, ...]:
    """One of the colours that stands out on `rgb`."""
    clear = [color for color in colors if np.linalg.norm(rgb * 0.9 - color) > 0.38]
    return clear[rng.integers(len(clear))] if clear else colors[-1]


def _spun(xy: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    angle = rng.uniform(0, 2 * np.pi)
    return xy @ np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
