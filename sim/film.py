"""A clip of a run, rendered afterwards from recorded poses so that filming does not slow the run."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from ..robot.camera import mounting
from ..robot.description import Camera
from .world import World

CAMERA = Camera(position=(0.5, -0.85, 0.68), look_at=(0, 0.06, 0.17), up=(0, 0, 1), fov=42, width=480, height=360)
PERIOD = 0.1  # seconds between stills
MAX_FRAMES = 60


@dataclass(frozen=True)
class Still:
    joints: dict[int, list[float]]
    """Of the arm and of each object that has any, by body id."""
    poses: dict[int, tuple[tuple[float, ...], tuple[float, ...]]]
    wiped: frozenset[tuple[int, int]]


def still(world: World) -> Still:
    client = world.client
    jointed = [world.robot, *(body.id for body in world.bodies.values() if body.travel)]
    joints = {i: [state[0] for state in client.getJointStates(i, range(client.getNumJoints(i)))] for i in jointed}
    poses = {i: client.getBasePositionAndOrientation(i) for i in world.ids}
    return Still(joints, poses, world.wiped)


def save_clip(stage: World, stills: list[Still], path: Path, frames: int = MAX_FRAMES) -> None:
    """Pose `stage`, a spare copy of the world, for each frame. A long run is sped up."""
    images = []
    for index in np.linspace(0, len(stills) - 1, min(frames, len(stills))).round().astype(int):
        moment = stills[index]
        for body, pose in moment.poses.items():
            stage.client.resetBasePositionAndOrientation(body, *pose)
        for body, angles in moment.joints.items():
            for joint, angle in enumerate(angles):
                stage.client.resetJointState(body, joint, angle)
        stage.wipe(moment.wiped)
        images.append(Image.fromarray(stage.render(CAMERA, mounting(CAMERA)).color))
    durations = [round(PERIOD * 1000)] * (len(images) - 1) + [1200]
    images[0].save(path, save_all=True, append_images=images[1:], duration=durations, loop=0)
