"""Views of a simulated scene from wherever the cameras might be, without moving the arm there."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ....perception.predicates.visibility import view_of
from ....perception.recognition.fitting import fit
from ....robot.camera import intrinsics
from ....sim.catalogue import FORMS
from ....sim.mechanisms import HANDLE
from ....sim.simulation import Simulation
from ....world.belief import Belief
from ....world.facts import View
from ....world.frame import Frame
from ....world.objects import Form, Object

Viewpoint = tuple[str, np.ndarray]
"""A camera's name and its pose in the world."""


def true_things(simulation: Simulation) -> dict[int, Object]:
    """Every object, hidden or not, by its place in the scene."""
    world, things = simulation.world, {}
    for index, body in enumerate(world.bodies.values()):
        points = world.surface(body, dense=True)
        things[index] = thing = fit(points, FORMS.get(body.kind, Form()), index, body.kind, body.color)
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


def without_arm(simulation: Simulation) -> None:
    """Take the arm out of the world, which is then good only for pictures."""
    simulation.world.client.removeBody(simulation.world.robot)


def views_from(
    simulation: Simulation, belief: Belief, things: Iterable[Object], viewpoint: Viewpoint, rng: np.random.Generator
) -> list[View]:
    camera, pose = viewpoint
    lens = simulation.description.cameras[camera]
    picture = simulation.world.render(lens, pose)
    noise = rng.standard_normal(picture.depth.shape, np.float32) * rng.uniform(0.001, 0.0015)
    seen = replace(belief, frames={camera: Frame(picture.color, picture.depth * (1 + noise), intrinsics(lens), pose)})
    return [view for thing in things if (view := view_of(thing, seen, camera))]
