"""The guard: limits, asking and stopping."""

import signal
import threading

import numpy as np
import pytest
from arms import PUT, SCENE, Own, agent_for, carrying, in_bowl, once
from numpy.testing import assert_allclose

from sayso import BadInput, Simulation
from sayso.robot.guard import FLOWING_SEGMENT, Guard, Stopped
from sayso.robot.kinematics import Kinematics
from sayso.robot.limits import HASTE
from sayso.skills.arm import PERIOD, Arm
from sayso.world.pose import Pose


@pytest.fixture
def simulation():
    with Simulation(SCENE) as simulation:
        yield simulation


def joints_at(robot, *point):
    return Kinematics(robot.description).inverse(np.array([point]), np.zeros(1))[0][0]


def line_to(robot, *point):
    return np.linspace(robot.state().joints, joints_at(robot, *point), 60)[1:]


def test_segments_change_nothing_in_the_simulation(simulation):
    poses = Pose(0.2, -0.1, 0.2, 40), Pose(-0.1, 0, 0.1)
    with Simulation(SCENE) as bare:
        assert Arm(bare).move(*poses) and Arm(Guard(simulation)).move(*poses)
        assert bare.seconds == simulation.seconds
        assert np.array_equal(bare.state().joints, simulation.state().joints)


def test_paths_beyond_a_limit_are_not_begun(simulation):
    own = Own(simulation)
    guard, start = Guard(own, False), simulation.state().joints
    for path, reason in (
        (line_to(own, 0, 0, -0.05), "workspace"),
        (np.array([joints_at(own, 0.4, 0.3, 0.1) + [1, 0, 0, 0, 0, 0, 0], start]), "workspace"),
        (np.array([start + [0, 0, 0, 0, 0, 0, 4]]), "panda_joint7"),
        (np.full((2, 7), np.nan), "finite"),
        (np.zeros((2, 6)), "7 finite"),
    ):
        assert not guard.follow(path, PERIOD, 10) and reason in guard.refusal
    assert not own.paths


@pytest.mark.parametrize("seed", range(3))
def test_any_path_goes_out_in_short_slow_segments_that_end_at_rest(simulation, seed):
    own, kinematics, start = Own(simulation), Kinematics(simulation.description), simulation.state().joints
    target = np.random.default_rng(seed).uniform((-0.3, -0.2, 0.15), (0.3, 0.1, 0.3))
    assert Guard(own, False).follow(joints_at(own, *target)[None], PERIOD, np.inf)
    assert_allclose(simulation.gripper_position(), target, atol=0.003)
    for path, period, force_limit in own.paths:
        assert len(path) * period < 0.6 and force_limit == own.description.max_force
        assert np.abs(path[-1] - path[-2]).max() / period < 0.2
    whole = np.vstack([start, *(path for path, *_ in own.paths)])
    assert np.all(np.abs(np.diff(whole, axis=0)) / PERIOD <= kinematics.max_velocity * HASTE)
    travel = np.linalg.norm(np.diff(kinematics.forward(whole)[:, :3, 3], axis=0), axis=1)
    assert travel.max() / PERIOD <= own.description.max_speed * HASTE


def test_an_arm_outside_the_workspace_may_come_back_but_go_no_further(simulation):
    simulation.follow(line_to(simulation, 0, 0.05, 0.63), PERIOD, 45)
    guard = Guard(simulation)
    assert not guard.follow(line_to(simulation, 0, 0.05, 0.66), PERIOD, 45)
    assert guard.follow(line_to(simulation, 0, 0.05, 0.5), PERIOD, 45)


def test_the_hand_may_tilt(simulation):
    tilted = simulation.state().joints + [0, 0, 0, 0, 0.8, 0, 0]
    assert Guard(simulation).follow(np.linspace(simulation.state().joints, tilted, 40), PERIOD, 45)


def test_the_force_limit_holds_on_a_robot_that_ignores_it(simulation):
    own = Own(simulation)
    own.follow = lambda path, period, force_limit: simulation.follow(path, period, np.inf)
    simulation.grip(0)
    arm = Arm(Guard(own, False))
    assert arm.move(Pose(-0.1, 0, 0.08))
    assert not arm.move(Pose(-0.1, 0, 0.01), speed=0.02)
    assert simulation.gripper_position()[2] > 0.035


def from_another_thread(agent):
    thread = threading.Thread(target=agent.stop)
    thread.start()
    thread.join()


@pytest.mark.parametrize("stop", [from_another_thread, lambda agent: signal.raise_signal(signal.SIGINT)])
def test_a_stop_halts_the_arm_with_its_load_until_resumed(simulation, stop):
    agent = agent_for(simulation, simulation, PUT, PUT, 'answer(count("block"))', PUT)
    stopped = once(simulation, lambda: carrying(simulation), lambda: stop(agent))
    result = agent.run("put it in")
    assert (result.status, result.steps[-1]["outcome"]) == ("stopped", "interrupted")
    assert simulation.seconds - stopped[0] < FLOWING_SEGMENT + 0.2  # with the braking
    block = simulation.truth()["red block"]
    assert block["held"] and agent.halted and agent.belief.things[agent.belief.held].name == "red block"
    assert_allclose(agent.belief.things[agent.belief.held].position, block["position"], atol=0.005)

    joints = simulation.state().joints
    assert [agent.run(words).status for words in ("put it in", "how many?")] == ["stopped", "answered"]
    assert agent.look().held is not None and np.array_equal(simulation.state().joints, joints)
    agent.resume()
    assert agent.run("put it in").status == "done" and in_bowl(simulation)


def test_a_stop_after_letting_go_leaves_an_empty_hand_in_the_belief(simulation):
    agent, block = agent_for(simulation, simulation, PUT), simulation.world.bodies["red block"]
    once(simulation, lambda: agent.belief.held is not None and not simulation.is_held(block), agent.stop)
    assert agent.run("put it in").status == "stopped" and agent.belief.held is None
    assert_allclose(agent.belief.things[0].position, simulation.truth()["red block"]["position"], atol=0.01)


def test_a_stop_that_is_lifted_at_once_still_ends_the_turn(simulation):
    agent = agent_for(simulation, simulation, PUT)
    once(simulation, lambda: True, lambda: (agent.stop(), agent.resume()))
    assert agent.run("put it in").status == "stopped" and not agent.halted


def test_a_halted_guard_leaves_the_fingers_alone(simulation):
    guard = Guard(own := Own(simulation), False)
    guard.stop()
    with pytest.raises(Stopped):
        guard.grip(0.08)
    assert not own.grips


def test_a_real_robot_asks_before_each_step_and_the_move_to_rest(simulation):
    Arm(simulation).move(Pose(0.1, 0, 0.4))
    own, questions = Own(simulation), []
    agent = agent_for(own, simulation, PUT, confirm=lambda text: questions.append((text, len(own.paths))) or True)
    assert agent.run("put it in").status == "done" and in_bowl(simulation)
    assert all(word in text for word, (text, _) in zip(("resting", "pick(", "place("), questions, strict=True))
    assert 0 == questions[0][1] < questions[1][1] < questions[2][1]


@pytest.mark.parametrize(("confirm", "status"), [(None, "refused"), (lambda question: False, "stopped")])
def test_without_leave_a_real_robot_does_not_move(simulation, confirm, status):
    own = Own(simulation)
    result = agent_for(own, simulation, PUT, confirm=confirm).run("put it in")
    assert (result.status, result.steps, own.paths, own.grips) == (status, [], [], [])


def test_a_fault_in_the_users_robot_is_an_error_with_its_cause(simulation):
    def follow(*_):
        raise ConnectionResetError("the cable is out")

    own = Own(simulation)
    own.follow = follow
    agent = agent_for(own, simulation, PUT, confirm=False)
    result = agent.run("put it in")
    assert result.status == "error" and "the cable is out" in result.reply and agent.halted


def test_two_agents_cannot_drive_one_robot(simulation):
    first, second = (agent_for(simulation, simulation, PUT) for _ in range(2))
    for event in first.stream("put it in"):
        if event["event"] == "choice":
            with pytest.raises(BadInput, match="busy"):
                second.run("put it in")
    assert event["result"].status == "done"


def test_a_given_program_needs_no_model(simulation):
    result = agent_for(simulation, simulation).run_program(PUT)
    assert (result.status, result.calls) == ("done", []) and in_bowl(simulation)


def test_the_force_reading_is_noisy(simulation):
    assert 0.04 < np.sqrt(np.mean([simulation.state().force ** 2 for _ in range(300)])) < 0.06
