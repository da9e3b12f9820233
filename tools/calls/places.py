"""The tools that name places, filters and headings."""

from typing import Any

from ...planning.vocabulary import DIRECTIONS, PLACES
from ..registry import builtin
from ..resolving.filters import fits, narrowed
from ..resolving.places import as_point, locate
from ..resolving.things import as_group, definite, existing, find
from ..session import Session
from ..stops import Ask, ToolError
from ..values import Distance, Group, Place, Target, Things
from .things import remaining


@builtin
def inside(session: Session, thing: Things, part: str = "") -> Place:
    """In a vessel. inside(a("bowl")) is any bowl."""
    words = ["container", *(each.kind for each in session.belief.things.values() if each.hollow)]
    things = find(session, thing, "the", kinds=words) if isinstance(thing, str) else as_group(session, thing)
    vessels = tuple(i for i in things.ids if session.belief.things[i].hollow)
    if not vessels and things.words.endswith("one"):  # "the other one" was taken for the kind that is being moved
        kinds = _last_vessels(session) or words
        things = (
            remaining(session, things.words, kinds) if things.rest else find(session, things.words, "the", kinds=kinds)
        )
    elif vessels:
        things = things.model_copy(update={"ids": vessels})
    return Place(relation="inside", things=things, part=part)


@builtin
def on(session: Session, thing: Things, part: str = "") -> Place:
    """On top of it, or on a part of it: "left end", "middle", "top right". On a vessel is in it."""
    if thing == "table":
        return locate(session, part.removesuffix(" end")) if part else table(session)
    return as_point(thing) or Place(relation="on", things=as_group(session, thing), part=part)


@builtin
def near(session: Session, thing: Target) -> Place:
    """Beside it."""
    return _relative(session, "near", thing)


@builtin
def under(session: Session, thing: Things) -> Place:
    """Beneath it. To put a thing there is to put the other on top of it."""
    return Place(relation="under", things=as_group(session, thing))


@builtin
def left_of(session: Session, thing: Target, distance: Distance | None = None) -> Place:
    """To its left. A distance is centimetres between centres."""
    return _relative(session, "left_of", thing, distance)


@builtin
def right_of(session: Session, thing: Target, distance: Distance | None = None) -> Place:
    """To its right."""
    return _relative(session, "right_of", thing, distance)


@builtin
def behind(session: Session, thing: Target, distance: Distance | None = None) -> Place:
    """Towards the top of the picture from it."""
    return _relative(session, "behind", thing, distance)


@builtin
def in_front_of(session: Session, thing: Target, distance: Distance | None = None) -> Place:
    """Towards the bottom of the picture from it."""
    return locate(session, thing) if thing in ("me", "robot") else _relative(session, "in_front_of", thing, distance)


@builtin
def between(session: Session, first: Target, second: Target = None) -> Place:
    """Half way from one to the other."""
    return Place(relation="between", places=tuple(locate(session, end) for end in pair(session, first, second)))


@builtin
def at(session: Session, x: Any, y: float | None = None) -> Place:
    """at("middle"), a side such as "left" or a corner such as "top left"; at(x, y) in metres; at(thing)."""
    if y is None and not isinstance(x, int | float):
        return locate(session, x)
    if y is None or (place := as_point([x, y])) is None:
        raise ToolError(f"at() takes x and y in metres, a thing, or one of: {', '.join(PLACES)}.")
    return place


@builtin
def corners(session: Session) -> list[Place]:
    """The four corners; as a place, any of them."""
    return [locate(session, name) for name, direction in DIRECTIONS.items() if all(direction)]


@builtin
def sides(session: Session) -> list[Place]:
    """The four sides."""
    return [locate(session, name) for name, direction in DIRECTIONS.items() if not all(direction)]


@builtin
def table(session: Session) -> Place:
    """Any free room on the table itself."""
    return Place(relation="table")


@builtin
def there(session: Session) -> Place | list[Place]:
    """Where the last command put things."""
    belief, commands = session.belief, session.memory.commands
    if session.pointed:
        form = belief.things[session.pointed[0]].form
        relation = "inside" if form.hollow else "on" if form.flat_top else "near"
        return Place(relation=relation, things=Group(ids=session.pointed, named=True))
    acts = session.acts or (commands[-1].acts if commands else ())
    places = next((act.places for act in reversed(acts) if act.places and act.verb in ("put", "stack")), ())
    if not session.acts and commands:
        subjects = [belief.things[i] for i in commands[-1].subjects if i in belief.things and i != belief.held]
        places = [
            narrowed(belief, place, subjects) for place in places if any(fits(belief, t, place) for t in subjects)
        ]
        if subjects and (not places or places[0].relation == "table"):
            return Place(relation="near", things=Group(ids=(subjects[-1].id,)))
    if not places:
        return asked_where(session, "Where do you mean?")
    return places[0] if len(places) == 1 else list(places)


@builtin
def outside(session: Session, things: Things) -> Place:
    """A filter: not in or on any of them."""
    return Place(relation="outside", things=as_group(session, things, "all"))


@builtin
def colored_like(session: Session, thing: Things) -> Place:
    """A filter: of the same colour."""
    return Place(relation="colored_like", things=as_group(session, thing))


@builtin
def toward(session: Session, target: Target) -> Place:
    """A direction for move and push."""
    return Place(relation="toward", places=(locate(session, target),))


@builtin
def away_from(session: Session, target: Target) -> Place:
    """A direction for move and push."""
    return Place(relation="away_from", places=(locate(session, target),))


@builtin
def inches(session: Session, n: float) -> float:
    """So many inches, in centimetres."""
    return round(n * 2.54, 3)


def asked_where(session: Session, question: str) -> list[Place]:
    """The user's answer to the question. Raises `Ask` until there is one."""
    key = f"where {len(session.acts)}"
    if isinstance(answer := session.answers.get(key), tuple):
        return list(answer)
    raise Ask(question, key=key)


def pair(session: Session, first: Any, second: Any) -> list[Any]:
    """Two arguments, or the two members of one."""
    if second is not None:
        return [first, second]
    things = existing(as_group(session, first, "all"))
    if (things.n if things.mode == "any" else len(things.ids)) != 2:
        raise Ask("Which two do you mean?")
    return [Group(ids=(i,), named=True) for i in definite(session, things).ids]


def _relative(session: Session, relation: Any, reference: Any, distance: Distance | None = None) -> Place:
    if isinstance(reference, Place) or as_point(reference):
        return Place(relation=relation, places=(locate(session, reference, session.future),), distance=distance)
    return Place(relation=relation, things=as_group(session, reference), distance=distance)


def _last_vessels(session: Session) -> list[str]:
    places = [place for command in session.memory.commands[-1:] for act in command.acts for place in act.places]
    things = [session.belief.things[i] for place in places if place.things for i in place.things.ids]
    return [thing.kind for thing in things if thing.hollow]
