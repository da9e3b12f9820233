"""A skill with a precondition and an effect. Try "topple the block" in the scene examples/standing.yaml."""

from dataclasses import replace

import numpy as np

import sayso

RUN_UP, FOLLOW_THROUGH, BELOW_TOP, HOVER = 0.03, 0.08, 0.02, 0.1  # metres

sayso.predicate("upright", holds=lambda thing: thing.size[2] > max(thing.size[:2]))


def strokes(arm: sayso.Arm, thing: sayso.Thing) -> list[tuple[sayso.Pose, sayso.Pose]]:
    """Where the finger tips may start and end: through its top, from each of four sides."""
    top, radius = sayso.Pose(*thing.xy, z=thing.top - BELOW_TOP), max(thing.size[:2]) / 2
    ways = np.array([(0, 1), (1, 0), (-1, 0), (0, -1)])
    return [(top.shifted(-way * (radius + RUN_UP)), top.shifted(way * FOLLOW_THROUGH)) for way in ways]


def chance(arm: sayso.Arm, thing: sayso.Thing, stroke: tuple[sayso.Pose, sayso.Pose]) -> float:
    return 0.9 if arm.reachable(np.array([pose.row for pose in stroke])).all() else 0.0


def fallen(thing: sayso.Thing) -> sayso.Thing:
    return replace(thing, size=thing.size[::-1], position=(*thing.position[:2], thing.size[0] / 2))


@sayso.skill(
    sample=strokes,
    affordance=chance,
    predict=fallen,
    preconditions=["hand_empty", "clear(thing)", "upright(thing)"],
    effects=["not upright(thing)"],
    verbs=["knock over", "tip over"],
)
def topple(arm: sayso.Arm, thing: sayso.Thing, stroke: tuple[sayso.Pose, sayso.Pose]) -> None:
    """Push a standing thing over with closed fingers."""
    start, end = stroke
    arm.robot.grip(0)
    pushed = arm.move(start.at_height(thing.top + HOVER)) and arm.move(start) and arm.move(end, speed=0.1)
    arm.withdraw(thing.top + HOVER)
    arm.robot.grip(arm.gripper.opening)
    if not pushed:
        raise sayso.SkillFailed("the hand met something that did not give way")
