"""Looking while the arm travels. The fixed cameras are asked first whether there is any need."""

from dataclasses import replace

from ..perception.belief import Belief, Perception
from ..perception.evidence import doubt
from ..perception.relations import party
from ..robot.protocol import Robot

CHANGED = 0.1  # the share of a thing's points that must be gone for it to be looked for


def glance(robot: Robot, perception: Perception, expected: Belief) -> Belief:
    """`expected` itself if the fixed cameras confirm all that stands on the table, and otherwise a full look."""
    carried = [] if expected.held is None else party(expected, expected.held)
    standing = [thing for thing in expected.things.values() if thing.id not in carried and not thing.lost]
    fixed = [name for name, camera in robot.description.cameras.items() if not camera.on_hand]
    if fixed and all(thing.id in expected.palettes for thing in standing):
        capture = getattr(perception, "capture", robot.capture)  # a raw frame from a poor camera confirms nothing
        frames = [capture(name) for name in fixed]
        if all(doubt(thing, expected.palettes[thing.id], frames) < CHANGED for thing in standing):
            return expected
    return perception.look(replace(expected, frames={}))
