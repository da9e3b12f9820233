"""How a tower stands, and what goes on it next."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from ..perception.belief import Belief
from ..perception.relations import holds, support
from ..planning.goal import Placement, Stack
from ..planning.spot import TABLE, Spot
from ..planning.truth import Truth
from .handling import Bench, Ranked
from .room import UNSTEADY, beneath, radius
from .wants import Standing

WIDER = 1.3  # a thing this much wider than another goes beneath it, where the order is free


def stack_standing(clause: Stack, bench: Bench) -> Standing:
    belief, members = bench.belief, bench.members(clause.things)
    height = clause.things.count or len(members)
    towers = [_tower(belief, i, members) for i in members if _may_be_bottom(belief, i, members, clause.spots)]
    for tower in towers:
        if len(tower) >= height and (not clause.ordered or tower == members):
            return Standing(Truth.TRUE, facts=_facts(belief, tower, clause.spots))

    def following(tower: Sequence[int]) -> list[int]:
        rest = [i for i in members if i not in tower]
        if clause.ordered:
            return rest[:1]
        steady = [i for i in rest if belief.things[i].kind not in UNSTEADY]
        if not steady or clause.things.count:
            return rest if len(tower) == height - 1 else steady
        widest = max(radius(belief.things[i]) for i in steady)
        return [i for i in steady if radius(belief.things[i]) * WIDER > widest]

    sound = []
    for tower in towers:
        length = next((k for k, i in enumerate(tower) if i not in following(tower[:k])), len(tower))
        if length and (clause.ordered or clause.spots or support(belief, tower[0]) is None):
            sound.append(tower[:length])

    tallest, ways = max(map(len, sound), default=0), Ranked()
    if bottoms := [Placement(thing=members[0], spot=spot) for spot in clause.spots if spot.point]:
        bench = replace(bench, reserved=tuple(bottoms))
    for tower in sound:
        if len(tower) == tallest:
            top = Spot(relation="on", anchor=tower[-1])
            ways += [way for i in following(tower) for way in bench.bring(i, top, bench.is_spoken_for(i))]
    if not sound:
        ways += [way for i in following([]) for spot in clause.spots or [TABLE] for way in bench.bring(i, spot)]
    return bench.standing(Truth.UNKNOWN if any(belief.things[i].lost for i in members) else Truth.FALSE, ways)


def _may_be_bottom(belief: Belief, thing: int, members: Sequence[int], spots: Sequence[Spot]) -> bool:
    if thing == belief.held or belief.things[thing].lost or any(t.id in members for t in beneath(belief, thing)):
        return False
    return not spots or any(holds(belief, thing, spot) is Truth.TRUE for spot in spots)


def _tower(belief: Belief, bottom: int, members: Sequence[int]) -> list[int]:
    upper = {base.id: i for i in members if not belief.things[i].lost and (base := support(belief, i))}
    tower = [bottom]
    while tower[-1] in upper and upper[tower[-1]] not in tower:
        tower.append(upper[tower[-1]])
    return tower


def _facts(belief: Belief, tower: Sequence[int], spots: Sequence[Spot]) -> tuple[Placement, ...]:
    base = [Placement(thing=tower[0], spot=s) for s in spots if holds(belief, tower[0], s) is Truth.TRUE][:1]
    return *base, *(Placement(thing=up, spot=Spot(relation="on", anchor=down)) for down, up in pairwise(tower))
