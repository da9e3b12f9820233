"""Simulator truth all along a motion, for the calls of `expect` that judge how something was done."""

import ast
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, product

import numpy as np

from ...sim.bodies import Body
from ...sim.simulation import Simulation

PERIOD = 6  # physics steps between moments
FAR = 1.0  # metres: a gap is measured up to this
OF_GAPS = ("least_gap", "top_speed")
CALLS = (*OF_GAPS, "most_tilt", "most_turn", "highest_carry", "lowest_carry", "nearest_pass")


@dataclass(frozen=True, eq=False)
class Moment:
    gripper: np.ndarray
    speed: float
    """Of the tool point, since the moment before."""
    poses: dict[str, tuple[np.ndarray, np.ndarray]]
    """Each object's centre of mass and rotation matrix."""
    undersides: dict[str, float]
    """How high each held object's lowest point is."""
    gaps: dict[str, float]
    """From the palm, the fingers and what they hold, to each object whose gap is asked about."""


class Recorder:
    """Samples a simulation as it steps. Gaps are costly, so they are measured only to the objects given to `watch`."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation, self._moments, self._watched = simulation, list[Moment](), set[str]()
        client, robot = simulation.world.client, simulation.world.robot
        joints = [client.getJointInfo(robot, index) for index in range(client.getNumJoints(robot))]
        fingers = [joint for joint in joints if joint[1].decode() in simulation.description.gripper.joints]
        self._hand = {link for joint in fingers for link in (joint[0], joint[16])}  # each finger's link, and its parent
        self._last = simulation.seconds, np.array(simulation.gripper_position())
        simulation.watchers.append((PERIOD, self._sample))

    def watch(self, calls: Iterable[ast.Call]) -> None:
        """Measure the gaps that these calls ask about. An argument that is not a plain name may mean any object."""
        names = {*self._simulation.world.bodies, *self._simulation.world.waiting}
        for call in (call for call in calls if ast.unparse(call.func) in OF_GAPS):
            for given in [*call.args[:1], *(each.value for each in call.keywords if each.arg in ("things", "near"))]:
                self._watched |= {name for name in names if ast.unparse(given) == repr(name)} or names

    def take_moments(self) -> tuple[Moment, ...]:
        """The moments since they were last taken."""
        moments, self._moments = tuple(self._moments), []
        return moments

    def _sample(self) -> None:
        simulation, world = self._simulation, self._simulation.world
        (then, before), now = self._last, (simulation.seconds, np.array(simulation.gripper_position()))
        held, self._last = {name: body for name, body in world.bodies.items() if simulation.is_held(body)}, now
        self._moments.append(
            Moment(
                gripper=now[1],
                speed=math.dist(before, now[1]) / (now[0] - then),
                poses={name: body.parts[0].pose(world.client) for name, body in world.bodies.items()},
                undersides={name: float(world.surface(body)[:, 2].min()) for name, body in held.items()},
                gaps={name: self._gap(body, held) for name, body in world.bodies.items() if name in self._watched},
            )
        )

    def _gap(self, body: Body, held: dict[str, Body]) -> float:
        world, gap = self._simulation.world, FAR
        parts = [(each, -1) for load in held.values() for each in load.ids] + [(world.robot, k) for k in self._hand]
        for (part, link), piece in product(parts, body.ids):
            points = () if part in body.ids else world.client.getClosestPoints(part, piece, max(gap, 0), link)
            gap = min([gap, *(point[8] for point in points)])
        return gap


def calls_in(roots: Iterable[ast.expr]) -> list[ast.Call]:
    """The calls in these expressions that need a trajectory."""
    calls = (node for root in roots for node in ast.walk(root) if isinstance(node, ast.Call))
    return [call for call in calls if ast.unparse(call.func) in CALLS]


def rotations(moments: Sequence[Moment], name: str) -> np.ndarray:
    """The object's rotation at each moment from how it was at the first, shape (n, 3, 3)."""
    matrices = np.reshape([moment.poses[name][1] for moment in moments if name in moment.poses], (-1, 3, 3))
    return matrices @ matrices[:1].mT


def in_transit(moments: Sequence[Moment], name: str, clear: float) -> list[Moment]:
    """When the object is held, and further than `clear`, as seen from above, from where it was taken and let go."""
    found: list[Moment] = []
    for carry in (list(run) for held, run in groupby(moments, lambda moment: name in moment.undersides) if held):
        xy = np.array([moment.poses[name][0][:2] for moment in carry])
        away = np.linalg.norm(xy[:, None] - xy[[0, -1]], axis=2).min(axis=1) > clear
        found += [moment for moment, far in zip(carry, away, strict=True) if far]
    return found
