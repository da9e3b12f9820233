"""What a ROS 2 robot's sensors read now. A reading counts only if it is newer than the question."""

import math
import time
import uuid
from collections import deque
from dataclasses import dataclass
from itertools import count
from statistics import median

import numpy as np

from ...errors import Unreachable
from ..description import Description, Rosbridge
from ..protocol import State
from . import messages as ros
from .link import Link
from .messages import Message

CLAIM = 0.3  # seconds in which a client that is already there must speak up
PICTURE_PATIENCE = 3  # a picture may take so many times `max_age`
GAPS = 5


@dataclass(frozen=True)
class Reading:
    value: float
    stamp: float
    """By the robot's clock, which is never compared with this machine's."""
    echo: int
    """How many of this client's pings had come back before it."""


class Readings:
    """Messages may be queued anywhere on their way. So a ping is sent round, and only what comes after it is fresh.

    The pings' topic is also where clients meet: one that has heard its own claim tells any later one that it is taken.

    A relay such as `joint_state_publisher` stamps old angles afresh. So their age is counted from when they changed.
    """

    def __init__(self, description: Description, bridge: Rosbridge, link: Link) -> None:
        self._description, self._bridge, self._link = description, bridge, link
        self._name, self._pings, self._echo = uuid.uuid4().hex, count(1), 0
        self._joints: dict[str, Reading] = {}
        self._force: Reading | None = None
        self._claimed = self.ousted = False
        self.frozen = False
        """Set by whoever finds that the angles do not follow the arm. It lasts until they change."""
        self._changed, self._gaps = -math.inf, deque[float](maxlen=GAPS)
        """The stamp at which the arm's angles last changed, and the seconds between the last few changes."""
        self._offset = math.inf
        """What turns a stamp into `time.monotonic`, going by the message that came quickest."""
        self.sustained = 0.0
        """The greatest force that two readings in a row have reached, since it was last set to zero."""
        self._say = link.advertise(bridge.client_topic, ros.STRING)
        link.subscribe(bridge.client_topic, ros.STRING, self._hear)
        link.subscribe(bridge.joint_states, ros.JOINT_STATE, self._note_joints)
        link.subscribe(bridge.wrench, ros.WRENCH, self._note_force)

    def claim(self) -> None:
        """Make sure that no other client has the arm."""
        for _ in range(10):  # a new topic may lose its first messages
            self.tell("claim")
            if self._link.wait(lambda: self._claimed, CLAIM):
                self._link.wait(lambda: self.ousted, CLAIM)
                return
        raise Unreachable(f"{self._link.url} does not pass on {self._bridge.client_topic}. Is it rosbridge?")

    def tell(self, word: str, detail: object = "") -> None:
        self._say({"data": f"{word}:{self._name}:{detail}"})

    def state(self) -> State:
        bridge, ping = self._bridge, next(self._pings)
        names = [*self._description.joints, bridge.gripper.joint]

        def stale() -> list[str]:
            readings = {name: self._joints.get(name) for name in names} | {bridge.wrench: self._force}
            newest = max((reading.stamp for reading in readings.values() if reading), default=0)
            return [k for k, r in readings.items() if not r or r.echo < ping or r.stamp < newest - bridge.max_age]

        self.tell("ping", ping)
        fresh = self._link.wait(lambda: self.ousted or not stale(), bridge.max_age)
        if self.ousted:
            raise Unreachable(f"Another client is driving the robot at {self._link.url}.")
        if not fresh:
            raise Unreachable(self._complaint(ping, stale()))
        if self.frozen:
            raise Unreachable(
                f"The readings on {bridge.joint_states} are frozen, or the arm is stuck: it was told to move, and "
                "they have not changed since."
            )
        assert self._force
        *joints, fingers = (self._joints[name].value for name in names)
        opening = max(bridge.gripper.share(fingers), 0) * self._description.gripper.opening
        return State(np.array(joints), opening, self._force.value)

    @property
    def joints(self) -> np.ndarray:
        """The last angles, however old. Does not wait."""
        return np.array([self._joints[name].value for name in self._description.joints])

    @property
    def changed_at(self) -> float:
        """When the angles last changed, by `time.monotonic`."""
        return self._changed + self._offset

    @property
    def period(self) -> float:
        """The usual seconds between changes while the arm moves. A new angle may be that old already."""
        return median(list(self._gaps) or [self._bridge.max_age])

    def pictures(self, camera: str) -> tuple[Message, Message, Message]:
        """Colour and depth taken since the last joint reading, and the camera's calibration."""
        topics, since = self._bridge.cameras[camera], self._joints[self._description.joints[0]].stamp
        kinds = {topics.color: ros.IMAGE, topics.depth: ros.IMAGE, topics.info: ros.CAMERA_INFO}
        latest: dict[str, Message] = {}

        def stale() -> list[str]:
            return [t for t in kinds if t not in latest or (t != topics.info and ros.stamp(latest[t]) < since)]

        ends = [self._link.subscribe(t, kind, lambda m, t=t: latest.update({t: m})) for t, kind in kinds.items()]
        try:
            if not self._link.wait(lambda: not stale(), seconds := self._bridge.max_age * PICTURE_PATIENCE):
                topic = stale()[0]
                age = f"its last is {since - ros.stamp(latest[topic]):.1f} s old" if topic in latest else "none came"
                raise Unreachable(f"The {camera} camera is frozen: no new message on {topic} in {seconds:g} s ({age}).")
        finally:
            for end in ends:
                end()
        return latest[topics.color], latest[topics.depth], latest[topics.info]

    def _complaint(self, ping: int, stale: list[str]) -> str:
        bridge = self._bridge
        if self._echo < ping:
            return f"The robot at {self._link.url} has not answered for {bridge.max_age:g} s."
        if unknown := [name for name in stale if name != bridge.wrench and self._joints and name not in self._joints]:
            return f"{bridge.joint_states} has no joint {', '.join(unknown)}. It has: {', '.join(self._joints)}."
        topic = bridge.wrench if stale == [bridge.wrench] else bridge.joint_states
        return f"The readings on {topic} are stale: no new one came within {bridge.max_age:g} s."

    def _hear(self, message: Message) -> None:
        word, name, detail = (*message["data"].split(":"), "", "")[:3]
        if name == self._name:
            self._claimed |= word == "claim"
            self._echo = max(self._echo, int(detail)) if word == "ping" else self._echo
        elif word == "taken":
            self.ousted |= detail == self._name
        elif word == "claim" and self._claimed and not self.ousted:
            self.tell("taken", name)

    def _note_joints(self, message: Message) -> None:
        """Several nodes may publish, each some of the joints, in any order."""
        for name, position in zip(message["name"], message["position"], strict=False):
            if reading := self._newer(last := self._joints.get(name), position, message):
                self._joints[name] = reading
                if name in self._description.joints:
                    self._offset = min(self._offset, time.monotonic() - reading.stamp)
                    if last and reading.value != last.value and reading.stamp > self._changed:
                        self._gaps.append(min(reading.stamp - self._changed, self._bridge.max_age))
                        self._changed, self.frozen = reading.stamp, False

    def _note_force(self, message: Message) -> None:
        parts = [message["wrench"]["force"][axis] for axis in "xyz"]
        if reading := self._newer(self._force, None if None in parts else math.hypot(*parts), message):
            self.sustained = max(self.sustained, min(reading.value, self._force.value if self._force else 0))
            self._force = reading

    def _newer(self, last: Reading | None, value: float | None, message: Message) -> Reading | None:
        """rosbridge writes NaN as null. A driver that has hung may repeat its last message."""
        if value is None or (last and ros.stamp(message) <= last.stamp):
            return None
        return Reading(value, ros.stamp(message), self._echo)
