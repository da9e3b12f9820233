"""What a goal has still to ask for, read from its clauses alone, so that a step can leave room for it."""

from collections.abc import Iterator

from ...planning.goal import Arrange, Clause, Do, Goal, Hold, Push, Put, Stack, Turn, Use
from ...planning.progress import Progress
from ...skills.call import SkillCall, to_do, to_hold, to_set_down, to_slide, to_turn
from ...world.belief import Belief
from ...world.relations import holds
from ...world.truth import Truth
from ..next_steps import ClauseContext
from .motions import do_call
from .newcomers import clauses_with
from .placing import allowed


def upcoming(goal: Goal, belief: Belief, progress: Progress) -> list[SkillCall]:
    """Clause by clause, low things first. A thing whose place is still a matter of choice has only its pick."""
    context = ClauseContext(belief, goal.untouchable, progress.facts, frozenset(progress.used))
    return [step for clause in clauses_with(goal, progress.joined)[progress.met :] for step in _steps(clause, context)]


def arranged(goal: Goal, belief: Belief, progress: Progress) -> set[int]:
    """The things that the clauses so far, and the present one, put somewhere, whether or not they are there yet."""
    context, things = (
        ClauseContext(belief, goal.untouchable, progress.facts, frozenset()),
        {f.thing for f in progress.facts},
    )
    for clause in clauses_with(goal, progress.joined)[progress.met : progress.met + 1]:
        things.update(context.members(clause.things) if isinstance(clause, Put | Stack) else ())
        things.update((each.thing for each in clause.placements) if isinstance(clause, Arrange) else ())
    return things


def _steps(clause: Clause, context: ClauseContext) -> Iterator[SkillCall]:
    belief = context.belief
    match clause:
        case Put():
            yield from _puts(clause, context)
        case Arrange():
            misplaced = (p for p in clause.placements if holds(belief, p.thing, p.spot) is not Truth.TRUE)
            yield from (to_set_down(p.thing, p.spot) for p in misplaced)
        case Stack() | Hold():
            yield from (to_hold(i) for i in context.members(clause.things))
        case Push():
            yield to_slide(clause.thing, clause.spot)
        case Turn():
            yield to_turn(clause.thing, clause.degrees)
        case Do():
            yield do_call(clause)
        case Use():
            yield to_do(clause.job)


def _puts(clause: Put, context: ClauseContext) -> Iterator[SkillCall]:
    belief = context.belief
    spots = {i: allowed(belief, i, clause.spots, clause.pairing) for i in context.members(clause.things)}
    waiting = [i for i in spots if not any(holds(belief, i, spot) is Truth.TRUE for spot in spots[i])]
    spare = 0 if clause.things.count is None else len(spots) - clause.things.count

    def order(i: int) -> tuple[bool, float]:
        return i != belief.held, belief.things[i].size[2]

    for i in sorted(waiting, key=order)[: max(len(waiting) - spare, 0)]:
        yield (to_set_down(i, spots[i][0]) if len(spots[i]) == 1 else to_hold(i))
