"""Turns an item of a scene into a body in the physics world."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from . import decals, urdf
from .assets.conversion import Asset
from .assets.geometry import Cavity
from .catalogue import HOLLOW, KINDS, LOOSE, ROUND, SIZES, Kind
from .engine import Client, bullet, rotation_matrix
from .kinds import RGB, Shape
from .meshes import Surface
from .scene import Item
from .tool_kinds import STYLES

ROLLING = {"ball": 0.0006, "apple": 0.0006, "lemon": 0.0006, "marbles": 0.0004}  # rolling friction
AWAY = (5, 5, 5)  # where a body is loaded, before it is set down


@dataclass(frozen=True, eq=False)
class Part:
    """A rigid piece: one of Bullet's bodies, or its sliding link."""

    id: int
    points: np.ndarray
    """Its corners, relative to its centre of mass, shape (n, 3)."""
    skin: np.ndarray
    """The same, spread evenly over its surface."""
    offset: np.ndarray = field(default_factory=lambda: np.zeros(3))
    """Where its centre of mass is in the whole, as that was made."""
    link: int = -1

    def pose(self, client: Client) -> tuple[np.ndarray, np.ndarray]:
        """Its centre of mass now, and its rotation matrix."""
        if self.link < 0:
            position, orientation = client.getBasePositionAndOrientation(self.id)
        else:
            position, orientation = client.getLinkState(self.id, self.link, computeForwardKinematics=True)[:2]
        return np.array(position), rotation_matrix(orientation)

    def surface(self, client: Client, dense: bool = False) -> np.ndarray:
        position, rotation = self.pose(client)
        return (np.vstack([self.points, self.skin]) if dense else self.points) @ rotation.T + position


@dataclass(frozen=True, eq=False)
class Body:
    """One object of the scene."""

    kind: str
    color: str
    parts: tuple[Part, ...]
    """One for most kinds; the case and what slides in it; or each piece of a handful."""
    mass: float = 0.0
    travel: float = 0.0
    """How far its sliding part can move."""
    smears: dict[int, Surface] = field(default_factory=dict)
    """Relative to the first part's centre of mass, by the index of their visual shapes."""
    centre: np.ndarray = field(default_factory=lambda: np.zeros(3))
    """The centre of mass of each of its bodies in the frame of their visual shapes, where Bullet does not report it."""
    asset: Asset | None = None
    """What a user's own mesh or URDF was converted to."""

    @property
    def cavity(self) -> Cavity | None:
        """That of a user's own vessel, in the frame of `points`."""
        return self.asset.cavity if self.asset else None

    @property
    def hollow(self) -> bool:
        return self.kind in HOLLOW or self.cavity is not None

    @property
    def id(self) -> int:
        return self.parts[0].id

    @property
    def ids(self) -> list[int]:
        """Bullet's bodies: several for a handful."""
        return [part.id for part in self.parts if part.link < 0]

    @cached_property
    def points(self) -> np.ndarray:
        """Its corners as it was made, shape (n, 3)."""
        return np.vstack([part.points + part.offset for part in self.parts])

    @cached_property
    def extent(self) -> np.ndarray:
        return np.ptp(self.points, axis=0)

    @property
    def stand(self) -> float:
        """How high the origin of `points` is when it stands upright."""
        return -self.asset.foot if self.asset else float(-self.points[:, 2].min())


def create(client: Client, item: Item, rng: np.random.Generator, paint: np.random.Generator, stem: Path) -> Body:
    """Load an item of a built-in kind, away from the table. Its files have names that begin with `stem`.

    Marks and smears are drawn from `paint`, so that they change nothing else in the world.
    """
    kind = KINDS[name := str(item.kind)]
    color = item.color or str(rng.choice(kind.colors))
    rgb = np.clip(np.array(RGB[color]) * rng.uniform(0.92, 1.06) + rng.uniform(-0.025, 0.025, 3), 0, 1)
    size = np.array(SIZES[name]) * rng.uniform(*kind.scale) * (1 + rng.uniform(-1, 1, 3) * kind.stretch)
    size = np.array(item.size) if item.size else size
    if name in ROUND - {"mug", "pot"}:
        size[1] = size[0]
    if name in LOOSE:
        pieces = _handful(client, item, kind, size, rgb, rng, stem)
        return Body(name, color, pieces, item.mass or kind.mass * len(pieces), centre=size * (0, 0, 0.5))
    shape = kind.build(*size, rng, item.style) if name in STYLES else kind.build(*size)
    marks = decals.mark(shape, name, rgb, paint) if item.marked else []
    smears = decals.smears(shape, name, rgb, paint) if item.dirty else []
    mass, drawn = item.mass or kind.mass, replace(shape, surfaces=[*shape.surfaces, *marks, *smears])
    origin = np.array([0, 0, size[2] * (0.4 if len(shape.hulls) > 1 else 0.5)])
    centre = origin if shape.centre is None else shape.centre
    body = _load(client, item, drawn, urdf.write(drawn, size, centre, mass, rgb, stem))
    parts = [_part(body, shape, centre, centre - origin, rng)]
    if (slider := shape.slider) and (middle := slider.shape.centre) is not None:
        parts.append(replace(_part(body, slider.shape, middle, middle - origin, rng), link=0))
    first = len(shape.surfaces) + len(marks)
    spots = {index: replace(smear, grid=smear.grid - centre) for index, smear in enumerate(smears, first)}
    return Body(name, color, tuple(parts), mass, slider.travel if slider else 0.0, spots, centre * (slider is None))


def _load(client: Client, item: Item, shape: Shape, path: Path) -> int:
    if slider := shape.slider:
        body = client.loadURDF(str(path), AWAY, useFixedBase=True, flags=bullet.URDF_USE_INERTIA_FROM_FILE)
        mode = bullet.POSITION_CONTROL if slider.sprung else bullet.VELOCITY_CONTROL
        client.setJointMotorControl2(body, 0, mode, force=slider.force)
        client.changeDynamics(body, 0, lateralFriction=item.friction)
    else:
        flags = bullet.URDF_ENABLE_SLEEPING | bullet.URDF_USE_INERTIA_FROM_FILE
        body = client.loadURDF(str(path), AWAY, useMaximalCoordinates=True, flags=flags)
    rolling = ROLLING.get(str(item.kind), 0)
    client.changeDynamics(body, -1, lateralFriction=item.friction, rollingFriction=rolling, spinningFriction=rolling)
    return body


def _part(body: int, shape: Shape, centre: np.ndarray, offset: np.ndarray, rng: np.random.Generator) -> Part:
    points = np.concatenate([surface.grid.reshape(-1, 3) for surface in shape.surfaces])
    skin = np.concatenate([surface.spread(rng) for surface in shape.surfaces])
    return Part(body, np.unique(points.round(5), axis=0) - centre, skin - centre, offset)


def _handful(
    client: Client, item: Item, kind: Kind, size: np.ndarray, rgb: np.ndarray, rng: np.random.Generator, stem: Path
) -> tuple[Part, ...]:
    """Pieces as high as `size`, strewn over its length and width, or further if they need it."""
    count = item.count or int(rng.integers(kind.pieces[0], kind.pieces[1] + 1))
    mass, centre = item.mass / count if item.mass else kind.mass, np.array([0, 0, size[2] / 2])
    places, reach = list[np.ndarray](), np.maximum(size[:2] - size[2], 0.002) / 2
    apart = size[2] * (1.04 if item.kind == "marbles" else 1.3)
    while len(places) < count:
        angle, reach = rng.uniform(0, 2 * np.pi), reach + 2e-5
        place = reach * np.sqrt(rng.random()) * np.array([np.cos(angle), np.sin(angle)])
        if all(np.linalg.norm(place - other) > apart for other in places):
            places.append(place)
    middle, parts = (np.min(places, axis=0) + np.max(places, axis=0)) / 2, []
    for index, place in enumerate(places):
        piece = size[2] * (np.ones(3) if item.kind == "marbles" else np.r_[rng.uniform(0.9, 1.2, 2), 1])
        shape = kind.build(*piece)
        path = urdf.write(shape, piece, centre, mass, rgb, stem.with_name(f"{stem.name}-piece{index}"))
        parts.append(_part(_load(client, item, shape, path), shape, centre, np.r_[place - middle, 0], rng))
    return tuple(parts)
