"""One episode: a scene, a conversation with the agent, and the record of it."""

from collections.abc import Sequence
from typing import Any

from ..sim.scene import Scene
from ..sim.simulation import Simulation
from .expect import unmet, uses_status
from .judge import Judge
from .reference import Reference
from .settings import REFERENCE, OnEvent, Settings
from .tasks import Task, Turn
from .world import World

FORMAT = 1
Record = dict[str, Any]


class Episode:
    def __init__(self, simulation: Simulation, settings: Settings, on_event: OnEvent | None = None) -> None:
        self._simulation = simulation
        self._reference = Reference()
        self._agent = settings.make_agent(
            simulation, on_event, self._reference if settings.model == REFERENCE else None
        )
        self._before = simulation.truth()
        self._worlds = [World.of(self._before, simulation.gripper_position())]
        self.turns: list[Record] = []

    def play(self, turn: Turn, final: Sequence[str] = ()) -> Record:
        """Run and judge a turn. `final` is the task's own `expect`, which looks back to the start of the episode."""
        self._reference.program = turn.reference or ""
        result = self._agent.run(turn.instruction)
        after, gripper = self._simulation.truth(), self._simulation.gripper_position()
        self._worlds.append(World.of(after, gripper))
        record = result.to_json() | {"after": after, "gripper": gripper}
        if turn.expect or final:
            record |= verdict(self._worlds, result.status, result.reply, turn.expect, final)
        self.turns.append(record)
        return record

    def record(self, config: Record, task: str | None = None, group: str | None = None) -> Record:
        error = next((turn["reply"] for turn in self.turns if turn["status"] == "error"), None)
        judged = [turn for turn in self.turns if "expect" in turn and error is None]
        return _heading(task, group, self._simulation.seed, self._simulation.scene, config) | {
            "success": all(not turn["unmet"] for turn in judged) if judged else None,
            "false_done": any(turn["status"] == "done" and turn["unmet"] for turn in judged),
            "error": error,
            "before": self._before,
            "turns": self.turns,
        }


def verdict(worlds: Sequence[World], status: str, reply: str, own: Sequence[str], final: Sequence[str]) -> Record:
    """`unmet` lists what was expected of the turn that has just ended and is false."""
    false = [part for text in own for part in unmet(text, Judge(worlds, len(worlds) - 1, status, reply))]
    false += [part for text in final for part in unmet(text, Judge(worlds, 1, status, reply))]
    if status not in ("done", "answered") and not any(map(uses_status, (*own, *final))):
        false.append("status in ['done', 'answered']")
    return {"expect": [*own, *final], "unmet": false}


def run_episode(task: Task, seed: int, settings: Settings, config: Record) -> Record:
    """The settings' models must be loaded already. An outage ends the episode at that turn."""
    with Simulation(task.scene, seed) as simulation:
        episode = Episode(simulation, settings)
        for number, turn in enumerate(task.turns, 1):
            if episode.play(turn, task.expect if number == len(task.turns) else ())["status"] == "error":
                break
        return episode.record(config, task.name, task.group)


def lost_episode(task: Task, seed: int, config: Record, reason: str) -> Record:
    """The record of an episode that crashed or hung."""
    turn = {"instruction": task.turns[0].instruction, "status": "error", "reply": reason, "seconds": 0.0}
    turn |= {"goal": {}, "program": "", "steps": [], "calls": [], "after": None}
    outcome = {"success": None, "false_done": False, "error": reason, "before": None, "turns": [turn]}
    return _heading(task.name, task.group, seed, task.scene, config) | outcome


def _heading(task: str | None, group: str | None, seed: int, scene: Scene, config: Record) -> Record:
    described = scene.model_dump(mode="json", exclude_defaults=True)
    return {"format": FORMAT, "task": task, "group": group, "seed": seed, "config": config, "scene": described}
