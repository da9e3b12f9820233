"""What has to happen before a thing can be taken or set down. Every kind of clause is assessed through this."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..motion.free_space.outlines import ROOMY, contact_point, free_point, radius
from ..planning.goal import Placement, Selection
from ..skills.call import SkillCall, to_see, to_set_down, to_slide
from ..world.belief import Belief
from ..world.objects import Object
from ..world.relations import above, holds, load, obstacles, outside
from ..world.spot import TABLE, Spot, rounded
from ..world.truth import Truth
from .wording import lost_sight

CLEARING = 10  # the rank of a move that only makes way: after any that is wanted for its own sake

Ranked = list[tuple[int, SkillCall | str]]
"""Ways forward with their ranks, of which the lowest is best. Text says why a way is barred."""


@dataclass(frozen=True)
class ClauseStatus:
    """Whether a clause is met and, if not, the steps that would advance it."""

    truth: Truth
    steps: tuple[SkillCall, ...] = ()
    fallbacks: tuple[SkillCall, ...] = ()
    facts: tuple[Placement, ...] = ()
    """The placements that count towards it."""
    reason: str = ""
    """Why there are no steps, although it is not met."""
    each: bool = False
    """Whether every thing that the steps concern has to go, rather than any one."""


@dataclass(frozen=True)
class ClauseContext:
    """A belief, with what the rest of the goal has to say about it."""

    belief: Belief
    untouchable: frozenset[int]
    facts: tuple[Placement, ...]
    """What earlier clauses have brought about."""
    used: frozenset[int]
    """The things that they have placed."""
    reserved: tuple[Placement, ...] = ()
    """Points that are to be kept free for these things."""

    def members(self, selection: Selection) -> list[int]:
        """The selection's things, without those to be left alone."""
        return [i for i in selection.ids if i not in self.untouchable and not (selection.rest and i in self.used)]

    def is_in_use(self, thing: int) -> bool:
        """Whether an earlier clause has placed it, or placed something by it."""
        return any(thing in (fact.thing, fact.spot.anchor) for fact in self.facts)

    def bring(self, thing: int, spot: Spot, rank: int = 0, staying: Iterable[int] = ()) -> Ranked:
        """The placement itself if nothing is in its way; otherwise what would clear the way."""
        if spot.anchor is not None and self.belief.things[spot.anchor].lost:
            return [(rank, self.lost(spot.anchor))]
        if spot.relation == "against":
            return self.slide(thing, spot)
        blockers = [i for i in self._occupants(thing, spot) if i not in staying]
        if blockers and self.belief.held is None and not self.belief.things[thing].lost:
            return self._park(blockers[0], rank)
        step = to_set_down(thing, spot)
        return [] if blockers else self.handle(step, rank)

    def slide(self, thing: int, spot: Spot) -> Ranked:
        """The push to the spot. What is to end against another thing is first set down beside that."""
        if spot.anchor is None:
            return self.handle(to_slide(thing, spot))
        if holds(self.belief, thing, beside := Spot(relation="near", anchor=spot.anchor)) is not Truth.TRUE:
            return self.bring(thing, beside)
        point = rounded(contact_point(self.belief.things[thing], self.belief.things[spot.anchor]))
        return self.handle(to_slide(thing, spot.model_copy(update={"point": point})))

    def handle(self, step: SkillCall, rank: int = 0) -> Ranked:
        """The step itself if its thing can be had; otherwise what would free the thing."""
        assert step.thing is not None
        thing, held = self.belief.things[step.thing], self.belief.held
        if held is not None:
            return [(rank, step)] if held == thing.id and step.definition.sets_down else []
        if thing.lost:
            return [(rank, self.lost(thing.id))]
        borne = above(self.belief, thing.id)
        if barred := [t for t in (thing, *borne) if t.id in self.untouchable]:
            return [(rank, f"That would mean moving the {barred[0].name}, which I am to leave alone.")]
        return self._park(borne[0].id, rank) if borne and not thing.hollow else [(rank, step)]

    def look_at(self, things: Sequence[int]) -> ClauseStatus:
        """The status of a clause that is unknown until one of these things has been looked at from above."""
        return self.unmet(Truth.UNKNOWN, [(0, to_see(i)) for i in things if self.belief.held is None])

    def unmet(self, truth: Truth, ranked: Ranked) -> ClauseStatus:
        """The best ranked ways are the steps, and the rest fallbacks. With none, what is in the hand is put down."""
        if self.belief.held is not None and not any(isinstance(way, SkillCall) for _, way in ranked):
            ranked = self._park(self.belief.held, 0)
        ranked = sorted(ranked, key=lambda pair: pair[0])
        ways = [(rank, way) for rank, way in ranked if isinstance(way, SkillCall)]
        if not ways:
            return ClauseStatus(truth, reason=next((str(way) for _, way in ranked), "I see no way to do that."))
        steps = tuple(dict.fromkeys(way for rank, way in ways if rank == ways[0][0]))
        return ClauseStatus(truth, steps, tuple(dict.fromkeys(way for _, way in ways if way not in steps)))

    def _park(self, thing_id: int, rank: int) -> Ranked:
        """Ways to set the thing aside on the table, clear of the reserved points."""
        thing, spots = self.belief.things[thing_id], [TABLE]
        if self.reserved:
            expected = [_as_if_at(self.belief.things[p.thing], p.spot.point) for p in self.reserved if p.spot.point]
            others = [*obstacles(self.belief, [thing_id]), *expected]
            points = (free_point(others, thing, thing.xy, gap) for gap in (0.05, ROOMY, 0.09))
            spots = [Spot(relation="at", point=rounded(xy), tolerance=0.02) for xy in points if xy is not None] or spots
        steps = (to_set_down(thing_id, spot, clearing=True) for spot in spots)
        return [way for k, step in enumerate(steps) for way in self.handle(step, rank + CLEARING + min(k, 1))]

    def _occupants(self, thing_id: int, spot: Spot) -> list[int]:
        """What must go before the thing can be set down at the spot."""
        belief, thing = self.belief, self.belief.things[thing_id]
        if spot.anchor is not None:
            if thing.hollow and spot.anchor in (t.id for t in above(belief, thing_id)):
                return [spot.anchor]
            solid = spot.relation == "on" and not belief.things[spot.anchor].hollow
            return [t.id for t in load(belief, spot.anchor) if solid and t.id != thing_id]
        if spot.point is None or spot.pile:
            return []
        point, others = np.array(spot.point), obstacles(belief, [thing_id])
        there = [other.id for other in others if outside(other, point) < radius(thing) + 0.004]
        if there and spot.tolerance > 0.02:
            free = free_point(others, thing, point, 0.004)
            return there if free is None or np.linalg.norm(free - point) > spot.tolerance else []
        return there

    def lost(self, thing: int) -> str:
        return lost_sight(self.belief.things[thing])


def _as_if_at(thing: Object, point: Sequence[float]) -> Object:
    return replace(thing, position=(point[0], point[1], thing.position[2]))
