"""How far a goal is met, and what would advance it. Each kind of clause has its rule in a `progress_*` module."""

from dataclasses import dataclass

from ..perception.relations import holds
from ..planning.data import Data
from ..planning.goal import Action, Arrange, Clause, Do, Goal, Hold, MoveGripper, Placement, Push, Put, Stack, Turn, Use
from ..world.belief import Belief
from ..world.truth import Truth
from .disturbance import Stance, stances
from .progress_jobs import assess_job
from .progress_motions import assess_do, assess_hold, assess_move_gripper, assess_push, assess_turn
from .progress_placing import assess_arrange, assess_put, assess_stack
from .situation import Situation
from .wants import ClauseStatus, Want


class Progress(Data):
    """What beliefs alone cannot tell. Start from `Progress()` and pass on what `assess` returns."""

    met: int = 0
    """How many clauses have been met, in order."""
    facts: tuple[Placement, ...] = ()
    """What those clauses brought about and later ones have had no need to undo. It must hold at the end."""
    used: tuple[int, ...] = ()
    """The things that those clauses placed."""
    wanted: tuple[int, ...] = ()
    """The things that the present clause last asked to have moved."""
    yaw: float | None = None
    """Of the thing to be turned, before it was."""
    owed: float = 0.0
    """About how many degrees it has still to turn, after a turn that was cut short."""
    acted: bool = False
    """Whether the present clause's skill has run."""
    stood: tuple[Stance, ...] | None = None
    """How the things round the present clause's job stood before it."""


@dataclass(frozen=True)
class Assessment:
    truth: Truth
    """Of the whole goal. Only TRUE is "done"."""
    progress: Progress
    wants: tuple[Want, ...] = ()
    """Alternatives: any one advances the goal. With something in the hand, they all concern that thing."""
    fallbacks: tuple[Want, ...] = ()
    """Longer ways round, for when none of the wants can be done."""
    reason: str = ""
    """A sentence on why nothing can be done, when the goal is not met and there are no wants."""
    each: bool = False
    """Whether every thing that the wants concern has to go, rather than any one."""


def assess(goal: Goal, belief: Belief, progress: Progress | None = None, after: str = "") -> Assessment:
    """Call before the first step and after every look. `after` names the skill that has just run without failing."""
    progress = _release(progress or Progress(), belief, after)
    clauses = goal.clauses
    while progress.met < len(clauses):
        clause = clauses[progress.met]
        progress = _noted(clause, belief, progress, after)
        situation = Situation(belief, goal.untouchable, progress.facts, frozenset(progress.used))
        status = _assess_clause(clause, situation, progress)
        if status.truth is not Truth.TRUE:
            wanted = dict.fromkeys(want.thing for want in status.wants + status.fallbacks if want.thing is not None)
            progress = progress.model_copy(update={"wanted": tuple(wanted)})
            return Assessment(status.truth, progress, status.wants, status.fallbacks, status.reason, status.each)
        if progress.met == len(clauses) - 1 and isinstance(clause, Put | Arrange | Stack | Hold):
            return _review(goal, belief, progress, status.facts)
        progress, after = advance(progress, status.facts), ""
    return _review(goal, belief, progress, ())


def _assess_clause(clause: Clause, situation: Situation, progress: Progress) -> ClauseStatus:
    match clause:
        case Put():
            return assess_put(clause, situation)
        case Arrange():
            return assess_arrange(clause, situation)
        case Stack():
            return assess_stack(clause, situation)
        case Hold():
            return assess_hold(clause, situation)
        case Push():
            return assess_push(clause, situation)
        case Turn():
            return assess_turn(clause, situation, progress.yaw if progress.acted else None, progress.owed)
        case MoveGripper():
            return assess_move_gripper(clause, situation, progress.acted)
        case Do():
            return assess_do(clause, situation, progress.acted)
        case Use():
            return assess_job(clause, situation, progress.acted, progress.stood or ())


def advance(progress: Progress, facts: tuple[Placement, ...]) -> Progress:
    """On to the next clause, the present one having brought about these facts."""
    used = dict.fromkeys([*progress.used, *(fact.thing for fact in facts)])
    return Progress(met=progress.met + 1, facts=tuple(dict.fromkeys(progress.facts + facts)), used=tuple(used))


def _noted(clause: Clause, belief: Belief, progress: Progress, after: str) -> Progress:
    """Note whether the clause's own skill has run, and how things stood before it did."""
    if isinstance(clause, Action) and after == (clause.skill if isinstance(clause, Do) else clause.type):
        progress = progress.model_copy(update={"acted": True, "owed": 0.0})
    if isinstance(clause, Turn) and not progress.acted and (progress.yaw is None or after in ("place", "push", "use")):
        return progress.model_copy(update={"yaw": belief.things[clause.thing].yaw})
    if isinstance(clause, Use):
        return progress.model_copy(update={"stood": _stood(clause, belief, progress)})
    return progress


def _stood(clause: Use, belief: Belief, progress: Progress) -> tuple[Stance, ...]:
    """What has been taken up to make way for the job need not go back."""
    if progress.stood is None:
        return stances(clause.job, belief)
    mended = progress.wanted if progress.acted else ()
    return tuple(stance for stance in progress.stood if stance.thing != belief.held or stance.thing in mended)


def _release(progress: Progress, belief: Belief, after: str) -> Progress:
    """Forget the facts about whatever the present clause has had moved."""
    moved = {i for i in progress.wanted if i == belief.held or after in ("push", "use")}
    facts = tuple(
        fact
        for fact in progress.facts
        if fact.thing not in moved and (fact.spot.anchor not in moved or fact.spot.relation == "inside")
    )
    return progress.model_copy(update={"facts": facts})


def _review(goal: Goal, belief: Belief, progress: Progress, latest: tuple[Placement, ...]) -> Assessment:
    """Every clause has been met in its turn. Mend what has since come apart, and see to things found since."""
    facts = (fact for fact in progress.facts if belief.held is None or fact.spot.anchor != belief.held)
    broken = tuple(fact for fact in facts if holds(belief, fact.thing, fact.spot) is not Truth.TRUE)
    situation = Situation(belief, goal.untouchable, latest, frozenset())
    statuses = [assess_arrange(Arrange(placements=broken), situation)]
    used = {*progress.used, *(fact.thing for fact in latest), belief.held}
    for clause in goal.clauses[: progress.met]:
        if isinstance(clause, Put | Stack) and set(situation.members(clause.things)) - set(clause.things.ids) - used:
            statuses.append(_assess_clause(clause, situation, progress))
    progress = progress.model_copy(update={"wanted": ()})
    for status in statuses:
        if status.truth is not Truth.TRUE:
            return Assessment(status.truth, progress, status.wants, status.fallbacks, status.reason)
    return Assessment(Truth.TRUE, progress)
