"""Where things could lie out of sight, and when a program must wait for a look there."""

from collections.abc import Iterable, Sequence

from ...perception.recognition.nouns import nouns
from ...perception.recognition.words import ANYTHING, matches
from ...planning.goal import CONTENTS, Need
from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import beneath, is_shut
from ...world.truth import Truth
from ..session import Session
from ..stops import Unsure
from ..values import Group, Place
from .caveats import covers
from .filters import fits


def hiding_places(belief: Belief, noun: str, filters: Sequence[Sequence[Place]]) -> tuple[Need, ...]:
    """The vessels not yet seen into where a thing of that name could lie and fit one place of each filter."""
    needs = []
    for vessel in (belief.things[i] for i in belief.unseen if i != belief.held):
        if vessel.lost or not all(any(_admits(belief, vessel, place) for place in places) for places in filters):
            continue
        asked = any(place.relation in ("inside", "on") for places in filters for place in places)
        if could_hold(belief, vessel, noun):
            needs.append(Need(thing=vessel.id, about=CONTENTS, optional=not asked and not is_shut(belief, vessel.id)))
    return tuple(needs)


def covering(belief: Belief, noun: str, filters: Sequence[Sequence[Place]]) -> tuple[int, ...]:
    """Likewise, the things under which it could lie, where no skill can look."""
    able = (thing for thing in covers(belief) if could_hold(belief, thing, noun))
    return tuple(t.id for t in able if all(any(_admits(belief, t, place) for place in places) for places in filters))


def could_hold(belief: Belief, vessel: Object, noun: str) -> bool:
    """Whether such a thing would go in and not stick out. If none is in sight to measure, only a vessel would not."""
    if noun in ANYTHING or len(nouns().senses.get(noun, ())) > 1 and not _is_vessel(noun):
        return True
    seen = [thing for thing in belief.things.values() if matches(noun, thing) is Truth.TRUE]
    if not seen:
        return not _is_vessel(noun)
    room = max(vessel.size[1] * 0.8, vessel.size[2])
    free = [thing for thing in seen if not (thing.hollow or thing.form.fixed)]
    return any(max(thing.size) * 0.8 < room and thing.size[2] < vessel.size[2] + 0.025 for thing in free)


def _is_vessel(noun: str) -> bool:
    return any(nouns().covers(category, noun) for category in ("container", "dish"))


def fully_seen(session: Session, things: Group) -> Group:
    """The group. Raises `Unsure` while more of it could lie out of sight."""
    if things.mode == "all" and (needs := _permitted(session, things.hidden)):
        raise Unsure(needs)
    if things.mode == "all":
        session.rely_on(things)
    return things


def search_hidden(session: Session, needs: Iterable[Need], words: str) -> None:
    """Too few have been found: raise `Unsure` if there is anywhere left to look, one place at a time."""
    if needs := _permitted(session, needs):
        raise Unsure([need.model_copy(update={"search": words or "thing"}) for need in needs])


def _permitted(session: Session, needs: Iterable[Need]) -> list[Need]:
    """What is to be left alone is not opened, and what is in it is not wanted."""
    return [need for need in needs if need.thing not in session.left_alone or not is_shut(session.belief, need.thing)]


def _admits(belief: Belief, vessel: Object, place: Place) -> bool:
    """Whether something in the vessel could be at the place."""
    if place.relation in ("inside", "on") and place.things:
        own = vessel.id in place.things.ids and (place.relation == "inside" or not is_shut(belief, vessel.id))
        return own or any(base.id in place.things.ids for base in beneath(belief, vessel.id))
    return place.relation == "colored_like" or place.relation not in ("table", "under") and fits(belief, vessel, place)
