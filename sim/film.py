"""A clip of a run, rendered afterwards from recorded poses so that filming does not slow the run."""

from pathlib import Path

import numpy as np
from PIL import Image

from ..robot.camera import mounting
from ..robot.description import Camera
from .world import World

CAMERA = Camera(position=(0.5, -0.85, 0.68), look_at=(0, 0.06, 0.17), up=(0, 0, 1), fov=42, width=480, height=360)
PERIOD = 0.1
MAX_FRAMES = 60

Still = tuple[list[float], list[tuple[tuple[float, ...], tuple[float, ...]]]]


def still(world: World) -> Still:
    """The arm's joints and every object's pose."""
    client = world.client
    joints = [state[0] for state in client.getJointStates(world.robot, range(client.getNumJoints(world.robot)))]
    return joints, [client.getBasePositionAndOrientation(body.id) for body in world.bodies.values()]


def save_clip(stage: World, stills: list[Still], path: Path, frames: int = MAX_FRAMES) -> None:
    """Pose `stage`, a spare copy of the world, for each frame. A long run is sped up."""
    images = []
    for index in np.linspace(0, len(stills) - 1, min(frames, len(stills))).round().astype(int):
        joints, poses = stills[index]
        for joint, angle in enumerate(joints):
            stage.client.resetJointState(stage.robot, joint, angle)
        for body, pose in zip(stage.bodies.values(), poses, strict=True):
            stage.client.resetBasePositionAndOrientation(body.id, *pose)
        images.append(Image.fromarray(stage.render(CAMERA, mounting(CAMERA)).color))
    durations = [round(PERIOD * 1000)] * (len(images) - 1) + [1200]
    images[0].save(path, save_all=True, append_images=images[1:], duration=durations, loop=0)
