"""What the table would be like if every step went perfectly. Later parts of a program refer to this."""

from dataclasses import replace

import numpy as np

from ..planning.goal import Do, Goal, Use
from ..planning.progress import Progress
from ..skills.call import SkillCall, to_hold
from ..skills.keypoints.aim import imagine_job
from ..world.belief import Belief
from ..world.objects import Object
from ..world.relations import above
from ..world.spot import Spot
from .landing import landing
from .progress.assess import Assessment, advance, assess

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
        if not assessment.steps:
            break
        clause = next(iter(goal.clauses[assessment.progress.met :]), None)
        if isinstance(clause, Do | Use):  # what these need is the planner's business, so they are taken as done
            steps.append(assessment.steps[0])
            belief = imagine_job(belief, clause.job) if isinstance(clause, Use) else belief
            assessment = assess(goal, belief, advance(assessment.progress, ()))
            continue
        step = assessment.steps[0]
        if not step.definition.rearranges:
            break
        if step.definition.sets_down and belief.held is None:
            step = to_hold(step.thing)
        steps.append(step)
        belief = imagine(belief, step)
        assessment = assess(goal, belief, assessment.progress, step.skill)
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
