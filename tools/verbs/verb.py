"""The base class of the verbs. Unchanged, it serves any verb that a program gives to `use`."""

from collections.abc import Iterator

import numpy as np

from ...planning.goal import Clause, Placement, Use, subjects
from ...planning.job import Job
from ...planning.parts import HEAP, heaps, is_gathered, middle_of
from ...skills.call import to_do, to_set_down
from ...skills.keypoints.aim import slides
from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import above
from ...world.spot import TABLE, Spot
from ...world.truth import Truth
from ..next_steps import ClauseContext, ClauseStatus, Ranked
from ..resolving.places import as_places, spots_for
from ..resolving.things import definite, find, handiest
from ..session import Session
from ..stops import Refuse
from ..values import Act, Group
from .sliding import widened


class Verb:
    """Turns a command into jobs, and tells from a belief whether a job is done."""

    tool_may_come_first = False
    """Whether a tool as the first argument of `do` is what it is done with."""
    tool_comes_second = False
    """Whether any thing after the first argument of `do` is what it is done with."""
    carries = False
    """Whether it is a pick or a placement, so that nothing is checked again afterwards but where the thing is."""
    in_place = False
    """Whether the thing that it acts on is to stay where it stands."""
    touches_top = False
    """Whether what lies on the thing must first be taken off."""
    tilts = False
    preposition = ""
    """What a summary says before its destination, if not the place's own word."""

    def __init__(self, name: str) -> None:
        self.name = name

    # From a command to clauses.

    def with_argument(self, session: Session, act: Act, things: Group) -> Act:
        """The act with another thing given to `do`: what it acts on, its destination, then its tool."""
        if not act.things.ids:
            return act.model_copy(update={"things": things})
        if not act.places:
            return act.model_copy(update={"places": as_places(session, things)})
        return act.model_copy(update={"other": definite(session, things)})

    def replaces_put(self, belief: Belief, act: Act) -> bool:
        """Whether this command to put things somewhere is to be carried out with this verb."""
        return False

    def prepared(self, session: Session, act: Act) -> Act:
        """The act to record and carry out in the place of this one."""
        return act

    def clauses(self, session: Session, act: Act) -> Iterator[Clause]:
        """One for each thing. The caller adds each to the session before it asks for the next."""
        for i in self.subjects(session, act):
            thing = session.future.things[i]
            if act.other and i in act.other.ids:
                raise Refuse(f"I cannot {self.name} the {thing.name} with itself.")
            yield self.clause(session, act, thing)

    def subjects(self, session: Session, act: Act) -> tuple[int, ...]:
        """The ids of the things to act on."""
        return definite(session, act.things if act.things.ids else self.implied(session)).ids

    def implied(self, session: Session) -> Group:
        """What it acts on if the command names nothing."""
        raise Refuse(f"I see nothing to {self.name}. Tell me what you mean.")

    def clause(self, session: Session, act: Act, thing: Object) -> Clause:
        spot = widened(spots_for(session, act.places[0], [thing])[0]) if act.places else None
        tool = act.other.ids[0] if act.other else None
        return use(session.future, Job(verb=self.name, thing=thing.id, tool=tool, spot=spot, words=act.part))

    def tool(self, session: Session, act: Act, *nouns: str) -> int:
        """The id of the tool that was named, or else of the handiest that fits the earliest of these nouns."""
        if act.other:
            return act.other.ids[0]
        for noun in nouns:
            if ids := usable_tools(session, act, noun):
                return handiest(session, ids)[0]
        raise Refuse(f"To {self.name} that I need a {nouns[0]}, and I see none that I can use.")

    def words(self, things: str, part: str) -> str:
        """The verb with its object, for a summary."""
        return f"{self.name} {things}"

    # Whether a job is done. `acted` says that its motion has run without failing.

    def needed(self, job: Job, acted: bool) -> tuple[int | None, ...]:
        """The things that must not be lost."""
        return job.target, None if acted else job.grasped

    def assess(self, job: Job, context: ClauseContext, acted: bool) -> ClauseStatus:
        if job.spot and job.thing is not None:
            return self._assess_at_spot(job, job.thing, job.spot, context)
        if acted if job.thing is None else self.is_done(job, context.belief.things[job.thing], context.belief, acted):
            return ClauseStatus(Truth.TRUE)
        return context.unmet(Truth.FALSE, self.ways(job, context))

    def is_done(self, job: Job, thing: Object, belief: Belief, acted: bool) -> bool:
        """For a job with no spot to send its thing to."""
        return acted

    def confirm(self, job: Job, context: ClauseContext, looked: bool) -> ClauseStatus:
        """True once a camera has shown the result. `looked` says that there has been a look since the motion."""
        pieces = heaps(context.belief, job, job.thing) if job.thing is not None and slides(job) else []
        if pieces and not any(context.belief.things[i].seen for i in pieces):
            return context.look_at(pieces)
        return ClauseStatus(Truth.TRUE)

    def ways(self, job: Job, context: ClauseContext) -> Ranked:
        """The motion itself if nothing lies on what it needs, or else the steps that clear that."""
        belief = context.belief
        if belief.held is not None:
            return []
        if barred := [i for i in (job.thing, job.tool) if i in context.untouchable]:
            return [(0, f"That would mean touching the {belief.things[barred[0]].name}, which I am to leave alone.")]
        if job.tool is not None and belief.things[job.tool].lost:
            return [(0, context.lost(job.tool))]
        for i in (job.tool, job.thing if self.touches_top else None):
            borne = [] if i is None else [t for t in above(belief, i) if t.id != job.tool and not t.form.loose]
            if borne:
                return context.handle(to_set_down(borne[0].id, TABLE, clearing=True))
        return [(0, to_do(job))]

    def _assess_at_spot(self, job: Job, thing: int, spot: Spot, context: ClauseContext) -> ClauseStatus:
        """A loose thing is there only when every heap into which it has split is."""
        belief = context.belief
        if not (pieces := heaps(belief, job, thing)):
            return ClauseStatus(Truth.UNKNOWN, reason=context.lost(thing))
        if left := [i for i in pieces if is_gathered(belief, i, spot) is not Truth.TRUE]:
            way = np.linalg.norm(belief.things[left[0]].points[:, :2] - middle_of(belief, spot), axis=1).max(initial=0)
            stroke = job.model_copy(update={"thing": left[0], "remaining": int(way / HEAP)})
            return context.unmet(Truth.FALSE, self.ways(stroke, context))
        return ClauseStatus(Truth.TRUE)

    # What a job means for the other clauses of its goal.

    def lasts(self, job: Job, belief: Belief) -> bool:
        """Whether a job that was done earlier counts as done at the last check without being assessed again."""
        return job.spot is not None and belief.held is not None and job.spot.anchor == belief.held

    def is_superseded(self, job: Job, later: Clause) -> bool:
        """Whether the later clause is meant to change the job's result."""
        changed = subjects(later)
        return job.thing in changed or job.spot is not None and job.spot.anchor in changed

    def moves(self, job: Job) -> bool:
        """Whether the job takes its thing somewhere else."""
        return job.spot is not None

    def ends(self, job: Job, fact: Placement) -> bool:
        """Whether the job is meant to undo that earlier placement."""
        carried_off = job.thing == fact.spot.anchor and fact.spot.relation != "inside"
        return self.moves(job) and (job.thing == fact.thing or carried_off)


def use(belief: Belief, job: Job) -> Use:
    """The clause for the job, which notes the heaps that are no part of it."""
    apart = [t.id for t in belief.things.values() if t.form.loose and t.id not in (job.thing, *job.contents)]
    return Use(job=job.model_copy(update={"apart": tuple(apart)}))


def usable_tools(session: Session, act: Act, noun: str) -> list[int]:
    """The things that the noun fits, less those that the act is about and those that are to be left alone."""
    return [i for i in find(session, noun, "any").ids if i not in (*act.things.ids, *session.goal.untouchable)]
