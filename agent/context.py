"""The graph's runtime context: the robot, the models and the options. What a turn works on is in `State`."""

from dataclasses import dataclass
from pathlib import Path

from ..models.protocol import Model
from ..perception.predicates.evaluator import PredicateEvaluator
from ..robot.guard import Guard
from ..skills.arm import Arm
from ..skills.marker import Marker
from ..world.belief import Perception
from .method import Method
from .supervisor import Supervisor


@dataclass(frozen=True)
class Context:
    robot: Guard
    arm: Arm
    perception: Perception
    evaluator: PredicateEvaluator
    """Has the vision model evaluate predicates."""
    marker: Marker
    """Has the vision model choose among marked points."""
    model: Model
    method: Method
    max_steps: int
    prompts: Path | None
    supervisor: Supervisor
