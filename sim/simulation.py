"""The simulated robot. The agent gets the `Robot` protocol; the rest of this class is for judges and viewers."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import numpy as np

from ..robot.camera import mounting
from ..robot.closing import Closing
from ..robot.description import Camera
from ..robot.loading import load_description
from ..world.frame import Frame
from . import film as filming
from . import traces
from .bodies import Body
from .catalogue import LOOSE
from .engine import bullet
from .layout import carry, put_inside, wake, within
from .machine import Machine
from .rough import SLACK_FORCE, SLACK_SECONDS, Roughness
from .scene import Event, Scene, load_scene
from .world import RATE, World

OVERHEAD = Camera(position=(0, -0.06, 0.42), look_at=(0, -0.06, 0), up=(0, 1, 0), fov=84, width=640, height=480)
SLIP_LIFT = 0.04  # how far the hand rises before a scripted slip


class Simulation(Machine, Closing):
    """A scene by name, by path or as a `Scene`. The same seed gives the same world and the same physics.

    `varied` draws the light and the table top from a much wider range, to train on. `rough` gives worse cameras, poor
    light and grasps that slip.
    """

    def __init__(
        self,
        scene: str | Path | Scene = "blocks",
        seed: int = 0,
        film: bool = False,
        robot: str | Path = "panda",
        varied: bool = False,
        rough: bool = False,
    ) -> None:
        self.scene, self.seed = scene if isinstance(scene, Scene) else load_scene(scene), seed
        description = load_description(robot)
        super().__init__(World(self.scene, description, seed, varied), description, seed)
        self._varied, self._traces, self._steps = varied, traces.Traces(self.world), 0
        self._slip_height: float | None = None
        """The height of the hand at which a scripted slip is due."""
        self._rough = Roughness(list(description.cameras), seed) if rough else None
        self._weak: tuple[list[float], float] | None = None
        """Where the hand closed, and how far from there it will lose its squeeze."""
        self._slack_until: float | None = None
        """When, in simulated seconds, a lost squeeze comes back."""
        self._begin_step()
        self._tick(RATE // 8)
        self._settle()
        self._doze()
        self.watchers.append((traces.PERIOD, self._traces.check))
        self._ticks, self._stills = 0, [filming.still(self.world)] if film else None
        if (stills := self._stills) is not None:
            self.watchers.append((round(filming.PERIOD * RATE), lambda: stills.append(filming.still(self.world))))

    def close(self) -> None:
        self.world.close()

    def capture(self, camera: str) -> Frame:
        frame = super().capture(camera)
        return self._rough.spoil(camera, frame) if self._rough else frame

    def grip(self, opening: float) -> None:
        # Bullet does not turn a kept contact's normal as the hand turns, and a stale one glues a rim to the finger.
        # Naming a pair makes it find their contacts afresh. The vessel is not named: no saved state would fit it then.
        if opening > 0 and any(body.hollow and self.is_held(body) for body in self.world.bodies.values()):
            self._client.setCollisionFilterPair(self._robot, self._robot, *self._fingers, False)
        self._squeeze(opening)
        distance = self._rough.slip() if self._rough and opening == 0 else None
        self._weak, self._slack_until = None if distance is None else (self.gripper_position(), distance), None
        if opening == 0 and any(event.slip and event.after_step == self._steps + 1 for event in self.scene.events):
            self._slip_height = self.gripper_position()[2] + SLIP_LIFT

    def end_step(self) -> None:
        self._move_due(math.inf)
        self._steps, self._slip_height = self._steps + 1, None
        self._begin_step()
        for event in self.scene.events:
            if event.after_step == self._steps and event.move and not event.on_the_way:
                self._move(event)
                self._tick(RATE // 8)
        for name, event in self.scene.fillings().items():
            if event.after_step == self._steps:
                self._fill(self.world.bodies[self.scene.find(str(event.fill))], name)
        self._settle()

    # Simulator truth.

    def truth(self) -> dict[str, dict[str, Any]]:
        """Each object's state by name, once nothing moves: a record's `before` and `after`."""
        self._settle()
        return {name: self._truth(body) for name, body in self.world.bodies.items()}

    @contextmanager
    def rewinding(self) -> Iterator[None]:
        """Whatever happens inside is undone afterwards."""
        saved, joints, opening = self._client.saveState(), self.state().joints.tolist(), self._opening
        bodies, wiped, pressed = self.world.bodies, self.world.wiped, self._traces.pressed
        yield
        self._client.restoreState(saved)
        self._client.removeState(saved)
        for body in self.world.bodies.values():  # one left asleep would still collide where it last lay
            wake(self._client, body)
        self.world.bodies, self._traces.pressed = bodies, pressed
        self.world.wipe(wiped)
        self._drive(joints)
        self._squeeze(opening)
        self._doze()

    def picture(self, view: Literal["front", "top"] = "front") -> np.ndarray:
        lens = OVERHEAD if view == "top" else self.description.cameras["front"]
        return self.world.render(lens, mounting(lens)).color

    def save_clip(self, path: str | Path, frames: int = filming.MAX_FRAMES) -> None:
        if self._stills is None:
            raise ValueError("Nothing was filmed: make the Simulation with film=True.")
        stage = World(self.scene, self.description, self.seed, self._varied)
        try:
            filming.save_clip(stage, [*self._stills, filming.still(self.world)], Path(path), frames)
        finally:
            stage.close()

    def _truth(self, body: Body) -> dict[str, Any]:
        client, world = self._client, self.world
        points, orientation = world.surface(body), client.getBasePositionAndOrientation(body.id)[1]
        orientation = (0, 0, 0, 1) if body.kind in LOOSE else orientation
        others = {name: other for name, other in world.bodies.items() if other is not body} | {"table": world.table}
        state = {
            "position": ((points.min(axis=0) + points.max(axis=0)) / 2).round(4).tolist(),
            "size": np.ptp(points, axis=0).round(4).tolist(),
            "yaw": round(float(np.degrees(bullet.getEulerFromQuaternion(orientation)[2])), 1),
            "quaternion": np.round(orientation, 4).tolist(),
            "held": self.is_held(body),
            "kind": body.kind,
            "color": body.color,
            "extent": body.extent.round(4).tolist(),
            "mass": round(body.mass, 4),
            "touching": [name for name, other in others.items() if within(client, body, other, 0.002)],
            "touched": not self._touched.isdisjoint(body.ids),
        }
        if body.kind == "drawer":
            state["opening"] = round(world.opening(body), 4)
        if body.kind == "button":
            state["pressed"] = body.id in self._traces.pressed
        if body.kind in LOOSE:
            state["positions"] = [part.pose(client)[0].round(4).tolist() for part in body.parts]
        if body.asset:
            state["own"] = True
        if cavity := body.cavity:
            position, rotation = body.parts[0].pose(client)
            state["mouth"] = ((cavity.mouth - body.parts[0].offset) @ rotation.T + position)[:, :2].round(3).tolist()
        if body.smears:
            state["dirt"] = round(self._traces.dirt(body), 3)
        return state

    def _begin_step(self) -> None:
        self._due = [event for event in self.scene.events if event.on_the_way and event.after_step == self._steps]
        self._gone, self._was_at = 0.0, self.gripper_position()

    def _move_due(self, gone: float) -> None:
        """Carry out the moves that wait for the hand to have gone no more than that far."""
        for event in [event for event in self._due if gone >= (event.on_the_way or 0)]:
            self._due.remove(event)
            self._move(event)

    def _move(self, event: Event) -> None:
        carry(self._client, self.world.bodies, self.scene.find(str(event.move)), np.array(event.to))

    def _fill(self, vessel: Body, name: str) -> None:
        """A person drops something in, if there is room."""
        world, body = self.world, self.world.waiting[name]
        rng = np.random.default_rng([abs(self.seed), 3, self._steps])
        if put_inside(self._client, body, vessel, world.bodies.values(), rng, None):
            world.bodies = world.bodies | {name: body}
            wake(self._client, body)
            wake(self._client, vessel)
            self._tick(RATE // 8)
        else:
            world.park(name)

    def _doze(self) -> None:
        """Put what stands on the table to sleep. Until touched, it costs the physics nothing."""
        for body in self.world.bodies.values():
            for each in [] if body.travel or self.is_held(body) else body.ids:
                self._client.changeDynamics(each, -1, activationState=bullet.ACTIVATION_STATE_SLEEP)

    def _settle(self) -> None:
        """Let up to two seconds pass, until nothing moves."""
        for _ in range(2 * RATE // 8):
            velocities = [self._client.getBaseVelocity(i) for body in self.world.bodies.values() for i in body.ids]
            if np.abs(np.reshape(velocities, (-1, 2, 3)) * [[1], [0.02]]).max(initial=0) < 0.003:
                return
            self._tick(8)

    def _under_way(self) -> None:
        self._slip_by_script()
        self._slip_by_chance()
        if self._due:
            at = self.gripper_position()
            self._gone, self._was_at = self._gone + math.dist(at, self._was_at), at
            self._move_due(self._gone)

    def _slip_by_chance(self) -> None:
        """The squeeze fades for a moment while the arm moves on. Whether the thing slides out is left to friction."""
        if self._weak and math.dist(self.gripper_position(), self._weak[0]) > self._weak[1]:
            self._weak, self._slack_until = None, self.seconds + SLACK_SECONDS
            self._press(0, SLACK_FORCE)
        elif self._slack_until is not None and self.seconds > self._slack_until:
            self._slack_until = None
            self._press(0, self.description.gripper.force)

    def _slip_by_script(self) -> None:
        """Once the step has lifted something clear, the fingers go slack for a moment."""
        if self._slip_height is not None and self.gripper_position()[2] > self._slip_height:
            self._slip_height = None
            self._drive(self.state().joints.tolist())
            self._squeeze(self.description.gripper.opening)
            self._tick(RATE // 3)
            self._squeeze(0)
