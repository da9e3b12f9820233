"""Execution monitoring: tracks the load and the scene while the arm moves, and checks the constraints."""

from collections.abc import Callable, Collection
from dataclasses import replace

import numpy as np

from ..planning.goal import Constraint, KeepAway, Slow, Steady
from ..robot.description import Gripper
from ..robot.protocol import EMPTY_HAND
from ..world.belief import Belief
from ..world.objects import Object
from ..world.relations import moving_with, outside
from .free_space.outlines import located
from .value_maps import ValueMaps

SQUEEZE = 0.003  # a change in the fingers' opening that takes hold of something, or lets it go
GRIPPED = 0.02  # how near to the tool point a thing must be, to be what the fingers have closed on
MOVED = 0.012  # how far a thing must be from where it was, to count as moved
BODY_EXCESS = 0.008  # by how much the cylinders of the hand may stand out from the hand itself


class ExecutionMonitor:
    """Keeps the belief current during a step. A `hand` is a pose (x, y, z, yaw, tilt); `opening` is in metres."""

    def __init__(self, gripper: Gripper) -> None:
        self.constraints: tuple[Constraint, ...] = ()
        self.look: Callable[[Belief], Belief] | None = None
        """Corrects a belief by what can be seen from where the arm is. Used on the way, under constraints."""
        self.targets: Collection[int] = ()
        """The things that the step acts on. It is aborted if one of them moves before the hand gets there."""
        self.trouble = ""
        """Why a motion of this step was refused or aborted."""
        self.broken = ""
        """Says, in words, which constraint may have been violated. Empty if none."""
        self.belief, self.load = Belief(), None
        self._gripper, self._hand, self._opening = gripper, np.zeros(5), 0.0
        self._moved: dict[int, Object] = {}
        """The things that glances have found elsewhere since the last full look."""
        self._travelled: list[tuple[np.ndarray, ValueMaps, np.ndarray]] = []

    def begin(self) -> None:
        """Start a new command."""
        self.constraints, self.broken, self._travelled = (), "", []

    def maps(self, free_move: bool = False) -> ValueMaps:
        return ValueMaps(self._gripper, self.belief, self.constraints, self._hand, self.load, free_move)

    def see(self, belief: Belief, hand: np.ndarray, opening: float) -> None:
        """Update from a full observation, and check the path since the last one."""
        self._moved = {}
        self.expect(belief, belief.held, hand, opening)
        self._check_path()

    def expect(self, belief: Belief, load: int | None, hand: np.ndarray, opening: float) -> None:
        """Adopt a skill's belief and load. Things that `glance` has since found elsewhere keep their new places."""
        self.belief, self.load, self._hand, self._opening = self.updated(belief), load, hand, opening

    def updated(self, belief: Belief) -> Belief:
        """The belief, with the things that `glance` has found elsewhere at their new places."""
        if not self._moved:
            return belief
        return replace(belief, things=belief.things | self._moved).forgetting(*self._moved)

    def track_load(self, hand: np.ndarray, opening: float) -> None:
        """Move the load with the hand, and detect a grasp or a release from the fingers' opening."""
        if self.load is not None:
            self.belief = moved_with_hand(self.belief, self.load, self._hand, hand)
            if opening <= EMPTY_HAND:
                self._note_drop(self.belief.things[self.load])
            if not EMPTY_HAND < opening < self._opening + SQUEEZE:
                self.belief, self.load = replace(self.belief, held=None), None
        elif EMPTY_HAND < opening < self._opening - SQUEEZE:
            thing = between_fingers(self.belief, hand)
            if thing and not thing.form.fixed and _distance(thing, hand) < GRIPPED:
                self.load = thing.id
        self._hand, self._opening = hand, opening

    def record(self, poses: np.ndarray, maps: ValueMaps, speeds: np.ndarray) -> None:
        """Keep a stretch of the hand's path with its speed limits, to be checked at the next look."""
        self._travelled.append((poses, maps, speeds))

    def glance(self) -> bool:
        """Look, and say whether anything has moved. If that is one of the step's things, `trouble` says so."""
        if not (self.constraints and self.look):
            return False
        expected = replace(self.belief, held=self.load)
        own = [] if self.load is None else moving_with(self.belief, self.load)
        seen = self.look(expected).things
        moved = {i: seen[i] for i, old in expected.things.items() if i not in own and _differs(old, seen.get(i, old))}
        self._moved |= moved
        self.belief = replace(self.belief, things=self.belief.things | moved)
        constraining = {i for zone in self._zones() for i in zone.things}
        for thing in moved.values():
            if thing.id in self.targets or thing.lost and thing.id in constraining:
                self.trouble = self.trouble or f"the {thing.name} moved"
        self._check_path()
        return bool(moved)

    def _zones(self) -> list[KeepAway | Slow]:
        return [each for each in self.constraints if isinstance(each, KeepAway | Slow)]

    def _note_drop(self, thing: Object) -> None:
        self.belief = self.belief.with_thing(replace(thing, lost=True))
        if any(isinstance(each, Steady) and thing.id in each.things for each in self.constraints):
            self.broken = self.broken or f"The {thing.name} slipped out of the hand, so I did not keep it steady."

    def _check_path(self) -> None:
        """Check the hand's path since the last look against where things now prove to be.

        When they moved is not known, so a constraint that may have been broken counts as broken.
        """
        now, zones = self.maps().obstacles, self._zones()
        for poses, maps, speeds in self._travelled:
            for zone in zones:
                columns = np.isin(now.ids, zone.things) & np.isin(now.ids, maps.obstacles.ids)
                distances = now.distances(maps.body, poses, np.where(columns, zone.distance, -np.inf))
                distances = distances[speeds > zone.speed] if isinstance(zone, Slow) else distances
                if distances.min(initial=np.inf) < zone.distance - BODY_EXCESS:
                    name = self.belief.things[int(now.ids[distances.min(axis=0).argmin()])].name
                    what = "gone too fast" if isinstance(zone, Slow) else "come"
                    self.broken = self.broken or f"I may have {what} within {zone.distance * 100:g} cm of the {name}."
        if not any(self.belief.things[i].lost for zone in zones for i in zone.things):
            self._travelled = []


def moved_with_hand(belief: Belief, thing: int, start: np.ndarray, end: np.ndarray) -> Belief:
    """The belief after the thing, with what is on or in it, has followed the hand from `start` to `end`."""
    moved = {i: belief.things[i].moved(start[:3], end[:3], end[3] - start[3]) for i in moving_with(belief, thing)}
    return replace(belief, things=belief.things | moved)


def between_fingers(belief: Belief, hand: np.ndarray) -> Object | None:
    """The solid that the tool point is in, or the vessel whose wall it is at, or else the nearest."""
    return min(located(belief), key=lambda thing: _distance(thing, hand), default=None)


def _distance(thing: Object, hand: np.ndarray) -> float:
    beside = float(outside(thing, hand[:2]))
    return (abs(beside) if thing.hollow else max(beside, 0)) + max(thing.bottom - hand[2], hand[2] - thing.top, 0)


def _differs(old: Object, new: Object) -> bool:
    return old.lost != new.lost or bool(np.linalg.norm(old.xy - new.xy) > MOVED)
