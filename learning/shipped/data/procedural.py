"""Procedural objects to train on, unlike the built-in kinds: printed packages, produce, tools and toys."""

from dataclasses import dataclass, field
from string import ascii_letters

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from ....sim.kinds import RGB
from ....sim.meshes import Surface, crisp, lathe, slab, tube
from ....world.objects import BOX, Form

TILE = 128  # pixels across the picture that each part is painted with
_ARC = np.linspace(0, np.pi, 11)
_PROJECTION = [[1, 0.45], [0.6, -0.5], [0.05, 1]]  # from a vertex to the texture; oblique, so that no side is bare


@dataclass
class ProceduralObject:
    form: Form
    """When it stands as it was made."""
    parts: list[tuple[np.ndarray, np.ndarray]] = field(default_factory=list)
    """A sheet of points (rings, around, 3), and the picture (TILE, TILE, 3) that is wrapped round it."""

    def add(self, sheet: np.ndarray, paint: np.ndarray) -> "ProceduralObject":
        self.parts.append((sheet, paint))
        return self

    def mesh(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """Vertices, faces, normals, texture coordinates, and the texture."""
        pieces, first = [], 0
        for index, (sheet, _) in enumerate(self.parts):
            vertices, faces, facing = Surface(sheet).triangles()
            normals = np.full_like(vertices, 1e-14)
            np.add.at(normals, faces, facing[:, None])
            flat = (vertices - vertices.min(axis=0)) @ _PROJECTION
            uv = 0.02 + 0.96 * (flat - flat.min(axis=0)) / (np.ptp(flat, axis=0) + 1e-9)
            normals /= np.linalg.norm(normals, axis=1, keepdims=True)
            pieces.append((vertices, faces + first, normals, (uv + (index, 0)) / (len(self.parts), 1)))
            first += len(vertices)
        vertices, faces, normals, uv = map(np.concatenate, zip(*pieces, strict=True))
        return vertices, faces, normals, uv, np.hstack([paint for _, paint in self.parts])


def draw(rng: np.random.Generator, tools: float = 0.0) -> ProceduralObject:
    """A tool with the chance `tools`, and otherwise anything."""
    if rng.random() < tools:
        return _tool(rng)
    makers = (*[_package] * 3, *[_tin, _produce, _tool, _toy] * 2, _flask, _vessel, _trinket, _figure)
    return makers[rng.integers(len(makers))](rng)


def _color(rng: np.random.Generator) -> np.ndarray:
    named = np.array(list(RGB.values()))[rng.choice([*range(len(RGB)), 0, 2, 3, 8, 10, 10, 11])]
    return (255 * named * rng.uniform(0.55, 1.05) + rng.normal(0, 9, 3)).clip(0, 255)


def _paint(rng: np.random.Generator, printed: float = 0.0, base: np.ndarray | None = None) -> np.ndarray:
    """A mottled colour and, with that chance, panels, pictures and lettering on it."""
    picture = np.full((TILE, TILE, 3), _color(rng) if base is None else base, np.uint8)
    inks = [_color(rng).tolist() for _ in range(rng.integers(1, 5))]
    for _ in range(rng.integers(2, 22) if rng.random() < printed else 0):
        ink, at, size = inks[rng.integers(len(inks))], rng.integers(0, TILE, 2), rng.integers(3, 45, 2)
        match rng.integers(5):
            case 0:
                cv2.rectangle(picture, (at - size).tolist(), (at + size).tolist(), ink, -1)
            case 1:
                cv2.ellipse(picture, at.tolist(), (size // 2).tolist(), 0, 0, 360, ink, -1)
            case 2:
                cv2.line(picture, (0, int(at[1])), (TILE, int(at[1])), ink, int(size[0]) // 2 + 1)
            case _:
                words = "".join(rng.choice(list(ascii_letters), 7))
                cv2.putText(
                    picture, words, (at - (30, 0)).tolist(), 0, size[0] / 60 + 0.15, ink, int(size[1]) // 25 + 1
                )
    for cells, depth in ((5, 0.1), (40, 0.07)):
        mottle = cv2.resize(rng.normal(1, depth * rng.random(), (cells, cells)), (TILE, TILE), interpolation=2)
        picture = (picture * mottle[..., None]).clip(0, 255)
    return cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.3, 0.9)).astype(np.uint8)


def _box(x: float, y: float, z: float, corner: float = 0.002) -> np.ndarray:
    bevel = min(corner, 0.002, z / 3)
    profile = [(1, 0), (bevel, 0), (0, bevel), (0, z - bevel), (bevel, z), (1, z)]
    return slab((x / 2, y / 2), min(corner, x / 2, y / 2), crisp(profile))


def _egg(x: float, y: float, z: float, taper: float = 0.0) -> np.ndarray:
    """Lying along x, and narrower towards one end."""
    sheet = lathe(np.c_[np.sin(_ARC) * (1 + taper * np.cos(_ARC)), -np.cos(_ARC)], 16)[..., [2, 0, 1]]
    return (sheet + (0, 0, 1)) * (x / 2, y / 2, z / 2)


def _rod(start: np.ndarray, end: np.ndarray, radius: float, height: float | None = None) -> np.ndarray:
    """A level rod, flattened to `height` if that is given."""
    spine = start + np.array([0, 0.03, 0.1, 0.9, 0.97, 1])[:, None] * (end - start)
    sheet = tube(spine * (1, 1, 0), radius * np.array([0, 0.8, 1, 1, 0.8, 0]), (0, 0, 1), 10)
    return sheet * (1, 1, (height or 2 * radius) / (2 * radius)) + (0, 0, start[2])


def _package(rng: np.random.Generator) -> ProceduralObject:
    size = rng.uniform((0.07, 0.05, 0.018), (0.24, 0.17, 0.075)) if rng.random() < 0.7 else rng.uniform(0.016, 0.07, 3)
    size = np.full(3, size.mean()) if size.max() < 0.07 and rng.random() < 0.6 else rng.permutation(size)
    sheet = _box(*size, corner=rng.choice([0.001, 0.002, 0.004, 0.015]))
    return ProceduralObject(BOX).add(sheet, _paint(rng, 0.85))


def _trinket(rng: np.random.Generator) -> ProceduralObject:
    """Hardly larger than a crumb or a marble, and mostly marked."""
    size = rng.uniform(0.0155, rng.choice([0.019, 0.028])) * rng.uniform(1, rng.choice([1.05, 1.7]), 3)
    sheet, form = (
        (_box(*size, corner=rng.uniform(0.001, 0.004)), BOX) if rng.random() < 0.75 else (_egg(*size), Form(rolls=True))
    )
    return ProceduralObject(form).add(sheet, _paint(rng, 0.7))


def _tin(rng: np.random.Generator) -> ProceduralObject:
    radius, height, sunk = rng.uniform(0.02, 0.065), rng.uniform(0.025, 0.17), rng.uniform(0, 0.005)
    side = lathe(crisp([(0, 0), (radius, 0), (radius, height - 0.004)]), 24)
    rim = [(radius, height - 0.004), (radius, height), (radius - 0.003, height), (radius - 0.004, height - sunk)]
    tin = ProceduralObject(Form(round=True, flat_top=True)).add(side, _paint(rng, 0.9))
    return tin.add(lathe(crisp([*rim, (0, height - sunk)]), 24), _paint(rng, 0.4))


def _flask(rng: np.random.Generator) -> ProceduralObject:
    radius, height, neck = rng.uniform(0.025, 0.052), rng.uniform(0.1, 0.26), rng.uniform(0.009, 0.018)
    shoulder, flat = rng.uniform(0.45, 0.75), rng.choice([1, rng.uniform(0.5, 0.75)])
    body = [(0, 0), (radius, 0), (radius, 0.01), (radius * rng.uniform(0.85, 1), height * shoulder)]
    body += [(neck * 1.3, height * (shoulder + 0.13)), (neck, height * 0.9)]
    flask = ProceduralObject(Form(round=bool(flat == 1))).add(lathe(body, 20) * (1, flat, 1), _paint(rng, 0.8))
    flask.add(lathe(crisp([(neck + 0.002, height * 0.88), (neck + 0.002, height), (0, height)]), 14), _paint(rng))
    if flat < 1 and rng.random() < 0.4:
        flask.add(_box(0.08, 0.025, 0.03, 0.008) + (0.012, 0, height - 0.01), _paint(rng))
    return flask


def _produce(rng: np.random.Generator) -> ProceduralObject:
    width, length = rng.uniform(0.033, 0.085), rng.choice([1, 1, rng.uniform(1.2, 1.7)])
    sheet = _egg(width * length, width, width * rng.uniform(0.88, 1), rng.uniform(0, 0.45) * (length > 1))
    made = ProceduralObject(Form(round=bool(length == 1), rolls=True)).add(sheet, _paint(rng, 0.25))
    if rng.random() < 0.3:
        made.add(_egg(0.012, *rng.uniform(0.004, 0.025, 2)) + (width * length / 2, 0, width * 0.4), _paint(rng))
    return made


def _vessel(rng: np.random.Generator) -> ProceduralObject:
    wide, wall, outer = rng.random() < 0.45, rng.uniform(0.002, 0.005), _color(rng)
    radius, height = rng.uniform((0.06, 0.02), (0.13, 0.08)) if wide else rng.uniform((0.026, 0.055), (0.055, 0.13))
    foot, handled = rng.uniform(0.4, 0.75) if wide else rng.uniform(0.7, 1), not wide and rng.random() < 0.45
    up = np.linspace(0, 1, 5)
    profile = np.c_[radius * (foot + (1 - foot) * (1 - (1 - up) ** rng.uniform(1, 2.5))), height * up]
    inner = np.maximum(profile[::-1] - (wall, 0), wall)
    made = ProceduralObject(Form(hollow=True, round=True, handles=int(handled), tapered=not (wide or handled)))
    made.add(lathe([(0, 0), *profile, inner[0]], 28), _paint(rng, 0.35, outer))
    made.add(lathe([*inner, (0, wall)], 28), _paint(rng, 0.1, outer if rng.random() < 0.7 else None))
    if handled:
        spine = np.c_[radius * 0.9 + 0.032 * np.sin(_ARC), 0 * _ARC, height * (0.55 - 0.3 * np.cos(_ARC))]
        made.add(tube(spine, np.full(len(_ARC), 0.005), (0, 1, 0), 8), _paint(rng, 0, outer))
    return made


def _tool(rng: np.random.Generator) -> ProceduralObject:
    """A handle, a shaft, and perhaps a head or a second handle."""
    length, grip, thick = rng.uniform(0.11, 0.33), rng.uniform(0.3, 0.6), rng.uniform(0.006, 0.017)
    start, neck, end = (np.array([length * share, 0, thick]) for share in (0, grip, 1))
    handle, metal = _paint(rng, 0.5), _paint(rng, 0, np.full(3, rng.uniform(20, 190)))
    shaft, flat = thick * rng.uniform(0.25, 1), (None, rng.uniform(0.004, 0.01))[rng.choice(2)]
    made = ProceduralObject(Form(slender=True)).add(_rod(start, neck, thick, thick * rng.uniform(1.2, 2)), handle)
    made.add(_rod(neck - (0.015, 0, 0), end, shaft, flat), metal if rng.random() < 0.7 else handle)
    across = np.array([0, rng.uniform(0.012, 0.065), 0])
    if rng.random() < 0.15:  # a pen, which is all handle
        return ProceduralObject(Form(slender=True)).add(_rod(start, end * (0.5, 1, 1), thick), _paint(rng, 1))
    match rng.integers(6):
        case 0:
            made.add(_rod(end - across, end + across, thick), metal)
        case 1:
            made.add(_egg(rng.uniform(0.04, 0.09), across[1] + 0.015, 0.008) + end - (0.01, 0, 0.004), metal)
        case 2:
            made.form = Form()
            made.add(_rod(start + across * 1.5, neck + (0.02, 0, 0), thick), handle)
        case 3:
            made.form, ring = Form(), np.c_[np.cos(2 * _ARC), np.sin(2 * _ARC), 0 * _ARC] * 0.02
            for side in (-0.02, 0.02):
                made.add(tube(ring + start + (0, side, 0), np.full(len(ring), 0.005), (0, 0, 1), 8), handle)
    return made


def _toy(rng: np.random.Generator) -> ProceduralObject:
    """Several lumps, slabs and rods, each sunk into an earlier one."""
    made, scale, paints = ProceduralObject(Form()), rng.uniform(0.05, 0.24), [_paint(rng, 0.3) for _ in range(3)]
    for index in range(rng.integers(2, 8)):
        size = scale * rng.uniform((0.35, 0.2, 0.12), (1, 0.5, 0.45)) * (1.15 if index == 0 else rng.uniform(0.4, 1))
        rod = _rod(np.array([-size[0] / 2, 0, size[2] / 2]), np.array([size[0] / 2, 0, 0]), size[2] / 2)
        box = _box(*size, corner=size[1] * rng.uniform(0.1, 0.5))
        sheet = (_egg(*size), box, rod)[rng.integers(3)] - (0, 0, size[2] / 2)
        if index:
            host = made.parts[rng.integers(min(index, 2))][0].reshape(-1, 3)
            turn = Rotation.from_euler(
                "yz", [rng.choice([0, 0, 0, 90]), rng.choice([0, 90, rng.uniform(0, 360)])], True
            )
            sheet = (sheet + (size[0] * rng.uniform(0, 0.4), 0, 0)) @ turn.as_matrix().T
            sheet = sheet + 0.75 * host[rng.integers(len(host))] + 0.25 * host.mean(axis=0)
        made.add(sheet, paints[rng.choice([0, 0, 1, 2])])
    return made


def _figure(rng: np.random.Generator) -> ProceduralObject:
    """A rounded body on a flat base, with a head and perhaps limbs, mostly of one colour."""
    body, skin = rng.uniform(0.04, 0.11) * rng.uniform((1, 0.6, 0.5), (1.3, 1, 1.1)), _paint(rng, 0.1)
    made = ProceduralObject(Form()).add(
        np.maximum(_egg(*body, taper=rng.uniform(0, 0.3)), (-1, -1, 0.15 * body[2])), skin
    )
    head, lean = body.min() * rng.uniform(0.55, 1) * rng.uniform(0.9, 1.1, 3), rng.uniform(0, 1.1)
    middle = (body / 2 + head * rng.uniform(0.15, 0.4)) * (np.sin(lean) * 0.8, 0, np.cos(lean)) + (0, 0, body[2] / 2)
    made.add(_egg(*head) + middle - (0, 0, head[2] / 2), skin if rng.random() < 0.75 else _paint(rng))
    for _ in range(rng.integers(0, 6)):
        host, size = made.parts[rng.integers(2)][0].reshape(-1, 3), head * rng.uniform(0.2, 0.8, 3)
        at = np.maximum(host[rng.integers(len(host))] - (0, 0, size[2] / 2), (-1, -1, 0.15 * body[2]))
        made.add(_egg(*size) + at, skin if rng.random() < 0.6 else _paint(rng))
    return made
