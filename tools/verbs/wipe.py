"""Wipe a thing, or the table, with a sponge."""

from collections.abc import Iterator

from ...perception.recognition.words import matches
from ...planning.goal import Clause, Use
from ...planning.job import Job
from ...world.belief import Belief
from ...world.objects import Object
from ...world.spot import Spot
from ...world.truth import Truth
from ..next_steps import ClauseContext, ClauseStatus
from ..resolving.places import locate
from ..session import Session
from ..stops import Refuse
from ..values import Act
from .sweep import sweep_up
from .verb import Verb, use

SPONGE = "sponge"
SUSPECT = 0.5  # the probability of dirt above which a thing is wiped again, though it is not known to be dirty


class Wipe(Verb):
    tool_may_come_first = tool_comes_second = in_place = touches_top = True

    def prepared(self, session: Session, act: Act) -> Act:
        session.consulted.update(("dirty", i) for i in act.things.ids)
        return act

    def clauses(self, session: Session, act: Act) -> Iterator[Clause]:
        """With no thing named, the table is wiped."""
        if act.things.ids:
            yield from super().clauses(session, act)
        else:
            spot = Spot(relation="at", point=locate(session, act.places[0]).point) if act.places else None
            yield Use(job=Job(verb=self.name, tool=self.tool(session, act, SPONGE), spot=spot))

    def clause(self, session: Session, act: Act, thing: Object) -> Clause:
        if thing.form.loose:
            return sweep_up(self, session, act, thing)
        return use(session.future, Job(verb=self.name, thing=thing.id, tool=self.tool(session, act, SPONGE)))

    def tool(self, session: Session, act: Act, *nouns: str) -> int:
        if act.other and matches(SPONGE, tool := session.future.things[act.other.ids[0]]) is Truth.FALSE:
            raise Refuse(f"I cannot wipe with the {tool.name}: that takes a sponge.")
        return super().tool(session, act, *nouns)

    def is_done(self, job: Job, thing: Object, belief: Belief, acted: bool) -> bool:
        fact = belief.facts.get(("dirty", thing.id))
        looks_dirty = fact is not None and (fact.truth is Truth.TRUE or (fact.probability or 0) > SUSPECT)
        return acted and not looks_dirty

    def confirm(self, job: Job, context: ClauseContext, looked: bool) -> ClauseStatus:
        if job.thing is None or context.belief.truth("dirty", job.thing) is not Truth.UNKNOWN:
            return ClauseStatus(Truth.TRUE)
        if not looked:
            return context.look_at([job.thing])
        name = context.belief.things[job.thing].name
        return ClauseStatus(Truth.UNKNOWN, reason=f"I wiped the {name}, but I cannot tell whether it is clean.")

    def lasts(self, job: Job, belief: Belief) -> bool:
        """A thing stays clean until it is seen to be dirty, even if something has been put on it since."""
        return job.thing is not None and belief.truth("dirty", job.thing) is not Truth.TRUE


WIPE = Wipe("wipe")
