"""The tools that constrain paths: what to avoid, where to pass, how to turn, how fast to move and when to grip."""

from typing import Annotated, Any, Literal

from pydantic import Field

from ...planning.goal import Face, Grip, Height, KeepAway, PassBy, Slow, Steady
from ...world.relations import BEARINGS
from ...world.spot import Spot
from ..registry import builtin
from ..resolving.places import as_point, locate
from ..resolving.things import as_group, definite, existing
from ..session import Session
from ..values import Group, Place, Target, Things
from .commands import leave

Centimetres = Annotated[float, Field(gt=0, le=100)]
Pace = Annotated[float, Field(ge=1, le=100)]
SLOW = 10  # centimetres a second


@builtin
def keep_away(session: Session, things: Things, cm: Centimetres = 10) -> None:
    """The hand and what it carries stay this far from them. Like the calls below, it holds for the whole command."""
    found = _all(session, things)
    if found.ids:
        blanket = len(found.ids) > 1 and not (found.named and found.mode == "all")
        session.keep(KeepAway(things=found.ids, distance=cm / 100), blanket)
        leave(session, found.model_copy(update={"named": not blanket}))


@builtin
def slow_near(session: Session, things: Things, cm: Centimetres = 10, speed: Pace = SLOW) -> None:
    """Within that distance of them, no faster than speed, in cm a second."""
    if ids := _all(session, things).ids:
        session.keep(Slow(things=ids, distance=cm / 100, speed=speed / 100))


@builtin
def slowly(session: Session, speed: Pace = SLOW) -> None:
    """The same everywhere."""
    session.keep(Slow(speed=speed / 100))


@builtin
def keep_upright(session: Session, things: Things) -> None:
    """They are carried gently, and never tilted."""
    session.keep(Steady(type="keep_upright", things=_all(session, things).ids))


@builtin
def keep_heading(session: Session, things: Things) -> None:
    """They are carried without being turned."""
    session.keep(Steady(type="keep_heading", things=_all(session, things).ids))


@builtin
def pass_by(session: Session, place: Target) -> None:
    """What is carried goes over this thing or place on its way. Several calls are passed in order."""
    session.keep(PassBy(spot=_spot(session, place)))


@builtin
def stay_below(session: Session, cm: Centimetres) -> None:
    """What is carried is lifted no higher above the table."""
    session.keep(Height(type="stay_below", height=cm / 100))


@builtin
def stay_above(session: Session, cm: Centimetres) -> None:
    """What is carried goes sideways no lower above the table."""
    session.keep(Height(type="stay_above", height=cm / 100))


@builtin
def face_over(
    session: Session, place: Target, degrees: Annotated[float, Field(ge=-120, le=120)], cm: Centimetres = 10
) -> None:
    """While it travels over there, the hand is turned this far anticlockwise from how it rests."""
    session.keep(Face(spot=_spot(session, place), distance=cm / 100, degrees=degrees))


@builtin
def grip_over(session: Session, place: Target, fingers: Literal["open", "closed"], cm: Centimetres = 10) -> None:
    """While it travels over there, the fingers are so. Only during move_gripper does that drop what is held."""
    session.keep(Grip(spot=_spot(session, place), distance=cm / 100, closed=fingers == "closed"))


def _all(session: Session, things: Any) -> Group:
    """All that fit, with no question asked. One that was spoken of must be there, or it could not be heeded."""
    found = as_group(session, things, "all")
    return existing(found) if found.named or not isinstance(things, Group) else found


def _spot(session: Session, value: Any) -> Spot:
    """Tied to its thing, if it has one, so that it follows when that is moved."""
    place = (
        value if isinstance(value, Place) else as_point(value) or Place(relation="on", things=as_group(session, value))
    )
    if place.things and place.distance is None and place.relation in (*BEARINGS, "at", "on", "inside", "near"):
        relation: Any = place.relation if place.relation in BEARINGS else "on"
        return Spot(relation=relation, anchor=definite(session, place.things).ids[0])
    return Spot(relation="at", point=locate(session, place).point)
