"""The parts of the agent that see, made for the chosen vision model and method."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..models.protocol import Model
from ..perception.marks.hosted import HostedChooser
from ..perception.predicates.evaluator import PredicateEvaluator
from ..perception.teaching.taught import TaughtNamer
from ..robot.protocol import Robot
from ..skills.arm import Arm
from ..skills.marker import Marker
from ..world.belief import Perception
from .lookout import glance
from .method import Method

if TYPE_CHECKING:  # It loads PyTorch, which an agent with another perception need not pay for.
    from ..perception.camera import CameraPerception


@dataclass(frozen=True)
class Senses:
    perception: Perception
    examiner: PredicateEvaluator
    marker: Marker
    arm: Arm


def make_senses(
    robot: Robot,
    vlm: Model | None,
    method: Method,
    perception: Perception | None,
    prompts: Path | None,
    seed: int,
    examples: str | Path | None = None,
) -> Senses:
    """`vlm` is None for the embedded one. A hosted one keeps its successful marks in the folder `examples`."""
    chooser = None if vlm is None else HostedChooser(vlm, prompts, Path(examples) if examples else None)
    marker = Marker(chooser, centres=not method.marks, leading=None if method.verifies else 1)
    capture = robot.capture
    if perception is None:
        perception = _camera(robot, vlm, prompts)
        capture = perception.capture
    arm = Arm(robot, seed=seed, learned=method.affordances, marker=marker)
    arm.monitor.look = partial(glance, robot, perception, capture) if method.verifies else None
    return Senses(perception, PredicateEvaluator(vlm, prompts, forced=not method.belief), marker, arm)


def _camera(robot: Robot, vlm: Model | None, prompts: Path | None) -> "CameraPerception":
    from ..perception.camera import CameraPerception, preload
    from ..perception.recognition.hosted import HostedNamer
    from ..perception.recognition.naming import EmbeddedNamer

    preload()
    return CameraPerception(robot, TaughtNamer(EmbeddedNamer() if vlm is None else HostedNamer(vlm, prompts)))
