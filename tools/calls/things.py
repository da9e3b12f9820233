"""The tools that find things."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from ...planning.vocabulary import DIRECTIONS
from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import beneath
from ..goals.clauses import restate
from ..registry import builtin
from ..resolving.descriptions import bulk, height
from ..resolving.hidden import fully_seen
from ..resolving.places import locate
from ..resolving.things import as_group, definite, find, located, singled_out
from ..session import Session
from ..stops import Ask, Refuse, ToolError
from ..values import Act, Group, Place, Target, Things, Where
from ..wording import counted, lost_sight

Count = Annotated[int, Field(ge=1)]
LEVEL = 0.015  # metres: tops closer in height than this are equally high
PLUMB = 0.025  # metres: things whose centres are this close, seen from above, are one tower


@builtin
def the(session: Session, description: Things, *filters: Where, but: Things = None) -> Group:
    """The one thing that fits "[size] [colour] noun". If several do, the robot asks which."""
    return singled_out(session, find(session, description, "the", filters, but))


@builtin
def a(session: Session, description: Things, *filters: Where, n: Count = 1, but: Things = None) -> Group:
    """Any n that fit; the robot chooses."""
    things = find(session, description, "any", filters, but, n=n)
    return definite(session, things) if session.eager and things.ids else things


@builtin
def every(session: Session, description: Things, *filters: Where, but: Things = None) -> Group:
    """All that fit. A filter is a place, outside(things) or colored_like(thing)."""
    things = find(session, description, "all", filters, but)
    return fully_seen(session, things) if session.counting else things


@builtin
def closest(session: Session, pool: Things, to: Target, n: Count = 1, rank: Count = 1) -> Any:
    """By distance to a thing, a place, "me" or "robot". The pool may be corners() or sides()."""
    return _by_distance(session, pool, to, n, rank, 1)


@builtin
def farthest(session: Session, pool: Things, to: Target, n: Count = 1, rank: Count = 1) -> Any:
    """The opposite of closest. rank=2 is the second farthest."""
    return _by_distance(session, pool, to, n, rank, -1)


@builtin
def biggest(session: Session, pool: Things, n: Count = 1) -> Group:
    """The n biggest."""
    return ranked(session, pool, lambda thing: -bulk(thing), range(n))


@builtin
def smallest(session: Session, pool: Things, n: Count = 1) -> Group:
    """The n smallest."""
    return ranked(session, pool, bulk, range(n))


@builtin
def tallest(session: Session, pool: Things, n: Count = 1) -> Group:
    """The n tallest."""
    return ranked(session, pool, lambda thing: -height(thing), range(n))


@builtin
def shortest(session: Session, pool: Things, n: Count = 1) -> Group:
    """The n shortest."""
    return ranked(session, pool, height, range(n))


@builtin
def highest(session: Session, pool: Things) -> Group:
    """The top one of the tallest pile, counting what this program has built so far."""
    ids = [thing.id for thing in members(session, pool)]
    now, later = (_tops(belief, ids) for belief in (session.belief, session.future))
    if _storey(session.future, later[0]) > _storey(session.belief, now[0]):
        now = later
        _fix_order(session, later)
    return singled_out(session, Group(ids=now, mode="the", named=True))


@builtin
def lowest(session: Session, pool: Things) -> Group:
    """The bottom one of a pile."""
    bearing = {base.id for i in session.belief.things for base in beneath(session.belief, i)}
    return ranked(session, pool, lambda thing: (thing.id not in bearing, thing.bottom), [0])


@builtin
def nth(session: Session, pool: Things, k: Count | list[Count], side: str) -> Group:
    """The kth counted from "left", "right", "top" or "bottom". k may be a list."""
    side = {"front": "bottom", "back": "top"}.get(side, side)
    if side not in DIRECTIONS:
        raise ToolError(f"nth(): unknown side {side!r}. Choose from: {', '.join(DIRECTIONS)}.")
    ranks, (x, y) = [each - 1 for each in (k if isinstance(k, list) else [k])], DIRECTIONS[side]
    if not x and _is_tower(members(session, pool)):
        return ranked(session, pool, lambda thing: -y * thing.bottom, ranks)
    return ranked(session, pool, lambda thing: -thing.xy @ (x, y), ranks)


@builtin
def middle(session: Session, pool: Things) -> Group:
    """The middle one of a row or a pile."""
    row = _row(session, pool)
    return singled_out(session, Group(ids=row[(len(row) - 1) // 2 : len(row) // 2 + 1], mode="the", named=True))


@builtin
def ends(session: Session, pool: Things) -> Group:
    """The two at the ends of a row. the(ends(...)) asks which."""
    row = _row(session, pool)
    return Group(ids=tuple(sorted({row[0], row[-1]})), named=True)


@builtin
def by_size(session: Session, pool: Things, first: Literal["big", "small"] = "big") -> Group:
    """A list from biggest to smallest, or from "small" to big."""
    ranks = range(len(members(session, pool)))
    row = ranked(session, pool, lambda thing: bulk(thing) * (-1 if first == "big" else 1), ranks)
    return row.model_copy(update={"ordered": True, "named": False, "vague": as_group(session, pool, "all").vague})


@builtin
def it(session: Session) -> Group:
    """What was last handled or spoken of: "it", "that", "them"."""
    belief = session.belief
    if session.passed_over:
        return session.passed_over
    if session.acts and session.acts[-1].things.ids:
        return session.acts[-1].things
    session.pointed = ()
    spoken = session.topic or session.memory.pointed or session.memory.topic
    ids = spoken or (() if belief.held is None else (belief.held,))
    if ids := tuple(i for i in ids if i in belief.things):
        return Group(ids=ids, named=True)
    return the(session, "thing")


@builtin
def others(session: Session, description: str = "one") -> Group:
    """All that fit, less those handled by the last command or earlier in this program."""
    return remaining(session, description)


@builtin
def held(session: Session) -> Group:
    """What is in the hand."""
    if session.future.held is None:
        session.missing = "I am not holding anything."
        return Group(ids=(), words="thing in my hand", missing=session.missing)
    return Group(ids=(session.future.held,), named=True)


def remaining(session: Session, description: str, kinds: Sequence[str] = ()) -> Group:
    """What `others` gives. `kinds` says what "one" is to mean."""
    spoken = {*session.topic, *(i for things in session.leaving for i in things.ids)}
    acts: Sequence[Act] = session.acts
    if not acts and not spoken:
        last = session.memory.commands[-1:]
        spoken, acts = set(session.memory.topic), [act for command in last for act in command.acts]
    spoken |= {i for act in acts if act.things.mode != "any" for i in act.things.ids}
    spoken |= {p.things.ids[0] for act in acts for p in act.places if p.things and len(p.things.ids) == 1}
    things = find(session, description, "all", but=Group(ids=tuple(spoken)), kinds=kinds)
    if description == "one" and not kinds and (last := acts[-1].things if acts else None) and last.number == 1:
        alike = find(session, last.words, "all").ids if last.words and not last.vague else ()
        if len(alike) == 2 and (partner := tuple(i for i in alike if i in things.ids)):  # the other of a pair
            things = Group(ids=partner, words=last.words)
    return things.model_copy(update={"rest": True})


def members(session: Session, pool: Any) -> list[Object]:
    """The things of a pool to choose from, less any that are lost."""
    things = located(session, as_group(session, pool, "all"))
    found = [session.belief.things[i] for i in things.ids]
    if all(thing.lost for thing in found):
        raise Refuse(lost_sight(found[0]))
    return [thing for thing in found if not thing.lost]


def _row(session: Session, pool: Any) -> tuple[int, ...]:
    """In order along the line that fits their positions best."""
    things = members(session, pool)
    points = np.array([thing.position for thing in things])
    axis = np.linalg.svd(points - points.mean(axis=0))[2][0]
    return tuple(thing.id for thing in sorted(things, key=lambda thing: axis @ thing.position))


def _storey(belief: Belief, thing_id: int) -> int:
    """How many solid things it is piled on."""
    return sum(not base.hollow for base in beneath(belief, thing_id))


def _tops(belief: Belief, ids: Sequence[int]) -> tuple[int, ...]:
    """Those that reach highest, of the piled ones if there are any. What is in the hand is on no pile."""
    standing = [i for i in ids if i != belief.held] or ids
    tops = {i: belief.things[i].top for i in [i for i in standing if _storey(belief, i)] or standing}
    return tuple(i for i, top in tops.items() if top > max(tops.values()) - LEVEL)


def _fix_order(session: Session, tops: Sequence[int]) -> None:
    """A tower that could go up in any order must go up as foreseen, once the program refers to its top."""
    for top in tops:
        tower = [*(base.id for base in reversed(beneath(session.future, top))), top]
        for k, act in enumerate(session.acts):
            ids = tuple(i for i in tower if i in act.things.ids)
            if act.verb in ("stack", "put") and len(ids) == act.things.number:
                session.acts[k] = act.model_copy(update={"things": Group(ids=ids, ordered=True)})
    restate(session)


def ranked(session: Session, pool: Any, key: Callable[[Object], Any], ranks: Sequence[int]) -> Group:
    """The things at these ranks, counted from 0, when the pool is sorted by the key."""
    things = sorted(members(session, pool), key=key)
    if not ranks or max(ranks) >= len(things):
        raise Refuse(
            f"I see only {counted(len(things), as_group(session, pool, 'all').words or 'thing')} to choose from."
        )
    return Group(ids=tuple(things[k].id for k in ranks), named=True)


def _by_distance(session: Session, pool: Any, to: Any, n: int, rank: int, sign: int) -> Any:
    origin = locate(session, to)
    ranks = range(rank - 1, rank - 1 + n)

    def far(xy: np.ndarray) -> float:
        return sign * float(np.linalg.norm(xy - origin.point))

    if isinstance(pool, list) and pool and all(isinstance(place, Place) for place in pool):
        places = sorted(pool, key=lambda place: far(np.array(locate(session, place).point)))[ranks.start : ranks.stop]
        if not places:
            raise Refuse(f"There are only {len(pool)} such places.")
        return places[0] if n == 1 else places
    things = located(session, as_group(session, pool, "all"))
    ids = tuple(i for i in things.ids if not (origin.things and i in origin.things.ids))
    if not ids:
        raise Ask("Closest to what?" if sign > 0 else "Farthest from what?")
    return ranked(session, things.model_copy(update={"ids": ids}), lambda thing: far(thing.xy), ranks)


def _is_tower(things: Sequence[Object]) -> bool:
    return bool(np.ptp([thing.xy for thing in things], axis=0).max() < PLUMB)
