"""Simulator truth at one moment, and the physical facts in it. It shares no geometry with the agent's perception.

Lengths are in metres and angles in degrees, in the table's frame.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...sim.catalogue import HOLLOW, LOOSE, ROUND
from .trajectory import Moment


@dataclass(frozen=True, eq=False)
class Body:
    name: str
    kind: str
    color: str | None
    position: np.ndarray
    """The centre of its axis-aligned box."""
    height: float
    extent: np.ndarray
    """Its box in its own frame."""
    yaw: float
    upright: bool
    held: bool
    touching: frozenset[str]
    touched: bool
    """By the robot, at any time so far."""
    mass: float
    opening: float
    pressed: bool
    dirt: float
    pieces: np.ndarray
    """The centre of each piece of a handful, or else its own, shape (n, 3)."""
    mouth: np.ndarray | None = None
    """The convex outline of the hollow in a user's own vessel, seen from above, shape (n, 2)."""

    @property
    def hollow(self) -> bool:
        return self.kind in HOLLOW or self.mouth is not None

    @property
    def xy(self) -> np.ndarray:
        return self.position[:2]

    @property
    def bottom(self) -> float:
        return self.position[2] - self.height / 2

    @property
    def top(self) -> float:
        return self.position[2] + self.height / 2

    def beyond(self, xy: np.ndarray) -> float:
        """How far a point is outside the outline, seen from above; negative within it."""
        if self.kind in ROUND and self.upright:
            return math.dist(xy, self.xy) - min(self.extent[:2]) / 2
        excess = np.abs(rotate(xy - self.xy, -self.yaw)) - self.extent[:2] / 2
        return math.hypot(*np.maximum(excess, 0)) + min(excess.max(), 0)

    def surrounds(self, xy: np.ndarray) -> bool:
        """Whether a point is within a vessel's rim, seen from above."""
        if self.mouth is None:
            return self.beyond(xy) < 0
        (x, y), (next_x, next_y) = (self.mouth - xy).T, np.roll(self.mouth - xy, -1, axis=0).T
        sides = x * next_y - y * next_x
        return bool((sides >= 0).all() or (sides <= 0).all())

    def outline(self) -> np.ndarray:
        angles = np.linspace(0, 2 * np.pi, 32, endpoint=False)
        ring = np.stack([np.cos(angles), np.sin(angles)], axis=1)
        if self.kind in ROUND and self.upright:
            return self.xy + ring * min(self.extent[:2]) / 2
        return self.xy + rotate(ring / np.abs(ring).max(axis=1, keepdims=True) * self.extent[:2] / 2, self.yaw)


@dataclass(frozen=True, eq=False)
class World:
    bodies: Mapping[str, Body]
    gripper: np.ndarray
    moments: Sequence[Moment] = ()
    """The way here from the world before, if it was recorded."""

    @classmethod
    def of(
        cls, truth: Mapping[str, Mapping[str, Any]], gripper: Sequence[float], moments: Sequence[Moment] = ()
    ) -> "World":
        """From what `Simulation.truth` and `Simulation.gripper_position` give."""
        return cls({name: _body(name, state) for name, state in truth.items()}, np.array(gripper, float), moments)

    def contents(self, vessel: Body) -> set[str]:
        """What rests in the vessel, and what is piled on that."""
        if not vessel.hollow or not vessel.upright:
            return set()
        over = [
            body
            for body in self.bodies.values()
            if body is not vessel and not body.held and "table" not in body.touching and body.kind not in LOOSE
            if vessel.surrounds(body.xy) and body.bottom > vessel.bottom
        ]
        roofs = [body for body in over if _is_over(body, vessel) and (vessel.kind == "drawer" or body.kind == "lid")]
        over = [body for body in over if body not in roofs]
        found = {body.name for body in over if vessel.name in body.touching and body.bottom < vessel.top - 0.002}
        found |= {body.name for body in self.bodies.values() if body.kind in LOOSE and self.share(body, vessel) == 1}
        while piled := {body.name for body in over if body.touching & found} - found:
            found |= piled
        return found

    def share(self, body: Body, vessel: Body) -> float:
        """How much of a handful, or of any other thing, is in the vessel."""
        if body.kind not in LOOSE:
            return float(body.name in self.contents(vessel))
        if not vessel.hollow or not vessel.upright:
            return 0.0
        low, high = vessel.bottom + body.extent[2] * 0.45 + 0.002, vessel.top + (vessel.kind != "drawer") * 0.01
        return float(np.mean([vessel.surrounds(piece[:2]) and low < piece[2] < high for piece in body.pieces]))

    def is_covered(self, vessel: Body) -> bool:
        """Something lies right across its rim."""
        return (
            vessel.hollow
            and vessel.kind != "drawer"
            and any(
                _is_over(body, vessel) and max(map(body.beyond, vessel.outline())) < 0.012
                for body in self.bodies.values()
            )
        )

    def is_on(self, body: Body, base: Body) -> bool:
        if body.name in self.contents(base):
            return True
        if body.held or base.name not in body.touching:
            return False
        return body.bottom > max(base.position[2], base.top - 0.012) and base.beyond(body.xy) < 0.005

    def is_beside(self, body: Body, other: Body) -> bool:
        """Both are put down, and neither is over the other."""
        return not (body.held or other.held) and other.beyond(body.xy) > 0 and body.beyond(other.xy) > 0


def gap_between(a: Body, b: Body) -> float:
    """The distance between two outlines, seen from above."""
    return min(*map(a.beyond, b.outline()), *map(b.beyond, a.outline()))


def rotate(xy: np.ndarray, degrees: float) -> np.ndarray:
    """Turn points, shape (..., 2), anticlockwise about the origin."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return xy @ np.array([[cos, sin], [-sin, cos]])


def _is_over(body: Body, vessel: Body) -> bool:
    return vessel.name in body.touching and not body.held and body.bottom > vessel.top - 0.008


def _body(name: str, state: Mapping[str, Any]) -> Body:
    x, y, _, _ = state["quaternion"]
    upright = 1 - 2 * (x * x + y * y) > 0.7  # the cosine of its tilt
    extent = np.array(state["extent" if upright else "size"], float) + (state.get("opening", 0.0), 0, 0)
    if state["kind"] in LOOSE:  # as it lies now, and as high as one piece
        extent[:2] = state["size"][:2]
    return Body(
        name=name,
        kind=state["kind"],
        color=state["color"],
        position=np.array(state["position"], float),
        height=state["size"][2],
        extent=extent,
        yaw=state["yaw"],
        upright=upright,
        held=state["held"],
        touching=frozenset(state["touching"]),
        touched=state["touched"],
        mass=state.get("mass", 0.0),
        opening=state.get("opening", 0.0),
        pressed=state.get("pressed", False),
        dirt=state.get("dirt", 0.0),
        pieces=np.array(state.get("positions", [state["position"]]), float),
        mouth=np.array(state["mouth"], float) if "mouth" in state else None,
    )
