"""Where things stood, so that they can be put back."""

import math

from ..perception.belief import Belief
from ..perception.relations import is_inside, support
from ..planning.spot import Spot
from ..planning.vocabulary import FIXED
from .memory import Pose

MOVED = 0.012  # any less may be the noise of perception


def pose(belief: Belief, thing_id: int) -> Pose:
    position = tuple(round(float(value), 4) for value in belief.things[thing_id].position)
    base = support(belief, thing_id)
    spot = (
        None
        if base is None
        else Spot(relation="inside" if is_inside(belief.things[thing_id], base, belief) else "on", anchor=base.id)
    )
    return Pose(thing=thing_id, position=position, support=spot, held=belief.held == thing_id)  # type: ignore


def changes(before: Belief, after: Belief) -> tuple[Pose, ...]:
    """The earlier pose of each thing that has moved."""
    pairs = [
        (pose(before, i), pose(after, i)) for i, t in before.things.items() if i in after.things and t.kind not in FIXED
    ]
    return tuple(
        old
        for old, new in pairs
        if math.dist(old.position, new.position) > MOVED or (old.support, old.held) != (new.support, new.held)
    )
