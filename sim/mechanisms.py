"""The kinds that are fastened to the table and have a sliding part."""

import numpy as np

from .kinds import METAL, Shape, Slider
from .meshes import Surface, crisp, lathe, slab

HANDLE = 0.044  # how far a drawer's handle stands out from its front
TRAY_FLOOR = 0.005

Span = tuple[float, float]


def drawer(x: float, y: float, z: float) -> Shape:
    """It opens towards +x. The length `x` includes the handle, a bar that leaves room for a finger behind it."""
    back, front, wide = -x / 2, x / 2 - HANDLE, (-y / 2, y / 2)
    mouth, rear, half, wall = front - 0.006, back + 0.007, y / 2 - 0.007, z * 0.55
    cabinet = [
        _cuboid((back, mouth), wide, (z - 0.004, z)),
        _cuboid((back, mouth), wide, (0, 0.001), 0.6),
        _cuboid((back, back + 0.005), wide, (0, z - 0.004)),
        *(_cuboid((back, mouth), side, (0, z - 0.004)) for side in _both(y / 2, 0.005)),
    ]
    tray = [
        _cuboid((mouth, front), wide, (0.002, z), 0.93),
        _cuboid((rear, mouth), (-half, half), (0.002, TRAY_FLOOR), 0.8),
        _cuboid((rear, rear + 0.004), (-half, half), (0.002, wall), 0.85),
        *(_cuboid((rear, mouth), side, (0.002, wall), 0.88) for side in _both(half, 0.004)),
    ]
    reach, high = min(0.05, y * 0.4), (z - 0.022, z - 0.008)
    handle = [
        _cuboid((x / 2 - 0.01, x / 2), (-reach, reach), high),
        *(_cuboid((front, x / 2 - 0.01), side, high) for side in _both(reach, 0.008)),
    ]
    tray += [Surface(surface.grid, METAL) for surface in handle]
    middle = np.array([(back + mouth) / 2, 0, z * 0.4])
    sliding = Shape(tray, list(map(_corners, tray)), middle + (0.005, 0, 0), boxes=True)
    slider = Slider(sliding, (1, 0, 0), mouth - rear - 0.004, force=2.0)
    return Shape(cabinet, list(map(_corners, cabinet)), middle, boxes=True, slider=slider)


def button(x: float, y: float, z: float) -> Shape:
    r, shoulder, cap = x / 2, z * 0.62, x * 0.34
    base = [(0, 0), (r, 0), (r, shoulder * 0.7), (r * 0.86, shoulder), (0, shoulder)]
    top = [*crisp([(cap, shoulder / 2), (cap, z - 0.003)]), (cap * 0.85, z - 0.0006), (cap * 0.6, z), (0, z)]
    hull = lathe([(cap, shoulder / 2), (cap, z)], 12).reshape(-1, 3)
    sliding = Shape([Surface(lathe(top))], [hull], np.array([0, 0, shoulder]))
    slider = Slider(sliding, (0, 0, -1), (z - shoulder) * 0.7, force=3.0, sprung=True)
    return Shape([Surface(lathe(crisp(base)), shade=0.62)], [lathe(base[1:4], 16).reshape(-1, 3)], slider=slider)


def _both(outer: float, thickness: float) -> list[Span]:
    return [(-outer, thickness - outer), (outer - thickness, outer)]


def _cuboid(x: Span, y: Span, z: Span, shade: float = 1.0) -> Surface:
    grid = slab((np.ptp(x) / 2, np.ptp(y) / 2), 0.0004, crisp([(1, z[0]), (0, z[0]), (0, z[1]), (1, z[1])]), steps=2)
    return Surface(grid + (np.mean(x), np.mean(y), 0), shade=shade)


def _corners(surface: Surface) -> np.ndarray:
    points = surface.grid.reshape(-1, 3)
    return np.array([points.min(axis=0), points.max(axis=0)])
