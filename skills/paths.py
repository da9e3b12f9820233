"""The path planner: a straight line if that is clear, and otherwise the descent of a cost over voxels, pulled taut.

A path is rows (x, y, z, yaw, tilt). Where an end lies under the floor of its maps, the path goes straight up from it or
comes straight down on it. The skills' samplers check those last centimetres, far more finely than this could.
"""

from collections.abc import Callable
from functools import cache, cached_property

import numpy as np
from scipy.ndimage import gaussian_filter
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from ..robot.description import Description
from ..robot.kinematics import Kinematics
from .maps import Maps
from .skill import Infeasible

SHAPE = (31, 25, 14)  # voxels, over the workspace and between the least and the greatest height allowed
CORNER = 0.012  # more room in the voxel map, for what a step between two voxels cuts off
STEP = np.array([0.01, 0.01, 0.01, 5, 10])  # between the poses at which a line is checked
SWEEP = 30  # degrees between the yaws for which the voxel map leaves room
WALL, DEPTH, SHYNESS = 50.0, 2000.0, 3.0  # costs: of a blocked voxel, of each metre under the floor, and of nearness
LINK = 0.6  # a link's radius, as a share of the robot's girth
RINGS = np.arange(0.05, 1.5, 0.05)  # distances from the base, as shares of its reach, at which the arm is tabulated
TOLERANCE = 0.002

Joints = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]


class Planner:
    """`joints` gives the angles for rows, and whether each is reached."""

    def __init__(self, description: Description, kinematics: Kinematics, joints: Joints) -> None:
        self._description, self._kinematics, self._joints = description, kinematics, joints
        self._low, self._high = np.array(description.workspace).T

    def plan(self, maps: Maps, start: np.ndarray, end: np.ndarray) -> np.ndarray | Infeasible:
        """The corners of a path, from `start` itself to `end` or, if that is above the ceiling, to under it."""
        end = np.r_[end[:2], min(end[2], maps.ceiling), end[3:]]
        if objection := maps.objection(end[None]):
            return objection
        if (occupied := maps.occupied(end[None])).any():
            return maps.blocked(occupied)
        if maps.lowest > min(maps.ceiling, self._high[2]):
            return Infeasible("there is no height at which I may carry it")
        ends = np.array([start, end])
        if np.abs(end - start)[[0, 1, 3]].max() < 1e-3:
            return ends
        ends[:, 2] = np.maximum(np.minimum(ends[:, 2], maps.ceiling), maps.floor(ends))
        path = _faced(maps, ends)
        fault, met = self._check(maps, path)
        shunned = np.zeros_like(met)
        while fault:
            shunned |= met
            path = _faced(maps, _taut(maps, self._descend(maps, ends, shunned), self._clear_of(maps, shunned)))
            fault, met = self._check(maps, path)
            if fault and not (met & ~shunned).any():
                return fault
        path = np.vstack([start, path, end])
        return path[np.r_[True, np.abs(np.diff(path, axis=0)).max(axis=1) > 1e-6]]

    def _check(self, maps: Maps, path: np.ndarray) -> tuple[Infeasible | None, np.ndarray]:
        """What is wrong with a path, if anything, and which obstacles the arm's links meet along it."""
        poses, met = along(path), np.zeros(len(maps.zones), bool)
        if (under := maps.floors(poses) > np.minimum(poses[:, 2:3], maps.ceiling) + TOLERANCE).any():
            return maps.blocked(under.any(axis=0)), met
        joints, reached = self._joints(np.vstack([path, along(path, STEP * 6)]))
        if not reached[1 : len(path)].all() or path[:, 2].max() > self._high[2]:
            return Infeasible("the way there is out of reach"), met
        touched = maps.obstacles.touched(self._links(joints[reached]), LINK * self._description.girth)
        met = touched.any(axis=0) & ~touched[0]
        return maps.blocked(met) if met.any() else None, met

    def _descend(self, maps: Maps, ends: np.ndarray, shunned: np.ndarray) -> np.ndarray:
        """The cheapest chain of voxels between the ends. Blocked ones are only dear, so that a failure has a cause."""
        low = np.r_[self._low[:2], maps.lowest]
        pitch = (np.r_[self._high[:2], min(maps.ceiling, self._high[2])] - low + 1e-6) / np.subtract(SHAPE, 1)
        voxels = low + np.moveaxis(np.indices(SHAPE), 0, -1) * pitch
        places = np.vstack([voxels[:, :, 0].reshape(-1, 3), ends[:, :3]])
        yaws = np.r_[ends[:, 3], maps.yaws(places)]
        least, most = np.nanmin(yaws), min(np.nanmax(yaws), np.nanmin(yaws) + 360)
        sweep = np.linspace(least, most, int(np.ceil((most - least) / SWEEP)) + 1)
        floor = np.max([maps.floor(np.c_[places, np.full(len(places), yaw)], CORNER) for yaw in sweep], axis=0)
        depth = np.maximum(floor[:-2].reshape(*SHAPE[:2], 1) - voxels[..., 2], 0)
        blocked = (depth > 0) | ~self._clear_of(maps, shunned)(voxels.reshape(-1, 3)).reshape(SHAPE)
        cost = 1 + WALL * blocked + DEPTH * depth + SHYNESS * gaussian_filter(blocked.astype(float), 1)
        raised = ends.copy()
        raised[:, 2] = np.maximum(ends[:, 2], np.minimum(floor[-2:], low[2] + pitch[2] * (SHAPE[2] - 1)))
        cells = np.clip(np.rint((raised[:, :3] - low) / pitch).astype(int), 0, np.subtract(SHAPE, 1))
        first, last = np.ravel_multi_index(tuple(cells.T), SHAPE)
        starts, neighbours, ways, steps = _lattice()
        weights = np.linalg.norm(steps * pitch, axis=1)[ways] * cost.ravel()[neighbours]
        _, onward = dijkstra(csr_array((weights, neighbours, starts)), indices=last, return_predecessors=True)
        chain = [first]
        while chain[-1] != last:
            chain.append(onward[chain[-1]])
        points = np.vstack([raised[0, :3], voxels.reshape(-1, 3)[chain[1:-1]], raised[1, :3]])
        return np.vstack([ends[0], _turning(maps, points, ends), ends[1]])

    def _clear_of(self, maps: Maps, shunned: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
        """By the table: whether the arm gets its hand to points (n, 3 or more) with its links off those obstacles."""
        reached, links = self._table
        base, reach = complex(*self._description.base[:2]), self._description.reach

        def clear(points: np.ndarray) -> np.ndarray:
            out = points[:, :2] @ [1, 1j] - base
            ring = np.minimum(np.searchsorted(RINGS * reach, np.abs(out)), len(RINGS) - 1)
            level = np.clip(np.rint(points[:, 2] / self._high[2] * (SHAPE[2] - 1)).astype(int), 0, SHAPE[2] - 1)
            free = reached[ring, level]
            if shunned.any():
                xy = base + (links[ring, level, :, :2] @ [1, 1j]) * np.exp(1j * np.angle(out))[:, None]
                balls = np.stack([xy.real, xy.imag, links[ring, level, :, 2]], axis=2)
                free &= ~maps.obstacles.only(shunned).touched(balls, self._description.girth).any(axis=1)
            return free

        return clear

    @cached_property
    def _table(self) -> tuple[np.ndarray, np.ndarray]:
        """By ring and height: whether the hand gets there, and where the links are, as if the arm faced along x."""
        base, facing = complex(*self._description.base[:2]), np.exp(1j * np.radians(self._description.base_yaw))
        out, z = np.meshgrid(RINGS * self._description.reach, np.linspace(0, self._high[2], SHAPE[2]), indexing="ij")
        xy = base + out.ravel() * facing
        joints, reached = self._joints(np.c_[xy.real, xy.imag, z.ravel(), np.zeros(z.size)])
        links = self._links(joints)
        xy = (links[..., :2] @ [1, 1j] - base) / facing
        return reached.reshape(z.shape), np.stack([xy.real, xy.imag, links[..., 2]], axis=2).reshape(*z.shape, -1, 3)

    def _links(self, joints: np.ndarray) -> np.ndarray:
        """Points (n, k, 3) along the arm, from its first joint to the last but one. The rest is part of the hand."""
        bones = np.array([self._kinematics.skeleton(each)[:-2] for each in joints])
        between = [bones[:, :-1] * (1 - share) + bones[:, 1:] * share for share in (0.25, 0.5, 0.75, 1)]
        return np.concatenate(between, axis=1)


def along(path: np.ndarray, step: np.ndarray = STEP) -> np.ndarray:
    """Poses along a path, its corners among them, no further apart in any column than `step`."""
    counts = (np.abs(np.diff(path, axis=0)) / step).max(axis=1).astype(int) + 1
    return np.vstack([path[:1], *(np.linspace(path[k], path[k + 1], n + 1)[1:] for k, n in enumerate(counts))])


def lengths(poses: np.ndarray) -> np.ndarray:
    """How far the tool point has gone at each pose."""
    return np.r_[0, np.cumsum(np.linalg.norm(np.diff(poses[:, :3], axis=0), axis=1))]


def _turning(maps: Maps, points: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The points as poses that turn from one end's yaw to the other's: evenly or, short of room, late or early."""
    even = lengths(points) / max(lengths(points)[-1], 1e-9)
    ways = [
        np.c_[points, ends[0, 3:] + np.outer(share, ends[1, 3:] - ends[0, 3:])] for share in (even, even * 0, even**0)
    ]
    return next((way for way in ways if _above(maps, along(np.vstack([ends[0], way, ends[1]]))).all()), ways[0])


def _above(maps: Maps, poses: np.ndarray) -> np.ndarray:
    return maps.floor(poses) <= poses[:, 2] + TOLERANCE / 2


def _taut(maps: Maps, path: np.ndarray, clear: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """The path without the corners that a clear straight line can leave out."""
    kept = [0]
    while (here := kept[-1]) < len(path) - 1:
        good, bad = here + 1, len(path)
        there = bad - 1
        while bad - good > 1:
            line = along(path[[here, there]])
            good, bad = (there, bad) if (_above(maps, line) & clear(line)).all() else (good, there)
            there = (good + bad) // 2
        kept.append(good)
    return path[kept]


def _faced(maps: Maps, path: np.ndarray) -> np.ndarray:
    """The path with the yaws that the rotation map asks for, turning evenly between. Its ends stay as they are."""
    poses = along(path)
    yaws = maps.yaws(poses)
    if np.isnan(yaws).all():
        return path
    asked = np.isfinite(yaws)
    yaws[[0, -1]] = np.where(asked[[0, -1]], yaws[[0, -1]], path[[0, -1], 3])
    known = np.flatnonzero(np.isfinite(yaws))
    poses[:, 3] = np.interp(np.arange(len(poses)), known, yaws[known])
    return np.vstack([path[0], poses, path[-1]])


@cache
def _lattice() -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Each voxel's 26 neighbours as a sparse matrix's row starts and columns; which step leads to each; the steps."""
    steps = np.array([step for step in np.ndindex(3, 3, 3) if step != (1, 1, 1)]) - 1
    cells = np.indices(SHAPE).reshape(3, -1).T[:, None] + steps
    inside = ((cells >= 0) & (cells < SHAPE)).all(axis=2)
    neighbours = np.ravel_multi_index(tuple(cells[inside].T), SHAPE).astype(np.int32)
    return np.r_[0, np.cumsum(inside.sum(axis=1))].astype(np.int32), neighbours, np.nonzero(inside)[1], steps
