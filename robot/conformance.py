"""A test kit: whether a `Robot` keeps to the protocol, in its units and frames as well as its methods."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..world.frame import Frame
from .camera import world_from_camera
from .description import Description
from .guard import Confirm, Guard, Stopped
from .kinematics import Kinematics
from .limits import Limits, from_rest_to_rest
from .protocol import EMPTY_HAND, Robot, State

PERIOD = 1 / 60  # seconds between the points of a path
STROKE = 0.03  # metres that the hand is moved
CLOSE = 0.004  # metres by which the hand or the fingers may miss


@dataclass(frozen=True)
class Finding:
    check: str
    problem: str = ""
    """Empty if the check passed."""


class _Wrong(Exception):
    pass


def check_robot(robot: Robot, confirm: Confirm = None) -> list[Finding]:
    """Read every sensor, move the hand 3 cm up or down and back, and close and open the fingers, which must be empty.

    It moves only if the readings are right, and only with permission, as `Agent` does.
    """
    findings = [_tried("has the protocol's members", partial(_members, robot))]
    if not findings[0].problem:
        kit = _Kit(robot)
        findings += [_tried(*check) for check in kit.readings()]
        if not findings[1].problem:
            try:
                Guard(robot, confirm).announce(f"{STROKE * 100:g} cm up or down and back, and its fingers")
            except Stopped as stop:
                return [*findings, Finding("may be moved", str(stop))]
            findings += [_tried(*check) for check in kit.motions()]
    return findings


def _tried(name: str, check: Callable[[], object]) -> Finding:
    try:
        check()
    except _Wrong as wrong:
        return Finding(name, str(wrong))
    except Exception as error:
        return Finding(name, f"it raised {type(error).__name__}: {error}")
    return Finding(name)


def _need(holds: object, problem: str) -> None:
    if not holds:
        raise _Wrong(problem)


def _members(robot: Robot) -> None:
    methods = ("capture", "state", "follow", "grip", "end_step")
    missing = [name for name in methods if not callable(getattr(robot, name, None))]
    _need(not missing, f"it lacks {', '.join(missing)}")
    described = isinstance(getattr(robot, "description", None), Description)
    _need(described, "`description` must be what `load_description` gives")


class _Kit:
    def __init__(self, robot: Robot) -> None:
        self._robot, self._description = robot, robot.description
        self._kinematics = Kinematics(robot.description)

    def readings(self) -> Iterator[tuple[str, Callable[[], object]]]:
        yield "state() reads radians, metres and newtons", self._state
        for camera in self._description.cameras:
            yield f"capture({camera!r}) gives a calibrated frame", partial(self._frame, camera)

    def motions(self) -> Iterator[tuple[str, Callable[[], object]]]:
        yield "follow() returns once the arm has arrived", self._there_and_back
        yield "follow() gives False when the force limit is passed", self._force_limit
        yield "grip() returns once the fingers have arrived", self._fingers
        yield "end_step() may be called", self._robot.end_step

    def _state(self) -> None:
        state, count = self._robot.state(), len(self._description.joints)
        _need(isinstance(state, State), "it must return a `State`")
        joints, lower, upper = state.joints, self._kinematics.lower, self._kinematics.upper
        _need(isinstance(joints, np.ndarray) and joints.shape == (count,), f"`joints` must be an array of {count}")
        within = np.all((joints > lower - 0.05) & (joints < upper + 0.05))
        _need(within, f"the joints {joints.round(2)} are beyond their limits: are they in degrees, or out of order?")
        widest = self._description.gripper.opening
        possible = -CLOSE < state.opening < widest + CLOSE
        _need(possible, f"`opening` is {state.opening:g}, and not from 0 to {widest:g} m")
        free = 0 <= state.force < self._description.max_force / 4
        _need(free, f"`force` is {state.force:g} N on a free hand: it must leave out the hand's own weight")

    def _frame(self, camera: str) -> None:
        frame = self._robot.capture(camera)
        _need(isinstance(frame, Frame), "it must return a `Frame`")
        color, depth = frame.color, frame.depth
        _need(color.dtype == np.uint8 and color.shape[2:] == (3,), "`color` must be uint8, of shape (h, w, 3)")
        _need(depth.shape == color.shape[:2], "`depth` must have a value for each pixel of `color`")
        _need(np.isfinite(depth).all() and depth.any(), "`depth` must have readings, and 0 where there is none")
        _need((typical := np.median(depth[depth > 0])) < 10, f"`depth` is typically {typical:g}: it must be in metres")
        centre = frame.intrinsics[:2, 2] / depth.shape[::-1]
        _need(np.all(np.abs(centre - 0.5) < 0.25), "`intrinsics` must be in pixels, for a picture of this size")
        self._placed(camera, frame)
        x, y, z = np.moveaxis(frame.points, -1, 0)
        (left, right), (front, back), _ = self._description.workspace
        heights = z[(depth > 0) & (x > left) & (x < right) & (y > front) & (y < back)]
        _need(len(heights), "it does not show the workspace")
        level = np.mean(np.abs(heights) < 0.0075) > 0.3
        _need(level, f"the table appears at a height of {np.median(heights):.3f} m, not 0: check the camera's pose")

    def _placed(self, camera: str, frame: Frame) -> None:
        pose = world_from_camera(self._description.cameras[camera], self._tool())
        apart = np.abs(frame.world_from_camera - pose)
        near = apart[:3, 3].max() < 0.01 and apart[:3, :3].max() < 0.05
        _need(near, f"`world_from_camera` of {camera} is not where the robot file and the joints put that camera")

    def _there_and_back(self) -> None:
        start = self._robot.state()
        joints, path = start.joints.copy(), self._stroke()
        for way in (path, np.vstack([path[-2::-1], joints])):
            arrived = self._robot.follow(way, PERIOD, self._description.max_force)
            miss = np.linalg.norm(self._tool()[:3, 3] - self._kinematics.forward(way[-1])[:3, 3])
            _need(miss < CLOSE, f"when it returned, the hand was {miss * 1000:.0f} mm from the end of the path")
            _need(isinstance(arrived, bool | np.bool_) and arrived, f"it returned {arrived!r}, not True")
            _need(np.array_equal(start.joints, joints), "an earlier `State` changed: give a new array each time")
            _need(abs(self._robot.state().opening - start.opening) < CLOSE, "the fingers moved")
            for camera in (name for name, lens in self._description.cameras.items() if lens.on_hand):
                self._placed(camera, self._robot.capture(camera))

    def _force_limit(self) -> None:
        """Any force passes a limit below zero, so nothing need be touched."""
        start = self._robot.state().joints.copy()
        arrived = self._robot.follow(self._stroke(), PERIOD, -1.0)
        self._robot.follow(self._slowly(start), PERIOD, self._description.max_force)
        _need(not arrived, "it returned True with a limit that any force passes")

    def _fingers(self) -> None:
        widest = self._description.gripper.opening
        for opening, slack in ((widest / 2, CLOSE), (0, EMPTY_HAND), (widest, CLOSE)):
            self._robot.grip(opening)
            reading = self._robot.state().opening
            _need(abs(reading - opening) <= slack, f"after grip({opening:g}), `opening` is {reading:.4f}")

    def _tool(self) -> np.ndarray:
        return self._kinematics.forward(self._robot.state().joints)

    def _stroke(self) -> np.ndarray:
        """Up, unless the hand is in the upper half of the workspace."""
        pose, start = self._tool(), self._robot.state().joints
        pose[2, 3] += STROKE if pose[2, 3] < np.mean(self._description.workspace[2]) else -STROKE
        (end,), (reached,) = self._kinematics.solve(pose[None], start[None])
        _need(reached, "the arm is at the end of its reach: start it nearer its resting pose")
        return self._slowly(end)

    def _slowly(self, end: np.ndarray) -> np.ndarray:
        limits, start = Limits(self._description), self._robot.state().joints
        path = limits.paced(start, np.linspace(start, end, 31)[1:], PERIOD)
        _need(not (breach := limits.breach(start, path, PERIOD)), breach)
        return from_rest_to_rest(start, path, PERIOD)
