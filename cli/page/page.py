"""The page: its controls, and what it shows of a live robot. Every open tab shows the same."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from threading import RLock
from typing import Any

import viser

from ...agent.events import Event
from ...errors import BadInput, Unreachable
from ...evals.front_end import FrontEnd, Question, explained
from ...evals.live import Live, Options
from ...evals.report import caveats
from ...evals.settings import Settings
from ...robot.protocol import Robot
from ...sim.figure import pose_arm
from ...sim.scene import Scene, scene_names
from ...sim.simulation import Simulation
from ...sim.world import RATE, World
from ...world.belief import Belief
from .panels import Entry, html, numbers
from .stage import Stage, furnish

FRAME = 8  # physics steps between drawings: 30 a second
LAG = 0.1  # seconds behind the clock, past which the simulation does not hurry to catch up
SHOWN_TURNS = 50
BLUE = (47, 95, 208)


class Page(FrontEnd):
    def __init__(self, server: viser.ViserServer, settings: Settings, options: Options, speed: float = 1.0) -> None:
        self._server, self._speed, self._due = server, speed, 0.0
        self._lock = RLock()
        self._caveats = caveats(settings.config())
        self._entries: deque[Entry] = deque(maxlen=SHOWN_TURNS)
        self._turn, self._scene = Entry(), options.scene
        self._stage: Stage | None = None
        self._mirrored: tuple[Robot, World] | None = None
        self._asking: tuple[Question, viser.GuiFolderHandle] | None = None
        self.live = Live(settings, options, self)
        furnish(server)
        self._lay_out()
        server.on_client_disconnect(lambda _: self.on_state())
        self.on_state()

    def mirror(self) -> None:
        """Draw a real arm as its joints now read. One that cannot be read stays as it was."""
        if self._mirrored and self._stage:
            robot, world = self._mirrored
            with suppress(Unreachable):
                pose_arm(world, robot.description, robot.state())
                self._stage.update()

    def on_open(self, robot: Robot, scene: str) -> None:
        if self._stage:
            self._stage.remove()
        world = robot.world if isinstance(robot, Simulation) else World(Scene(objects=()), robot.description, 0)
        self._stage, self._scene = Stage(self._server.scene, world, self.live.disturb), scene
        if isinstance(robot, Simulation):
            robot.watchers.append((FRAME, self._frame))
        else:
            self._mirrored = robot, world
        self._entries.clear()
        self._options.content = html("options", None)
        self._note("Say what to do, or ask about the table." + ("" if self._mirrored else " Drag a thing to move it."))

    def on_instruction(self, instruction: str) -> None:
        self._turn = Entry(instruction)
        self._entries.append(self._turn)
        self._show_conversation()

    def on_event(self, event: Event, belief: Belief) -> None:
        turn = self._turn
        if event["event"] == "look":
            self._camera.content = html("camera", event["pictures"].get(event["view"] or ""), numbers(belief))
            self._beliefs.content = html("beliefs", event["things"], event["facts"])
            if self._mirrored and self._stage:
                self._stage.show_believed(belief.things.values())
        elif event["event"] == "program":
            turn.program = event["program"].strip()
        elif event["event"] == "choice":
            turn.steps.append((event["call"], ""))
            self._options.content = html("options", event)
            if "marks" in event:
                self._camera.content = html("camera", event["pictures"][event["marks"]], {})
        elif event["event"] == "step":
            turn.steps = [*(step for step in turn.steps if step[1]), (event["call"], event["outcome"])]
        elif event["event"] == "end":
            turn.steps = [(step["call"], step["outcome"]) for step in event["result"].steps]
            turn.status, turn.reply = event["status"], event["reply"]
        self._show_conversation()

    def on_state(self) -> None:
        with self._lock:
            live, question = self.live, self.live.question
            if question and not self._server.get_clients():
                question.answer(False)
            if question:
                state = "waiting", "Waiting for leave to move"
            elif live.halted:
                state = "stopped", "Halted until you resume"
            else:
                state = ("working", "Working") if live.busy else ("ready", "Ready")
            self._state.content = html("state", *state, self._caveats)
            self._resume.visible, self._scenes.disabled = live.halted, live.busy
            self._ask(question)

    def on_disturbance(self, name: str, refusal: str) -> None:
        assert self._stage
        with self._server.atomic():
            self._stage.let_go(name)
            self._stage.update()
        self._note(refusal or f"You moved the {name}.")

    def on_saved(self, report: Path) -> None:
        print(f"Report: {report}", flush=True)

    def on_error(self, error: BaseException) -> None:
        self._note(explained(error), "error")

    def _lay_out(self) -> None:
        gui = self._server.gui
        gui.configure_theme(show_logo=False, show_share_button=False, brand_color=BLUE)
        gui.set_panel_label("Sayso")
        gui.main_panel.dock_left()
        gui.main_panel.set_width(340)
        self._state = gui.add_html("")
        self._stop = gui.add_button("Stop", color="red", icon=viser.Icon.HAND_STOP, hint="Or press Esc")
        self._stop.on_click(lambda _: self.live.stop())
        gui.add_command("Stop", hotkey="escape").on_trigger(lambda _: self.live.stop())  # also with the panel collapsed
        self._conversation = gui.add_html(html("conversation", []))
        self._resume = gui.add_button("Resume", color="green", icon=viser.Icon.PLAYER_PLAY)
        self._resume.on_click(lambda _: self.live.resume().result())
        with gui.add_form(None) as form:
            self._command = gui.add_text("Command", "")
        form.on_submit(lambda _: self._send())
        names = list(dict.fromkeys([self._scene, *scene_names()]))
        self._scenes = gui.add_dropdown("Scene", names, visible=self.live.simulated)
        self._scenes.on_update(lambda event: self._choose() if event.client else None)
        side = gui.add_panel()
        with side.add_tab("The robot's view"):
            self._camera = gui.add_html(html("camera", None, {}))
            self._options = gui.add_html(html("options", None))
            self._beliefs = gui.add_html(html("beliefs", [], []))
        side.dock_right()
        side.set_width(350)

    def _send(self) -> None:
        """What cannot be sent stays in the box."""
        text = self._command.value
        if self.live.stop_if_told(text) or text.strip() and self._attempt(lambda: self.live.command(text)):
            self._command.value = ""

    def _choose(self) -> None:
        if opening := self._attempt(lambda: self.live.open(self._scenes.value)):
            opening.exception()
        self._scenes.value = self._scene

    def _attempt(self, start: Callable[[], Future[Any]]) -> Future[Any] | None:
        """Whatever goes wrong, now or later, is told in the conversation."""
        try:
            running = start()
        except BadInput as error:
            return self._note(str(error))
        running.add_done_callback(lambda done: (error := done.exception()) and self.on_error(error))
        return running

    def _ask(self, question: Question | None) -> None:
        """Each question has buttons of its own, so that a late or double click cannot allow the next step."""
        if self._asking and self._asking[0] is not question:
            self._asking[1].remove()
            self._asking = None
        if question and not self._asking:
            gui = self._server.gui
            with gui.add_folder(None, order=self._stop.order + 0.5) as folder:
                gui.add_html(html("question", question.text))
                gui.add_button("Move", color="green").on_click(lambda _: question.answer(True))
                gui.add_button("Do not move", color="gray").on_click(lambda _: question.answer(False))
            self._asking = question, folder

    def _note(self, text: str, status: str = "") -> None:
        self._entries.append(Entry(status=status, reply=text))
        self._show_conversation()

    def _show_conversation(self) -> None:
        with self._lock:
            self._conversation.content = html("conversation", list(self._entries))

    def _frame(self) -> None:
        """Draw the simulation, and hold it back to the clock."""
        assert self._stage
        with self._server.atomic():
            self._stage.update()
        now = time.monotonic()
        self._due = max(self._due, now - LAG) + FRAME / RATE / self._speed
        time.sleep(max(self._due - now, 0))
