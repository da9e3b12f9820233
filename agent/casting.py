"""With the embedded VLM, which reads no text: the language model says which recognised regions an instruction means."""

from pathlib import Path

import cv2
import numpy as np

from ..models.protocol import Model, Reply
from ..models.replies import InvalidReply, ask, read_code
from ..perception.choice import MAX_SUBTASKS, Casting, Unsure
from ..perception.kind_forms import FORMS
from ..perception.marks import Pixel, centre
from ..perception.naming import Label
from ..perception.subtask import subtask_of
from ..planning.goal import Arrange, Clause, Do, Hold, Push, Put, Use
from ..planning.job import Job
from ..planning.spot import Spot
from ..planning.vocabulary import LOOSE, SIZES, WORK_AREA
from ..tools import sandbox
from ..tools.library import all_tools, vocabulary
from ..tools.memory import Memory
from ..tools.reading import Reading, interpret
from ..tools.sandbox_checks import ProgramError
from ..tools.stops import ToolError
from ..tools.values import Act, Group, Place
from ..world.belief import Belief
from ..world.objects import Object
from .briefing import program_prompt
from .script import goal_calls

UNKNOWN = "The embedded vision model knows only the simulator's kinds of object; for others, name a hosted --vlm."
NO_MOTION = "That asks for no motion that I can mark on a photograph."


def cast(
    instruction: str, regions: dict[int, np.ndarray], labels: dict[int, Label], model: Model, prompts: Path | None
) -> list[Casting]:
    """Raises `Unsure` unless the instruction is a motion with things that were recognised."""
    if not labels:
        raise Unsure(f"I recognise nothing in this picture. {UNKNOWN}")
    plan = _Plan({number: regions[number] for number in labels}, labels)
    reading = _read(instruction, plan.belief, model, prompts)
    jobs = [job for clause in reading.goal.clauses for job in _jobs(clause)] or _pour(reading, plan.belief)
    if not jobs:
        reasons = {"refused": f"{reading.reply} {UNKNOWN}", "asked": reading.reply}
        raise Unsure(reasons.get(reading.status, NO_MOTION))
    if len(jobs) > MAX_SUBTASKS:
        raise Unsure(f"That takes more than the limit of {MAX_SUBTASKS} motions.")
    return [Casting(subtask_of(job, plan.belief), job.grasped, job.target, plan.goal(job)) for job in jobs]


class _Plan:
    """The picture taken as a plan of the table, to the scale that its things' usual sizes suggest.

    That is enough to tell which is "the left one" or "in the bowl". No figure from it is given to the user.
    """

    def __init__(self, masks: dict[int, np.ndarray], labels: dict[int, Label]) -> None:
        boxes = {n: cv2.minAreaRect(cv2.findNonZero(mask.view(np.uint8))) for n, mask in masks.items()}
        scales = {n: max(SIZES[labels[n].kind]) / (max(box[1]) + 1) for n, box in boxes.items()}
        usual = float(np.median([s for n, s in scales.items() if labels[n].kind not in LOOSE] or [*scales.values()]))
        self._masks, self._size = masks, np.array(next(iter(masks.values())).shape[::-1])
        self._metres, things = np.array([usual, -usual]), {}
        for n, (middle, (across, down), angle) in boxes.items():
            x, y = np.clip((middle - self._size / 2) * self._metres, *np.transpose(WORK_AREA)).tolist()
            length, width, height = (np.array(SIZES[labels[n].kind]) * np.clip(usual / scales[n], 0.7, 1.4)).tolist()
            yaw = -angle + 90 * (down > across)
            things[n] = Object(
                n,
                labels[n].kind,
                labels[n].color,
                (x, y, height / 2),
                (length, width, height),
                yaw,
                form=FORMS[labels[n].kind],
            )
        self.belief = Belief(things)

    def goal(self, job: Job) -> Pixel | None:
        """Where the job's thing should end up, if that is not on its target."""
        if job.spot is None or job.spot.anchor is not None and job.spot.anchor == job.target:
            return None
        if job.spot.anchor is not None:
            return centre(self._masks[job.spot.anchor])
        if job.spot.point is None:
            return None
        u, v = np.clip(job.spot.point / self._metres + self._size / 2, 0, self._size - 1).astype(int).tolist()
        return u, v


def _read(instruction: str, belief: Belief, model: Model, prompts: Path | None) -> Reading:
    calls = goal_calls()

    def understand(reply: Reply) -> Reading:
        if reply.readings == ():
            raise Unsure("I did not understand that.")
        try:
            return interpret(
                instruction, read_code(reply.text), belief, Memory(), lambda code, call: sandbox.run(code, calls, call)
            )
        except (ProgramError, ToolError) as error:
            if reply.readings:
                raise Unsure("I did not understand that.") from None
            raise InvalidReply(str(error).rstrip(".")) from None

    prompt = program_prompt(model, prompts, instruction, belief)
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
