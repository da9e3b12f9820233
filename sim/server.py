"""A simulation behind rosbridge's protocol, as a ROS 2 arm with the usual controllers would be, for rehearsal."""

import json
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

import numpy as np
import yaml
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import ServerConnection, serve

from ..errors import BadInput
from ..robot.closing import Closing
from ..robot.description import Fingers, Rosbridge, Topics
from ..robot.limits import LONGEST, Limits, interpolated
from ..robot.ros import messages as ros
from ..robot.ros.messages import Message
from .simulation import Simulation
from .world import RATE

TICKS = 4  # physics steps between looks at the inbox
READING_PERIOD, PICTURE_PERIOD = 0.02, 0.5  # seconds
CONTACT = 4.0  # newtons: from here on it runs in real time, so that a client can react to the force
PATH_TOLERANCE_VIOLATED = -4
HEADING = "# Written by `sayso serve`, which writes it again each time."


class _Cancelled(Exception):
    pass


class Server(Closing):
    """Listens on loopback, and refuses any web page. Whoever calls `work` runs the physics.

    The first connection to send a goal has the arm until it closes. Anyone may stop it.
    """

    def __init__(self, simulation: Simulation, port: int = 0, real_time: bool = False) -> None:
        self.simulation, self._real_time = simulation, real_time
        self._inbox: SimpleQueue[tuple[ServerConnection, Message]] = SimpleQueue()
        self._waiting: deque[tuple[ServerConnection, Message]] = deque()
        """What cannot be done while the arm moves."""
        self._subscribers: dict[str, set[ServerConnection]] = {}
        self._connections: set[ServerConnection] = set()
        self._driver: ServerConnection | None = None
        self._moving = self._cancellable = False
        self._read_at = self._shown_at = self._due = 0.0
        self._pictures: dict[str, Message] = {}
        try:
            self._socket = serve(self._listen, "127.0.0.1", port, origins=[None], compression=None)
        except OSError as error:
            raise BadInput(f"Port {port} cannot be used: {error.strerror}. Choose another with --port.") from None
        self.bridge = _bridge(simulation, self._socket.socket.getsockname()[1])
        simulation.watchers.append((TICKS, self._under_way))
        threading.Thread(target=self._socket.serve_forever, daemon=True).start()

    def close(self) -> None:
        self._socket.shutdown()
        self.hang_up()

    def hang_up(self) -> None:
        for connection in list(self._connections):
            connection.close()

    def write_robot_file(self, path: Path) -> None:
        """The arm's description, with the way to this server. Like a real arm's, it asks before each step."""
        described = self.simulation.description.model_copy(update={"rosbridge": self.bridge, "confirm": True})
        text = yaml.safe_dump(
            described.model_dump(mode="json", exclude_none=True), sort_keys=False, default_flow_style=None
        )
        if path.exists() and not path.read_bytes().startswith(HEADING.encode()):
            raise BadInput(f"{path}: a file that `sayso serve` did not write is there. Name another with --out.")
        path.write_text(f"{HEADING}\n{text}")

    def work(self) -> None:
        """Deal with one message, or wait a moment for one, and publish what is due."""
        with suppress(Empty):
            self._handle(*(self._waiting.popleft() if self._waiting else self._inbox.get(timeout=READING_PERIOD)))
        if time.monotonic() > self._read_at + READING_PERIOD:
            self.publish_readings()
        if self._inbox.empty() and time.monotonic() > self._shown_at + PICTURE_PERIOD:
            self._pictures.clear()
            self.publish_pictures(list(self._subscribers))

    def publish_readings(self) -> None:
        state, heading, fingers = self.simulation.state(), ros.header(time.time()), self.bridge.gripper
        description, self._read_at = self.simulation.description, time.monotonic()
        positions = dict(zip(description.joints, state.joints.tolist(), strict=True))
        positions = {fingers.joint: fingers.position(state.opening / description.gripper.opening)} | positions
        joints = {"name": list(positions), "position": list(positions.values()), "velocity": [], "effort": []}
        wrench = {"force": {"x": 0.0, "y": 0.0, "z": float(state.force)}, "torque": dict.fromkeys("xyz", 0.0)}
        self.publish(self.bridge.joint_states, {"header": heading, **joints})
        self.publish(self.bridge.wrench, {"header": heading, "wrench": wrench})

    def publish_pictures(self, wanted: list[str]) -> None:
        """A camera is rendered only for a subscriber."""
        self._shown_at = time.monotonic()
        for camera, topics in self.bridge.cameras.items():
            for topic in (t for t in (topics.color, topics.depth, topics.info) if t in wanted and self._subscribers[t]):
                if topic not in self._pictures:
                    frame, heading = self.simulation.capture(camera), ros.header(time.time(), camera)
                    self._pictures[topics.color] = ros.image(frame.color, "rgb8", heading)
                    self._pictures[topics.depth] = ros.image(np.rint(frame.depth * 1e3).astype("<u2"), "16UC1", heading)
                    self._pictures[topics.info] = ros.camera_info(frame.intrinsics, frame.depth.shape, heading)
                    self._shown_at = time.monotonic()
                self.publish(topic, self._pictures[topic])

    def publish(self, topic: str, message: Message) -> None:
        for connection in self._subscribers.get(topic, ()):
            _send(connection, {"op": "publish", "topic": topic, "msg": message})

    def carry_out(self, action: str, goal: Message) -> tuple[int, Message]:
        """A goal's status and result. ValueError rejects it."""
        if action == self.bridge.action:
            return self._follow(goal["trajectory"])
        if action == self.bridge.gripper.action:
            return self._grip(goal["command"])
        raise ValueError(f"there is no action {action}; there are {self.bridge.action}, {self.bridge.gripper.action}")

    def _listen(self, connection: ServerConnection) -> None:
        self._connections.add(connection)
        with suppress(ConnectionClosed):
            for text in connection:
                with suppress(ValueError, RecursionError):
                    if isinstance(message := json.loads(text), dict):
                        self._inbox.put((connection, message))
        self._connections.discard(connection)
        self._inbox.put((connection, {"op": "closed"}))

    def _handle(self, connection: ServerConnection, message: Message) -> None:
        """Like rosbridge, it passes over what it cannot use."""
        match message:
            case {"op": "cancel_action_goal"}:
                self._cancel()
            case {"op": "publish", "topic": self.bridge.stop_topic}:
                self._cancel()
            case {"op": "publish", "topic": self.bridge.client_topic, "msg": {"data": str(said)}}:
                if said.startswith("step") and not self._moving:
                    self.simulation.end_step()
                self._pictures.clear()
                self.publish(self.bridge.client_topic, {"data": said})
                self.publish_readings()
            case {"op": "subscribe", "topic": str(topic)}:
                self._subscribers.setdefault(topic, set()).add(connection)
                self.publish_pictures([] if self._moving else [topic])
            case {"op": "unsubscribe", "topic": str(topic)}:
                self._subscribers.get(topic, set()).discard(connection)
            case {"op": "closed"}:
                self._subscribers = {topic: who - {connection} for topic, who in self._subscribers.items()}
            case {"op": "send_action_goal"} if self._moving:
                self._waiting.append((connection, message))
            case {"op": "send_action_goal", "action": str(action)}:
                reply = {"op": "action_result", "id": message.get("id"), "action": action}
                _send(connection, reply | self._attempt(connection, action, message.get("args")))

    def _attempt(self, connection: ServerConnection, action: str, goal: Any) -> Message:
        try:
            if self._driver is not connection and self._driver in self._connections:
                raise ValueError("another client is driving the arm")
            self._driver, self._moving, self._due = connection, True, time.monotonic()
            status, values = self.carry_out(action, goal)
        except (ValueError, KeyError, TypeError, OverflowError) as error:
            return {"status": ros.UNKNOWN, "result": False, "values": f"Action goal was rejected: {error}"}
        finally:
            self._moving = self._cancellable = False
        return {"status": status, "result": True, "values": values}

    def _follow(self, trajectory: Message) -> tuple[int, Message]:
        simulation, points = self.simulation, trajectory["points"]
        description, start = simulation.description, simulation.state().joints
        if sorted(trajectory["joint_names"]) != sorted(description.joints):
            raise ValueError(f"the joints must be {', '.join(description.joints)}")
        times = np.array([0, *(ros.seconds_of(point["time_from_start"]) for point in points)])
        if not points or not np.all(np.diff(times) > 0) or times[-1] > LONGEST:
            raise ValueError(f"there must be points, whose times increase from above 0 to at most {LONGEST:g} s")
        order = [trajectory["joint_names"].index(name) for name in description.joints]
        line = np.vstack([start, np.array([p["positions"] for p in points], float).reshape(-1, len(order))[:, order]])
        steps = np.linspace(0, times[-1], max(round(times[-1] * RATE / TICKS), 1) + 1)[1:]
        path = interpolated(line, times, steps)
        if breach := Limits(description).breach(start, path, steps[0]):
            raise ValueError(breach)
        self._cancellable = True
        try:
            if simulation.follow(path, steps[0], description.max_force):
                return ros.SUCCEEDED, {"error_code": 0, "error_string": ""}
        except _Cancelled:
            return ros.CANCELED, {"error_code": 0, "error_string": ""}
        self.publish_readings()
        return ros.ABORTED, {"error_code": PATH_TOLERANCE_VIOLATED, "error_string": "the arm met something"}

    def _grip(self, command: Message) -> tuple[int, Message]:
        fingers, widest = self.bridge.gripper, self.simulation.description.gripper.opening
        if not -1e-6 <= (share := fingers.share(command["position"])) <= 1 + 1e-6:
            raise ValueError(f"the position must be from {fingers.closed:g} to {fingers.open:g}")
        self.simulation.grip(share * widest)
        reached = self.simulation.state().opening / widest
        stalled = abs(reached - share) > 0.02
        result = {"position": fingers.position(reached), "effort": 0.0, "stalled": stalled, "reached_goal": not stalled}
        return ros.ABORTED if stalled else ros.SUCCEEDED, result

    def _cancel(self) -> None:
        if self._cancellable:
            self._cancellable = False
            raise _Cancelled

    def _under_way(self) -> None:
        if not self._moving:
            return
        pressing = self.simulation.state().force > CONTACT
        if self._real_time or pressing:
            self._due = max(self._due + TICKS / RATE, time.monotonic() - 0.1)
            time.sleep(max(self._due - time.monotonic(), 0))
        if self._real_time or pressing or time.monotonic() > self._read_at + READING_PERIOD:
            self.publish_readings()
        while not self._inbox.empty():
            self._handle(*self._inbox.get())


def _bridge(simulation: Simulation, port: int) -> Rosbridge:
    gripper = simulation.description.gripper
    fingers = Fingers(
        action="/gripper_controller/gripper_cmd", joint=gripper.joints[0], closed=0, open=gripper.opening / 2
    )
    cameras = {
        name: Topics(color=f"/{name}/color/image_raw", depth=f"/{name}/depth/image_raw", info=f"/{name}/camera_info")
        for name in simulation.description.cameras
    }
    url = f"ws://127.0.0.1:{port}"
    return Rosbridge(
        url=url, controller="/arm_controller", wrench="/wrench", gripper=fingers, cameras=cameras, max_age=2
    )


def _send(connection: ServerConnection, message: Message) -> None:
    with suppress(ConnectionClosed):
        connection.send(json.dumps(message))
