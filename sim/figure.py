"""Any body of a physics world as triangles and poses, for a viewer to draw."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import trimesh
from numpy.typing import ArrayLike

from ..robot.description import Description
from ..robot.protocol import State
from .engine import Client, bullet, rotation_matrix
from .world import World

HEAVY, CELLS = 4000, 45
"""A surface with so many triangles is redrawn on a grid so many cells long, for browsers with no GPU."""
RIGID = 1
"""A body in maximal coordinates. PyBullet garbles its inertial frame, so its frame is taken at its centre of mass."""

Pose = tuple[tuple[float, float, float], tuple[float, float, float, float]]
"""A position, and a quaternion as (x, y, z, w)."""


@dataclass(frozen=True, eq=False)
class Piece:
    """A surface of one colour."""

    vertices: np.ndarray
    faces: np.ndarray
    rgb: np.ndarray
    """From 0 to 1."""
    shape: int = 0
    """Which of its body's visual shapes it belongs to."""


def pieces(client: Client, body: int, centre: ArrayLike = 0) -> dict[int, list[Piece]]:
    """What each link looks like, in its own frame. The base is link -1. `centre` is `Body.centre`."""
    links: dict[int, list[Piece]] = {}
    for index, shape in enumerate(client.getVisualShapeData(body)):
        link, geometry, size, file, position, orientation, rgba = shape[1:8]
        turn = rotation_matrix(orientation)
        for piece in _shape(geometry, size, Path(file.decode())) if rgba[3] else ():
            vertices = piece.vertices @ turn.T + np.subtract(position, centre)
            links.setdefault(link, []).append(Piece(vertices, piece.faces, piece.rgb * rgba[:3], index))
    return links


def poses(client: Client, body: int) -> dict[int, Pose]:
    """Where each link's frame is in the world."""
    base, dynamics = client.getBasePositionAndOrientation(body), client.getDynamicsInfo(body, -1)
    if dynamics[10] != RIGID:
        base = bullet.multiplyTransforms(*base, *bullet.invertTransform(*dynamics[3:5]))
    links = range(client.getNumJoints(body))
    states = client.getLinkStates(body, links, computeForwardKinematics=True) if links else ()
    return {-1: base} | {link: state[4:6] for link, state in enumerate(states)}


def pose_arm(world: World, description: Description, state: State) -> None:
    """Set the arm of a world that is only looked at."""
    fingers, angles = description.gripper.joints, dict(zip(description.joints, state.joints, strict=True))
    world.set_joints(angles | dict.fromkeys(fingers, state.opening / len(fingers)))


def _shape(geometry: int, size: tuple[float, float, float], file: Path) -> list[Piece]:
    match geometry:
        case bullet.GEOM_MESH if file.is_file():
            return [Piece(p.vertices * size, p.faces, p.rgb) for p in _read(file, file.stat().st_mtime_ns)]
        case bullet.GEOM_BOX:
            mesh = trimesh.creation.box(size)
        case bullet.GEOM_SPHERE:
            mesh = trimesh.creation.icosphere(2, size[0])
        case bullet.GEOM_CYLINDER:
            mesh = trimesh.creation.cylinder(size[1], size[0])
        case bullet.GEOM_CAPSULE:
            mesh = trimesh.creation.capsule(size[0], size[1])
        case _:
            return []
    if geometry in (bullet.GEOM_BOX, bullet.GEOM_CYLINDER):
        mesh.unmerge_vertices()  # so that the edges are shaded as edges
    return [Piece(mesh.vertices, mesh.faces, np.ones(3))]


@lru_cache(64)
def _read(file: Path, version: int) -> list[Piece]:
    meshes: list[Any] = trimesh.load_scene(file, process=False).dump()
    return [
        Piece(*_lightened(np.array(mesh.vertices), np.array(mesh.faces)), _own_color(mesh.visual)) for mesh in meshes
    ]


def _lightened(vertices: np.ndarray, faces: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A heavy mesh with the vertices in each cell of a grid drawn together."""
    if len(faces) < HEAVY:
        return vertices, faces
    cells = np.round(vertices * CELLS / np.ptp(vertices, axis=0).max()).astype(int)
    cell = np.unique(cells, axis=0, return_inverse=True)[1].ravel()
    middles = np.stack([np.bincount(cell, axis) for axis in vertices.T], axis=1) / np.bincount(cell)[:, None]
    faces = cell[faces]
    return middles, faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]


def _own_color(visual: Any) -> np.ndarray:
    """The mean colour that a mesh file's material gives its surface, or white."""
    material = getattr(visual, "material", None)
    if material is None or not material.kwargs:  # trimesh's gray stand-in
        return np.ones(3)
    texels = material.to_color(visual.uv)
    return (material.main_color if texels is None else texels.mean(axis=0))[:3] / 255
