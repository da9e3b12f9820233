"""Whether a thing is empty, open, dirty or heavy: true, false or unknown, and what would settle it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from ..perception.relations import AJAR, is_inside, is_shut
from ..planning.goal import CONTENTS, WEIGHT, Need
from ..world.belief import Belief
from ..world.objects import Object
from ..world.truth import Truth
from .room import above
from .stops import Refuse, Unsure
from .wording import indefinite

if TYPE_CHECKING:
    from .session import Session

OPPOSITES = {"full": "empty", "nonempty": "empty", "closed": "open", "shut": "open", "clean": "dirty"}
OPPOSITES |= {"unmarked": "marked", "filled": "empty", "lightweight": "heavy", "light": "heavy"}
HEAVY = 0.15  # kilograms, for a thing with no unlike one to compare with
UNLIKE = 1.3  # weights within this ratio are not told apart by "heavy" and "light"
PLAINLY_OPEN = 0.03  # metres: a drawer that is ajar by less is open only if it looks it

Verdict = Truth | Need
"""Never `Truth.UNKNOWN`: what is unknown comes as the need to find out."""


def verdicts(session: "Session", state: str, things: Sequence[Object], belief: Belief) -> list[Verdict]:
    """For each thing. Heavy and light are relative to the others."""
    name = OPPOSITES.get(state, state)
    if name == "heavy":
        kilos = weights(session, things)
        threshold = _heavy_threshold(kilos)
        found: list[Verdict] = [Truth.of(each > threshold) for each in kilos]
    else:
        found = [_SPECIAL.get(name, _seen)(session, belief, name, thing) for thing in things]
    return [~each if name != state and isinstance(each, Truth) else each for each in found]


def weights(session: "Session", things: Sequence[Object]) -> list[float]:
    """In kilograms. Raises `Unsure` until all have been weighed."""
    known = session.belief.weights
    if needs := [Need(thing=thing.id, about=WEIGHT) for thing in things if thing.id not in known]:
        raise Unsure(needs)
    return [known[thing.id] for thing in things]


def contents(belief: Belief, vessel: int) -> list[Object]:
    """What is known to be in it."""
    return [thing for thing in above(belief, vessel) if is_inside(thing, belief.things[vessel], belief)]


def _seen(session: "Session", belief: Belief, name: str, thing: Object) -> Verdict:
    """As the vision model has it."""
    session.consulted.add((name, thing.id))
    truth = belief.truth(name, thing.id)
    return Need(thing=thing.id, about=name) if truth is Truth.UNKNOWN else truth


def _empty(session: "Session", belief: Belief, name: str, thing: Object) -> Verdict:
    """Depth finds things and the vision model sees what depth misses. Either can say that something is there."""
    if not thing.hollow:
        raise Refuse(f"I cannot tell whether {indefinite(thing.kind)} is empty.")
    if contents(belief, thing.id):
        return Truth.FALSE
    seen, fact = _seen(session, belief, name, thing), belief.facts.get((name, thing.id))
    if isinstance(seen, Truth):
        return seen
    if fact is None:
        return Need(thing=thing.id, about=CONTENTS) if thing.id in belief.unseen else Truth.TRUE
    return Truth.TRUE if thing.id not in belief.unseen and (fact.probability or 0) > 0.5 else seen


def _open(session: "Session", belief: Belief, name: str, thing: Object) -> Verdict:
    """By geometry where that is plain, and otherwise by the vision model."""
    if thing.form.slides and not AJAR < thing.opening < PLAINLY_OPEN:
        return Truth.of(thing.opening > AJAR)
    if not thing.form.slides and thing.hollow:
        return Truth.of(not is_shut(belief, thing.id))
    seen = _seen(session, belief, name, thing)
    return Truth.TRUE if thing.form.slides and isinstance(seen, Need) else seen


def _heavy_threshold(kilos: Sequence[float]) -> float:
    """The weight between light and heavy: at the widest step from one to the next."""
    light, heavy = max(pairwise(sorted(max(k, 0.005) for k in kilos)), key=lambda p: p[1] / p[0], default=(1, 1))
    return (light + heavy) / 2 if heavy > UNLIKE * light + 0.005 else HEAVY


_SPECIAL = {"empty": _empty, "open": _open}
