"""Brushes and hooks, in several styles. Each lies flat with its handle along x and its working end at +x."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import ConvexHull

from .kinds import METAL, Shape
from .meshes import Surface

BRISTLES = ((0.85, 0.74, 0.45), (0.16, 0.14, 0.12), (0.92, 0.9, 0.84), (0.55, 0.4, 0.25))
# A bar's cross-section, as shares of its height and of its half width: flat sides for the fingers, bevelled above.
SECTION = np.array([(1, 0.7), (0.88, 1), (0.86, 1), (0, 1), (0, -1), (0.86, -1), (0.88, -1), (1, -0.7)])


@dataclass(frozen=True)
class Bar:
    """A piece that lies on the table along a curve."""

    spine: ArrayLike
    """Points (x, y), in order."""
    width: ArrayLike
    height: float
    rgb: tuple[float, ...] | None = None
    shade: float = 1.0

    def rings(self) -> np.ndarray:
        spine = np.asarray(self.spine, float)
        along = np.gradient(spine, axis=0)
        side = np.c_[along[:, 1], -along[:, 0]] / np.linalg.norm(along, axis=1, keepdims=True)
        xy = spine[:, None] + (side * np.reshape(self.width, (-1, 1)) / 2)[:, None] * SECTION[:, 1:]
        return np.dstack([xy, np.broadcast_to(SECTION[:, 0] * self.height, xy.shape[:2])])


Style = Callable[[float, float, float, np.random.Generator], list[Bar]]


def brush(x: float, y: float, z: float, rng: np.random.Generator, style: str | None = None) -> Shape:
    return _tool("brush", style, (x, y, z), rng)


def hook(x: float, y: float, z: float, rng: np.random.Generator, style: str | None = None) -> Shape:
    return _tool("hook", style, (x, y, z), rng)


def _tool(kind: str, style: str | None, size: tuple[float, float, float], rng: np.random.Generator) -> Shape:
    """Left- or right-handed, and stretched to fill `size`. With no style named, any that training may see."""
    style = style or str(rng.choice([name for name in STYLES[kind] if name not in HELD_OUT]))
    bars = STYLES[kind][style](*size, rng)
    if rng.random() < 0.5:
        bars = [replace(bar, spine=np.asarray(bar.spine) * (1, -1)) for bar in bars]
    sheets = [bar.rings() for bar in bars]
    points = np.concatenate(sheets).reshape(-1, 3)
    low, extent = points.min(axis=0), np.ptp(points, axis=0)
    sheets = [((sheet - low) / extent - (0.5, 0.5, 0)) * size for sheet in sheets]
    surfaces = [Surface(_capped(sheet), bar.rgb, bar.shade) for bar, sheet in zip(bars, sheets, strict=True)]
    hulls = [sheet[i : i + 2].reshape(-1, 3) for sheet in sheets for i in range(len(sheet) - 1)]
    volumes = [ConvexHull(hull).volume for hull in hulls]
    return Shape(surfaces, hulls, np.average([hull.mean(axis=0) for hull in hulls], axis=0, weights=volumes))


def _capped(rings: np.ndarray) -> np.ndarray:
    first, last = (np.broadcast_to(ring.mean(axis=0), ring.shape) for ring in rings[[0, -1]])
    return np.array([first, rings[0], *rings, rings[-1], last])


def _handle(length: float, z: float, rng: np.random.Generator, y: float = 0.0) -> Bar:
    return Bar([(0, y), (length, y)], rng.uniform(0.016, 0.024), z * rng.uniform(0.7, 0.95))


def _bristles(x: float, y: float, z: float, depth: float, rng: np.random.Generator) -> Bar:
    """A row that ends at `x`. Its ends splay forward a little, as on a brush that has been used."""
    across = np.linspace(-1, 1, 4)
    spine = np.c_[x - depth / 2 - rng.uniform(0.004, 0.009) * (1 - across**2), across * y / 2]
    return Bar(spine, depth, z * rng.uniform(0.75, 0.95), BRISTLES[rng.integers(len(BRISTLES))])


def _broom(x: float, y: float, z: float, rng: np.random.Generator, offset: float = 0.0) -> list[Bar]:
    """A block across the handle's end."""
    depth, block = rng.uniform(0.012, 0.02), rng.uniform(0.022, 0.032)
    middle = x - depth - block / 2
    head = Bar([(middle, -y * 0.47), (middle, y * 0.47)], block, z)
    return [_handle(middle, z, rng, offset), head, _bristles(x, y, z, depth, rng)]


def _offset(x: float, y: float, z: float, rng: np.random.Generator) -> list[Bar]:
    return _broom(x, y, z, rng, y * rng.uniform(0.15, 0.33))


def _paint(x: float, y: float, z: float, rng: np.random.Generator) -> list[Bar]:
    """Shoulders that widen into a band."""
    depth, neck = rng.uniform(0.014, 0.022), x * rng.uniform(0.48, 0.58)
    handle = _handle(neck, z, rng)
    spine, widths = [(neck, 0), (neck + 0.016, 0), (x - depth, 0)], [handle.width, y * 0.88, y * 0.92]
    return [handle, Bar(spine, widths, z, shade=rng.uniform(0.8, 1)), _bristles(x, y, z, depth, rng)]


def _fan(x: float, y: float, z: float, rng: np.random.Generator) -> list[Bar]:
    """A whisk that flares all the way from its neck."""
    depth, neck = rng.uniform(0.012, 0.018), x * rng.uniform(0.42, 0.55)
    handle = _handle(neck, z, rng)
    return [handle, Bar([(neck, 0), (x - depth, 0)], np.r_[handle.width, y * 0.95], z), _bristles(x, y, z, depth, rng)]


def _yoke(x: float, y: float, z: float, rng: np.random.Generator) -> list[Bar]:
    """The handle forks, and holds the head by its ends."""
    depth, neck = rng.uniform(0.012, 0.018), x * rng.uniform(0.48, 0.56)
    back = x - depth - 0.009
    arms = [Bar([(neck - 0.008, 0), (back, side * y * 0.38)], 0.013, z * 0.8) for side in (-1, 1)]
    head = Bar([(back, -y * 0.47), (back, y * 0.47)], 0.018, z)
    return [_handle(neck, z, rng), *arms, head, _bristles(x, y, z, depth, rng)]


def _knobbed(x: float, y: float, z: float, rng: np.random.Generator) -> list[Bar]:
    """A rounded head, and a knob on the handle's end."""
    depth, neck = rng.uniform(0.014, 0.02), x * rng.uniform(0.56, 0.62)
    along = np.array([0, 0.2, 0.55, 1])
    spine = np.c_[neck + along * (x - depth - neck), np.zeros(4)]
    head = Bar(spine, y * 0.92 * np.sqrt(1 - (0.96 - 0.96 * along) ** 2), z)
    knob = Bar([(0, 0), (0.008, 0), (0.018, 0)], [0.022, 0.031, 0.022], z * 0.9, shade=0.8)
    return [_handle(neck + 0.004, z, rng), knob, head, _bristles(x, y, z, depth, rng)]


def _shaft(length: float, z: float, rng: np.random.Generator, crook: ArrayLike) -> list[Bar]:
    """A straight shaft, sleeved or not, and the crook that goes on from its end."""
    width = rng.uniform(0.012, 0.016)
    bars = [Bar([(0, 0), (length + width / 2, 0)], width, z * 0.9), Bar(np.add(crook, (length, 0)), width, z * 0.9)]
    sleeve = Bar([(0, 0), (length * rng.uniform(0.25, 0.45), 0)], width + 0.005, z, shade=rng.uniform(0.7, 1))
    if rng.random() < 0.3:
        before, tip = np.asarray(bars[1].spine)[-2:]
        bars.append(Bar([tip, tip + 0.005 * (tip - before) / np.linalg.norm(tip - before)], width, z * 0.8, METAL))
    return [*bars, sleeve] if rng.random() < 0.7 else bars


def _ell(x: float, y: float, z: float, rng: np.random.Generator) -> list[Bar]:
    """A straight blade, at a right angle or swept back."""
    return _shaft(x - 0.007, z, rng, [(0, 0), (-rng.uniform(0, 0.025), y - 0.007)])


def _crook(x: float, y: float, z: float, rng: np.random.Generator) -> list[Bar]:
    """A shepherd's half turn."""
    angles, depth = np.linspace(0, rng.uniform(2.5, 2.9), 7), rng.uniform(0.025, 0.035)
    return _shaft(x - depth - 0.007, z, rng, np.c_[depth * np.sin(angles), (y - 0.012) / 2 * (1 - np.cos(angles))])


def _vee(x: float, y: float, z: float, rng: np.random.Generator) -> list[Bar]:
    """Out to a point, and back."""
    depth = rng.uniform(0.018, 0.03)
    return _shaft(x - depth - 0.007, z, rng, [(0, 0), (depth, y * rng.uniform(0.38, 0.52)), (0, y - 0.012)])


def _square(x: float, y: float, z: float, rng: np.random.Generator) -> list[Bar]:
    """A blade with a lip that turns back."""
    reach = y - 0.012
    return _shaft(x - 0.007, z, rng, [(0, 0), (0, reach - 0.008), (-0.007, reach), (-rng.uniform(0.018, 0.028), reach)])


def _scythe(x: float, y: float, z: float, rng: np.random.Generator) -> list[Bar]:
    """A blade that leaves the shaft squarely and curves back."""
    along = np.linspace(0, 1, 5)
    return _shaft(x - 0.007, z, rng, np.c_[-rng.uniform(0.022, 0.035) * along**2.5, along * (y - 0.01)])


STYLES: dict[str, dict[str, Style]] = {
    "brush": {"broom": _broom, "offset": _offset, "paint": _paint, "fan": _fan, "yoke": _yoke, "knobbed": _knobbed},
    "hook": {"ell": _ell, "crook": _crook, "vee": _vee, "square": _square, "scythe": _scythe},
}
HELD_OUT = frozenset({"yoke", "knobbed", "square", "scythe"})
"""Styles that a scene gets only by naming them, so that nothing is trained on them."""
