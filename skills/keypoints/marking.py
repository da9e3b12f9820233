"""Puts a job to a vision model as marks on a camera's picture, and tells it how its choice went."""

from collections.abc import Iterator

import numpy as np

from ...perception.cameras.foreground import LOWEST
from ...perception.marks.masks import cropped, mask_of
from ...perception.marks.points import Marks, mark
from ...planning.job import Job
from ...planning.vocabulary import WORK_AREA
from ...world.belief import Belief
from ...world.frame import Frame
from .aim import Aim

OUTLINE = 8  # marks round each thing. With MOKA's five, a tray has none on two of its sides
BORDER = 0.06  # metres of table shown round the job
PATCH = 0.09  # half the side of the part of the table that is wiped at a place
FEWEST_PIXELS = 12


def views(belief: Belief, job: Job, aim: Aim | None, frames: dict[str, Frame]) -> Iterator[Marks]:
    """The job as each camera that shows it does. The one overhead comes first, unless much is hidden from it."""
    belief = belief.with_thing(aim.thing) if aim else belief
    involved = [belief.things[i] for i in (job.grasped, job.target) if i is not None]
    spans = [thing.points for thing in involved] + ([np.array([[*aim.goal, 0]])] if aim else [])
    region = table_region(job) if job.target is None and job.verb != "pick" else None
    points = np.vstack([*spans, *([] if region is None else [np.c_[region.T, np.zeros(2)]])])
    low, high = points.min(axis=0) - (BORDER, BORDER, 0), points.max(axis=0) + (BORDER, BORDER, 0)
    box = np.stack(np.meshgrid(*np.c_[low, high]), axis=-1).reshape(-1, 3)
    shown = []
    for frame in (cropped(each, box) for each in sorted(frames.values(), key=lambda f: f.world_from_camera[2, 2])):
        p, q = (None if i is None else mask_of(belief, i, frame) for i in (job.grasped, job.target))
        if region is not None:
            xy, bare = frame.points[..., :2], (frame.depth > 0) & (frame.points[..., 2] < LOWEST)
            q = bare & ((xy > region[:, 0]) & (xy < region[:, 1])).all(-1)
        masks = [mask for mask in (p, q) if mask is not None]
        if all(mask.sum() >= FEWEST_PIXELS for mask in masks):
            areas = np.array([((frame.depth[mask] / frame.intrinsics[0, 0]) ** 2).sum() for mask in masks])
            shown.append((frame, p, q, areas))
    most = np.max([areas for *_, areas in shown], axis=0, initial=0)
    for frame, p, q, _ in sorted(shown, key=lambda view: bool((view[3] < 0.55 * most).any())):
        goal = aim and tuple(np.rint(frame.project(np.array([[*aim.goal, 0]]))[0][0]).astype(int).tolist())
        yield mark(frame, p, q, goal, OUTLINE)


def table_region(job: Job) -> np.ndarray:
    """The part of the table that a job with no thing is about, as ((left, right), (front, back))."""
    if job.spot is None or job.spot.point is None:
        return np.array(WORK_AREA)
    return np.array(job.spot.point)[:, None] + (-PATCH, PATCH)
