"""What the page shows of a live robot, and what its controls do. Every open tab shows the same."""

import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

from ...agent.events import EndEvent, Event, LookEvent
from ...errors import BadInput, Unreachable
from ...evals.reports.run import caveats, write_report
from ...robot.protocol import Robot
from ...runtime.front_end import FrontEnd, explained
from ...runtime.live import Live, LiveOptions
from ...runtime.settings import Settings
from ...runtime.suggestions import suggest
from ...sim.figure import pose_arm
from ...sim.scene import Scene, scene_names
from ...sim.simulation import Simulation
from ...sim.world import RATE, World
from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import support
from . import messages
from .board import Board
from .conversation import Conversation
from .panels import html
from .picture import labels, thing_at
from .stage import Stage, furnish
from .viewer import Viewer

FRAME = 8  # physics steps between drawings: 30 a second
SHORTEST_FRAME = 1 / 50  # seconds; a simulation that runs faster than the clock is not drawn more often
LAG = 0.1  # seconds behind the clock, past which the simulation does not hurry to catch up


class Page(FrontEnd):
    def __init__(self, settings: Settings, options: LiveOptions, speed: float = 1.0) -> None:
        self.live = Live(settings, options, self)
        self.board, self.viewer = Board(), Viewer()
        self._conversation, self._lock = Conversation(self.board), RLock()
        self._speed, self._due, self._drawn_at = speed, 0.0, 0.0
        self._scenes = list(dict.fromkeys([options.scene, *scene_names()])) if self.live.simulated else []
        self._scene, self._tabs = options.scene, 0
        self._stage: Stage | None = None
        self._mirrored: tuple[Robot, World] | None = None
        self._outage = ""
        """Why a real arm cannot be read."""
        self._belief, self._spoken_to = Belief(), False
        self._look: LookEvent | None = None
        self._numbers: dict[int, int] = {}
        self._pointed: Object | None = None
        self._ended: EndEvent | None = None
        """Shown only once the robot is free, so that a command sent straight after a reply is never refused."""
        self._saved: Path | None = None
        self._closing = False
        furnish(self.viewer)
        self.board.post(caveats=html("caveats", caveats(self.live.config)))
        self.on_state()

    def close(self) -> None:
        """Stop the arm, save the conversation, and tell the tabs."""
        self._closing = True
        self.board.post(farewell="Sayso is ending.")
        try:
            self.live.close()
        finally:
            saved = f" The conversation is saved in {self._saved}." if self._saved else ""
            self.board.post(farewell=f"Sayso has ended.{saved}")
            self.viewer.stop()

    @contextmanager
    def open_tab(self) -> Iterator[None]:
        self._tabs += 1
        try:
            yield
        finally:
            self._tabs -= 1
            self.on_state()

    def receive(self, message: messages.Message) -> None:
        """Returns at once, so that a stop never waits. Raises `BadInput` if it cannot be done now."""
        live = self.live
        if self._closing:
            raise BadInput("Sayso is ending, and takes no more commands.")
        match message:
            case messages.Stop(only_if_busy=only_if_busy) if live.busy or not only_if_busy:
                live.stop()
            case messages.Say(text=text) if not live.stop_if_told(text):
                self._command(text)
            case messages.Resume():
                live.resume()
            case messages.Answer(allowed=allowed) if (asked := live.question) and asked.id == message.question:
                asked.answer(allowed)
            case messages.Point(thing=thing):
                self._point(thing)
            case messages.PointInPicture(x=x, y=y):
                self._point(thing_at(self._belief, x, y))
            case messages.OpenScene(scene=scene):
                if scene not in self._scenes:
                    raise BadInput("That scene is not in the list.")
                self._watch(live.open(scene))

    def mirror(self) -> None:
        """Draw a real arm as its joints now read. One that cannot be read stays as it was."""
        if self._mirrored and self._stage:
            (robot, world), outage = self._mirrored, ""
            try:
                pose_arm(world, robot.description, robot.state())
                self._stage.update()
            except Unreachable as error:
                outage = f"{error} If that lasts, start sayso ui again."
            if bool(outage) != bool(self._outage):
                self._outage = outage
                self.on_state()

    def on_open(self, robot: Robot, scene: str) -> None:
        with self._lock:
            old, self._stage, self._pointed = self._stage, None, None
        if old:
            old.remove()
        world = robot.world if isinstance(robot, Simulation) else World(Scene(objects=()), robot.description, 0)
        self._stage = Stage(self.viewer.scene, world, self.live.disturb, self._point_in_scene)
        if isinstance(robot, Simulation):
            robot.watchers.append((FRAME, self._frame))
        else:
            self._mirrored = robot, world
        self._scene, self._belief, self._spoken_to = scene, Belief(), False
        self.board.post(options=html("options", None), scenes=html("scenes", self._scenes, scene))
        self._conversation.clear()
        if self._saved:
            self._conversation.note(f"The last conversation is saved in {self._saved}.")
            self._saved = None
        drag = "" if self._mirrored else ", or drag it to move it"
        self._conversation.note(f"Say what to do, or ask about the table. Click a thing to point at it{drag}.")

    def on_instruction(self, instruction: str, pointed: Object | None) -> None:
        self._show_reply()
        self._spoken_to = True
        self.board.post(suggestions="")
        self._conversation.begin_turn(instruction, pointed)

    def on_event(self, event: Event, belief: Belief) -> None:
        if self._stage and not self._mirrored:
            self._stage.update()
        self._conversation.follow(event)
        if event["event"] == "look":
            self._show_look(event, belief)
        elif event["event"] == "choice":
            self.board.post(options=html("options", event))
            if "marks" in event:
                self.board.post(camera=html("camera", event["pictures"][event["marks"]], [], True))
        elif event["event"] == "end":
            self._ended = event
            if self._look and self.live.numbers != self._numbers:  # those of a question's choices come first
                self._show_look(self._look, self._belief)

    def on_state(self) -> None:
        with self._lock:
            live, question, pointed = self.live, self.live.question, self._pointed
            if question and not self._tabs:
                question.answer(False)
            if not live.busy:
                self._show_reply()
            if self._stage:
                self._stage.show_pointer(pointed)
            state = {
                "busy": live.busy,
                "halted": live.halted,
                "asking": question is not None,
                "outage": self._outage,
                "unfinished": live.unfinished,
                "pointed": pointed and {"id": pointed.id, "name": pointed.name},
                "scene": Path(self._scene).stem if self._scenes else "",
            }
            self.board.post(state=state, question=html("question", question))

    def on_disturbance(self, name: str, refusal: str) -> None:
        assert self._stage
        with self.viewer.atomic():
            self._stage.let_go(name)
            self._stage.update()
        self._conversation.note(refusal or f"You moved the {name}.")

    def on_saved(self, folder: Path) -> None:
        self._saved = write_report(folder)
        print(f"Report: {self._saved}", flush=True)

    def on_error(self, error: BaseException) -> None:
        self._conversation.reply(explained(error), "error")

    def _command(self, text: str) -> None:
        self._watch(self.live.command(text, self._pointed and self._pointed.id))
        self._point(None)

    def _point(self, thing: int | None) -> None:
        """It answers the robot's "which one?", and otherwise waits for the next command."""
        if thing is not None and thing in self.live.choices:
            self._watch(self.live.choose(thing))
            thing = None
        self._pointed = None if thing is None else self._belief.things.get(thing)
        self.on_state()

    def _point_in_scene(self, thing: Object | None) -> None:
        if thing is None:
            self._conversation.note("The robot has not seen that, so you cannot point at it.")
        self._point(thing and thing.id)

    def _watch(self, running: Future[Any]) -> None:
        """Whatever goes wrong later is told in the conversation."""
        running.add_done_callback(lambda done: (error := done.exception()) and self.on_error(error))

    def _show_reply(self) -> None:
        with self._lock:
            if ended := self._ended:
                self._ended = None
                self._conversation.reply(ended["reply"], ended["status"])

    def _show_look(self, look: LookEvent, belief: Belief) -> None:
        self._belief, self._look, self._numbers = belief, look, self.live.numbers
        filled = {base.id for thing in belief.things if (base := support(belief, thing))}
        self.board.post(
            camera=html("camera", look["pictures"].get(look["view"] or ""), labels(belief), False, self._numbers),
            beliefs=html("beliefs", look["things"], look["facts"], filled, self._numbers),
            suggestions="" if self._spoken_to else html("suggestions", suggest(belief)),
        )
        if self._stage:
            self._stage.believe(list(belief.things.values()), draw=self._mirrored is not None)
        if pointed := self._pointed:
            self._pointed = belief.things.get(pointed.id)
            self.on_state()

    def _frame(self) -> None:
        """Draw the simulation, and hold it back to the clock."""
        assert self._stage
        now = time.monotonic()
        if now - self._drawn_at >= SHORTEST_FRAME:
            self._drawn_at = now
            with self.viewer.atomic():
                self._stage.update()
        self._due = max(self._due, now - LAG) + FRAME / RATE / self._speed
        if (ahead := self._due - time.monotonic()) > 0:
            time.sleep(ahead)
