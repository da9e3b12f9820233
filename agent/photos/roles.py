"""With the embedded VLM, which reads no text: the language model says which things an instruction means."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from ...models.images import png
from ...models.protocol import Model, Reply
from ...models.replies import InvalidReply, ask, read_code
from ...perception.marks.choice import MAX_SUBTASKS, RegionAssignment, Unsure
from ...perception.marks.points import Pixel, centre
from ...perception.marks.subtask import subtask_of
from ...perception.numbering import numbered
from ...planning.goal import Arrange, Clause, Do, Hold, Push, Put, Use
from ...planning.job import Job
from ...planning.vocabulary import WORK_AREA
from ...tools.library import all_tools, vocabulary
from ...tools.memory import Memory
from ...tools.reading import Reading, interpret
from ...tools.sandbox import runner
from ...tools.sandbox.checks import ProgramError
from ...tools.stops import ToolError
from ...tools.values import Act, Group, Place
from ...world.belief import Belief
from ...world.spot import Spot
from ..prompting.prompts import program_prompt
from ..script import goal_calls
from .seeing import Seen

NO_MOTION = "That asks for no motion that I can mark on a photograph."
UNSETTLED = "That depends on something that I cannot tell from a photograph, such as a state or a weight."


def cast(instruction: str, seen: Seen, model: Model, prompts: Path | None) -> list[RegionAssignment]:
    """Raises `Unsure` unless the instruction is a motion with things that are there."""
    plan = _Plan(seen)
    reading = _read(instruction, plan, model, prompts)
    jobs = [job for clause in reading.goal.clauses for job in _jobs(clause)] or _pour(reading, plan.belief)
    if not jobs:
        raise Unsure(reading.reply if reading.status != "goal" else UNSETTLED if reading.needs else NO_MOTION)
    if len(jobs) > MAX_SUBTASKS:
        raise Unsure(f"That takes more than the limit of {MAX_SUBTASKS} motions.")
    return [RegionAssignment(subtask_of(job, plan.belief), job.grasped, job.target, plan.goal(job)) for job in jobs]


class _Plan:
    """The things as if they lay before the robot: moved to its work area, and shrunk if they would not fit in it."""

    def __init__(self, seen: Seen) -> None:
        places = np.array([thing.xy for thing in seen.things.values()])
        self.seen, self._middle = seen, np.r_[(places.min(axis=0) + places.max(axis=0)) / 2, 0] * seen.outlined.measured
        self._scale = 1 / max(1, (np.abs(places - self._middle[:2]) / np.abs(WORK_AREA).min(axis=1)).max())
        things = {}
        for number, thing in seen.things.items():
            x, y, z = ((thing.position - self._middle) * self._scale).tolist()
            length, width, height = (extent * self._scale for extent in thing.size)
            points = (thing.points - self._middle) * self._scale
            things[number] = replace(thing, position=(x, y, z), size=(length, width, height), points=points)
        self.belief = Belief(things)

    def goal(self, job: Job) -> Pixel | None:
        """Where the job's thing should end up, if that is not on its target."""
        if job.spot is None or job.spot.anchor is not None and job.spot.anchor == job.target:
            return None
        if job.spot.anchor is not None:
            return centre(self.seen.masks[job.spot.anchor])
        if job.spot.point is None:
            return None
        frame = self.seen.outlined.frame
        pixel = frame.project(np.array([[*job.spot.point, 0]]) / self._scale + self._middle)[0][0]
        u, v = np.clip(pixel, 0, np.array(frame.depth.shape[::-1]) - 1).astype(int).tolist()
        return u, v


def _read(instruction: str, plan: _Plan, model: Model, prompts: Path | None) -> Reading:
    calls, belief = goal_calls(), plan.belief

    def understand(reply: Reply) -> Reading:
        if reply.readings == ():
            raise Unsure("I did not understand that.")
        try:
            return interpret(
                instruction, read_code(reply.text), belief, Memory(), lambda code, call: runner.run(code, calls, call)
            )
        except (ProgramError, ToolError) as error:
            if reply.readings:
                raise Unsure("I did not understand that.") from None
            raise InvalidReply(str(error).rstrip(".")) from None

    picture = None if model.tuned else png(numbered(plan.seen.photo.image, plan.seen.masks))
    prompt = program_prompt(model, prompts, instruction, belief, picture=picture)
    return ask(model, prompt, understand, vocabulary(all_tools().values()))


def _jobs(clause: Clause) -> list[Job]:
    match clause:
        case Use(job=job):
            return [job]
        case Hold(things=things):
            return [Job(verb="pick", thing=things.ids[0])]
        case Push(thing=thing, spot=spot):
            return [Job(verb="push", thing=thing, spot=spot)]
        case Do(skill=verb, things=[thing], spot=spot):
            return [Job(verb=verb, thing=thing, spot=spot)]
        case Put(things=things, spots=spots) if clause.pairing == "any":
            moves = [(thing, spots[0]) for thing in things.ids[: things.count]]
        case Arrange(placements=placements, count=count):
            moves = [(each.thing, each.spot) for each in placements[:count]]
        case _:
            raise Unsure(NO_MOTION)
    if any(spot.point is None and spot.relation not in ("inside", "on") for _, spot in moves):
        raise Unsure("In a photograph I can mark a place only in or on a thing, or at a side or corner.")
    return [job for i, spot in moves for job in (Job(verb="pick", thing=i), Job(verb="put", thing=i, spot=spot))]


def _pour(reading: Reading, belief: Belief) -> list[Job]:
    """The robot declines to pour a vessel in which it sees nothing. A photograph seldom shows what is in one."""
    match reading.acts:
        case [Act(skill="pour", things=Group(ids=[source]), places=[Place(things=Group(ids=[vessel]))])]:
            if source != vessel and belief.things[source].hollow and belief.things[vessel].hollow:
                return [Job(verb="pour", thing=source, spot=Spot(relation="inside", anchor=vessel))]
    return []
