"""The tools that state goals. Each binds its arguments into an `Act`, and hands that to `tools/goals/`."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import Field

from ...motion.free_space.outlines import radius
from ...planning.goal import Pairing
from ...planning.parts import is_unsteady
from ...world.objects import Object
from ..goals.clauses import restate, state_goal
from ..goals.shapes import Shape
from ..registry import builtin
from ..resolving.places import destinations, is_place, locate, with_target
from ..resolving.things import as_group, definite, located, movable, singled_out, spared
from ..session import Session
from ..stops import Refuse
from ..values import Act, Distance, Group, Place, Target, Things, Where
from ..verbs.by_part import PICK_BY_PART
from ..wording import group_words
from .places import asked_where, pair

Direction = Annotated[Any, "direction"]


@builtin
def put(session: Session, things: Things, place: Where = None, pairing: Pairing = "any") -> None:
    """A list of places means any of them. pairing is by colour, or each in a different place, or all in the same."""
    if isinstance(things, list) and pairing == "any" and any(isinstance(t, Group) and t.mode == "any" for t in things):
        for part in things:
            put(session, part, place)
        return
    subjects = as_group(session, things, "the" if pairing in ("any", "matching", "mismatched") else "all")
    if place is None:
        subjects = singled_out(session, located(session, movable(session.belief, subjects)))
        session.topic = subjects.ids
        place = asked_where(session, f"Where should I put {group_words(session.belief, subjects)}?")
    state_goal(session, Act(verb="put", things=subjects, places=destinations(session, place), pairing=pairing))


@builtin
def pick(session: Session, thing: Things, part: str = "") -> None:
    """Ends with the thing in the hand, held by the part if one is named: "handle"."""
    things = as_group(session, thing)
    by_part = Act(verb="use", skill=PICK_BY_PART.name, things=things, part=part)
    state_goal(session, by_part if part else Act(verb="pick", things=things))


@builtin
def move(session: Session, things: Things, direction: Direction, distance: Distance | None = None) -> None:
    """Carry each from where it is, by 10 cm unless told: "left", "top right", toward(...) or away_from(...)."""
    act = with_target(session, Act(verb="move", things=as_group(session, things), distance=distance), direction)
    state_goal(session, act)


@builtin
def push(
    session: Session, things: Things, direction: Direction, distance: Distance | str | None = None, tool: Things = None
) -> None:
    """Slide along the table, in a direction (10 cm unless told) or to a place; with the finger tips or a tool."""
    if isinstance(distance, str) and distance not in ("little", "lot"):  # the tool, written in the distance's place
        distance, tool = None, distance
    other = None if tool is None else definite(session, as_group(session, tool))
    act = Act(verb="push", things=as_group(session, things), distance=distance, other=other)
    state_goal(session, with_target(session, act, direction))


@builtin
def turn(session: Session, things: Things, degrees: float = 90) -> None:
    """Clockwise is negative."""
    state_goal(session, Act(verb="turn", things=as_group(session, things), degrees=degrees))


@builtin
def stack(session: Session, things: Things, place: Where = None) -> None:
    """A list is bottom first; a group goes in any order."""
    places = () if place is None else destinations(session, place)
    things = _in_order(session, things, lambda thing: (is_unsteady(thing), -radius(thing)))
    group = _several(session, things)
    if isinstance(things, list) and group.named and 0 < len(group.ids) < len(things):
        raise Refuse(f"That stack has {len(things)} places, and I have only {group_words(session.belief, group)}.")
    state_goal(session, Act(verb="stack", things=group, places=places))


@builtin
def unstack(session: Session, things: Things) -> None:
    """Each ends on the table."""
    state_goal(session, Act(verb="unstack", things=_several(session, things)))


@builtin
def swap(session: Session, first: Things, second: Things = None) -> None:
    """They change places."""
    state_goal(session, Act(verb="swap", things=as_group(session, pair(session, first, second))))


@builtin
def gather(session: Session, things: Things) -> None:
    """Close together."""
    state_goal(session, Act(verb="gather", things=_several(session, things)))


@builtin
def arrange(
    session: Session,
    things: Things,
    shape: Shape,
    place: Where = None,
    size: Annotated[float, Field(gt=0)] | Literal["big", "small"] | None = None,
    angle: float = 0,
) -> None:
    """A list keeps its order, from the left. size is centimetres across. Round a thing: place=at(thing)."""
    places = () if place is None else destinations(session, place) if is_place(place) else (locate(session, place),)
    things = _in_order(session, things, lambda thing: thing.position[0])
    act = Act(
        verb="arrange", things=_several(session, things), places=places[:1], shape=shape, size=size, degrees=angle
    )
    state_goal(session, act)


@builtin
def move_gripper(session: Session, target: Target, distance: Distance | None = None) -> None:
    """Above a thing or place, in a direction ("up" and "down" too; 10 cm unless told), or "home"."""
    act = Act(verb="move_gripper", distance=distance)
    state_goal(session, act if target == "home" else with_target(session, act, target))


@builtin
def leave(session: Session, things: Things) -> None:
    """They are not to be touched, and drop out of every() and a()."""
    left = spared(session, things)
    if left.ids:
        session.leaving.append(left.model_copy(update={"named": left.named or len(left.ids) == 1}))
        restate(session)
    else:
        session.missing = left.missing


@builtin
def say(session: Session, text: Any) -> None:
    """Add to the reply."""
    text = text.name if isinstance(text, Object | Place) else text
    session.say(group_words(session.belief, text) if isinstance(text, Group) else str(text))


def _several(session: Session, things: Any) -> Group:
    """A command that needs several things takes a bare description to mean all that fit."""
    return as_group(session, things, "all" if isinstance(things, str) else "the")


def _in_order(session: Session, things: Any, key: Callable[[Object], Any]) -> Any:
    """A list that singles out some things keeps their places: each group beside them is sorted, and leaves them out."""

    def is_unordered(item: Any) -> bool:
        return isinstance(item, Group) and item.mode == "all" and not item.named and not item.ordered

    if not isinstance(things, list) or len({is_unordered(item) for item in things}) < 2:
        return things
    items, singled = list(things), set[int]()
    for index, item in enumerate(items):
        if not is_unordered(item) and (part := as_group(session, item)).ids:
            fresh = tuple(i for i in part.ids if i not in singled) or part.ids
            chosen = definite(session, part.model_copy(update={"ids": fresh}))
            items[index] = chosen.model_copy(update={"ordered": True})
            singled.update(chosen.ids)

    def lined_up(group: Group) -> Group:
        members = (session.future.things[i] for i in movable(session.belief, group).ids if i not in singled)
        return group.model_copy(update={"ids": tuple(t.id for t in sorted(members, key=key)), "ordered": True})

    return [lined_up(item) if is_unordered(item) else item for item in items]
