"""Robot files, the second arm, and the test kit."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
import yaml
from arms import PUT, SCENE, Own, agent_for, in_bowl

from sayso import BadInput, Simulation
from sayso.cli.main import main
from sayso.robot.conformance import check_robot
from sayso.robot.kinematics import Kinematics
from sayso.robot.loading import SHIPPED, load_description


def test_a_copy_of_the_xarm6s_file_is_a_robot_that_does_a_task(tmp_path):
    with Simulation(SCENE, robot=shutil.copy(SHIPPED / "xarm6.yaml", tmp_path)) as simulation:
        assert agent_for(simulation, simulation, PUT).run("put it in").status == "done" and in_bowl(simulation)


@pytest.mark.parametrize("robot", ["panda", "xarm6"])
def test_each_arm_reaches_as_far_as_its_file_says(robot):
    description = load_description(robot)
    points = np.array([(0, description.base[1] - description.reach + off, 0.02) for off in (0.01, -0.02)])
    assert Kinematics(description).inverse(points, np.zeros(2))[1].tolist() == [True, False]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"tool": "hand_tol"}, "tool: unknown link 'hand_tol'. Did you mean 'hand_tool'"),
        ({"joints": [f"joint{n}" for n in (1, 2, 3, 4, 5, 7)]}, "unknown joint 'joint7'"),
        ({"joints": [f"joint{n}" for n in (2, 1, 3, 4, 5, 6)]}, "in order: joint1, joint2"),
        ({"hand": {"urdf": "parallel_hand.urdf", "flange": "wrist"}}, "hand.flange: unknown link"),
        ({"urdf": "nowhere.urdf"}, "there is no 'nowhere.urdf'"),
        ({"urdf": "arm.yaml"}, "not a URDF"),
        ({"base": [0, 400, 0]}, r"base\[1\]: expected metres"),
        ({"max_speed": 600}, "expected metres a second"),
        ({"posture": [0, -0.3, -1.5, 0, 1.8, 0]}, "look like radians"),
        ({"posture": [0, 0, 60, 0, 60, 0]}, "joint3 goes from -225 to 11"),
        ({"posture": [0, 30]}, "expected 6 angles"),
        ({"rest": [0, -0.3, 0.6]}, "cannot get there"),
        ({"rest": [0, 0, 0.7]}, "outside the workspace"),
        ({"workspace": [[1, -1], [-1, 1], [0, 1]]}, "the least and then the greatest"),
        ({"max_sped": 1}, "Did you mean 'max_speed'"),
        ({"rosbridge": {"url": "http://127.0.0.1"}}, "expected ws://HOST:PORT"),
    ],
)
def test_a_mistake_in_a_robot_file_is_named(tmp_path, change, message):
    path = tmp_path / "arm.yaml"
    path.write_text(yaml.safe_dump(yaml.safe_load((SHIPPED / "xarm6.yaml").read_text()) | change))
    with pytest.raises(BadInput, match=message):
        load_description(path)


def test_an_unknown_robot_is_bad_input(capsys):
    assert main(["run", "go", "--robot", "xarm7"]) == 2
    assert "panda, xarm6" in capsys.readouterr().err


@pytest.mark.parametrize("robot", ["panda", "xarm6"])
def test_both_arms_pass_the_kit(robot, capsys):
    assert main(["check-robot", robot]) == 0
    assert capsys.readouterr().out.count("ok  ") == 8


@pytest.mark.parametrize(
    ("method", "wrong", "problem"),
    [
        ("state", lambda s: lambda: replace(s.state(), joints=np.degrees(s.state().joints)), "degrees"),
        ("state", lambda s: lambda: replace(s.state(), opening=s.state().opening / 2), "after grip"),
        ("capture", lambda s: lambda c: replace(f := s.capture(c), depth=f.depth * 1000), "metres"),
        ("capture", lambda s: lambda c: replace(f := s.capture(c), depth=f.depth * 1.05), "the table appears"),
        ("follow", lambda s: lambda path, period, limit: True, "from the end of the path"),
        ("follow", lambda s: lambda path, period, limit: s.follow(path, period, np.inf), "any force passes"),
        ("end_step", lambda s: None, "lacks end_step"),
    ],
)
def test_the_kit_finds_what_is_wrong(method, wrong, problem):
    with Simulation(SCENE) as simulation:
        own = Own(simulation)
        setattr(own, method, wrong(simulation))
        problems = [finding.problem for finding in check_robot(own, confirm=False) if finding.problem]
    assert problem in problems[0]


def test_the_command_checks_a_users_class_and_moves_it_only_with_leave(tmp_path, capsys):
    (tmp_path / "my_arm.py").write_text("import arms, sayso\nmake = lambda: arms.Own(sayso.Simulation(arms.SCENE))")
    assert main(["check-robot", f"{tmp_path / 'my_arm.py'}:make"]) == 1
    assert "nobody to ask" in capsys.readouterr().out
    assert main(["check-robot", f"{tmp_path / 'my_arm.py'}:make", "--no-confirm"]) == 0
