"""After a step is cut short: what the hand now holds, and getting it clear before the next look."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ...errors import Unreachable
from ...motion.monitor import between_fingers
from ...robot.guard import Entry
from ...robot.kinematics import yaw_of
from ...robot.protocol import EMPTY_HAND, Robot, State
from ...skills.arm import CAREFUL, Arm
from ...skills.library import SKILLS
from ...skills.pick import carried
from ...skills.place import let_go
from ...world.pose import Pose
from ..context import Context

SQUEEZE = 0.002  # metres: fingers that stop this far short of where they were sent are closed on something
POLLS, POLL_SECONDS = 100, 0.05  # while waiting for the arm to come to a stand


class Interruptions:
    """Follows the guard's entries, so that a stop, an outage or a crash in mid-motion leaves a true belief."""

    def __init__(self, context: Context, stop: Callable[[], object]) -> None:
        self._context, self._stop = context, stop
        self._trail: list[Entry] = []
        """The running step, and those of its motions that the belief does not yet allow for."""
        self._cut_short = False
        """Whether a motion was cut short, and the hand has not yet got clear."""
        self._tethered = False
        """Whether the fingers are closed on a fixed thing, such as a drawer's handle."""

    def note(self, entry: Entry) -> None:
        self._trail = [] if entry["event"] == "step ended" else [*self._trail, entry]

    def belief_is_current(self) -> None:
        """The belief now allows for every motion so far."""
        self._trail = [entry for entry in self._trail if entry["event"] == "step"]

    def restore(self, trail: list[Entry]) -> None:
        """After a crash, from what the journal holds since its last checkpoint."""
        self._trail, self._cut_short = trail, has_motion(trail)

    @contextmanager
    def mended(self, in_place: bool) -> Iterator[None]:
        """Mend the belief after an earlier interruption, and after one of the body.

        Before the body the hand gets clear, unless it is to stay `in_place`.
        """
        context, posed = self._context, self._context.posed
        try:
            if self._cut_short:
                self._catch_up()
            if in_place:
                context.posed = True
            elif self._cut_short:
                _get_clear(context, self._tethered)
                self._trail, self._cut_short, self._tethered = [], False, False
            yield
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt):
                self._stop()
            if has_motion(self._trail):
                self._cut_short = True
                with suppress(Unreachable):
                    self._catch_up()
            raise
        finally:
            if in_place:
                context.posed = posed

    def _catch_up(self) -> None:
        self._tethered, self._trail = _reconcile(self._context, self._trail, self._tethered), []


def has_motion(trail: Sequence[Entry]) -> bool:
    return any("joints" in entry for entry in trail)


def _reconcile(context: Context, trail: Sequence[Entry], tethered: bool) -> bool:
    """Bring the belief up to date with the motions in `trail`, by what the robot's own sensors read after each.

    `tethered` is whether the fingers were closed on a fixed thing before, and the same afterwards is returned.
    """
    arm, belief, now = context.arm, context.belief, _when_still(context.robot)
    entries = [*trail, {"event": "now", "joints": now.joints, "opening": now.opening}]
    readings = [(index, entry) for index, entry in enumerate(entries) if "joints" in entry]
    for (index, motion), (_, after) in pairwise(readings):
        start, end = _pose(arm, motion), _pose(arm, after)
        if belief.held is not None:
            belief = carried(arm, belief, belief.held, start, end)
        took_place = entries[index + 1]["event"] == "finished" or abs(after["opening"] - motion["opening"]) > 5e-4
        if motion["event"] == "grip" and took_place:
            tethered = False
            if after["opening"] < motion["to"] + SQUEEZE:
                belief = replace(belief, held=None)
            elif belief.held is None and (thing := between_fingers(belief, end.row)):
                tethered, arm.taken_at = thing.form.fixed, end
                belief = replace(belief, held=None if tethered else thing.id)
        if after["opening"] <= EMPTY_HAND:
            belief = replace(belief, held=None)
    concerned = [thing for entry in trail for thing in _in_doubt(entry) if thing in belief.things]
    context.belief = arm.located(belief.forgetting(*concerned) if len(readings) > 1 else belief)
    return tethered


def _in_doubt(entry: Entry) -> list[int]:
    """The things of a journalled step whose contents and facts a look alone cannot vouch for, once it is cut short."""
    skill, things = SKILLS.get(entry.get("skill", "")), entry.get("objects", [])
    if skill is None or not skill.repeatable:
        return things
    return things[1:] if skill.sets_down else []


def _get_clear(context: Context, tethered: bool) -> None:
    """Straight up and to rest, with what the hand holds, since skills and looks start from there."""
    arm, held, start = context.arm, context.belief.held, context.arm.pose
    arm.see(context.belief)
    if tethered:
        let_go(arm, start.z + 0.1)
    elif held is None:
        arm.rest()
    else:
        arm.withdraw(min(start.z + 0.15, 0.3), CAREFUL)
        context.belief = carried(arm, context.belief, held, start, arm.pose)
    context.posed = False


def _when_still(robot: Robot) -> State:
    """A real arm or hand may still be finishing what it was last told."""
    last = robot.state()
    for _ in range(POLLS):
        time.sleep(POLL_SECONDS)
        state, last = last, robot.state()
        if np.abs(state.joints - last.joints).max() < 1e-3 and abs(state.opening - last.opening) < 2e-4:
            break
    return last


def _pose(arm: Arm, reading: Entry) -> Pose:
    tool = arm.kinematics.forward(np.array(reading["joints"]))
    return Pose(*tool[:3, 3].tolist(), yaw=yaw_of(tool))
