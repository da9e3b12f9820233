"""One general motion, specified by points on an image, for the jobs that have no skill of their own."""

from dataclasses import asdict, dataclass, replace

import numpy as np

from ..motion.infeasible import Infeasible
from ..perception.heads import shipped
from ..perception.marks.choice import Unsure
from ..perception.marks.drawing import draw
from ..perception.marks.subtask import subtask_of
from ..planning.job import Job
from ..planning.parts import heaps, is_gathered, strays
from ..world.belief import Belief
from ..world.frame import Frame
from ..world.spot import Spot
from ..world.truth import Truth
from . import pick, place
from .affordance import predict
from .arm import Arm
from .attempt import Attempt, Marked
from .keypoints import pouring
from .keypoints.aim import Aim, aim, imagine_job, outcome
from .keypoints.deprojection import Deprojector
from .keypoints.marking import views
from .keypoints.motion import Motion, carry_out, first_reachable
from .marker import Asked, Marker
from .parameters import ParameterSpace, Settings, size_of
from .result import SkillFailed
from .skill import Skill

FLOOR = 0.1  # the chances are learned from too few tries to rule out a motion that passes its checks
GOALS = 4  # how many ways are tried for a motion that passes its checks and is better than that
GOOD = 0.35  # with no choice that scores this well, the next camera's view is asked about too
DOUBT = "none of the ways that I see is likely to work"


@dataclass(frozen=True)
class Use:
    """A motion or, to set down what is held, the spot and the attempt at it."""

    asked: Asked
    aim: Aim | None
    motion: Motion | tuple[Spot, Attempt]


def sample(arm: Arm, belief: Belief, job: Job) -> list[Attempt] | Infeasible:
    """The chooser's leading choices that can be carried out, by its probability times the chance of success."""
    frames = belief.frames or {camera: arm.robot.capture(camera) for camera in arm.description.cameras}
    results, tried = [], []
    for _ in range(GOALS):
        aimed = aim(belief, job, tried)
        if isinstance(aimed, Aim) and any(np.array_equal(aimed.goal, goal) for goal in tried):
            break
        found = aimed if isinstance(aimed, Infeasible) else _weighed(arm, belief, job, aimed, frames)
        if not isinstance(found, Infeasible) and found[0].chance > FLOOR:
            return found
        results.append(found)
        if not isinstance(aimed, Aim) or job.verb == "close":
            break
        tried.append(aimed.goal)
    return min(results, key=lambda found: isinstance(found, Infeasible))


def _weighed(
    arm: Arm, belief: Belief, job: Job, aimed: Aim | None, frames: dict[str, Frame]
) -> list[Attempt] | Infeasible:
    marker = arm.marker = arm.marker or Marker()
    subtask, reasons = subtask_of(job, belief), []
    weighed: list[tuple[float, Attempt]] = []
    for marks in views(belief, job, aimed, frames):
        deprojector = Deprojector(arm, belief, job, aimed, marks)
        try:
            choices = marker.ask(job, subtask, marks)
        except Unsure as unsure:
            reasons.append(str(unsure))
            continue
        for choice in dict.fromkeys(choices):
            found = attempts(arm, belief, job, deprojector, Asked(subtask, marks, choice), aimed)
            if isinstance(found, Infeasible):
                reasons.append(found.reason)
            else:
                weighed += [(choice.probability * attempt.chance, attempt) for attempt in found]
        if any(score >= GOOD for score, _ in weighed):
            break
    if weighed:
        return [attempt for _, attempt in sorted(weighed, key=lambda pair: -pair[0])]
    return Infeasible(reasons[0] if reasons else "no camera shows all that it concerns")


def attempts(
    arm: Arm, belief: Belief, job: Job, deprojector: Deprojector, asked: Asked, aimed: Aim | None
) -> list[Attempt] | Infeasible:
    """The ways of carrying out one choice."""
    marked = Marked(lambda: np.asarray(draw(asked.marks, asked.choice)), asdict(asked.choice))
    if job.verb == "put" and job.thing is not None:
        spot = deprojector.spot(asked.choice, belief.things[job.thing])
        if isinstance(placing := place.PLACE.best(arm, belief, job.thing, spot), Infeasible):
            return placing
        return [replace(placing, parameters=Use(asked, aimed, (spot, placing)), marks=marked)]
    if isinstance(motions := deprojector.motions(asked.choice), Infeasible):
        return motions
    features = np.array([features for _, features in motions])
    chances = (
        np.maximum(predict(shipped("marks"), "use", features), FLOOR).tolist() if arm.learned else [1.0] * len(motions)
    )
    return [
        Attempt(chance, Use(asked, aimed, motion), DOUBT, features, marked)
        for chance, (motion, features) in zip(chances, motions, strict=True)
    ]


def run(arm: Arm, belief: Belief, attempt: Attempt, job: Job) -> Belief:
    use: Use = attempt.parameters
    marker = arm.marker = arm.marker or Marker()
    if use.aim is None or use.aim.final:
        marker.began(job, use.asked)
    changed = [i for i in (job.thing, job.target) if i is not None and job.verb in ("wipe", "pour")]
    try:
        return moved(arm, belief.forgetting(*dict.fromkeys(changed)), use, job)
    except SkillFailed as failure:
        marker.failed(failure.reason)
        raise


def moved(arm: Arm, belief: Belief, use: Use, job: Job) -> Belief:
    motion = use.motion
    if not isinstance(motion, Motion):
        assert job.thing is not None
        return place.run(arm, belief, motion[1], job.thing, motion[0])
    if motion.manner == "lift":
        assert job.grasped is not None
        return pick.run(arm, belief, Attempt(1.0, motion.grasp), job.grasped)
    whole = use.aim is None or use.aim.thing is belief.things[use.aim.thing.id]
    return carry_out(arm, belief, motion, job.grasped, outcome(belief, job, motion.shift) if whole else belief)


def _pour_sizes(belief: Belief, job: Job) -> tuple[float, ...]:
    assert job.thing is not None and job.target is not None
    return (*size_of(belief.things[job.thing])[::2], *size_of(belief.things[job.target])[::2])


def _pour_set(arm: Arm, belief: Belief, attempt: Attempt, settings: Settings, job: Job) -> Attempt | None:
    usual = attempt.parameters.motion
    if not isinstance(usual, pouring.Pour):
        return None
    motion = first_reachable(arm, list(pouring.tip(usual.scene, usual.tool, usual.vessel, pouring.Style(**settings))))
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


_POURING = ParameterSpace(
    {"throw": (-0.02, 0.06), "speed": (0.08, 0.5), "gap": (0.008, 0.06), "angle": (95, 135)},
    asdict(pouring.Style()),
    _pour_sizes,
    _pour_set,
    _pour_score,
    noise=0.2,  # what is poured bounces, so one try settles little
    straddle=1.0,
)
USE = Skill(
    "use",
    "Do a job with a tool or the finger tips, by points that a vision model chooses on a picture.",
    {"job": "Job"},
    sample,
    run,
    predict=lambda belief, attempt, job: imagine_job(belief, job),
    tunable={"pour": _POURING},
)
