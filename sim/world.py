"""The table, the arm and the objects in one physics world, and pictures of them."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from ..errors import BadInput
from ..planning.vocabulary import TABLE
from ..robot.camera import intrinsics
from ..robot.description import Camera, Description
from . import own, table
from .bodies import Body, create
from .catalogue import SIZES
from .engine import Client, bullet
from .layout import lay_out, set_down
from .scene import Scene

RATE = 240  # physics steps a second
NEAR, FAR = 0.03, 3.0  # the cameras' range
GROUND = -0.75  # the height of the floor
OVERHANG = 0.007  # how much wider a lid is than its pot

_worlds = count(1)


@dataclass(frozen=True)
class Picture:
    color: np.ndarray
    depth: np.ndarray
    bodies: np.ndarray
    """The body id at each pixel, if asked for."""


@dataclass(frozen=True)
class Joint:
    index: int
    kind: int
    """One of Bullet's `JOINT_` constants."""
    effort: float


def physics() -> Client:
    """An empty world."""
    client = Client()
    client.setGravity(0, 0, -9.81)
    client.setPhysicsEngineParameter(fixedTimeStep=1 / RATE, numSolverIterations=40, deterministicOverlappingPairs=1)
    return client


class World:
    def __init__(self, scene: Scene, description: Description, seed: int, varied: bool = False) -> None:
        """If `varied`, the light and the table top are drawn from a much wider range. Nothing else changes."""
        self.client = client = physics()
        # Bullet keeps each mesh file that it parses, which spares later worlds most of their loading. Turning that off
        # empties the store: done now and then to bound it.
        client.setPhysicsEngineParameter(enableFileCaching=next(_worlds) % 20 > 0)
        looks, shapes, places = np.random.default_rng(abs(seed)).spawn(3)
        self.light = (looks.uniform(-1, 1), looks.uniform(-1.2, -0.4), 2.0)
        self.ambient = looks.uniform(0.5, 0.6)
        facing = bullet.getQuaternionFromEuler((0, 0, np.radians(description.base_yaw)))
        self.robot = client.loadURDF(str(description.urdf), description.base, facing, useFixedBase=True)
        joints = (client.getJointInfo(self.robot, index) for index in range(client.getNumJoints(self.robot)))
        self.joints = {info[1].decode(): Joint(info[0], info[2], info[10]) for info in joints}
        """The robot's, by name."""
        # The posture keeps the arm clear of the table while the scene is laid out.
        self.set_joints(dict(zip(description.joints, np.radians(description.posture), strict=True)))
        self._wood = table.wood(looks)
        self.table = self._fixture((*np.ptp(TABLE, axis=1) / 2, 0.05), (*np.mean(TABLE, axis=1), -0.05))
        self._fixture((4, 4, 0.1), (0, 0, GROUND - 0.1))
        self._tint = np.ones(3)
        if varied:
            self.light, self.ambient = (*looks.uniform(-2, 2, 2).tolist(), 2.0), looks.uniform(0.38, 0.72)
            self._tint, self._wood = looks.uniform(0.72, 1.12) * looks.uniform(0.9, 1.08, 3), table.any_top(looks)
        self._folder = TemporaryDirectory()  # kept, so that a viewer can read the meshes
        self.bodies: dict[str, Body] = {}
        self.waiting: dict[str, Body] = {}
        """What events will drop in, kept out of sight."""
        self.wiped: frozenset[tuple[int, int]] = frozenset()
        """The smears that are gone, by body id and visual shape."""
        try:
            self._furnish(scene, seed, shapes)
            lay_out(client, scene, self.bodies, self.robot, places)
        except BaseException:
            self.close()
            raise
        self.ids = [each for body in (self.bodies | self.waiting).values() for each in body.ids]
        """Every object's bodies in Bullet, whether on the table yet or not."""

    def close(self) -> None:
        if self.client.isConnected():
            self.client.disconnect()
        self._folder.cleanup()

    def set_joints(self, positions: dict[str, float]) -> None:
        """Put the robot's joints there at once, without physics. Those not named go to zero."""
        for name, joint in self.joints.items():
            self.client.resetJointState(self.robot, joint.index, positions.get(name, 0))

    def park(self, name: str) -> None:
        """Put what waits for an event on the floor, beyond the cameras' range."""
        row, column = divmod(list(self.waiting).index(name), 8)
        set_down(self.client, self.waiting[name], 3.8 - 0.12 * np.array([row % 8, column]), GROUND, 0)

    def wipe(self, gone: frozenset[tuple[int, int]]) -> None:
        """Draw every smear but these."""
        for body in self.bodies.values() if gone != self.wiped else ():
            for index, smear in body.smears.items():
                rgba = (*(smear.rgb or ()), float((body.id, index) not in gone))
                self.client.changeVisualShape(body.id, -1, index, rgbaColor=rgba)
        self.wiped = gone

    def render(self, camera: Camera, pose: np.ndarray, bodies: bool = False) -> Picture:
        """`pose` is world-from-camera."""
        view = np.diag([1, -1, -1, 1]) @ np.linalg.inv(pose)
        _, _, rgba, depth, ids = self.client.getCameraImage(
            camera.width,
            camera.height,
            view.T.ravel().tolist(),
            bullet.computeProjectionMatrixFOV(camera.fov, camera.width / camera.height, NEAR, FAR),
            lightDirection=self.light,
            lightAmbientCoeff=self.ambient,
            lightDiffuseCoeff=1.02 - self.ambient,
            lightSpecularCoeff=0.04,
            flags=0 if bodies else bullet.ER_NO_SEGMENTATION_MASK,
            renderer=bullet.ER_TINY_RENDERER,
        )
        shape = (camera.height, camera.width)
        color = cv2.cvtColor(np.asarray(rgba, np.uint8).reshape(*shape, 4), cv2.COLOR_RGBA2RGB)
        metres = FAR * NEAR / (FAR - (FAR - NEAR) * np.asarray(depth, np.float32).reshape(shape))
        casters = [
            (part.surface(self.client), body.asset and body.asset.spacing)
            for body in self.bodies.values()
            for part in body.parts
        ]
        texture = table.shaded(self._wood, casters, np.array(self.light))
        wood, wood_depth = table.view(texture, intrinsics(camera), pose, (camera.width, camera.height))
        bare = metres > np.minimum(wood_depth, FAR - 0.01)
        cv2.copyTo(wood, bare.view(np.uint8), color)
        color = cv2.transform(color, np.diag(self._tint))
        return Picture(color, np.where(bare, np.minimum(wood_depth, FAR), metres), np.reshape(ids, shape))

    def surface(self, body: Body, dense: bool = False) -> np.ndarray:
        """Points on the body as it lies now, shape (n, 3)."""
        return np.vstack([part.surface(self.client, dense) for part in body.parts])

    def opening(self, body: Body) -> float:
        """How far a drawer is pulled out, or a button pushed in."""
        return max(self.client.getJointState(body.id, 0)[0], 0.0) if body.travel else 0.0

    def _furnish(self, scene: Scene, seed: int, shapes: np.random.Generator) -> None:
        """Lids are made last, to fit their vessels, and from generators of their own."""
        items, made = scene.named(), dict[str, Body]()
        late = {name: event.filling for name, event in scene.fillings().items()}
        for index, (name, item) in sorted(enumerate((items | late).items()), key=lambda e: e[1][1].kind == "lid"):
            rng, stem = np.random.default_rng([abs(seed), 2, index]), Path(self._folder.name) / str(index)
            if item.kind == "lid" and not (item.size or item.mesh or item.urdf):
                under = [made.get(scene.find(item.on_top_of))] if item.on_top_of else []
                vessels = [b for b in under if b and b.hollow] + [b for b in made.values() if b.kind == "pot"]
                if vessels:
                    across = float(min(vessels[0].extent[:2])) + OVERHANG
                    item = item.model_copy(update={"size": (across, across, SIZES["lid"][2])})
            try:
                if item.mesh or item.urdf:
                    made[name] = own.create(self.client, item, stem)
                else:
                    made[name] = create(self.client, item, rng if item.kind == "lid" else shapes, rng, stem)
            except BadInput as error:
                raise BadInput(f"{scene.source}: objects[{index}] ({name}): {error}.") from None
        self.bodies, self.waiting = {name: made[name] for name in items}, {name: made[name] for name in late}
        for name in self.waiting:
            self.park(name)

    def _fixture(self, half: tuple[float, ...], middle: tuple[float, ...]) -> int:
        """A box that things can rest on and that the rasteriser does not draw."""
        shape = self.client.createCollisionShape(bullet.GEOM_BOX, halfExtents=half)
        unseen = self.client.createVisualShape(bullet.GEOM_BOX, halfExtents=(1e-4,) * 3)
        body = self.client.createMultiBody(0, shape, unseen, middle, useMaximalCoordinates=True)
        self.client.changeDynamics(body, -1, lateralFriction=0.7)
        return body
