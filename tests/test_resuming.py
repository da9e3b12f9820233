"""A stopped command keeps its goal and what it knew."""

import numpy as np
import pytest
from arms import PUT, agent_for, carrying, once
from numpy.testing import assert_allclose

from sayso import Simulation
from sayso.sim.scene import Scene

RED = {"kind": "block", "color": "red", "at": (-0.15, -0.1)}
GREEN = {"kind": "block", "color": "green", "at": (0.15, -0.15)}
BOWL = {"kind": "bowl", "color": "blue", "at": (0.15, 0.12)}
MOVE = 'move("red block", "right", 20)'


@pytest.fixture
def simulation():
    with Simulation(Scene(objects=[RED, GREEN, BOWL])) as simulation:
        yield simulation


def stopped_carrying(simulation, *programs):
    agent = agent_for(simulation, simulation, *programs)
    once(simulation, lambda: carrying(simulation), agent.stop)
    result = agent.run("first")
    assert result.status == "stopped" and '"continue"' in result.reply
    return agent


def xy(simulation, name):
    return simulation.truth()[name]["position"][:2]


@pytest.mark.parametrize(
    "program", ["resume()", "more()", "again()", "confirm(True)", "again(others())", MOVE, 'move(it(), "right", 20)']
)
def test_a_move_is_finished_from_where_it_began(simulation, program):
    agent = stopped_carrying(simulation, MOVE, program)
    agent.resume()
    result = agent.run("second")
    assert (result.status, result.instruction) == ("done", "second") and "20 cm" in result.reply
    assert_allclose(xy(simulation, "red block"), (0.05, -0.1), atol=0.015)


def test_continue_lifts_the_halt_and_one_undo_takes_back_the_whole_swap(simulation):
    agent = stopped_carrying(simulation, 'swap("red block", "green block")', 'answer(count("block"))', "more()")
    assert [agent.run(words).status for words in ("how many?", "keep going")] == ["answered", "stopped"]
    assert agent.run("Carry on, please.").status == "done" and not agent.halted
    assert_allclose([xy(simulation, "red block"), xy(simulation, "green block")], [GREEN["at"], RED["at"]], atol=0.02)
    assert agent.run("continue").reply == "There is nothing to finish."
    assert agent.run_program("undo()").status == "done"
    assert_allclose([xy(simulation, "red block"), xy(simulation, "green block")], [RED["at"], GREEN["at"]], atol=0.02)


def test_resume_alone_lifts_a_halt_without_moving_and_another_command_drops_the_goal(simulation):
    agent = stopped_carrying(simulation, MOVE, PUT)
    joints = simulation.state().joints
    assert '"continue"' in agent.run("resume").reply
    assert not agent.halted and np.array_equal(simulation.state().joints, joints)
    assert agent.run("in the bowl instead").status == "done"
    assert not agent.run("continue").steps


def test_never_mind_drops_the_goal(simulation):
    agent = stopped_carrying(simulation, MOVE, "cancel()")
    agent.run("never mind")
    assert agent.run("continue").reply == "There is nothing to finish."


def test_what_is_said_during_the_stop_counts(simulation):
    program = f'{MOVE}\nput(every("block"), inside("bowl"))'
    agent = stopped_carrying(simulation, program, 'leave("green block")')
    agent.run("leave the green one alone")
    result = agent.run("continue")
    assert result.status == "done" and "green" not in result.reply
    assert simulation.truth()["red block"]["touching"] == ["blue bowl"]
    assert_allclose(xy(simulation, "green block"), GREEN["at"], atol=0.005)


def test_more_may_follow_the_rest_of_the_stopped_command(simulation):
    agent = stopped_carrying(simulation, MOVE, 'resume()\nput("green block", inside("bowl"))')
    agent.resume()
    assert agent.run("finish, then the green one goes in the bowl").status == "done"
    assert_allclose(xy(simulation, "red block"), (0.05, -0.1), atol=0.015)
    assert simulation.truth()["green block"]["touching"] == ["blue bowl"]


def test_a_command_stopped_before_it_was_read_is_read_on_continue(simulation):
    agent = agent_for(simulation, simulation, KeyboardInterrupt(), PUT)
    assert agent.run("first").status == "stopped"
    assert agent.run("continue").status == "done" and simulation.truth()["red block"]["touching"] == ["blue bowl"]


def test_a_loop_goes_on_from_where_it_was(simulation):
    loop = 'k = 0\nwhile k < 2:\n    move("red block", "right", 8)\n    k += 1'
    assert stopped_carrying(simulation, loop).run("continue").status == "done"
    assert_allclose(xy(simulation, "red block"), (0.01, -0.1), atol=0.02)


def test_a_turn_that_was_cut_short_is_not_made_twice():
    with Simulation(Scene(objects=[{"kind": "sponge", "at": (0, 0), "yaw": 0}])) as simulation:
        agent = agent_for(simulation, simulation, 'turn("sponge", 80)')
        once(simulation, lambda: simulation.truth()["sponge"]["yaw"] > 15, agent.stop)
        assert agent.run("turn it").status == "stopped" and simulation.truth()["sponge"]["yaw"] < 68
        assert agent.run("continue").status == "done"
        assert simulation.truth()["sponge"]["yaw"] == pytest.approx(80, abs=12)


def test_an_empty_cup_is_not_looked_into_again():
    with Simulation("cups", seed=0) as simulation:
        agent = agent_for(simulation, simulation, 'put(every("empty cup"), inside("bin"))')
        once(simulation, lambda: agent.belief.held is not None and simulation.gripper_position()[2] > 0.2, agent.stop)
        assert agent.run("throw away the empty cups").status == "stopped"
        assert agent.belief.held not in agent.belief.unseen
        result = agent.run("continue")
        assert result.status == "done" and not [step for step in result.steps if step["call"].startswith("look")]


def test_a_vague_turn_after_a_stop_says_how_to_finish(simulation):
    assert 'Say "continue" to finish "first".' in stopped_carrying(simulation, MOVE, "ask()").run("well?").reply
