"""Sayso's kinematics, distance checks and URDF reader beside libraries for the same: `python benchmarks/geometry.py`.

First `pip install pin python-fcl yourdfpy`. Sayso does not depend on them.
"""

import re
import subprocess
import sys
import time
from collections.abc import Callable
from importlib import metadata
from pathlib import Path

import fcl
import numpy as np
import pinocchio
from figures import publish
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from paths import problem
from scipy.spatial.transform import Rotation

from sayso.motion.free_space.prisms import Body, Obstacles
from sayso.motion.paths import interpolate
from sayso.robot.description import Description
from sayso.robot.kinematics import (
    ANGLE_TOLERANCE,
    DAMPING,
    ITERATIONS,
    LIMIT_MARGIN,
    LONGEST_STEP,
    POSITION_TOLERANCE,
    Kinematics,
    downward,
)
from sayso.robot.loading import load_description
from sayso.sim.engine import Client
from sayso.world.objects import Object

REPEATS = 5
POSES = 40  # about as many as are solved at once for a line across the table
MARGIN = 0.01  # metres within which an exact distance is needed
TALL = 0.3  # metres; the height given to the hand's cylinders for FCL
PINNED = {
    canonicalize_name(name)
    for name in re.findall(r"(.+)==", (Path(__file__).parents[1] / "constraints.txt").read_text())
}


def timed(work: Callable[[], np.ndarray]) -> tuple[float, np.ndarray]:
    """The median CPU time in milliseconds, and the result."""
    times = []
    for _ in range(REPEATS):
        began = time.process_time()
        result = work()
        times.append((time.process_time() - began) * 1000)
    return float(np.median(times)), result


def added_megabytes(package: str) -> float:
    """The installed size of a package and of its dependencies, without those that Sayso already has."""
    pending, sizes = [Requirement(package)], {}
    while pending:
        wanted = pending.pop()
        name, found = canonicalize_name(wanted.name), metadata.distribution(wanted.name)
        if name in sizes:
            continue
        sizes[name] = 0 if name in PINNED else sum(file.size or 0 for file in found.files or ())
        for need in map(Requirement, found.requires or ()):
            applies = not need.marker or any(need.marker.evaluate({"extra": e}) for e in ("", *wanted.extras))
            if applies and (need.extras or canonicalize_name(need.name) not in PINNED):
                pending.append(need)
    return sum(sizes.values()) / 1e6


def with_pinocchio(robot: Description, kinematics: Kinematics) -> Callable[[np.ndarray, np.ndarray], np.ndarray]:
    """Pinocchio has no solver, so this is damped least squares on its Jacobians, with Sayso's tolerances."""
    model = pinocchio.buildModelFromUrdf(str(robot.urdf))
    data, tool, count = model.createData(), model.getFrameId(robot.tool), len(robot.joints)
    base = pinocchio.SE3(Rotation.from_euler("z", robot.base_yaw, degrees=True).as_matrix(), np.array(robot.base))
    low, high = kinematics.lower + LIMIT_MARGIN, kinematics.upper - LIMIT_MARGIN

    def solve(pose: np.ndarray, guess: np.ndarray) -> np.ndarray:
        goal, joints = base.actInv(pinocchio.SE3(pose)), np.r_[guess, np.zeros(model.nq - count)]
        for _ in range(ITERATIONS):
            pinocchio.framesForwardKinematics(model, data, joints)
            error = pinocchio.log6(data.oMf[tool].actInv(goal)).vector
            if np.linalg.norm(error[:3]) < POSITION_TOLERANCE and np.linalg.norm(error[3:]) < ANGLE_TOLERANCE:
                break
            jacobian = pinocchio.computeFrameJacobian(model, data, joints, tool)[:, :count]
            step = jacobian.T @ np.linalg.solve(jacobian @ jacobian.T + DAMPING * np.eye(6), error)
            step *= LONGEST_STEP / max(np.abs(step).max(), LONGEST_STEP)
            joints[:count] = np.clip(joints[:count] + step, low, high)
        return joints[:count]

    return solve


def with_pybullet(robot: Description) -> Callable[[np.ndarray, np.ndarray], np.ndarray]:
    client, turn = Client(), Rotation.from_euler("z", robot.base_yaw, degrees=True).as_quat()
    body = client.loadURDF(str(robot.urdf), robot.base, turn, useFixedBase=True)
    tool = next(i for i in range(client.getNumJoints(body)) if client.getJointInfo(body, i)[12].decode() == robot.tool)

    def solve(pose: np.ndarray, guess: np.ndarray) -> np.ndarray:
        for joint, angle in enumerate(guess):
            client.resetJointState(body, joint, angle)
        goal = pose[:3, 3], Rotation.from_matrix(pose[:3, :3]).as_quat()
        found = client.calculateInverseKinematics(body, tool, *goal, maxNumIterations=100, residualThreshold=1e-4)
        return np.array(found[: len(guess)])

    return solve


def kinematics_rows(robot: Description) -> list[dict[str, object]]:
    kinematics, rng = Kinematics(robot), np.random.default_rng(0)
    points, yaws = rng.uniform((-0.3, -0.2, 0.02), (0.3, 0.15, 0.3), (POSES, 3)), rng.uniform(-80, 100, POSES)
    poses, guesses = downward(points, yaws), kinematics.initial_guess(points, yaws)

    def each(solve: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> Callable[[], np.ndarray]:
        return lambda: np.array(list(map(solve, poses, guesses)))

    solvers = {
        "Sayso": (lambda: kinematics.solve(poses, guesses)[0], 0.0),
        "Pinocchio": (each(with_pinocchio(robot, kinematics)), added_megabytes("pin")),
        "PyBullet": (each(with_pybullet(robot)), 0.0),
    }
    rows = []
    for name, (work, megabytes) in solvers.items():
        ms, joints = timed(work)
        error = np.abs(kinematics.forward(joints) - poses)
        solved = (error[:, :3, 3].max(axis=1) < POSITION_TOLERANCE) & (error.max(axis=(1, 2)) < ANGLE_TOLERANCE)
        solved &= ((joints >= kinematics.lower) & (joints <= kinematics.upper)).all(axis=1)
        result = f"{solved.sum()} of {POSES} solved"
        rows.append({"job": "inverse kinematics", "by": name, "ms": ms, "result": result, "added MB": megabytes})
    return rows


def fcl_object(thing: Object) -> "fcl.CollisionObject":
    shape = fcl.Cylinder(max(thing.size[:2]) / 2, thing.top) if thing.form.round else fcl.Box(*thing.size)
    turn = Rotation.from_euler("z", thing.yaw, degrees=True).as_matrix()
    return fcl.CollisionObject(shape, fcl.Transform(turn, np.array(thing.position)))


def distance_rows(robot: Description) -> list[dict[str, object]]:
    belief, start, end = problem(np.random.default_rng(0), 10)
    load, *others = belief.things.values()
    body = Body.of(robot.gripper, start.row, [load])
    hands = interpolate(np.array([start.at_height(end.z).row, end.row]))
    obstacles, scene = Obstacles(others), fcl.DynamicAABBTreeCollisionManager()
    objects = [fcl_object(thing) for thing in others]
    scene.registerObjects(objects)
    scene.setup()
    parts = [fcl.CollisionObject(fcl.Cylinder(radius, TALL)) for radius in body.parts[:, 2]]
    offsets = np.c_[body.parts[:, :2], body.parts[:, 3] + TALL / 2]
    turns = Rotation.from_euler("z", hands[:, 3:4], degrees=True).as_matrix()
    hand = fcl.DynamicAABBTreeCollisionManager()
    hand.registerObjects(parts)
    hand.setup()

    def with_fcl(centres: np.ndarray) -> float:
        for part, centre in zip(parts, centres, strict=True):
            part.setTranslation(centre)
        hand.update()
        found = fcl.DistanceData()
        scene.distance(hand, found, fcl.defaultDistanceCallback)
        return found.result.min_distance

    checkers = {
        "Sayso": (lambda: obstacles.distances(body, hands, np.full(len(others), MARGIN)).min(axis=1), 0.0),
        "FCL": (
            lambda: np.array(list(map(with_fcl, hands[:, None, :3] + offsets @ turns.mT))),
            added_megabytes("python-fcl"),
        ),
    }
    rows = []
    for name, (work, megabytes) in checkers.items():
        ms, distances = timed(work)
        result = f"{(distances < MARGIN).sum()} of {len(hands)} too near"
        rows.append({"job": "distances along a line", "by": name, "ms": ms, "result": result, "added MB": megabytes})
    return rows


def urdf_rows(robot: Description) -> list[dict[str, object]]:
    readers = {
        "Sayso": ("from sayso.robot import urdf; n = len(urdf.named(path, 'joint'))", 0.0),
        "yourdfpy": (
            "from yourdfpy import URDF; "
            "n = len(URDF.load(str(path), load_meshes=False, build_scene_graph=False).joint_map)",
            added_megabytes("yourdfpy"),
        ),
    }
    rows = []
    for name, (code, megabytes) in readers.items():
        setup = f"import pathlib, time, numpy, sayso.files; path = pathlib.Path({str(robot.urdf)!r})"
        script = f"{setup}; began = time.process_time(); {code}; print((time.process_time() - began) * 1000, n)"
        runs = [subprocess.check_output([sys.executable, "-c", script], text=True).split() for _ in range(3)]
        ms, result = min(float(run[0]) for run in runs), f"{runs[0][1]} joints"
        rows.append({"job": "import, and read a URDF", "by": name, "ms": ms, "result": result, "added MB": megabytes})
    return rows


def main() -> None:
    robot = load_description("panda")
    method = f"""CPU time on one thread, for the Panda. Inverse kinematics is for {POSES} random poses that point down,
        all from Sayso's initial guess; a solution must be within the tolerances and the joint limits. Distances are
        from the hand and a block, as the same cylinders, to 9 objects, at every centimetre of a carry. The URDF is
        read in a fresh process. *Added MB* is the installed size of what Sayso does not already need."""
    rows = [*kinematics_rows(robot), *distance_rows(robot), *urdf_rows(robot)]
    publish("geometry", "Geometry beside libraries", method, rows)


if __name__ == "__main__":
    main()
