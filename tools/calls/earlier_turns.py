"""The tools that look further back than the last command."""

from ..goals.clauses import state_goal
from ..memory import MAX_COMMANDS, pose
from ..registry import builtin
from ..resolving.things import as_group, as_thing, existing
from ..session import Session
from ..stops import Refuse, ToolError
from ..values import Act, Group, Place, Things
from ..wording import counted, named


@builtin
def reset(session: Session) -> None:
    """Put everything back as it was when the conversation began."""
    session.restart()
    if ids := tuple(i for i in session.memory.disturbed if i in session.belief.things):
        state_goal(session, Act(verb="reset", things=Group(ids=ids, named=True)))
    else:
        session.say("I have not moved anything.")


@builtin
def origin(session: Session, thing: Things) -> Place:
    """Where it stood before it was last moved."""
    found = session.belief.things[as_thing(session, thing).id]
    earlier = [old for command in session.memory.commands for old in command.before if old.thing == found.id]
    old = next((old for old in reversed(earlier) if not old.held), None)
    if old is None or any(found.id in act.things.ids for act in session.acts) and session.belief.held != found.id:
        old = pose(session.belief, found.id)
    if old.support and old.support.anchor is not None:
        return Place(relation=old.support.relation, things=Group(ids=(old.support.anchor,)))
    return Place(relation="at", point=old.position[:2])


@builtin
def handled(session: Session, k: int, pool: Things = "thing") -> Group:
    """The kth thing that the robot has handled; -1 is the last."""
    if k == 0:
        raise ToolError("handled(): k counts from 1, or back from -1.")
    commands, fitting = session.memory.commands, existing(as_group(session, pool, "all")).ids
    if k > 0 and len(commands) == MAX_COMMANDS:
        raise Refuse(f"I remember only my last {MAX_COMMANDS} commands.")
    batches = [
        tuple(i for i in act.things.ids if i in command.subjects and i in fitting)
        for command in commands
        for act in command.acts
    ]
    order = [(i, batch) for batch in batches for i in batch][:: 1 if k > 0 else -1]
    ids = list(dict.fromkeys(i for i, _ in order))
    if abs(k) > len(ids):
        raise Refuse(f"I have handled only {counted(len(ids), 'such thing')}." if ids else "I have not handled one.")
    batch = next(batch for i, batch in order if i == ids[abs(k) - 1])
    if len(batch) > 1:
        raise Refuse(f"I moved {named(session.belief, batch)} in one go, and did not note in which order.")
    return Group(ids=batch, named=True)
