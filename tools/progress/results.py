"""What earlier clauses have brought about: which of it a later clause ends, and whether the rest still holds."""

from collections.abc import Sequence

from ...planning.goal import Clause, Do, Hold, MoveGripper, Placement, Turn, Use, spots_of, subjects
from ...planning.progress import Result
from ...skills.library import SKILLS
from ...world.belief import Belief
from ...world.relations import beneath, holds, load
from ...world.truth import Truth
from ..next_steps import ClauseContext, ClauseStatus
from ..verbs.catalogue import verb_named
from .jobs import assess_lasting
from .motions import assess_do, assess_heading


def result_of(clause: Clause, belief: Belief) -> tuple[Result, ...]:
    match clause:
        case Turn():
            return (Result(clause=clause, yaw=belief.things[clause.thing].yaw),)
        case Hold():
            return (Result(clause=clause, thing=belief.held),)
        case Use() if not verb_named(clause.job.verb).carries:
            return (Result(clause=clause),)
        case Do() if not any("holding" in effect for effect in SKILLS[clause.skill].effects):
            return (Result(clause=clause),)
    return ()


def is_superseded(result: Result, later: Clause) -> bool:
    """Whether the later clause is meant to change it: "close the drawer, then open it"."""
    clause, changed, spots = result.clause, set(subjects(later)), spots_of(later)
    match clause:
        case Hold():
            return not isinstance(later, MoveGripper)
        case Do():  # a lid may go back on
            return bool((changed | {spot.anchor for spot in spots if spot.relation == "on"}) & set(clause.things))
        case Turn():
            return clause.thing in changed
    return verb_named(clause.job.verb).is_superseded(clause.job, later)


def ends(clause: Clause, fact: Placement) -> bool:
    """Whether the action is meant to take the thing from that spot, without a pick: "put it in the cup, then pour"."""
    if isinstance(clause, Do):
        return fact.thing in clause.things or fact.spot.relation == "on" and fact.spot.anchor in clause.things
    return isinstance(clause, Use) and verb_named(clause.job.verb).ends(clause.job, fact)


def assess_result(result: Result, context: ClauseContext) -> ClauseStatus:
    """Whether it still holds and, if not, what would bring it about again."""
    clause, belief = result.clause, context.belief
    match clause:
        case Turn():
            return assess_heading(clause.thing, result.yaw, context)
        case Do():
            return assess_do(clause, context, acted=True)
        case Use():
            return assess_lasting(clause.job, context)
    if result.thing is None or belief.held == result.thing:
        return ClauseStatus(Truth.TRUE)
    return ClauseStatus(Truth.FALSE, reason=f"The {belief.things[result.thing].name} is no longer in my hand.")


def can_restore(fact: Placement, belief: Belief, placed: Sequence[Placement]) -> bool:
    """Whether what was taken off a thing to free it can go back: that stands on the table, and bears nothing else."""
    base = fact.spot.anchor
    if base is None or fact.spot.relation != "on" or any(other.thing == fact.thing for other in placed):
        return False
    if holds(belief, fact.thing, fact.spot) is Truth.TRUE:
        return True
    enclosed = any(each.hollow or each.id == fact.thing for each in beneath(belief, base))
    return not (base == belief.held or belief.things[base].lost or enclosed or load(belief, base))
