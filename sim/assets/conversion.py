"""Turns a user's mesh or URDF into a folder of plain files, and what the simulator needs to know of its shape."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import trimesh
from trimesh.transformations import euler_matrix

from ...errors import BadInput
from .. import urdf
from ..scene import Item
from . import geometry, visuals
from .geometry import Cavity
from .links import Drawing, read_urdf
from .reading import Mesh, Sources, read_mesh

SHORTEST, LONGEST = 0.002, 0.6  # metres, along an object's longest side
MASS = 0.1  # kilograms, if its file gives none
MAX_POINTS, MAX_SKIN, SPACING = 2500, 10_000, 0.002
ASTRAY = 0.002  # metres by which a URDF's collision shapes may miss the outside of what it draws
UPRIGHT = {"x": (0, -90), "y": (90, 0), "z": (0, 0), "-x": (0, 90), "-y": (-90, 0), "-z": (180, 0)}  # roll and pitch
HULLS, SHAPE = "hulls.obj", "shape.npz"


@dataclass(frozen=True, eq=False)
class Asset:
    """A converted object. Its origin is under the middle of its box, and z is up."""

    folder: Path
    points: np.ndarray
    """Its extremes, and points spread over its surface about `spacing` apart."""
    spacing: float
    skin: np.ndarray
    """More points, each with its normal, shape (n, 6)."""
    foot: float
    """The height of the lowest point that collides."""
    centre: np.ndarray
    """Of mass."""
    mass: float
    """0 if it is fixed in place."""
    rolling_radius: float
    rgbs: np.ndarray
    """The colour of each visual mesh, which multiplies its texture."""
    mean_rgb: np.ndarray
    cavity: Cavity | None

    @classmethod
    def read(cls, folder: Path) -> "Asset":
        with np.load(folder / SHAPE) as file:
            values: dict[str, Any] = {key: file[key] if file[key].ndim else float(file[key]) for key in file}
        hollow = {key: values.pop(key) for key in ("mouth", "floor", "radius") if key in values}
        return cls(folder, **values, cavity=Cavity(**hollow) if hollow else None)

    def visual(self, index: int) -> Path:
        return self.folder / f"{index}.obj"


def convert(path: Path, item: Item, sources: Sources, folder: Path) -> None:
    """Write what `Asset.read` reads."""
    drawn = read_urdf(path, sources) if item.urdf else Drawing(read_mesh(path, sources), [])
    drawn = _placed(drawn, item, path)
    whole, light = geometry.joined(drawn.visuals), visuals.lightened(_merged(drawn.visuals))
    if not light or whole.area < SHORTEST**2:
        raise BadInput(f"{path} has no surface to speak of")
    samples = geometry.sampled(whole)
    cavity = geometry.cavity(samples[:, :3])
    hulls = _hulls(drawn.collisions, geometry.joined(light), cavity)
    corners = np.vstack(hulls)
    (folder / HULLS).write_text(urdf.hulls_obj(hulls, np.maximum(np.ptp(corners, axis=0), 3 * urdf.MARGIN)))
    for index, mesh in enumerate(light):
        visuals.write(mesh, folder / f"{index}.obj")
    points, spacing = geometry.thinned(samples, SPACING, MAX_POINTS)
    areas = [np.linalg.norm(visuals.facing(mesh), axis=1).sum() for mesh in light]
    np.savez(
        folder / SHAPE,
        points=np.vstack([geometry.extremes(np.array(whole.vertices)), points[:, :3]]),
        spacing=spacing,
        skin=geometry.thinned(samples, SPACING, MAX_SKIN)[0],
        foot=corners[:, 2].min(),
        centre=geometry.centre_of_mass(hulls) if drawn.centre is None else drawn.centre,
        mass=MASS if drawn.mass is None else drawn.mass,
        rolling_radius=geometry.rolling_radius(points[:, :3]),
        rgbs=np.array([mesh.rgb for mesh in light]),
        mean_rgb=np.average([visuals.mean_color(mesh) for mesh in light], axis=0, weights=areas),
        **(vars(cavity) if cavity else {}),
    )


def _placed(drawn: Drawing, item: Item, path: Path) -> Drawing:
    """Turned upright, scaled, and moved to the origin."""
    roll, pitch = np.radians(UPRIGHT[item.up])
    turn = euler_matrix(roll, pitch, 0).round()
    points = np.vstack([mesh.vertices[np.unique(mesh.faces)] for mesh in drawn.visuals]) @ turn[:3, :3].T
    low, extent = points.min(axis=0), np.ptp(points, axis=0)
    scale = np.divide(item.size, extent, out=np.ones(3), where=extent > 0) if item.size else np.full(3, item.scale)
    if not SHORTEST <= (length := (extent * scale).max()) <= LONGEST:
        raise BadInput(f"{path} is {length:.3g} m long. Save it in metres, or give it a `size` or a `scale`")
    move = np.diag([*scale, 1])
    move[:3, 3] = -(low + extent * (0.5, 0.5, 0)) * scale
    move = move @ turn
    return replace(
        drawn,
        visuals=[mesh.transformed(move) for mesh in drawn.visuals],
        collisions=[[mesh.transformed(move) for mesh in shape] for shape in drawn.collisions],
        centre=None if drawn.centre is None else move[:3, :3] @ drawn.centre + move[:3, 3],
    )


def _merged(meshes: list[Mesh]) -> list[Mesh]:
    """Those of one plain colour as one."""
    plain: dict[tuple[float, ...], list[Mesh]] = {}
    for mesh in meshes:
        if mesh.texture is None and mesh.colors is None:
            plain.setdefault(mesh.rgb, []).append(mesh)
    wholes = {rgb: geometry.joined(alike) for rgb, alike in plain.items()}
    painted = [mesh for mesh in meshes if mesh.texture is not None or mesh.colors is not None]
    return painted + [Mesh(np.array(whole.vertices), np.array(whole.faces), rgb) for rgb, whole in wholes.items()]


def _hulls(collisions: list[list[Mesh]], drawn: trimesh.Trimesh, cavity: Cavity | None) -> list[np.ndarray]:
    """A URDF's collision shapes, unless they stray from what is drawn or fill its hollow. Otherwise what is drawn."""
    most = geometry.MAX_VESSEL_HULLS if cavity else geometry.MAX_HULLS
    shapes = [shape for shape in map(geometry.joined, collisions) if shape.area > 0]
    reaches = [(mesh.vertices @ geometry.DIRECTIONS.T).max(axis=0) for mesh in (drawn, *shapes)]
    if shapes and np.abs(np.max(reaches[1:], axis=0) - reaches[0]).max() <= ASTRAY:
        hulls = [hull for shape in shapes for hull in geometry.convex_pieces(shape, most)]
        kept = cavity and geometry.cavity(geometry.sampled(geometry.solid(hulls))[:, :3])
        if not cavity or (kept and kept.depth > 0.9 * cavity.depth and kept.radius > 0.9 * cavity.radius):
            return hulls
    return geometry.convex_pieces(drawn, most)
