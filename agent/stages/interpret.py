"""Interpret: the model writes a program, and the program states a goal, asks back or declines.

The program is read again whenever something on which it depends has been found out.
"""

from contextlib import suppress

from ...models.protocol import Reply
from ...models.replies import InvalidReply, NoValidReply, ask, read_code
from ...tools import reading as language
from ...tools.library import all_tools, vocabulary
from ...tools.reading import Reading
from ...tools.sandbox import runner
from ...tools.sandbox.checks import ProgramError
from ...tools.sandbox.functions import complete, definition
from ...tools.stops import Stop, ToolError
from ...world.belief import Belief
from ..claims import vouched
from ..context import Context
from ..knowledge import examine, known, premise, unknowable
from ..notes import note_facts
from ..prompting import prompts
from ..prompting.skill_verbs import with_skill_names
from ..script import Script, goal_calls, is_feedback
from ..state import State, Update

NOT_UNDERSTOOD = "I did not understand that. Could you say it another way?"
MAX_READINGS = 3


def interpret(context: Context, state: State) -> Update:
    if not context.method.goals:
        return {}
    try:
        return _again(context, state) if state.reading else _first(context, state)
    except (NoValidReply, ProgramError, ToolError) as error:
        why = str(error).rstrip(".") + "."
        return {"stop_reason": why} if state.steps else {"status": "failed", "reply": f"Nothing was moved. {why}"}


def with_functions(
    context: Context, state: State, program: str, calls: runner.Signatures
) -> tuple[str, dict[str, str]]:
    """The program with the functions that it lacks, which the model is asked for."""

    def write(name: str, call: str, caller: str) -> str:
        def read(reply: Reply) -> str:
            try:
                return definition(read_code(reply.text), name, calls)
            except ProgramError as error:
                raise InvalidReply(str(error)) from None

        return ask(context.model, prompts.function_prompt(context, name, call, caller), read)

    return complete(program, calls, state.functions, write)


def read_programs(context: Context, state: State, programs: tuple[str, ...]) -> Update:
    """The reading of other programs than those that the model wrote first."""
    try:
        update = _informed(context, state, programs, calibrated=not is_feedback(programs[0]))
    except (ProgramError, ToolError, SyntaxError):
        update = {"reading": Reading(status="refused", instruction=state.instruction, program="", reply=NOT_UNDERSTOOD)}
    context.supervisor.emit({"event": "program", "program": update["reading"].program})
    return update


def _first(context: Context, state: State) -> Update:
    def understand(reply: Reply) -> Update:
        if reply.readings is not None:
            programs = with_skill_names(context, state.instruction, [program for program, _ in reply.readings])
            return _informed(context, state, programs, calibrated=True)
        try:
            program, functions = with_functions(context, state, read_code(reply.text), goal_calls())
            update = _informed(context, state, (program,), calibrated=False)
        except (ProgramError, ToolError) as error:
            raise InvalidReply(str(error).rstrip(".")) from None
        state.functions = state.functions | functions
        return update

    if state.program:
        update = _informed(context, state, (state.program,), calibrated=False)
    else:
        words = vocabulary(all_tools().values())
        update = ask(context.model, prompts.interpret_prompt(context, state), understand, words)
    context.supervisor.emit({"event": "program", "program": update["reading"].program})
    return update


def _again(context: Context, state: State) -> Update:
    assert state.reading and state.premise
    examine(context, state, state.reading.consulted)
    depends = not state.feedback and (state.unsure or state.reading.consulted)
    if not depends or known(premise(context, state)) == known(state.premise):
        return {}
    if state.handled is None:
        state.before = state.belief
        return _informed(context, state, state.programs, state.calibrated)
    program = state.reading.written or state.reading.program
    reading: Reading = _informed(context, state, (program,), calibrated=False)["reading"]
    if reading.needs or reading.status != "goal":
        return {"unsure": reading.needs, "stop_reason": "" if reading.needs else reading.reply}
    pairs = enumerate(zip(state.goal.clauses[: state.progress.met], [*reading.goal.clauses, None], strict=False))
    met = next((k for k, (old, new) in pairs if old != new), state.progress.met)
    progress = state.progress if met == state.progress.met else state.progress.model_copy(update={"met": met})
    return {"reading": reading, "unsure": (), "progress": progress}


def _informed(context: Context, state: State, programs: tuple[str, ...], calibrated: bool) -> Update:
    """The reading once the vision model has told, from the views that it has, all that the program asks of it."""
    while True:
        belief = state.premise = premise(context, state)
        if calibrated:
            reading = _settle(context, state, programs, belief)
        elif is_feedback(programs[0]) and (update := _start(context, state, programs[0], belief)):
            return update | {"programs": programs}
        else:
            reading = _read(context, state, programs[0], belief)
        examine(context, state, reading.consulted)
        if known(premise(context, state)) == known(belief):
            break
        note_facts(context, state)
    if reason := next(filter(None, (unknowable(state, need) for need in reading.needs)), ""):
        reading = reading.model_copy(update={"status": "refused", "reply": reason, "needs": ()})
    if not (context.model.tuned or calibrated or state.program):
        reading = vouched(reading)
    return {"reading": reading, "unsure": reading.needs, "programs": programs, "calibrated": calibrated}


def _read(context: Context, state: State, program: str, belief: Belief) -> Reading:
    calls = goal_calls()
    return language.interpret(
        state.instruction, program, belief, state.memory, lambda code, call: runner.run(code, calls, call)
    )


def _start(context: Context, state: State, program: str, belief: Belief) -> Update | None:
    """Run a feedback loop as far as its first motion. None if it has none, or asks or refuses before that."""
    script = Script(program, belief, state.memory)
    with suppress(Stop):
        if subgoal := script.advance(belief):
            state.script = script
            return {"reading": script.reading(state.instruction), "feedback": True, "subgoal": subgoal, "unsure": ()}
    return None


def _settle(context: Context, state: State, programs: tuple[str, ...], belief: Belief) -> Reading:
    """From a calibrated model's plausible programs, best first: one reading, or a question."""
    readings: list[Reading] = []
    for program in programs:
        with suppress(ProgramError, ToolError):
            readings.append(_read(context, state, program, belief))
    if not readings:
        return Reading(status="refused", instruction=state.instruction, program="", reply=NOT_UNDERSTOOD)
    # A less likely reading never overrules a refusal: that would be doing something other than what was asked.
    if readings[0].status != "goal" or readings[0].needs or not context.method.asks:
        return readings[0]
    distinct: list[Reading] = []
    for reading in (each for each in readings if each.status == "goal" and not each.needs):
        if not any(language.agree(reading, other, belief) for other in distinct):
            distinct.append(reading)
    return distinct[0] if len(distinct) == 1 else language.ask_between(distinct[:MAX_READINGS])
