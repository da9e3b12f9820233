"""Writes a mesh as Bullet's rasteriser can draw it: few enough triangles, with normals, and one texture at most."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ..meshes import rows
from .reading import Mesh

MAX_FACES = 20_000
"""Of a whole object."""
CREASE = math.cos(math.radians(35))  # a face that turns further than this from its neighbours is shaded flat
ATLAS, MAX_PATCH = 1024, 16  # pixels along a texture that is made from vertex colours, and along one face's part of it


def facing(mesh: Mesh) -> np.ndarray:
    """Each face's normal, scaled by twice its area."""
    a, b, c = mesh.vertices[mesh.faces].transpose(1, 0, 2)
    return np.cross(b - a, c - a)


def lightened(meshes: list[Mesh]) -> list[Mesh]:
    """With no more than `MAX_FACES` in all."""
    cell = math.sqrt(sum(np.linalg.norm(facing(mesh), axis=1).sum() for mesh in meshes) / MAX_FACES)
    light = meshes
    while sum(len(mesh.faces) for mesh in light) > MAX_FACES:
        cell *= 1.25
        light = [_clustered(mesh, cell) for mesh in meshes]
    return [mesh for mesh in light if len(mesh.faces)]


def mean_color(mesh: Mesh) -> np.ndarray:
    """From 0 to 1, by area."""
    colors = np.full((len(mesh.faces), 3), 255) if mesh.colors is None else mesh.colors[mesh.faces].mean(axis=1)
    if mesh.texture and mesh.uv is not None:
        columns, lines = (mesh.uv[mesh.faces].mean(axis=1) % 1 * np.subtract(mesh.texture.size, 1)).astype(int).T
        colors = np.asarray(mesh.texture)[::-1][lines, columns]
    return np.average(colors, axis=0, weights=np.linalg.norm(facing(mesh), axis=1) + 1e-20) / 255 * mesh.rgb


def write(mesh: Mesh, path: Path) -> None:
    """An OBJ file, and beside it any material and texture. `Mesh.rgb` is left to the URDF."""
    mesh, uv_index = (mesh, mesh.faces) if mesh.colors is None else _baked(mesh, mesh.colors)
    normals, normal_index = _normals(mesh)
    text = rows("v", mesh.vertices) + "".join(f"vn {x:.2f} {y:.2f} {z:.2f}\n" for x, y, z in normals.tolist())
    line, columns = "f {}//{} {}//{} {}//{}\n", [mesh.faces, normal_index]
    if mesh.texture and mesh.uv is not None:
        picture, material = path.with_suffix(".bmp"), path.with_suffix(".mtl")  # the quickest for Bullet to decode
        mesh.texture.save(picture)
        material.write_text(f"newmtl own\nKd 1 1 1\nmap_Kd {picture.name}\n")
        text += "".join(f"vt {u:.5f} {v:.5f}\n" for u, v in mesh.uv.tolist())
        text = f"mtllib {material.name}\n{text}usemtl own\n"
        line, columns = "f {}/{}/{} {}/{}/{} {}/{}/{}\n", [mesh.faces, uv_index, normal_index]
    corners = np.stack(columns, axis=2).reshape(len(mesh.faces), -1) + 1
    path.write_text(text + "".join(line.format(*face) for face in corners.tolist()))


def _groups(keys: np.ndarray) -> np.ndarray:
    """A number for each row, which equal rows share."""
    order = np.lexsort(keys.T)
    groups = np.empty(len(keys), int)
    groups[order] = np.r_[0, np.cumsum(np.diff(keys[order], axis=0).any(axis=1))]
    return groups


def _means(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    return np.stack([np.bincount(groups, column) for column in values.T], axis=1) / np.bincount(groups)[:, None]


def _clustered(mesh: Mesh, cell: float) -> Mesh:
    """The vertices in each cell of a grid drawn together. The two sides of a texture's seam keep their own `uv`."""
    cells = _groups(np.floor(mesh.vertices / cell))
    groups = cells
    if mesh.uv is not None:
        same = _groups(np.c_[mesh.vertices, mesh.uv])
        edges = mesh.faces[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)
        edges = same[edges[cells[edges[:, 0]] == cells[edges[:, 1]]]]
        graph = coo_array((np.ones(len(edges)), tuple(edges.T)), shape=(same.max() + 1,) * 2)
        groups = connected_components(graph, directed=False)[1][same]
    corners = cells[mesh.faces]
    faces = groups[mesh.faces[(corners != np.roll(corners, 1, axis=1)).all(axis=1)]]
    used, faces = np.unique(faces, return_inverse=True)
    vertices, uv, colors = (
        None if values is None else _means(values, groups)[used]
        for values in (_means(mesh.vertices, cells)[cells], mesh.uv, mesh.colors)
    )
    return replace(mesh, vertices=vertices, faces=faces.reshape(-1, 3), uv=uv, colors=colors)


def _baked(mesh: Mesh, colors: np.ndarray) -> tuple[Mesh, np.ndarray]:
    """Vertex colours as a texture, with a square patch for each face; and each corner's index into `uv`."""
    count = len(mesh.faces)
    side = math.ceil(math.sqrt(count))
    patch = min(ATLAS // side, MAX_PATCH)
    u, v = np.meshgrid(*[(np.arange(patch) - 0.5) / (patch - 2)] * 2)
    patches = np.zeros((side * side, patch, patch, 3))
    patches[:count] = np.einsum("kvu,fkc->fvuc", np.stack([1 - u - v, u, v]), colors[mesh.faces])
    pixels = patches.reshape(side, side, patch, patch, 3).swapaxes(1, 2).reshape(side * patch, -1, 3)
    origins = np.stack(np.divmod(np.arange(count), side)[::-1], axis=1) * patch
    uv = (origins[:, None] + [(1, 1), (patch - 1, 1), (1, patch - 1)]).reshape(-1, 2) / (side * patch)
    texture = Image.fromarray(pixels[::-1].clip(0, 255).astype(np.uint8))
    return replace(mesh, uv=uv, texture=texture), np.arange(3 * count).reshape(-1, 3)


def _normals(mesh: Mesh) -> tuple[np.ndarray, np.ndarray]:
    """Smooth but for creases; and each corner's index into them."""
    flat, places = facing(mesh), _groups(mesh.vertices.round(6))[mesh.faces]
    smooth = np.zeros((places.max() + 1, 3))
    np.add.at(smooth, places, flat[:, None])
    flat, smooth = (each / (np.linalg.norm(each, axis=1, keepdims=True) + 1e-30) for each in (flat, smooth))
    corners = np.where(
        (smooth[places] * flat[:, None]).sum(axis=2, keepdims=True) > CREASE, smooth[places], flat[:, None]
    )
    corners = corners.reshape(-1, 3).round(2)
    index = _groups(corners)
    return _means(corners, index), index.reshape(-1, 3)
