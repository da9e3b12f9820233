"""Runs each node of the graph safely: one turn at a time, stoppable, journalled, timed, and told to the listeners."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ..errors import BadInput, Unreachable
from ..models.recorded import Budget, OverBudget
from ..robot.guard import Entry, Guard, Stopped
from ..skills.arm import Arm
from .checkpoints.journal import Journal
from .events import Listener
from .interruption import Interruptions
from .state import Decisions, State, Update, values_of

NOT_RESUMABLE = (
    "The arm may have moved since this checkpoint, so the turn cannot go on from it. "
    "Give the command again, or make the agent with `journal=` and call `carry_on()`."
)


class Supervisor:
    """`calls` is the log to which the models add, and `budget` their limit. Both start anew with each turn."""

    def __init__(
        self, guard: Guard, arm: Arm, journal: Journal | None, calls: list[dict[str, Any]], budget: Budget
    ) -> None:
        self.latest = State()
        """The running node's state, or else the last one's: for `Agent.belief`, and for the next turn to follow."""
        self.listeners: list[Listener] = []
        self.journal, self.interruptions = journal, Interruptions(arm, guard)
        self._guard, self._arm, self._calls, self._budget = guard, arm, calls, budget
        self._started = 0.0
        self._driver: int | None = None
        """The thread that has the robot."""

    @property
    def seconds(self) -> float:
        """Since the turn began."""
        return time.perf_counter() - self._started

    @property
    def is_driving(self) -> bool:
        """Whether this thread has the robot."""
        return self._driver == threading.get_ident()

    def begin(self, state: State) -> State:
        """Make this the first state of a new turn."""
        self.latest.end_script()
        self.latest, self._started, self._calls[:] = state, time.perf_counter(), state.calls
        state.token, state.in_place = object(), self._guard.halted
        self._budget.reset()
        self._arm.monitor.begin()
        return state

    def adopt(self, state: State) -> None:
        """Make this the latest state. Raises `BadInput` unless it comes straight from the node before."""
        if state.token is None or state.token is not self.latest.token:
            raise BadInput(NOT_RESUMABLE)
        self.latest = state

    def recall(self, state: State) -> None:
        """Take up a checkpoint's conversation if none has been held here, as after a restart during a question.

        LangGraph's default serializer turns tuples into lists, and a state that has been through it is not used.
        """
        if not self.latest.belief.looks and isinstance(state.programs, tuple):
            self.latest, self._arm.taken_at = state, state.grasp_pose or self._arm.taken_at

    @contextmanager
    def driving(self, again: bool = False) -> Iterator[None]:
        """Have the robot to oneself: `Agent` for a whole turn, and someone else's graph for one node at a time.

        With `again`, this thread may have it already.
        """
        if again and self.is_driving:
            yield
            return
        with self._guard.driving():
            try:
                self._driver = threading.get_ident()
                yield
            finally:
                self._driver = None

    def run(self, name: str | None, work: Callable[[], Update]) -> None:
        """Do the work on the latest state and apply its update. Its time and model calls count for the stage `name`.

        A stop, an outage or a spent budget ends the turn, and any other error is raised.
        """
        if not self.is_driving:
            with self.driving():
                return self.run(name, work)
        state, started, first_call = self.latest, time.perf_counter(), len(self._calls)
        decisions, steps = values_of(state, Decisions), len(state.steps)
        try:
            if name:
                self._guard.check()
            state.update(work())
        except BaseException as error:
            state.update(decisions)
            self.cut_short(error)
        finally:
            if name:
                state.stages = state.stages | {name: state.stages.get(name, 0.0) + time.perf_counter() - started}
            if len(self._calls) > first_call:
                for call in self._calls[first_call:]:
                    call |= {"stage": name, "steps": steps}
                state.calls = list(self._calls)
            state.grasp_pose, state.journal_lines = self._arm.taken_at, self.journal.lines if self.journal else 0

    def cut_short(self, error: BaseException) -> None:
        """Bring the belief up to date with any unfinished motion, and end the turn with the error's status."""
        state = self.latest
        self.after_error(error)
        match error:
            case Unreachable():
                state.status, state.reply = "error", str(error)
            case OverBudget():
                state.status, state.reply = "failed", str(error)
            case Stopped():
                state.status, state.reply = error.status, str(error)
            case KeyboardInterrupt():
                state.status, state.reply = "stopped", "Stopped."
            case _:
                state.end_script()
                raise error
        state.cut_short = True

    def after_error(self, error: BaseException) -> None:
        if isinstance(error, KeyboardInterrupt):
            self._guard.stop()
        with suppress(Unreachable):
            self.interruptions.after_error(self.latest)

    def emit(self, event: dict[str, Any]) -> None:
        """Tell the listeners. A `choice` then needs permission to move, and is journalled."""
        if event["event"] in ("look", "choice"):
            self.interruptions.belief_is_current()
        for listen in list(self.listeners):
            listen(event)
        if event["event"] == "choice":
            self._guard.announce(event["call"])
            self.note({key: value for key, value in event.items() if key != "pictures"} | {"event": "step"})

    def note(self, entry: Entry) -> None:
        """Told of each step and motion."""
        self.write(entry)
        self.interruptions.note(entry)

    def write(self, entry: Entry) -> None:
        if self.journal:
            self.journal.write(entry)
