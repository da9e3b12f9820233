"""Assesses the clauses that send things to spots: put, arrange and stack."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from scipy.optimize import linear_sum_assignment

from ...motion.free_space.outlines import radius
from ...planning.goal import Arrange, Pairing, Placement, Put, Stack
from ...planning.parts import is_unsteady
from ...world.belief import Belief
from ...world.relations import beneath, holds, load, support
from ...world.spot import TABLE, Spot
from ...world.truth import Truth, at_least
from ..next_steps import ClauseContext, ClauseStatus, Ranked

WIDER = 1.3  # a thing this much wider than another goes beneath it, where the order is free


def allowed(belief: Belief, thing: int, spots: Sequence[Spot], pairing: Pairing) -> list[Spot]:
    """The spots that the pairing leaves open to the thing."""
    spots = [spot for spot in spots if spot.anchor != thing]
    if pairing not in ("matching", "mismatched"):
        return spots
    color, alike = belief.things[thing].color, pairing == "matching"
    return [s for s in spots if s.anchor is not None and (belief.things[s.anchor].color == color) == alike]


def assess_put(clause: Put, context: ClauseContext) -> ClauseStatus:
    belief = context.belief
    options = {i: allowed(belief, i, clause.spots, clause.pairing) for i in context.members(clause.things)}
    options = {i: spots for i, spots in options.items() if spots}
    needed = len(options) if clause.things.count is None else clause.things.count
    there = {i: [spot for spot in spots if holds(belief, i, spot) is Truth.TRUE] for i, spots in options.items()}
    if clause.pairing == "same" and any(there.values()):
        fullest = max(clause.spots, key=lambda spot: sum(spot in spots for spots in there.values()))
        options = {i: [fullest] for i in options}
    placed: dict[int, Spot] = {}
    for i in options:
        spots = [spot for spot in there[i] if spot in options[i]]
        if free := [spot for spot in spots if clause.pairing != "different" or spot not in placed.values()]:
            placed[i] = free[0]
    if len(placed) >= needed:
        return ClauseStatus(Truth.TRUE, facts=tuple(Placement(thing=i, spot=spot) for i, spot in placed.items()))

    waiting, ways = [i for i in options if i not in placed], Ranked()
    context = replace(
        context, reserved=tuple(Placement(thing=i, spot=s) for i in waiting[:1] for s in options[i] if s.point)
    )
    for i in waiting:
        for spot in options[i]:
            taken = spot in placed.values()
            if taken and (clause.pairing == "different" or _holds_one(belief, spot)):
                continue
            crowded = clause.pairing == "mismatched" and _crowds(belief, spot, [options[j] for j in waiting if j != i])
            rank = min(crowded, 1) + 2 * (clause.things.count is not None and context.is_in_use(i))
            ways += context.bring(i, spot, rank, staying=placed if spot.point else ())
    unknown = sum(any(holds(belief, i, spot) is Truth.UNKNOWN for spot in options[i]) for i in waiting)
    truth = Truth.UNKNOWN if len(placed) + unknown >= needed else Truth.FALSE
    status = context.unmet(truth, ways or [(0, "There are not enough places for them.")])
    return replace(status, each=clause.things.count is None and clause.pairing in ("any", "matching"))


def assess_arrange(clause: Arrange, context: ClauseContext) -> ClauseStatus:
    """A thing waits while what it is to go on or by has yet to be placed."""
    belief, placements = context.belief, clause.placements
    truths = {p: holds(belief, p.thing, p.spot) for p in placements}
    truth = at_least(len(placements) if clause.count is None else clause.count, truths.values())
    if truth is Truth.TRUE:
        return ClauseStatus(truth, facts=tuple(p for p in placements if truths[p] is Truth.TRUE))

    misplaced = {p.thing for p in placements if truths[p] is not Truth.TRUE}
    unsettled = misplaced | {p.thing for p in placements if any(t.id in misplaced for t in beneath(belief, p.thing))}
    staying = {p.thing for p in placements} - unsettled
    context, ways = replace(context, reserved=tuple(p for p in placements if p.spot.point)), Ranked()
    for p in placements:
        if p.thing in misplaced and p.spot.anchor not in unsettled:
            ways += context.bring(p.thing, p.spot, staying=staying)
    return context.unmet(truth, ways)


def _holds_one(belief: Belief, spot: Spot) -> bool:
    return spot.relation == "on" and spot.anchor is not None and not belief.things[spot.anchor].hollow


def _crowds(belief: Belief, spot: Spot, others: Sequence[Sequence[Spot]]) -> int:
    """How many things would have to share a place if one went to the spot, given the spots open to the others."""
    every = dict.fromkeys(s for spots in (*others, [spot]) for s in spots)
    empty = [s for s in every if s.anchor is not None and not load(belief, s.anchor)]
    fits = np.array([s in spots and s != spot for spots in others for s in empty]).reshape(len(others), len(empty))
    return (spot not in empty) + len(others) - int(fits[linear_sum_assignment(fits, maximize=True)].sum())


def assess_stack(clause: Stack, context: ClauseContext) -> ClauseStatus:
    """The tallest part of a tower that is right so far is built on."""
    belief, members = context.belief, context.members(clause.things)
    height = clause.things.count or len(members)
    towers = [_tower(belief, i, members) for i in members if _may_be_bottom(belief, i, members, clause.spots)]
    for tower in towers:
        if len(tower) >= height and (not clause.ordered or tower == members):
            return ClauseStatus(Truth.TRUE, facts=_facts(belief, tower, clause.spots))

    def may_go_on(tower: Sequence[int]) -> list[int]:
        rest = [i for i in members if i not in tower]
        if clause.ordered:
            return rest[:1]
        steady = [i for i in rest if not is_unsteady(belief.things[i])]
        if not steady or clause.things.count:
            return rest if len(tower) == height - 1 else steady
        widest = max(radius(belief.things[i]) for i in steady)
        return [i for i in steady if radius(belief.things[i]) * WIDER > widest]

    sound = []
    for tower in towers:
        length = next((k for k, i in enumerate(tower) if i not in may_go_on(tower[:k])), len(tower))
        if length and (clause.ordered or clause.spots or support(belief, tower[0]) is None):
            sound.append(tower[:length])

    tallest, ways = max(map(len, sound), default=0), Ranked()
    if bottoms := [Placement(thing=members[0], spot=spot) for spot in clause.spots if spot.point]:
        context = replace(context, reserved=tuple(bottoms))
    for tower in sound:
        if len(tower) == tallest:
            top = Spot(relation="on", anchor=tower[-1])
            ways += [way for i in may_go_on(tower) for way in context.bring(i, top, context.is_in_use(i))]
    if not sound:
        ways += [way for i in may_go_on([]) for spot in clause.spots or [TABLE] for way in context.bring(i, spot)]
    return context.unmet(Truth.UNKNOWN if any(belief.things[i].lost for i in members) else Truth.FALSE, ways)


def _may_be_bottom(belief: Belief, thing: int, members: Sequence[int], spots: Sequence[Spot]) -> bool:
    if thing == belief.held or belief.things[thing].lost or any(t.id in members for t in beneath(belief, thing)):
        return False
    return not spots or any(holds(belief, thing, spot) is Truth.TRUE for spot in spots)


def _tower(belief: Belief, bottom: int, members: Sequence[int]) -> list[int]:
    """The members that stand one on another, from this one up."""
    upper = {base.id: i for i in members if not belief.things[i].lost and (base := support(belief, i))}
    tower = [bottom]
    while tower[-1] in upper and upper[tower[-1]] not in tower:
        tower.append(upper[tower[-1]])
    return tower


def _facts(belief: Belief, tower: Sequence[int], spots: Sequence[Spot]) -> tuple[Placement, ...]:
    base = [Placement(thing=tower[0], spot=s) for s in spots if holds(belief, tower[0], s) is Truth.TRUE][:1]
    return *base, *(Placement(thing=up, spot=Spot(relation="on", anchor=down)) for down, up in pairwise(tower))
