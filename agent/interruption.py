"""After a step is cut short: what the hand now holds, and getting it clear before the next look."""

import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ..planning.vocabulary import FIXED
from ..robot.guard import Entry
from ..robot.kinematics import yaw_of
from ..robot.protocol import EMPTY_HAND, Robot, State
from ..skills.arm import CAREFUL, Arm, Pose
from ..skills.pick import carried
from ..skills.place import let_go
from ..skills.watch import between_fingers
from .context import Context

SQUEEZE = 0.002  # fingers that stop this far short of where they were sent are closed on something
PATIENCE = 100


def reconcile(context: Context, trail: Sequence[Entry], tethered: bool) -> bool:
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
                tethered, arm.taken_at = thing.kind in FIXED, end
                belief = replace(belief, held=None if tethered else thing.id)
        if after["opening"] <= EMPTY_HAND:
            belief = replace(belief, held=None)
    concerned = [thing for entry in trail for thing in entry.get("objects", ()) if thing in belief.things]
    context.belief = arm.located(belief.forgetting(*concerned) if len(readings) > 1 else belief)
    return tethered


def get_clear(context: Context, tethered: bool) -> None:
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
    for _ in range(PATIENCE):
        time.sleep(0.05)
        state, last = last, robot.state()
        if np.abs(state.joints - last.joints).max() < 1e-3 and abs(state.opening - last.opening) < 2e-4:
            break
    return last


def _pose(arm: Arm, reading: Entry) -> Pose:
    tool = arm.kinematics.forward(np.array(reading["joints"]))
    return Pose(*tool[:3, 3].tolist(), yaw=yaw_of(tool))
