"""What the page and the MCP server share: one robot, one agent, one thread that drives them, one command at a time."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from secrets import token_hex
from threading import Event as Flag
from threading import RLock
from typing import TypeVar

import numpy as np

from ..agent.agent import Agent, checked
from ..agent.events import Event
from ..agent.result import Result
from ..errors import BadInput, Unreachable
from ..perception.belief import Belief
from ..planning.vocabulary import WORK_AREA
from ..robot.description import load_description
from ..robot.protocol import Robot
from ..sim.layout import carry
from ..sim.simulation import Simulation
from .episode import Episode
from .robots import open_robot
from .settings import REFERENCE, Settings
from .store import check_usable, new_folder

PATIENCE = 300
"""Seconds after which a question that nobody has answered counts as a no."""
DISTURBANCE_PERIOD = 8  # physics steps

T = TypeVar("T")


@dataclass(frozen=True)
class Options:
    scene: str = "blocks"
    seed: int = 0
    confirm: bool = True
    """Whether a robot that asks before it moves is to do so."""
    save: bool = True
    out: Path | None = None
    clip: bool = False


@dataclass
class Question:
    """The robot is waiting for leave to move."""

    text: str
    id: str = field(default_factory=lambda: token_hex(8))
    allowed: bool = False
    answered: Flag = field(default_factory=Flag)

    def answer(self, allowed: bool) -> None:
        """Only the first answer counts."""
        if not self.answered.is_set():
            self.allowed = allowed
            self.answered.set()


class Follower:
    """A front end. All but `changed` are called on the driving thread, which alone may touch a simulation."""

    def opened(self, robot: Robot, scene: str) -> None:
        """A new conversation begins."""

    def began(self, instruction: str) -> None:
        """A turn does."""

    def told(self, event: Event, belief: Belief) -> None:
        """One of the agent's events."""

    def changed(self) -> None:
        """`busy`, `halted` or `question` has."""

    def disturbed(self, name: str, refusal: str) -> None:
        """A thing has been moved by hand, or not, and why."""

    def saved(self, report: Path) -> None:
        """A conversation is over."""

    def broke(self, error: BaseException) -> None:
        """Something went wrong between commands, such as saving."""


class Live:
    """Any thread may call any method. The models are loaded, and the robot opened, when first needed."""

    def __init__(self, settings: Settings, options: Options, follower: Follower) -> None:
        if settings.model == REFERENCE:
            raise BadInput(f"--model {REFERENCE} is for `sayso eval`, whose tasks have reference programs.")
        if options.save:
            check_usable(options.out)
        self.simulated = load_description(settings.robot).rosbridge is None
        self.busy = False
        self.question: Question | None = None
        self._settings, self._options, self._follower = settings, options, follower
        self._thread, self._lock = ThreadPoolExecutor(1, "sayso-robot"), RLock()
        self._held = ExitStack()
        self._episode: Episode | None = None
        self._simulation: Simulation | None = None
        self._folder: Path | None = None
        self._folders = count(1)
        self._halted = self._glancing = self._asks = False
        self._stops = 0
        self._disturbances: SimpleQueue[tuple[str, np.ndarray]] = SimpleQueue()

    @property
    def halted(self) -> bool:
        return self._episode.agent.halted if self._episode else self._halted

    def open(self, scene: str | None = None) -> Future[None]:
        """Begin a new conversation, in a new simulation. If that fails, the last one goes on."""
        return self._alone(lambda: self._open(scene or self._options.scene))

    def command(self, instruction: str) -> Future[Result]:
        return self._turn(instruction, Agent.run)

    def run_program(self, program: str) -> Future[Result]:
        return self._turn(program, Agent.run_program)

    def look(self) -> Future[Belief]:
        return self._alone(lambda: self._agent().look())

    def stop(self) -> None:
        with self._lock:
            self._halted, self._stops = True, self._stops + 1
            if self._episode:
                self._episode.agent.stop()
            if self.question:
                self.question.answer(False)
        self._follower.changed()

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
        closing.result()

    def _alone(self, work: Callable[[], T]) -> Future[T]:
        def run() -> T:
            try:
                return work()
            finally:
                self.busy = False
                self._follower.changed()

        with self._lock:
            if self.busy:
                raise BadInput("The robot is busy with another command. Wait for that to end, or stop it.")
            self.busy = True
            running = self._thread.submit(run)
        self._follower.changed()
        return running

    def _turn(self, text: str, play: Callable[[Agent, str], Result]) -> Future[Result]:
        def work() -> Result:
            agent = self._agent()
            self._follower.began(text)
            return play(agent, text)

        checked(text)
        with self._lock:
            turn = self._alone(work)
            self._afterwards(lambda: turn.exception() or self._keep(turn.result()))
        return turn

    def _afterwards(self, chore: Callable[[], object]) -> None:
        """A command that comes meanwhile waits for the chore, and is not refused."""
        self._thread.submit(chore).add_done_callback(lambda done: (e := done.exception()) and self._follower.broke(e))

    # On the driving thread.

    def _agent(self) -> Agent:
        if self._episode is None:
            self._open(self._options.scene)
        assert self._episode
        return self._episode.agent

    def _open(self, scene: str) -> None:
        settings, options = self._settings, self._options
        with ExitStack() as stack:
            robot = stack.enter_context(open_robot(settings.robot, scene, options.seed, options.clip, settings.rough))
            settings.load()
            episode = Episode(robot, settings, seed=options.seed, listener=self._tell, confirm=self._confirm)
            self._end_conversation()
            self._held = stack.pop_all()
        with self._lock:
            if self.halted:
                episode.agent.stop()
            self._episode, self._folder = episode, None
        self._asks = robot.description.confirm and options.confirm
        self._simulation = robot if isinstance(robot, Simulation) else None
        if self._simulation:
            self._simulation.watchers.append((DISTURBANCE_PERIOD, self._disturb))
        self._follower.opened(robot, scene)
        self._glance()

    def _resume(self, stops: int) -> None:
        with self._lock:
            if stops == self._stops:
                self._halted = False
                if self._episode:
                    self._episode.agent.resume()
        self._follower.changed()

    def _glance(self) -> None:
        """Look without moving."""
        self._glancing = True
        try:
            self._agent().look()
        finally:
            self._glancing = False

    def _tell(self, event: Event) -> None:
        self._follower.told(event, self._agent().belief)

    def _confirm(self, text: str) -> bool:
        if self._glancing or not self._asks:
            return not self._glancing
        question = Question(text)
        with self._lock:
            if self.halted:
                return False
            self.question = question
        self._follower.changed()
        question.answered.wait(PATIENCE)
        question.answer(False)
        self.question = None
        self._follower.changed()
        return question.allowed

    def _disturb(self) -> None:
        while not self._disturbances.empty():
            name, shift = self._disturbances.get()
            simulation, refusal = self._simulation, ""
            body = simulation and simulation.world.bodies.get(name)
            if not simulation or not body:
                refusal = f"There is no {name} to move."
            elif simulation.is_held(body):
                refusal = f"The {name} is in the robot's hand."
            else:
                world = simulation.world
                start = np.mean([world.client.getBasePositionAndOrientation(each)[0][:2] for each in body.ids], axis=0)
                carry(world.client, world.bodies, name, np.clip(start + shift, *np.transpose(WORK_AREA)))
            self._follower.disturbed(name, refusal)

    def _disturb_at_rest(self) -> None:
        if not self._disturbances.empty():
            self._disturb()
            self._glance()

    def _keep(self, result: Result) -> None:
        assert self._episode
        self._episode.add(result)
        if self._options.save:
            out = self._options.out
            if self._folder is None:
                number = next(self._folders)
                self._folder = new_folder(out / f"scene-{number}" if out and number > 1 else out)
            self._episode.save(self._folder, self._settings.config())
        if result.status == "stopped" and result.steps:
            self._glance()

    def _end_conversation(self) -> None:
        with self._held:
            if self._episode and self._folder:
                self._follower.saved(self._episode.save(self._folder, self._settings.config(), self._options.clip))


def explained(error: BaseException) -> str:
    """For whoever is at the front end, who cannot see the log."""
    known = isinstance(error, BadInput | Unreachable)
    return str(error) if known else f"A fault in Sayso: {type(error).__name__}: {error}"
