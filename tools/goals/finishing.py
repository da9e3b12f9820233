"""Completes the goal once its program has ended: checks it as a whole, and adds what the reply must mention."""

from ...planning.goal import Goal, Leave
from ..memory import Unfinished
from ..resolving.caveats import caveats
from ..session import Session
from ..stops import Refuse
from ..wording import named
from .constraint_checks import check, in_words


def finish(session: Session) -> Goal:
    """The whole goal, once the program has ended. Raises `Refuse` if it breaks its own constraints."""
    if session.hands_full:
        raise Refuse("I can hold only one thing at a time. Tell me where to put them.")
    _account_for_skipped(session)
    if session.resumed:
        _check_resumed(session, session.resumed)
    if session.goal.clauses:
        _check_unfound(session)
        check(session.constraints, session.acts, session.belief, session.future)
    elif not session.goal.answer and not session.resumed:
        _acknowledge(session)
    _add_caveats(session)
    return session.goal.model_copy(update={"maintain": (*session.goal.maintain, *session.constraints)})


def _account_for_skipped(session: Session) -> None:
    """A drawer may be taken hold of only to be opened or closed."""
    worked = {i for act in session.acts if act.verb in ("do", "use") for i in act.things.ids}
    for act, reason in session.skipped:
        if not session.goal.clauses or not worked.issuperset(act.things.ids):
            session.acts.append(act)
            raise Refuse(reason)
    for words in dict.fromkeys(reason.partition(". ")[0] for act, reason in session.skipped if not act.things.ids):
        session.say(f"{words}, so that part needed nothing.")


def _check_unfound(session: Session) -> None:
    """A thing that is to be left out would go with "everything", if the robot knows it by another name."""
    if session.unfound and any(act.things.vague for act in session.acts):
        not_seen, _, seen = session.unfound[0].partition(". ")
        raise Refuse(f"{not_seen}, so I cannot be sure of leaving it out. {seen}")


def _add_caveats(session: Session) -> None:
    used = {
        i for act in session.acts for group in (act.things, *(p.things for p in act.places)) if group for i in group.ids
    }
    for caveat in caveats(session.belief, sorted(session.covers), sorted(session.doubtful - used)):
        if not any(caveat in said for said in session.goal.answer):
            session.say(caveat)
    if session.unopened:
        session.say(f"I have not looked in {named(session.belief, sorted(session.unopened), 'or')}.")


def _check_resumed(session: Session, unfinished: Unfinished) -> None:
    """What was to be left alone still is, and so is what the user has added since."""
    added = session.goal.clauses or session.leaving or session.kept.keys() - set(unfinished.goal.constraints)
    if added and not unfinished.goal.clauses:
        raise Refuse("I had not yet worked out what to do, so please give me the whole command again.")
    earlier = {i for each in unfinished.goal.maintain if isinstance(each, Leave) for i in each.things}
    if barred := session.left_alone - earlier:
        _drop_from_acts(session, barred)
    if (barred or earlier) and unfinished.goal.clauses:
        session.goal = session.goal.model_copy(update={"maintain": (Leave(things=tuple(sorted(earlier | barred))),)})


def _acknowledge(session: Session) -> None:
    """Reply to a program that has stated no goal and said nothing."""
    if len(session.kept) > len(session.memory.ahead):
        session.say(f"All right, I will do the next command {in_words(session.belief, session.constraints)}.")
    elif session.leaving:
        session.left = tuple(sorted(session.left_alone))
        ids = {i for things in session.leaving for i in things.ids}
        session.say(f"All right, I will leave {named(session.belief, sorted(ids))} alone.")
    elif session.missing:
        raise Refuse(session.missing)
    else:
        session.say("There is nothing to do.")


def _drop_from_acts(session: Session, barred: set[int]) -> None:
    """Take out of the resumed commands what the user has since said to leave alone."""
    for k, act in enumerate(session.acts):
        if lost := sorted(barred.intersection(act.things.ids)):
            ids = tuple(i for i in act.things.ids if i not in barred)
            if act.things.named or not ids:
                raise Refuse(f"I am to leave {named(session.belief, lost)} alone.")
            session.acts[k] = act.model_copy(update={"things": act.things.model_copy(update={"ids": ids})})
