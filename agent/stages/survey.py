"""Before an "all", a count or a "none": a glance at those parts of the table that no camera shows from rest."""

import numpy as np
from scipy.spatial import KDTree

from ...perception.cameras.calibration import over_table
from ...perception.cameras.coverage import CELL, out_of_view
from ...perception.cameras.foreground import LOWEST
from ...planning.goal import NAME, Need
from ...world.frame import Frame
from ...world.pose import Pose
from ..context import Context
from ..notes import note_look
from ..state import State, Update
from .interpret import interpret
from .observe import perceive

SHIFTS = np.arange(0.05, 0.35, 0.025)  # metres from rest, towards what is out of view
FEWEST = 30  # pixels: any fewer that stand out from the table are noise


def survey(context: Context, state: State) -> Update:
    """Once in a turn, before work begins. The program is read again if something turns up."""
    reading, known = state.reading, state.belief.things
    if not (reading and reading.exhaustive and context.method.belief and state.belief.frames):
        return {}
    if state.surveyed or state.handled is not None:
        return {}
    state.surveyed = True
    free = (
        state.belief.held is None and not (state.hold_pose or state.in_place) and not context.robot.description.confirm
    )
    if free and len(state.unviewed):
        _glance(context, state)
    found = tuple(Need(thing=i, about=NAME) for i in state.belief.things if i not in known)
    with state.assuming({"unsure": found}):
        return interpret(context, state) if found else {}


def _glance(context: Context, state: State) -> None:
    """Take the hand's camera there and back. Only a frame that shows something there is worked on."""
    arm, cameras = context.arm, context.robot.description.cameras
    if (camera := next((name for name, each in cameras.items() if each.on_hand), None)) is None:
        return
    start = arm.pose
    arm.rest()
    frame = state.belief.frames[camera] if arm.pose == start else context.robot.capture(camera)
    if (pose := _viewpoint(context, state, frame)) and arm.move(pose):
        frame = context.robot.capture(camera)
        if _shows_something(frame, state.unviewed):
            perceive(context, state)
            note_look(context, state)
        state.unviewed = out_of_view(state.unviewed, [frame])
    arm.move(arm.home)
    state.belief = arm.located(state.belief)


def _viewpoint(context: Context, state: State, frame: Frame) -> Pose | None:
    """The nearest level shift of the hand that brings the most of what is out of view into its camera's frame."""
    here, blind = context.arm.pose, state.unviewed
    way = blind.mean(axis=0) - here.point[:2]
    shifts = SHIFTS[:, None] * way / max(float(np.linalg.norm(way)), CELL)
    shifts = shifts[context.arm.reachable(np.array([here.shifted(shift).row for shift in shifts]))]
    best = min(shifts, key=lambda shift: len(out_of_view(blind - shift, [frame])), default=None)
    return None if best is None else here.shifted(best)


def _shows_something(frame: Frame, xy: np.ndarray) -> bool:
    """Whether anything stands on the table by those points."""
    raised = frame.points[(frame.depth > 0) & (frame.points[..., 2] > LOWEST)]
    distances = KDTree(xy).query(raised[over_table(raised), :2], distance_upper_bound=CELL)[0]
    return bool(np.isfinite(distances).sum() >= FEWEST)
