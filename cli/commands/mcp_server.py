"""`sayso mcp`: the robot as tools for an assistant, over the Model Context Protocol on standard input and output."""

import asyncio
import base64
import inspect
import json
import logging
import os
from argparse import Namespace
from collections.abc import Callable
from concurrent.futures import Future
from importlib.metadata import version
from pathlib import Path
from queue import SimpleQueue
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, ImageContent, InputRequiredResult, TextContent, ToolAnnotations
from pydantic import Field

from ...agent.events import Event, LookEvent
from ...agent.result import Result
from ...errors import BadInput
from ...evals.reports.run import write_report
from ...runtime.front_end import FrontEnd, explained
from ...runtime.live import Live, LiveOptions
from ...runtime.settings import Settings
from ...skills.library import SKILLS
from ...skills.skill import Skill
from ...tools.skill_calls import TYPES, program
from ...world.belief import Belief
from .. import elicitation
from ..arguments.common import settings
from ..display import stdout_kept_clear

INSTRUCTIONS = """\
A robot arm at a table. `look` shows what is there. `command` takes plain language and is the usual way to act; the \
`skill_` tools each do one thing. Positions are metres from the middle of the table: +x right, +y away from the user, \
+z up. A result's status is done, answered, asked (answer it with `command`), refused, failed, stopped or error. The \
robot does one command at a time. `stop` halts it at any moment, and it stays halted until `resume`."""
POLL = 0.02  # seconds

Reply = CallToolResult | InputRequiredResult
log = logging.getLogger(__name__)


def serve(arguments: Namespace) -> int:
    with stdout_kept_clear():
        options = LiveOptions(arguments.scene, arguments.seed, arguments.confirm, bool(arguments.out), arguments.out)
        tools = Tools(settings(arguments), options)
    try:
        tools.server.run()  # which turns standard output aside, C libraries' too, for as long as it runs
    finally:
        os.dup2(2, 1)
        tools.live.close()
    return 0


class Tools(FrontEnd):
    """The MCP server and its tools. The docstring of each tool is what the assistant reads."""

    def __init__(self, chosen: Settings, options: LiveOptions) -> None:
        self.live = Live(chosen, options, self)
        self.server = MCPServer("sayso", instructions=INSTRUCTIONS, version=version("sayso"), log_level="WARNING")
        self._seen: LookEvent | None = None
        self._steps: SimpleQueue[str] = SimpleQueue()
        self._steps_begun = 0
        self._waiting: dict[str, Future[Any]] = {}
        """The call that is to be taken up when the client comes back with an answer, by the question's id."""
        for tool in (self.look, self.command, self.stop, self.resume):
            self.server.add_tool(tool, structured_output=False)
        self.server.add_tool(self.beliefs, structured_output=False, annotations=ToolAnnotations(read_only_hint=True))
        for skill in SKILLS.values():
            self.server.add_tool(self._tool_for(skill), f"skill_{skill.name}", None, skill.doc, structured_output=False)

    async def look(self, context: Context) -> Reply:
        """Look at the table afresh: the camera's picture, and the things that are there."""
        return await self._carry_out(context, self.live.look, lambda _: self._believed(picture=True))

    async def beliefs(self, context: Context) -> Reply:
        """What the robot believes after its last look: things, where they are, and facts that are true, false or \
unknown. Moves nothing, and may be called during a command."""
        if self._seen:
            return self._believed(picture=False)
        return await self._carry_out(context, self.live.open, lambda _: self._believed(picture=False))

    async def command(
        self, instruction: Annotated[str, Field(description='Such as "stack the blocks".')], context: Context
    ) -> Reply:
        """Give a command, ask a question about the table, or answer the robot's own question, in plain language. \
Returns when the robot has finished. Successive calls are one conversation."""
        if not context.request_state and self.live.stop_if_told(instruction):
            return _data({"halted": True})
        return await self._carry_out(context, lambda: self.live.command(instruction), _outcome)

    def stop(self) -> CallToolResult:
        """Halt the arm now, without opening the gripper. It stays halted until `resume`."""
        self.live.stop()
        return _data({"halted": True})

    async def resume(self) -> CallToolResult:
        """Let the arm move again after `stop`. The command that was stopped is not taken up: give it again."""
        await asyncio.wrap_future(self.live.resume())
        return _data({"halted": self.live.halted})

    def on_event(self, event: Event, belief: Belief) -> None:
        if event["event"] == "look":
            self._seen = event
        elif event["event"] == "choice":
            self._steps.put(event["call"])

    def on_saved(self, folder: Path) -> None:
        log.warning("Report: %s", write_report(folder))

    def on_error(self, error: BaseException) -> None:
        log.error("%s", explained(error))

    def _tool_for(self, skill: Skill) -> Callable[..., Any]:
        """A function with the skill's own parameters, from which the server makes the tool's schema."""

        async def call(request_context: Context, **arguments: Any) -> Reply:
            code = program(skill, arguments)
            return await self._carry_out(request_context, lambda: self.live.run_program(code), _outcome)

        types = {name: TYPES[kind] for name, kind in skill.parameters.items()} | {"request_context": Context}
        named = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=t) for name, t in types.items()]
        call.__dict__["__signature__"] = inspect.Signature(named)
        return call

    async def _carry_out(
        self, context: Context, start: Callable[[], Future[Any]], show: Callable[[Any], CallToolResult]
    ) -> Reply:
        """Wait for the work, telling of each step and passing on each question. A cancelled call stops the arm."""
        try:
            work = self._answered(context) if context.request_state else start()
            while not work.done():
                while not self._steps.empty():
                    self._steps_begun += 1
                    await context.report_progress(self._steps_begun, message=self._steps.get())
                question = self.live.question
                if question and not question.answered.is_set():
                    if not elicitation.possible(context):
                        question.answer(False)
                        await asyncio.wait([asyncio.wrap_future(work)])
                        if not work.exception() and isinstance(work.result(), Result):
                            raise ToolError(elicitation.IMPOSSIBLE)
                    elif asking := await elicitation.ask(context, question):
                        self._waiting = {question.id: work}
                        return asking
                await asyncio.sleep(POLL)
            if fault := work.exception():
                raise ToolError(explained(fault))
            return show(work.result())
        except BadInput as error:
            raise ToolError(str(error)) from None
        except asyncio.CancelledError:
            self.live.stop()
            raise

    def _answered(self, context: Context) -> Future[Any]:
        """The work that waits for the answer with which the client has repeated its call."""
        work, question = self._waiting.pop(context.request_state or "", None), self.live.question
        if work is None:
            raise ToolError("That question has been answered already.")
        if question and question.id == context.request_state:
            question.answer(elicitation.allowed(context))
        return work

    def _believed(self, picture: bool) -> CallToolResult:
        seen = self._seen
        assert seen
        facts = [{key: value for key, value in fact.items() if key != "image"} for fact in seen["facts"]]
        reply = _data({"things": seen["things"], "facts": facts, "busy": self.live.busy, "halted": self.live.halted})
        if picture and seen["view"]:
            jpeg = base64.b64encode(seen["pictures"][seen["view"]]).decode()
            reply.content.append(ImageContent(type="image", data=jpeg, mime_type="image/jpeg"))
        return reply


def _outcome(result: Result) -> CallToolResult:
    steps = [{key: step[key] for key in ("call", "outcome")} for step in result.steps]
    told = {"status": result.status, "reply": result.reply, "program": result.program, "steps": steps}
    return _data(told, failed=result.status == "error")


def _data(value: dict[str, Any], failed: bool = False) -> CallToolResult:
    text = TextContent(type="text", text=json.dumps(value))
    return CallToolResult(content=[text], structured_content=value, is_error=failed)
