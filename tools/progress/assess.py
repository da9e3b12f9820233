"""How far a goal is met, and what would advance it. Each kind of clause has its rule in a file of this folder."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...planning.goal import (
    Arrange,
    Clause,
    Do,
    Goal,
    Hold,
    MoveGripper,
    Placement,
    Push,
    Put,
    Selection,
    Stack,
    Turn,
    Use,
    subjects,
)
from ...planning.progress import Progress, Result, Stance
from ...skills.library import SKILLS
from ...skills.skill import SIGHT, Skill
from ...world.belief import Belief
from ...world.relations import holds
from ...world.truth import Truth
from ..next_steps import ClauseContext, ClauseStatus
from .disturbance import stances
from .jobs import assess_job
from .motions import assess_do, assess_hold, assess_move_gripper, assess_push, assess_turn
from .newcomers import clauses_with, joining
from .placing import assess_arrange, assess_put, assess_stack
from .results import assess_result, can_restore, ends, is_superseded, result_of


@dataclass(frozen=True, kw_only=True)
class Assessment(ClauseStatus):
    """The status of the first clause that is not met. `truth` is TRUE only when the whole goal is."""

    progress: Progress
    undone: tuple[Placement, ...] = ()
    """Once the goal is met: the placements of earlier clauses that had to give way and could not be restored."""


def assess(goal: Goal, belief: Belief, progress: Progress | None = None, after: str = "") -> Assessment:
    """Call before the first step and after every look. `after` names the skill that has just run without failing."""
    progress = progress or Progress()
    progress = progress.model_copy(update={"joined": joining(goal, belief, progress.joined)})
    clauses = clauses_with(goal, progress.joined)
    ran = SKILLS.get(after)
    while progress.met < len(clauses):
        clause, last = clauses[progress.met], progress.met == len(clauses) - 1
        progress = _noted(clause, belief, _release(clause, progress, belief, ran), ran)
        context = ClauseContext(belief, goal.untouchable, progress.facts, frozenset(progress.used))
        status = _assess_clause(clause, context, progress)
        if status.truth is not Truth.TRUE:
            return last and _mending_first(goal, belief, progress) or _open(status, progress)
        if last and isinstance(clause, Put | Arrange | Stack | Hold | MoveGripper):
            return _review(goal, belief, progress, status.facts)
        progress, ran = advance(progress, status.facts, result_of(clause, belief)), None
    return _review(goal, belief, progress, ())


def _open(status: ClauseStatus, progress: Progress) -> Assessment:
    wanted = dict.fromkeys(step.thing for step in status.steps + status.fallbacks if step.thing is not None)
    progress = progress.model_copy(update={"wanted": tuple(wanted)})
    return Assessment(**vars(status), progress=progress)


def _assess_clause(clause: Clause, context: ClauseContext, progress: Progress) -> ClauseStatus:
    match clause:
        case Put():
            return assess_put(clause, context)
        case Arrange():
            return assess_arrange(clause, context)
        case Stack():
            return assess_stack(clause, context)
        case Hold():
            return assess_hold(clause, context)
        case Push():
            return assess_push(clause, context)
        case Turn():
            return assess_turn(clause, context, progress.yaw if progress.acted else None, progress.owed)
        case MoveGripper():
            return assess_move_gripper(clause, context, progress.acted)
        case Do():
            return assess_do(clause, context, progress.acted)
        case Use():
            return assess_job(clause, context, progress.acted, progress.stood or (), progress.looked)


def advance(progress: Progress, facts: tuple[Placement, ...], results: tuple[Result, ...] = ()) -> Progress:
    """On to the next clause, the present one having brought about these facts and results."""
    return Progress(
        met=progress.met + 1,
        facts=tuple(dict.fromkeys(progress.facts + facts)),
        results=progress.results + results,
        displaced=progress.displaced,
        joined=progress.joined,
        used=tuple(dict.fromkeys([*progress.used, *(fact.thing for fact in facts)])),
    )


def carried_over(met: Assessment) -> Progress:
    """The start of a goal that follows one that is met, whose outcome is to last."""
    return Progress(facts=met.facts, results=met.progress.results)


def _noted(clause: Clause, belief: Belief, progress: Progress, ran: Skill | None) -> Progress:
    """Note whether the clause's own skill has run, and how things stood before it did."""
    if ran and _performs(ran, clause):
        progress = progress.model_copy(update={"acted": True, "owed": 0.0, "looked": False})
    if ran and ran.reveals == SIGHT and progress.acted:
        progress = progress.model_copy(update={"looked": True})
    moved = ran is not None and (ran.achieves("at") or ran.takes_job)
    if isinstance(clause, Turn) and not progress.acted and (progress.yaw is None or moved):
        return progress.model_copy(update={"yaw": belief.things[clause.thing].yaw})
    if isinstance(clause, Use):
        return progress.model_copy(update={"stood": _stood(clause, belief, progress)})
    return progress


def _performs(skill: Skill, clause: Clause) -> bool:
    """Whether running the skill is the action that the clause asks for."""
    match clause:
        case Do():
            return skill.name == clause.skill
        case Push():
            return skill.slides
        case Turn():
            return skill.achieves("turned")
        case MoveGripper():
            return skill.achieves("gripper_at")
    return isinstance(clause, Use) and skill.takes_job


def _stood(clause: Use, belief: Belief, progress: Progress) -> tuple[Stance, ...]:
    """What has been taken up to make way for the job need not go back."""
    if progress.stood is None:
        return stances(clause.job, belief)
    mended = progress.wanted if progress.acted else ()
    return tuple(stance for stance in progress.stood if stance.thing != belief.held or stance.thing in mended)


def _release(clause: Clause, progress: Progress, belief: Belief, ran: Skill | None) -> Progress:
    """Forget what the present clause is meant to change, and set aside the facts that it has undone to make way."""
    moved = {i for i in progress.wanted if i == belief.held or ran and ran.slides}
    meant = moved.intersection(subjects(clause))

    def is_over(fact: Placement) -> bool:
        left_behind = fact.spot.anchor in moved and fact.spot.relation not in ("inside", "on")
        return fact.thing in meant or left_behind or ends(clause, fact)

    facts, displaced = ([f for f in each if not is_over(f)] for each in (progress.facts, progress.displaced))
    cleared = [fact for fact in facts if fact.thing in moved]
    return progress.model_copy(
        update={
            "facts": tuple(fact for fact in facts if fact not in cleared),
            "displaced": (*displaced, *cleared),
            "results": tuple(result for result in progress.results if not is_superseded(result, clause)),
        }
    )


def _mending_first(goal: Goal, belief: Belief, progress: Progress) -> Assessment | None:
    """A last clause that takes up the hand waits until earlier ones are mended, since that needs the hand too."""
    if not isinstance(goal.clauses[-1], Hold | MoveGripper):
        return None
    review = _review(goal, belief, progress.model_copy(update={"displaced": ()}), ())
    return replace(review, progress=progress.model_copy(update={"wanted": ()})) if review.steps else None


def _review(goal: Goal, belief: Belief, progress: Progress, latest: tuple[Placement, ...]) -> Assessment:
    """The last check, of the whole goal. Every clause has been met in its turn; what has come apart is to be mended."""
    restored = [fact for fact in progress.displaced if can_restore(fact, belief, (*progress.facts, *latest))]
    facts = [f for f in (*progress.facts, *restored) if belief.held is None or f.spot.anchor != belief.held]
    context = ClauseContext(belief, goal.untouchable, latest, frozenset())
    progress = progress.model_copy(update={"wanted": ()})
    for status in _statuses(goal, context, progress, facts):
        if status.truth is not Truth.TRUE:
            return Assessment(status.truth, status.steps, status.fallbacks, reason=status.reason, progress=progress)
    undone = tuple(fact for fact in progress.displaced if holds(belief, fact.thing, fact.spot) is not Truth.TRUE)
    return Assessment(Truth.TRUE, progress=progress, facts=(*facts, *latest), undone=undone)


def _statuses(goal: Goal, context: ClauseContext, progress: Progress, facts: list[Placement]) -> Iterator[ClauseStatus]:
    """How each part stands. Placements come first, since a drawer is shut last."""
    belief = context.belief
    broken = tuple(fact for fact in facts if holds(belief, fact.thing, fact.spot) is not Truth.TRUE)
    yield assess_arrange(Arrange(placements=broken), context)
    placed = {*progress.used, *(fact.thing for fact in context.facts)}
    for clause in clauses_with(goal, progress.joined)[: progress.met]:
        late = tuple(i for i in progress.joined.get(clause.order, ()) if i not in placed)
        if late and isinstance(clause, Put) and clause.pairing in ("any", "matching", "mismatched"):
            yield assess_put(clause.model_copy(update={"things": Selection(ids=late)}), context)
        elif late:
            yield _assess_clause(clause, context, progress)
    selections = (clause.things for clause in goal.achieve if isinstance(clause, Put | Stack))
    spots = (spot for each in selections if each.newcomers for spot in each.newcomers.spots)
    sources = {spot.anchor for spot in spots if spot.relation in ("inside", "on")}
    if unseen := [i for i in belief.unseen if i in sources and i != belief.held]:
        yield context.look_at(unseen)
    for result in progress.results:
        yield assess_result(result, context)
