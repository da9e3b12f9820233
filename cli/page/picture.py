"""Things in the camera's picture: where their numbers go, and which one a click is on.

A place in the picture is (x, y), as shares of its width and height.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from ...perception.marks.masks import mask_of
from ...world.belief import Belief
from ...world.frame import Frame
from ...world.objects import Object

COLUMNS = 11
"""Each number takes a cell of a grid so many wide, so that none covers another at any size of picture."""
COVERING = 0.25  # widths of the picture that a number would rather be from its thing than lie on any thing
CLEARANCE = 0.8  # cells between a number's middle and a thing that it does not lie on
FINGERTIP = 0.04  # widths of the picture by which a click may miss


@dataclass(frozen=True)
class Label:
    thing: Object
    anchor: tuple[float, float]
    centre: tuple[float, float]


def labels(belief: Belief) -> list[Label]:
    """One for each thing that the picture shows."""
    frame, things = _first_frame(belief), [thing for thing in belief.things.values() if thing.seen]
    if frame is None or not things:
        return []
    size = np.array(frame.depth.shape[::-1])
    anchors, _, shown = frame.sight(np.array([_anchor(thing, frame) for thing in things]))
    things = [thing for thing, is_shown in zip(things, shown, strict=True) if is_shown]
    anchors = np.c_[anchors % size[0], anchors // size[0]]
    cell = size / (COLUMNS, rows := max(COLUMNS * size[1] // size[0], 1))
    cells = (np.mgrid[:COLUMNS, :rows].reshape(2, -1).T + 0.5) * cell
    points = np.vstack([anchors, frame.project(np.array([t.position for t in things]).reshape(-1, 3))[0]])
    covering = cdist(cells / cell, points / cell, "chebyshev").min(axis=1, initial=np.inf) < CLEARANCE
    chosen = linear_sum_assignment(cdist(anchors, cells) + COVERING * size[0] * covering)
    return [Label(things[i], tuple(anchors[i] / size), tuple(cells[j] / size)) for i, j in zip(*chosen, strict=True)]


def thing_at(belief: Belief, x: float, y: float) -> int | None:
    """The id of the thing whose pixels are at the place, or within a fingertip of it."""
    if (frame := _first_frame(belief)) is None:
        return None
    height, width = frame.depth.shape
    click = np.array([x * width, y * height])

    def is_near(thing: Object) -> bool:
        (middle,), (depth,) = frame.project(np.array([thing.position]))
        return np.linalg.norm(middle - click) < frame.intrinsics[0, 0] * max(thing.size) / depth + FINGERTIP * width

    distances = {
        thing.id: np.linalg.norm(pixels - click[::-1], axis=1).min()
        for thing in belief.things.values()
        if thing.seen and is_near(thing) and len(pixels := np.argwhere(mask_of(belief, thing.id, frame)))
    }
    nearest = min(distances, key=distances.__getitem__, default=None)
    return nearest if nearest is not None and distances[nearest] < FINGERTIP * width else None


def _first_frame(belief: Belief) -> Frame | None:
    return next(iter(belief.frames.values()), None)


def _anchor(thing: Object, frame: Frame) -> np.ndarray:
    """The middle of its top, or for a vessel the near side of its rim, since the middle shows what is in it."""
    towards = frame.world_from_camera[:2, 3] - thing.xy
    offset = towards / max(float(np.linalg.norm(towards)), 1e-9) * min(thing.size[:2]) / 2
    return np.array([*(thing.xy + offset * thing.hollow), thing.top])
