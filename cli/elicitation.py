"""Puts the robot's question to the person behind an MCP client. Anything but a plain yes is a no."""

import asyncio
from contextlib import suppress

from mcp import MCPError
from mcp.server.mcpserver import Context
from mcp.types import ElicitRequest, ElicitRequestFormParams, ElicitResult, InputRequiredResult
from mcp.types.version import MODERN_PROTOCOL_VERSIONS

from ..runtime.front_end import Question

KEY = "move"
FORM = {"type": "object", "properties": {KEY: {"type": "boolean", "title": "Move", "default": False}}}
IMPOSSIBLE = (
    "This robot asks a person before each step, and this client cannot ask (it has no elicitation), so the arm has "
    "not moved. Use a client that can, or start `sayso mcp` with --no-confirm."
)


def possible(context: Context) -> bool:
    declared = context.client_capabilities and context.client_capabilities.elicitation
    return declared is not None and (declared.form is not None or declared.url is None)


async def ask(context: Context, question: Question) -> InputRequiredResult | None:
    """Older protocols ask in mid-call. Newer ones end the call with this result, and repeat it with the answer."""
    if context.protocol_version in MODERN_PROTOCOL_VERSIONS:
        request = ElicitRequest(params=ElicitRequestFormParams(message=question.text, requested_schema=FORM))
        return InputRequiredResult(input_requests={KEY: request}, request_state=question.id)
    asking = asyncio.create_task(context.session.elicit_form(question.text, FORM, context.request_id))
    try:
        while not (asking.done() or question.answered.is_set()):  # which a stop or a long silence does too
            await asyncio.wait([asking], timeout=0.05)
        with suppress(MCPError):
            question.answer(asking.done() and _yes(asking.result()))
    finally:
        asking.cancel()
        question.answer(False)
    return None


def allowed(context: Context) -> bool:
    """The answer with which a call has been repeated."""
    return _yes((context.input_responses or {}).get(KEY))


def _yes(answer: object) -> bool:
    return isinstance(answer, ElicitResult) and answer.action == "accept" and (answer.content or {}).get(KEY) is True
