"""The things that join an "all" after the instruction: those found later, and those put where it was taking from."""

from collections.abc import Mapping

from ...perception.recognition.words import matches
from ...planning.goal import Clause, Goal, Newcomers, Put, Stack, Use, subjects
from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import beneath, holds
from ...world.truth import Truth

Joined = Mapping[int, tuple[int, ...]]
"""By the clause's order. A thing that has joined stays, wherever it is then taken."""


def joining(goal: Goal, belief: Belief, joined: Joined) -> dict[int, tuple[int, ...]]:
    """`joined`, with what the belief shows to fit now."""
    found = dict(joined)
    for clause in goal.achieve:
        if isinstance(clause, Put | Stack) and (new := clause.things.newcomers):
            members = (*clause.things.ids, *found.get(clause.order, ()))
            strangers = [t for t in belief.things.values() if t.id not in (*new.known, *members)]
            fitting = [t for t in strangers if _is_there(belief, t, new) and _fits(t, new)]
            if ids := [t.id for t in fitting if not (new.spots and _is_sent(goal, found, belief, t))]:
                found[clause.order] = (*found.get(clause.order, ()), *ids)
    return found


def clauses_with(goal: Goal, joined: Joined) -> list[Clause]:
    """The goal's clauses, in order, each with the things that have joined it."""

    def extended(clause: Clause) -> Clause:
        if not isinstance(clause, Put | Stack) or clause.order not in joined:
            return clause
        things = clause.things.model_copy(update={"ids": (*clause.things.ids, *joined[clause.order])})
        return clause.model_copy(update={"things": things})

    return [extended(clause) for clause in goal.clauses]


def _fits(thing: Object, new: Newcomers) -> bool:
    wanted = new.color in (None, thing.color) and (thing.portable or not new.portable)
    return wanted and any(matches(words, thing) is Truth.TRUE for words in new.kinds)


def _is_there(belief: Belief, thing: Object, new: Newcomers) -> bool:
    for spot in new.spots:
        pile = [thing, *beneath(belief, thing.id)] if spot.relation in ("inside", "on") else [thing]
        if any(holds(belief, each.id, spot) is Truth.TRUE for each in pile):
            return True
    return not new.spots


def _is_sent(goal: Goal, joined: Joined, belief: Belief, thing: Object) -> bool:
    """Whether the goal itself may have brought it there: as a clause's thing, riding on one, or as part of a heap."""
    if thing.form.loose and any(isinstance(clause, Use) for clause in goal.perform):
        return True
    sent = {i for clause in clauses_with(goal, joined) for i in subjects(clause)}
    return thing.id in sent or any(base.id in sent for base in beneath(belief, thing.id)[:-1])
