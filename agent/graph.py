"""The loop. Each stage is a function from the context and the state to changes in the state."""

import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from .context import Context
from .stages.act import act
from .stages.check import check
from .stages.ground import ground
from .stages.interpret import interpret
from .stages.observe import observe
from .stages.propose import propose
from .stages.recover import recover
from .stages.reply import reply
from .stages.verify import verify
from .stages.weigh import weigh
from .state import State, Update

if TYPE_CHECKING:  # LangGraph takes over a second to import, which only a process that makes an agent should pay.
    from langgraph.graph.state import CompiledStateGraph

    from .checkpoints.journal import Journal

    Graph = CompiledStateGraph["Flow", None, "Flow", "Flow"]


class Flow(State):
    """The state, with what a checkpoint needs besides."""

    acted: bool = False
    """Whether the chosen step has run."""
    snapshot: str = ""
    """The context, if there is a journal."""


def build(context: Context, before_stage: Callable[[], object], journal: "Journal | None" = None) -> "Graph":
    """`before_stage` is called before each stage, and may end the turn by raising."""
    from langgraph.graph import END, START, StateGraph
    from langgraph.types import Command

    def kept(update: Update, acted: bool = False) -> Update:
        if acted or "choice" in update:
            update = update | {"acted": acted}
        return update | {"snapshot": journal.snapshot(context)} if journal else update

    def bound(stage: Callable[[Context, State], Update]) -> Any:
        def node(state: State) -> Any:
            before_stage()
            started, first, steps = time.perf_counter(), len(context.calls), len(context.steps)
            try:
                return kept(stage(context, state), stage is act)
            finally:
                name = stage.__name__
                context.stages[name] = context.stages.get(name, 0.0) + time.perf_counter() - started
                for call in context.calls[first:]:
                    call |= {"stage": name, "steps": steps}

        return node

    def recovering(state: State) -> Command[Any]:
        stage, update = recover(context, state)
        return Command(goto=stage, update=kept(update))

    graph = StateGraph(Flow)
    for stage in (observe, interpret, check, verify, propose, weigh, ground, act, reply):
        graph.add_node(stage.__name__, bound(stage))
    graph.add_node("recover", recovering, destinations=("observe", "verify", "propose", "ground", "reply"))
    graph.add_edge(START, "observe")
    graph.add_edge("observe", "interpret")
    graph.add_edge("interpret", "check")
    graph.add_conditional_edges("check", lambda s: "reply" if s.status else "verify", ["reply", "verify"])
    graph.add_conditional_edges("verify", _after_verify, ["reply", "recover", "propose"])
    graph.add_edge("propose", "weigh")
    graph.add_conditional_edges("weigh", _after_weigh, ["reply", "recover", "ground"])
    graph.add_edge("ground", "act")
    graph.add_edge("act", "observe")
    graph.add_edge("reply", END)
    return graph.compile(checkpointer=journal and journal.saver)


def states(graph: "Graph", first: State, journal: "Journal | None" = None) -> Iterator[State]:
    """The state after each stage. Nothing is traced to LangSmith, whatever the environment says."""
    from langsmith import tracing_context

    config, durability = (journal.config, "sync") if journal else (None, None)
    with tracing_context(enabled=False):
        for values in graph.stream(
            Flow.model_validate(dict(first)), config, stream_mode="values", durability=durability
        ):
            yield State.model_validate({name: values[name] for name in State.model_fields if name in values})


def _after_verify(state: State) -> str:
    return "reply" if state.status else "recover" if state.spent else "propose"


def _after_weigh(state: State) -> str:
    return "reply" if state.status else "ground" if state.choice else "recover"
