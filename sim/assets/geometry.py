"""What follows from a mesh's shape alone: points on it, convex pieces to collide with, its hollow, whether it rolls."""

from dataclasses import dataclass

import cv2
import numpy as np
import trimesh
from scipy import ndimage
from scipy.spatial import ConvexHull

from .reading import Mesh

SAMPLES = 200_000
DENT = 0.002  # metres: a shape with no deeper dent collides as its convex hull
MAX_HULLS, MAX_VESSEL_HULLS = 12, 40
VOXELS = 100_000
MAP_CELLS = 64  # along the height map in which a hollow is sought
MIN_DEPTH, MIN_RADIUS, MIN_SHARE = 0.01, 0.01, 0.25  # of a hollow: metres, metres, and its part of the outline
ROUNDNESS = 0.75  # how much of the circle round it an outline fills; a square fills 0.64
DIRECTIONS = np.array(trimesh.creation.icosphere(2).vertices)


@dataclass(frozen=True, eq=False)
class Cavity:
    """Where water would stand in an upright vessel."""

    mouth: np.ndarray
    """Its outline at the rim, shape (n, 3)."""
    floor: np.ndarray
    """The middle of its floor."""
    radius: float
    """Of the room just above the floor."""

    @property
    def depth(self) -> float:
        return float(self.mouth[0, 2] - self.floor[2])


def joined(meshes: list[Mesh]) -> trimesh.Trimesh:
    starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)])
    faces = np.vstack([mesh.faces + start for mesh, start in zip(meshes, starts, strict=False)])
    return trimesh.Trimesh(np.vstack([mesh.vertices for mesh in meshes]), faces)


def sampled(mesh: trimesh.Trimesh, count: int = SAMPLES) -> np.ndarray:
    """Points on its surface and the normals there, shape (count, 6)."""
    points, faces = trimesh.sample.sample_surface(mesh, count, seed=0)[:2]
    return np.c_[points, mesh.face_normals[faces]]


def thinned(samples: np.ndarray, spacing: float, most: int) -> tuple[np.ndarray, float]:
    """One for each cell of a grid, which is widened until they are no more than `most`; and the cell's side."""
    while True:
        cells = ((samples[:, :3] - samples[:, :3].min(axis=0)) / spacing).astype(int)
        kept = np.unique(np.ravel_multi_index(tuple(cells.T), cells.max(axis=0) + 1), return_index=True)[1]
        if len(kept) <= most:
            return samples[kept], spacing
        spacing *= 1.02 * np.sqrt(len(kept) / most)


def extremes(points: np.ndarray) -> np.ndarray:
    """The furthest in each of many directions: the corners of a light convex hull, and of the exact box."""
    stretched = DIRECTIONS / np.maximum(np.ptp(points, axis=0), DENT)  # so that broad faces keep their shape
    chosen = np.unique([(points @ way).argmax() for way in np.vstack([stretched, np.eye(3), -np.eye(3)])])
    return points[np.resize(chosen, max(len(chosen), 4))]


def convex_pieces(mesh: trimesh.Trimesh, most: int = MAX_HULLS) -> list[np.ndarray]:
    """The corners of each."""
    parts = list(mesh.split(only_watertight=False, repair=False)) if 1 < mesh.body_count <= most else []
    for whole in ([mesh], parts):
        if whole and all(map(_is_convex, whole)):
            return [extremes(np.array(part.vertices)) for part in whole]
    options = {"maxRecursionDepth": 7, "maxNumVerticesPerCH": 32, "minimumVolumePercentErrorAllowed": 3}
    pieces = trimesh.decomposition.convex_decomposition(
        mesh, maxConvexHulls=most, resolution=VOXELS, asyncACD=False, **options
    )
    hulls, bottom = [np.clip(piece["vertices"], *mesh.bounds) for piece in pieces], mesh.bounds[0, 2]
    for hull in hulls:  # voxels leave the underside uneven, and a bottle would fall over
        hull[hull[:, 2] < bottom + DENT, 2] = bottom
    return hulls or [extremes(np.array(mesh.vertices))]


def solid(hulls: list[np.ndarray]) -> trimesh.Trimesh:
    """Convex pieces as one mesh. Its faces may face either way."""
    return joined([Mesh(hull, _hull(hull).simplices) for hull in hulls])


def centre_of_mass(hulls: list[np.ndarray]) -> np.ndarray:
    """At an even density."""
    cones = np.concatenate([np.insert(hull[_hull(hull).simplices], 0, hull.mean(axis=0), axis=1) for hull in hulls])
    volumes = np.abs(np.linalg.det(cones[:, 1:] - cones[:, :1])) + 1e-20
    return np.average(cones.mean(axis=1), axis=0, weights=volumes)


def cavity(points: np.ndarray) -> Cavity | None:
    """The largest pool that rain would leave on a dense sample of a surface, if it is large enough to put things in."""
    low, cell = points.min(axis=0), max(np.ptp(points[:, :2], axis=0).max(), DENT) / MAP_CELLS
    cells = ((points[:, :2] - low[:2]) / cell).astype(int) + 1
    heights = np.full(cells.max(axis=0) + 2, -1.0)
    np.maximum.at(heights, tuple(cells.T), points[:, 2] - low[2])
    heights[1:-1, 1:-1] = ndimage.grey_closing(heights, 3)[1:-1, 1:-1]  # a cell that no point fell in is no leak
    level = np.where(heights < 0, heights, heights.max())
    while (lower := np.maximum(ndimage.grey_erosion(level, 3), heights)).sum() < level.sum():
        level = lower
    count, labels = cv2.connectedComponents((level > heights).astype(np.uint8), connectivity=4)
    if count == 1:
        return None
    pool = labels == np.bincount(labels[labels > 0]).argmax()
    depths = np.where(pool, level - heights, 0)
    room = np.asarray(ndimage.distance_transform_edt(depths > depths.max() * 2 / 3))
    if depths.max() < MIN_DEPTH or room.max() * cell < MIN_RADIUS or pool.sum() < MIN_SHARE * (heights >= 0).sum():
        return None
    middle = np.argwhere(room == room.max()).mean(axis=0)
    outline = cv2.approxPolyDP(cv2.convexHull(np.argwhere(pool).astype(np.int32)), 1, True)[:, 0]
    mouth = np.c_[(outline - 0.5) * cell, np.full(len(outline), level[pool].max())] + low
    return Cavity(mouth, np.r_[(middle - 0.5) * cell, heights[pool].min()] + low, float(room.max() * cell))


def rolling_radius(points: np.ndarray) -> float:
    """Its radius about a principal axis along which it looks round, or 0 if there is none."""
    axes = np.linalg.eigh(np.cov(points.T))[1]
    for plane in ([0, 1], [0, 2], [1, 2]):
        outline = cv2.convexHull((points @ axes[:, plane] * 1000).astype(np.float32))
        radius = cv2.minEnclosingCircle(outline)[1]
        if cv2.contourArea(outline) > ROUNDNESS * np.pi * radius**2:
            return radius / 1000
    return 0.0


def _hull(points: np.ndarray) -> ConvexHull:
    """Also of four or more points that lie in a plane."""
    return ConvexHull(points, qhull_options="QJ")


def _is_convex(mesh: trimesh.Trimesh) -> bool:
    planes = _hull(extremes(np.array(mesh.vertices))).equations
    return bool((sampled(mesh, 3000)[:, :3] @ planes[:, :3].T + planes[:, 3]).max(axis=1).min() > -DENT)
