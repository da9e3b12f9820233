"""Grounds an instruction in a photograph, with no robot: its things, their marks, and the points and motion chosen."""

from collections.abc import Callable, Sequence
from pathlib import Path

import cv2
import numpy as np

from ...models.protocol import Model
from ...perception.marks.choice import Choice, RegionAssignment, Subtask, Unsure
from ...perception.marks.hosted import HostedChooser
from ...perception.marks.points import Marks, mark
from ...perception.photos.levelling import Levelled
from ...skills.keypoints.marking import OUTLINE
from ...world.frame import Frame
from ...world.objects import Object
from ...world.relations import outside
from ..request import checked
from .grounding import Grounding, Motion
from .roles import cast
from .seeing import File, Seen, as_model, as_path, checked_prompts, look_at, opened

PATCH = 0.04  # the radius of a place on the bare table, as a share of the picture's longer side
NOTHING = "I see nothing on the surface in this picture."


def ground(
    image: str | Path,
    instruction: str,
    *,
    depth: File = None,
    intrinsics: File = None,
    depth_scale: float | None = None,
    vlm: str | Model = "embedded",
    model: str | Model = "embedded",
    base_url: str | None = None,
    sam: File = None,
    prompts: File = None,
    examples: File = None,
) -> Grounding:
    """The options are those of `sayso ground`. `model` reads the instruction only if `vlm` is the embedded one."""
    instruction, folder = checked(instruction), checked_prompts(prompts)
    photo = opened(image, depth, intrinsics, depth_scale)
    if vlm != "embedded":
        return _by_hosted(instruction, photo, HostedChooser(as_model(vlm, base_url), folder, as_path(examples)), sam)
    reader = as_model(model, base_url)
    return _by_embedded(instruction, look_at(photo, None, sam, folder), reader, folder)


def _by_hosted(instruction: str, photo: Levelled, chooser: HostedChooser, sam: File) -> Grounding:
    """The model is offered the things and their parts, such as a button, and names those that it uses."""
    from ...models.embedded.sam import load_checkpoint
    from ...perception.photos.detection import outline
    from ...perception.photos.outlines import refined
    from ...perception.photos.regions import parts_of

    segmenter = load_checkpoint(as_path(sam))
    outlined = outline(photo, segmenter)
    regions = dict(enumerate([*outlined.masks, *parts_of(outlined.masks, outlined.regions())], start=1))
    try:
        if not regions:
            raise Unsure(NOTHING)
        assignments = chooser.assign_regions(instruction, photo.image, regions)
    except Unsure as unsure:
        return Grounding(instruction, photo, regions, {}, (), str(unsure))
    names = {number: name for assignment in assignments for number, name in assignment.roles.items()}
    rough = [number for number in names if number > len(outlined.masks) or not outlined.measured]
    regions |= {number: refined(photo.image, regions[number], segmenter) for number in rough}
    marks = [_marks(photo, assignment, regions) for assignment in assignments]
    motions, doubt = _motions(
        assignments, marks, lambda assignment, offered: chooser.choose(assignment.subtask, offered)
    )
    return Grounding(instruction, photo, regions, names, motions, doubt)


def _by_embedded(instruction: str, seen: Seen, reader: Model, prompts: Path | None) -> Grounding:
    photo, names = seen.photo, {number: thing.name for number, thing in seen.things.items()}
    try:
        if not seen.things:
            raise Unsure(NOTHING)
        assignments = cast(instruction, seen, reader, prompts)
    except Unsure as unsure:
        return Grounding(instruction, photo, seen.masks, names, (), str(unsure))

    def choose(assignment: RegionAssignment, marks: Marks) -> tuple[Choice, ...]:
        from ...perception.marks.embedded import EmbeddedChooser

        plain = _plain(assignment.subtask, marks, seen.things.get(assignment.grasped or 0))
        return (plain,) if plain else EmbeddedChooser().choose(assignment.subtask, marks)

    marks = [_marks(photo, assignment, seen.masks | _landing(assignment, seen)) for assignment in assignments]
    return Grounding(instruction, photo, seen.masks, names, *_motions(assignments, marks, choose))


def _motions(
    assignments: Sequence[RegionAssignment],
    marks: Sequence[Marks],
    choose: Callable[[RegionAssignment, Marks], tuple[Choice, ...]],
) -> tuple[list[Motion], str]:
    """One for each subtask, and what the chooser was unsure of."""
    motions, doubts = [], []
    for assignment, offered in zip(assignments, marks, strict=True):
        try:
            motions.append(Motion(assignment, offered, choose(assignment, offered)))
        except Unsure as unsure:
            motions.append(Motion(assignment, offered, ()))
            doubts.append(str(unsure))
    return motions, " ".join(dict.fromkeys(doubts))


def _marks(photo: Levelled, assignment: RegionAssignment, regions: dict[int, np.ndarray]) -> Marks:
    grasped, target = (None if n is None else regions[n] for n in (assignment.grasped, assignment.target))
    if target is None and assignment.subtask.target and assignment.goal:
        shape = photo.image.shape[:2]
        target = cv2.circle(np.zeros(shape, np.uint8), assignment.goal, round(PATCH * max(shape)), (1,), -1) > 0
    return mark(photo.view, grasped, target, assignment.goal, OUTLINE)


def _plain(subtask: Subtask, marks: Marks, grasped: Object | None) -> Choice | None:
    """Where geometry leaves nothing to choose: a solid is gripped at its middle, and set down from straight above."""
    if subtask.part:
        return None
    if subtask.verb == "put" and marks.q:
        tile = marks.tile_at(marks["Q0"].pixel)
        return Choice(target="Q0", before=tile, after=tile)
    if subtask.verb == "pick" and marks.p and grasped and grasped.portable and not grasped.form.sparse:
        return Choice(grasp="P0")
    return None


def _landing(assignment: RegionAssignment, seen: Seen) -> dict[int, np.ndarray]:
    """For putting something in or on a thing: the pixels of its inside, or of its top. Without depth, all will do."""
    frame = seen.photo.view
    if assignment.subtask.verb != "put" or assignment.subtask.part or assignment.target is None:
        return {}
    if not (isinstance(frame, Frame) and seen.outlined.measured):
        return {}
    thing, mask = seen.things[assignment.target], seen.masks[assignment.target] & (frame.depth > 0)
    points, camera = frame.points[mask], frame.world_from_camera[:3, 3]
    level = camera + (points - camera) * (camera[2] - thing.top) / (camera[2] - points[:, 2:])
    if not (through_top := outside(thing, level[:, :2]) < 0).any():
        return {}
    from_axis = np.linalg.norm(points[:, :2] - thing.xy, axis=1)
    mask[mask] = through_top & (from_axis <= np.median(from_axis[through_top]))
    smooth = seen.masks[assignment.target] & (cv2.medianBlur(mask.view(np.uint8), 5) > 0)
    return {assignment.target: smooth if smooth.any() else mask}
