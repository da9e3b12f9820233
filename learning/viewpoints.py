"""Views of a simulated scene from wherever the cameras might be, without moving the arm there."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..perception.belief import Belief, Thing
from ..perception.facts import View
from ..perception.fitting import fit
from ..perception.sight import view_of
from ..robot.camera import Frame, intrinsics
from ..sim.mechanisms import HANDLE
from ..sim.simulation import Simulation

Viewpoint = tuple[str, np.ndarray]
"""A camera's name and its pose in the world."""


def true_things(simulation: Simulation) -> dict[int, Thing]:
    """Every object, hidden or not, by its place in the scene."""
    world, things = simulation.world, {}
    for index, body in enumerate(world.bodies.values()):
        points = world.surface(body, dense=True)
        shaped_as = "mug" if body.kind == "pot" else body.kind  # by its rim, without its handles
        things[index] = thing = replace(fit(index, shaped_as, body.color, points), kind=body.kind)
        if body.kind == "drawer":
            rotation, opening = body.parts[0].pose(world.client)[1], world.opening(body)
            local = points[:, :2] @ rotation[:2, :2]
            x, y = (rotation[:2, :2] @ (local.min(axis=0) + local.max(axis=0) - (HANDLE, 0)) / 2).tolist()
            length, width, height = body.extent.tolist()
            size, yaw = (length - HANDLE + opening, width, height), np.degrees(np.arctan2(*rotation[1::-1, 0]))
            things[index] = replace(thing, position=(x, y, height / 2), size=size, yaw=float(yaw), opening=opening)
    return things


def fixed(simulation: Simulation) -> list[Viewpoint]:
    """Each camera where it is now."""
    return [(camera, simulation.camera_pose(camera)) for camera in simulation.description.cameras]


def above(simulation: Simulation, xy: np.ndarray, height: float | None = None) -> Viewpoint:
    """The camera on the hand, moved over a point."""
    camera = next(name for name, lens in simulation.description.cameras.items() if lens.on_hand)
    pose = simulation.camera_pose(camera).copy()
    pose[:3, 3] = (*xy, height or pose[2, 3])
    return camera, pose


def views_from(
    simulation: Simulation,
    belief: Belief,
    viewpoints: Sequence[Viewpoint],
    rng: np.random.Generator,
    before_each: Callable[[], object] = lambda: None,
) -> Iterator[View]:
    """Every thing's view from each. The arm is taken out of the world, which is then good for nothing else."""
    world = simulation.world
    world.client.removeBody(world.robot)
    for camera, pose in viewpoints:
        before_each()
        lens = simulation.description.cameras[camera]
        picture = world.render(lens, pose)
        noise = rng.standard_normal(picture.depth.shape, np.float32) * rng.uniform(0.001, 0.0015)
        frame = Frame(picture.color, picture.depth * (1 + noise), intrinsics(lens), pose)
        seen = replace(belief, frames={camera: frame})
        yield from (view for thing in belief.things.values() if (view := view_of(thing, seen, camera)))
