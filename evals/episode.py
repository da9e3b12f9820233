"""One episode: a conversation whose turns are a task's, judged on simulator truth."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..errors import BadInput
from ..robot.protocol import Robot
from ..runtime.conversation import Conversation, blank_record
from ..runtime.settings import REFERENCE, Settings
from ..runtime.store import Pictures, Record
from ..sim.simulation import Simulation
from .causes.attribution import attribute, follows_reference
from .judging.expect import parse, unmet, uses_status
from .judging.judge import Judge
from .judging.trajectory import Recorder, calls_in
from .judging.world import World
from .reference import Reference
from .tasks import Task, Turn


class Episode(Conversation):
    """With no witness, nothing is judged and `success` is null."""

    def __init__(self, robot: Robot, settings: Settings, *listeners: Any, **options: Any) -> None:
        self._reference = Reference()
        self._worlds: list[World] = []
        self._recorder: Recorder | None = None
        model = {"model": self._reference} if settings.model == REFERENCE else {}
        super().__init__(robot, settings, *listeners, **model | options)

    def play(self, turn: Turn, final: Sequence[str] = ()) -> Record:
        """Run and judge a turn. `final` is the task's own `expect`, which looks back to the start of the episode."""
        self._reference.program = turn.reference or ""
        self._track_motion_for([*turn.expect, *final])
        record = self.run(turn.instruction)
        record |= {"reference": turn.reference} if turn.reference else {}
        if self._witness and (turn.expect or final):
            record |= verdict(self._worlds, record["status"], record["reply"], turn.expect, final)
        return record

    def play_task(self, task: Task, config: Record) -> Record:
        """Every turn of the task, and then the record. An outage ends the episode at that turn."""
        self._track_motion_for(task.expect)
        for number, turn in enumerate(task.turns, 1):
            played = self.play(turn, task.expect if number == len(task.turns) else ())
            if played["status"] == "error":
                break
        return self.record(config, task)

    def record(self, config: Record, task: Task | None = None) -> Record:
        """The episode so far, in the form of a line of episodes.jsonl."""
        record = super().record(config) | (_about(task) if task else {})
        judged = [turn for turn in self.turns if "expect" in turn and record["error"] is None]
        record["success"] = all(not turn["unmet"] for turn in judged) if judged else None
        record["false_done"] = any(turn["status"] == "done" and turn["unmet"] for turn in judged)
        return record | {"failure": attribute(record)}

    def _track_motion_for(self, expects: Sequence[str]) -> None:
        """Record the trajectory from now on, if one of the expressions judges it."""
        if self._witness and (calls := calls_in(map(parse, expects))):
            if not isinstance(self._witness, Simulation):
                raise BadInput("Only a simulation can tell how a motion went, which this task's `expect` asks.")
            self._recorder = self._recorder or Recorder(self._witness)
            self._recorder.watch(calls)

    def _snapshot(self) -> Record:
        """The true state is also kept for the judge."""
        now = super()._snapshot()
        if self._witness:
            moments = self._recorder.take_moments() if self._recorder else ()
            self._worlds.append(World.of(now["after"], now["gripper"], moments))
        return now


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
    return blank_record(seed, task.scene, config) | _about(task) | {"error": reason, "turns": [turn]}


def _needs_reference_run(record: Record, settings: Settings) -> bool:
    """Whether to see what the reference programs do in the same scene. That is never done at a hosted model's cost."""
    turns = record["turns"]
    if record["success"] is not False or settings.model == REFERENCE or settings.vlm != "embedded":
        return False
    written = any(turn["program"] for turn in turns)
    return written and all("reference" in turn for turn in turns) and not all(map(follows_reference, turns))


def _about(task: Task) -> Record:
    return {"task": task.name, "group": task.group, "expect": list(task.expect), "fewest": task.fewest}
