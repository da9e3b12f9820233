"""What the page and the MCP server share: one robot, one agent, one thread that drives them, one command at a time."""

import re
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from threading import RLock
from typing import TypeVar

import numpy as np

from ..agent.agent import Agent
from ..agent.events import Event
from ..agent.request import checked, go_on_command
from ..agent.result import Result
from ..errors import BadInput
from ..planning.vocabulary import WORK_AREA
from ..robot.loading import load_description
from ..sim.layout import carry
from ..sim.simulation import Simulation
from ..tools.unfinished import RESUME
from ..world.belief import Belief
from .conversation import Conversation
from .front_end import FrontEnd, Question
from .robots import open_robot
from .settings import Settings
from .store import Record, new_folder, reserved

ANSWER_TIMEOUT = 300
"""Seconds after which a question that nobody has answered counts as a no."""
DISTURBANCE_PERIOD = 8  # physics steps between checks for things to move by hand
STOP_WORDS = re.compile(
    r"\b(sto+p+|halt|freeze|abort|cancel|pause|wait|whoa|enough|never ?mind|(hold|hang) (on|it|still))\b"
    r"|^\W*(no+|don.?t|do not)\b",
    re.IGNORECASE,
)
"""They work like the Stop button: a stop cannot wait for a model, which is busy with the command."""
CHOSEN = "choose(it())"
"""The program that answers "which one?" with the thing that is pointed at."""

T = TypeVar("T")


@dataclass(frozen=True)
class LiveOptions:
    """The command-line options of `ui` and `mcp` that are not `Settings`."""

    scene: str = "blocks"
    seed: int = 0
    confirm: bool = True
    """Whether a robot that asks before it moves is to do so."""
    save: bool = True
    out: Path | None = None
    clip: bool = False


class Live:
    """Any thread may call any method. The models are loaded, and the robot opened, when first needed."""

    def __init__(self, settings: Settings, options: LiveOptions, front_end: FrontEnd) -> None:
        settings.check_conversational()
        self.simulated = load_description(settings.robot).rosbridge is None
        self._reservation = ExitStack()
        if options.save:
            self._reservation.enter_context(reserved(options.out))
        self.busy = False
        self.question: Question | None = None
        self._settings, self._options, self._front_end = settings, options, front_end
        self._thread, self._lock = ThreadPoolExecutor(1, "sayso-robot"), RLock()
        self._resources = ExitStack()
        self._conversation: Conversation | None = None
        self._simulation: Simulation | None = None
        self._folder: Path | None = None
        self._folder_numbers = count(1)
        self._halted = self._staying_in_place = self._needs_permission = False
        self._stops = 0
        """How many there have been, so that a `resume` does not undo a later one."""
        self._disturbances: SimpleQueue[tuple[str, np.ndarray]] = SimpleQueue()

    @cached_property
    def config(self) -> Record:
        """Made once, since it hashes the weights and the source."""
        return self._settings.config()

    @property
    def halted(self) -> bool:
        return self._conversation.agent.halted if self._conversation else self._halted

    @property
    def unfinished(self) -> str:
        """The command that "continue" would finish, if there is one."""
        return self._conversation.agent.unfinished if self._conversation else ""

    @property
    def choices(self) -> tuple[int, ...]:
        """The ids of the things among which the robot is waiting for a choice."""
        return self._conversation.agent.choices if self._conversation and not self.busy else ()

    @property
    def numbers(self) -> dict[int, int]:
        """The number to show by each thing, by id."""
        return self._conversation.agent.numbers if self._conversation else {}

    def open(self, scene: str | None = None) -> Future[None]:
        """Begin a new conversation, in a new simulation. If that fails, the last one goes on.

        A halt ends with its simulation, but one that comes while the new one opens holds for that too.
        """
        with self._lock:
            spent_stops = self._stops if self._simulation else None
            return self._exclusively(lambda: self._open(scene or self._options.scene, spent_stops))

    def command(self, instruction: str, pointed: int | None = None) -> Future[Result]:
        """`pointed` is the id of the thing that "this" means."""
        return self._turn(instruction, Agent.run, pointed)

    def choose(self, thing: int) -> Future[Result]:
        """Answer the robot's question with one of `choices`."""
        return self._turn("this one", lambda agent, _: agent.run_program(CHOSEN), thing)

    def run_program(self, program: str) -> Future[Result]:
        return self._turn(program, Agent.run_program)

    def look(self) -> Future[Belief]:
        return self._exclusively(lambda: self._agent().look())

    def stop(self) -> None:
        with self._lock:
            self._halted, self._stops = True, self._stops + 1
            if self._conversation:
                self._conversation.agent.stop()
            if self.question:
                self.question.answer(False)
        self._front_end.on_state()

    def stop_if_told(self, text: str) -> bool:
        """Whether a message that comes while the robot is busy has stopped it."""
        if told := self.busy and bool(STOP_WORDS.search(text)):
            self.stop()
        return told

    def resume(self) -> Future[None]:
        """It waits its turn, so that it cannot undo a stop before the command that was stopped has ended."""
        with self._lock:
            return self._thread.submit(self._resume, self._stops)

    def disturb(self, name: str, shift: np.ndarray) -> None:
        """Carry a simulated thing over the table, as a person would: at once, even while the arm moves."""
        self._disturbances.put((name, shift))
        with self._lock:
            self._afterwards(self._disturb_at_rest)

    def close(self) -> None:
        """Stop the arm, save the conversation and let go of the robot."""
        with self._lock:
            if self.busy:
                self.stop()
            closing = self._thread.submit(self._end_conversation)
            self._thread.shutdown(wait=False)
        with self._reservation:
            closing.result()

    def _exclusively(self, work: Callable[[], T]) -> Future[T]:
        """Start the work on the robot's thread, or refuse it if other work is under way."""

        def run() -> T:
            try:
                return work()
            finally:
                self.busy = False
                self._front_end.on_state()

        with self._lock:
            if self.busy:
                raise BadInput("The robot is busy with another command. Wait for that to end, or stop it.")
            self.busy = True
            running = self._thread.submit(run)
        self._front_end.on_state()
        return running

    def _turn(self, text: str, play: Callable[[Agent, str], Result], pointed: int | None = None) -> Future[Result]:
        def work() -> Result:
            agent = self._agent()
            agent.point(pointed)
            self._front_end.on_instruction(text, None if pointed is None else agent.belief.things[pointed])
            if stops != self._stops and go_on_command(text):  # it must not lift a halt that came after it
                return agent.run_program(RESUME)
            return play(agent, text)

        checked(text)
        with self._lock:
            stops = self._stops
            turn = self._exclusively(work)
            self._afterwards(lambda: turn.exception() or self._record_turn(turn.result()))
        return turn

    def _afterwards(self, chore: Callable[[], object]) -> None:
        """A command that comes meanwhile waits for the chore, and is not refused."""

        def run() -> None:
            try:
                chore()
            except Exception as error:
                self._front_end.on_error(error)

        self._thread.submit(run)

    # The rest runs on the robot's thread.

    def _agent(self) -> Agent:
        if self._conversation is None:
            self._open(self._options.scene)
        assert self._conversation
        return self._conversation.agent

    def _open(self, scene: str, spent_stops: int | None = None) -> None:
        settings, options = self._settings, self._options
        with ExitStack() as stack:
            robot = stack.enter_context(open_robot(settings.robot, scene, options.seed, options.clip, settings.rough))
            settings.load()
            conversation = Conversation(
                robot, settings, seed=options.seed, listener=self._forward, confirm=self._confirm
            )
            self._end_conversation()
            self._resources = stack.pop_all()
        with self._lock:
            self._halted = self.halted and self._stops != spent_stops
            if self._halted:
                conversation.agent.stop()
            self._conversation, self._folder = conversation, None
        self._needs_permission = robot.description.confirm and options.confirm
        self._simulation = robot if isinstance(robot, Simulation) else None
        if self._simulation:
            self._simulation.watchers.append((DISTURBANCE_PERIOD, self._disturb))
        self._front_end.on_open(robot, scene)
        self._look_in_place()

    def _resume(self, stops: int) -> None:
        with self._lock:
            if stops == self._stops:
                self._halted = False
                if self._conversation:
                    self._conversation.agent.resume()
        self._front_end.on_state()

    def _look_in_place(self) -> None:
        """`_confirm` refuses every motion meanwhile."""
        self._staying_in_place = True
        try:
            self._agent().look()
        finally:
            self._staying_in_place = False

    def _forward(self, event: Event) -> None:
        self._front_end.on_event(event, self._agent().belief)

    def _confirm(self, text: str) -> bool:
        """Whether the arm may move, which may mean waiting for a person's answer."""
        if self._staying_in_place:
            return False
        if not self._needs_permission:
            return True
        question = Question(text)
        with self._lock:
            if self.halted:
                return False
            self.question = question
        self._front_end.on_state()
        question.answered.wait(ANSWER_TIMEOUT)
        question.answer(False)
        self.question = None
        self._front_end.on_state()
        return question.allowed

    def _disturb(self) -> None:
        while not self._disturbances.empty():
            name, shift = self._disturbances.get()
            self._front_end.on_disturbance(name, _move_by_hand(self._simulation, name, shift))

    def _disturb_at_rest(self) -> None:
        if not self._disturbances.empty():
            self._disturb()
            self._look_in_place()

    def _record_turn(self, result: Result) -> None:
        assert self._conversation
        self._conversation.add(result)
        if self._options.save:
            out = self._options.out
            if self._folder is None:
                number = next(self._folder_numbers)
                self._folder = new_folder(out / f"scene-{number}" if out and number > 1 else out)
            self._conversation.checkpoint(self._folder, self.config)
        if result.status == "stopped" and result.steps:
            self._look_in_place()

    def _end_conversation(self) -> None:
        with self._resources:
            if self._conversation and self._folder:
                self._conversation.save(self._folder, self._conversation.record(self.config), self._options.clip)
                self._front_end.on_saved(self._folder)


def _move_by_hand(simulation: Simulation | None, name: str, shift: np.ndarray) -> str:
    """Shift a thing by (x, y) metres, within the work area. Returns why not, or nothing."""
    if not simulation or name not in simulation.world.bodies:
        return f"There is no {name} to move."
    world, body = simulation.world, simulation.world.bodies[name]
    if simulation.is_held(body):
        return f"The {name} is in the robot's hand."
    start = np.mean([world.client.getBasePositionAndOrientation(each)[0][:2] for each in body.ids], axis=0)
    carry(world.client, world.bodies, name, np.clip(start + shift, *np.transpose(WORK_AREA)))
    return ""
