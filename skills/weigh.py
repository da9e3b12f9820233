"""Weigh a thing by the force on the wrist, and put it back."""

from dataclasses import replace

import numpy as np

from ..motion.grasping.grasp import Grasp
from ..planning.goal import WEIGHT
from ..world.belief import Belief
from .arm import CAREFUL, PERIOD, Arm
from .attempt import Attempt
from .pick import PICK, close_on
from .place import let_go
from .result import SLIPPED, SkillFailed
from .skill import Skill

LIFT = 0.02
GRAVITY = 9.81
SETTLING, READINGS = 4, 12  # periods


def run(arm: Arm, belief: Belief, attempt: Attempt, thing: int) -> Belief:
    grasp: Grasp = attempt.parameters
    taken = close_on(arm, belief, grasp)
    lifted = arm.move(taken.at_height(taken.z + LIFT), speed=CAREFUL / 2)
    force, holding = _steady_force(arm), arm.holding()
    arm.move(taken.at_height(taken.z + 0.0005), speed=CAREFUL / 2)
    let_go(arm, grasp.hover)
    if not (lifted and holding):
        raise SkillFailed("it is too heavy to lift" if holding else SLIPPED, arm.located(belief))
    return arm.located(replace(belief, weights=belief.weights | {thing: force / GRAVITY}))


def _steady_force(arm: Arm) -> float:
    """The mean of some readings with the arm held still, after it has settled."""
    still, readings = arm.robot.state().joints[None], []
    for _ in range(SETTLING + READINGS):
        arm.robot.follow(still, PERIOD, arm.description.max_force)
        readings.append(arm.robot.state().force)
    return float(np.mean(readings[-READINGS:]))


WEIGH = Skill(
    "weigh",
    "Lift a thing a little, read its weight from the force on the wrist, and put it back.",
    {"thing": "Thing"},
    PICK.sample,
    run,
    preconditions=PICK.preconditions,
    effects=(("weighed", "thing"),),
    reveals=WEIGHT,
    repeatable=True,
)
