"""What stands on what, and what stays when things are moved. Lengths are in metres."""

from collections.abc import Collection

import numpy as np

from ..world.belief import Belief
from ..world.objects import Object
from ..world.relations import moving_with, support

MIDDLE = (0.1, 0.08)  # how far the middle of the table extends in x and y, as people speak of it


def obstacles(belief: Belief, moving: Collection[int]) -> list[Object]:
    """What stays on the table when these things, and whatever they carry, are gone."""
    gone = {*moving, belief.held} | {thing.id for i in moving for thing in above(belief, i)}
    return [thing for thing in belief.things.values() if thing.id not in gone and not thing.lost]


def beneath(belief: Belief, thing_id: int) -> list[Object]:
    """What the thing stands on or in, what that stands on, and so on down."""
    chain: list[Object] = []
    while (base := support(belief, chain[-1].id if chain else thing_id)) and base not in chain:
        chain.append(base)
    return chain


def above(belief: Belief, thing_id: int) -> list[Object]:
    """Everything that the thing bears, highest first."""
    riders = [] if thing_id == belief.held else [belief.things[i] for i in moving_with(belief, thing_id)[1:]]
    return sorted((t for t in riders if t.id != belief.held and not t.lost), key=lambda thing: -thing.bottom)


def rounded(xy: np.ndarray) -> tuple[float, float]:
    return round(float(xy[0]), 4), round(float(xy[1]), 4)
