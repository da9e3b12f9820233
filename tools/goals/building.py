"""Adds clauses to a session's goal, and predicts the table that each leads to."""

from ...planning.goal import Clause, Leave
from ...world.truth import Truth
from ..imagine import play
from ..memory import Unfinished
from ..session import Session
from ..stops import Refuse
from ..values import Act

MAX_CLAUSES = 60


def add_clause(session: Session, clause: Clause) -> None:
    """State the next goal. Raises `Refuse` if it is already plain that it cannot be met."""
    if len(session.goal.clauses) >= MAX_CLAUSES:
        raise Refuse(f"That is more than the limit of {MAX_CLAUSES} goals in one command.")
    session.goal = session.goal.then(clause)
    session.future, assessment = play(session.goal, session.future, session.progress)
    session.progress = assessment.progress
    if assessment.truth is Truth.FALSE and assessment.reason:
        raise Refuse(assessment.reason)


def take_up(session: Session, unfinished: Unfinished) -> None:
    """Begin with that command's goal, as far as it had come."""
    goal, answer = unfinished.goal, tuple(dict.fromkeys([*session.goal.answer, *unfinished.goal.answer]))
    leave = tuple(each for each in goal.maintain if isinstance(each, Leave))
    session.resumed, session.acts = unfinished, list(unfinished.acts)
    session.goal = goal.model_copy(update={"maintain": leave, "answer": answer})
    session.kept = dict.fromkeys(goal.constraints, False) | session.kept
    session.future, assessment = play(session.goal, session.belief, unfinished.progress)
    session.progress = assessment.progress


def rewind(session: Session) -> list[Act]:
    """Like `restart`, but a command that has been taken up stays."""
    resumed, acts = session.resumed, session.restart()
    if resumed:
        take_up(session, resumed)
    return acts[len(session.acts) :]
