import json
import threading

import numpy as np
import pytest
from fronts import COMMAND, PUT, rig, until  # noqa: F401

from sayso import BadInput, Simulation
from sayso.runtime.front_end import FrontEnd
from sayso.runtime.live import Live, LiveOptions
from sayso.runtime.suggestions import suggest
from sayso.sim import figure
from sayso.sim.scene import Scene

# ruff: noqa: F811


@pytest.fixture
def live(rig, tmp_path):
    live = Live(rig.settings, LiveOptions(rig.scene, out=tmp_path / "out"), FrontEnd())
    yield live
    live.close()


def test_a_thing_moved_in_mid_motion_is_found_and_the_task_is_finished(rig, live):
    live.open().result()
    rig.model.replies, once = [PUT], iter([True])
    rig.robot.watchers.append((40, lambda: next(once, False) and live.disturb("blue bowl", np.array([0.05, 0.12]))))

    assert live.command(COMMAND).result().status == "done"

    assert live.look().result().things[0].position[:2] == pytest.approx((0.17, 0.12), abs=0.05)


def test_what_is_in_the_hand_cannot_be_dragged_away(rig, live):
    rig.model.replies = ['pick("red block")']
    live.command("pick up the red block").result()

    live.disturb("red block", np.array([0.2, 0]))

    assert live.look().result().held == 0


def test_one_command_at_a_time_and_a_resume_does_not_revive_a_stopped_one(rig, live, monkeypatch):
    loading, rig.model.replies = threading.Event(), [PUT, PUT]
    monkeypatch.setattr(type(rig.settings), "load", lambda _: loading.wait())
    first = live.command(COMMAND)
    with pytest.raises(BadInput, match="busy"):
        live.command(COMMAND)

    live.stop()
    resumed = live.resume()
    loading.set()

    assert first.result().status == "stopped" and not first.result().steps
    resumed.result()
    assert not live.halted


def test_each_scene_is_a_run_and_a_bad_one_loses_nothing(rig, live, tmp_path):
    rig.model.replies = ['answer(count("block"))'] * 3
    live.command("how many blocks?").result()
    with pytest.raises(BadInput, match="no such scene"):
        live.open("nowhere").result()
    live.command("and now?").result()
    live.open("blocks").result()
    live.command("and here?").result()
    live.look().result()

    turns = [json.loads((tmp_path / "out" / run / "record.json").read_text())["turns"] for run in ("", "scene-2")]
    assert [len(each) for each in turns] == [2, 1]


def test_a_halt_ends_with_its_scene_unless_it_comes_while_the_next_one_opens(rig, live, monkeypatch):
    live.stop()
    live.open().result()
    assert live.halted

    live.open().result()
    assert not live.halted

    monkeypatch.setattr(type(rig.settings), "load", lambda _: live.stop())
    live.open().result()
    assert live.halted


@pytest.mark.parametrize(
    ("objects", "commands"),
    [
        ("[]", []),
        ("[{kind: block, color: red}, {kind: block, color: red}]", []),
        ("[{kind: block, color: red, size: [0.1, 0.1, 0.05]}]", ["where is the red block?"]),
        (
            "[{kind: ball, color: red}, {kind: bowl, color: blue}]",
            ["put the red ball in the blue bowl", "pick up the red ball", "where is the red ball?"],
        ),
        (
            "[{kind: drawer, color: brown, open: false}, {kind: ball, color: red, inside: brown drawer}]",
            ["open the brown drawer", "where is the brown drawer?"],
        ),
    ],
)
def test_suggestions_name_only_what_is_seen_and_can_be_told_apart_and_handled(live, tmp_path, objects, commands):
    (tmp_path / "scene.yaml").write_text(f"objects: {objects}")

    assert suggest(live.look().result()) == [*commands, "what do you see?"]


def test_a_stop_answers_the_question_with_no(rig, live):
    rig.asks, rig.model.replies = True, [PUT]
    turn = live.command(COMMAND)
    question = until(lambda: live.question)

    live.stop()
    question.answer(True)

    assert turn.result().status == "stopped" and not question.allowed and rig.robot.seconds < 0.5


@pytest.mark.parametrize("robot", ["panda", "xarm6"])
def test_the_figures_lie_where_the_bodies_do(robot):
    def drawn(body, centre=0):
        poses, points = figure.poses(client, body), []
        for link, pieces in figure.pieces(client, body, centre).items():
            turn = np.reshape(client.getMatrixFromQuaternion(poses[link][1]), (3, 3))
            points += [piece.vertices @ turn.T + poses[link][0] for piece in pieces]
        return np.vstack(points)

    kinds = ("block", "mug", "banana", "drawer", "button", "marbles")
    with Simulation(Scene(objects=[{"kind": kind} for kind in kinds]), robot=robot) as simulation:
        client = simulation.world.client
        for name, truth in simulation.truth().items():
            body = simulation.world.bodies[name]
            points = np.vstack([drawn(each, body.centre) for each in body.ids])
            assert (points.min(0) + points.max(0)) / 2 == pytest.approx(truth["position"], abs=0.006), name
        arm = drawn(simulation.world.robot)
        assert abs(arm[:, 2].min()) < 0.01
        assert np.linalg.norm(arm - simulation.gripper_position(), axis=1).min() < 0.045
