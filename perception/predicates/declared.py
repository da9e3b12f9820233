"""The built-in predicates that the cameras settle."""

from ...world.belief import Belief
from ...world.objects import Object
from ...world.predicates import Predicate, contains, register
from ...world.relations import AJAR, is_inside, is_shut, moving_with
from ...world.truth import Truth
from ..recognition.words import matches

CONTENTS = ("marbles", "ball", "block")
PLAINLY_OPEN = 0.03  # metres: a drawer that is ajar by less is open unless it looks shut


def applies(predicate: Predicate, thing: Object) -> bool:
    """Whether its question can be asked of the thing, which may be of one of its kinds."""
    fits = not predicate.kinds or any(matches(words, thing) is not Truth.FALSE for words in predicate.kinds)
    return bool(predicate.question) and fits and (predicate.view != "inside" or thing.hollow)


def contents(belief: Belief, vessel: int) -> list[Object]:
    """What is known to be in it, highest first."""
    riders = (
        [] if vessel == belief.held else [belief.things[i] for i in moving_with(belief, vessel)[1:] if i != belief.held]
    )
    inside = (thing for thing in riders if not thing.lost and is_inside(thing, belief.things[vessel], belief))
    return sorted(inside, key=lambda thing: -thing.bottom)


def _empty(belief: Belief, vessel: int) -> Truth:
    """False if something is known to be in the vessel. Otherwise the vision model decides, as depth may miss things."""
    return Truth.FALSE if contents(belief, vessel) else Truth.UNKNOWN


def _seen_bare(belief: Belief, vessel: int) -> Truth:
    """True if its bottom has been seen with nothing on it, and the vision model does not lean the other way."""
    fact = belief.facts.get(("empty", vessel))
    seen = belief.things[vessel].hollow and vessel not in belief.unseen
    return Truth.TRUE if seen and (fact is None or (fact.probability or 0) > 0.5) else Truth.UNKNOWN


def _open(belief: Belief, thing_id: int) -> Truth:
    thing = belief.things[thing_id]
    if thing.form.slides:
        return Truth.UNKNOWN if AJAR < thing.opening < PLAINLY_OPEN else Truth.of(thing.opening > AJAR)
    return Truth.of(not is_shut(belief, thing_id)) if thing.hollow else Truth.UNKNOWN


VISUAL = register(
    Predicate(
        "empty",
        "Is the {thing} empty, with nothing at all in it?",
        "inside",
        by_part=False,
        holds=_empty,
        presumed=_seen_bare,
        settled_by="contents",
        opposites=("full", "filled", "nonempty"),
    ),
    *map(contains, CONTENTS),
    Predicate(
        "open",
        "Is the {thing} open?",
        holds=_open,
        presumed=lambda belief, thing: Truth.TRUE if belief.things[thing].form.slides else Truth.UNKNOWN,
        opposites=("closed", "shut"),
    ),
    Predicate("dirty", "Is the {thing} dirty, with stains or smears on it?", "top", by_part=True, opposites=("clean",)),
    Predicate(
        "marked", "Does the {thing} have a mark drawn or stuck on it?", "top", by_part=True, opposites=("unmarked",)
    ),
)
