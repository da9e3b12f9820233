"""The loop. Each stage is a function from the context and the state to changes in the state."""

import time
from collections.abc import Callable, Iterator
from typing import Any

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command
from langsmith import tracing_context

from .act import act
from .context import Context
from .ground import ground
from .interpret import interpret
from .observe import observe
from .propose import propose
from .recover import recover
from .reply import reply
from .state import State, Update
from .verify import verify
from .weigh import weigh

Graph = CompiledStateGraph[State, None, State, State]


def build(context: Context) -> Graph:
    def bound(stage: Callable[[Context, State], Update]) -> Any:
        def node(state: State) -> Any:
            started, first, steps = time.perf_counter(), len(context.calls), len(context.steps)
            try:
                return stage(context, state)
            finally:
                name = stage.__name__
                context.stages[name] = context.stages.get(name, 0.0) + time.perf_counter() - started
                for call in context.calls[first:]:
                    call |= {"stage": name, "steps": steps}

        return node

    def recovering(state: State) -> Command[Any]:
        stage, update = recover(context, state)
        return Command(goto=stage, update=update)

    graph = StateGraph(State)
    for stage in (observe, interpret, verify, propose, weigh, ground, act, reply):
        graph.add_node(stage.__name__, bound(stage))
    graph.add_node("recover", recovering, destinations=("observe", "verify", "propose", "ground", "reply"))
    graph.add_edge(START, "observe")
    graph.add_edge("observe", "interpret")
    graph.add_conditional_edges("interpret", lambda s: "reply" if s.status else "verify", ["reply", "verify"])
    graph.add_conditional_edges("verify", _after_verify, ["reply", "recover", "propose"])
    graph.add_edge("propose", "weigh")
    graph.add_conditional_edges("weigh", _after_weigh, ["reply", "recover", "ground"])
    graph.add_edge("ground", "act")
    graph.add_edge("act", "observe")
    graph.add_edge("reply", END)
    return graph.compile()


def states(graph: Graph, first: State) -> Iterator[State]:
    """The state after each stage. Nothing is traced to LangSmith, whatever the environment says."""
    with tracing_context(enabled=False):
        for values in graph.stream(first, stream_mode="values"):
            yield State.model_validate(values)


def _after_verify(state: State) -> str:
    return "reply" if state.status else "recover" if state.spent else "propose"


def _after_weigh(state: State) -> str:
    return "reply" if state.status else "ground" if state.choice else "recover"
