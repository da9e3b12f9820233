"""Adds a finished turn to the conversation's memory."""

from collections.abc import Sequence

from ..planning.goal import Turn
from ..world.belief import Belief
from .memory import MAX_COMMANDS, Command, Memory, Pending, changes
from .reading import Reading
from .values import Act


def remember(memory: Memory, reading: Reading, before: Belief, after: Belief, status: str, reply: str) -> Memory:
    """The memory after a turn that ended with this status and reply."""
    commands, topic, moved = memory.commands, reading.topic or memory.topic, changes(before, after)
    start, totals = memory.start, dict(memory.turned)
    acted = bool(reading.goal.clauses) and (status == "done" or bool(moved))
    if acted:
        turned = tuple((c.thing, c.degrees) for c in reading.goal.perform if isinstance(c, Turn) and status == "done")
        subjects = _subjects(reading.acts, {pose.thing for pose in moved} | {thing for thing, _ in turned})
        command = Command(
            instruction=reading.instruction,
            acts=reading.acts,
            status=status,
            subjects=subjects,
            before=moved,
            gripper=before.gripper,
            turned=turned,
        )
        start += tuple(old for old in moved if not old.held and all(old.thing != first.thing for first in start))
        for thing, degrees in turned:
            totals[thing] = totals.get(thing, 0) + degrees
        if status == "done" and {act.verb for act in reading.acts} == {"undo"}:
            commands = _mark_undone(commands, reading.acts[-1].skip + 1)
        commands, topic = (*commands, command)[-MAX_COMMANDS:], subjects or topic
    answered = status == "answered"
    asked = memory.pending if memory.pending and memory.pending.instruction == reading.instruction else memory
    return Memory(
        commands=commands,
        start=start,
        turned=totals,
        topic=topic,
        left=memory.left if reading.left is None else reading.left,
        constraints=reading.goal.constraints if reading.acts else memory.constraints,
        ahead=() if reading.acts else reading.goal.constraints if answered else memory.ahead,
        pending=reading.pending and reading.pending.model_copy(update={"pointed": asked.pointed}),
        unfinished=memory.unfinished,
        unmet=() if acted else reading.acts,
        reason=memory.reason if answered else "" if status == "done" else reply,
        query=Pending(instruction=reading.instruction, program=reading.program) if answered and reading.topic else None,
    )


def _subjects(acts: Sequence[Act], moved: set[int]) -> tuple[int, ...]:
    """What the acts were about. Of "a block", only the one that was moved."""
    groups = [act.things for act in acts if act.verb != "undo"] or [act.things for act in acts]
    return tuple(dict.fromkeys(i for group in groups for i in group.ids if group.mode != "any" or i in moved))


def _mark_undone(commands: tuple[Command, ...], n: int) -> tuple[Command, ...]:
    undone = [i for i, command in enumerate(commands) if command.undoable][-n:]
    return tuple(c.model_copy(update={"undone": True}) if i in undone else c for i, c in enumerate(commands))
