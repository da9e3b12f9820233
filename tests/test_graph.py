"""The agent as a LangGraph graph: drawn, interrupted, checkpointed, and inside another graph."""

import runpy
from pathlib import Path

import pytest
from arms import PUT, agent_for, carrying, in_bowl, once
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command

from sayso import BadInput, Serializer, Simulation
from sayso.sim.scene import Scene

EXAMPLE = runpy.run_path(str(Path(__file__).parent.parent / "examples" / "subgraph.py"))
shop, Order = EXAMPLE["shop"], EXAMPLE["Order"]
BLOCKS = [{"kind": "block", "color": color, "at": (-0.1, y)} for color, y in (("red", 0), ("green", -0.15))]
BOWL = {"kind": "bowl", "color": "blue", "at": (0.12, 0)}
VAGUE, ANSWER = 'put("block", inside("blue bowl"))', 'choose("red")'
THREAD = {"configurable": {"thread_id": "1"}}


@pytest.fixture
def robot():
    with Simulation(Scene(objects=[*BLOCKS, BOWL])) as simulation:
        yield simulation


def test_the_graph_is_drawn_with_every_stage(robot):
    drawing = agent_for(robot, robot).graph.get_graph().draw_mermaid()
    for edge in (
        "observe --> interpret",
        "weigh -.-> ground",
        "act --> observe",
        "recover -.-> reply",
        "ask --> begin",
    ):
        assert edge in drawing


def test_each_node_returns_its_own_part_of_the_turn(robot):
    written = {}
    for update in agent_for(robot, robot, PUT).graph.stream({"instruction": "put it in"}, THREAD):
        for node, changes in update.items():
            written.setdefault(node, set()).update(changes or ())
    own = {"observe": "belief", "interpret": "reading", "propose": "options", "weigh": "choice", "ground": "record"}
    own |= {"act": "history", "verify": "progress", "reply": "reply", "remember": "memory"}
    assert all(name in written[node] for node, name in own.items()) and in_bowl(robot)


def test_run_leaves_a_question_at_an_interrupt_and_the_next_run_resumes_it(robot):
    agent, thread = agent_for(robot, robot, VAGUE, ANSWER), {"configurable": {"thread_id": "conversation"}}
    asked = agent.run("put the block in the bowl")
    assert asked.status == "asked"
    assert [each.value for each in agent.graph.get_state(thread).interrupts] == [{"question": asked.reply}]
    assert agent.run("the red one").status == "done" and in_bowl(robot)
    assert not agent.graph.get_state(thread).next


@pytest.mark.parametrize("serde", [None, Serializer()])
def test_a_question_reaches_the_parent_graph_and_its_answer_the_robot(robot, serde):
    events = []
    agent = agent_for(robot, robot, VAGUE, ANSWER, listener=events.append)
    graph = shop(agent, InMemorySaver(serde=serde))
    assert "red block" in graph.invoke({"item": "block"}, THREAD)["__interrupt__"][0].value["question"]
    assert graph.invoke(Command(resume="the red one"), THREAD)["receipt"].startswith("block: done.") and in_bowl(robot)
    assert [event["status"] for event in events if event["event"] == "end"] == ["asked", "done"]
    assert agent.run_program("undo()").status == "done" and not in_bowl(robot)


def test_a_new_agent_takes_the_answer_from_the_checkpoint(robot, tmp_path):
    saver = InMemorySaver(serde=Serializer(tmp_path))
    shop(agent_for(robot, robot, VAGUE), saver).invoke({"item": "block"}, THREAD)
    order = shop(agent_for(robot, robot, ANSWER), saver).invoke(Command(resume="the red one"), THREAD)
    assert order["status"] == "done" and in_bowl(robot)


def test_a_stop_ends_the_subgraph_with_its_status_and_a_true_belief(robot):
    agent = agent_for(robot, robot, PUT)
    once(robot, lambda: carrying(robot), agent.stop)
    assert shop(agent, None).invoke({"item": "red block"})["status"] == "stopped"
    assert agent.belief.things[agent.belief.held].name == "red block"
    assert agent.run("continue").status == "done" and in_bowl(robot)


def test_no_motion_is_run_from_a_checkpoint_in_mid_turn(robot):
    graph = agent_for(robot, robot, PUT).graph
    graph.invoke({"instruction": "put it in"}, THREAD, interrupt_before=["act"])
    with pytest.raises(BadInput, match="may have moved"):
        graph.invoke(None, THREAD)
    assert not robot.truth()["red block"]["touched"]


def test_run_may_be_called_from_a_node_of_another_graph(robot):
    agent, graph = agent_for(robot, robot, VAGUE), StateGraph(Order)
    graph.add_node("tool", lambda state: {"status": agent.run(state["instruction"]).status}).add_edge(START, "tool")
    assert graph.compile(InMemorySaver()).invoke({"instruction": "put the block in"}, THREAD)["status"] == "asked"


def test_a_checkpoint_refuses_what_it_cannot_keep():
    with pytest.raises(TypeError, match="cannot hold"):
        Serializer().dumps_typed({"belief": object()})
