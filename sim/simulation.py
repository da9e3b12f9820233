"""The simulated robot. The agent gets the `Robot` protocol; the rest of this class is for judges and viewers."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np

from ..robot.camera import Frame, intrinsics, mounting
from ..robot.description import Camera, load_description
from ..robot.kinematics import Kinematics
from ..robot.protocol import State
from . import film as filming
from .bodies import Body
from .engine import bullet
from .layout import carry
from .scene import Scene, load_scene
from .world import FAR, RATE, World

OVERHEAD = Camera(position=(0, -0.06, 0.42), look_at=(0, -0.06, 0), up=(0, 1, 0), fov=84)
FORCE_PERIOD = 3  # physics steps between readings of the force on the hand
FINGER_SPEED = 0.12
SLIP_LIFT = 0.04


class Simulation:
    """A scene by name, by path or as a `Scene`. The same seed gives the same world and the same physics."""

    def __init__(self, scene: str | Path | Scene = "blocks", seed: int = 0, film: bool = False) -> None:
        self.scene, self.seed = scene if isinstance(scene, Scene) else load_scene(scene), seed
        self.description = load_description()
        self.world = World(self.scene, self.description, seed)
        self._client, self._robot = self.world.client, self.world.robot
        self._kinematics = Kinematics(self.description)
        self._noise = np.random.default_rng([abs(seed), 1])
        self._ticks = self._steps = 0
        self._slip_height: float | None = None
        self._touched: set[int] = set()
        self._stills: list[filming.Still] | None = None
        self._power_up()
        self._tick(RATE // 8)
        self._settle()
        self._doze()
        self._ticks, self._stills = 0, [filming.still(self.world)] if film else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._client.isConnected():
            self._client.disconnect()

    # The Robot protocol.

    def capture(self, camera: str) -> Frame:
        lens, pose = self.description.cameras[camera], self.camera_pose(camera)
        picture = self.world.render(lens, pose)
        depth = picture.depth
        noisy = depth + self._noise.standard_normal(depth.shape, np.float32) * (0.0003 + 0.0008 * depth**2)
        return Frame(picture.color, np.where(depth < FAR - 0.01, noisy, 0), intrinsics(lens), pose)

    def state(self) -> State:
        opening = sum(state[0] for state in self._client.getJointStates(self._robot, self._fingers))
        joints = np.array([state[0] for state in self._client.getJointStates(self._robot, self._joints)])
        return State(joints, opening, self._feel())

    def follow(self, path: np.ndarray, period: float, force_limit: float) -> bool:
        path = np.vstack([self.state().joints, path])
        ticks = np.linspace(0, len(path) - 1, max(round((len(path) - 1) * period * RATE), 1) + 1)
        targets = np.stack([np.interp(ticks, np.arange(len(path)), joint) for joint in path.T], axis=1)
        pressed = 0
        for target, velocity in zip(targets[1:].tolist(), (np.diff(targets, axis=0) * RATE).tolist(), strict=True):
            self._drive(target, velocity)
            self._tick()
            if self._ticks % FORCE_PERIOD == 0:
                self._slip_if_due()
                pressed = pressed + 1 if self._feel() > force_limit else 0
                if pressed > 1:
                    self._drive(self.state().joints.tolist())
                    return False
        self._drive(path[-1].tolist())
        self._tick(6)
        return True

    def grip(self, opening: float) -> None:
        self._squeeze(opening)
        if opening == 0 and any(event.slip and event.after_step == self._steps + 1 for event in self.scene.events):
            self._slip_height = self.gripper_position()[2] + SLIP_LIFT

    def end_step(self) -> None:
        self._steps, self._slip_height = self._steps + 1, None
        for event in self.scene.events:
            if event.after_step == self._steps and event.move and event.to:
                carry(self._client, self.world.bodies, self.scene.find(event.move), np.array(event.to))
                self._tick(RATE // 8)
        self._settle()

    # Simulator truth.

    @property
    def seconds(self) -> float:
        """How long the run would have taken in real time."""
        return self._ticks / RATE

    def truth(self) -> dict[str, dict[str, Any]]:
        self._settle()
        names = {body.id: name for name, body in self.world.bodies.items()} | {self.world.table: "table"}
        states = {}
        for name, body in self.world.bodies.items():
            points, orientation = self.world.surface(body), self._client.getBasePositionAndOrientation(body.id)[1]
            states[name] = {
                "position": ((points.min(axis=0) + points.max(axis=0)) / 2).round(4).tolist(),
                "size": np.ptp(points, axis=0).round(4).tolist(),
                "yaw": round(float(np.degrees(bullet.getEulerFromQuaternion(orientation)[2])), 1),
                "quaternion": np.round(orientation, 4).tolist(),
                "held": self.is_held(body),
                "kind": body.kind,
                "color": body.color,
                "extent": body.extent.round(4).tolist(),
                "touching": [
                    names[other]
                    for other in names
                    if other != body.id and self._client.getClosestPoints(body.id, other, 0.002)
                ],
                "touched": body.id in self._touched,
            }
        return states

    @contextmanager
    def rewinding(self) -> Iterator[None]:
        """Whatever happens inside is undone afterwards."""
        saved, joints, opening = self._client.saveState(), self.state().joints.tolist(), self._opening
        yield
        self._client.restoreState(saved)
        self._client.removeState(saved)
        for body in self.world.bodies.values():  # one left asleep would still collide where it last lay
            self._client.changeDynamics(body.id, -1, activationState=bullet.ACTIVATION_STATE_WAKE_UP)
        self._drive(joints)
        self._squeeze(opening)
        self._doze()

    def is_held(self, body: Body) -> bool:
        return all(self._client.getClosestPoints(self._robot, body.id, 0.001, finger) for finger in self._fingers)

    def gripper_position(self) -> list[float]:
        return self._kinematics.forward(self.state().joints)[:3, 3].round(4).tolist()

    def camera_pose(self, camera: str) -> np.ndarray:
        lens = self.description.cameras[camera]
        return self._kinematics.forward(self.state().joints) @ mounting(lens) if lens.on_hand else mounting(lens)

    def picture(self, view: Literal["front", "top"] = "front") -> np.ndarray:
        lens = OVERHEAD if view == "top" else self.description.cameras["front"]
        return self.world.render(lens, mounting(lens)).color

    def save_clip(self, path: str | Path, frames: int = filming.MAX_FRAMES) -> None:
        if self._stills is None:
            raise ValueError("Nothing was filmed: make the Simulation with film=True.")
        stage = World(self.scene, self.description, self.seed)
        try:
            filming.save_clip(stage, [*self._stills, filming.still(self.world)], Path(path), frames)
        finally:
            stage.client.disconnect()

    def _power_up(self) -> None:
        client, robot = self._client, self._robot
        infos = [client.getJointInfo(robot, index) for index in range(client.getNumJoints(robot))]
        infos = {info[1].decode(): info for info in infos}
        self._joints = [infos[name][0] for name in self.description.joints]
        self._efforts = [infos[name][10] for name in self.description.joints]
        self._fingers = [infos[name][0] for name in self.description.gripper.joints]
        rest = self._kinematics.inverse(np.array([self.description.rest]), np.zeros(1))[0][0]
        for joint, angle in zip(self._joints, rest, strict=True):
            client.resetJointState(robot, joint, angle)
        for finger in self._fingers:
            client.resetJointState(robot, finger, self.description.gripper.opening / 2)
        left, right = self._fingers
        gear = client.createConstraint(robot, left, robot, right, bullet.JOINT_GEAR, (1, 0, 0), (0, 0, 0), (0, 0, 0))
        client.changeConstraint(gear, gearRatio=-1, erp=0.3, maxForce=200)
        self._drive(rest.tolist())
        self.grip(self.description.gripper.opening)

    def _drive(self, angles: list[float], velocities: list[float] | None = None) -> None:
        self._client.setJointMotorControlArray(
            self._robot,
            self._joints,
            bullet.POSITION_CONTROL,
            angles,
            velocities or [0.0] * len(angles),
            self._efforts,
            [0.3] * len(angles),
        )

    def _squeeze(self, opening: float) -> None:
        force, last, self._opening = self.description.gripper.force, np.inf, opening
        for finger in self._fingers:
            self._client.setJointMotorControl2(
                self._robot, finger, bullet.POSITION_CONTROL, opening / 2, force=force, maxVelocity=FINGER_SPEED
            )
        for _ in range(20):
            self._tick(10)
            now = self.state().opening
            if abs(now - last) < 2e-4:
                return
            last = now

    def _tick(self, n: int = 1) -> None:
        for _ in range(n):
            self._client.stepSimulation()
            self._ticks += 1
            if self._stills is not None and self._ticks % round(filming.PERIOD * RATE) == 0:
                self._stills.append(filming.still(self.world))

    def _feel(self) -> float:
        """The net force of contacts on the arm; a squeeze cancels out. Notes what was touched."""
        contacts = [c for c in self._client.getContactPoints(self._robot) if c[3] >= 0 and c[9] > 0]
        self._touched.update(contact[2] for contact in contacts)
        push = [sum(c[7][i] * c[9] + c[11][i] * c[10] + c[13][i] * c[12] for c in contacts) for i in range(3)]
        return sum(part * part for part in push) ** 0.5

    def _doze(self) -> None:
        """Put what stands on the table to sleep. Until touched, it costs the physics nothing."""
        for body in self.world.bodies.values():
            if not self.is_held(body):
                self._client.changeDynamics(body.id, -1, activationState=bullet.ACTIVATION_STATE_SLEEP)

    def _settle(self) -> None:
        """Let up to two seconds pass, until nothing moves."""
        for _ in range(2 * RATE // 8):
            velocities = [self._client.getBaseVelocity(body.id) for body in self.world.bodies.values()]
            if np.abs(np.reshape(velocities, (-1, 2, 3)) * [[1], [0.02]]).max(initial=0) < 0.003:
                return
            self._tick(8)

    def _slip_if_due(self) -> None:
        """A scripted slip: once the step has lifted something clear, the fingers go slack for a moment."""
        if self._slip_height is not None and self.gripper_position()[2] > self._slip_height:
            self._slip_height = None
            self._drive(self.state().joints.tolist())
            self._squeeze(self.description.gripper.opening)
            self._tick(RATE // 3)
            self._squeeze(0)
