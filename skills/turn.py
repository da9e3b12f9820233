"""Turn a thing where it stands."""

import numpy as np

from ..motion.free_space.height_map import height_map
from ..motion.grasping.grasp import Grasp
from ..motion.infeasible import OUT_OF_REACH, Infeasible
from ..motion.placing.candidates import footprint
from ..world.belief import Belief
from ..world.pose import Pose
from ..world.relations import moving_with, turned
from .affordance import feasible, rank
from .arm import CAREFUL, Arm
from .attempt import Attempt
from .pick import PICK, carried, close_on, ungrippable
from .place import RELEASE, let_go
from .result import COLLIDED, SLIPPED, SkillFailed
from .skill import Skill


def sample(arm: Arm, belief: Belief, thing: int, degrees: float) -> list[Attempt] | Infeasible:
    if unfit := ungrippable(belief.things[thing]):
        return unfit
    if not np.isfinite(degrees):
        return Infeasible("the angle is not a number")
    load, degrees = belief.things[thing], _shortest(degrees)
    scene, grasps = height_map(belief, moving_with(belief, thing)), arm.grasps(belief, thing)
    if grasps.refusal:
        return Infeasible(grasps.refusal)
    if scene.height(load.xy + turned(footprint(load), degrees) * 0.9).max() > load.bottom + 0.008:
        return Infeasible("there is no room to turn it")
    # The wrist cannot spin freely, so each grasp is tried from either side.
    picks = [(i, spin) for i in np.argsort(grasps.costs)[:16] for spin in (0, -180, 180)]
    starts = [grasps.grasp(i, spin) for i, spin in picks]
    ends = [_swung(grasp.pose, load.xy, degrees) for grasp in starts]
    hands, z = np.array([(end.x, end.y, end.yaw) for end in ends]), np.array([end.z for end in ends])
    opening = np.array([start.width + RELEASE for start in starts])
    room = np.clip(z - scene.hand_floor(arm.gripper, hands, opening, 0.002), -0.04, 0.004)
    wound = np.abs(np.array([[start.pose.yaw for start in starts], hands[:, 2]]) - 30).max(axis=0)  # from mid-range
    costs = grasps.costs[[i for i, _ in picks]] - 3 * np.minimum(room, 0) + 1e-3 * np.maximum(wound - 120, 0)

    def poses(k: int) -> np.ndarray:
        return np.array([(p.x, p.y, z, p.yaw) for p in (starts[k].pose, ends[k]) for z in (p.z, starts[k].hover)])

    chosen = feasible(arm, costs, poses)
    if not chosen:
        return OUT_OF_REACH
    attempts = [
        Attempt(1.0, starts[k], grasps.doubts[picks[k][0]], (*grasps.features[picks[k][0]], room[k], abs(degrees)))
        for k in chosen
    ]
    return rank(arm, "turn", attempts, costs[chosen].tolist())


def run(arm: Arm, belief: Belief, attempt: Attempt, thing: int, degrees: float) -> Belief:
    grasp: Grasp = attempt.parameters
    close_on(arm, belief, grasp)
    arc = [_swung(grasp.pose, belief.things[thing].xy, part * _shortest(degrees)) for part in np.linspace(0, 1, 7)]
    arrived = arm.move(*(pose.at_height(grasp.hover) for pose in arc))
    end = arc[-1] if arrived else arm.pose.at_height(grasp.pose.z)
    arm.move(end.at_height(end.z + 0.001), speed=CAREFUL)
    kept = arm.holding()
    let_go(arm, grasp.hover)
    if not (arrived and kept):
        raise SkillFailed(COLLIDED if kept else SLIPPED, arm.located(belief))
    return carried(arm, belief, thing, grasp.pose, end)


def _shortest(degrees: float) -> float:
    return 180 - (180 - degrees) % 360


def _swung(pose: Pose, centre: np.ndarray, degrees: float) -> Pose:
    x, y = (centre + turned(pose.point[:2] - centre, degrees)).tolist()
    return Pose(x, y, pose.z, pose.yaw + degrees)


TURN = Skill(
    "turn",
    "Turn a thing where it stands, anticlockwise by so many degrees.",
    {"thing": "Thing", "degrees": "float"},
    sample,
    run,
    preconditions=PICK.preconditions,
    effects=(("turned", "thing", "degrees"),),
)
