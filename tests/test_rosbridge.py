"""The ROS 2 driver, through roslibpy and real sockets, against the rehearsal server."""

import base64
import json
import time

import numpy as np
import pytest
from arms import PUT, agent_for, carrying, in_bowl, once, serving
from numpy.testing import assert_allclose
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from sayso import Unreachable
from sayso.robot.conformance import check_robot
from sayso.robot.guard import Guard
from sayso.robot.loading import load_description
from sayso.robot.ros import messages as ros
from sayso.robot.ros.driver import RosRobot
from sayso.robot.ros.stop import BRAKING, Motion
from sayso.skills.arm import Arm
from sayso.world.pose import Pose


def described(path, **changes):
    description = load_description(path)
    return description.model_copy(update={"rosbridge": description.rosbridge.model_copy(update=changes)})


@pytest.fixture
def bridge(tmp_path):
    with serving(tmp_path) as (server, path), RosRobot(described(path)) as robot:
        yield server, robot


def test_the_bridge_passes_the_kit_and_does_a_task(bridge):
    server, robot = bridge
    assert not [finding for finding in check_robot(robot, confirm=False) if finding.problem]
    assert agent_for(robot, server.simulation, PUT, confirm=False).run("go").status == "done"
    assert in_bowl(server.simulation)


def test_a_stop_ends_the_segment_that_is_under_way(tmp_path):
    with serving(tmp_path, real_time=True) as (server, path), RosRobot(described(path)) as robot:
        once(server.simulation, lambda: server.simulation.seconds > 0.2, robot.halt)
        start = robot.state().joints
        assert not robot.follow(np.linspace(start, start + [0.5, 0, 0, 0, 0, 0, 0], 600), 1 / 60, 45)
        assert 0 < robot.state().joints[0] - start[0] < 0.25


def relay(server, period):
    """Like `joint_state_publisher` with a slow source: angles up to `period` seconds old, stamped afresh."""
    usual, kept = server.publish, {}

    def publish(topic, message):
        if topic == server.bridge.joint_states:
            if not kept or time.monotonic() > kept["at"] + period:
                kept.update(at=time.monotonic(), message=message)
            message = kept["message"] | {"header": message["header"]}
        usual(topic, message)

    server.publish = publish


def swing(robot, radians, seconds):
    start = robot.state().joints
    return np.linspace(start, start + [radians, 0, 0, 0, 0, 0, 0], round(seconds * 60) + 1)[1:], 1 / 60, 45


def test_with_slow_readings_a_path_arrives_and_a_stop_is_never_behind_the_arm(tmp_path):
    with serving(tmp_path, real_time=True) as (server, path), RosRobot(described(path)) as robot:
        relay(server, 0.2)
        simulation, holds, stopped_at, usual = server.simulation, [], [], robot._hold
        assert robot.follow(*swing(robot, -0.3, 0.5))
        robot._hold = lambda message: (holds.append(message), usual(message))
        start = simulation.state().joints[0]
        once(
            simulation,
            lambda: simulation.state().joints[0] > start + 0.15,
            lambda: (stopped_at.append(simulation.state().joints[0]), robot.halt()),
        )
        assert not robot.follow(*swing(robot, 0.9, 3))
        assert_allclose(robot.state().joints, simulation.state().joints, atol=0.005)
    ((point,),) = (hold["points"] for hold in holds)
    assert 0 <= (point["positions"][0] - stopped_at[0]) / ros.seconds_of(point["time_from_start"]) <= 0.3 * 1.1


@pytest.mark.parametrize("contact", [False, True])
def test_wherever_the_arm_may_be_a_stop_neither_turns_it_back_nor_hurries_it(contact):
    motion, random = Motion(np.linspace(0, 2, 121)[:, None], 1 / 60, 0), np.random.default_rng(0)  # at 1 rad/s
    for there, late, old, doubt in random.uniform([0.5, 0, 0.06, 0], [1, 0.3, 0.4, 0.2], (200, 4)):
        (target,), seconds = motion.stop(there + late, np.array([there - old]), old + doubt + 0.01, contact)
        assert 0 <= (target - there) / seconds <= 1
    assert motion.stop(2.1, np.zeros(1), 9, contact) is None  # a goal that was never begun is not begun by its stop
    assert motion.stop(1, np.array([0.9]), 0.02, True) == ([0.9], BRAKING)


@pytest.mark.parametrize(("radians", "seconds"), [(0.03, 0.2), (0.3, 30)])
def test_frozen_readings_with_fresh_stamps_are_an_error_until_they_change(tmp_path, radians, seconds):
    with serving(tmp_path, real_time=True) as (server, path), RosRobot(described(path, max_age=0.6)) as robot:
        usual = server.publish
        relay(server, np.inf)
        with pytest.raises(Unreachable, match="frozen"):
            robot.follow(*swing(robot, radians, seconds))
        with pytest.raises(Unreachable, match="frozen"):
            robot.state()
        assert server.simulation.seconds < 5
        server.publish = usual
        assert_allclose(robot.state().joints, server.simulation.state().joints, atol=0.005)


def test_a_secret_path_is_used_and_never_shown(tmp_path):
    with serving(tmp_path) as (server, path), RosRobot(described(path, url=f"{server.bridge.url}/secret")) as robot:
        assert {connection.request.path for connection in server._connections} == {"/secret"}
        with pytest.raises(Unreachable, match="Another client") as raised:
            RosRobot(robot.description)
    assert "secret" not in str(raised.value)


def test_contact_stops_the_arm_and_it_can_back_away(bridge):
    server, robot = bridge
    arm = Arm(Guard(robot, False))
    robot.grip(0)
    assert arm.move(Pose(-0.1, 0, 0.08)) and not arm.move(Pose(-0.1, 0, 0.01), speed=0.1)
    assert server.simulation.gripper_position()[2] > 0.035
    arm.withdraw(0.2)
    assert_allclose(arm.pose.point, arm.home.point, atol=0.003)


def test_a_dropped_connection_is_an_error_and_the_arm_keeps_its_load(bridge):
    server, robot = bridge
    dropped = once(server.simulation, lambda: carrying(server.simulation), server.hang_up)
    result = agent_for(robot, server.simulation, PUT, confirm=False).run("go")
    assert result.status == "error" and "was dropped" in result.reply
    with RosRobot(robot.description) as again:
        again.grip(0)  # which waits for the last segment
    assert server.simulation.is_held(server.simulation.world.bodies["red block"])
    assert server.simulation.seconds - dropped[0] < 1


@pytest.mark.parametrize("aborts", [False, True])
def test_a_rejected_or_aborted_trajectory_is_an_error_with_its_cause(bridge, aborts):
    server, robot = bridge
    usual = server.carry_out

    def carry_out(action, goal):
        if action != server.bridge.action:
            return usual(action, goal)
        if aborts:
            return ros.ABORTED, {"error_code": -4, "error_string": "the brakes are on"}
        raise ValueError("the brakes are on")

    server.carry_out = carry_out
    agent = agent_for(robot, server.simulation, PUT, confirm=False)
    result = agent.run("go")
    assert result.status == "error" and "the brakes are on" in result.reply and agent.halted


@pytest.mark.parametrize(
    ("topic", "fresh_stamps", "message"),
    [
        ("image_raw", False, "front camera is frozen"),
        ("image_raw", True, "before the arm moved"),
        ("joint_states", False, "stale"),
    ],
)
def test_a_frozen_sensor_is_refused(tmp_path, topic, fresh_stamps, message):
    with serving(tmp_path) as (server, path), RosRobot(described(path, max_age=0.6)) as robot:
        usual, first = server.publish, {}

        def publish(name, sent):
            frozen = first.setdefault(name, sent) if name.endswith(topic) else sent
            usual(name, frozen | {"header": sent["header"]} if fresh_stamps and "header" in sent else frozen)

        server.publish = publish
        with pytest.raises(Unreachable, match=message):
            robot.capture("front")
            Arm(robot).move(Pose(0, 0.05, 0.48))
            robot.capture("front")


def test_a_joint_that_is_not_published_is_named(tmp_path):
    with serving(tmp_path) as (server, path):
        fingers = server.bridge.gripper.model_copy(update={"joint": "thumb"})
        with pytest.raises(Unreachable, match="has no joint thumb. It has: panda_finger_joint1"):
            RosRobot(described(path, gripper=fingers, max_age=0.6))


def test_one_client_at_a_time_and_no_web_page(bridge):
    server, robot = bridge
    with pytest.raises(Unreachable, match="Another client"):
        RosRobot(robot.description)
    robot.grip(0.05)
    with connect(server.bridge.url, proxy=None) as other:
        goal = {"action": server.bridge.gripper.action, "args": {"command": {"position": 0.0}}}
        for text in ("not JSON", "[]", '{"op": 3}', json.dumps({"op": "send_action_goal", "id": "a", **goal})):
            other.send(text)
        assert "another client" in json.loads(other.recv(10))["values"]
    assert robot.state().opening == pytest.approx(0.05, abs=0.002)
    with pytest.raises(InvalidStatus):
        connect(server.bridge.url, origin="http://127.0.0.1:1", proxy=None)


def test_the_usual_image_encodings():
    def message(pixels, encoding, padding=0, big=0):
        rows = [row.tobytes() + bytes(padding) for row in pixels]
        size = {"height": len(rows), "width": pixels.shape[1], "step": len(rows[0])}
        return size | {"encoding": encoding, "is_bigendian": big, "data": base64.b64encode(b"".join(rows)).decode()}

    rgb = np.random.default_rng(0).integers(0, 255, (3, 5, 3), np.uint8)
    assert np.array_equal(ros.color_of(message(rgb[..., ::-1], "bgr8", padding=1)), rgb)
    assert np.array_equal(ros.color_of(message(np.dstack([rgb, rgb[..., 0]]), "rgba8")), rgb)
    assert_allclose(ros.depth_of(message(np.array([[0, 1250]], ">u2"), "16UC1", big=1)), [[0, 1.25]], rtol=1e-6)
    assert_allclose(ros.depth_of(message(np.array([[np.nan, np.inf, 0.5]], "<f4"), "32FC1")), [[0, 0, 0.5]])
    with pytest.raises(ValueError, match="rgb8, bgr8"):
        ros.color_of(message(rgb, "yuv422"))
