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
from . import table
from .bodies import Body, create
from .engine import Client, bullet
from .layout import lay_out
from .scene import Scene

RATE = 240
NEAR, FAR = 0.03, 3.0

_worlds = count(1)


@dataclass(frozen=True)
class Picture:
    color: np.ndarray
    depth: np.ndarray
    bodies: np.ndarray
    """The body id at each pixel, if asked for."""


class World:
    def __init__(self, scene: Scene, description: Description, seed: int) -> None:
        self.client = client = Client()
        client.setGravity(0, 0, -9.81)
        client.setPhysicsEngineParameter(
            fixedTimeStep=1 / RATE, numSolverIterations=40, deterministicOverlappingPairs=1
        )
        # Bullet keeps each mesh file that it parses, which spares later worlds most of their loading. Turning that off
        # empties the store: done now and then to bound it, and whenever a user's file may have been edited.
        own_files = any(item.mesh or item.urdf for item in scene.objects)
        client.setPhysicsEngineParameter(enableFileCaching=not own_files and next(_worlds) % 20 > 0)
        looks, shapes, places = np.random.default_rng(abs(seed)).spawn(3)
        self.light = (looks.uniform(-1, 1), looks.uniform(-1.2, -0.4), 2.0)
        self.ambient = looks.uniform(0.5, 0.6)
        facing = bullet.getQuaternionFromEuler((0, 0, np.radians(description.base_yaw)))
        self.robot = client.loadURDF(str(description.urdf), description.base, facing, useFixedBase=True)
        self._wood = table.wood(looks)
        self.table = self._fixture((*np.ptp(TABLE, axis=1) / 2, 0.05), (*np.mean(TABLE, axis=1), -0.05))
        self._fixture((4, 4, 0.1), (0, 0, -0.85))  # the floor
        self.bodies: dict[str, Body] = {}
        try:
            with TemporaryDirectory() as folder:
                for index, (name, item) in enumerate(scene.named().items()):
                    try:
                        self.bodies[name] = create(client, item, shapes, Path(folder) / str(index))
                    except BadInput as error:
                        raise BadInput(f"{scene.source}: objects[{index}] ({name}): {error}.") from None
            lay_out(client, scene, self.bodies, self.robot, places)
        except BaseException:
            client.disconnect()
            raise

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
        texture = table.shaded(self._wood, [self.surface(body) for body in self.bodies.values()], np.array(self.light))
        wood, wood_depth = table.view(texture, intrinsics(camera), pose, (camera.width, camera.height))
        bare = metres > np.minimum(wood_depth, FAR - 0.01)
        cv2.copyTo(wood, bare.view(np.uint8), color)
        return Picture(color, np.where(bare, np.minimum(wood_depth, FAR), metres), np.reshape(ids, shape))

    def surface(self, body: Body, dense: bool = False) -> np.ndarray:
        """Points on the body as it lies now, shape (n, 3)."""
        position, orientation = self.client.getBasePositionAndOrientation(body.id)
        points = np.vstack([body.points, body.skin]) if dense else body.points
        return points @ np.reshape(bullet.getMatrixFromQuaternion(orientation), (3, 3)).T + position

    def _fixture(self, half: tuple[float, ...], middle: tuple[float, ...]) -> int:
        """A box that things can rest on and that the rasteriser does not draw."""
        shape = self.client.createCollisionShape(bullet.GEOM_BOX, halfExtents=half)
        unseen = self.client.createVisualShape(bullet.GEOM_BOX, halfExtents=(1e-4,) * 3)
        body = self.client.createMultiBody(0, shape, unseen, middle, useMaximalCoordinates=True)
        self.client.changeDynamics(body, -1, lateralFriction=0.7)
        return body
