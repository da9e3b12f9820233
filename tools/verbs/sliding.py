"""Where to send a thing that is slid along the table with a tool."""

from collections.abc import Sequence

import numpy as np

from ...planning.parts import middle_of
from ...world.objects import Object
from ...world.relations import support
from ...world.spot import Spot
from ..resolving.places import spots_for
from ..session import Session
from ..stops import Refuse
from ..values import Place

SWEPT = 0.04  # metres: how near to a point the middle of what is swept or pulled there must end


def check_on_table(session: Session, thing: Object, verb: str) -> None:
    """Raise `Refuse` unless the thing stands free on the table itself."""
    if thing.form.fixed:
        raise Refuse(f"The {thing.name} is fixed to the table, so I cannot {verb} it.")
    if base := support(session.future, thing.id):
        raise Refuse(f"I can {verb} things only along the table, not off the {base.name}.")


def nearest_spot(session: Session, places: Sequence[Place], thing: Object) -> Spot | None:
    """The spot nearest to the thing among those of the places. None if there are no places."""
    belief, spots = session.future, []
    for place in places:
        if place.things and place.relation in ("inside", "on"):
            if vessel := next((belief.things[i] for i in place.things.ids if belief.things[i].hollow), None):
                raise Refuse(f"I cannot get things over the edge of the {vessel.name} that way, only next to it.")
            place = place.model_copy(update={"relation": "near"})
        spots += map(widened, spots_for(session, place, [thing]))

    def way(spot: Spot) -> float:
        return float(np.linalg.norm(thing.xy - middle_of(belief, spot)))

    return min(spots, key=way, default=None)


def widened(spot: Spot) -> Spot:
    """A point with the tolerance that sliding a thing there needs."""
    return Spot(relation="at", point=spot.point, tolerance=max(spot.tolerance, SWEPT)) if spot.point else spot
