"""Assesses the clauses that one skill meets: hold, push, turn, move the gripper, and a skill called by name."""

import numpy as np

from ...planning.goal import Do, Hold, MoveGripper, Placement, Push, Turn
from ...skills.call import SkillCall, to_hold, to_reach, to_turn
from ...skills.library import SKILLS
from ...world.objects import Object
from ...world.relations import holds
from ...world.truth import Truth
from .situation import ClauseStatus, Situation

TURN_TOLERANCE = 12.0  # degrees
GRIPPER_TOLERANCE = 0.02  # metres


def assess_hold(clause: Hold, situation: Situation) -> ClauseStatus:
    members = situation.members(clause.things)
    if situation.belief.held in members:
        return ClauseStatus(Truth.TRUE)
    ways = [way for i in members for way in situation.handle(to_hold(i), situation.is_in_use(i))]
    return situation.unmet(Truth.FALSE, ways)


def assess_push(clause: Push, situation: Situation) -> ClauseStatus:
    truth = holds(situation.belief, clause.thing, clause.spot)
    if truth is Truth.TRUE:
        return ClauseStatus(truth, facts=(Placement(thing=clause.thing, spot=clause.spot),))
    return situation.unmet(truth, situation.slide(clause.thing, clause.spot))


def assess_turn(clause: Turn, situation: Situation, start: float | None, owed: float = 0.0) -> ClauseStatus:
    """`start` is the yaw before the skill ran, if it has: a cube looks the same after a quarter turn.

    Of the turns that would look right, the one nearest to `owed` is still to be made.
    """
    thing, degrees = situation.belief.things[clause.thing], clause.degrees
    if start is not None and not thing.lost and situation.belief.held != thing.id:
        degrees = owed + _short_of(thing, start + degrees - owed)
        if abs(degrees) <= min(TURN_TOLERANCE, max(4, abs(clause.degrees) / 2)):
            return ClauseStatus(Truth.TRUE)
    truth = Truth.UNKNOWN if thing.lost else Truth.FALSE
    return situation.unmet(truth, situation.handle(to_turn(thing.id, degrees)))


def assess_heading(thing_id: int, yaw: float, situation: Situation) -> ClauseStatus:
    """Whether a thing that was turned still has that yaw."""
    thing = situation.belief.things[thing_id]
    degrees = _short_of(thing, yaw)
    if abs(degrees) <= TURN_TOLERANCE and not thing.lost:
        return ClauseStatus(Truth.TRUE)
    truth = Truth.UNKNOWN if thing.lost else Truth.FALSE
    return situation.unmet(truth, situation.handle(to_turn(thing_id, degrees)))


def assess_move_gripper(clause: MoveGripper, situation: Situation, acted: bool) -> ClauseStatus:
    if np.linalg.norm(np.subtract(situation.belief.gripper, clause.point)) <= (GRIPPER_TOLERANCE if acted else 0.003):
        return ClauseStatus(Truth.TRUE)
    return ClauseStatus(Truth.FALSE, (to_reach(clause.point),))


def do_want(clause: Do) -> SkillCall:
    return SkillCall(skill=clause.skill, **dict(zip(("thing", "other"), clause.things, strict=False)), spot=clause.spot)


def assess_do(clause: Do, situation: Situation, acted: bool) -> ClauseStatus:
    """A skill whose effects can be seen is done when they are; any other, when it has run without failing."""
    want = do_want(clause)
    truth = SKILLS[clause.skill].achieved(situation.belief, *want.arguments)
    if truth is None and acted:
        return ClauseStatus(Truth.TRUE)
    if lost := [i for i in clause.things if situation.belief.things[i].lost]:
        return ClauseStatus(Truth.UNKNOWN, reason=situation.lost(lost[0]))
    return ClauseStatus(Truth.TRUE) if truth is Truth.TRUE else ClauseStatus(Truth.FALSE, (want,))


def _short_of(thing: Object, yaw: float) -> float:
    """The least turn after which it looks as it would at that yaw."""
    period = 90 if max(thing.size[:2]) < 1.25 * min(thing.size[:2]) else 180  # its box looks the same after this
    return 0.0 if thing.form.round else (yaw - thing.yaw + period / 2) % period - period / 2
