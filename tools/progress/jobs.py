"""Assesses a job: whether its result has been seen, and what would advance it."""

from collections.abc import Sequence

import numpy as np

from ...motion.free_space.outlines import radius, within
from ...planning.goal import Placement, Use
from ...planning.job import Job
from ...planning.parts import HEAP, WITHIN_REACH, heaps, is_at_part, is_gathered, middle_of
from ...planning.progress import Stance
from ...skills.call import to_achieve, to_do, to_hold, to_see, to_set_down
from ...skills.keypoints.aim import slides
from ...world.belief import Belief
from ...world.relations import AJAR, above, holds, load
from ...world.spot import TABLE
from ...world.truth import Truth
from ..next_steps import ClauseContext, ClauseStatus, Ranked
from .disturbance import assess_disturbance

PIECE = 0.02  # metres: the most that one marble measures


def assess_job(
    clause: Use, context: ClauseContext, acted: bool, stood: tuple[Stance, ...] = (), looked: bool = False
) -> ClauseStatus:
    """`acted`: the motion has run without failing. For a press, that means that it felt the force and the travel.

    It is not done until the things that `stood` round it stand so again. `looked`: there has been a look since.
    """
    if any(stance.point and stance.thing == context.belief.held for stance in stood):
        return assess_disturbance(stood, context)
    status = _assess_result(clause.job, context, acted)
    if status.truth is Truth.TRUE and acted and (unchecked := _not_seen_since(clause.job, context.belief)):
        if looked and clause.job.verb == "wipe":
            name = context.belief.things[unchecked[0]].name
            return ClauseStatus(Truth.UNKNOWN, reason=f"I wiped the {name}, but I cannot tell whether it is clean.")
        return look_at(unchecked, context)
    if status.truth is Truth.TRUE and (unmended := assess_disturbance(stood, context)).truth is not Truth.TRUE:
        return unmended
    return status


def assess_lasting(job: Job, context: ClauseContext) -> ClauseStatus:
    """For a job that was seen to be done earlier. What has been put on a wiped thing since does not make it dirty."""
    belief = context.belief
    if job.verb == "wipe" and job.thing is not None and belief.truth("dirty", job.thing) is not Truth.TRUE:
        return ClauseStatus(Truth.TRUE)
    if job.spot and belief.held is not None and job.spot.anchor == belief.held:
        return ClauseStatus(Truth.TRUE)
    # Heaps that later jobs brought to the same spot may have swallowed this one.
    apart = tuple(i for i in job.apart if not job.spot or holds(belief, i, job.spot) is not Truth.TRUE)
    return _assess_result(job.model_copy(update={"apart": apart}), context, acted=True)


def _assess_result(job: Job, context: ClauseContext, acted: bool) -> ClauseStatus:
    belief = context.belief
    needed = (job.target, None if acted else job.grasped) if job.verb != "sweep" else ()
    if lost := [i for i in needed if i is not None and belief.things[i].lost]:
        return ClauseStatus(Truth.UNKNOWN, reason=context.lost(lost[0]))
    if job.verb == "pour":
        return _poured(job, context, acted)
    if job.verb == "put":
        return _put(job, context, acted)
    if job.spot and job.thing is not None:
        return _moved(job, context)
    if _is_done(job, belief, acted):
        return ClauseStatus(Truth.TRUE)
    by_handle: Ranked = [(1, to_achieve(("shut",), job.thing))] if job.verb == "close" else []
    return context.unmet(Truth.FALSE, _ways(job, context) + (by_handle if belief.held is None else []))


def _is_done(job: Job, belief: Belief, acted: bool) -> bool:
    """For a job with no spot to send its thing to."""
    if job.thing is None:
        return acted
    thing = belief.things[job.thing]
    match job.verb:
        case "close":
            return thing.opening <= AJAR
        case "pull":
            return bool(within(thing.xy, WITHIN_REACH))
        case "wipe":
            return acted and not _looks_dirty(belief, thing.id)
        case "pick":
            hand = np.array(belief.gripper[:2])
            return acted and belief.held == thing.id and is_at_part(thing, hand, job.part) is not Truth.FALSE
    return acted


def _not_seen_since(job: Job, belief: Belief) -> list[int]:
    """What the job is only expected to have changed, since no camera has shown it after the motion."""
    if job.thing is None:
        return []
    if job.verb == "wipe":
        return [job.thing] if belief.truth("dirty", job.thing) is Truth.UNKNOWN else []
    pieces = heaps(belief, job, job.thing) if slides(job) else []
    return [] if any(belief.things[i].seen for i in pieces) else pieces


def look_at(things: Sequence[int], context: ClauseContext) -> ClauseStatus:
    looks: Ranked = [(0, to_see(i)) for i in things if context.belief.held is None]
    return context.unmet(Truth.UNKNOWN, looks)


def _looks_dirty(belief: Belief, thing: int) -> bool:
    """What is left of a smear may leave the vision model in doubt. It is then worth another wipe."""
    fact = belief.facts.get(("dirty", thing))
    return fact is not None and (fact.truth is Truth.TRUE or (fact.probability or 0) > 0.5)


def _moved(job: Job, context: ClauseContext) -> ClauseStatus:
    """Every heap into which a loose thing has split is brought there too."""
    assert job.thing is not None and job.spot
    belief = context.belief
    pieces = heaps(belief, job, job.thing)
    if not pieces:
        return ClauseStatus(Truth.UNKNOWN, reason=context.lost(job.thing))
    if left := [i for i in pieces if is_gathered(belief, i, job.spot) is not Truth.TRUE]:
        way = np.linalg.norm(belief.things[left[0]].points[:, :2] - middle_of(belief, job.spot), axis=1).max(initial=0)
        stroke = job.model_copy(update={"thing": left[0], "remaining": int(way / HEAP)})
        return context.unmet(Truth.FALSE, _ways(stroke, context))
    return ClauseStatus(Truth.TRUE)


def _poured(job: Job, context: ClauseContext, acted: bool) -> ClauseStatus:
    """Both vessels have been seen into, the first is empty, and what it held is in the second."""
    assert job.thing is not None and job.spot and job.spot.anchor is not None
    belief, source = context.belief, context.belief.things[job.thing]
    if not acted:
        return context.unmet(Truth.FALSE, _ways(job, context))
    if source.lost:
        return ClauseStatus(Truth.UNKNOWN, reason=context.lost(source.id))
    if unseen := [i for i in (source.id, job.spot.anchor) if i in belief.unseen]:
        return look_at(unseen, context)
    if load(belief, source.id) or belief.truth("empty", source.id) is Truth.FALSE:
        return context.unmet(Truth.FALSE, _ways(job, context))
    contents = [belief.things[i] for i in job.contents]
    # A gleam on a vessel's floor can pass for a marble of its colour, which then turns up nowhere.
    real = [t for t in contents if not (t.lost and t.form.loose and t.color == source.color and max(t.size) < PIECE)]
    for content in (thing.id for thing in real or contents):
        if not (pieces := heaps(belief, job, content)):
            return ClauseStatus(Truth.UNKNOWN, reason=context.lost(content))
        for spilled in (belief.things[i] for i in pieces if is_gathered(belief, i, job.spot) is not Truth.TRUE):
            words = f"Some of the {spilled.name} fell outside the {belief.things[job.spot.anchor].name}."
            ways: Ranked = [(0, words)] if spilled.form.loose else context.bring(spilled.id, job.spot)
            return context.unmet(Truth.FALSE, ways)
    return ClauseStatus(Truth.TRUE)


def _put(job: Job, context: ClauseContext, acted: bool) -> ClauseStatus:
    assert job.thing is not None and job.spot and job.spot.anchor is not None
    belief = context.belief
    thing, there = belief.things[job.thing], holds(belief, job.thing, job.spot)
    at_part = is_at_part(belief.things[job.spot.anchor], thing.xy, job.part, radius(thing))
    if there is Truth.TRUE and (at_part is Truth.TRUE or at_part is Truth.UNKNOWN and acted):
        return ClauseStatus(Truth.TRUE, facts=(Placement(thing=thing.id, spot=job.spot),))
    if belief.held == thing.id:
        return ClauseStatus(Truth.FALSE, (to_do(job),))
    return context.unmet(Truth.FALSE, context.handle(to_hold(thing.id)))


def _ways(job: Job, context: ClauseContext) -> Ranked:
    """The motion itself if the hand is empty and nothing lies on what it needs; otherwise what would see to that."""
    belief = context.belief
    if belief.held is not None:
        return []
    if barred := [i for i in (job.thing, job.tool) if i in context.untouchable]:
        return [(0, f"That would mean touching the {belief.things[barred[0]].name}, which I am to leave alone.")]
    if job.tool is not None and belief.things[job.tool].lost:
        return [(0, context.lost(job.tool))]
    for i in (job.tool, job.thing if job.verb in ("wipe", "press") else None):
        borne = [] if i is None else [t for t in above(belief, i) if t.id != job.tool and not t.form.loose]
        if borne:
            return context.handle(to_set_down(borne[0].id, TABLE, clearing=True))
    return [(0, to_do(job))]
