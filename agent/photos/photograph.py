"""Grounds an instruction in a photograph, with no robot: its things, their marks, and the points and motion chosen."""

from collections.abc import Callable, Sequence
from pathlib import Path

import cv2
import numpy as np

from ...models.protocol import Model
from ...perception.marks.choice import Casting, Choice, Subtask, Unsure
from ...perception.marks.hosted import HostedChooser
from ...perception.marks.points import Marks, mark
from ...perception.photos.levelling import Levelled
from ...skills.keypoints.marking import OUTLINE
from ...world.frame import Frame
from ...world.objects import Object
from ...world.relations import outside
from ..agent import checked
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
    from ...perception.photos.outlines import refined
    from ...perception.photos.regions import parts_of
    from ...perception.photos.still import outline

    segmenter = load_checkpoint(as_path(sam))
    outlined = outline(photo, segmenter)
    regions = dict(enumerate([*outlined.masks, *parts_of(outlined.masks, outlined.regions())], start=1))
    try:
        if not regions:
            raise Unsure(NOTHING)
        castings = chooser.cast(instruction, photo.image, regions)
    except Unsure as unsure:
        return Grounding(instruction, photo, regions, {}, (), str(unsure))
    names = {number: name for casting in castings for number, name in casting.roles.items()}
    rough = [number for number in names if number > len(outlined.masks) or not outlined.measured]
    regions |= {number: refined(photo.image, regions[number], segmenter) for number in rough}
    marks = [_marks(photo, casting, regions) for casting in castings]
    motions, doubt = _motions(castings, marks, lambda casting, offered: chooser.choose(casting.subtask, offered))
    return Grounding(instruction, photo, regions, names, motions, doubt)


def _by_embedded(instruction: str, seen: Seen, reader: Model, prompts: Path | None) -> Grounding:
    photo, names = seen.photo, {number: thing.name for number, thing in seen.things.items()}
    try:
        if not seen.things:
            raise Unsure(NOTHING)
        castings = cast(instruction, seen, reader, prompts)
    except Unsure as unsure:
        return Grounding(instruction, photo, seen.masks, names, (), str(unsure))

    def choose(casting: Casting, marks: Marks) -> tuple[Choice, ...]:
        from ...perception.marks.embedded import EmbeddedChooser

        plain = _plain(casting.subtask, marks, seen.things.get(casting.grasped or 0))
        return (plain,) if plain else EmbeddedChooser().choose(casting.subtask, marks)

    marks = [_marks(photo, casting, seen.masks | _landing(casting, seen)) for casting in castings]
    return Grounding(instruction, photo, seen.masks, names, *_motions(castings, marks, choose))


def _motions(
    castings: Sequence[Casting], marks: Sequence[Marks], choose: Callable[[Casting, Marks], tuple[Choice, ...]]
) -> tuple[list[Motion], str]:
    """One for each subtask, and what the chooser was unsure of."""
    motions, doubts = [], []
    for casting, offered in zip(castings, marks, strict=True):
        try:
            motions.append(Motion(casting, offered, choose(casting, offered)))
        except Unsure as unsure:
            motions.append(Motion(casting, offered, ()))
            doubts.append(str(unsure))
    return motions, " ".join(dict.fromkeys(doubts))


def _marks(photo: Levelled, casting: Casting, regions: dict[int, np.ndarray]) -> Marks:
    grasped, target = (None if n is None else regions[n] for n in (casting.grasped, casting.target))
    if target is None and casting.subtask.target and casting.goal:
        shape = photo.image.shape[:2]
        target = cv2.circle(np.zeros(shape, np.uint8), casting.goal, round(PATCH * max(shape)), (1,), -1) > 0
    return mark(photo.view, grasped, target, casting.goal, OUTLINE)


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


def _landing(casting: Casting, seen: Seen) -> dict[int, np.ndarray]:
    """For putting something in or on a thing: the pixels of its inside, or of its top. Without depth, all will do."""
    frame = seen.photo.view
    if casting.subtask.verb != "put" or casting.subtask.part or casting.target is None:
        return {}
    if not (isinstance(frame, Frame) and seen.outlined.measured):
        return {}
    thing, mask = seen.things[casting.target], seen.masks[casting.target] & (frame.depth > 0)
    points, camera = frame.points[mask], frame.world_from_camera[:3, 3]
    level = camera + (points - camera) * (camera[2] - thing.top) / (camera[2] - points[:, 2:])
    if not (through_top := outside(thing, level[:, :2]) < 0).any():
        return {}
    from_axis = np.linalg.norm(points[:, :2] - thing.xy, axis=1)
    mask[mask] = through_top & (from_axis <= np.median(from_axis[through_top]))
    smooth = seen.masks[casting.target] & (cv2.medianBlur(mask.view(np.uint8), 5) > 0)
    return {casting.target: smooth if smooth.any() else mask}
