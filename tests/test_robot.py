import numpy as np
import pytest
from numpy.testing import assert_allclose

from sayso import Simulation
from sayso.robot.kinematics import Kinematics, yaw_of
from sayso.robot.loading import load_description
from sayso.runtime.oracle import Oracle
from sayso.sim.scene import Scene
from sayso.skills.arm import PERIOD, Arm
from sayso.skills.pick import PICK
from sayso.world.belief import Belief
from sayso.world.pose import Pose

KINEMATICS = Kinematics(load_description())


def test_forward_kinematics_agrees_with_the_physics_engine():
    with Simulation(Scene(objects=())) as robot:
        client, body = robot.world.client, robot.world.robot
        for joints in np.random.default_rng(0).uniform(KINEMATICS.lower, KINEMATICS.upper, (20, 7)):
            for index, angle in enumerate(joints):
                client.resetJointState(body, index, angle)
            position = client.getLinkState(body, 11, computeForwardKinematics=True)[4]
            assert_allclose(KINEMATICS.forward(joints)[:3, 3], position, atol=1e-5)


def test_the_whole_work_area_is_reached_within_the_joint_limits():
    rng = np.random.default_rng(1)
    points, yaws = rng.uniform((-0.3, -0.22, 0.02), (0.3, 0.25, 0.2), (300, 3)), rng.uniform(-60, 100, 300)
    joints, reached = KINEMATICS.inverse(points, yaws)
    poses = KINEMATICS.forward(joints)
    assert reached.all()
    assert np.all((joints > KINEMATICS.lower) & (joints < KINEMATICS.upper))
    assert_allclose(poses[:, :3, 3], points, atol=1e-3)
    assert_allclose([yaw_of(pose) for pose in poses], yaws, atol=0.5)


def test_reach_ends_at_80_cm():
    _, reached = KINEMATICS.inverse(np.array([(0, -0.29, 0.02), (0, -0.32, 0.02)]), np.zeros(2))
    assert reached.tolist() == [True, False]


@pytest.mark.parametrize("camera", ["front", "wrist"])
def test_depth_lifts_onto_the_true_surfaces_and_projects_back(camera):
    with Simulation(Scene(objects=[{"kind": "block", "at": (0.1, -0.05), "size": (0.06, 0.06, 0.05)}])) as robot:
        frame = robot.capture(camera)
    top = frame.points[
        (frame.points[..., 2] > 0.048)
        & (np.abs(frame.points[..., :2]).max(axis=2) < 0.3)
        & (frame.points[..., 2] < 0.2)
    ]
    assert_allclose((top.min(axis=0) + top.max(axis=0))[:2] / 2, (0.1, -0.05), atol=0.003)
    pixels, depths = frame.project(frame.points[300, [100, 400]])
    assert_allclose(pixels, [(100, 300), (400, 300)], atol=0.01)
    assert_allclose(depths, frame.depth[300, [100, 400]], atol=1e-5)


def test_motions_keep_to_the_speed_limits_and_the_workspace(monkeypatch):
    with Simulation(Scene(objects=())) as robot:
        paths, follow = [], robot.follow
        monkeypatch.setattr(robot, "follow", lambda path, *rest: paths.append(path) or follow(path, *rest))
        arm = Arm(robot)
        assert arm.move(Pose(0.3, -0.2, 0.05, 90), Pose(-0.3, 0.2, 0.05, -60))
        assert_allclose(robot.gripper_position(), (-0.3, 0.2, 0.05), atol=0.002)
        for pose in (Pose(0, 0, -0.05), Pose(np.nan, 0, 0.2), Pose(0, 0.45, 0.2)):
            assert not arm.move(pose)
    (path,) = paths
    assert np.all(np.abs(np.diff(path, axis=0)) / PERIOD <= KINEMATICS.max_velocity * 1.001)
    speeds = np.linalg.norm(np.diff(KINEMATICS.forward(path)[:, :3, 3], axis=0), axis=1) / PERIOD
    assert speeds.max() <= robot.description.max_speed * 1.02


def test_the_hand_stops_when_it_presses_on_something():
    with Simulation(Scene(objects=[{"kind": "block", "at": (0, 0), "size": (0.15, 0.15, 0.1)}])) as robot:
        assert not Arm(robot).move(Pose(0, 0, 0.15), Pose(0, 0, 0.02), speed=0.25)
        assert robot.gripper_position()[2] > 0.09


@pytest.mark.parametrize("kind", ["brush", "cup"])
def test_a_held_thing_pulls_on_the_hand_with_its_own_weight(kind):
    with Simulation(Scene(objects=[{"kind": kind, "at": (0.1, 0), "mass": 0.1}]), 100, robot="xarm6") as robot:
        arm, belief = Arm(robot), Oracle(robot).look(Belief())
        PICK.run(arm, belief, PICK.best(arm, belief, 0), 0)
        assert np.mean([robot.state().force for _ in range(20)]) == pytest.approx(0.98, abs=0.15)
