"""How the clauses that send things to spots stand."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import linear_sum_assignment

from ..perception.belief import Belief
from ..perception.relations import holds, load
from ..planning.goal import Arrange, Pairing, Placement, Put
from ..planning.spot import Spot
from ..planning.truth import Truth, at_least
from .handling import Bench, Ranked
from .room import beneath
from .wants import Standing


def allowed(belief: Belief, thing: int, spots: Sequence[Spot], pairing: Pairing) -> list[Spot]:
    spots = [spot for spot in spots if spot.anchor != thing]
    if pairing not in ("matching", "mismatched"):
        return spots
    color, alike = belief.things[thing].color, pairing == "matching"
    return [s for s in spots if s.anchor is not None and (belief.things[s.anchor].color == color) == alike]


def put_standing(clause: Put, bench: Bench) -> Standing:
    belief = bench.belief
    options = {i: allowed(belief, i, clause.spots, clause.pairing) for i in bench.members(clause.things)}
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
        return Standing(Truth.TRUE, facts=tuple(Placement(thing=i, spot=spot) for i, spot in placed.items()))

    waiting, ways = [i for i in options if i not in placed], Ranked()
    bench = replace(
        bench, reserved=tuple(Placement(thing=i, spot=s) for i in waiting[:1] for s in options[i] if s.point)
    )
    for i in waiting:
        for spot in options[i]:
            taken = spot in placed.values()
            if taken and (clause.pairing == "different" or _holds_one(belief, spot)):
                continue
            crowded = clause.pairing == "mismatched" and _crowds(belief, spot, [options[j] for j in waiting if j != i])
            rank = min(crowded, 1) + 2 * (clause.things.count is not None and bench.is_spoken_for(i))
            ways += bench.bring(i, spot, rank, staying=placed if spot.point else ())
    unknown = sum(any(holds(belief, i, spot) is Truth.UNKNOWN for spot in options[i]) for i in waiting)
    truth = Truth.UNKNOWN if len(placed) + unknown >= needed else Truth.FALSE
    standing = bench.standing(truth, ways or [(0, "There are not enough places for them.")])
    return replace(standing, each=clause.things.count is None and clause.pairing in ("any", "matching"))


def arrange_standing(clause: Arrange, bench: Bench) -> Standing:
    belief, placements = bench.belief, clause.placements
    truths = {p: holds(belief, p.thing, p.spot) for p in placements}
    truth = at_least(len(placements) if clause.count is None else clause.count, truths.values())
    if truth is Truth.TRUE:
        return Standing(truth, facts=tuple(p for p in placements if truths[p] is Truth.TRUE))

    astray = {p.thing for p in placements if truths[p] is not Truth.TRUE}
    unsettled = astray | {p.thing for p in placements if any(t.id in astray for t in beneath(belief, p.thing))}
    staying = {p.thing for p in placements} - unsettled
    bench, ways = replace(bench, reserved=tuple(p for p in placements if p.spot.point)), Ranked()
    for p in placements:
        if p.thing in astray and p.spot.anchor not in unsettled:
            ways += bench.bring(p.thing, p.spot, staying=staying)
    return bench.standing(truth, ways)


def _holds_one(belief: Belief, spot: Spot) -> bool:
    return spot.relation == "on" and spot.anchor is not None and not belief.things[spot.anchor].hollow


def _crowds(belief: Belief, spot: Spot, others: Sequence[Sequence[Spot]]) -> int:
    """How many things would have to share a place if one went to the spot, given the spots open to the others."""
    every = dict.fromkeys(s for spots in (*others, [spot]) for s in spots)
    empty = [s for s in every if s.anchor is not None and not load(belief, s.anchor)]
    fits = np.array([s in spots and s != spot for spots in others for s in empty]).reshape(len(others), len(empty))
    return (spot not in empty) + len(others) - int(fits[linear_sum_assignment(fits, maximize=True)].sum())
