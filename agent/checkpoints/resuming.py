"""Keeps a turn that was stopped or that failed, and takes it up again when a later turn asks for that."""

from ...planning.goal import Turn
from ...planning.progress import Progress
from ...tools.memory import Memory, Unfinished
from ...tools.progress.assess import assess
from ...tools.reading import Reading
from ..context import Context, Suspended
from ..stages.check import check
from ..stages.interpret import interpret
from ..state import State, Status

LIFT_HALT = "resume"
GO_ON = (LIFT_HALT, "continue", "carry on")
"""The commands that lift a halt. As with a stop, no model has a say in that."""
LOOP_LOST = "I cannot take up that loop where it was. Please give me the whole command again."


def go_on_command(instruction: str) -> str | None:
    """Which of `GO_ON` the whole instruction is, if any."""
    words = " ".join(word for word in instruction.lower().replace(",", " ").rstrip(".! ").split() if word != "please")
    return words if words in GO_ON else None


def halt_lifted(memory: Memory) -> str:
    return f"The arm may move again. {_reminder(memory)}".strip()


def how_to_finish(memory: Memory, state: State, status: Status, halted: bool) -> str:
    """What to add to the reply to a stop, and to a later turn that was too vague to do anything."""
    if status == "stopped" and memory.unfinished:
        return 'Say "continue" to finish' + (', or "resume" and then another command.' if halted else ".")
    vague = status in ("asked", "refused") and not (state.reading and (state.reading.acts or state.reading.topic))
    return _reminder(memory) if vague and not (memory.pending and memory.pending.key) else ""


def _reminder(memory: Memory) -> str:
    old = memory.unfinished
    return f'Say "continue" to finish "{old.instruction}".' if old and not old.failed else ""


def suspend(context: Context, state: State, status: Status, memory: Memory) -> None:
    """After a turn: keep it if it is unfinished, or drop the one that it replaces. `memory` is from before it."""
    reading, clauses = state.reading, state.goal.clauses
    if reading and reading.resumes and context.suspended:
        return  # it ended before the earlier turn was taken up
    cut_short = status in ("stopped", "error") and (reading is None or reading.status == "goal")
    if cut_short and (clauses or context.suspended is None) or status == "failed" and clauses and context.steps:
        _keep(context, _afresh(context, state), memory, failed=status == "failed")
    elif reading and reading.cancels or clauses and (status == "done" or context.steps):
        _drop(context)


def resumed(context: Context, state: State) -> State:
    """The state of the suspended turn, if the reading resumes it. What is known of things it has not handled is new."""
    reading, suspended = state.reading, context.suspended
    if reading is None or suspended is None or not reading.resumes or reading.status != "goal":
        return state
    old, memory = suspended.state, context.memory
    added = reading.goal != old.goal
    if old.feedback and (added or suspended.script is None):
        return state.model_copy(update={"status": "refused", "reply": LOOP_LOST})
    if added and old.reading:
        context.memory = memory.model_copy(update={"commands": suspended.memory.commands})
        state = state.model_copy(update={"reading": _as_said(reading, old.reading)} | _work_done(old))
    else:
        context.memory, context.premise = suspended.memory.model_copy(update={"left": memory.left}), suspended.premise
        try:
            state = old.model_copy(update=interpret(context, old))
            state = state.model_copy(update=check(context, state))
        except BaseException:
            context.memory = memory
            raise
    context.before, context.script = suspended.before or context.before, suspended.script or context.script
    context.suspended = None
    return state


def _as_said(reading: Reading, old: Reading) -> Reading:
    """It is not read again, since it would then start from where things are now."""
    return reading.model_copy(update={"instruction": old.instruction, "consulted": ()})


def _work_done(state: State) -> dict[str, object]:
    return {name: getattr(state, name) for name in ("progress", "handled", "waived", "cleared")}


def _keep(context: Context, state: State, memory: Memory, failed: bool) -> None:
    script, context.script = (context.script, None) if state.feedback else (None, context.script)
    _drop(context)
    reading = state.reading or Reading(status="goal", instruction=state.instruction, program="")
    unfinished = Unfinished(
        instruction=reading.instruction,
        program=reading.program,
        goal=reading.goal,
        acts=reading.acts,
        progress=state.progress,
        begun=state.handled is not None,
        failed=failed,
    )
    context.suspended = Suspended(state, memory, context.premise, context.before, script)
    context.memory = context.memory.model_copy(update={"unfinished": unfinished})


def _drop(context: Context) -> None:
    if context.suspended and context.suspended.script:
        context.suspended.script.close()
    context.suspended, context.memory = None, context.memory.model_copy(update={"unfinished": None})


def _afresh(context: Context, state: State) -> State:
    """The state with its last step allowed for, and without what belongs to one attempt at the goal."""
    step = state.choice and state.choice.step
    goal, name = (state.subgoal, "subprogress") if state.subgoal and state.feedback else (state.goal, "progress")
    progress: Progress = getattr(state, name)
    handled = state.handled
    if step and context.unjudged:
        handled = handled if state.needs else tuple(sorted({*(handled or ()), *step.things}))
        clause = next(iter(goal.clauses[progress.met :]), None)
        if context.last_result.ok:
            progress = assess(goal, context.belief, progress, step.skill).progress
        elif isinstance(clause, Turn) and step.degrees is not None:
            turned = context.belief.things[clause.thing].yaw - context.unjudged.things[clause.thing].yaw
            owed = (step.degrees - turned + 180) % 360 - 180
            progress = progress.model_copy(update={"acted": True, "owed": owed})
    once = ("choice", "options", "tries", "plan", "planned", "looks", "consult", "consulted", "obstacle", "spent")
    fresh = {field: State.model_fields[field].default for field in (*once, "status", "reply")}
    subgoal = state.subgoal if state.feedback else None
    return state.model_copy(update=fresh | {"handled": handled, name: progress, "subgoal": subgoal})
