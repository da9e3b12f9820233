"""The LangGraph graph. Its state is `State`, its runtime context is `Context`, and each node is a file of `stages/`.

LangGraph takes over a second to import, so this module and `runner` are imported only when an agent is made.
"""

from collections.abc import Callable
from typing import Any, Literal, NotRequired, TypedDict

from langgraph.channels import UntrackedValue
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.config import get_config
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command, interrupt

from .context import Context
from .events import end_event
from .request import CarryOn, Request, request_for
from .result import Status
from .stages.act import act
from .stages.begin import begin, carry_on
from .stages.check import check
from .stages.ground import ground
from .stages.interpret import interpret
from .stages.observe import observe
from .stages.propose import propose
from .stages.recover import recover
from .stages.remember import remember
from .stages.reply import reply
from .stages.verify import verify
from .stages.weigh import weigh
from .state import TRANSIENT, Option, State, Update

Stage = Callable[[Context, State], Update]


class Input(TypedDict):
    instruction: str
    request: NotRequired[Request | CarryOn | None]
    """Used in the place of the instruction: `Agent` gives a program, a goal or a dry run this way."""


class Output(TypedDict):
    status: Status | None
    reply: str
    steps: list[dict[str, Any]]


Graph = CompiledStateGraph[State, Context, Input, Output]


def build(own: Context, checkpointer: BaseCheckpointSaver[Any]) -> Graph:
    """`own` is the context for a run that brings none of Sayso's, as a parent graph's does not."""

    def context_of(runtime: Runtime[Context]) -> Context:
        return runtime.context if isinstance(runtime.context, Context) else own

    def node(stage: Stage) -> Any:
        return lambda state, runtime: _run(context_of(runtime), state, stage)

    def beginning(state: Input, runtime: Runtime[Context]) -> Update:
        context, thread = context_of(runtime), str(get_config().get("configurable", {}).get("thread_id"))
        request = state.get("request") or request_for(state.get("instruction", ""))
        with context.supervisor.driving(again=True):
            first = begin(context, request, thread) if isinstance(request, Request) else carry_on(context, thread)
        return vars(first) | {"request": None}

    def recovering(state: State, runtime: Runtime[Context]) -> Command[Any]:
        update = _run(context_of(runtime), state, recover)
        return Command(goto="reply" if state.cut_short else state.next_stage, update=update)

    def remembering(state: State, runtime: Runtime[Context]) -> Update:
        context, given = context_of(runtime), dict(vars(state))
        context.supervisor.adopt(state)
        remember(context, state)
        if not context.supervisor.is_driving:  # `Agent` tells of the end itself, once it has let go of the robot
            context.supervisor.emit(end_event(state.earlier[-1]))
        return _changes(given, state)

    def asking(state: State, runtime: Runtime[Context]) -> Update:
        answer = interrupt({"question": state.reply})
        context_of(runtime).supervisor.recall(state)
        return {"request": answer if isinstance(answer, Request) else request_for(str(answer))}

    graph = StateGraph(State, Context, input_schema=Input, output_schema=Output)
    for name in TRANSIENT[State]:
        graph.channels[name] = UntrackedValue(object)
    graph.add_node("begin", beginning)
    for stage in (observe, interpret, check, verify, propose, weigh, ground, act, reply):
        graph.add_node(stage.__name__, node(stage))
    graph.add_node("recover", recovering, destinations=("observe", "verify", "propose", "ground", "reply"))
    graph.add_node("remember", remembering)
    graph.add_node("ask", asking)

    graph.add_edge(START, "begin")
    graph.add_edge("begin", "observe")
    graph.add_edge("observe", "interpret")
    graph.add_edge("interpret", "check")
    graph.add_conditional_edges("check", _after_check)
    graph.add_conditional_edges("verify", _after_verify)
    graph.add_edge("propose", "weigh")
    graph.add_conditional_edges("weigh", _after_weigh)
    graph.add_edge("ground", "act")
    graph.add_edge("act", "observe")
    graph.add_edge("reply", "remember")
    graph.add_conditional_edges("remember", _after_remember, ["ask", END])
    graph.add_edge("ask", "begin")
    return graph.compile(checkpointer, name="sayso")


def _run(context: Context, state: State, stage: Stage) -> Update:
    """Run a stage on the node's own copy of the state, and give the fields that it has changed."""
    given = dict(vars(state))
    context.supervisor.adopt(state)
    if not state.cut_short:
        context.supervisor.run(stage.__name__, lambda: stage(context, state))
    return _changes(given, state)


def _changes(given: Update, state: State) -> Update:
    return {name: value for name, value in vars(state).items() if value is not given[name]}


class _Route(TypedDict):
    """What the edges read."""

    status: Status | None
    stop_reason: str
    choice: Option | None
    dry_run: bool


def _after_check(state: _Route) -> Literal["reply", "verify"]:
    return "reply" if state["status"] else "verify"


def _after_verify(state: _Route) -> Literal["reply", "recover", "propose"]:
    return "reply" if state["status"] else "recover" if state["stop_reason"] else "propose"


def _after_weigh(state: _Route) -> Literal["reply", "ground", "recover"]:
    return "reply" if state["status"] else "ground" if state["choice"] else "recover"


def _after_remember(state: _Route) -> str:
    return "ask" if state["status"] == "asked" and not state["dry_run"] else END
