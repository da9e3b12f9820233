"""An "all", a count or a "none" allows for what is covered, unrecognised or out of view."""

from dataclasses import replace

import pytest
from arms import Own
from scripted import ScriptedModel
from tabletalk import blocks

from sayso import Agent, Simulation
from sayso.runtime.oracle import Oracle
from sayso.sim.scene import Scene
from sayso.world.objects import UNRECOGNISED

GREEN = {"kind": "block", "color": "green", "at": (0.05, -0.15)}
BIN = {"kind": "bin", "color": "gray", "at": (0.2, 0.1)}
ALL, COUNT = 'put(every("block"), inside("bin"))', 'answer(count("block"))'


def covered_by(kind):
    bowl = {"kind": "bowl", "color": "blue", "at": (-0.15, 0.05)}
    block = {"kind": "block", "color": "red", "size": (0.025,) * 3, "inside": "blue bowl"}
    return Scene(objects=[bowl, block, {"kind": kind, "color": "white", "on_top_of": "blue bowl"}, GREEN, BIN])


@pytest.mark.parametrize("kind", ["plate", "tray"])
def test_a_cover_that_is_seen_as_one_is_lifted(kind):
    with Simulation(covered_by(kind)) as simulation:
        result = Agent(simulation, model=ScriptedModel(), perception=Oracle(simulation)).run_program(ALL)
        assert result.status == "done" and "gray bin" in simulation.truth()["red block"]["touching"]


def test_a_plate_that_the_cameras_take_for_part_of_its_bowl_is_not_passed_over():
    with Simulation(covered_by("plate")) as simulation:
        agent = Agent(simulation, model=ScriptedModel())
        reply = agent.run_program('answer(exists("red block"))').reply
        assert reply.startswith("Yes") or "may be hidden under" in reply
        assert "out of my cameras' view" not in reply
        binned = agent.run_program(ALL).status == "done"
        assert binned == ("gray bin" in simulation.truth()["red block"]["touching"])


def test_the_far_corners_are_looked_at_or_else_mentioned():
    with Simulation(Scene(objects=[GREEN, BIN, {"kind": "block", "color": "red", "at": (0.42, -0.45)}])) as simulation:
        asking = Agent(own := Own(simulation), model=ScriptedModel())
        reply = asking.run_program('answer(count(every("block", table())))').reply
        assert reply.startswith("I see 1 block") and "out of my cameras' view" in reply and not own.paths
        agent = Agent(simulation, model=ScriptedModel())
        assert agent.run_program(COUNT).reply == "I see 2 blocks."
        result = agent.run_program(ALL)
        assert result.status == "failed" and "out of reach" in result.reply


def test_a_thing_that_is_not_recognised_is_mentioned():
    talk = blocks()
    talk.change("red block", kind=UNRECOGNISED)
    assert talk.read(COUNT).reply == "I see 3 blocks. I may be wrong about the unrecognised red thing."
    assert "unrecognised" in talk.read('put(every("block"), inside("blue bowl"))').reply
    for program in ('answer(exists("ball"))', 'answer(count("ball"))', 'answer(every("ball"))', 'pick("ball")'):
        assert talk.read(program).reply.count("I may be wrong about the unrecognised red thing.") == 1
    assert talk.read('answer(count("green block"))').reply == "I see 1 green block."


def test_a_vessel_that_has_tipped_or_a_thing_off_the_table_may_cover_something():
    for name, fields in (("blue bowl", {"tipped": True}), ("green bowl", {"position": (0.12, 0.1, 0.07)})):
        talk = blocks()
        talk.belief = talk.belief.with_thing(replace(talk.thing(name), **fields))
        assert talk.read(COUNT).covered and f"under the {name}" in talk.read('answer(exists("ball"))').reply
        assert not talk.read('answer(exists("red block"))').reply.endswith("look.")
