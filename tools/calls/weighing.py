"""The tools that go by weight. The robot weighs whatever they need."""

from typing import Literal

from ..registry import builtin
from ..resolving.hidden import fully_seen
from ..resolving.states import weights
from ..resolving.things import as_group, as_thing, singled_out
from ..session import Session
from ..values import Group, Things
from ..wording import distinguished, listed, named, sentence
from .questions import tell
from .things import Count, members, ranked

ALIKE = 0.006  # kilograms: weights closer than this are within the error of weighing


@builtin
def heaviest(session: Session, pool: Things, n: Count = 1) -> Group:
    """The n heaviest."""
    return _extreme(session, pool, n, -1)


@builtin
def lightest(session: Session, pool: Things, n: Count = 1) -> Group:
    """The n lightest."""
    return _extreme(session, pool, n, 1)


@builtin
def by_weight(session: Session, pool: Things, first: Literal["heavy", "light"] = "heavy") -> Group:
    """A list from heaviest to lightest, or from "light" to heavy."""
    keys = _signed_weights(session, pool, -1 if first == "heavy" else 1)
    return Group(ids=tuple(sorted(keys, key=keys.__getitem__)), ordered=True)


@builtin
def weight(session: Session, thing: Things) -> float:
    """In grams."""
    found = as_thing(session, thing)
    grams = round(weights(session, [found])[0] * 1000, 1)
    return tell(session, grams, f"The {found.name} weighs {_about(grams / 1000)}")


def tell_weights(session: Session, things: Things) -> None:
    """What `do("weigh", ...)` does."""
    found = fully_seen(session, singled_out(session, as_group(session, things)))
    keys = _signed_weights(session, found, 1)
    session.topic = tuple(keys)
    words = listed(f"{name} weighs {_about(keys[i])}" for i, name in distinguished(session.belief, list(keys)).items())
    session.say(sentence(words))


def _about(kilos: float) -> str:
    return f"about {max(round(kilos * 200) * 5, 5)} g"


def _signed_weights(session: Session, pool: Things, sign: int) -> dict[int, float]:
    things = members(session, pool)
    if as_group(session, pool, "all").vague:
        things = [thing for thing in things if thing.portable] or things
    return {thing.id: sign * kilos for thing, kilos in zip(things, weights(session, things), strict=True)}


def _extreme(session: Session, pool: Things, n: int, sign: int) -> Group:
    if len(things := members(session, pool)) <= n:
        return ranked(session, Group(ids=tuple(thing.id for thing in things)), lambda thing: thing.id, range(n))
    keys = _signed_weights(session, pool, sign)
    if n > 1:
        return ranked(session, Group(ids=tuple(keys)), lambda thing: keys[thing.id], range(n))
    tied = tuple(i for i, key in keys.items() if key < min(keys.values()) + ALIKE)
    found = Group(ids=tied, mode="the", named=True)
    if len(tied) > 1 and ("heaviest" if sign < 0 else "lightest") in session.reported:
        return tell(session, found, f"{named(session.belief, tied)} weigh about the same")
    return singled_out(session, found)
