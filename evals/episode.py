"""One episode: a conversation with an agent at one scene, judged on simulator truth, and the record of it."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from ..agent.result import Result
from ..errors import BadInput
from ..robot.protocol import Robot
from ..runtime.settings import REFERENCE, OnEvent, Settings
from ..runtime.store import (
    CLIP,
    FORMAT,
    RECORD,
    Pictures,
    Record,
    replacing,
    write_json,
    write_pictures,
    write_problems,
)
from ..sim.scene import Scene
from ..sim.simulation import Simulation
from .causes.attribution import attribute, follows_reference
from .judging.expect import parse, unmet, uses_status
from .judging.judge import Judge
from .judging.trajectory import Recorder, calls_in
from .judging.world import World
from .reference import Reference
from .reports.run import write_report
from .tasks import Task, Turn


class Witness(Protocol):
    """The source of ground truth: a simulation, which may be the one behind a robot served over rosbridge."""

    def truth(self) -> dict[str, dict[str, Any]]: ...

    def gripper_position(self) -> Sequence[float]: ...


class Episode:
    """Makes an agent for the robot, runs its turns, and records each with the true state of the table after it.

    `on_event` is told of each program and step, and `on_turn` of each turn's record. `options` go to `Agent`.
    A simulation is its own witness; with none, `before`, `after` and `success` are null.
    """

    def __init__(
        self,
        robot: Robot,
        settings: Settings,
        on_event: OnEvent | None = None,
        on_turn: Callable[[Record], object] = lambda turn: None,
        *,
        seed: int = 0,
        witness: Witness | None = None,
        **options: Any,
    ) -> None:
        self._simulation = robot if isinstance(robot, Simulation) else None
        self._witness = witness or self._simulation
        self._seed = self._simulation.seed if self._simulation else seed
        self._on_turn, self._reference = on_turn, Reference()
        if settings.model == REFERENCE:
            options = {"model": self._reference} | options
        self.agent = settings.make_agent(robot, on_event, seed=self._seed, **options)
        self.turns: list[Record] = []
        self.pictures: Pictures = {}
        self._worlds: list[World] = []
        self._recorder: Recorder | None = None
        self._before = self._snapshot()["after"]

    def run(self, instruction: str, dry_run: bool = False) -> Record:
        """Run and record a turn, without judging it."""
        return self.add(self.agent.run(instruction, dry_run))

    def carry_on(self) -> Record:
        """Take up the unfinished turn in the agent's journal."""
        return self.add(self.agent.carry_on())

    def play(self, turn: Turn, final: Sequence[str] = ()) -> Record:
        """Run and judge a turn. `final` is the task's own `expect`, which looks back to the start of the episode."""
        self._reference.program = turn.reference or ""
        self._track_motion_for([*turn.expect, *final])
        record = self.run(turn.instruction)
        record |= {"reference": turn.reference} if turn.reference else {}
        if self._witness and (turn.expect or final):
            record |= verdict(self._worlds, record["status"], record["reply"], turn.expect, final)
        return record

    def add(self, result: Result) -> Record:
        """Record a turn that `agent` has just run."""
        self.pictures |= result.pictures
        self.turns.append(result.to_json() | self._snapshot())
        self._on_turn(self.turns[-1])
        return self.turns[-1]

    def play_task(self, task: Task, config: Record) -> Record:
        """Every turn of the task, and then the record. An outage ends the episode at that turn."""
        self._track_motion_for(task.expect)
        for number, turn in enumerate(task.turns, 1):
            played = self.play(turn, task.expect if number == len(task.turns) else ())
            if played["status"] == "error":
                break
        return self.record(config, task)

    def record(self, config: Record, task: Task | None = None) -> Record:
        """The episode so far, in the form of `run --json` and of a line of episodes.jsonl."""
        error = next((turn["reply"] for turn in self.turns if turn["status"] == "error"), None)
        judged = [turn for turn in self.turns if "expect" in turn and error is None]
        record = _heading(task, self._seed, self._simulation and self._simulation.scene, config) | {
            "success": all(not turn["unmet"] for turn in judged) if judged else None,
            "false_done": any(turn["status"] == "done" and turn["unmet"] for turn in judged),
            "error": error,
            "before": self._before,
            "turns": self.turns,
        }
        return record | {"failure": attribute(record)}

    def checkpoint(self, folder: Path, config: Record) -> None:
        """Put the turns so far on disk, quickly, so that they outlast a kill. `sayso report` can make the report."""
        write_pictures(folder, self.pictures)
        with replacing(folder / RECORD, durable=True) as file:
            file.write(json.dumps(self.record(config)).encode() + b"\n")

    def save(self, folder: Path, config: Record, clip: bool = False, task: Task | None = None) -> Path:
        """Write the run so far, and return its report's path. A clip needs a simulation made with `film=True`."""
        record = self.record(config, task)
        write_pictures(folder, self.pictures)
        write_json(folder / RECORD, record)
        write_problems(folder, record)
        if clip and self._simulation:
            self._simulation.save_clip(folder / CLIP)
        return write_report(folder)

    def _track_motion_for(self, expects: Sequence[str]) -> None:
        """Record the trajectory from now on, if one of the expressions judges it."""
        if self._witness and (calls := calls_in(map(parse, expects))):
            if not isinstance(self._witness, Simulation):
                raise BadInput("Only a simulation can tell how a motion went, which this task's `expect` asks.")
            self._recorder = self._recorder or Recorder(self._witness)
            self._recorder.watch(calls)

    def _snapshot(self) -> Record:
        """The true state now, which is also kept for the judge."""
        if self._witness is None:
            return {"after": None, "gripper": None}
        after, gripper = self._witness.truth(), self._witness.gripper_position()
        self._worlds.append(World.of(after, gripper, self._recorder.take_moments() if self._recorder else ()))
        return {"after": after, "gripper": gripper}


def verdict(worlds: Sequence[World], status: str, reply: str, own: Sequence[str], final: Sequence[str]) -> Record:
    """`unmet` lists what was expected of the turn that has just ended and is false."""
    false = [part for text in own for part in unmet(text, Judge(worlds, len(worlds) - 1, status, reply))]
    false += [part for text in final for part in unmet(text, Judge(worlds, 1, status, reply))]
    if status not in ("done", "answered") and not any(map(uses_status, (*own, *final))):
        false.append("status in ['done', 'answered']")
    return {"expect": [*own, *final], "unmet": false}


def run_episode(
    task: Task, seed: int, settings: Settings, config: Record, pictures: Pictures | None = None, **options: Any
) -> Record:
    """In a simulation of its own. `pictures` gains those that the record names, and `options` go to `Episode`."""
    with Simulation(task.scene, seed, robot=settings.robot, rough=settings.rough) as simulation:
        episode = Episode(simulation, settings, **options)
        record = episode.play_task(task, config)
    if pictures is not None:
        pictures |= episode.pictures
    run_reference(record, task, settings)
    return record


def run_reference(record: Record, task: Task, settings: Settings) -> None:
    """If it can tell a failure's cause, add to the record's turns what the reference programs do in the same scene."""
    if _needs_reference_run(record, settings):
        other = run_episode(task, record["seed"], replace(settings, model=REFERENCE, cache=None), record["config"])
        for turn, theirs in zip(record["turns"], other["turns"], strict=False):
            turn["reference_run"] = {"goal": theirs["goal"], "success": other["success"]}
        record["failure"] = attribute(record)


def lost_episode(task: Task, seed: int, config: Record, reason: str) -> Record:
    """The record of an episode that crashed or hung."""
    turn = {"instruction": task.turns[0].instruction, "status": "error", "reply": reason, "seconds": 0.0}
    turn |= {"goal": {}, "program": "", "steps": [], "calls": [], "after": None}
    outcome = {"success": None, "false_done": False, "error": reason, "before": None, "turns": [turn]}
    return _heading(task, seed, task.scene, config) | outcome | {"failure": None}


def _needs_reference_run(record: Record, settings: Settings) -> bool:
    """Whether to see what the reference programs do in the same scene. That is never done at a hosted model's cost."""
    turns = record["turns"]
    if record["success"] is not False or settings.model == REFERENCE or settings.vlm != "embedded":
        return False
    written = any(turn["program"] for turn in turns)
    return written and all("reference" in turn for turn in turns) and not all(map(follows_reference, turns))


def _heading(task: Task | None, seed: int, scene: Scene | None, config: Record) -> Record:
    described = scene and scene.model_dump(mode="json", exclude_defaults=True)
    heading = {"format": FORMAT, "task": task and task.name, "group": task and task.group, "seed": seed}
    about = {"expect": list(task.expect) if task else [], "fewest": task and task.fewest}
    return heading | {"config": config, "scene": described} | about
