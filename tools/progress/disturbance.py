"""What a job has shoved aside or knocked over, though it was to stay as it stood."""

import numpy as np

from ...planning.job import Job
from ...planning.progress import SHOVED, Stance
from ...skills.keypoints.aim import slides
from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import support
from ...world.spot import Spot, rounded
from ...world.truth import Truth
from ..next_steps import ClauseContext, ClauseStatus
from ..verbs.catalogue import verb_named

BACK = 0.01  # metres: how near to its place a thing is put back
FURTHEST = 0.15  # metres: what does not roll, and is lost or further away than this, was moved by somebody else


def stances(job: Job, belief: Belief) -> tuple[Stance, ...]:
    """How everything stands that the job should leave as it is."""
    verb = verb_named(job.verb)
    if verb.carries:
        return ()
    sent = job.thing if slides(job) or not verb.in_place else None
    movable = [t for t in belief.things.values() if not (t.form.fixed or t.form.loose or t.id in (sent, belief.held))]
    return tuple(
        Stance(
            thing=thing.id,
            point=None if thing.id == job.grasped else rounded(thing.xy),
            upright=not thing.tipped,
            height=thing.size[2],
        )
        for thing in movable
        if not thing.lost and (thing.id == job.grasped or not support(belief, thing.id))
    )


def assess_disturbance(stood: tuple[Stance, ...], context: ClauseContext) -> ClauseStatus:
    """True if all stand as they did. What was shoved is put back; what has fallen cannot be stood up."""
    belief = context.belief
    things = [(stance, belief.things[stance.thing]) for stance in stood]
    present = [(stance, thing) for stance, thing in things if not thing.lost]
    if fallen := [thing for stance, thing in present if stance.has_fallen(thing)]:
        return ClauseStatus(
            Truth.FALSE, reason=f"The {fallen[0].name} has fallen over, and I cannot stand it up again."
        )
    if not (shoved := [stance for stance, thing in present if _is_away(stance, thing, belief)]):
        rolled = [thing.id for _, thing in things if thing.lost and thing.form.rolls]
        return ClauseStatus(Truth.UNKNOWN, reason=context.lost(rolled[0])) if rolled else ClauseStatus(Truth.TRUE)
    if barred := [stance.thing for stance in shoved if stance.thing in context.untouchable]:
        return ClauseStatus(
            Truth.FALSE, reason=f"I have shoved the {belief.things[barred[0]].name}, which was to stay."
        )
    places = ((stance.thing, Spot(relation="at", point=stance.point, tolerance=BACK)) for stance in shoved)
    return context.unmet(Truth.FALSE, [way for thing, spot in places for way in context.bring(thing, spot)])


def _is_away(stance: Stance, thing: Object, belief: Belief) -> bool:
    """Shoved from its place, or in the hand on the way back there."""
    if stance.point is None:
        return False
    gone = float(np.linalg.norm(thing.xy - stance.point))
    return thing.id == belief.held or SHOVED < gone < (np.inf if thing.form.rolls else FURTHEST)
