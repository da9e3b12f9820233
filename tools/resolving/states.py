"""Whether a thing is empty, open, dirty or heavy: true, false or unknown, and what would settle it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from ...perception.predicates.declared import applies
from ...planning.goal import WEIGHT, Need
from ...world.belief import Belief
from ...world.objects import Object
from ...world.predicates import Predicate, meaning, register
from ...world.truth import Truth
from ..session import Session
from ..stops import Refuse, Unsure
from ..wording import indefinite

HEAVY = 0.15  # kilograms, for a thing with no unlike one to compare with
UNLIKE = 1.3  # weights within this ratio are not told apart by "heavy" and "light"

Verdict = Truth | Need
"""Never `Truth.UNKNOWN`: what is unknown comes as the need to find out."""


def verdicts(session: Session, state: str, things: Sequence[Object], belief: Belief) -> list[Verdict]:
    """For each thing. Heavy and light are relative to the others."""
    predicate, denied = meaning(state)
    if predicate.settled_by == WEIGHT:
        belief = replace(belief, weights=dict(zip((t.id for t in things), weights(session, things), strict=True)))
    found = [_verdict(session, belief, predicate, thing) for thing in things]
    return [~each if denied and isinstance(each, Truth) else each for each in found]


def weights(session: Session, things: Sequence[Object]) -> list[float]:
    """In kilograms. Raises `Unsure` until all have been weighed."""
    known = session.belief.weights
    if needs := [Need(thing=thing.id, about=WEIGHT) for thing in things if thing.id not in known]:
        raise Unsure(needs)
    return [known[thing.id] for thing in things]


def _verdict(session: Session, belief: Belief, predicate: Predicate, thing: Object) -> Verdict:
    if (truth := predicate.holds(belief, thing.id)) is not Truth.UNKNOWN:
        return truth
    key = predicate.name, thing.id
    session.consulted.add(key)
    for truth in (belief.truth(*key), predicate.presumed(belief, thing.id)):
        if truth is not Truth.UNKNOWN:
            return truth
    if predicate.settled_by and key not in belief.facts:
        if not applies(predicate, thing):
            raise Refuse(f"I cannot tell whether {indefinite(thing.kind)} is {predicate.name}.")
        return Need(thing=thing.id, about=predicate.settled_by)
    return Need(thing=thing.id, about=predicate.name)


def _heavy(belief: Belief, thing: int) -> Truth:
    """Among the things that have been weighed, it is above the widest step from one weight to the next."""
    steps = pairwise(sorted(max(kilos, 0.005) for kilos in belief.weights.values()))
    light, heavy = max(steps, key=lambda step: step[1] / step[0], default=(1, 1))
    return Truth.of(belief.weights[thing] > ((light + heavy) / 2 if heavy > UNLIKE * light + 0.005 else HEAVY))


register(Predicate("heavy", holds=_heavy, settled_by=WEIGHT, opposites=("light", "lightweight")))
