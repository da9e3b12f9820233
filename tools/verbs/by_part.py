"""Pick a thing up by a named part of it, or put it on a named part of another."""

import numpy as np

from ...motion.free_space.outlines import radius
from ...planning.goal import Clause, Placement
from ...planning.job import Job
from ...planning.parts import is_at_part
from ...skills.call import to_do, to_hold
from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import holds
from ...world.truth import Truth
from ..next_steps import ClauseContext, ClauseStatus
from ..resolving.places import part_name, spots_for
from ..session import Session
from ..stops import Refuse
from ..values import Act
from .verb import Verb, use


class PickByPart(Verb):
    carries = True

    def subjects(self, session: Session, act: Act) -> tuple[int, ...]:
        if len(ids := super().subjects(session, act)) > 1:
            raise Refuse("I can hold only one thing at a time.")
        return ids

    def clause(self, session: Session, act: Act, thing: Object) -> Clause:
        if act.part == "handle" and thing.hollow and thing.measured and not thing.form.handles:
            raise Refuse(f"The {thing.name} has no handle that I can lift it by.")
        return use(session.future, Job(verb=self.name, thing=thing.id, part=_part(act.part)))

    def words(self, things: str, part: str) -> str:
        return f"pick up {things}{part and ' by its '}{part}"

    def is_done(self, job: Job, thing: Object, belief: Belief, acted: bool) -> bool:
        hand = np.array(belief.gripper[:2])
        return acted and belief.held == thing.id and is_at_part(thing, hand, job.part) is not Truth.FALSE

    def moves(self, job: Job) -> bool:
        return True


class PutOnPart(Verb):
    carries = True

    def replaces_put(self, belief: Belief, act: Act) -> bool:
        return any(place.part for place in act.places)

    def clause(self, session: Session, act: Act, thing: Object) -> Clause:
        spot = spots_for(session, act.places[0], [thing])[0]
        return use(session.future, Job(verb=self.name, thing=thing.id, spot=spot, part=_part(act.part)))

    def assess(self, job: Job, context: ClauseContext, acted: bool) -> ClauseStatus:
        assert job.thing is not None and job.spot and job.spot.anchor is not None
        belief = context.belief
        thing, there = belief.things[job.thing], holds(belief, job.thing, job.spot)
        at_part = is_at_part(belief.things[job.spot.anchor], thing.xy, job.part, radius(thing))
        if there is Truth.TRUE and (at_part is Truth.TRUE or at_part is Truth.UNKNOWN and acted):
            return ClauseStatus(Truth.TRUE, facts=(Placement(thing=thing.id, spot=job.spot),))
        if belief.held == thing.id:
            return ClauseStatus(Truth.FALSE, (to_do(job),))
        return context.unmet(Truth.FALSE, context.handle(to_hold(thing.id)))


PICK_BY_PART, PUT_ON_PART = PickByPart("pick"), PutOnPart("put")


def _part(words: str) -> str:
    """The usual name: "left side" is "left end", and "back left corner" is "top left"."""
    name = part_name(" ".join(word for word in words.split() if word != "end")) or words
    return f"{name} end" if name in ("left", "right", "top", "bottom") else name
