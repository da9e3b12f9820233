"""Finds the supporting surface in one RGB-D picture of an unknown place, and what rises from it."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from scipy.ndimage import distance_transform_edt

from ...world.frame import Frame
from ..arrays import MAD_TO_SIGMA
from ..cameras.calibration import table_inverse_depth
from ..cameras.filtering import smoothed
from ..cameras.foreground import LOWEST

FLAT = 0.008  # metres from a plane that count as on it
FACING = 0.3  # the least cosine between a surface's normal and the way to the camera
OVERHANGING = 0.3  # a plane whose normal points further down the picture than this is a wall, seen from above
SHOWN = 0.08  # the least share of the picture, its middle counting most, that a surface takes up
SOLID = 0.1  # the most pixels that may be seen just under a surface, as a share of its own; more, and it is a heap
GAP, CELL = 0.3, 0.02  # metres: the widest thing that may part one surface in two, and the grid on which that is judged
EDGE = 0.015  # metres inside its edge within which what rises may be a wall
OVERHANG, TALLEST = 0.15, 0.5  # how far a thing may reach beyond the surface's edge, and above it
LEAST_NOISE = 0.001  # metres; single views were always noisy in training
UNSEEN_HEIGHT = 0.02  # taken for a thing that gives no depth at all
UNLIKE = 25  # the distance in CIELAB from which a colour is not the surface's; lightness counts half, for shadows
HOLE_CORE = 9  # pixels; a narrower hole is the shadow that an edge casts in the depth
_SAMPLE, _TRIES, _PLANES = 3000, 300, 4  # RANSAC's points and hypotheses, and the most planes that it looks for


@dataclass(frozen=True, eq=False)
class Surface:
    world_from_camera: np.ndarray
    """Into a frame whose z is the height above it. The origin is under the camera, and x is the picture's right."""
    outline: np.ndarray
    """The corners (n, 2) of the convex hull of what shows of it."""
    share: float
    """Of the picture, whose middle counts most."""
    noise: float
    """The deviation of its points' heights."""

    def beyond(self, points: np.ndarray) -> np.ndarray:
        """How far points (..., 3) are outside its outline, seen from above; negative within."""
        far = np.full(points.shape[:-1], -np.inf, np.float32)
        for start, end in zip(self.outline, np.roll(self.outline, -1, axis=0), strict=True):
            out = (end - start)[::-1] * (1, -1) / np.linalg.norm(end - start)
            far = np.maximum(far, (points[..., :2] - start) @ out.astype(np.float32))
        return far


def find_surface(frame: Frame) -> Surface | None:
    """The supporting plane, in a frame whose world is the camera. A table is preferred to the floor round it."""
    few, rng = frame.thinned(max(frame.depth.shape) // 160 or 1), np.random.default_rng(0)
    v, u = np.meshgrid(*(np.linspace(-1, 1, n) for n in few.depth.shape), indexing="ij")
    weights = np.exp(-2 * (u**2 + v**2)) * (few.depth > 0)
    left, found = weights.copy(), list[Surface]()
    for _ in range(_PLANES):
        if left.sum() <= SHOWN * weights.sum():
            break
        pose = _likeliest_plane(rng.choice(few.points.reshape(-1, 3), _SAMPLE, p=left.ravel() / left.sum()), rng)
        points = replace(few, world_from_camera=pose).points
        on = (np.abs(points[..., 2]) < FLAT) & (left > 0)
        left[on], whole = 0, _largest_component(points, on)
        if whole.sum() < 3:
            break
        outline = cv2.approxPolyDP(cv2.convexHull(points[whole][:, :2].astype(np.float32)), 0.003, closed=True)[:, 0]
        noise = MAD_TO_SIGMA * float(np.median(np.abs(points[whole][:, 2])))
        surface = Surface(pose, outline, float(weights[whole].sum() / weights.sum()), noise)
        under = (few.depth > 0) & (np.abs(points[..., 2] + 2 * FLAT + OVERHANG / 2) < OVERHANG / 2)
        if (
            surface.share > SHOWN
            and len(outline) > 2
            and (surface.beyond(points[under]) < 0).sum() < SOLID * whole.sum()
        ):
            found.append(surface)
    bearing = [each for each in found if not any(_gives_way(each, other) for other in found)]
    return max(bearing, key=lambda each: each.share, default=None)


def foreground_on(frame: Frame, surface: Surface) -> tuple[Frame, np.ndarray]:
    """The frame with its depth smoothed and its holes on things filled, and the pixels of what is on the surface."""
    frame = smoothed(frame, max(surface.noise, LEAST_NOISE))
    heights, beyond = frame.points[..., 2], surface.beyond(frame.points)
    high = (frame.depth > 0) & (heights > max(LOWEST, 4 * surface.noise))
    # What overhangs the edge belongs to a thing, unless it goes on and on as a wall does.
    _, pieces = cv2.connectedComponents((high & (beyond > -EDGE) & (beyond < 1.3 * OVERHANG)).view(np.uint8))
    endless = np.unique(pieces[high & ((beyond > OVERHANG) | (heights > TALLEST))])
    mask = high & (heights < TALLEST) & ((beyond <= -EDGE) | (pieces > 0) & ~np.isin(pieces, endless))
    return _with_holes_filled(frame, surface, mask)


def _likeliest_plane(points: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """`world_from_camera` for the plane that holds most of the points (n, 3), of those that could be level.

    This is RANSAC with all hypotheses tested at once. It takes 2 ms, where scikit-learn's would add half a second to
    `sayso see`, mostly for its import (benchmarks/libraries.py).
    """
    a, b, c = rng.choice(points := points.astype(float), (3, _TRIES))
    normals = np.cross(b - a, c - a)
    normals *= -np.sign((normals * a).sum(axis=1, keepdims=True)) / (np.linalg.norm(normals, axis=1)[:, None] + 1e-12)
    sight = -(normals * a).sum(axis=1) / np.linalg.norm(a, axis=1)
    unlevel = (normals[:, 2] > -FACING) & (normals[:, 1] > -0.9) | (normals[:, 1] > OVERHANGING) | (sight < 0.1)
    normals[unlevel] = (0, 0, -1)
    best = (np.abs(points @ normals.T - (a * normals).sum(axis=1)) < FLAT).sum(axis=0).argmax()
    up, middle = normals[best], a[best]
    for _ in range(3):
        flat = points[np.abs((points - middle) @ up) < FLAT]
        middle = flat.mean(axis=0)
        fitted = np.linalg.eigh((flat - middle).T @ (flat - middle))[1][:, 0]
        up = fitted * np.sign(fitted @ up) if abs(fitted @ up) > 0.98 else up
    right, pose = (np.eye(3)[0] - up[0] * up) / np.sqrt(1 - up[0] ** 2), np.eye(4)
    pose[:3, :3], pose[2, 3] = [right, np.cross(up, right), up], -middle @ up
    return pose


def _largest_component(points: np.ndarray, on: np.ndarray) -> np.ndarray:
    """Of the pixels `on` a plane, those of one surface: not the line where it cuts a wall, nor another table."""
    speckled = cv2.morphologyEx(on.view(np.uint8), cv2.MORPH_CLOSE, np.ones((2, 2), np.uint8), anchor=(0, 0))
    on = on & (cv2.morphologyEx(speckled, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8)) > 0)
    if not on.any():
        return on
    cells = ((points[on][:, :2] - np.median(points[on][:, :2], axis=0)).clip(-3, 3) / CELL).astype(int)
    cells = tuple((cells - cells.min(axis=0)).T)
    plan = np.zeros([each.max() + 1 for each in cells], np.uint8)
    plan[cells] = 1
    stretches = cv2.connectedComponents(cv2.dilate(plan, np.ones((round(GAP / CELL),) * 2, np.uint8)))[1][cells]
    on[on] = stretches == np.bincount(stretches).argmax()
    return on


def _gives_way(surface: Surface, other: Surface) -> bool:
    """Whether `surface` loses to a parallel one: it is the top of a thing on that, or the floor far below it."""
    own, others = surface.world_from_camera[2], other.world_from_camera[2]
    rise = others[3] - own[3]
    return bool(own[:3] @ others[:3] > 0.95 and (2 * FLAT < rise < 0.7 * TALLEST or rise < -0.7 * TALLEST))


def _with_holes_filled(frame: Frame, surface: Surface, mask: np.ndarray) -> tuple[Frame, np.ndarray]:
    """Dark and shiny things give no depth. Colour says how far they reach, and the nearest reading how high."""
    holes, inverse_depth = frame.depth == 0, table_inverse_depth(frame)
    over = (inverse_depth > 0) & (
        surface.beyond(replace(frame, depth=1 / np.maximum(inverse_depth, 0.1)).points) < -EDGE
    )
    bare = over & ~holes & ~mask
    if not (holes & over).any() or not bare.any():
        return frame, mask
    lab = cv2.cvtColor(frame.color.astype(np.float32) / 255, cv2.COLOR_RGB2Lab) * (0.5, 1, 1)
    unlike = np.linalg.norm(lab - np.median(lab[bare], axis=0), axis=2) > UNLIKE
    cores = cv2.erode((holes & over & unlike).view(np.uint8), np.ones((HOLE_CORE, HOLE_CORE), np.uint8)) > 0
    markers = np.select([mask | cores, ~holes | ~over], [2, 1], 0).astype(np.int32)
    sides = cv2.watershed(frame.color, markers)
    filled = holes & over & unlike & (cv2.dilate((sides == 2).view(np.uint8), np.ones((3, 3), np.uint8)) > 0)
    _, pieces = cv2.connectedComponents((mask | filled).view(np.uint8))
    nearest = tuple(np.asarray(distance_transform_edt(~mask, return_distances=False, return_indices=True)))
    heights = np.where(mask[nearest] & (pieces[nearest] == pieces), frame.points[..., 2][nearest], UNSEEN_HEIGHT)
    depth = (1 - heights / frame.world_from_camera[2, 3]) / np.maximum(inverse_depth, 0.1)
    return replace(frame, depth=np.where(filled, depth, frame.depth)), mask | filled
