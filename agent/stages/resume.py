"""Keeps a turn that was stopped or that failed, and takes it up again when a later turn asks for that."""

from dataclasses import replace

from ...planning.goal import Turn
from ...planning.progress import Progress
from ...tools.memory import Memory, Unfinished
from ...tools.progress.assess import assess
from ...tools.reading import Reading
from ..context import Context
from ..state import Decisions, State, Suspended
from .check import check
from .interpret import interpret

LOOP_LOST = "I cannot take up that loop where it was. Please give me the whole command again."
WORK_DONE = ("progress", "handled", "unresolved", "cleared")
"""The decisions that stand when more is added to a suspended command."""
ONE_ATTEMPT = (
    *("choice", "record", "options", "tries", "plan", "planned", "extra_looks", "consult", "consulted"),
    *("obstacle", "stop_reason", "status", "reply"),
)
"""The decisions that belong to one attempt at the goal, and are made anew when it is resumed."""


def how_to_finish(state: State, halted: bool) -> str:
    """What to add to the reply to a stop, and to a later turn that was too vague to do anything."""
    memory, reading = state.memory, state.reading
    if state.status == "stopped" and memory.unfinished:
        return 'Say "continue" to finish' + (', or "resume" and then another command.' if halted else ".")
    vague = state.status in ("asked", "refused") and not (reading and (reading.acts or reading.topic))
    return reminder(memory) if vague and not (memory.pending and memory.pending.key) else ""


def reminder(memory: Memory) -> str:
    old = memory.unfinished
    return f'Say "continue" to finish "{old.instruction}".' if old and not old.failed else ""


def suspend(state: State, memory: Memory) -> None:
    """After a turn: keep it if it is unfinished, or drop the one that it replaces. `memory` is from before it."""
    reading, clauses, status = state.reading, state.goal.clauses, state.status
    if reading and reading.resumes and state.suspended:
        return  # it ended before the earlier turn was taken up
    stopped = status in ("stopped", "error") and (reading is None or reading.status == "goal")
    if stopped and (clauses or state.suspended is None) or status == "failed" and clauses and state.steps:
        _keep(state, memory)
    elif reading and reading.cancels or clauses and (status == "done" or state.steps):
        _drop(state)


def resume(context: Context, state: State) -> None:
    """If the reading resumes the suspended turn, take over its decisions. Things not yet handled are judged anew."""
    reading, suspended = state.reading, state.suspended
    if reading is None or suspended is None or not reading.resumes or reading.status != "goal":
        return
    old, memory = suspended.decisions, state.memory
    added = reading.goal != old.goal
    if old.feedback and (added or suspended.script is None):
        state.status, state.reply = "refused", LOOP_LOST
        return
    if added and old.reading:
        state.memory = memory.model_copy(update={"commands": suspended.memory.commands})
        # With nothing consulted it is not read again, which would start it from where things are now.
        state.reading = reading.model_copy(update={"instruction": old.reading.instruction, "consulted": ()})
        state.update({name: getattr(old, name) for name in WORK_DONE})
    else:
        state.memory, state.premise = suspended.memory.model_copy(update={"left": memory.left}), suspended.premise
        try:
            state.update(vars(old))
            state.update(interpret(context, state))
            state.update(check(context, state))
        except BaseException:
            state.memory = memory
            raise
    state.before, state.script = suspended.before or state.before, suspended.script or state.script
    state.suspended = None


def _keep(state: State, memory: Memory) -> None:
    decisions = _for_next_attempt(state)
    script, state.script = (state.script, None) if state.feedback else (None, state.script)
    _drop(state)
    reading = state.reading or Reading(status="goal", instruction=state.instruction, program="")
    unfinished = Unfinished(
        instruction=reading.instruction,
        program=reading.program,
        goal=reading.goal,
        acts=reading.acts,
        progress=decisions.progress,
        begun=decisions.handled is not None,
        failed=state.status == "failed",
    )
    state.suspended = Suspended(decisions, memory, state.premise, state.before, script)
    state.memory = state.memory.model_copy(update={"unfinished": unfinished})


def _drop(state: State) -> None:
    if state.suspended and state.suspended.script:
        state.suspended.script.close()
    state.suspended, state.memory = None, state.memory.model_copy(update={"unfinished": None})


def _for_next_attempt(state: State) -> Decisions:
    """The decisions with the last step allowed for, and without those of `ONE_ATTEMPT`."""
    step = state.choice and state.choice.step
    goal, name = (state.subgoal, "subprogress") if state.subgoal and state.feedback else (state.goal, "progress")
    progress: Progress = getattr(state, name)
    handled = state.handled
    if step and state.unjudged:
        handled = handled if state.needs else tuple(sorted({*(handled or ()), *step.things}))
        clause = next(iter(goal.clauses[progress.met :]), None)
        if state.last_result.ok:
            progress = assess(goal, state.belief, progress, step.skill).progress
        elif isinstance(clause, Turn) and step.degrees is not None:
            turned = state.belief.things[clause.thing].yaw - state.unjudged.things[clause.thing].yaw
            owed = (step.degrees - turned + 180) % 360 - 180
            progress = progress.model_copy(update={"acted": True, "owed": owed})
    fresh = {field: getattr(Decisions(), field) for field in ONE_ATTEMPT}
    subgoal = state.subgoal if state.feedback else None
    return replace(state.decisions, **fresh | {"handled": handled, name: progress, "subgoal": subgoal})
