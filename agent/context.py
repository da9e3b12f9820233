"""What the stages share that is not data: the robot, the models, the point clouds, a running program."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from ..models.protocol import Model
from ..motion.infeasible import Infeasible
from ..perception.cameras.coverage import table_points
from ..robot.protocol import Robot
from ..skills.arm import Arm
from ..skills.attempt import Attempt
from ..skills.call import SkillCall
from ..skills.result import INTERRUPTED, StepResult
from ..tools.memory import Memory
from ..world.belief import Belief
from .method import Method
from .result import Result
from .script import Script
from .senses import Senses
from .state import State


@dataclass(frozen=True)
class Suspended:
    """An unfinished turn, with those parts of the context that it was working from."""

    state: State
    memory: Memory
    premise: Belief | None = None
    before: Belief | None = None
    script: Script | None = None


@dataclass(frozen=True)
class Step:
    """A step that has been begun, and how it went."""

    call: SkillCall
    evidence: str
    result: StepResult = INTERRUPTED


@dataclass
class Context:
    robot: Robot
    senses: Senses
    model: Model
    method: Method
    max_steps: int
    prompts: Path | None
    emit: Callable[[dict[str, Any]], object]
    calls: list[dict[str, Any]]
    """This turn's model calls."""

    # Kept for the conversation.
    belief: Belief = field(default_factory=Belief)
    memory: Memory = field(default_factory=Memory)
    functions: dict[str, str] = field(default_factory=dict)
    earlier: list[Result] = field(default_factory=list)
    suspended: Suspended | None = None
    posed: bool = False
    """Whether the gripper is where the user sent it, and so is not to go back to rest."""

    # Kept for the turn.
    before: Belief | None = None
    steps: list[dict[str, Any]] = field(default_factory=list)
    """The record of each step. A step enters it before the arm moves."""
    history: list[Step] = field(default_factory=list)
    """The same steps as values. The agent decides by these, and the records are for people."""
    unjudged: Belief | None = None
    """The belief before the last step, from when that begins until its outcome is judged."""
    premise: Belief | None = None
    """What the program was last read against."""
    pddl: list[dict[str, str]] = field(default_factory=list)
    """The domain and problem of each search."""
    hovering: bool = False
    """Whether the hand has just been brought over something, for the next look."""
    unviewed: np.ndarray = field(default_factory=table_points)
    """The points of the table that have been in no camera's frame."""
    surveyed: bool = False
    """Whether the program depends on those, and they have been looked at as far as they can be."""
    looks: list[dict[str, Any]] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)
    stages: dict[str, float] = field(default_factory=dict)
    script: Script | None = None

    # Kept until the next look.
    samples: dict[SkillCall, Attempt | Infeasible] = field(default_factory=dict)
    attempt: Attempt | None = None
    """The parameters of the chosen step."""

    @property
    def arm(self) -> Arm:
        return self.senses.arm

    def begin_turn(self) -> None:
        self.before, self.steps, self.looks, self.pictures, self.stages = None, [], [], {}, {}
        self.premise, self.pddl, self.hovering, self.unjudged = None, [], False, None
        self.unviewed, self.surveyed = table_points(), False
        self.history = []
        self.calls.clear()
        self.arm.monitor.begin()

    @property
    def last_result(self) -> StepResult:
        return self.history[-1].result

    def note_result(self, result: StepResult) -> None:
        """Set how the last step went, in the history and in its record."""
        self.history[-1], self.steps[-1]["outcome"] = replace(self.history[-1], result=result), result.reason

    def end_script(self) -> None:
        if self.script:
            self.script.close()
        self.script = None
