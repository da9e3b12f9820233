"""A job in words, for replies and for whichever model chooses its marks."""

from ...planning.job import Job
from ...planning.vocabulary import PLACES
from ...world.belief import Belief
from ...world.spot import Spot
from .choice import Subtask

_BESIDE = {"near": "next to", "left_of": "to the left of", "right_of": "to the right of", "in_front_of": "in front of"}


def job_words(belief: Belief, job: Job) -> str:
    """Such as "sweep the brown crumbs to the left side with the blue brush"."""
    verb = "pick up" if job.verb == "pick" else job.verb
    thing = "table" if job.thing is None else belief.things[job.thing].name
    part = f"by its {job.part}" if job.verb == "pick" and job.part else ""
    tool = "" if job.tool is None else f"with the {belief.things[job.tool].name}"
    return " ".join(filter(None, [f"{verb} the {thing}", part, _destination(belief, job), tool]))


def subtask_of(job: Job, belief: Belief) -> Subtask:
    grasped, target = ("" if i is None else belief.things[i].name for i in (job.grasped, job.target))
    wording = job_words(belief, job) + (f": {job.words}" if job.words else "")
    target = target or ("" if job.verb == "pick" else "table")
    return Subtask(job.verb, wording, grasped, target, job.part, _destination(belief, job))


def _destination(belief: Belief, job: Job) -> str:
    spot = job.spot
    if spot is None or spot.relation == "table":
        return "towards the robot, into reach" if job.verb == "pull" else ""
    if spot.anchor is None:
        return f"{'at' if job.verb == 'wipe' else 'to'} {_point(spot)}"
    anchor = f"the {belief.things[spot.anchor].name}"
    if job.part:
        return f"on the {job.part} of {anchor}"
    return f"{'into' if spot.relation == 'inside' else _BESIDE.get(spot.relation, spot.relation)} {anchor}"


def _point(spot: Spot) -> str:
    name = next((name for name, point in PLACES.items() if point == spot.point), None)
    if name is None:
        return "({:.2f}, {:.2f})".format(*spot.point or ())
    return f"the {name}{'' if name == 'middle' else ' corner' if ' ' in name else ' side'}"
