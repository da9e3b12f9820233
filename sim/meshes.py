"""Smooth meshes for looks and convex pieces for contact, from profiles."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True)
class Surface:
    """A sheet of points, shape (rings, around, 3). Seen from outside, rings go up and each runs anticlockwise."""

    grid: np.ndarray
    rgb: tuple[float, ...] | None = None
    """None for the object's own colour."""
    shade: float = 1.0

    def triangles(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Vertices, faces, and each face's normal scaled by twice its area."""
        rings, around, _ = self.grid.shape
        index = np.arange(rings * around).reshape(rings, around)
        a, b, c, d = index[:-1], np.roll(index[:-1], -1, 1), np.roll(index[1:], -1, 1), index[1:]
        faces = np.concatenate([np.stack([a, b, c], -1), np.stack([a, c, d], -1)]).reshape(-1, 3)
        vertices = self.grid.reshape(-1, 3)
        edges = vertices[faces[:, 1:]] - vertices[faces[:, :1]]
        return vertices, faces, np.cross(edges[:, 0], edges[:, 1])

    def spread(self, rng: np.random.Generator, spacing: float = 0.005) -> np.ndarray:
        vertices, faces, facing = self.triangles()
        areas = np.linalg.norm(facing, axis=1) / 2
        chosen = rng.choice(len(faces), int(areas.sum() / spacing**2) + 1, p=areas / areas.sum())
        return np.einsum("nk,nkd->nd", rng.dirichlet(np.ones(3), len(chosen)), vertices[faces[chosen]])

    def obj(self) -> str:
        vertices, faces, facing = self.triangles()
        normals = np.full_like(vertices, 1e-14)
        np.add.at(normals, faces, facing[:, None])
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)
        faces = faces[np.linalg.norm(facing, axis=1) > 1e-12] + 1
        corners = "".join(f"f {a}//{a} {b}//{b} {c}//{c}\n" for a, b, c in faces.tolist())
        return rows("v", vertices) + rows("vn", normals) + corners


def rows(tag: str, values: np.ndarray) -> str:
    return "".join(f"{tag} {x:.5f} {y:.5f} {z:.5f}\n" for x, y, z in values.tolist())


def circle(n: int = 32) -> np.ndarray:
    angles = np.linspace(0, 2 * np.pi, n, endpoint=False)
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)


def lathe(profile: ArrayLike, n: int = 32) -> np.ndarray:
    """Spin (radius, height) pairs about z."""
    return np.array([np.c_[circle(n) * radius, np.full(n, z)] for radius, z in np.asarray(profile)])


def slab(half: ArrayLike, corner: float, profile: ArrayLike, steps: int = 4) -> np.ndarray:
    """Rounded rectangles of half-sizes `half`, one for each (inset, height) pair. A large inset closes the sheet."""
    angles = np.concatenate([np.linspace(0, np.pi / 2, steps) + quarter * np.pi / 2 for quarter in range(4)])
    signs = np.repeat([[1, 1], [-1, 1], [-1, -1], [1, -1]], steps, axis=0)
    rings = []
    for inset, z in np.asarray(profile):
        reach, radius = np.maximum(np.asarray(half) - inset, 0), max(corner - inset, 0)
        xy = signs * (reach - radius) + radius * np.stack([np.cos(angles), np.sin(angles)], axis=1)
        rings.append(np.c_[xy, np.full(len(xy), z)])
    return np.array(rings)


def tube(spine: np.ndarray, radii: ArrayLike, normal: ArrayLike, n: int = 12) -> np.ndarray:
    """Circles along a curve (m, 3) that lies in the plane with this normal."""
    along = np.gradient(spine, axis=0)
    side = np.cross(along / np.linalg.norm(along, axis=1, keepdims=True), np.asarray(normal))
    ring = circle(n)[None, :, :1] * np.asarray(normal) + circle(n)[None, :, 1:] * side[:, None]
    return spine[:, None] + ring * np.asarray(radii)[:, None, None]


def crisp(profile: ArrayLike) -> np.ndarray:
    """Double each point of a profile, so that shading breaks there."""
    return np.repeat(np.asarray(profile), 2, axis=0)


def staves(outer: np.ndarray, inner: np.ndarray) -> list[np.ndarray]:
    """Cut the wall between two sheets of one shape into convex pieces."""
    both = np.stack([outer, inner], axis=2)
    pairs = np.concatenate([both, np.roll(both, -1, axis=1)], axis=2)
    return list(np.concatenate([pairs[:-1], pairs[1:]], axis=2).reshape(-1, 8, 3))
