"""The path planner: a straight line if that is clear, and otherwise Dijkstra's search over voxels, with shortcuts.

A path is rows (x, y, z, yaw, tilt). Where an end lies under the floor of its maps, the path goes straight up from it or
comes straight down on it. The skills' samplers check those last centimetres against the finer height map.
"""

from collections.abc import Callable
from functools import cache, cached_property

import numpy as np
from scipy.ndimage import gaussian_filter
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from ..robot.description import Description
from ..robot.kinematics import Kinematics
from .infeasible import Infeasible
from .value_maps import ValueMaps

SHAPE = (31, 25, 14)  # voxels, over the workspace and between the least and the greatest height allowed
CORNER = 0.012  # more clearance in the voxel map, for what a step between two voxels cuts off
STEP = np.array([0.01, 0.01, 0.01, 5, 10])  # between the poses at which a line is checked
SWEEP = 30  # degrees between the yaws for which the voxel map leaves room
BLOCKED_COST, DEPTH_COST, NEAR_COST = 50.0, 2000.0, 3.0  # of a blocked voxel, a metre under the floor, and nearness
LINK = 0.6  # how far a link reaches below its line, as a share of the robot's girth
COARSE = 0.025  # more clearance for the links where they are read from the lookup table
RINGS = np.arange(0.05, 1.5, 0.05)  # that table's distances from the base, as shares of the arm's reach
TOLERANCE = 0.002  # metres by which a checked pose may lie under the floor
LINK_STEP = 6 * STEP  # between the poses at which the arm's links are checked

Joints = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]
"""Inverse kinematics: the joint angles for hand poses, and whether each is reached."""
Clear = Callable[[np.ndarray], np.ndarray]
"""Whether the hand can be at each of some points (n, 3 or more) with the arm's links clear."""


class PathPlanner:
    """Plans for one robot. The scene and the constraints come with each request, as `ValueMaps`."""

    def __init__(self, description: Description, kinematics: Kinematics, joints: Joints) -> None:
        self._description, self._kinematics, self._joints = description, kinematics, joints
        self._low, self._high = np.array(description.workspace).T
        self._base, self._link = complex(*description.base[:2]), LINK * description.girth

    def plan(self, maps: ValueMaps, start: np.ndarray, end: np.ndarray) -> np.ndarray | Infeasible:
        """The corners of a path, from `start` itself to `end` or, if that is above the ceiling, to under it."""
        end = np.r_[end[:2], min(end[2], maps.ceiling), end[3:]]
        if objection := maps.objection(end[None]):
            return objection
        if (occupied := maps.occupied(end[None])).any():
            return maps.blocked(occupied)
        if maps.lowest > min(maps.ceiling, self._high[2]):
            return Infeasible("there is no height at which I may carry it")
        path = np.array([start, end])
        if np.abs(end - start)[[0, 1, 3]].max() >= 1e-3:  # not straight up or down
            (up, first), (down, last) = maps.way_out(start), maps.way_out(end)
            if isinstance(way := self._across(maps, np.array([first, last])), Infeasible):
                return way
            path = np.vstack([start, up, way, down, end])
            path = path[np.r_[True, np.abs(np.diff(path, axis=0)).max(axis=1) > 1e-6]]
        return path if self._joints(end[None])[1][0] else Infeasible("that place is out of reach")

    def _across(self, maps: ValueMaps, ends: np.ndarray) -> np.ndarray | Infeasible:
        """A path between two poses (2, 5): straight, else a detour with room to turn, else one with the hand edge on.

        A search is repeated while the arm's links meet new obstacles, which they are then made to avoid.
        """
        path = _with_yaws(maps, ends)
        fault, avoided = self._check(maps, path)
        bearing = np.degrees(np.arctan2(*(ends[1] - ends[0])[1::-1]))
        edge_on = ends[:, 3].mean() + (bearing - ends[:, 3].mean() + 90) % 180 - 90
        yaws = [None, edge_on] if maps.heading is None else [None]
        while fault and yaws:
            clear = self._clear_of(maps, ends, avoided)
            path = _with_yaws(maps, _shortcut(maps, self._search(maps, ends, clear, yaws[0]), clear))
            fault, met = self._check(maps, path)
            yaws = yaws if (met & ~avoided).any() else yaws[1:]
            avoided = avoided | met
        return fault or path

    def _check(self, maps: ValueMaps, path: np.ndarray) -> tuple[Infeasible | None, np.ndarray]:
        """What is wrong with a path, if anything, and which obstacles the arm's links meet along it."""
        poses, met = interpolate(path), np.zeros(len(maps.zones), bool)
        if (under := maps.floors(poses) > np.minimum(poses[:, 2:3], maps.ceiling) + TOLERANCE).any():
            return maps.blocked(under), met
        joints, reached = self._joints(np.vstack([path, interpolate(path, LINK_STEP)]))
        too_near_base = np.abs(self._from_base(poses)).min() < self._innermost(path[[0, -1]]) - TOLERANCE
        if too_near_base or not reached[1 : len(path)].all() or path[:, 2].max() > self._high[2]:
            return Infeasible("the arm cannot reach round what is in the way"), met
        gaps = maps.obstacles.nearest(self._links(joints[reached]), self._link)
        met = (gaps < np.minimum(self._link, gaps[:1] - STEP[0])).any(axis=0)
        return maps.blocked(met) if met.any() else None, met

    def _search(self, maps: ValueMaps, ends: np.ndarray, clear: Clear, yaw: float | None) -> np.ndarray:
        """The cheapest chain of voxels between the ends, at one yaw or turning on the way.

        Blocked voxels are costly but not barred, so that where there is no way the chain shows what is in it.
        """
        low, top = np.r_[self._low[:2], maps.lowest], min(maps.ceiling, self._high[2])
        pitch = (np.r_[self._high[:2], top] - low + 1e-6) / np.subtract(SHAPE, 1)
        voxels = low + np.moveaxis(np.indices(SHAPE), 0, -1) * pitch
        places = np.vstack([voxels[:, :, 0].reshape(-1, 3), ends[:, :3]])
        turning = ends[:, 3:] if yaw is None else np.array([(yaw, 0)] * 2)
        yaws = np.r_[turning[:, 0], maps.yaws(places)]
        least, most = np.nanmin(yaws), min(np.nanmax(yaws), np.nanmin(yaws) + 360)
        sweep = np.linspace(least, most, int(np.ceil((most - least) / SWEEP)) + 1)
        floor = np.max([maps.floor(np.c_[places, np.full(len(places), each)], CORNER) for each in sweep], axis=0)
        depth = np.maximum(floor[:-2].reshape(*SHAPE[:2], 1) - voxels[..., 2], 0)
        blocked = (depth > 0) | ~clear(voxels.reshape(-1, 3)).reshape(SHAPE)
        cost = 1 + BLOCKED_COST * blocked + DEPTH_COST * depth + NEAR_COST * gaussian_filter(blocked.astype(float), 1)
        raised = np.c_[ends[:, :2], np.maximum(ends[:, 2], np.minimum(floor[-2:], top))]
        chain = _cheapest_chain(cost, pitch, np.rint((raised - low) / pitch).astype(int))
        points = np.vstack([raised[0], voxels.reshape(-1, 3)[chain[1:-1]], raised[1]])
        share = lengths(points) / max(lengths(points)[-1], 1e-9)
        return np.vstack([ends[0], np.c_[points, turning[0] + np.outer(share, turning[1] - turning[0])], ends[1]])

    def _clear_of(self, maps: ValueMaps, ends: np.ndarray, avoided: np.ndarray) -> Clear:
        """A quick test, by the lookup table: whether the hand gets to points (n, 3+) with the links off `avoided`."""
        reached, links = self._lookup_table
        radii, innermost = RINGS * self._description.reach, self._innermost(ends)

        def clear(points: np.ndarray) -> np.ndarray:
            out = self._from_base(points)
            ring = np.minimum(np.searchsorted(radii, np.abs(out)), len(RINGS) - 1)
            level = np.clip(np.rint(points[:, 2] / self._high[2] * (SHAPE[2] - 1)).astype(int), 0, SHAPE[2] - 1)
            free = reached[ring, level] & (np.abs(out) >= innermost)
            if avoided.any():
                xy = self._base + (links[ring, level, :, :2] @ [1, 1j]) * np.exp(1j * np.angle(out))[:, None]
                balls = np.stack([xy.real, xy.imag, links[ring, level, :, 2]], axis=2)
                room = self._link + COARSE
                free &= maps.obstacles.only(avoided).nearest(balls, room).min(axis=1) >= room
            return free

        return clear

    def _from_base(self, points: np.ndarray) -> np.ndarray:
        """From the base to each point, as seen from above, in complex numbers."""
        return points[..., :2] @ [1, 1j] - self._base

    def _innermost(self, ends: np.ndarray) -> float:
        """How near to the arm's own base a path between these ends may take the hand. Nearer, the arm would refold."""
        girth, folded = self._description.girth, self._description.folded
        return min(max(2 * girth, folded.within[1] if folded else 0), np.abs(self._from_base(ends)).min() - STEP[0])

    @cached_property
    def _lookup_table(self) -> tuple[np.ndarray, np.ndarray]:
        """By ring and height: whether the hand gets there, and where the links are, as if the arm faced along x."""
        facing = np.exp(1j * np.radians(self._description.base_yaw))
        out, z = np.meshgrid(RINGS * self._description.reach, np.linspace(0, self._high[2], SHAPE[2]), indexing="ij")
        xy = self._base + out.ravel() * facing
        joints, reached = self._joints(np.c_[xy.real, xy.imag, z.ravel(), np.zeros(z.size)])
        links = self._links(joints)
        xy = self._from_base(links) / facing
        return reached.reshape(z.shape), np.stack([xy.real, xy.imag, links[..., 2]], axis=2).reshape(*z.shape, -1, 3)

    def _links(self, joints: np.ndarray) -> np.ndarray:
        """Points (n, k, 3) along the arm, from its first joint to the last but one. The rest is part of the hand."""
        bones = self._kinematics.skeleton(joints)[:, :-2]
        between = [bones[:, :-1] * (1 - share) + bones[:, 1:] * share for share in (0.25, 0.5, 0.75, 1)]
        return np.concatenate(between, axis=1)


def interpolate(path: np.ndarray, step: np.ndarray = STEP) -> np.ndarray:
    """Poses along a path, its corners among them, no further apart in any column than `step`."""
    counts = (np.abs(np.diff(path, axis=0)) / step).max(axis=1).astype(int) + 1
    return np.vstack([path[:1], *(np.linspace(path[k], path[k + 1], n + 1)[1:] for k, n in enumerate(counts))])


def lengths(poses: np.ndarray) -> np.ndarray:
    """The distance (n,) that the tool point has travelled at each pose, in metres."""
    return np.r_[0, np.cumsum(np.linalg.norm(np.diff(poses[:, :3], axis=0), axis=1))]


def _cheapest_chain(cost: np.ndarray, pitch: np.ndarray, cells: np.ndarray) -> list[int]:
    """The cheapest chain of voxels between two cells (2, 3), as flat indices. `pitch` is a voxel's size."""
    first, last = (int(np.ravel_multi_index(cell, SHAPE, mode="clip")) for cell in cells.tolist())
    starts, neighbours, ways, steps = _lattice()
    weights = np.linalg.norm(steps * pitch, axis=1)[ways] * cost.ravel()[neighbours]
    _, onward = dijkstra(csr_array((weights, neighbours, starts)), indices=last, return_predecessors=True)
    chain = [first]
    while chain[-1] != last:
        chain.append(onward[chain[-1]])
    return chain


def _shortcut(maps: ValueMaps, path: np.ndarray, clear: Clear) -> np.ndarray:
    """The path without the corners that a clear straight line can leave out."""
    kept = [0]
    while (here := kept[-1]) < len(path) - 1:
        good, bad = here + 1, len(path)
        there = bad - 1
        while bad - good > 1:
            line = interpolate(path[[here, there]])
            free = (maps.floor(line) <= line[:, 2] + TOLERANCE / 2) & clear(line)
            good, bad = (there, bad) if free.all() else (good, there)
            there = (good + bad) // 2
        kept.append(good)
    return path[kept]


def _with_yaws(maps: ValueMaps, path: np.ndarray) -> np.ndarray:
    """The path with the yaws that the constraints ask for, turning evenly between. Its ends stay as they are."""
    poses = interpolate(path)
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
    neighbours = np.array(np.ravel_multi_index(tuple(cells[inside].T), SHAPE), np.int32)
    return np.r_[0, np.cumsum(inside.sum(axis=1))].astype(np.int32), neighbours, np.nonzero(inside)[1], steps
