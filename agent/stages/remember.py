"""Remember: however the turn ended, keep what later turns need of it, and make its `Result`."""

from ...tools import memory_update
from ..context import Context
from ..result import Result
from ..state import State
from .resume import how_to_finish, suspend

REMEMBERED_TURNS = 8


def remember(context: Context, state: State) -> None:
    """The result is the last of `state.earlier`."""
    assert state.status
    if not state.cut_short:
        context.supervisor.write({"event": "end"})
    if not state.dry_run:
        memory = state.memory
        if state.reading and state.before:
            state.memory = memory_update.remember(
                memory, state.reading, state.before, state.belief, state.status, state.reply
            )
        suspend(state, memory)
        state.reply = f"{state.reply} {how_to_finish(state, context.robot.halted)}".strip()
    state.end_script()
    result = Result(
        instruction=state.said or state.instruction,
        status=state.status,
        reply=state.reply,
        seconds=round(context.supervisor.seconds, 3),
        goal=state.goal.model_dump(mode="json"),
        program=state.reading.program if state.reading else "",
        steps=state.steps,
        calls=state.calls,
        stages={stage: round(seconds, 4) for stage, seconds in state.stages.items()},
        looks=state.looks,
        pictures=state.pictures,
        pddl=state.pddl,
        check=state.check.model_dump(mode="json") if state.check else None,
        foreseen=list(state.foreseen),
    )
    state.earlier, state.token = [*state.earlier, result][-REMEMBERED_TURNS:], None
