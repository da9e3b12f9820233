"""Writes a shape as the URDF and OBJ files that Bullet loads."""

from pathlib import Path
from xml.sax.saxutils import quoteattr

import numpy as np

from .kinds import Shape
from .meshes import rows

MARGIN = 0.001  # Bullet pads every convex hull by this much


def write(shape: Shape, size: np.ndarray, centre: np.ndarray, mass: float, rgb: np.ndarray, stem: Path) -> Path:
    """`centre` is the centre of mass. The files' names begin with `stem`."""
    text = f'<link name="body">{_link(shape, size, centre, mass, rgb, stem)}</link>'
    if (slider := shape.slider) and slider.shape.centre is not None:
        link = _link(slider.shape, size, slider.shape.centre, mass, rgb, stem.with_name(f"{stem.name}-slider"))
        text += (
            f'<link name="slider">{link}</link><joint name="slide" type="prismatic"><parent link="body"/>'
            f'<child link="slider"/><axis xyz="{_words(np.array(slider.axis))}"/>'
            f'<limit lower="0" upper="{slider.travel}" effort="100" velocity="1"/></joint>'
        )
    stem.with_suffix(".urdf").write_text(f'<robot name="thing">{text}</robot>')
    return stem.with_suffix(".urdf")


def inertial(centre: np.ndarray, mass: float, moments: np.ndarray) -> str:
    inertia = '<inertia ixx="{}" iyy="{}" izz="{}" ixy="0" ixz="0" iyz="0"/>'.format(*moments)
    return f'<inertial><origin xyz="{_words(centre)}"/><mass value="{mass}"/>{inertia}</inertial>'


def visual(mesh: Path, rgb: np.ndarray) -> str:
    rgba = " ".join(f"{value:.3f}" for value in rgb)
    return f'<visual>{_geometry(mesh)}<material name="{mesh.stem}"><color rgba="{rgba} 1"/></material></visual>'


def collision(hulls: Path) -> str:
    return f"<collision>{_geometry(hulls)}</collision>"


def _geometry(mesh: Path) -> str:
    return f"<geometry><mesh filename={quoteattr(str(mesh))}/></geometry>"


def _link(shape: Shape, size: np.ndarray, centre: np.ndarray, mass: float, rgb: np.ndarray, stem: Path) -> str:
    origin = f'<origin xyz="{_words(centre)}"/>'
    parts = [inertial(centre, mass, mass / 10 * (np.sum(size**2) - size**2))]
    for index, surface in enumerate(shape.surfaces):
        path = stem.with_name(f"{stem.name}-{index}.obj")
        path.write_text(surface.obj())
        parts.append(visual(Path(path.name), np.array(surface.rgb or rgb) * surface.shade))
    if not shape.hulls:
        parts.append(f'<collision>{origin}<geometry><sphere radius="{size[2] / 2}"/></geometry></collision>')
    elif shape.boxes:
        parts += [_box(hull.mean(axis=0), np.ptp(hull, axis=0)) for hull in shape.hulls]
    elif len(shape.hulls) == 1 and len(shape.hulls[0]) == 8:
        parts.append(_box(centre, size))
    else:
        stem.with_suffix(".obj").write_text(hulls_obj(shape.hulls, size))
        parts.append(collision(Path(f"{stem.name}.obj")))
    return "".join(parts)


def _box(middle: np.ndarray, size: np.ndarray) -> str:
    return f'<collision><origin xyz="{_words(middle)}"/><geometry><box size="{_words(size)}"/></geometry></collision>'


def _words(vector: np.ndarray) -> str:
    return " ".join(map(str, vector.tolist()))


def hulls_obj(hulls: list[np.ndarray], size: np.ndarray) -> str:
    """An OBJ file with one group for each convex piece, drawn in by the margin. Its faces only list the points."""
    text, first = [], 1
    for index, hull in enumerate(hulls):
        points = hull * (1 - 2 * MARGIN / size) + (0, 0, MARGIN)
        faces = "".join(f"f {first} {first + i} {first + i + 1}\n" for i in range(1, len(points) - 1))
        text.append(f"o piece{index}\n{rows('v', points)}{faces}")
        first += len(points)
    return "".join(text)
