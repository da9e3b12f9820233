"""What an "all", a count or a "none" may have missed, where no look can tell: the reply has to say so."""

from collections.abc import Sequence

import numpy as np

from ...perception.recognition.words import ANYTHING, FITS_INSPECTED, POSSIBLE, chance
from ...world.belief import Belief
from ...world.objects import UNRECOGNISED, Object
from ...world.relations import load, support
from ..wording import named
from .descriptions import Description

HEADROOM = 0.025  # metres: something small could lie under what is this far off the table
DISH = 0.006  # metres: a top that is sunk this far below its rim is a dish's
WIDE = 0.1  # metres: a narrower solid with a rim is more likely a can than a covered vessel
FEWEST = 20  # points, by which to tell the height of a floor
SECTORS = 8  # in each of which a rim must be seen


def covers(belief: Belief) -> list[Object]:
    """The things that may lie over others which no look has shown."""
    standing = (t for t in belief.things.values() if not (t.lost or t.form.fixed or t.id == belief.held))
    return [
        thing
        for thing in standing
        if thing.tipped or _is_raised_dish(thing) or thing.bottom > HEADROOM and support(belief, thing.id) is None
    ]


def covered(belief: Belief, vessels: Sequence[int]) -> list[Object]:
    """What lies on those of the vessels that have not been seen into."""
    unseen = [belief.things[i] for i in vessels if i in belief.unseen]
    return [thing for vessel in unseen for thing in load(belief, vessel.id) if thing.position[2] > vessel.top]


def look_alikes(description: Description, things: Sequence[Object]) -> list[Object]:
    """Of things that the description was taken not to fit, those that it still might."""
    if not description.noun or description.noun in ANYTHING:
        return []
    possible = [t for t in things if not t.lost and (not description.colors or t.color in description.colors)]
    odds = {thing: chance(description.noun, thing) for thing in possible}
    return [t for t, own in odds.items() if own < FITS_INSPECTED and (own >= POSSIBLE or t.kind == UNRECOGNISED)]


def caveats(belief: Belief, covering: Sequence[int], doubtful: Sequence[int] = ()) -> list[str]:
    """A sentence on what may lie under those things, and one on the things that may have been mistaken."""
    hidden = f"Something may be hidden under {named(belief, covering, 'or')}, where I cannot look."
    return [hidden] * bool(covering) + [f"I may be wrong about {named(belief, doubtful)}."] * bool(doubtful)


def _is_raised_dish(thing: Object) -> bool:
    """A dish whose floor is well above its seeming underside lies on a vessel that was taken for part of it."""
    width = min(thing.size[:2])
    if width < WIDE and not thing.hollow:
        return False
    offsets, heights = thing.points[:, :2] - thing.xy, thing.points[:, 2]
    middle = heights[np.linalg.norm(offsets, axis=1) < width / 4]
    if len(middle) < FEWEST:
        return False
    low, floor, high = np.quantile(middle, (0.1, 0.5, 0.9))
    rim = offsets[heights > floor + DISH]
    sectors = np.unique((np.arctan2(rim[:, 1], rim[:, 0]) / (2 * np.pi) * SECTORS // 1) % SECTORS)
    return bool(high - low < DISH and floor - thing.bottom > HEADROOM and len(sectors) == SECTORS)
