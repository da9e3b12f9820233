"""The goals that put things back where they were: undo and reset."""

from collections.abc import Sequence

from ...planning.goal import Arrange, MoveGripper, Placement, Turn
from ...world.spot import Spot
from ..memory import Command, Pose
from ..session import Session
from ..stops import Refuse
from ..values import Act
from ..wording import counted
from .building import add_clause


def undo(session: Session, act: Act) -> None:
    """Put the act's things back as they were before the command that it undoes."""
    command = last_undoable(session, act.skip)
    turns = [(i, degrees) for i, degrees in command.turned if i in act.things.ids]
    for i, degrees in reversed(turns):
        add_clause(session, Turn(thing=i, degrees=-degrees))
    if poses := [old for old in origins(session, command) if old.thing in act.things.ids]:
        add_clause(session, _restored(poses))
    elif not turns and command.acts[-1].verb == "move_gripper":
        add_clause(session, MoveGripper(point=command.gripper))


def reset(session: Session, act: Act) -> None:
    for i in act.things.ids:
        if degrees := -((session.memory.turned.get(i, 0) + 180) % 360 - 180):
            add_clause(session, Turn(thing=i, degrees=degrees))
    if poses := [old for old in session.memory.start if old.thing in act.things.ids]:
        add_clause(session, _restored(poses))


def last_undoable(session: Session, skip: int = 0) -> Command:
    """The last command that has not been undone, after passing over `skip` of those."""
    commands = [each for each in session.memory.commands if each.undoable]
    if skip >= len(commands):
        raise Refuse(f"I can undo only {counted(skip, 'command')}." if skip else "There is nothing to undo.")
    return commands[-1 - skip]


def origins(session: Session, command: Command) -> list[Pose]:
    """Where the things that a command moved had stood. For one that was in the hand, where it was picked from."""
    commands = session.memory.commands
    stood = {old.thing: old for each in commands[: commands.index(command)] for old in each.before if not old.held}
    poses = [stood.get(old.thing, old) if old.held else old for old in command.before]
    return [old for old in poses if old.thing in session.belief.things]


def _restored(poses: Sequence[Pose]) -> Arrange:
    spots = {old.thing: old.support or Spot(relation="at", point=old.position[:2]) for old in poses}
    return Arrange(placements=tuple(Placement(thing=i, spot=spot) for i, spot in spots.items()))
