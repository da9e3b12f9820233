import pytest
from arms import agent_for

from sayso import BadInput, Simulation
from sayso.sim.scene import Scene

THINGS = [("block", "red", (-0.2, 0)), ("block", "red", (-0.1, 0.1)), ("bowl", "blue", (0.1, -0.1))]
THINGS += [("bowl", "green", (0.15, 0.12))]


@pytest.fixture
def table():
    with Simulation(Scene(objects=[{"kind": k, "color": c, "at": at} for k, c, at in THINGS])) as simulation:
        yield simulation


def at(agent, x):
    return next(thing.id for thing in agent.look().things.values() if abs(thing.position[0] - x) < 0.01)


@pytest.mark.parametrize("thing", ["it()", '"red block"', '"one"'])
def test_this_or_an_ambiguous_description_means_what_is_pointed_at(table, thing):
    agent = agent_for(table, table, f"pick({thing})")
    agent.point(block := at(agent, -0.1))

    assert agent.run("pick this up").status == "done" and agent.belief.held == block


def test_pointing_answers_a_question_and_leaves_the_commands_own_this_alone(table):
    agent = agent_for(table, table, 'put(it(), inside("bowl"))', "choose(it())", 'pick("red block")')
    block, bowl = at(agent, -0.1), at(agent, 0.15)
    agent.point(block)
    assert agent.run("put this in the bowl").status == "asked" and bowl in agent.choices

    agent.point(bowl)
    assert agent.run("that one").status == "done"

    assert table.truth()["red block 2"]["touching"] == ["green bowl"]
    assert agent.run("pick up the red block").status == "asked"


def test_there_is_what_is_pointed_at_unless_that_is_the_thing_to_move(table):
    agent = agent_for(table, table, 'put(nth("block", 1, "left"), there())', "put(it(), there())")
    for x, command in ((0.15, "put the left block in there"), (-0.1, "and this one too")):
        agent.point(at(agent, x))
        assert agent.run(command).status == "done"

    assert all("green bowl" in table.truth()[name]["touching"] for name in ("red block", "red block 2"))


def test_only_a_known_thing_can_be_pointed_at(table):
    with pytest.raises(BadInput, match="no thing 7"):
        agent_for(table, table).point(7)
