import threading
from typing import get_args, get_type_hints

import numpy as np
import pytest
from scripted import ScriptedModel

from sayso import Agent, BadInput, Simulation
from sayso.agent import events, state
from sayso.runtime.oracle import Oracle

PUT = 'put("red block", inside("blue bowl"))'


@pytest.fixture
def robot():
    with Simulation("blocks") as simulation:
        yield simulation


def agent_for(robot, *replies):
    return Agent(robot, model=ScriptedModel(*replies), perception=Oracle(robot))


def test_the_stream_tells_a_whole_turn_in_the_documented_form(robot):
    told = list(agent_for(robot, PUT).stream("put the red block in the blue bowl"))

    assert [event["event"] for event in told] == ["look", "program", *["choice", "look", "step"] * 2, "end"]
    assert told[-1]["result"].status == told[-1]["status"] == "done"
    kinds = {get_args(kind.__annotations__["event"])[0]: kind for kind in get_args(events.Event)}
    for event in told:
        kind = kinds[event["event"]]
        assert kind.__required_keys__ <= event.keys() <= get_type_hints(kind, localns=vars(state)).keys()


def test_leaving_at_a_choice_halts_the_arm_before_it_moves(robot):
    agent, joints = agent_for(robot, PUT), robot.state().joints

    for event in agent.stream("put the red block in the blue bowl"):
        if event["event"] == "choice":
            break

    assert agent.halted and np.allclose(robot.state().joints, joints, atol=1e-3)
    assert not any(thread.name.startswith("sayso-turn") for thread in threading.enumerate())


def test_leaving_at_the_end_halts_nothing(robot):
    agent = agent_for(robot, 'answer(count("bowl"))')

    ending = next(event for event in agent.stream("how many bowls?") if event["event"] == "end")

    assert ending["status"] == "answered" and not agent.halted


def test_faults_reach_the_reader(robot):
    agent = agent_for(robot, ZeroDivisionError())

    with pytest.raises(BadInput, match="empty"):
        agent.stream(" ")
    with pytest.raises(ZeroDivisionError):
        list(agent.stream("stack the blocks"))
