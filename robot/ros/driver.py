"""A ROS 2 arm, through rosbridge and standard messages.

rosbridge may read nothing more from a connection until its action goal has ended. So goals have a connection to
themselves, and the readings and the stop go by another.
"""

import threading
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from ...errors import BadInput, Unreachable
from ...world.frame import Frame
from ..camera import world_from_camera
from ..closing import Closing
from ..description import Description
from ..kinematics import Kinematics
from ..protocol import State
from . import messages as ros
from .link import Link
from .messages import Message
from .readings import Readings
from .stop import Motion

WATCHING = 0.15  # seconds between checks of the readings while the arm moves
GRIPPING = 8.0  # seconds, at most
LATE = 3.0  # seconds by which a trajectory may overrun
PRESSING, RELIEF = 5.0, 2.0  # newtons: an arm that starts out pressing may move, if it presses little harder
ARRIVED = 0.05  # radians by which a joint may miss the end of its path
SETTLED = 0.005  # radians within which a reading agrees with a path
LAG = 2  # a reading may be so many of its own periods old


class RosRobot(Closing):
    """Connects to the address in the description's `rosbridge`, and nowhere else. Any thread may read its state."""

    def __init__(self, description: Description) -> None:
        if description.rosbridge is None:
            raise BadInput(f"The robot file of {description.name} has no `rosbridge` section.")
        self.description, self._bridge = description, description.rosbridge
        self._kinematics, changed = Kinematics(description), threading.Condition()
        self._connect = lambda: Link(self._bridge.url, changed)
        self._under_way: tuple[Motion, Callable[[], object]] | None = None
        """A trajectory that has been neither finished nor stopped, and what cancels it."""
        self._halted, self._stands_at, self._stopping = False, 0.0, threading.RLock()
        self._last: dict[str, int] = {}
        """A hash of each camera's last pictures."""
        self._before_motion: dict[str, int] = {}
        """The same, as it was when the arm last set off."""
        self._watch = self._drive = self._connect()
        """The connection for readings and the stop, and the one for goals."""
        try:
            self._hold = self._watch.advertise(self._bridge.stop_topic, ros.TRAJECTORY)
            self._readings = Readings(description, self._bridge, self._watch)
            self._readings.claim()
            self.state()
            self._drive = self._connect()
        except BaseException:
            self._watch.close()
            raise

    def close(self) -> None:
        self.halt()
        self._drive.close()
        self._watch.close()

    def state(self) -> State:
        return self._readings.state()

    def capture(self, camera: str) -> Frame:
        lens, joints = self.description.cameras[camera], self.state().joints
        color, depth, info = self._readings.pictures(camera)
        self._last[camera] = hash((color["data"], depth["data"]))
        if self._last[camera] == self._before_motion.get(camera):
            raise Unreachable(f"The {camera} camera is frozen: it shows just what it did before the arm moved.")
        try:
            if len(sizes := {f"{message['width']} x {message['height']}" for message in (color, depth, info)}) > 1:
                raise ValueError(f"colour, depth and CameraInfo must be of one size, not {' and '.join(sorted(sizes))}")
            pose = world_from_camera(lens, self._kinematics.forward(joints))
            return Frame(ros.color_of(color), ros.depth_of(depth), ros.intrinsics_of(info), pose)
        except ValueError as error:
            raise Unreachable(f"The {camera} camera cannot be used: {error}.") from None

    def follow(self, path: np.ndarray, period: float, force_limit: float) -> bool:
        readings, self._halted = self._readings, False
        start = self.state()
        limit = max(force_limit, start.force + RELIEF) if start.force > PRESSING else force_limit
        readings.sustained, self._before_motion = 0.0, dict(self._last)
        goal, ended = {"trajectory": ros.trajectory(self.description.joints, path, period)}, []
        motion = Motion(np.vstack([start.joints, path]), period, time.monotonic())
        cancel = self._drive.send_goal(self._bridge.action, ros.FOLLOW, goal, lambda *end: ended.append(end))
        self._under_way = motion, cancel
        try:
            while not self._drive.wait(lambda: ended or self._halted or readings.sustained > limit, WATCHING):
                self._watch_over(motion)
        finally:
            if not ended:
                self._stop(contact=readings.sustained > limit)
                self._await_end(ended)
            self._under_way = None
        if self._halted or readings.sustained > limit:
            self._await_stand()
            return False
        status, result = ended[0]
        if status != ros.SUCCEEDED or result["error_code"]:
            raise Unreachable(f"The robot did not follow a trajectory: {_cause(status, result)}.")
        self._await_arrival(motion)
        return True

    def grip(self, opening: float) -> None:
        """A controller may call a grasp an abort, with `stalled` set."""
        fingers, gripper, ended = self._bridge.gripper, self.description.gripper, []
        self.state()
        goal = {"command": {"position": fingers.position(opening / gripper.opening), "max_effort": gripper.force}}
        self._drive.send_goal(fingers.action, ros.GRIP, goal, lambda *end: ended.append(end))
        if not self._drive.wait(lambda: ended, GRIPPING):
            self._reconnect()
            raise Unreachable(f"{fingers.action} gave no result: it is not there, or rejected the goal.")
        status, result = ended[0]
        if status != ros.SUCCEEDED and not (isinstance(result, dict) and result["stalled"]):
            raise Unreachable(f"The gripper did not move as told: {_cause(status, result)}.")

    def end_step(self) -> None:
        self._readings.tell("step")

    def halt(self) -> None:
        self._stop(contact=False)

    def _stop(self, contact: bool) -> None:
        """Replace the trajectory with one that ends just ahead of the arm, and cancel the goal."""
        with self._stopping:
            under_way, self._under_way, self._halted = self._under_way, None, True
            if under_way:
                (motion, cancel), readings, now = under_way, self._readings, time.monotonic()
                if hold := motion.stop(now, readings.joints, now - readings.changed_at + readings.period, contact):
                    self._hold(ros.hold(self.description.joints, *hold))
                    self._stands_at = now + hold[1]
                cancel()

    def _watch_over(self, motion: Motion) -> None:
        """The arm does not move unwatched."""
        readings, elapsed = self._readings, time.monotonic() - motion.sent
        since = max(readings.changed_at - motion.sent, 0)
        if since + self._bridge.max_age < elapsed < motion.seconds:
            readings.frozen = bool(np.ptp(motion.at(since, elapsed - self._bridge.max_age), axis=0).max() > SETTLED)
        self.state()
        if elapsed > motion.seconds + LATE:
            raise Unreachable(f"{self._bridge.action} gave no result: it is not there, or rejected the goal.")

    def _await_end(self, ended: list[Any]) -> None:
        """A goal that has been overridden may never end, and would block its connection."""
        if not self._drive.wait(lambda: ended, self.description.segment + self._bridge.max_age):
            self._reconnect()

    def _await_stand(self) -> None:
        """The next path begins where the readings say, so they must have caught up with the stop."""
        lag = min(LAG * self._readings.period, self._bridge.max_age)
        time.sleep(max(self._stands_at - time.monotonic(), 0) + lag)
        self.state()

    def _await_arrival(self, motion: Motion) -> None:
        """The controller has said that the arm is there. Slow readings get time to agree; frozen ones never do."""
        readings, told = self._readings, time.monotonic()

        def miss() -> float:
            return np.abs(readings.joints - motion.line[-1]).max()

        def arrived() -> bool:
            moved = not np.array_equal(readings.joints, motion.line[0])
            return miss() <= SETTLED or miss() <= ARRIVED and moved and time.monotonic() > told + lag

        lag = min(LAG * readings.period, self._bridge.max_age)
        there = self._drive.wait(arrived, self._bridge.max_age)
        readings.frozen = not there and readings.changed_at < told
        self.state()
        if not there:
            raise Unreachable(f"The robot says that it followed a trajectory, but a joint is {miss():.2f} radians off.")

    def _reconnect(self) -> None:
        self._drive.close()
        self._drive = self._connect()


def _cause(status: int, result: Message | str) -> str:
    ending = {ros.CANCELED: "it was cancelled", ros.ABORTED: "it was aborted"}.get(status, "it was rejected")
    said = result if isinstance(result, str) else result.get("error_string")
    return f"{ending} ({said})" if said else ending
