"""Resolves descriptions, and whatever else a program passes as things, to groups of track ids."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, Literal, get_args

from ...motion.free_space.outlines import within
from ...perception.recognition.words import ANYTHING, matches
from ...planning.goal import CONTENTS, Need, Newcomers
from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import above, support
from ...world.spot import TABLE, Relation, Spot
from ...world.truth import Truth
from ..session import Session
from ..stops import Ask, Refuse, ToolError, Unsure
from ..values import Group, Place
from ..wording import distinguished, indefinite, inventory, listed, place_words
from .caveats import caveats, look_alikes
from .descriptions import Description, parse
from .filters import best_fits, fits
from .hidden import covering, fully_seen, hiding_places, search_hidden
from .naming import likeliest, settled
from .states import verdicts

Mode = Literal["all", "any", "the"]
FINGER_ROOM = 0.035  # metres by which a vessel must be narrower than another to be set down in it
GRASP = 0.07  # metres: a solid thing that is wider than this every way is a poor choice


def find(
    session: Session,
    what: Any,
    mode: Mode,
    filters: Sequence[Any] = (),
    but: Any = None,
    kinds: Collection[str] = (),
    n: int = 1,
) -> Group:
    """The things that fit. `what` is a description or a pool; `kinds` says what "one" is to mean.

    Raises `Unsure` if that depends on an unknown fact, or if fewer than `n` are in sight and more could be hidden.
    """
    belief = session.belief
    if wrong := [f for f in filters if not all(isinstance(place, Place) for place in _as_list(f))]:
        raise ToolError(f"A filter is a place, outside(...) or colored_like(...), not {_type_in_words(wrong[0])}.")
    if isinstance(what, str):
        description, things = _described(session, what, kinds)
        places = [_as_list(each) for each in filters]
        hidden, covers = hiding_places(belief, description.noun, places), covering(belief, description.noun, places)
    else:
        source = as_group(session, what, "all")
        description = Description(source.words or "thing", "")
        things, hidden, covers = [belief.things[i] for i in source.ids], source.hidden, source.covers
    excepted = () if but is None else spared(session, but).ids
    things = [thing for thing in things if thing.id not in excepted]
    if isinstance(what, str):
        things = _recognised(session, description, things, filters, mode, n)

    of_its_sort = bool(things) and description.noun != ""
    things, unknown = _in_states(session, things, description, filters)
    found = _filtered(belief, things, filters, mode)
    if any(place.relation == "under" for each in filters for place in _as_list(each)):
        unknown += [Need(thing=t.id, about=CONTENTS) for t in things if t.id in belief.unseen and t not in found]
    if mode == "all" and unknown:
        raise Unsure(unknown)
    if mode != "all" and len(found) < n:
        search_hidden(session, unknown or hidden, description.words)
    later = found  # those that will fit once the goals so far are met
    if filters and session.future is not belief:
        later = _filtered(session.future, [session.future.things[t.id] for t in things], filters, mode)
    now, found = found, found or later
    if not found and (solids := _solids_looked_in(belief, filters)):
        raise Refuse(f"I cannot see what is in the {solids[0].name}.")
    if mode != "all":
        found = [thing for thing in found if not thing.lost] or found
    vague = description.noun in ANYTHING and not kinds and not description.narrowed
    if mode == "the":
        found = description.foremost([thing for thing in found if thing.portable or not vague] or found)

    ids, later_ids = (tuple(sorted(thing.id for thing in each)) for each in (found, later))
    words = description.words.removesuffix("one") + "thing" if description.noun == "one" else description.words
    where = "".join(f" {place_words(belief, _as_list(f)[0])}" for f in filters if _as_list(f))
    complete = mode == "all" or len(ids) < n  # whether it matters that there are no more
    rest = [thing for thing in belief.things.values() if complete and thing.id not in (*ids, *excepted)]
    doubtful = tuple(thing.id for thing in _filtered(belief, look_alikes(description, rest), filters, "all"))
    if not ids:
        missing = _missing(belief, description, f"other {words}" if excepted and not things else words, where)
        session.missing = " ".join([missing, *caveats(belief, covers or (), doubtful)])
    return Group(
        ids=ids,
        mode="all" if mode == "the" and len(ids) < 2 else mode,
        n=n,
        words=description.words,
        where=where,
        newcomers=_newcomers(belief, description, found, vague, filters, excepted) if mode == "all" else None,
        vague=vague and mode != "the",
        named=mode == "the",
        later=None if later is now else later_ids,
        within=_vessel(belief, filters) if but is None else None,
        hidden=hidden if mode == "all" else (),
        covers=covers if complete and not (_is_in_vessel(filters) and not covers) else None,
        doubtful=doubtful,
        vacuous=not ids and of_its_sort and (bool(description.states) or mode == "all" and bool(filters)),
        missing="" if ids else session.missing,
    )


def as_group(session: Session, value: Any, bare: Mode = "the") -> Group:
    """Whatever stands for things, as one group. `bare` is what a bare description means."""
    if isinstance(value, Group):
        return value
    if isinstance(value, Object):
        return Group(ids=(value.id,), named=True)
    if isinstance(value, str):
        return find(session, value, bare)
    if not isinstance(value, list):
        raise ToolError(
            f'Expected things: a description such as "red block", a group or a list; not {_type_in_words(value)}.'
        )
    if len(value) == 1:
        return as_group(session, value[0], bare)
    ids: list[int] = []
    parts = [fully_seen(session, item) if isinstance(item, Group) else as_group(session, item, bare) for item in value]
    for part in parts:
        if not part.ids:
            search_hidden(session, part.hidden, part.words)
        if part.ids or bare != "all" and part.named:
            fresh = tuple(i for i in part.ids if i not in ids) or part.ids
            ids += [i for i in definite(session, part.model_copy(update={"ids": fresh})).ids if i not in ids]
    ordered = all(part.ordered or part.mode != "all" or len(part.ids) < 2 for part in parts)
    missing = "" if ids else next((part.missing for part in parts), "There is nothing that fits.")
    return Group(ids=tuple(ids), ordered=ordered, named=all(part.named for part in parts), missing=missing)


def spared(session: Session, value: Any) -> Group:
    """The things that are to be left out or left alone. The session notes each description that fits nothing."""
    described = (find(session, each, "all") for each in _as_list(value) if isinstance(each, str))
    session.unfound += [things.missing for things in described if not things.ids and not things.vacuous]
    return as_group(session, value, "all")


def singled_out(session: Session, things: Group) -> Group:
    """If the user meant one of several, the one. Raises `Ask` until they have said which."""
    if things.mode != "the":
        return things
    if len(things.ids) == 1:
        return things.model_copy(update={"mode": "all"})
    key = f"{things.words} {things.ids}"
    if isinstance(answer := session.answers.get(key), Group):
        return singled_out(session, answer.model_copy(update={"named": True, "newcomers": None}))
    if pointed := tuple(i for i in session.memory.pointed if i in things.ids):
        session.pointed = ()
        return Group(ids=pointed, named=True)
    choices = distinguished(session.belief, things.ids)
    kinds = {session.belief.things[i].kind for i in things.ids}
    noun = kinds.pop() if len(kinds) == 1 else "one"
    raise Ask(f"Which {noun}: {listed(choices.values(), 'or')}?", tuple(choices), key)


def definite(session: Session, things: Group) -> Group:
    """Particular things: none missing, none to ask about and none left to choose."""
    things = singled_out(session, located(session, things))
    if things.mode != "any":
        return things
    chosen = handiest(session, movable(session.belief, things).ids)[: things.n]
    return Group(ids=tuple(chosen), words=things.words)


def located(session: Session, things: Group) -> Group:
    """At least one of them, sought out of sight if need be."""
    if not things.ids:
        search_hidden(session, things.hidden, things.words)
        session.rely_on(things)
    return existing(things)


def existing(things: Group) -> Group:
    """The group. Raises `Refuse` if too few things were found for it."""
    if not things.ids:
        raise Refuse(things.missing or "There is nothing that fits.")
    if things.mode == "any" and len(things.ids) < things.n:
        raise Refuse(f"I need {things.n} of those, and have only {len(things.ids)} to choose from.")
    return things


def as_thing(session: Session, value: Any) -> Object:
    """Exactly one thing, as it will be once the goals so far are met."""
    things = definite(session, as_group(session, value))
    things = definite(session, things.model_copy(update={"mode": "the"}))
    return session.future.things[things.ids[0]]


def movable(belief: Belief, things: Group, to: Sequence[Place] = ()) -> Group:
    """As something to move, "everything" leaves out fixtures, and vessels unless they fit where it is going."""
    there = [
        belief.things[i]
        for place in to
        if place.relation in ("inside", "on") and place.things
        for i in place.things.ids
    ]
    room = min((min(each.size[:2]) * each.hollow for each in there), default=0) - FINGER_ROOM

    def is_meant(thing: Object) -> bool:
        return thing.portable or thing.hollow and not thing.form.fixed and max(thing.size[:2]) < room

    ids = tuple(i for i in things.ids if not things.vague or is_meant(belief.things[i]))
    return things.model_copy(update={"ids": ids or things.ids})


def handiest(session: Session, ids: Sequence[int]) -> list[int]:
    """Best first, for when a choice cannot wait for the learned chances."""
    belief, used = session.future, {i for act in session.acts for i in act.things.ids} | session.goal.untouchable

    def awkwardness(i: int) -> tuple[float, ...]:
        thing = belief.things[i]
        hard = not within(thing.xy) or not thing.hollow and min(thing.size[:2]) > GRASP
        return thing.lost, i in used, i != belief.held, hard, len(above(belief, i)), bool(support(belief, i))

    return sorted(ids, key=awkwardness)


def _solids_looked_in(belief: Belief, filters: Sequence[Any]) -> list[Object]:
    """The things that a filter looks inside, if none of them is a vessel."""
    places = [place for each in filters for place in _as_list(each) if place.relation == "inside"]
    anchors = [belief.things[i] for place in places if place.things for i in place.things.ids]
    return [] if any(thing.hollow for thing in anchors) else anchors


def _described(session: Session, text: str, kinds: Collection[str]) -> tuple[Description, list[Object]]:
    """The parsed text and what fits it. "One" means the things just asked about, or else the kind last spoken of."""
    belief, pending = session.belief, session.memory.pending
    things = list(belief.things.values())
    description = parse(text, things, answering=pending is not None)
    if pending and not kinds and (session.answering or description.noun == "one"):
        offered = description.candidates([belief.things[i] for i in pending.choices if i in belief.things])
        if offered:
            return replace(
                description, noun="thing" if description.noun == "one" else description.noun, narrowed=True
            ), offered
    if description.noun == "one":
        spoken = kinds or {belief.things[i].kind for i in session.topic or session.memory.topic if i in belief.things}
        akin = [thing for thing in things if any(matches(words, thing) is Truth.TRUE for words in spoken)]
        if akin := description.candidates(akin):
            return replace(description, noun="thing", narrowed=True), akin
    return description, description.candidates(things)


def _recognised(
    session: Session, description: Description, things: list[Object], filters: Sequence[Any], mode: Mode, n: int
) -> list[Object]:
    """Those of its candidates that the description is known to fit. Only those at the filters' places are examined."""
    there = _filtered(session.belief, things, filters, "all")
    wanted = None if mode == "all" or description.size or description.states else n
    known = settled(session, description, there, wanted)
    known = likeliest(description, known) if mode == "the" and not description.size else known
    return description.sized([t for t in things if t in known or t not in there and not description.is_in_doubt(t)])


def _in_states(
    session: Session, things: list[Object], description: Description, filters: Sequence[Any]
) -> tuple[list[Object], list[Need]]:
    """Those known to be as described, and what is unknown of the rest. The filters rule things out first."""
    unknown: list[Need] = []
    if description.states:
        places = [each for each in filters if all(place.relation != "under" for place in _as_list(each))]
        things = _filtered(session.belief, [thing for thing in things if not thing.lost], places, "all")
        if description.noun == "thing" and not description.narrowed and {"heavy", "light"} & set(description.states):
            things = [thing for thing in things if thing.portable]
    for state in description.states:
        found = verdicts(session, state, things, session.belief)
        unknown += [each for each in found if isinstance(each, Need)]
        things = [thing for thing, each in zip(things, found, strict=True) if each is Truth.TRUE]
    return things, unknown


def _filtered(belief: Belief, things: list[Object], filters: Sequence[Any], mode: Mode) -> list[Object]:
    for each in filters:
        if mode == "the" and isinstance(each, Place):
            things = best_fits(belief, things, each)
        else:
            things = [thing for thing in things if any(fits(belief, thing, place) for place in _as_list(each))]
    return things


def _newcomers(
    belief: Belief,
    description: Description,
    found: list[Object],
    vague: bool,
    filters: Sequence[Any],
    excepted: Sequence[int],
) -> Newcomers | None:
    """Things found later join "every cup", but not where the description compares sizes or needs a state.

    Whatever is put in the bowl meanwhile joins "everything in the bowl", even if it had been seen elsewhere.
    """
    places = _as_list(filters[0]) if len(filters) == 1 else []
    spots = tuple(spot for place in places for spot in _spots(belief, place))
    if filters and not spots:
        return None
    known = tuple(belief.things)
    if spots and all(spot.relation in ("inside", "on") for spot in spots):
        known = (*excepted, *(thing.id for thing in _filtered(belief, list(belief.things.values()), filters, "all")))
    if not description.noun or description.size or description.states or description.shapes or description.looks:
        return None
    kinds = sorted({thing.kind for thing in found}) if description.narrowed else [description.noun]
    if len(description.colors) > 1:
        return None
    color = next(iter(description.colors), None)
    return Newcomers(kinds=tuple(kinds), color=color, portable=vague, known=known, spots=spots)


def _spots(belief: Belief, place: Place) -> list[Spot]:
    """The filter as spots that a later look can check. None for a vessel that need not be seen into."""
    if place.relation == "table":
        return [TABLE]
    if place.things is None or place.relation == "at" or place.relation not in get_args(Relation):
        return []
    anchors = (i for i in place.things.ids if i not in belief.unseen or place.relation not in ("inside", "on"))
    return [Spot.model_validate({"relation": place.relation, "anchor": i}) for i in anchors]


def _vessel(belief: Belief, filters: Sequence[Any]) -> int | None:
    match filters:
        case [Place(relation="inside", things=Group(ids=(vessel,)))] if belief.things[vessel].hollow:
            return vessel
    return None


def _is_in_vessel(filters: Sequence[Any]) -> bool:
    return any(all(place.relation in ("inside", "on") for place in _as_list(each)) for each in filters)


def _missing(belief: Belief, description: Description, words: str, where: str) -> str:
    kin = [
        thing for thing in belief.things.values() if description.noun and matches(description.noun, thing) is Truth.TRUE
    ]
    seen = inventory(kin or belief.things.values())
    return f"I do not see {indefinite(words)}{where}. I see {seen}."


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _type_in_words(value: Any) -> str:
    if isinstance(value, Place):
        return "a place"
    return "a thing" if isinstance(value, Object | Group) else repr(value)[:60]
