"""The agent as one node of your own LangGraph graph. Run it with `python examples/subgraph.py`."""

from typing import Any, TypedDict

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command

import sayso


class Order(TypedDict, total=False):
    item: str
    instruction: str  # the agent reads this,
    status: str  # and writes these two
    reply: str
    receipt: str


def shop(agent: sayso.Agent, checkpointer: InMemorySaver) -> Any:
    graph = StateGraph(Order)
    graph.add_node("take_order", lambda state: {"instruction": f"put the {state['item']} in the blue bowl"})
    graph.add_node("robot", agent.graph)
    graph.add_node("write_receipt", lambda state: {"receipt": f"{state['item']}: {state['status']}. {state['reply']}"})
    graph.add_edge(START, "take_order").add_edge("take_order", "robot").add_edge("robot", "write_receipt")
    return graph.compile(checkpointer)


if __name__ == "__main__":
    with sayso.Simulation("blocks") as robot:
        graph = shop(sayso.Agent(robot), InMemorySaver(serde=sayso.Serializer()))
        thread: RunnableConfig = {"configurable": {"thread_id": "1"}}
        order = graph.invoke({"item": "block"}, thread)
        while "__interrupt__" in order:
            answer = input(order["__interrupt__"][0].value["question"] + " ")
            order = graph.invoke(Command(resume=answer), thread)
        print(order["receipt"])
