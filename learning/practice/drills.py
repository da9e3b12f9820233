"""Turns a step to practise into a goal for the agent, from the table as it stands. The scene is never reset."""

import numpy as np

from ...motion.free_space.outlines import clearance, radius
from ...planning.goal import Clause, Do, Push, Put, Selection, Turn, Use
from ...planning.job import Job
from ...planning.parts import heaps
from ...skills.call import SkillCall, achievers, to_see
from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import above, holds, obstacles, support
from ...world.spot import Spot, rounded
from ...world.truth import Truth

AREA = np.array([(-0.25, -0.14), (0.25, 0.2)])  # the hand can get behind whatever lies here
PUSHES = (0.07, 0.2)  # the shortest and the longest
RUN_OUT = 0.15  # how far a pushed thing may slide on
ROOM = 0.07  # more round a thing than this is no better


def drill(belief: Belief, step: SkillCall, rng: np.random.Generator) -> Clause | None:
    """A goal that leads to a try like the step or, where the last try has to be undone first, one that undoes it.

    The agent's planner sees to the rest: emptying the hand, clearing, opening. None if the things are lost.
    """
    if any(belief.things[i].lost for i in step.things):
        return None
    if step.job:
        return _pour(belief, step.job) if step.job.verb == "pour" else Use(job=step.job)
    assert step.thing is not None
    thing = belief.things[step.thing]
    if step.definition.slides and belief.held != thing.id and support(belief, thing.id) is None:
        return Push(thing=thing.id, spot=somewhere(belief, thing, rng, sliding=True))
    if step.definition.grasps or step.definition.achieves("at"):
        spot = step.spot if step.spot and step.spot.anchor is not None else None
        wanted = spot and holds(belief, thing.id, spot) is Truth.FALSE
        return _put(thing, spot if spot and wanted else somewhere(belief, thing, rng))
    if step.definition.achieves("turned"):
        return Turn(thing=thing.id, degrees=rng.uniform(30, 90) * rng.choice([-1, 1]))
    done = step.definition.achieved(belief, *step.arguments) is Truth.TRUE
    things = tuple(i for i in (step.thing, step.other) if i is not None)
    return Do(skill=_undoing(step) if done else step.skill, things=things, spot=step.spot)


def somewhere(belief: Belief, thing: Object, rng: np.random.Generator, sliding: bool = False) -> Spot:
    """A random point with room for the thing. If it is `sliding` there, also on the way and for an overshoot."""
    xy = rng.uniform(AREA[0], AREA[1], (200, 2))
    far = np.linalg.norm(xy - thing.xy, axis=1, keepdims=True)
    way = (xy - thing.xy) / far
    start, end = (thing.xy - way * 0.04, xy + way * RUN_OUT) if sliding else (xy, xy)
    room = clearance(obstacles(belief, [thing.id]), np.linspace(start, end, 16)).min(axis=0) - radius(thing)
    amiss = np.abs(np.c_[far - far.clip(PUSHES[0], PUSHES[1] if sliding else np.inf), end - end.clip(*AREA)])
    best = np.argmax(np.minimum(room, ROOM) - amiss @ (3, 1, 1))
    return Spot(relation="at", point=rounded(xy[best]), tolerance=0.02)


def _undoing(step: SkillCall) -> str:
    """The skill that has the opposite of the step's last effect, or else its own."""
    *effect, _ = next(each for each in reversed(step.definition.effects) if each[-1] in step.definition.parameters)
    opposite = effect[1:] if effect[0] == "not" else ["not", *effect]
    return next(iter(achievers(tuple(opposite), step.thing)), step).skill


def _put(thing: Object, spot: Spot) -> Put:
    return Put(things=Selection(ids=(thing.id,)), spots=(spot,))


def _pour(belief: Belief, job: Job) -> Clause | None:
    """The pour, if the vessel holds something. If not, what came out is put or poured back."""
    assert job.thing is not None
    if job.thing in belief.unseen:
        return Do(skill=to_see(job.thing).skill, things=(job.thing,))
    if above(belief, job.thing):
        return _pouring(belief, job)
    back = Spot(relation="inside", anchor=job.thing)
    for thing in (belief.things[i] for content in job.contents for i in heaps(belief, job, content)):
        if not thing.form.loose:
            return _put(thing, back)
        if (base := support(belief, thing.id)) and base.hollow:
            return _pouring(belief, Job(verb="pour", thing=base.id, spot=back))
    return None


def _pouring(belief: Belief, job: Job) -> Use:
    """Of what the vessel holds now. What has been spilt before is no part of it."""
    assert job.thing is not None
    contents = tuple(thing.id for thing in above(belief, job.thing))
    apart = tuple(t.id for t in belief.things.values() if t.form.loose and t.id not in contents and not t.lost)
    return Use(job=job.model_copy(update={"contents": contents, "apart": apart}))
