"""Carrying on after a crash."""

import json
import multiprocessing
import os
import signal
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from arms import PUT, SCENE, Own, agent_for, carrying, in_bowl, once, serving
from scripted import ScriptedModel

from sayso import Agent, BadInput, Simulation
from sayso.agent.checkpoints.journal import MOTIONS, Journal
from sayso.agent.checkpoints.migration import migrated_state
from sayso.agent.checkpoints.serializer import Serializer
from sayso.cli.main import main
from sayso.runtime.oracle import Oracle
from sayso.runtime.robots import open_robot
from sayso.sim.catalogue import FORMS
from sayso.world.belief import Belief
from sayso.world.facts import Fact
from sayso.world.objects import Object
from sayso.world.truth import Truth


class Crash(BaseException):
    pass


def crash():
    raise Crash


def grasps(own):
    return own.grips.count(0)


@pytest.mark.parametrize("line", [1, 5, 7, 8, 11, 12, 15, 17, 18, 21])
def test_a_crash_at_any_line_of_the_journal_repeats_no_grasp(tmp_path, monkeypatch, line):
    write, written = Journal.write, []

    def write_and_crash(journal, entry):
        write(journal, entry)
        written.append(entry)
        if len(written) == line:
            crash()

    monkeypatch.setattr(Journal, "write", write_and_crash)
    with Simulation(SCENE) as simulation:
        own = Own(simulation)
        with pytest.raises(Crash):
            agent_for(own, simulation, PUT, confirm=False, journal=tmp_path).run("put it in")
        with (tmp_path / MOTIONS).open("a") as file:
            file.write('\n{"event": "gr')
        result = agent_for(own, simulation, *[PUT] * (line == 1), confirm=False, journal=tmp_path).carry_on()
        assert (result.status, result.instruction) == ("done", "put it in") and in_bowl(simulation)
        assert grasps(own) == 1
        with pytest.raises(BadInput, match="no unfinished turn"):
            agent_for(own, simulation, journal=tmp_path).carry_on()


def test_a_half_made_turn_is_not_made_again(tmp_path):
    with Simulation(SCENE) as simulation:
        own, block = Own(simulation), simulation.world.bodies["red block"]
        once(simulation, lambda: simulation.is_held(block) and simulation.gripper_position()[2] > 0.05, crash)
        with pytest.raises(Crash):
            agent_for(own, simulation, 'turn("red block", 30)', confirm=False, journal=tmp_path).run("turn it")
        result = agent_for(own, simulation, confirm=False, journal=tmp_path).carry_on()
        assert result.status == "failed" and "not repeated" in result.reply
        assert grasps(own) == 1 and not simulation.is_held(block)


def doomed(robot_file, folder, pipe):
    eyes = SimpleNamespace(look=lambda belief: pipe.send(belief) or pipe.recv())
    with open_robot(robot_file) as robot:
        Agent(robot, model=ScriptedModel(PUT), perception=eyes, confirm=False, journal=folder).run("put it in")


def test_an_agent_killed_with_a_thing_in_its_hand_is_resumed(tmp_path):
    with serving(tmp_path) as (server, robot_file):
        simulation, (here, there) = server.simulation, multiprocessing.Pipe()
        process = multiprocessing.get_context("spawn").Process(target=doomed, args=(robot_file, tmp_path, there))
        process.start()
        once(simulation, lambda: carrying(simulation), lambda: os.kill(process.pid, signal.SIGKILL))
        while process.is_alive():
            if here.poll(0.02):
                here.send(Oracle(simulation).look(here.recv()))
        assert process.exitcode == -signal.SIGKILL
        with open_robot(robot_file) as robot:
            result = agent_for(robot, simulation, confirm=False, journal=tmp_path).carry_on()
        steps = [(step["call"][:5], step["outcome"]) for step in result.steps]
        assert steps == [("pick(", "interrupted"), ("place", "ok")] and in_bowl(simulation)


def test_the_command_resumes_with_its_cameras_after_a_dropped_connection(tmp_path, capsys):
    with serving(tmp_path) as (server, robot_file):
        once(server.simulation, lambda: carrying(server.simulation), server.hang_up)
        out, words = str(tmp_path / "run"), "put the red block in the blue bowl"
        assert main(["run", words, "--robot", str(robot_file), "--out", out, "--no-confirm"]) == 3
        assert main(["run", "--resume", out]) == 1 and carrying(server.simulation)  # with nobody to ask
        capsys.readouterr()
        assert main(["run", "--resume", out, "--no-confirm", "--json"]) == 0 and in_bowl(server.simulation)
    record = json.loads(capsys.readouterr().out)
    assert record["before"] is None and record["turns"][0]["instruction"] == words


def test_a_local_simulation_cannot_be_resumed(tmp_path, capsys):
    assert main(["run", "--resume", str(tmp_path)]) == 2
    assert "a local simulation ends with its process" in capsys.readouterr().err


def test_a_snapshot_keeps_a_belief_and_makes_only_our_own_values(tmp_path):
    snapshots, points = Serializer(tmp_path), np.random.default_rng(0).random((5, 3))
    fact = Fact(Truth.TRUE, 0.9)
    thing = Object(3, "cup", "red", (0, np.float32(0.5), 0), (1, 1, 1), points=points, form=FORMS["cup"])
    belief = Belief({3: thing}, held=3, unseen=(3,), facts={("empty", 3): fact}, weights={3: 0.1})
    again = snapshots.decode(json.loads(json.dumps(snapshots.encode(belief))))
    assert again == belief and np.array_equal(again.things[3].points, points)
    with pytest.raises(ValueError, match="not one of Sayso's"):
        snapshots.decode({"dataclass": "sayso.agent.checkpoints.serializer:Path", "of": {}})


def test_a_snapshot_of_the_last_release_is_restored_and_its_things_get_their_forms():
    folder = Path(__file__).parent / "snapshot-0.3.1"
    state = migrated_state({"snapshot": (folder / "snapshot.json").read_text()}, Serializer(folder))
    block, mug = state.belief.things.values()
    assert (block.name, block.form, mug.name, mug.form) == ("red block", FORMS["block"], "blue mug", FORMS["mug"])
    assert state.belief.held == block.id and block.points.shape == (4, 3)
    assert state.belief.truth("dirty", mug.id) is Truth.TRUE
    assert state.grasp_pose.point[:2] == pytest.approx((-0.1, 0), abs=0.003)
    assert state.memory.topic == (block.id,)
