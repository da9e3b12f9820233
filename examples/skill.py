"""A skill of your own: sayso run "poke the red block" --plugin examples/skill.py"""

import numpy as np

import sayso


def chance(arm: sayso.Arm, thing: sayso.Thing) -> float:
    """Flat tops within reach are easy. The agent multiplies this by the step's language probability."""
    if not arm.reachable(np.array([[*thing.xy, thing.top + 0.01, 0]]))[0]:
        return 0.0
    return 0.3 if thing.hollow or thing.kind == "ball" else 0.95


@sayso.skill(affordance=chance, preconditions=["hand_empty", "clear(thing)", "exposed(thing)"])
def poke(arm: sayso.Arm, thing: sayso.Thing) -> None:
    """Touch the top of a thing with closed fingers."""
    touch = sayso.Pose(*thing.xy, z=thing.top + arm.gripper.finger[2] - 0.002)
    above = touch.at_height(touch.z + 0.12)
    arm.robot.grip(0)
    arm.move(above)
    arm.move(touch, speed=0.05)
    felt = arm.robot.state().force
    arm.move(above)
    arm.robot.grip(arm.gripper.opening)
    if felt < 0.5:
        raise sayso.SkillFailed("the fingers met nothing")
