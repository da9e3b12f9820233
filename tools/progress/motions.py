"""Assesses the clauses that one skill meets: hold, push, turn, move the gripper, and a skill called by name."""

import numpy as np

from ...planning.goal import Do, Hold, MoveGripper, Placement, Push, Turn
from ...skills.call import SkillCall, to_hold, to_reach, to_turn
from ...skills.library import SKILLS
from ...world.objects import Object
from ...world.relations import holds
from ...world.truth import Truth
from ..next_steps import ClauseContext, ClauseStatus

TURN_TOLERANCE = 12.0  # degrees
GRIPPER_TOLERANCE = 0.02  # metres


def assess_hold(clause: Hold, context: ClauseContext) -> ClauseStatus:
    members = context.members(clause.things)
    if context.belief.held in members:
        return ClauseStatus(Truth.TRUE)
    ways = [way for i in members for way in context.handle(to_hold(i), context.is_in_use(i))]
    return context.unmet(Truth.FALSE, ways)


def assess_push(clause: Push, context: ClauseContext) -> ClauseStatus:
    truth = holds(context.belief, clause.thing, clause.spot)
    if truth is Truth.TRUE:
        return ClauseStatus(truth, facts=(Placement(thing=clause.thing, spot=clause.spot),))
    return context.unmet(truth, context.slide(clause.thing, clause.spot))


def assess_turn(clause: Turn, context: ClauseContext, start: float | None, owed: float = 0.0) -> ClauseStatus:
    """`start` is the yaw before the skill ran, if it has: a cube looks the same after a quarter turn.

    Of the turns that would look right, the one nearest to `owed` is still to be made.
    """
    thing, degrees = context.belief.things[clause.thing], clause.degrees
    if start is not None and not thing.lost and context.belief.held != thing.id:
        degrees = owed + _short_of(thing, start + degrees - owed)
        if abs(degrees) <= min(TURN_TOLERANCE, max(4, abs(clause.degrees) / 2)):
            return ClauseStatus(Truth.TRUE)
    truth = Truth.UNKNOWN if thing.lost else Truth.FALSE
    return context.unmet(truth, context.handle(to_turn(thing.id, degrees)))


def assess_heading(thing_id: int, yaw: float, context: ClauseContext) -> ClauseStatus:
    """Whether a thing that was turned still has that yaw."""
    thing = context.belief.things[thing_id]
    degrees = _short_of(thing, yaw)
    if abs(degrees) <= TURN_TOLERANCE and not thing.lost:
        return ClauseStatus(Truth.TRUE)
    truth = Truth.UNKNOWN if thing.lost else Truth.FALSE
    return context.unmet(truth, context.handle(to_turn(thing_id, degrees)))


def assess_move_gripper(clause: MoveGripper, context: ClauseContext, acted: bool) -> ClauseStatus:
    if np.linalg.norm(np.subtract(context.belief.gripper, clause.point)) <= (GRIPPER_TOLERANCE if acted else 0.003):
        return ClauseStatus(Truth.TRUE)
    return ClauseStatus(Truth.FALSE, (to_reach(clause.point),))


def do_call(clause: Do) -> SkillCall:
    return SkillCall(skill=clause.skill, **dict(zip(("thing", "other"), clause.things, strict=False)), spot=clause.spot)


def assess_do(clause: Do, context: ClauseContext, acted: bool) -> ClauseStatus:
    """A skill whose effects can be seen is done when they are; any other, when it has run without failing."""
    step = do_call(clause)
    truth = SKILLS[clause.skill].achieved(context.belief, *step.arguments)
    if truth is None and acted:
        return ClauseStatus(Truth.TRUE)
    if lost := [i for i in clause.things if context.belief.things[i].lost]:
        return ClauseStatus(Truth.UNKNOWN, reason=context.lost(lost[0]))
    return ClauseStatus(Truth.TRUE) if truth is Truth.TRUE else ClauseStatus(Truth.FALSE, (step,))


def _short_of(thing: Object, yaw: float) -> float:
    """The least turn after which it looks as it would at that yaw."""
    period = 90 if max(thing.size[:2]) < 1.25 * min(thing.size[:2]) else 180  # its box looks the same after this
    return 0.0 if thing.form.round else (yaw - thing.yaw + period / 2) % period - period / 2
