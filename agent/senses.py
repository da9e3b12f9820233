"""The parts of the agent that see, made for the chosen vision model and method."""

from dataclasses import dataclass
from pathlib import Path

from ..models.protocol import Model
from ..perception.belief import Perception
from ..robot.protocol import Robot
from ..skills.arm import Arm
from .method import Method


@dataclass(frozen=True)
class Senses:
    perception: Perception
    arm: Arm


def make_senses(
    robot: Robot, vlm: Model | None, method: Method, perception: Perception | None, prompts: Path | None, seed: int
) -> Senses:
    """`vlm` is None for the embedded one."""
    return Senses(perception or _camera(robot, vlm, prompts), Arm(robot, seed=seed, learned=method.affordances))


def _camera(robot: Robot, vlm: Model | None, prompts: Path | None) -> Perception:
    from ..perception.camera import CameraPerception, preload
    from ..perception.hosted_naming import HostedNamer

    preload()
    return CameraPerception(robot, None if vlm is None else HostedNamer(vlm, prompts))
