"""What the stages share that is not data: the robot, the models, the point clouds, a running program."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..models.protocol import Model
from ..perception.belief import Belief, Perception
from ..robot.protocol import Robot
from ..skills.arm import Arm
from ..skills.skill import Attempt, Infeasible
from ..tools.memory import Memory
from ..tools.wants import Want
from .method import Method
from .result import Result
from .script import Script


@dataclass
class Context:
    robot: Robot
    arm: Arm
    perception: Perception
    model: Model
    method: Method
    max_steps: int
    prompts: Path | None
    emit: Callable[[dict[str, Any]], object]

    # Kept for the conversation.
    belief: Belief = field(default_factory=Belief)
    memory: Memory = field(default_factory=Memory)
    functions: dict[str, str] = field(default_factory=dict)
    earlier: list[Result] = field(default_factory=list)
    posed: bool = False
    """Whether the gripper is where the user sent it, and so is not to go back to rest."""

    # Kept for the turn.
    before: Belief | None = None
    steps: list[dict[str, Any]] = field(default_factory=list)
    """The journal. A step enters it before the arm moves."""
    glances: list[dict[str, Any]] = field(default_factory=list)
    """The steps before those, which only looked into vessels."""
    script: Script | None = None

    # Kept until the next look.
    samples: dict[Want, Attempt | Infeasible] = field(default_factory=dict)
    attempt: Attempt | None = None
    """The parameters of the chosen step."""

    def end_script(self) -> None:
        if self.script:
            self.script.close()
        self.script = None
