"""For each skill that practice can tune: its settings ("dials"), how to apply them, and how to score a try."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from ..perception.parts import heaps, is_gathered, strays
from ..perception.relations import outline, turned
from ..planning.job import Job
from ..planning.spot import Spot
from ..world.belief import Belief
from ..world.objects import Object
from ..world.truth import Truth
from . import push, tipping
from .arm import Arm
from .grasps import Grasp
from .motion import first_reachable
from .skill import Attempt
from .terrain import terrain

Settings = dict[str, float]
TOPPLED = 0.015  # a thing whose height has changed by this much has fallen over


@dataclass(frozen=True)
class Dials:
    """Each function takes the skill's arguments last."""

    ranges: dict[str, tuple[float, float]]
    usual: Settings
    """What the shipped sampler does."""
    sizes: Callable[..., tuple[float, ...]]
    """`sizes(belief, ...)`: the lengths, in metres, on which the right settings depend."""
    set: Callable[..., Attempt | None]
    """`set(arm, belief, attempt, settings, ...)`: the attempt with them. None if it fails the kinematic checks."""
    score: Callable[..., float | None]
    """`score(before, after, ...)`: from -1 to 1, and above 0 for a success. None if that cannot be seen yet."""
    noise: float = 0.03
    """The variance expected between the scores of like tries."""
    straddle: float = 1.96
    """In choosing where to try, what a standard deviation of doubt counts for against being near the boundary."""

    def settings(self, point: np.ndarray) -> Settings:
        """From a point of the unit cube."""
        low, high = np.array(list(self.ranges.values())).T
        return dict(zip(self.ranges, (low + point * (high - low)).round(5).tolist(), strict=True))

    def point(self, settings: Settings) -> np.ndarray:
        """To a point of the unit cube."""
        return np.array([(settings[name] - low) / (high - low) for name, (low, high) in self.ranges.items()])


def size_of(thing: Object) -> tuple[float, float, float]:
    """Width, length and height, however it is turned. A drawer's are those when it is shut."""
    width, length = sorted((thing.size[0] - thing.opening, thing.size[1]))
    return round(width, 4), round(length, 4), round(thing.size[2], 4)


def _push_sizes(belief: Belief, thing: int, spot: Spot) -> tuple[float, ...]:
    return (*size_of(belief.things[thing]), float(np.linalg.norm(belief.things[thing].xy - spot.point)) / 4)


def _push_set(arm: Arm, belief: Belief, attempt: Attempt, settings: Settings, *arguments: Any) -> Attempt | None:
    return push.styled(arm, belief, attempt, push.Style(**settings), *arguments)


def _push_score(before: Belief, after: Belief, thing: int, spot: Spot) -> float:
    now = after.things[thing]
    if now.lost or abs(now.size[2] - before.things[thing].size[2]) > TOPPLED:
        return -1.0
    miss = float(np.linalg.norm(now.xy - spot.point))
    return (spot.tolerance - miss) / (spot.tolerance + miss)


def _pour_sizes(belief: Belief, job: Job) -> tuple[float, ...]:
    assert job.thing is not None and job.target is not None
    return (*size_of(belief.things[job.thing])[::2], *size_of(belief.things[job.target])[::2])


def _pour_set(arm: Arm, belief: Belief, attempt: Attempt, settings: Settings, job: Job) -> Attempt | None:
    usual = attempt.parameters.motion
    if not isinstance(usual, tipping.Tipping):
        return None
    motion = first_reachable(arm, list(tipping.tip(usual.stage, usual.tool, usual.vessel, tipping.Style(**settings))))
    return motion and replace(attempt, parameters=replace(attempt.parameters, motion=motion))


def _pour_score(before: Belief, after: Belief, job: Job) -> float | None:
    """Short of success, by the share of the contents that has arrived."""
    assert job.spot
    if job.thing in after.unseen:
        return None
    pieces = [heaps(after, job, content) for content in job.contents]
    found = [after.things[i] for each in pieces for i in each]
    if all(pieces) and all(is_gathered(after, thing.id, job.spot) is Truth.TRUE for thing in found):
        return None if job.target in after.unseen else 1.0
    astray = sum(len(strays(after, thing, job.spot)) for thing in found)
    return -0.2 - 0.8 * astray / max(sum(len(thing.points) for thing in found), 1) if found else -1.0


def _pick_set(arm: Arm, belief: Belief, attempt: Attempt, settings: Settings, thing: int) -> Attempt | None:
    """`height` runs from as deep as the palm and the table allow, to the top.

    `along` is a share of how much longer than wide the thing is, so that a round one is never gripped off centre.
    """
    grasp: Grasp = attempt.parameters
    load, pose, gripper = belief.things[thing], grasp.pose, arm.gripper
    deepest = max(load.top - gripper.palm[2] + 0.004, load.bottom + gripper.finger[2] + 0.003)
    width, length = np.ptp(turned(outline(load) - load.xy, -pose.yaw), axis=0)
    spare = 0.0 if load.hollow else max(length - width, 0)
    x, y = pose.point[:2] + turned(np.array([0, spare * settings["along"]]), pose.yaw)
    pose = replace(pose, x=x, y=y, z=deepest + max(load.top - 0.005 - deepest, 0) * settings["height"])
    floor = terrain(belief, [thing]).hand_floor(gripper, np.array([[x, y, pose.yaw]]), np.array([grasp.opening]), 0.002)
    if pose.z < floor[0] or not arm.reachable(pose.row[None])[0]:
        return None
    return replace(attempt, parameters=replace(grasp, pose=pose))


DIALS = {
    "push": Dials(
        {"speed": (0.04, 0.2), "spread": (0.1, 0.8), "height": (0, 0.7), "beyond": (-0.03, 0.03), "aside": (-0.1, 0.1)},
        asdict(push.Style()),
        _push_sizes,
        _push_set,
        _push_score,
    ),
    "pour": Dials(
        {"throw": (-0.02, 0.06), "speed": (0.08, 0.5), "gap": (0.008, 0.06), "angle": (95, 135)},
        asdict(tipping.Style()),
        _pour_sizes,
        _pour_set,
        _pour_score,
        noise=0.2,  # what is poured bounces, so one try settles little
        straddle=1.0,
    ),
    "pick": Dials(
        {"height": (0, 1), "along": (-0.5, 0.5)},
        {"height": 0.3, "along": 0},
        lambda belief, thing: size_of(belief.things[thing]),
        _pick_set,
        lambda before, after, thing: 1.0 if after.held == thing else -1.0,
    ),
}
