"""The simulated arm: its motors, fingers, force sensor and cameras."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from ..errors import BadInput
from ..robot.camera import intrinsics, world_from_camera
from ..robot.description import Description
from ..robot.kinematics import Kinematics
from ..robot.limits import interpolated
from ..robot.protocol import State
from ..world.frame import Frame
from .bodies import Body
from .engine import bullet
from .world import FAR, RATE, World

FORCE_PERIOD = 3  # physics steps between readings of the force on the hand
FORCE_NOISE = 0.05  # newtons
FINGER_SPEED = 0.12  # metres a second


class Machine:
    """The `Robot` protocol in a `World`, but for `end_step`. `Simulation` adds the scene's events and the truth."""

    def __init__(self, world: World, description: Description, seed: int) -> None:
        self.world, self.description = world, description.model_copy(update={"confirm": False})
        self.watchers: list[tuple[int, Callable[[], object]]] = []
        """Each is called after every so many physics steps."""
        self._client, self._robot = world.client, world.robot
        self._kinematics = Kinematics(description)
        self._noise = np.random.default_rng([abs(seed), 1])
        self._force_noise = np.random.default_rng([abs(seed), 2])
        self._ticks = 0
        self._pressed = 0
        """How many readings in a row have been over the force limit."""
        self._target: np.ndarray | None = None
        """Where the last segment ended, while more may follow."""
        self._touched: set[int] = set()
        self._power_up()

    def capture(self, camera: str) -> Frame:
        lens, pose = self.description.cameras[camera], self.camera_pose(camera)
        picture = self.world.render(lens, pose)
        depth = picture.depth
        noisy = depth + self._noise.standard_normal(depth.shape, np.float32) * (0.0003 + 0.0008 * depth**2)
        return Frame(picture.color, np.where(depth < FAR - 0.01, noisy, 0), intrinsics(lens), pose)

    def state(self) -> State:
        opening = sum(state[0] for state in self._client.getJointStates(self._robot, self._fingers))
        joints = np.array([state[0] for state in self._client.getJointStates(self._robot, self._joints)])
        return State(joints, opening, abs(self._feel() + self._force_noise.normal(0, FORCE_NOISE)))

    def follow(self, path: np.ndarray, period: float, force_limit: float) -> bool:
        if self._target is None:
            with self.flowing():
                return Machine.follow(self, path, period, force_limit)
        path = np.vstack([self._target, path])
        ticks = np.linspace(0, len(path) - 1, max(round((len(path) - 1) * period * RATE), 1) + 1)
        targets = interpolated(path, np.arange(len(path)), ticks)
        for target, velocity in zip(targets[1:].tolist(), (np.diff(targets, axis=0) * RATE).tolist(), strict=True):
            self._drive(target, velocity)
            self._tick()
            if self._ticks % FORCE_PERIOD == 0:
                self._under_way()
                self._pressed = self._pressed + 1 if self._feel() > force_limit else 0
                if self._pressed > 1:
                    self._drive(self.state().joints.tolist())
                    self._target = None
                    return False
        self._target = path[-1]
        return True

    @contextmanager
    def flowing(self) -> Iterator[None]:
        """Successive calls of `follow` are one motion. If it is broken off, the arm brakes and stands."""
        self._target, self._pressed = self.state().joints, 0
        try:
            yield
            if self._target is not None:
                self._drive(self._target.tolist())
                self._tick(6)
        except BaseException:
            self._drive(self.state().joints.tolist())
            self._tick(RATE // 6)
            raise
        finally:
            self._target = None

    def grip(self, opening: float) -> None:
        self._squeeze(opening)

    @property
    def seconds(self) -> float:
        """How long the run would have taken in real time."""
        return self._ticks / RATE

    def is_held(self, body: Body) -> bool:
        return all(self._client.getClosestPoints(self._robot, body.id, 0.001, finger) for finger in self._fingers)

    def gripper_position(self) -> list[float]:
        return self._kinematics.forward(self.state().joints)[:3, 3].round(4).tolist()

    def camera_pose(self, camera: str) -> np.ndarray:
        return world_from_camera(self.description.cameras[camera], self._kinematics.forward(self.state().joints))

    def _under_way(self) -> None:
        """Called often while the arm follows a path."""

    def _power_up(self) -> None:
        """Find the motors, put the arm at rest with its hand open, and gear the two fingers together."""
        client, robot, gripper = self._client, self._robot, self.description.gripper
        arm, hand = ([self.world.joints[name] for name in names] for names in (self.description.joints, gripper.joints))
        self._joints, self._efforts = [joint.index for joint in arm], [joint.effort for joint in arm]
        self._fingers = [joint.index for joint in hand]
        if [joint.kind for joint in hand] != [bullet.JOINT_PRISMATIC] * 2:
            raise BadInput(
                f"{self.description.name}: only a hand with two sliding fingers can be simulated. "
                "Give the arm `hand: {urdf: parallel_hand.urdf, flange: LINK}`, as the xarm6's file does."
            )
        rest = self._kinematics.inverse(np.array([self.description.rest]), np.zeros(1))[0][0]
        angles = dict(zip(self.description.joints, rest, strict=True))
        self.world.set_joints(angles | dict.fromkeys(gripper.joints, gripper.opening / 2))
        left, right = self._fingers
        gear = client.createConstraint(robot, left, robot, right, bullet.JOINT_GEAR, (1, 0, 0), (0, 0, 0), (0, 0, 0))
        client.changeConstraint(gear, gearRatio=-1, erp=0.3, maxForce=200)
        self._drive(rest.tolist())
        self._squeeze(gripper.opening)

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
        self._opening = opening
        self._press(opening, self.description.gripper.force)
        try:
            self._await_fingers()
        except KeyboardInterrupt:  # a hand finishes what it was told, whoever stops waiting for it
            self._await_fingers()
            raise

    def _press(self, opening: float, force: float) -> None:
        for finger in self._fingers:
            self._client.setJointMotorControl2(
                self._robot, finger, bullet.POSITION_CONTROL, opening / 2, force=force, maxVelocity=FINGER_SPEED
            )

    def _await_fingers(self) -> None:
        last = np.inf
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
            for period, watcher in self.watchers:
                if self._ticks % period == 0:
                    watcher()

    def _feel(self) -> float:
        """The net force of contacts on the arm; a squeeze cancels out. Notes what was touched."""
        contacts = [c for c in self._client.getContactPoints(self._robot) if c[3] >= 0 and c[9] > 0]
        if not contacts:
            return 0.0
        self._touched.update(contact[2] for contact in contacts)
        # PyBullet turns a contact's normal round to suit the body that is asked about, but not its friction. Asked by
        # `bodyB` alone, it lists the contacts in which that friction therefore has the wrong sign.
        turned = [c for c in self._client.getContactPoints(bodyB=self._robot) if c[4] >= 0 and c[9] > 0]
        push = [
            sum(c[7][i] * c[9] + _friction(c, i) for c in contacts) - 2 * sum(_friction(c, i) for c in turned)
            for i in range(3)
        ]
        return sum(part * part for part in push) ** 0.5


def _friction(contact: tuple, axis: int) -> float:
    """Along one of the world's axes, from the two lateral forces and their directions."""
    return contact[11][axis] * contact[10] + contact[13][axis] * contact[12]
