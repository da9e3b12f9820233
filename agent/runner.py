"""Runs the graph for `Agent`. A turn that asks is left at its interrupt, and the next request resumes it."""

from contextvars import copy_context
from typing import Any, cast

from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import var_child_runnable_config
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command
from langsmith import tracing_context

from .checkpoints.serializer import ByReference
from .context import Context
from .graph import Input, build
from .request import CarryOn, Request
from .result import Result
from .stages.remember import remember

THREAD = "conversation"
"""Without a journal. With one, a thread is named by the journal's line at which it begins."""


class Runner:
    def __init__(self, context: Context) -> None:
        self._context, self._journal = context, context.supervisor.journal
        self._saver = self._journal.saver if self._journal else InMemorySaver(serde=cast(Any, ByReference()))
        self.graph = build(context, self._saver)
        self._asking: str | None = None
        """The thread that waits for an answer, if one does."""

    def run(self, request: Request | CarryOn) -> Result:
        """One turn. Ctrl-C between two nodes ends it as it would within one."""
        supervisor = self._context.supervisor
        last = supervisor.latest.token
        try:
            copy_context().run(self._invoke, request)
        except KeyboardInterrupt as error:
            if supervisor.latest.token in (None, last):
                raise
            supervisor.cut_short(error)
            remember(self._context, supervisor.latest)
        return supervisor.latest.earlier[-1]

    def _invoke(self, request: Request | CarryOn) -> None:
        """As a graph of its own, even if called from a node of another. Nothing is traced to LangSmith."""
        var_child_runnable_config.set(None)
        thread, self._asking = self._asking, None
        given: Input | Command[Any] = Command(resume=request)
        if thread is None or not isinstance(request, Request):
            thread = str(self._journal.lines) if self._journal else THREAD
            given = {"instruction": "", "request": request}
            if not self._journal:
                self._saver.delete_thread(thread)
        config: RunnableConfig = {"configurable": {"thread_id": thread}}
        with tracing_context(enabled=False):
            durability = "sync" if self._journal else "exit"
            output = self.graph.invoke(given, config, context=self._context, durability=durability)
        self._asking = thread if "__interrupt__" in output else None
