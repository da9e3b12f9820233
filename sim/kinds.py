"""The shape of each kind of object. Each stands on z = 0, centred on the origin, and fills a given size."""

from dataclasses import dataclass, replace

import numpy as np

from .meshes import Surface, circle, crisp, lathe, slab, staves, tube

WALL = 0.004
METAL, STEM, SCOURER = (0.78, 0.79, 0.82), (0.3, 0.2, 0.1), (0.12, 0.3, 0.18)

RGB = {
    "red": (0.85, 0.12, 0.12),
    "green": (0.15, 0.65, 0.2),
    "blue": (0.13, 0.3, 0.88),
    "yellow": (0.97, 0.87, 0.13),
    "orange": (0.98, 0.52, 0.08),
    "pink": (0.98, 0.55, 0.72),
    "cyan": (0.15, 0.82, 0.87),
    "brown": (0.45, 0.27, 0.13),
    "gray": (0.5, 0.5, 0.52),
    "purple": (0.52, 0.2, 0.72),
    "white": (0.96, 0.96, 0.95),
    "black": (0.11, 0.11, 0.12),
}


@dataclass(frozen=True)
class Shape:
    surfaces: list[Surface]
    hulls: list[np.ndarray]
    """Convex pieces, as points. None at all means a sphere."""
    centre: np.ndarray | None = None
    """Its centre of mass, if that is not over the origin."""
    boxes: bool = False
    """Whether each hull is two opposite corners of a box."""
    slider: "Slider | None" = None


@dataclass(frozen=True)
class Slider:
    """A part on a prismatic joint, drawn where it is at rest."""

    shape: Shape
    axis: tuple[float, float, float]
    travel: float
    force: float
    """What it takes to move it, in newtons."""
    sprung: bool = False


def _corners(x: float, y: float, low: float, high: float) -> np.ndarray:
    return np.array([(i * x / 2, j * y / 2, z) for i in (-1, 1) for j in (-1, 1) for z in (low, high)])


def block(x: float, y: float, z: float) -> Shape:
    profile = crisp([(1, 0), (0.001, 0), (0, 0.001), (0, z - 0.001), (0.001, z), (1, z)])
    return Shape([Surface(slab((x / 2, y / 2), 0.0015, profile))], [_corners(x, y, 0, z)])


def sponge(x: float, y: float, z: float) -> Shape:
    pad = slab((x / 2, y / 2), 0.006, crisp([(1, 0), (0, 0), (0, z * 0.28)]))
    foam = slab((x / 2, y / 2), 0.006, [(0, z * 0.28), (0, z - 0.004), (0.004, z), (0.008, z), (1, z)])
    return Shape([Surface(pad, SCOURER), Surface(foam)], [_corners(x, y, 0, z)])


def ball(x: float, y: float, z: float) -> Shape:
    angles = np.linspace(0, np.pi, 13)
    return Shape([Surface(lathe(np.c_[np.sin(angles), 1 - np.cos(angles)] * z / 2, 24))], [])


def apple(x: float, y: float, z: float) -> Shape:
    outline = [(0, 0.06), (0.42, 0), (0.72, 0.14), (0.93, 0.38), (1, 0.6), (0.92, 0.8), (0.7, 0.94), (0.42, 0.97)]
    profile = np.array([*outline, (0.16, 0.9), (0, 0.85)]) * (x / 2, z)
    stem = lathe([(0.0015, z * 0.84), (0.002, z), (0, z)], 6)
    return Shape([Surface(lathe(profile, 24)), Surface(stem, STEM)], [lathe(profile, 12).reshape(-1, 3)])


def lemon(x: float, y: float, z: float) -> Shape:
    along = np.array([-1, -0.93, -0.84, -0.7, -0.48, -0.22, 0.22, 0.48, 0.7, 0.84, 0.93, 1])
    radii = np.array([0, 0.2, 0.36, 0.66, 0.88, 1, 1, 0.88, 0.66, 0.36, 0.2, 0]) * y / 2
    spine = np.c_[along * x / 2, np.zeros(12), np.zeros(12)]
    skin = tube(spine, radii, (0, 0, 1), 20) * (1, 1, z / y) + (0, 0, z / 2)
    return Shape([Surface(skin)], [skin[:, 1::2].reshape(-1, 3)])


def banana(x: float, y: float, z: float) -> Shape:
    along = np.linspace(-1, 1, 13)
    radii = z / 2 * np.array([0.2, 0.5, 0.82, 0.95, 1, 1, 1, 1, 1, 0.92, 0.7, 0.3, 0.25])
    bend = max(y - z * 0.62, 0)
    spine = np.c_[along * (x / 2 - 0.002), y / 2 - z / 2 - bend * along**2, np.full(13, z / 2)]
    skin = tube(spine, radii, (0, 0, 1), 10)
    stalk = tube(spine[-2:], radii[-2:] * 1.1, (0, 0, 1), 10)
    hulls = [skin[start : start + 4].reshape(-1, 3) for start in (0, 3, 6, 9)]
    return Shape([Surface(skin), Surface(stalk, STEM)], hulls)


def can(x: float, y: float, z: float) -> Shape:
    r = x / 2
    label = lathe([(r, 0.006), (r, z - 0.008)])
    foot = lathe(crisp([(0, 0), (r - 0.003, 0), (r, 0.006)]))
    lid = lathe(crisp([(r, z - 0.008), (r - 0.003, z), (r - 0.005, z), (r - 0.006, z - 0.002), (0, z - 0.002)]))
    hull = lathe([(r, 0), (r, z)], 20).reshape(-1, 3)
    return Shape([Surface(label), Surface(foot, METAL), Surface(lid, METAL)], [hull])


def bottle(x: float, y: float, z: float) -> Shape:
    r, neck = x / 2, x * 0.26
    body = [(0, 0), (r, 0), (r, 0.004), (r, z * 0.56), (r * 0.93, z * 0.64), (neck * 1.1, z * 0.76), (neck, z * 0.89)]
    cap = crisp([(neck + 0.001, z * 0.89), (neck + 0.001, z), (0, z)])
    hulls = [lathe(body[1:6], 16).reshape(-1, 3), lathe([(neck, z * 0.76), (neck, z)], 12).reshape(-1, 3)]
    return Shape([Surface(lathe(body)), Surface(lathe(cap, 20), shade=0.75)], hulls)


def _vessel(outer: np.ndarray, solid: list[int], bands: bool = False) -> Shape:
    """A round vessel from its outside (radius, height) profile. `solid` picks the points that contact follows."""
    inner = np.c_[outer[:, 0] - WALL, np.maximum(outer[:, 1], WALL)]
    lip = [(outer[-1, 0] - WALL / 2, outer[-1, 1])]
    rim = np.concatenate([outer[-1:] - (0, 0.001), lip, inner[-1:] - (0, 0.001)])
    base = Surface(lathe([(0, 0), outer[0]], 40))
    floor = Surface(lathe([inner[0], (0, WALL)], 40), shade=0.85)
    if bands:
        pairs = [(p[i : i + 2], i) for p in (outer, inner[::-1]) for i in range(len(outer) - 1)]
        walls = [Surface(lathe(pair, 40), shade=1 - 0.28 * (i % 2)) for pair, i in pairs]
    else:
        walls = [Surface(lathe(outer, 40)), Surface(lathe(inner[::-1], 40), shade=0.92)]
    # The wall starts above the table, so that a standing vessel has only its floor's contacts to solve.
    hulls = staves(lathe(np.maximum(outer[solid], (0, WALL - 0.0005)), 16), lathe(inner[solid], 16))
    hulls.append(lathe([outer[0], (outer[0, 0], WALL)], 16).reshape(-1, 3))
    return Shape([base, floor, *walls, Surface(lathe(rim, 40))], hulls)


def bowl(x: float, y: float, z: float) -> Shape:
    profile = np.array([(0.8, 0), (0.89, 0.08), (0.95, 0.22), (0.985, 0.45), (1, 0.7), (1, 1)]) * (x / 2, z)
    shape = _vessel(profile, [0, 3, 5])
    # Contact follows the roomier line of the curve, so that four blocks lie flat.
    roomy = _vessel(np.array([(0.93, 0), (0.995, 0.4), (1, 1)]) * (x / 2, z), [0, 1, 2])
    return replace(shape, hulls=roomy.hulls)


def cup(x: float, y: float, z: float) -> Shape:
    return _vessel(np.array([(0.76, 0), (0.88, 0.35), (0.98, 0.72), (1, 1)]) * (x / 2, z), [0, 2, 3])


def plate(x: float, y: float, z: float) -> Shape:
    return _vessel(np.array([(0.82, 0), (0.93, 0.15), (0.995, 0.4), (1, 1)]) * (x / 2, z), [0, 2, 3])


def basket(x: float, y: float, z: float) -> Shape:
    heights = np.linspace(0, 1, 8)
    return _vessel(np.c_[1 - 0.14 * (1 - heights) ** 2, heights] * (x / 2, z), [0, 4, 7], bands=True)


def mug(x: float, y: float, z: float) -> Shape:
    """The body is `y` across; the handle takes the rest of `x`."""
    body, reach = _vessel(np.array([(0.96, 0), (1, 0.06), (1, 1)]) * (y / 2, z), [0, 2]), max(x - y, 0.012)
    angles = np.linspace(-np.pi / 2, np.pi / 2, 10)
    spine = np.c_[y / 2 - 0.002 + (reach - 0.003) * np.cos(angles), np.zeros(10), z * (0.5 + 0.28 * np.sin(angles))]
    handle = tube(spine, np.full(10, 0.005), (0, 1, 0), 8)
    hulls = [*body.hulls, *(handle[start : start + 4].reshape(-1, 3) for start in (0, 3, 6))]
    shift = (reach / 2, 0, 0)
    surfaces = [replace(surface, grid=surface.grid - shift) for surface in [*body.surfaces, Surface(handle)]]
    return Shape(surfaces, [hull - shift for hull in hulls])


def open_box(x: float, y: float, z: float) -> Shape:
    half = (x / 2, y / 2)
    outside = slab(half, 0.012, crisp([(1, 0), (0, 0), (0, z), (WALL, z)]))
    inside = slab(half, 0.012, crisp([(WALL, z), (WALL, WALL)]))
    floor = slab(half, 0.012, [(WALL, WALL), (1, WALL)])
    hulls = [_corners(x, y, 0, WALL)]
    for sign in (-1, 1):
        hulls.append(_corners(WALL, y, WALL, z) + (sign * (x - WALL) / 2, 0, 0))
        hulls.append(_corners(x, WALL, WALL, z) + (0, sign * (y - WALL) / 2, 0))
    return Shape([Surface(outside), Surface(inside, shade=0.92), Surface(floor, shade=0.85)], hulls)


def pot(x: float, y: float, z: float) -> Shape:
    """Straight walls `y` across, on a dark foot; a handle at each side takes the rest of `x`."""
    body, reach = _vessel(np.array([(0.99, 0), (1, 0.06), (1, 1)]) * (y / 2, z), [0, 2]), max((x - y) / 2, 0.01)
    foot = Surface(lathe([(y / 2 + 0.0004, 0), (y / 2 + 0.0004, z * 0.13)], 40), shade=0.45)
    angles = np.linspace(-np.pi / 2, np.pi / 2, 7)
    spine = np.c_[y / 2 - 0.004 + reach * np.sqrt(np.cos(angles).clip(0)), 0.15 * y * np.sin(angles), np.zeros(7)]
    ears = [tube(spine * (side, side, 1), np.full(7, 0.004), (0, 0, 1), 8) + (0, 0, z * 0.7) for side in (-1, 1)]
    hulls = [ear[1:-1].reshape(-1, 3) for ear in ears]
    return Shape([*body.surfaces, foot, *map(Surface, ears)], [*body.hulls, *hulls])


def lid(x: float, y: float, z: float) -> Shape:
    """A low dome on a flat flange, with a knob."""
    r, edge, dome, knob = x / 2, z * 0.25, z * 0.44, min(0.014, x / 4)
    outer, inner = [(r, 0), (r, edge)], [(r * 0.8, 0), (r * 0.66, dome)]
    under = crisp([(0, dome - 0.003), (r * 0.66, dome - 0.003), inner[0], *outer])
    top = [(r, edge), (r * 0.9, edge + 0.001), (r * 0.66, dome), (knob, dome)]
    grip = crisp([(knob * 0.85, dome), (knob, z - 0.002), (knob - 0.002, z), (0, z)])
    hulls = staves(lathe(outer, 10), lathe(inner, 10))
    hulls.append(lathe([(r * 0.7, dome - 0.003), (r * 0.66, dome)], 10).reshape(-1, 3))
    hulls.append(lathe([(knob, dome), (knob, z)], 16).reshape(-1, 3))
    surfaces = [Surface(lathe(under, 40), shade=0.9), Surface(lathe([*top, (0, dome)], 40))]
    return Shape([*surfaces, Surface(lathe(grip, 20), shade=0.7)], hulls)


def scale(x: float, y: float, z: float) -> Shape:
    """A platform, with a dial at one end."""
    case = slab((x / 2, y / 2), 0.012, crisp([(1, 0), (0, 0), (0, z - 0.003), (0.003, z - 0.0008), (1, z - 0.0008)]))
    pan = slab((x * 0.34, y * 0.44), 0.008, crisp([(0, z - 0.0008), (0, z), (1, z)])) - (x * 0.12, 0, 0)
    radius, middle = min(x * 0.115, y * 0.4), (x * 0.355, 0, z - 0.0004)
    face = lathe([(radius, 0), (0, 0)], 20) + middle
    needle = slab((0.0012, radius * 0.45), 0.001, [(0, 0.0004), (1, 0.0004)]) + (0, radius * 0.3, 0) + middle
    ticks = [lathe([(0.0012, 0.0004), (0, 0.0004)], 5) + (*at, 0) + middle for at in circle(8) * radius * 0.82]
    marks = [Surface(grid, RGB["black"]) for grid in (needle, *ticks)]
    return Shape([Surface(case), Surface(pan, shade=0.8), Surface(face, RGB["white"]), *marks], [_corners(x, y, 0, z)])


def crumb(x: float, y: float, z: float) -> Shape:
    """A chip with five uneven sides."""
    ring = np.array([(0.5, 0.1), (0.2, 0.5), (-0.5, 0.35), (-0.4, -0.4), (0.3, -0.5)]) * (x, y)
    grid = np.array([np.c_[ring * share, np.full(5, up)] for share, up in crisp([(0, 0), (1, 0), (0.9, z), (0, z)])])
    return Shape([Surface(grid)], [grid[[2, 4]].reshape(-1, 3)])
