"""After a step is cut short: what the hand now holds, and getting it clear before the next look."""

import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ..motion.monitor import between_fingers
from ..robot.guard import Entry
from ..robot.kinematics import yaw_of
from ..robot.protocol import EMPTY_HAND, Robot
from ..robot.protocol import State as RobotState
from ..skills.arm import CAREFUL, Arm
from ..skills.library import SKILLS
from ..skills.pick import carried
from ..skills.place import let_go
from ..world.belief import Belief
from ..world.pose import Pose
from .state import State

SQUEEZE = 0.002  # metres: fingers that stop this far short of where they were sent are closed on something
FINGERS_MOVED = 5e-4  # metres by which the opening must change for an unfinished grip to count
RELEASE_LIFT = 0.1  # metres that the hand rises after letting go of a fixture
LOAD_LIFT, LOAD_HEIGHT = 0.15, 0.3  # metres: how far a held thing is lifted, and to what height at most
STILL_JOINTS, STILL_FINGERS = 1e-3, 2e-4  # radians and metres between two polls, below which the arm is at rest
POLLS, POLL_SECONDS = 100, 0.05  # while waiting for the arm to come to a stand


class Interruptions:
    """Follows the guard's entries, so that a stop, an outage or a crash in mid-motion leaves a true belief."""

    def __init__(self, arm: Arm, robot: Robot) -> None:
        self._arm, self._robot = arm, robot
        self._trail: list[Entry] = []
        """The running step, and those of its motions that the belief does not yet allow for."""
        self._cut_short = False
        """Whether a motion was cut short, and the hand has not yet got clear."""
        self._on_fixture = False
        """Whether the fingers are closed on a fixed thing, such as a drawer's handle."""

    def note(self, entry: Entry) -> None:
        self._trail = [] if entry["event"] == "step ended" else [*self._trail, entry]

    def belief_is_current(self) -> None:
        """The belief now allows for every motion so far."""
        self._trail = [entry for entry in self._trail if entry["event"] == "step"]

    def restore(self, trail: list[Entry]) -> None:
        """After a crash, from what the journal holds since its last checkpoint."""
        self._trail, self._cut_short = trail, has_motion(trail)

    def get_clear(self, state: State) -> None:
        """Before a turn: allow for an earlier interruption, and lift the hand clear unless it is to stay in place."""
        if not self._cut_short:
            return
        self._catch_up(state)
        if not state.in_place:
            _lift_clear(self._arm, state, self._on_fixture)
            self._trail, self._cut_short, self._on_fixture = [], False, False

    def after_error(self, state: State) -> None:
        """Allow for the motions of a step that an error has cut short."""
        if has_motion(self._trail):
            self._cut_short = True
            self._catch_up(state)

    def _catch_up(self, state: State) -> None:
        now = _when_still(self._robot)
        trail = [*self._trail, {"event": "now", "joints": now.joints, "opening": now.opening}]
        state.belief, self._on_fixture = _reconciled(self._arm, state.belief, trail, self._on_fixture)
        self._trail = []


def has_motion(trail: Sequence[Entry]) -> bool:
    return any("joints" in entry for entry in trail)


def _reconciled(arm: Arm, belief: Belief, entries: Sequence[Entry], on_fixture: bool) -> tuple[Belief, bool]:
    """The belief after the motions in `entries`, by what the robot's own sensors read after each.

    `on_fixture` is whether the fingers were closed on a fixed thing before, and the same afterwards is returned.
    """
    readings = [(index, entry) for index, entry in enumerate(entries) if "joints" in entry]
    for (index, motion), (_, after) in pairwise(readings):
        start, end = _pose(arm, motion), _pose(arm, after)
        if belief.held is not None:
            belief = carried(arm, belief, belief.held, start, end)
        took_place = (
            entries[index + 1]["event"] == "finished" or abs(after["opening"] - motion["opening"]) > FINGERS_MOVED
        )
        if motion["event"] == "grip" and took_place:
            on_fixture = False
            if after["opening"] < motion["to"] + SQUEEZE:
                belief = replace(belief, held=None)
            elif belief.held is None and (thing := between_fingers(belief, end.row)):
                on_fixture, arm.taken_at = thing.form.fixed, end
                belief = replace(belief, held=None if on_fixture else thing.id)
        if after["opening"] <= EMPTY_HAND:
            belief = replace(belief, held=None)
    concerned = [thing for entry in entries for thing in _in_doubt(entry) if thing in belief.things]
    return arm.located(belief.forgetting(*concerned) if len(readings) > 1 else belief), on_fixture


def _in_doubt(entry: Entry) -> list[int]:
    """The things of a journalled step whose contents and facts a look alone cannot vouch for, once it is cut short."""
    skill, things = SKILLS.get(entry.get("skill", "")), entry.get("objects", [])
    if skill is None or not skill.repeatable:
        return things
    return things[1:] if skill.sets_down else []


def _lift_clear(arm: Arm, state: State, on_fixture: bool) -> None:
    """Straight up and to rest, with what the hand holds, since skills and looks start from there."""
    held, start = state.belief.held, arm.pose
    arm.see(state.belief)
    if on_fixture:
        let_go(arm, start.z + RELEASE_LIFT)
    elif held is None:
        arm.rest()
    else:
        arm.withdraw(min(start.z + LOAD_LIFT, LOAD_HEIGHT), CAREFUL)
        state.belief = carried(arm, state.belief, held, start, arm.pose)
    state.hold_pose = False


def _when_still(robot: Robot) -> RobotState:
    """A real arm or hand may still be finishing what it was last told."""
    last = robot.state()
    for _ in range(POLLS):
        time.sleep(POLL_SECONDS)
        state, last = last, robot.state()
        if (
            np.abs(state.joints - last.joints).max() < STILL_JOINTS
            and abs(state.opening - last.opening) < STILL_FINGERS
        ):
            break
    return last


def _pose(arm: Arm, reading: Entry) -> Pose:
    tool = arm.kinematics.forward(np.array(reading["joints"]))
    return Pose(*tool[:3, 3].tolist(), yaw=yaw_of(tool))
