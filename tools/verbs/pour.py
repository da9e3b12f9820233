"""Pour what is in one vessel into another."""

from ...planning.goal import CONTENTS, Clause, Need, Placement, Use, spots_of, subjects
from ...planning.job import Job
from ...planning.parts import heaps, is_gathered, is_narrow
from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import above, load, support
from ...world.spot import Spot
from ...world.truth import Truth
from ..next_steps import ClauseContext, ClauseStatus, Ranked
from ..resolving.places import as_places
from ..resolving.things import handiest
from ..session import Session
from ..stops import Refuse, Unsure
from ..values import Act, Group
from ..wording import whereabouts
from .verb import Verb, use

PIECE = 0.02  # metres: the most that one marble measures


class Pour(Verb):
    in_place = tilts = True
    preposition = "into"

    def with_argument(self, session: Session, act: Act, things: Group) -> Act:
        """Loose pieces are poured into an empty vessel, whichever is named first."""
        belief = session.future
        empty = act.things.ids and all(belief.things[i].hollow and not above(belief, i) for i in act.things.ids)
        if empty and all(belief.things[i].form.loose for i in things.ids):
            return act.model_copy(update={"things": things, "places": as_places(session, act.things)})
        return super().with_argument(session, act, things)

    def replaces_put(self, belief: Belief, act: Act) -> bool:
        """Loose pieces, and the whole contents of a vessel too narrow for the hand, are poured to another vessel."""
        ids = set(act.things.ids)
        base, *other_bases = {support(belief, i) for i in ids}
        if other_bases or base is None:
            return False
        into = [place.things for place in act.places if place.things and place.relation in ("inside", "on")]
        targets = [belief.things[i] for things in into for i in things.ids]
        whole = ids == {thing.id for thing in above(belief, base.id)} and act.things.number == len(ids)
        poured = all(belief.things[i].form.loose for i in ids) or is_narrow(base) and whole
        return poured and base not in targets and any(target.hollow for target in targets)

    def subjects(self, session: Session, act: Act) -> tuple[int, ...]:
        named = (session.future.things[i] for i in super().subjects(session, act))
        return tuple(dict.fromkeys(_source(session, thing).id for thing in named))

    def clause(self, session: Session, act: Act, thing: Object) -> Clause:
        belief = session.future
        if not act.places or not act.places[0].things or act.places[0].relation not in ("inside", "on"):
            raise Refuse(f"Tell me which vessel to pour the {thing.name} into.")
        vessels = [belief.things[i] for i in handiest(session, act.places[0].things.ids) if i != thing.id]
        if not vessels:
            raise Refuse(f"That is in the {thing.name} already.")
        if not vessels[0].hollow:
            raise Refuse(f"Nothing can be poured into the {vessels[0].name}.")
        if thing.id in session.belief.unseen:
            raise Unsure([Need(thing=thing.id, about=CONTENTS)])
        if not (contents := tuple(thing.id for thing in above(belief, thing.id))):
            raise Refuse(f"The {thing.name} is empty, so there is nothing to pour.")
        session.consulted.add(("empty", thing.id))  # the vision model may see a last piece that depth misses
        spot = Spot(relation="inside", anchor=vessels[0].id)
        return use(belief, Job(verb=self.name, thing=thing.id, spot=spot, contents=contents))

    def assess(self, job: Job, context: ClauseContext, acted: bool) -> ClauseStatus:
        """Both vessels have been seen into, the first is empty, and what it held is in the second."""
        assert job.thing is not None and job.spot and job.spot.anchor is not None
        belief, source = context.belief, context.belief.things[job.thing]
        if not acted:
            return context.unmet(Truth.FALSE, self.ways(job, context))
        if source.lost:
            return ClauseStatus(Truth.UNKNOWN, reason=context.lost(source.id))
        if unseen := [i for i in (source.id, job.spot.anchor) if i in belief.unseen]:
            return context.look_at(unseen)
        if load(belief, source.id) or belief.truth("empty", source.id) is Truth.FALSE:
            return context.unmet(Truth.FALSE, self.ways(job, context))
        contents = [belief.things[i] for i in job.contents]
        # A gleam on a vessel's floor can pass for a marble of its colour, which then turns up nowhere.
        real = [
            t for t in contents if not (t.lost and t.form.loose and t.color == source.color and max(t.size) < PIECE)
        ]
        for content in (thing.id for thing in real or contents):
            if not (pieces := heaps(belief, job, content)):
                return ClauseStatus(Truth.UNKNOWN, reason=context.lost(content))
            for spilled in (belief.things[i] for i in pieces if is_gathered(belief, i, job.spot) is not Truth.TRUE):
                words = f"Some of the {spilled.name} fell outside the {belief.things[job.spot.anchor].name}."
                ways: Ranked = [(0, words)] if spilled.form.loose else context.bring(spilled.id, job.spot)
                return context.unmet(Truth.FALSE, ways)
        return ClauseStatus(Truth.TRUE)

    def is_superseded(self, job: Job, later: Clause) -> bool:
        """A later clause may carry either vessel off. Only filling the first or emptying the second undoes it."""
        emptied = isinstance(later, Use) and later.job.verb == self.name and later.job.thing == job.target
        refilled = any(spot.anchor == job.thing and spot.relation == "inside" for spot in spots_of(later))
        return emptied or refilled or not set(subjects(later)).isdisjoint(job.contents)

    def ends(self, job: Job, fact: Placement) -> bool:
        return fact.thing in job.contents or fact.spot.relation == "inside" and fact.spot.anchor == job.thing


POUR = Pour("pour")


def _source(session: Session, thing: Object) -> Object:
    """To pour marbles is to pour the vessel that they are in."""
    vessel = thing if thing.hollow else support(session.future, thing.id)
    if vessel is None or not vessel.hollow:
        raise Refuse(f"I can pour only from a vessel, and I see the {thing.name} {whereabouts(session.future, thing)}.")
    if vessel.form.fixed:
        raise Refuse(f"I cannot lift the {vessel.name} to pour from it.")
    return vessel
