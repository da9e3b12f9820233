"""What the table would be like if every step went perfectly. Later parts of a program refer to this."""

from dataclasses import replace

import numpy as np

from ..motion.free_space.outlines import ROOMY, TIGHT, clearance, free_point, radius
from ..planning.goal import Do, Goal, Use
from ..skills.call import SkillCall, to_hold
from ..skills.keypoints.aim import imagine_job
from ..world.belief import Belief
from ..world.drawers import cabinet
from ..world.objects import Object
from ..world.relations import BEARINGS, FLOOR, cavity, lies_toward, outside
from ..world.spot import Spot
from .progress.assess import Assessment, Progress, advance, assess
from .room import above, obstacles

MAX_STEPS = 80
LIFTED = 0.15  # metres: how far above a thing's top the hand is once it has picked that up


def play(goal: Goal, belief: Belief, progress: Progress | None = None) -> tuple[Belief, Assessment]:
    """The belief after taking the first wanted step until there is none, and how the goal then stands."""
    return _played(goal, belief, progress)[:2]


def imagined_steps(goal: Goal, belief: Belief) -> list[SkillCall]:
    """The steps that `play` takes. Those that only clear the way for another are not among them."""
    return _played(goal, belief, None)[2]


def _played(goal: Goal, belief: Belief, progress: Progress | None) -> tuple[Belief, Assessment, list[SkillCall]]:
    assessment, steps = assess(goal, belief, progress), []
    for _ in range(MAX_STEPS):
        if not assessment.wants:
            break
        clause = next(iter(goal.clauses[assessment.progress.met :]), None)
        if isinstance(clause, Do | Use):  # what these need is the planner's business, so they are taken as done
            steps.append(assessment.wants[0])
            belief = imagine_job(belief, clause.job) if isinstance(clause, Use) else belief
            assessment = assess(goal, belief, advance(assessment.progress, ()))
            continue
        want = assessment.wants[0]
        if not want.definition.rearranges:
            break
        if want.definition.sets_down and belief.held is None:
            want = to_hold(want.thing)
        steps.append(want)
        belief = imagine(belief, want)
        assessment = assess(goal, belief, assessment.progress, want.skill)
    return belief, assessment, steps


def imagine(belief: Belief, step: SkillCall) -> Belief:
    """The belief once the step has had those of its declared effects that say where a thing, or the hand, ends up."""
    for effect in step.definition.bound(step.definition.effects, step.arguments):
        match effect:
            case ("gripper_at", point):
                belief = replace(belief, gripper=point)
            case ("turned", i, degrees):
                centre = np.array(belief.things[i].position)
                belief = belief.with_thing(belief.things[i].moved(centre, centre, degrees))
            case ("holding", i):
                belief = replace(
                    belief, held=i, gripper=(*belief.things[i].position[:2], belief.things[i].top + LIFTED)
                )
            case ("at", i, spot):
                belief = _set_at(replace(belief, held=None), belief.things[i], spot)
    return belief


def _set_at(belief: Belief, thing: Object, spot: Spot) -> Belief:
    xy, bottom = landing(belief, thing, spot)
    shift = np.array([*(xy - thing.xy), bottom - thing.bottom])
    for each in [thing, *above(belief, thing.id)]:
        belief = belief.with_thing(each.moved(np.zeros(3), shift))
    return belief


def landing(belief: Belief, thing: Object, spot: Spot) -> tuple[np.ndarray, float]:
    """Where the thing would come to rest: the point, and the height of its underside."""
    if spot.relation == "against":
        return np.array(spot.point), 0.0
    others = obstacles(belief, [thing.id])
    if spot.anchor is not None:
        anchor = belief.things[spot.anchor]
        if spot.relation == "on" and anchor.hollow:  # a lid on a pot, or a thing on top of a drawer
            return cabinet(anchor).xy if anchor.form.slides else anchor.xy, anchor.top
        if spot.relation in ("inside", "on"):
            return _upon(belief, thing, anchor)
        bearing = BEARINGS.get(spot.relation)

        def cost(xy: np.ndarray) -> np.ndarray:
            if bearing is None:
                return outside(anchor, xy) + 0.05 * np.linalg.norm(xy - thing.xy, axis=1)
            ahead = anchor.xy + np.multiply(bearing, radius(anchor))
            return np.where(lies_toward(xy - anchor.xy, bearing), np.linalg.norm(xy - ahead, axis=1), np.inf)

        free = free_point(others, thing, anchor.xy, ROOMY, cost)
        return thing.xy if free is None else free, 0.0
    point = thing.xy if spot.point is None else np.array(spot.point)
    if spot.point is not None and clearance(others, point) >= radius(thing):
        return point, 0.0
    free = free_point(others, thing, point, ROOMY if spot.point is None else TIGHT / 3)
    if spot.pile and (free is None or np.linalg.norm(free - point) > spot.tolerance):
        base = min(others, key=lambda other: (round(float(outside(other, point)), 3), -other.top))
        if base.hollow:
            return point, base.bottom + FLOOR
        return _upon(belief, thing, [*above(belief, base.id), base][0])
    return point if free is None else free, 0.0


def _upon(belief: Belief, thing: Object, base: Object) -> tuple[np.ndarray, float]:
    if not base.hollow:
        return base.xy, base.top
    base = cavity(base)
    contents = [other for other in above(belief, base.id) if other.id != thing.id]
    if thing.hollow or not contents:
        return base.xy, base.bottom + (min(0.02, base.size[2] / 2) if thing.hollow else FLOOR)
    angles = np.radians(np.arange(0, 360, 30))
    ring = base.xy + np.stack([np.cos(angles), np.sin(angles)], axis=1) * min(base.size[:2]) * 0.3
    return ring[clearance(contents, ring).argmax()], base.bottom + FLOOR
