"""How objects come to rest, alone or against one another, found by setting them down on a bare floor."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from scipy.spatial import Delaunay

from ...sim import own
from ...sim.bodies import Body
from ...sim.engine import Client, bullet
from ...sim.layout import balance, set_down, within
from ...sim.scene import Item
from ...sim.world import RATE, physics
from ..judging.world import rotate
from .gripping import can_grip
from .labels import Label

SETTLING = 2 * RATE  # physics steps, at most
AT_REST = 0.003  # metres a second
TOUCHING = 0.001  # metres
STEADY, LEVEL = 0.012, np.cos(np.radians(15))  # how far one of a pair may shift and tilt as it settles


@dataclass(frozen=True, eq=False)
class Specimen:
    """An object at rest, having been set down where its `item` says."""

    label: Label
    item: Item
    surface: np.ndarray
    """Points with their normals, shape (n, 6)."""
    centre: np.ndarray
    """Of mass."""
    hollow: bool
    outline: np.ndarray
    """Convex, seen from above, of where it was set down and where it lies."""

    @cached_property
    def sides(self) -> np.ndarray:
        """The length and width of the least rectangle round it."""
        return np.sort(cv2.minAreaRect(self.surface[:, :2].astype(np.float32) * 1000)[1])[::-1] / 1000

    @property
    def height(self) -> float:
        return float(self.surface[:, 2].max())

    def can_be_gripped(self, *obstacles: np.ndarray) -> bool:
        return can_grip(self.surface, self.centre, self.hollow, np.vstack([np.empty((0, 3)), *obstacles]))

    def share_beside(self, other: "Specimen") -> float:
        """How much of its surface is outside the other's outline, seen from above."""
        return float(np.mean(Delaunay(other.outline).find_simplex(self.surface[:, :2]) < 0))

    def moved(self, shift: np.ndarray, yaw: float) -> "Specimen":
        """Turned about the table's origin, and then shifted."""
        surface, item = self.surface.copy(), self.item
        surface[:, :2], surface[:, 3:5] = rotate(surface[:, :2], yaw) + shift, rotate(surface[:, 3:5], yaw)
        at = item.at and tuple((rotate(np.array(item.at), yaw) + shift).round(4).tolist())
        item = item.model_copy(update={"at": at, "yaw": ((item.yaw or 0) + yaw + 180) % 360 - 180})
        centre = np.r_[rotate(self.centre[:2], yaw) + shift, self.centre[2]]
        return replace(self, item=item, surface=surface, centre=centre, outline=rotate(self.outline, yaw) + shift)


def alone(label: Label) -> Specimen:
    item = label.as_item().model_copy(update={"at": (0.0, 0.0), "yaw": 0.0})
    with _floor(item) as (client, (body,)):
        return _settled(client, {body: (label, item)})[0]


def touching(one: Specimen, other: Specimen, yaw: float, bearing: float) -> list[Specimen] | None:
    """The other, at that yaw, slid up to the one from that bearing. None if they do not stay so."""
    with _floor(one.item, other.item) as (client, (first, second)):
        way, distance = rotate(np.array([1.0, 0]), bearing), float(one.sides[0] + other.sides[0])
        set_down(client, second, way * distance, 0, yaw)
        while (gap := _gap(client, first, second)) > TOUCHING / 4 and distance > 0:
            distance -= gap
            set_down(client, second, way * distance, 0, yaw)
        item = other.item.model_copy(update={"at": tuple((way * distance).tolist()), "yaw": yaw})
        return _pair(client, {first: (one.label, one.item), second: (other.label, item)})


def piled(lower: Specimen, upper: Specimen, yaw: float) -> list[Specimen] | None:
    """One laid on the other, as a scene's `on_top_of` does it. None if it does not stay there."""
    with _floor(lower.item, upper.item) as (client, (first, second)):
        balance(client, second, first, yaw)
        item = upper.item.model_copy(update={"at": None, "yaw": yaw})
        pair = _pair(client, {first: (lower.label, lower.item), second: (upper.label, item)})
    return pair if pair and pair[1].surface[:, 2].min() > 0.005 else None


@contextmanager
def _floor(*items: Item) -> Iterator[tuple[Client, list[Body]]]:
    """The first of the bodies stands at the origin."""
    client = physics()
    try:
        shape = client.createCollisionShape(bullet.GEOM_BOX, halfExtents=(2, 2, 0.05))
        floor = client.createMultiBody(0, shape, -1, (0, 0, -0.05), useMaximalCoordinates=True)
        client.changeDynamics(floor, -1, lateralFriction=0.7)
        with TemporaryDirectory() as folder:
            bodies = [own.create(client, item, Path(folder, str(i)), drawn=False) for i, item in enumerate(items)]
        set_down(client, bodies[0], np.zeros(2), 0, 0)
        yield client, bodies
    finally:
        client.disconnect()


def _gap(client: Client, one: Body, other: Body) -> float:
    return min(point[8] for point in client.getClosestPoints(one.id, other.id, 10))


def _pair(client: Client, bodies: dict[Body, tuple[Label, Item]]) -> list[Specimen] | None:
    starts = [body.parts[0].pose(client)[0] for body in bodies]
    pair = _settled(client, bodies)
    ends = [body.parts[0].pose(client) for body in bodies]
    steady = all(
        np.linalg.norm(a - b) < STEADY and turn[2, 2] > LEVEL for a, (b, turn) in zip(starts, ends, strict=True)
    )
    first, second = bodies
    return pair if steady and within(client, first, second, TOUCHING) else None


def _settled(client: Client, bodies: dict[Body, tuple[Label, Item]]) -> list[Specimen]:
    starts = {body: body.parts[0].surface(client) for body in bodies}
    for step in range(1, SETTLING):
        client.stepSimulation()
        speeds = (np.abs(client.getBaseVelocity(body.id)) * [[1], [0.02]] for body in bodies)
        if step % (RATE // 4) == 0 and all(speed.max() < AT_REST for speed in speeds):
            break
    specimens = []
    for body, (label, item) in bodies.items():
        assert body.asset
        (centre, turn), skin = body.parts[0].pose(client), body.asset.skin
        surface = np.c_[(skin[:, :3] - body.centre) @ turn.T + centre, skin[:, 3:] @ turn.T]
        outline = cv2.convexHull(np.vstack([starts[body], surface[:, :3]])[:, :2].astype(np.float32))[:, 0]
        specimens.append(Specimen(label, item, surface, centre, bool(body.cavity and turn[2, 2] > LEVEL), outline))
    return specimens
