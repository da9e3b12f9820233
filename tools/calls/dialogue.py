"""The tools that answer the robot's questions, call a command off, ask back or decline."""

from collections.abc import Sequence
from typing import Any, NoReturn

from ..memory import Alternative, Pending
from ..registry import builtin
from ..resolving.places import as_places, as_point
from ..resolving.things import as_group, existing, find, singled_out
from ..session import Session
from ..stops import SAME_QUESTION, Ask, Refuse, Rerun
from ..values import Group, Place, Target
from ..wording import named
from .commands import put
from .follow_ups import again, resume


@builtin
def choose(session: Session, choice: Target) -> None:
    """A bare answer to the robot's question: things, a place, or the number of an option."""
    pending = session.memory.pending
    if pending and pending.proposed is not None:
        _ask_again(pending)
    if pending and pending.alternatives:
        raise Rerun(Pending(instruction=pending.instruction, program=_alternative(session, pending, choice).program))
    if (pending is None or not pending.key) and session.belief.held is not None and _is_destination(session, choice):
        return put(session, Group(ids=(session.belief.held,), named=True), choice)
    if pending is None or not pending.key:
        if isinstance(choice, int | Place) or pending is None and not (session.memory.commands or session.memory.unmet):
            raise Ask("What would you like me to do?")
        if pending is None:
            return again(session, choice)
        session.topic = singled_out(session, existing(as_group(session, choice))).ids
        raise Ask(f"What should I do with {named(session.belief, session.topic)}?")
    if isinstance(choice, int):
        answer = Group(ids=(_numbered(pending, pending.choices, choice),))
    elif not pending.choices:
        answer = as_places(session, choice)
    elif place := choice if isinstance(choice, Place) else as_point(choice):
        offered = place.things if place.things and set(place.things.ids) <= set(pending.choices) else None
        answer = offered or find(session, Group(ids=pending.choices), "the", [place])
    else:
        answer = as_group(session, choice)
    if isinstance(answer, Group) and not answer.ids:
        raise Ask(f"{answer.missing} {pending.question}", key=SAME_QUESTION)
    raise Rerun(pending.model_copy(update={"answers": pending.answers | {pending.key: answer}}))


@builtin
def confirm(session: Session, yes: bool) -> None:
    """Yes or no to the robot's question."""
    pending = session.memory.pending
    if pending and pending.proposed is not None:
        answer = Group(ids=(pending.proposed,) * yes)
        raise Rerun(pending.model_copy(update={"answers": pending.answers | {pending.key: answer}}))
    if pending and yes and len(pending.alternatives) == 1:
        raise Rerun(Pending(instruction=pending.instruction, program=pending.alternatives[0].program))
    if pending and yes:
        raise Ask(pending.question, key=SAME_QUESTION)
    if yes and session.after_stop:
        return resume(session)
    return session.say("All right.")


@builtin
def cancel(session: Session) -> None:
    """Never mind; stop."""
    session.restart()
    session.cancelled = True
    session.say("All right, I will not do anything.")


@builtin
def ask(session: Session, question: str = "") -> None:
    """The command is too vague to act on."""
    raise Ask(question[:500] or "What exactly would you like me to do?")


@builtin
def decline(session: Session, reason: str = "") -> None:
    """It is not a command for a robot arm."""
    raise Refuse(
        reason[:500] or "I cannot do that. I can move the things on this table and answer questions about them."
    )


def _is_destination(session: Session, choice: Any) -> bool:
    """A place, or a bare vessel."""
    if isinstance(choice, int):
        return False
    place = as_places(session, choice)[:1]
    if not place or place[0].things is None or isinstance(choice, Place):
        return bool(place)
    return all(session.belief.things[i].hollow for i in place[0].things.ids)


def _numbered(pending: Pending, options: Sequence[Any], number: int) -> Any:
    """The option of that number, from 1 or back from -1."""
    if not 1 <= abs(number) <= len(options):
        _ask_again(pending)
    return options[number - 1 if number > 0 else number]


def _alternative(session: Session, pending: Pending, choice: Any) -> Alternative:
    """The one reading that agrees best with the things or the place in the answer."""
    if isinstance(choice, int):
        return _numbered(pending, pending.alternatives, choice)
    place = choice if isinstance(choice, Place) else as_point(choice)
    things = place.things if place else as_group(session, choice, "all")

    def agreement(each: Alternative) -> int:
        mentioned = {*each.things, *(i for p in each.places if p.things for i in p.things.ids)}
        alike = place is not None and any((p.relation, p.name) == (place.relation, place.name) for p in each.places)
        return alike + 2 * (things is not None and bool(mentioned & set(things.ids)))

    scores = [agreement(each) for each in pending.alternatives]
    if max(scores) == 0 or scores.count(max(scores)) > 1:
        _ask_again(pending)
    return pending.alternatives[scores.index(max(scores))]


def _ask_again(pending: Pending) -> NoReturn:
    raise Ask(f"I did not follow that. {pending.question}", key=SAME_QUESTION)
