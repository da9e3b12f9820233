"""A conversation with an agent at one robot, and the record of it."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

from ..agent.result import Result
from ..robot.protocol import Robot
from ..sim.scene import Scene
from ..sim.simulation import Simulation
from .settings import OnEvent, Settings
from .store import CLIP, FORMAT, RECORD, Pictures, Record, replacing, write_json, write_pictures, write_problems


class Witness(Protocol):
    """The source of ground truth: a simulation, which may be the one behind a robot served over rosbridge."""

    def truth(self) -> dict[str, dict[str, Any]]: ...

    def gripper_position(self) -> Sequence[float]: ...


class Conversation:
    """Makes an agent for the robot, runs its turns, and records each with the true state of the table after it.

    `on_event` is told of each program and step, and `on_turn` of each turn's record. `options` go to `Agent`.
    A simulation is its own witness; with none, `before` and `after` are null.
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
        self._on_turn = on_turn
        self.agent = settings.make_agent(robot, on_event, seed=self._seed, **options)
        self.turns: list[Record] = []
        self.pictures: Pictures = {}
        self._before = self._snapshot()["after"]

    def run(self, instruction: str, dry_run: bool = False) -> Record:
        """Run and record a turn."""
        return self.add(self.agent.run(instruction, dry_run))

    def carry_on(self) -> Record:
        """Take up the unfinished turn in the agent's journal."""
        return self.add(self.agent.carry_on())

    def add(self, result: Result) -> Record:
        """Record a turn that `agent` has just run."""
        self.pictures |= result.pictures
        self.turns.append(result.to_json() | self._snapshot())
        self._on_turn(self.turns[-1])
        return self.turns[-1]

    def record(self, config: Record) -> Record:
        """The conversation so far, in the form of `run --json`."""
        error = next((turn["reply"] for turn in self.turns if turn["status"] == "error"), None)
        scene = self._simulation and self._simulation.scene
        return blank_record(self._seed, scene, config) | {"error": error, "before": self._before, "turns": self.turns}

    def checkpoint(self, folder: Path, config: Record) -> None:
        """Put the turns so far on disk, quickly, so that they outlast a kill."""
        write_pictures(folder, self.pictures)
        with replacing(folder / RECORD, durable=True) as file:
            file.write(json.dumps(self.record(config)).encode() + b"\n")

    def save(self, folder: Path, record: Record, clip: bool = False) -> None:
        """Write all that a report is made from. A clip needs a simulation made with `film=True`."""
        write_pictures(folder, self.pictures)
        write_json(folder / RECORD, record)
        write_problems(folder, record)
        if clip and self._simulation:
            self._simulation.save_clip(folder / CLIP)

    def _snapshot(self) -> Record:
        """The true state now."""
        if self._witness is None:
            return {"after": None, "gripper": None}
        return {"after": self._witness.truth(), "gripper": self._witness.gripper_position()}


def blank_record(seed: int, scene: Scene | None, config: Record) -> Record:
    """Every field of a record, as it is with no task and no turns."""
    described = scene and scene.model_dump(mode="json", exclude_defaults=True)
    heading = {"format": FORMAT, "task": None, "group": None, "seed": seed, "config": config, "scene": described}
    outcome = {"success": None, "false_done": False, "error": None, "before": None, "turns": [], "failure": None}
    return heading | {"expect": [], "fewest": None} | outcome
