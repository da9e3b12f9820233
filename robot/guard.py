"""Safety, in one place: every motion that an agent asks of any robot passes through a `Guard`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any, Literal

import numpy as np

from ..errors import BadInput, Unreachable
from ..world.frame import Frame
from .limits import Limits, from_rest_to_rest, segments
from .protocol import Robot, State

FLOWING_SEGMENT = 0.1  # seconds, for a robot that need not come to rest between segments
HALTED = "The arm is halted, and stays so until it is told to resume."
NOBODY = (
    "This robot asks before it moves, and there is nobody to ask, so it has not moved. "
    "Run it from a terminal, or turn the asking off with --no-confirm (in Python, `confirm=False`)."
)

Confirm = Callable[[str], bool] | Literal[False] | None
"""Asks a person a question. False: never ask. None: there is nobody to ask."""
Entry = dict[str, Any]
"""A line of the motion journal."""

_driven: dict[int, object] = {}
"""For the id of each robot that is at work, a token of the `driving` block that has it."""


class Stopped(BaseException):
    """The arm may not move. Like Ctrl-C, it is not caught by a skill's `except Exception`."""

    def __init__(self, reply: str, status: Literal["stopped", "refused"] = "stopped") -> None:
        super().__init__(reply)
        self.status: Literal["stopped", "refused"] = status


class Guard:
    """A `Robot` that keeps another within its description's limits, asks before it moves, and can be stopped.

    `note` is told of each motion before it begins and after it has finished.
    """

    def __init__(self, robot: Robot, confirm: Confirm = None, note: Callable[[Entry], object] | None = None) -> None:
        self.description = robot.description
        self.refusal = ""
        """Why a path of the present step was not followed, if one was not."""
        self._robot, self._note = robot, note or (lambda entry: None)
        self._confirm: Confirm = confirm
        self._limits = Limits(robot.description)
        self._halted = False  # from `stop` until `resume`
        self._busy = False  # within `driving`
        self._cut_short = False  # from `stop` until that piece of work ends, even if `resume` comes sooner
        self._allowed = False  # from `announce` until `end_step`

    # From any thread.

    @property
    def halted(self) -> bool:
        return self._halted

    def stop(self) -> None:
        """Halt within one segment, leaving the fingers as they are, and stay halted."""
        self._halted = self._cut_short = True
        if halt := getattr(self._robot, "halt", None):
            with suppress(Unreachable, OSError):  # an arm that cannot be told stops at the end of its segment
                halt()

    def resume(self) -> None:
        """Allow motion again. What was stopped is not taken up."""
        self._halted, self._cut_short = False, self._cut_short and self._busy

    # From the thread that drives.

    @contextmanager
    def driving(self) -> Iterator[None]:
        """One piece of work, which has the robot to itself. Ctrl-C halts the arm."""
        mine = object()
        if _driven.setdefault(id(self._robot), mine) is not mine:
            raise BadInput("The robot is busy with another command. Wait for that to end, or stop it.")
        try:
            self._busy, self._cut_short, self._allowed = True, False, False
            yield
        except KeyboardInterrupt:
            self.stop()
            raise
        finally:
            self._busy = self._cut_short = False
            del _driven[id(self._robot)]

    def check(self) -> None:
        """Raise `Stopped` if `stop` has been called during this piece of work."""
        if self._cut_short:
            raise Stopped("Stopped.")

    def announce(self, step: str) -> None:
        """Get permission for the motions of one step, which lasts until `end_step`."""
        self._check_free()
        if self._confirm is None and self.description.confirm:
            raise Stopped(NOBODY, "refused")
        if self._confirm and not self._confirm(f"May the arm move: {step}?"):
            self.check()
            raise Stopped(f"Stopped, since this was not allowed: {step}.")
        self._check_free()
        self._allowed, self.refusal = True, ""

    # The robot protocol.

    def capture(self, camera: str) -> Frame:
        with self._watched():
            return self._robot.capture(camera)

    def state(self) -> State:
        with self._watched():
            state = self._robot.state()
            if not np.isfinite([*state.joints, state.opening, state.force]).all():
                raise Unreachable("The robot gave a reading that is not a number.")
            return state

    def follow(self, path: np.ndarray, period: float, force_limit: float) -> bool:
        """A path that is too fast is slowed. One that would pass a limit is not begun, and gives False."""
        self._check_free()
        path, state = np.asarray(path, float), self.state()
        if breach := self._limits.breach(state.joints, path, period):
            self.refusal = breach
            return False
        self._begin("move", path[-1].tolist(), state)
        path = self._limits.paced(state.joints, path, period)
        limit = min(self.description.max_force, force_limit)
        flowing = getattr(self._robot, "flowing", None)
        with self._watched(), flowing() if flowing else nullcontext():
            arrived, start = True, state.joints
            for segment in segments(path, period, FLOWING_SEGMENT if flowing else self.description.segment):
                self._check_free()
                sent = segment if flowing else from_rest_to_rest(start, segment, period)
                arrived, start = self._robot.follow(sent, period, limit), segment[-1]
                if not (arrived := bool(arrived and (flowing or self.state().force <= limit))):
                    break
            self._check_free()
        self._note({"event": "finished"})
        return arrived

    def grip(self, opening: float) -> None:
        self._check_free()
        if not np.isfinite(opening):
            self.refusal = "the fingers' opening must be a number"
            return
        opening = min(max(float(opening), 0.0), self.description.gripper.opening)
        self._begin("grip", opening, self.state())
        with self._watched():
            self._robot.grip(opening)
        self._note({"event": "finished"})

    def end_step(self) -> None:
        self._allowed = False
        self._note({"event": "step ended"})
        with self._watched():
            self._robot.end_step()

    def _check_free(self) -> None:
        self.check()
        if self._halted:
            raise Stopped(HALTED)

    def _begin(self, motion: str, to: Any, state: State) -> None:
        """Get permission if there is none yet, and journal the motion. Outside a step, an agent only goes to rest."""
        if not self._allowed:
            self.announce("to its resting pose")
            if np.abs(self.state().joints - state.joints).max() > 0.02:
                raise Stopped("Stopped, since the arm was moved while it waited for leave.")
        self._note(
            {"event": motion, "to": to, "joints": list(map(float, state.joints)), "opening": float(state.opening)}
        )

    @contextmanager
    def _watched(self) -> Iterator[None]:
        """Any fault of the robot's halts it."""
        try:
            yield
        except OSError as error:
            self.stop()
            raise Unreachable(f"The robot failed: {error}") from error
        except Exception:
            self.stop()
            raise
