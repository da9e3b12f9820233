"""Turns an item of a scene into a body in the physics world."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import BadInput
from ..planning.vocabulary import ROUND, SIZES
from .engine import bullet
from .kinds import KINDS, RGB, Shape
from .meshes import rows
from .scene import Item

MARGIN = 0.001  # Bullet pads every convex hull by this much
FLAGS = bullet.URDF_ENABLE_SLEEPING | bullet.URDF_USE_INERTIA_FROM_FILE


@dataclass(frozen=True)
class Body:
    id: int
    kind: str
    color: str
    points: np.ndarray
    """Its corners, relative to its centre of mass, shape (n, 3)."""
    skin: np.ndarray
    """The same, spread evenly over its surface."""

    @property
    def extent(self) -> np.ndarray:
        return np.ptp(self.points, axis=0)

    @property
    def stand(self) -> float:
        """How high its centre of mass is when it stands upright."""
        return float(-self.points[:, 2].min())


def create(client: Any, item: Item, rng: np.random.Generator, stem: Path) -> Body:
    """Load the item, away from the table. Generated files are written under names that begin with `stem`."""
    kind = KINDS.get(item.kind or "")
    color = item.color or str(rng.choice(kind.colors if kind else list(RGB)))
    rgb = np.clip(np.array(RGB[color]) * rng.uniform(0.92, 1.06) + rng.uniform(-0.025, 0.025, 3), 0, 1)
    if item.mesh or item.urdf or not kind:
        return _own(client, item, color, rgb)
    size = np.array(SIZES[str(item.kind)]) * rng.uniform(*kind.scale) * (1 + rng.uniform(-1, 1, 3) * kind.stretch)
    size = np.array(item.size) if item.size else size
    if item.kind in ROUND - {"mug"}:
        size[1] = size[0]
    shape, mass = kind.build(*size), item.mass or kind.mass
    centre = np.array([0, 0, size[2] * (0.4 if len(shape.hulls) > 1 else 0.5)])
    body = client.loadURDF(
        str(_urdf(shape, size, centre, mass, rgb, stem)), (5, 5, 5), useMaximalCoordinates=True, flags=FLAGS
    )
    rolling = 0.0006 if item.kind in ("ball", "apple", "lemon") else 0
    client.changeDynamics(body, -1, lateralFriction=0.8, rollingFriction=rolling, spinningFriction=rolling)
    points = np.concatenate([surface.grid.reshape(-1, 3) for surface in shape.surfaces])
    skin = np.concatenate([surface.spread(rng) for surface in shape.surfaces])
    return Body(body, str(item.kind), color, np.unique(points.round(5), axis=0) - centre, skin - centre)


def _urdf(shape: Shape, size: np.ndarray, centre: np.ndarray, mass: float, rgb: np.ndarray, stem: Path) -> Path:
    origin = f'<origin xyz="0 0 {centre[2]}"/>'
    x, y, z = mass / 10 * (np.sum(size**2) - size**2)
    parts = [
        f'<inertial>{origin}<mass value="{mass}"/><inertia ixx="{x}" iyy="{y}" izz="{z}" ixy="0" ixz="0" iyz="0"/>'
    ]
    parts.append("</inertial>")
    for index, surface in enumerate(shape.surfaces):
        path = stem.with_name(f"{stem.name}-{index}.obj")
        path.write_text(surface.obj())
        rgba = " ".join(f"{value * surface.shade:.3f}" for value in surface.rgb or rgb)
        material = f'<material name="{path.stem}"><color rgba="{rgba} 1"/></material>'
        parts.append(f'<visual><geometry><mesh filename="{path.name}"/></geometry>{material}</visual>')
    if not shape.hulls:
        parts.append(f'<collision>{origin}<geometry><sphere radius="{size[2] / 2}"/></geometry></collision>')
    elif len(shape.hulls) == 1 and len(shape.hulls[0]) == 8:
        parts.append(f'<collision>{origin}<geometry><box size="{size[0]} {size[1]} {size[2]}"/></geometry></collision>')
    else:
        stem.with_suffix(".obj").write_text(_hulls(shape.hulls, size))
        parts.append(f'<collision><geometry><mesh filename="{stem.name}.obj"/></geometry></collision>')
    stem.with_suffix(".urdf").write_text(f'<robot name="thing"><link name="body">{"".join(parts)}</link></robot>')
    return stem.with_suffix(".urdf")


def _hulls(hulls: list[np.ndarray], size: np.ndarray) -> str:
    """An OBJ file with one group for each convex piece, drawn in by the margin. Its faces only list the points."""
    text, first = [], 1
    for index, hull in enumerate(hulls):
        points = hull * (1 - 2 * MARGIN / size) + (0, 0, MARGIN)
        faces = "".join(f"f {first} {first + i} {first + i + 1}\n" for i in range(1, len(points) - 1))
        text.append(f"o piece{index}\n{rows('v', points)}{faces}")
        first += len(points)
    return "".join(text)


def _own(client: Any, item: Item, color: str, rgb: np.ndarray) -> Body:
    path = Path(item.urdf or item.mesh or "")
    if not path.is_file():
        raise BadInput(f"there is no file {path}")
    try:
        body = client.loadURDF(str(path), (5, 5, 5)) if item.urdf else _mesh(client, item, path)
    except bullet.error:
        raise BadInput(f"{path} cannot be loaded. `mesh` takes an OBJ or STL file, and `urdf` a URDF file") from None
    if item.color or item.mesh:
        client.changeVisualShape(body, -1, rgbaColor=[*rgb, 1])
    client.changeDynamics(body, -1, lateralFriction=0.8, **({"mass": item.mass} if item.mass else {}))
    low, high = np.array(client.getAABB(body)) - client.getBasePositionAndOrientation(body)[0]
    if (high - low).max() > 0.6:
        raise BadInput(f"{path} is {(high - low).max():.1f} m long. Save it in metres, or give a mesh a `size`")
    corners = np.stack(np.meshgrid(*np.linspace(low, high, 9).T), axis=-1).reshape(-1, 3)
    return Body(body, item.kind or "thing", color, corners, corners)


def _mesh(client: Any, item: Item, path: Path) -> int:
    probe = client.createMultiBody(0, client.createCollisionShape(bullet.GEOM_MESH, fileName=str(path)))
    vertices = np.array(client.getMeshData(probe)[1])
    client.removeBody(probe)
    scale = np.array(item.size) / np.ptp(vertices, axis=0) if item.size else np.ones(3)
    return client.createMultiBody(
        0.1,
        client.createCollisionShape(bullet.GEOM_MESH, fileName=str(path), meshScale=scale),
        client.createVisualShape(bullet.GEOM_MESH, fileName=str(path), meshScale=scale),
        (5, 5, 5),
        baseInertialFramePosition=(vertices.min(axis=0) + vertices.max(axis=0)) / 2 * scale,
    )
