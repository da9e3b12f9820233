"""The default perception, and the quick look that is taken while the arm travels."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..models.protocol import Model
from ..perception.teaching.taught import TaughtNamer
from ..perception.tracking.evidence import doubt
from ..robot.protocol import Robot
from ..world.belief import Belief, Perception
from ..world.frame import Frame
from ..world.relations import moving_with

if TYPE_CHECKING:  # It loads PyTorch, which an agent with another perception need not pay for.
    from ..perception.camera import CameraPerception

CHANGED = 0.1  # the share of a thing's points that must be gone for it to be looked for


def camera_perception(robot: Robot, vlm: Model | None, prompts: Path | None) -> "CameraPerception":
    from ..perception.camera import CameraPerception, preload
    from ..perception.recognition.hosted import HostedNamer
    from ..perception.recognition.naming import EmbeddedNamer

    preload()
    return CameraPerception(robot, TaughtNamer(EmbeddedNamer() if vlm is None else HostedNamer(vlm, prompts)))


def glance(robot: Robot, perception: Perception, capture: Callable[[str], Frame], expected: Belief) -> Belief:
    """`expected` itself if the fixed cameras confirm all that stands on the table, and otherwise a full look.

    `capture` gives a camera's frame as the perception sees it: a raw one from a poor camera would confirm nothing.
    """
    carried = [] if expected.held is None else moving_with(expected, expected.held)
    standing = [thing for thing in expected.things.values() if thing.id not in carried and not thing.lost]
    fixed = [name for name, camera in robot.description.cameras.items() if not camera.on_hand]
    if fixed and all(thing.id in expected.palettes for thing in standing):
        frames = [capture(name) for name in fixed]
        if all(doubt(thing, expected.palettes[thing.id], frames) < CHANGED for thing in standing):
            return expected
    return perception.look(replace(expected, frames={}))
