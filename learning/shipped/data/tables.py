"""Tables to learn perception from: built-in and procedural objects, apart, touching and piled, with true labels."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from ....perception.cameras.correction import FrameCorrector
from ....perception.cameras.filtering import smoothed
from ....perception.cameras.foreground import foreground
from ....robot.camera import intrinsics, mounting
from ....robot.description import Camera
from ....robot.kinematics import Kinematics
from ....sim.catalogue import FORMS
from ....sim.engine import bullet, rotation_matrix
from ....sim.rough import Roughness
from ....sim.simulation import Simulation
from ....sim.urdf import hulls_obj
from ....world.frame import Frame
from ....world.objects import BOX, Form
from . import procedural, scenes

ROUGH_SHARE, PHOTO_SHARE = 0.2, 0.3  # of all tables; and of those with procedural objects
SETTLING = 70  # physics steps after each object is dropped


@dataclass(frozen=True)
class TrueLabel:
    form: Form
    kind: str | None = None
    color: str | None = None
    """Both are None for a procedural object."""


@dataclass(frozen=True, eq=False)
class Table:
    masks: dict[Frame, np.ndarray]
    """Each frame's foreground."""
    bodies: dict[Frame, np.ndarray]
    """The number of the object at each pixel."""
    truths: dict[int, TrueLabel]


def tables(seed: int) -> Iterator[Table]:
    """In turn: plain built-in objects, furnished ones, like ones that touch, and mostly procedural ones."""
    rng = np.random.default_rng([scenes.FIRST_SEED, seed])
    plain, furnished, few = scenes.simulations(seed, (8, 15)), scenes.furnished(seed), scenes.sparse(seed)
    alike = scenes.alike(seed)
    for number in count():
        source = (plain, furnished, few, few, few, plain, furnished, few, alike, few)[number % 10]
        simulation = next(source)
        truths = {b.id: TrueLabel(FORMS[b.kind], b.kind, b.color) for b in simulation.world.bodies.values()}
        photo = source is few and rng.random() < PHOTO_SHARE
        if source is few:
            truths |= _drop_procedural(simulation, rng, 0.85 if photo else rng.choice([0.1, 0.5, 0.7]))
        yield Table(*(_photographed if photo else _seen)(simulation, rng), truths)


def _drop_procedural(simulation: Simulation, rng: np.random.Generator, crowding: float) -> dict[int, TrueLabel]:
    """Drop 5 to 9 procedural objects, each on or against something else with the chance `crowding`."""
    client, dropped = simulation.world.client, dict[int, Form]()
    others = [body.id for body in simulation.world.bodies.values()]
    tools = rng.choice([0, 0, 0.55])
    with TemporaryDirectory() as folder:
        for index in range(rng.integers(5, 10)):
            made = procedural.draw(rng, tools)
            vertices, faces, normals, uv, texture = made.mesh()
            vertices = vertices - (vertices.min(axis=0) + vertices.max(axis=0)) / 2 * (1, 1, 0.85)
            looks = {"indices": faces.ravel().tolist(), "normals": normals.tolist(), "uvs": uv.tolist()}
            visual = client.createVisualShape(bullet.GEOM_MESH, vertices=vertices.tolist(), **looks)
            stem = Path(folder) / f"{rng.integers(2**60)}-{index}"  # Bullet remembers files by name
            parts = np.split(vertices, np.cumsum([sheet[..., 0].size for sheet, _ in made.parts])[:-1])
            stem.with_suffix(".obj").write_text(hulls_obj([part[::3] for part in parts], np.ones(3)))
            body = client.createMultiBody(
                0.1, client.createCollisionShape(bullet.GEOM_MESH, fileName=f"{stem}.obj"), visual, (3, 3, 3)
            )
            cv2.imwrite(path := f"{stem}.png", texture[..., ::-1])
            client.changeVisualShape(body, -1, textureUniqueId=client.loadTexture(path), rgbaColor=(1, 1, 1, 1))
            client.changeDynamics(body, -1, lateralFriction=0.9, linearDamping=0.5, angularDamping=0.9)
            _drop(simulation, body, vertices, others, rng.random() < crowding, made.form.round, rng)
            others.append(body)
            dropped[body] = made.form
    turns = {body: rotation_matrix(client.getBasePositionAndOrientation(body)[1]) for body in dropped}
    return {body: TrueLabel(_resting_form(form, turns[body])) for body, form in dropped.items()}


def _drop(
    simulation: Simulation,
    body: int,
    vertices: np.ndarray,
    others: list[int],
    crowded: bool,
    may_lie: bool,
    rng: np.random.Generator,
) -> None:
    """Move the body until it touches none of the `others`, and let it settle."""
    client, near = simulation.world.client, others[rng.choice([-1, int(rng.integers(len(others)))])]
    there, facing = client.getBasePositionAndOrientation(near)
    yaw = bullet.getEulerFromQuaternion(facing)[2] if crowded and rng.random() < 0.4 else rng.uniform(0, 7)
    turn = bullet.getQuaternionFromEuler((np.pi / 2 * (may_lie and rng.random() < 0.15), 0, yaw))
    lowest, angle = (vertices @ rotation_matrix(turn).T)[:, 2].min(), rng.uniform(0, 7)
    way = np.array([0, 0, 1] if rng.random() < 0.45 else [np.cos(angle), np.sin(angle), 0])
    start = np.r_[there[:2] + rng.normal(0, 0.015, 2), 0.001 - lowest]
    for step in range(150):
        place = start + 0.003 * step * way if crowded else np.r_[rng.uniform(*scenes.USUAL_AREA), start[2]]
        client.resetBasePositionAndOrientation(body, place, turn)
        if not any(client.getClosestPoints(body, other, 0 if crowded else 0.02) for other in others):
            break
    for _ in range(SETTLING):
        client.stepSimulation()


def _resting_form(form: Form, rotation: np.ndarray) -> Form:
    if form == BOX:
        return form if np.abs(rotation[2]).max() > 0.97 else Form()
    if rotation[2, 2] > 0.9 or not form.round or form.rolls:
        return form
    return Form(rolls=True)


def _seen(simulation: Simulation, rng: np.random.Generator) -> tuple[dict[Frame, np.ndarray], dict[Frame, np.ndarray]]:
    """As the robot's own cameras show it, good or poor."""
    robot, given, bodies = simulation.description, {}, {}
    rough = Roughness(list(robot.cameras), int(rng.integers(2**30))) if rng.random() < ROUGH_SHARE else None
    for name, lens in robot.cameras.items():
        frame, bodies[name] = _rendered(simulation, lens, simulation.camera_pose(name), rng)
        given[name] = rough.spoil(name, frame) if rough else frame
    skeleton = Kinematics(robot).skeleton(simulation.state().joints)
    frames = FrameCorrector(robot).correct(given, skeleton)
    masks = {frame: foreground(frame, skeleton, robot.girth) for frame in frames.values()}
    return masks, {frames[name]: bodies[name] for name in frames}


def _photographed(
    simulation: Simulation, rng: np.random.Generator
) -> tuple[dict[Frame, np.ndarray], dict[Frame, np.ndarray]]:
    """As one poor camera shows it from anywhere in front, a little out of focus."""
    client, world = simulation.world.client, simulation.world
    last = client.getBodyUniqueId(client.getNumBodies() - 1)
    target = np.clip(client.getBasePositionAndOrientation(last)[0], (-0.2, -0.2, 0), (0.2, 0.1, 0))
    up, round_ = np.radians([rng.uniform(28, 70), rng.uniform(-160, -20)])
    place = target + rng.uniform(0.65, 1.1) * np.array(
        [np.cos(up) * np.cos(round_), np.cos(up) * np.sin(round_), np.sin(up)]
    )
    lens = Camera(
        position=tuple(place), look_at=tuple(target), up=(0, 0, 1), fov=rng.uniform(42, 55), width=640, height=480
    )
    clean, bodies = _rendered(simulation, lens, mounting(lens), rng)
    depth = Roughness(["photo"], int(rng.integers(2**30))).spoil("photo", clean).depth
    color = cv2.GaussianBlur(clean.color + rng.normal(0, 3, clean.color.shape), (0, 0), rng.uniform(0.4, 1))
    color = (
        np.roll(color, rng.integers(-1, 2, 2), (0, 1)).clip(0, 255).astype(np.uint8)
    )  # depth is seldom registered well
    frame = smoothed(replace(clean, color=color, depth=depth), 0.0015)
    mask = foreground(frame, Kinematics(simulation.description).skeleton(simulation.state().joints), 0.125)
    return {frame: mask & (bodies != world.robot)}, {frame: bodies}


def _rendered(
    simulation: Simulation, lens: Camera, pose: np.ndarray, rng: np.random.Generator
) -> tuple[Frame, np.ndarray]:
    picture = simulation.world.render(lens, pose, bodies=True)
    noise = rng.standard_normal(picture.depth.shape, np.float32) * (0.0003 + 0.0008 * picture.depth**2)
    bodies = picture.bodies.copy()
    for body in (body for body in simulation.world.bodies.values() if len(body.ids) > 1):
        bodies[np.isin(bodies, body.ids)] = body.id
    depth = np.where(picture.depth < 2.9, picture.depth + noise, 0)
    return Frame(picture.color, depth, intrinsics(lens), pose), bodies
