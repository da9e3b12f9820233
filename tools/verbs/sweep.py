"""Sweep things along the table to a place, with a brush."""

import numpy as np

from ...motion.free_space.outlines import clearance
from ...planning.goal import Clause, Use
from ...planning.job import Job
from ...planning.vocabulary import PLACES
from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import obstacles, support
from ...world.spot import Spot
from ..session import Session
from ..stops import Refuse
from ..values import Act, Group, Place
from .sliding import SWEPT, check_on_table, nearest_spot, widened
from .verb import Verb, usable_tools, use

BRUSHES = ("brush", "sponge")  # what there is to sweep with, best first
HEAP_ROOM = 0.07  # metres: a side of the table is free for a heap if no outline is nearer to it than this


class Sweep(Verb):
    tool_may_come_first = True
    preposition = "to"

    def replaces_put(self, belief: Belief, act: Act) -> bool:
        """Loose pieces on the table cannot be gripped."""
        pieces = all(belief.things[i].form.loose and support(belief, i) is None for i in act.things.ids)
        return pieces and any(place.relation != "table" for place in act.places)

    def prepared(self, session: Session, act: Act) -> Act:
        """With nothing to sweep with, whole things are pushed to their place with the fingers."""
        things = [session.future.things[i] for i in act.things.ids]
        if act.other or not (things and act.places) or any(thing.form.loose for thing in things):
            return act
        if any(usable_tools(session, act, noun) for noun in BRUSHES):
            return act
        return act.model_copy(update={"verb": "push", "skill": ""})

    def implied(self, session: Session) -> Group:
        belief = session.future
        debris = tuple(t.id for t in belief.things.values() if t.form.loose and not support(belief, t.id))
        return Group(ids=debris) if debris else super().implied(session)

    def clause(self, session: Session, act: Act, thing: Object) -> Clause:
        return sweep_up(self, session, act, thing)

    def needed(self, job: Job, acted: bool) -> tuple[int | None, ...]:
        """Nothing, since a heap that is lost may live on in the heaps that split off it."""
        return ()


SWEEP = Sweep("sweep")


def sweep_up(verb: Verb, session: Session, act: Act, thing: Object) -> Use:
    """The clause that sweeps the thing to the act's place or else aside, with a tool that `verb` accepts."""
    check_on_table(session, thing, SWEEP.name)
    tool = verb.tool(session, act, *BRUSHES)
    places = [_approached(place) for place in act.places if place.relation != "table"]
    spot = nearest_spot(session, places, thing) or _aside(session, thing, tool)
    return use(session.future, Job(verb=SWEEP.name, thing=thing.id, tool=tool, spot=spot))


def push_with(belief: Belief, tool: int, thing: Object, spot: Spot) -> Use:
    """The clause for a push with a tool, which is a sweep."""
    if tool == thing.id:
        raise Refuse(f"I cannot push the {thing.name} with itself.")
    return use(belief, Job(verb=SWEEP.name, thing=thing.id, tool=tool, spot=widened(spot)))


def _approached(place: Place) -> Place:
    """To sweep towards a thing is to sweep next to it, and towards a place is to sweep there."""
    if place.relation != "toward":
        return place
    end = place.places[0]
    return Place(relation="near", things=end.things) if end.things else end


def _aside(session: Session, thing: Object, tool: int) -> Spot:
    """With no place named, the nearest free side or corner that is worth sweeping to."""
    others = obstacles(session.future, [thing.id, tool])

    def cost(point: tuple[float, float]) -> tuple[bool, bool, float]:
        way = float(np.linalg.norm(thing.xy - point))
        return bool(clearance(others, np.array(point)) < HEAP_ROOM), way < 2 * SWEPT, way

    sides = [point for name, point in PLACES.items() if name != "middle"]
    return Spot(relation="at", point=min(sides, key=cost), tolerance=SWEPT)
