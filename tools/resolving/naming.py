"""What is done when words may or may not fit a thing: look at it closely and, if that does not settle it, ask."""

from collections.abc import Sequence

from ...perception.recognition.words import ANYTHING, FITS_INSPECTED, chance, is_loosely
from ...planning.goal import NAME, Need
from ...world.belief import Belief
from ...world.objects import Object
from ..session import Session
from ..stops import Ask, Unsure
from ..values import Group
from ..wording import indefinite, whereabouts
from .descriptions import Description

WORTH_UNCOVERING = 0.001  # the least chance, from the part of a thing that shows, with which the rest is looked at
CLEAR_LEAD = 5  # "the" singles out a thing whose odds are so many times those of any other


def settled(session: Session, description: Description, things: Sequence[Object], wanted: int | None) -> list[Object]:
    """Those of the candidates that the noun is known to fit. With `wanted` of them sure, doubt about more is moot.

    Raises `Unsure` while a closer look could help, and after that `Ask`.
    """
    keys = {thing.id: f"{description.noun}? {thing.id}" for thing in things}
    told = {i: bool(answer.ids) for i, key in keys.items() if isinstance(answer := session.answers.get(key), Group)}
    sure = [thing for thing in things if told.get(thing.id, not description.is_in_doubt(thing))]
    doubtful = [thing for thing in things if thing not in sure and thing.id not in told and not thing.lost]
    if wanted and not sure and not doubtful and (covered := _covered(session.belief, description)):
        raise Unsure([Need(thing=covered.id, about=NAME, optional=True)])
    if not doubtful or wanted is not None and len(sure) >= wanted:
        return sure
    doubtful.sort(key=lambda thing: -chance(description.noun, thing))
    if unseen := [thing for thing in doubtful if not thing.inspected and thing.id != session.belief.held]:
        raise Unsure(Need(thing=thing.id, about=NAME, optional=True) for thing in (unseen[:1] if wanted else unseen))
    best = doubtful[0]
    question = f"Is the {best.color} thing {whereabouts(session.belief, best)} {indefinite(description.noun)}?"
    raise Ask(question, key=keys[best.id], proposed=best.id)


def _covered(belief: Belief, description: Description) -> Object | None:
    """The likeliest of the things that may be what is sought, though the part of them that shows is not like it."""
    things = [thing for thing in belief.things.values() if thing.occluded and not (thing.inspected or thing.lost)]
    chances = {thing: chance(description.noun, thing) for thing in things if description.noun not in ANYTHING}
    return max(
        (thing for thing, each in chances.items() if WORTH_UNCOVERING < each < FITS_INSPECTED),
        key=lambda thing: chances[thing],
        default=None,
    )


def likeliest(description: Description, things: Sequence[Object]) -> list[Object]:
    """Less those that the noun fits clearly worse than another, unless they too are all but sure."""
    chances = [1.0 if is_loosely(description.noun, thing) else chance(description.noun, thing) for thing in things]
    best = max(chances, default=0)
    return [
        thing
        for thing, own in zip(things, chances, strict=True)
        if own > 0.95 or own * (1 - best) * CLEAR_LEAD >= best * (1 - own)
    ]
