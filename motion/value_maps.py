"""What the scene and the constraints allow at each pose of the hand with one load: value maps, after VoxPoser.

Poses are rows (x, y, z, yaw, and perhaps tilt). The floor and the ceiling bound the height at which the hand travels,
and the waypoints say where it must pass. Speed, yaw and fingers are read along the path that those give.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from ..planning.goal import Constraint, Face, Grip, Height, KeepAway, PassBy, Slow, Steady
from ..robot.description import Gripper
from ..world.belief import Belief
from ..world.relations import BEARINGS, moving_with, turned
from ..world.spot import Spot
from .free_space.outlines import located
from .free_space.prisms import Body, Obstacles
from .infeasible import Infeasible

CLEARANCE = 0.01  # that a path leaves round anything, and round a keep-away zone
MARGIN = 0.004  # added to a zone or a limit on height, since perception and the arm both err
OVERLAP = 0.012  # by which the cylinders of a `Body` may overlap a thing that the real hand clears
BESIDE = 0.08  # how far from a thing's edge `pass_by(left_of(thing))` goes
PASSING = 0.05  # how high `pass_by` goes over whatever stands at its place
BRAKING = 1.0  # metres a second squared, towards a slow zone
SLOW_EARLY = 0.02  # how far outside a slow zone the hand is already slow
SPEED_SHARE = 0.85  # the share of a speed limit that the arm is asked for
UPRIGHT_SPEED = 0.2  # metres a second, with what is to be kept upright
ANGLE_TOLERANCE = 2.0  # degrees that count as no turn or tilt
SIDESTEPS = np.outer(np.arange(0.01, 0.125, 0.01), np.exp(np.arange(16) * np.pi / 8 * 1j)).ravel()
"""Level steps in 16 directions as x + iy, the shortest first."""
CLOSED, AS_SET, OPEN = -1, 0, 1  # what the fingers are to be in transit

Kind = TypeVar("Kind")


class ValueMaps:
    """The maps for a hand that holds `load`. The belief shows the load as it is with the hand at the pose `hand`.

    A `free_move` sends the hand itself somewhere, so constraints on carrying hold for it even when it is empty.
    """

    def __init__(
        self,
        gripper: Gripper,
        belief: Belief,
        constraints: Sequence[Constraint],
        hand: np.ndarray,
        load: int | None,
        free_move: bool = False,
    ) -> None:
        self._belief, self._constraints = belief, constraints
        self._free_move, self._loaded = free_move, load is not None
        moving = [] if load is None else moving_with(belief, load)
        self.body = Body.of(gripper, hand, [belief.things[i] for i in moving])
        self.obstacles = Obstacles(located(belief, moving))
        self.zones = np.full(len(self.obstacles.ids), -np.inf)
        """How far each obstacle is to be kept away, where that was asked."""
        for zone in self._all(KeepAway):
            self.zones[self._columns(zone.things) & (self.zones < zone.distance)] = zone.distance
        steady = {each.type for each in self._all(Steady) if set(each.things) & set(moving)}
        self.upright = "keep_upright" in steady
        self.heading = float(hand[3]) if "keep_heading" in steady else None
        """The yaw that the hand must keep, if any."""
        self._carries = free_move or load is not None
        heights = [(each.type, each.height + self.body.hang) for each in self._all(Height) if self._carries]
        self.ceiling = min((z - MARGIN for kind, z in heights if kind == "stay_below"), default=np.inf)
        self.lowest = max(
            (z + MARGIN for kind, z in heights if kind == "stay_above"), default=self.body.hang + CLEARANCE
        )
        self.guided = self.ceiling < np.inf or self._carries and bool(self._all(PassBy))
        """Whether the constraints say which way the load goes, so that it is not taken by the resting pose."""

    def floors(self, poses: np.ndarray, extra: float = 0.0) -> np.ndarray:
        """The lowest height (n, obstacles) at which the hand may travel over each pose's place."""
        return self.obstacles.floors(self.body, poses, np.maximum(self.zones + MARGIN, 0) + CLEARANCE + extra)

    def floor(self, poses: np.ndarray, extra: float = 0.0) -> np.ndarray:
        """The highest of `floors` over all obstacles, shape (n,)."""
        return self.floors(poses, extra).max(axis=1, initial=self.lowest)

    def way_out(self, pose: np.ndarray) -> np.ndarray:
        """Two poses by which the hand gets to where it may travel: up, and where the ceiling stops that, aside."""
        floor = self.floor(pose[None])[0]
        up = np.r_[pose[:2], min(max(pose[2], floor), self.ceiling), pose[3:]]
        if floor > self.ceiling:
            asides = up + np.c_[SIDESTEPS.real, SIDESTEPS.imag, np.zeros((len(SIDESTEPS), 3))]
            for aside in asides[self.floor(asides) <= self.ceiling][:8]:
                if not self.objection_along(np.linspace(up, aside, 10), lowered=True):
                    return np.array([up, aside])
        return np.array([up, up])

    def distances(self, poses: np.ndarray) -> np.ndarray:
        """The distance (n, obstacles) to each obstacle that has a keep-away zone; infinity well outside the zone."""
        return self.obstacles.distances(self.body, poses, self.zones + MARGIN)

    def forbids(self, poses: np.ndarray) -> np.ndarray:
        """Whether each pose breaks a constraint that holds at all times. A height that is too great is left out."""
        return self._in_zones(poses).any(axis=1) | self._turned(poses) | self._tilted(poses)

    def objection(self, poses: np.ndarray) -> Infeasible | None:
        """Why one of the poses is forbidden, if one is."""
        if (inside := self._in_zones(poses)).any():
            return self.blocked(inside)
        return self._unsteady(poses)

    def objection_along(self, line: np.ndarray, lowered: bool) -> Infeasible | None:
        """Why a line from where the hand is breaks a constraint, if it does. It may leave a zone, but go no deeper.

        A line that was `lowered` to the ceiling is no longer the one that its skill checked, and must clear all things.
        """
        distances = self.distances(line)
        if (deeper := distances < np.minimum(self.zones + MARGIN / 2, distances[0] - MARGIN / 2)).any():
            return self.blocked(deeper)
        if lowered and (met := self.occupied(line[line[:, 2] > self.ceiling - 1e-6])).any():
            return self.blocked(met)
        return self._unsteady(line)

    def occupied(self, poses: np.ndarray) -> np.ndarray:
        """Whether the hand or its load would be well inside each obstacle, shape (n, obstacles)."""
        shrunk = replace(self.body, parts=self.body.parts - (0, 0, OVERLAP, 0))
        floors = self.obstacles.floors(shrunk, poses, np.full(len(self.zones), 1e-6))
        return floors > poses[:, 2:3] + MARGIN

    def blocked(self, met: np.ndarray) -> Infeasible:
        """Why there is no way past the obstacles that are marked in any row of `met`."""
        columns = np.atleast_2d(met).any(axis=0)
        ids = self.obstacles.ids[columns].tolist()
        name, zone = self._belief.things[ids[int(self.zones[columns].argmax())]].name, self.zones[columns].max()
        if zone > 0:
            return Infeasible(f"I would have to come within {zone * 100:g} cm of the {name}")
        return Infeasible(f"the {name} is in the way" + " at that height" * (self.ceiling < np.inf), tuple(ids))

    def waypoints(self, yaw: float) -> list[np.ndarray]:
        """The poses at that yaw that `pass_by` asks for, in order."""
        places = [self._place(each.spot) for each in self._all(PassBy) if self._carries]
        waypoints = np.reshape([(*(xy - turned(self.body.centre, yaw)), 0, yaw, 0) for xy in places], (-1, 5))
        waypoints[:, 2] = np.minimum(self.floor(waypoints) + PASSING, self.ceiling)
        return list(waypoints)

    def speeds(self, poses: np.ndarray) -> np.ndarray:
        """The tool point's speed limit at each pose, in metres a second."""
        speeds = np.full(len(poses), UPRIGHT_SPEED if self.upright else np.inf)
        for slow in self._all(Slow):
            beyond = np.zeros(len(poses))
            if slow.things:
                near = self.obstacles.distances(self.body, poses, np.where(self._columns(slow.things), 2.0, -np.inf))
                beyond = np.maximum(near.min(axis=1, initial=np.inf) - slow.distance - SLOW_EARLY, 0)
            speeds = np.minimum(speeds, np.sqrt((slow.speed * SPEED_SHARE) ** 2 + 2 * BRAKING * beyond))
        return speeds

    def yaws(self, poses: np.ndarray) -> np.ndarray:
        """The yaw that the hand is to have in transit at each pose, or NaN where any will do."""
        yaws = np.full(len(poses), np.nan)
        for face in self._all(Face) if self.heading is None else ():
            yaws[self._over(face, poses)] = face.degrees
        return yaws

    def fingers(self, poses: np.ndarray) -> np.ndarray:
        """`CLOSED`, `OPEN` or `AS_SET` at each pose in transit. Only a free move drops its load."""
        fingers = np.full(len(poses), AS_SET)
        for grip in self._all(Grip) if self._free_move or not self._loaded else ():
            fingers[self._over(grip, poses)] = CLOSED if grip.closed else OPEN
        return fingers

    def _all(self, kind: type[Kind]) -> list[Kind]:
        return [each for each in self._constraints if isinstance(each, kind)]

    def _columns(self, things: Sequence[int]) -> np.ndarray:
        return np.isin(self.obstacles.ids, things)

    def _in_zones(self, poses: np.ndarray) -> np.ndarray:
        return self.distances(poses) < self.zones + MARGIN

    def _unsteady(self, poses: np.ndarray) -> Infeasible | None:
        if self._tilted(poses).any():
            return Infeasible("I am to keep it upright")
        return Infeasible("I am not to turn it") if self._turned(poses).any() else None

    def _turned(self, poses: np.ndarray) -> np.ndarray:
        return np.abs(poses[:, 3] - (poses[:, 3] if self.heading is None else self.heading)) > ANGLE_TOLERANCE

    def _tilted(self, poses: np.ndarray) -> np.ndarray:
        return self.upright & (np.abs(poses[:, 4:]).sum(axis=1) > ANGLE_TOLERANCE)

    def _over(self, zone: Face | Grip, poses: np.ndarray) -> np.ndarray:
        return np.linalg.norm(poses[:, :2] - self._place(zone.spot), axis=1) < zone.distance

    def _place(self, spot: Spot) -> np.ndarray:
        if spot.anchor is None:
            return np.array(spot.point or (0.0, 0.0))
        anchor = self._belief.things[spot.anchor]
        return anchor.xy + np.array(BEARINGS.get(spot.relation, (0, 0))) * (max(anchor.size[:2]) / 2 + BESIDE)
