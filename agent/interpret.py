"""Interpret: the model writes a program, and the program states a goal, asks back or declines."""

from collections.abc import Iterable
from contextlib import suppress

from ..models.protocol import Reply
from ..models.replies import InvalidReply, NoValidReply, ask, read_code
from ..tools import reading as language
from ..tools import sandbox
from ..tools.checks import ProgramError
from ..tools.library import all_tools, vocabulary
from ..tools.reading import Reading
from ..tools.sandbox_functions import complete, definition
from ..tools.stops import Stop, ToolError
from . import briefing
from .context import Context
from .observe import uncover
from .script import Script, goal_calls, is_feedback
from .state import State, Update

NOT_UNDERSTOOD = "I did not understand that. Could you say it another way?"
MAX_READINGS = 3


def interpret(context: Context, state: State) -> Update:
    if state.reading or not context.method.goals:
        return {}
    prompt = briefing.interpret_prompt(context, state)
    words = vocabulary(all_tools().values())

    def understand(reply: Reply) -> Update:
        update = _understand(context, state, reply)
        if "subgoal" not in update and uncover(context, update["reading"].sought):
            return _understand(context, state, reply)
        return update

    try:
        update = ask(context.model, prompt, understand, words)
    except NoValidReply as error:
        return {"status": "failed", "reply": f"Nothing was moved. {error}."}
    reading: Reading = update["reading"]
    context.emit({"event": "program", "program": reading.program})
    if reading.status != "goal":
        return update | {"status": reading.status, "reply": reading.reply}
    return update


def with_functions(context: Context, program: str, calls: sandbox.Signatures) -> tuple[str, dict[str, str]]:
    """The program with the functions that it lacks, which the model is asked for."""

    def write(name: str, call: str, caller: str) -> str:
        def read(reply: Reply) -> str:
            try:
                return definition(read_code(reply.text), name, calls)
            except ProgramError as error:
                raise InvalidReply(str(error)) from None

        return ask(context.model, briefing.function_prompt(context, name, call, caller), read)

    return complete(program, calls, context.functions, write)


def _understand(context: Context, state: State, reply: Reply) -> Update:
    if reply.readings is not None:
        return {"reading": _settle(context, state, (program for program, _ in reply.readings))}
    try:
        program, functions = with_functions(context, read_code(reply.text), goal_calls())
        update = (is_feedback(program) and _start(context, state, program)) or {
            "reading": _read(context, state, program)
        }
    except (ProgramError, ToolError) as error:
        raise InvalidReply(str(error).rstrip(".")) from None
    context.functions |= functions
    return update


def _read(context: Context, state: State, program: str) -> Reading:
    calls = goal_calls()
    return language.interpret(
        state.instruction, program, context.belief, context.memory, lambda code, call: sandbox.run(code, calls, call)
    )


def _start(context: Context, state: State, program: str) -> Update | None:
    """Run a feedback loop as far as its first motion. None if it has none, or asks or refuses before that."""
    script = Script(program, context.belief, context.memory)
    with suppress(Stop):
        if subgoal := script.advance(context.belief):
            context.script = script
            return {"reading": script.reading(state.instruction), "feedback": True, "subgoal": subgoal}
    return None


def _settle(context: Context, state: State, programs: Iterable[str]) -> Reading:
    """From a calibrated model's plausible programs, best first: one reading, or a question."""
    readings: list[Reading] = []
    for program in programs:
        with suppress(ProgramError, ToolError):
            readings.append(_read(context, state, program))
    if not readings:
        return Reading(status="refused", instruction=state.instruction, program="", reply=NOT_UNDERSTOOD)
    # A less likely reading never overrules a refusal: that would be doing something other than what was asked.
    if readings[0].status != "goal" or not context.method.scores:
        return readings[0]
    distinct: list[Reading] = []
    for reading in readings:
        if reading.status == "goal" and not any(language.agree(reading, other, context.belief) for other in distinct):
            distinct.append(reading)
    return distinct[0] if len(distinct) == 1 else language.ask_between(distinct[:MAX_READINGS])
