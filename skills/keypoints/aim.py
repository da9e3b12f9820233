"""Where a job sends what it acts on, by a way that is free, and what the table is then like."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...motion.free_space.height_map import HeightMap, height_map
from ...motion.infeasible import Infeasible
from ...motion.placing.candidates import candidates, footprint
from ...perception.recognition.fitting import fit
from ...planning.job import Job
from ...planning.parts import HEAP, heaps, middle_of, strays
from ...planning.vocabulary import WORK_AREA
from ...world.belief import Belief
from ...world.drawers import ahead
from ...world.objects import Object
from ...world.relations import FLOOR, moving_with, outside, slid, turned

PULLED_TO = np.mgrid[-0.24:0.25:0.03, -0.21:-0.12:0.04].reshape(2, -1).T
MOST_GOALS = 60
DIRECT = 2  # how many straight strokes are tried before one that sets off another way
ASKEW = 0.85  # the cosine of the least angle between that one and those


@dataclass(frozen=True)
class Aim:
    """A thing to be moved along the table in one stroke."""

    thing: Object
    """Of a loose thing that has come apart, only the heap to be moved now."""
    goal: np.ndarray
    """For its centre."""
    final: bool = True
    """If not, the stroke only takes it round something, or fetches a part of it."""


def aim(belief: Belief, job: Job, tried: Sequence[np.ndarray] = ()) -> Aim | Infeasible | None:
    """None for a job that moves nothing along the table. It keeps away from the goals that have been `tried`."""
    if not slides(job) or job.thing is None:
        return None
    whole = belief.things[job.thing]
    if job.verb == "close":
        return Aim(whole, whole.xy - ahead(whole) * whole.opening)
    thing = next_heap(belief, whole, job)
    scene = bystanders(belief, job)
    goals, costs = _goals(job, thing, scene)
    if not len(goals):
        ideal = _wanted(job, thing, scene)[0][0]
        there = (other.id for other in scene.things if outside(other, ideal) < (max(thing.size[:2]) + HEAP) / 2)
        return Infeasible(
            "there is no room for it there", tuple(i for i in there if not job.spot or i != job.spot.anchor)
        )
    tool = 0.04 if job.tool is None else max(belief.things[job.tool].size)
    lane = _Lane(scene, thing, *((0.04, tool) if job.verb == "pull" else (tool, 0.0)))
    direct = costs + np.where(lane.is_free(thing.xy[None], goals) & _untried(goals, tried), 0, np.inf)
    direct += 0.1 * lane.crowding(thing.xy[None], goals)
    if np.isfinite(direct.min()) and len(tried) < DIRECT:
        return Aim(thing, goals[direct.argmin()], thing is whole)
    (left, right), (front, back) = WORK_AREA
    vias = np.mgrid[left:right:0.04, front:back:0.04].reshape(2, -1).T
    vias = vias[np.linalg.norm(vias - thing.xy, axis=1) > HEAP]
    askew = (unit(vias - thing.xy) @ unit(np.reshape(tried, (-1, 2)) - thing.xy).T < ASKEW).all(axis=1)
    vias = vias[askew & lane.is_free(thing.xy[None], vias)]
    for goal in goals[:: len(goals) // 6 + 1]:
        if len(open_vias := vias[lane.is_free(vias, goal[None])]):
            first, second = (np.linalg.norm(open_vias - end, axis=1) for end in (thing.xy, goal))
            ways = first + second + 0.2 * np.abs(first - second)
            ways += lane.crowding(thing.xy[None], open_vias) + lane.crowding(open_vias, goal[None])
            return Aim(thing, open_vias[ways.argmin()], False)
    return Aim(thing, goals[0], thing is whole)  # the motion's own checks are finer, and have the last word


def slides(job: Job) -> bool:
    """Whether the job moves its thing along the table."""
    return job.verb in ("close", "pull") or job.spot is not None and job.verb not in ("pour", "put", "wipe")


def bystanders(belief: Belief, job: Job) -> HeightMap:
    """Everything but what the job holds and what it acts on."""
    own = [] if job.thing is None else [j for i in heaps(belief, job, job.thing) for j in moving_with(belief, i)]
    return height_map(belief, [*own, *([] if job.tool is None else [job.tool])])


def final_shift(belief: Belief, job: Job) -> np.ndarray:
    """How far the job moves its thing in all, shape (2,). If no place is free, that is to the best that is taken."""
    if job.thing is None or job.verb == "close" or not slides(job):
        return np.zeros(2)
    thing = belief.things[job.thing]
    scene = bystanders(belief, job)
    return np.vstack([_goals(job, thing, scene)[0], _wanted(job, thing, scene)[0]])[0] - thing.xy


def imagine_job(belief: Belief, job: Job) -> Belief:
    """The table once the job has gone perfectly."""
    return outcome(belief, job, final_shift(belief, job))


def outcome(belief: Belief, job: Job, shift: np.ndarray) -> Belief:
    """The belief once the motion has done as it should, having slid its thing by `shift`."""
    if job.thing is None:
        return belief
    thing = belief.things[job.thing]
    if job.verb == "pick":
        return replace(belief, held=thing.id)
    if job.verb == "close":
        return slid(belief, thing.id, 0.0)
    if job.verb in ("pour", "put") and job.target is not None:
        base = belief.things[job.target]
        to = np.array([*base.xy, base.bottom + FLOOR if base.hollow else base.top])
        for i in moving_with(belief, thing.id)[job.verb == "pour" :]:
            belief = belief.with_thing(belief.things[i].moved(np.array([*thing.xy, thing.bottom]), to))
        return replace(belief, held=None)
    for i in moving_with(belief, thing.id):
        belief = belief.with_thing(belief.things[i].moved(np.zeros(3), np.array([*shift, 0])))
    return belief


def unit(xy: np.ndarray) -> np.ndarray:
    return xy / np.maximum(np.linalg.norm(xy, axis=-1, keepdims=True), 1e-9)


@dataclass(frozen=True)
class _Lane:
    """The strip of table that a stroke takes, with the tool reaching `behind` and `ahead` of the thing."""

    scene: HeightMap
    thing: Object
    behind: float
    ahead: float

    def is_free(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        half = max(*self.thing.size[:2], 0.084) / 2
        return self.scene.height(self._line(starts, ends)[0], half + 0.006).max(axis=1) < 0.002

    def crowding(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """From 0 to 1: how much of the lane has tall things beside it, which the palm would meet."""
        line, way = self._line(starts, ends)
        sides = line[:, :, None] + turned(way, 90)[:, None, None] * np.array([[-0.13], [-0.07], [0.07], [0.13]])
        return (self.scene.height(sides, 0.03) > 0.046).any(axis=1).mean(axis=1)

    def _line(self, starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        way, half = unit(ends - starts), max(self.thing.size[:2]) / 2
        line = np.linspace(starts - way * (half + self.behind), ends + way * max(self.ahead - 0.04, 0), 30, axis=1)
        return line, way


def _untried(goals: np.ndarray, tried: Sequence[np.ndarray]) -> np.ndarray:
    return (np.linalg.norm(goals[:, None] - np.reshape(tried, (-1, 2)), axis=2) > 0.045).all(axis=1)


def _wanted(job: Job, thing: Object, scene: HeightMap) -> tuple[np.ndarray, np.ndarray]:
    """Places (n, 2) for the thing that would do, the best first, with their costs in metres."""
    if job.spot is None:
        goals, costs = PULLED_TO, np.linalg.norm(PULLED_TO - thing.xy, axis=1) / 2 + np.abs(PULLED_TO[:, 0]) / 20
    else:
        spot = job.spot.model_copy(update={"tolerance": job.spot.tolerance * 0.6, "pile": False})
        goals, costs = candidates(thing, spot, scene, thing.xy)
    order = np.argsort(costs, kind="stable")
    return goals[order], costs[order]


def _goals(job: Job, thing: Object, scene: HeightMap) -> tuple[np.ndarray, np.ndarray]:
    """Those of the wanted places that are free, thinned to `MOST_GOALS`."""
    goals, costs = _wanted(job, thing, scene)
    free = np.flatnonzero(scene.height(goals[:, None] + footprint(thing), 0.004).max(axis=1) < 0.002)
    free = free[:: len(free) // MOST_GOALS + 1]
    return goals[free], costs[free]


def next_heap(belief: Belief, thing: Object, job: Job) -> Object:
    """If the pieces of a loose thing are spread wider than a tool takes, those round the farthest from their spot."""
    if not thing.form.loose or job.spot is None or np.ptp(thing.points[:, :2], axis=0).max() < 0.085:
        return thing
    if not len(left := strays(belief, thing, job.spot)):
        return thing
    farthest = left[np.linalg.norm(left[:, :2] - middle_of(belief, job.spot), axis=1).argmax(), :2]
    near = np.linalg.norm(thing.points[:, :2] - farthest, axis=1) < HEAP
    heap = fit(thing.points[near], thing.form, thing.id, thing.kind, thing.color)
    # Only the tops of the pieces are seen. They lie as low as the rest, and a tool at the height of a top passes over.
    return replace(heap, position=(*heap.position[:2], thing.position[2]), size=(*heap.size[:2], thing.size[2]))
