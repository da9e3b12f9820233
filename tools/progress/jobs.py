"""Assesses a job by the rules of its verb, and checks that it has disturbed nothing else."""

from ...planning.goal import Use
from ...planning.job import Job
from ...planning.progress import Stance
from ...world.relations import holds
from ...world.truth import Truth
from ..next_steps import ClauseContext, ClauseStatus
from ..verbs.catalogue import verb_named
from .disturbance import assess_disturbance


def assess_job(
    clause: Use, context: ClauseContext, acted: bool, stood: tuple[Stance, ...] = (), looked: bool = False
) -> ClauseStatus:
    """The job is done when its result has been seen, and the other things stand as they `stood` before it.

    `acted` says that its motion has run without failing, and `looked` that there has been a look since.
    """
    job = clause.job
    if any(stance.point and stance.thing == context.belief.held for stance in stood):
        return assess_disturbance(stood, context)
    status = _assess_result(job, context, acted)
    if status.truth is not Truth.TRUE:
        return status
    if acted and (seen := verb_named(job.verb).confirm(job, context, looked)).truth is not Truth.TRUE:
        return seen
    others = assess_disturbance(stood, context)
    return status if others.truth is Truth.TRUE else others


def assess_lasting(job: Job, context: ClauseContext) -> ClauseStatus:
    """Whether the result of a job that was done earlier still holds."""
    belief = context.belief
    if verb_named(job.verb).lasts(job, belief):
        return ClauseStatus(Truth.TRUE)
    # Heaps that later jobs brought to the same spot may have swallowed this one.
    apart = tuple(i for i in job.apart if not job.spot or holds(belief, i, job.spot) is not Truth.TRUE)
    return _assess_result(job.model_copy(update={"apart": apart}), context, acted=True)


def _assess_result(job: Job, context: ClauseContext, acted: bool) -> ClauseStatus:
    verb = verb_named(job.verb)
    if lost := [i for i in verb.needed(job, acted) if i is not None and context.belief.things[i].lost]:
        return ClauseStatus(Truth.UNKNOWN, reason=context.lost(lost[0]))
    return verb.assess(job, context, acted)
