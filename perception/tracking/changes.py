"""Updates the belief after a look: facts about disturbed things are dropped, and visible bottoms count as seen."""

from collections.abc import Callable, Collection
from dataclasses import replace

import numpy as np

from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import is_inside, is_shut

NUDGED = 0.02  # metres that a thing which the robot left alone may be from where it was
MISPLACED = 0.06  # and a vessel that the robot has just moved, from where it was put


def forget_disturbed(seen: Belief, expected: Belief, untouched: Collection[int]) -> Belief:
    """`seen`, without what was known of things that somebody else has moved, filled or emptied.

    `untouched` are the things that the robot has left alone since the last look. New vessels are unseen.
    """
    changed = set[int]()
    for index, thing in seen.things.items():
        before = expected.things.get(index)
        slack = NUDGED if index in untouched else MISPLACED if thing.hollow else np.inf
        if before is None or before.lost != thing.lost or np.linalg.norm(thing.xy - before.xy) > slack:
            changed.add(index)
    for vessel in (thing for thing in seen.things.values() if thing.hollow and thing.id in expected.things):
        if _contents(seen, vessel, changed) != _contents(expected, expected.things[vessel.id], changed):
            changed.add(vessel.id)
    return seen.forgetting(*sorted(changed))


def mark_bottoms_seen(belief: Belief, shows_bottom: Callable[[Object], bool]) -> Belief:
    """The belief without those of its `unseen` vessels that are open and whose bottom is in view."""

    def unseen(vessel: Object) -> bool:
        return vessel.id == belief.held or is_shut(belief, vessel.id) or not shows_bottom(vessel)

    vessels = (belief.things[index] for index in belief.unseen)
    return replace(belief, unseen=tuple(vessel.id for vessel in vessels if not vessel.lost and unseen(vessel)))


def _contents(belief: Belief, vessel: Object, among: Collection[int]) -> set[int]:
    """Those of the ids that are in the vessel."""
    things = (belief.things[index] for index in among if index in belief.things)
    return {thing.id for thing in things if not thing.lost and is_inside(thing, vessel, belief)}
