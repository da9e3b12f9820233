"""Grounds an instruction in a photograph, with no robot: regions, marks, and the points and motion chosen."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from ..errors import BadInput
from ..models.load import load_model
from ..models.protocol import Model
from ..perception.choice import Casting, Chooser, Unsure
from ..perception.hosted_choice import HostedChooser
from ..perception.levelling import Levelled, level
from ..perception.marks import mark
from ..perception.photos import read_photo
from ..skills.marking import OUTLINE
from .agent import checked
from .grounding import Grounding, Motion

PATCH = 0.04  # the radius of a place on the bare table, as a share of the picture's longer side


def ground(
    image: str | Path,
    instruction: str,
    *,
    depth: str | Path | None = None,
    intrinsics: str | Path | None = None,
    depth_scale: float | None = None,
    vlm: str | Model = "embedded",
    model: str | Model = "embedded",
    base_url: str | None = None,
    sam: str | Path | None = None,
    prompts: str | Path | None = None,
    examples: str | Path | None = None,
) -> Grounding:
    """The options are those of `sayso ground`. `model` reads the instruction only if `vlm` is the embedded one."""
    instruction, folder = checked(instruction), _path(prompts)
    if folder and not folder.is_dir():
        raise BadInput(f"{folder}: there is no such folder of prompts.")
    photo = level(read_photo(Path(image), _path(depth), _path(intrinsics), depth_scale))
    hosted = None if vlm == "embedded" else HostedChooser(_model(vlm, base_url), folder, _path(examples))

    # Only now, so that bad input is refused before PyTorch is loaded.
    from ..models.embedded.sam import load_checkpoint
    from ..perception.appearance import recognise
    from ..perception.outlines import refined
    from ..perception.regions import propose_regions
    from .casting import cast

    segmenter, reader = load_checkpoint(_path(sam)), None if hosted else _model(model, base_url)
    regions, names = propose_regions(photo.image, segmenter), {}
    try:
        if not regions:
            raise Unsure("Nothing stands out in this picture.")
        if hosted:
            castings = hosted.cast(instruction, photo.image, regions)
            names = {n: name for c in castings for n, name in c.roles.items()}
        else:
            assert reader
            regions, labels = recognise(photo.image, regions, instruction)
            names = {number: f"{label.color} {label.kind}" for number, label in labels.items()}
            castings = cast(instruction, regions, labels, reader, folder)
    except Unsure as unsure:
        return Grounding(instruction, photo, regions, names, (), str(unsure))
    regions |= {n: refined(photo.image, regions[n], segmenter) for n in {n for c in castings for n in c.roles}}
    motions, doubt = _motions(photo, regions, castings, hosted or _embedded_chooser())
    return Grounding(instruction, photo, regions, names, motions, doubt)


def _motions(
    photo: Levelled, regions: dict[int, np.ndarray], castings: Sequence[Casting], chooser: Chooser
) -> tuple[list[Motion], str]:
    """One for each subtask, and what the chooser was unsure of."""
    motions, doubts = [], []
    for casting in castings:
        grasped, target = (None if n is None else regions[n] for n in (casting.grasped, casting.target))
        if target is None and casting.subtask.target and casting.goal:
            shape = photo.image.shape[:2]
            target = cv2.circle(np.zeros(shape, np.uint8), casting.goal, round(PATCH * max(shape)), (1,), -1) > 0
        marks, choices = mark(photo.view, grasped, target, casting.goal, OUTLINE), ()
        try:
            choices = chooser.choose(casting.subtask, marks)
        except Unsure as unsure:
            doubts.append(str(unsure))
        motions.append(Motion(casting, marks, choices))
    return motions, " ".join(dict.fromkeys(doubts))


def _embedded_chooser() -> Chooser:
    from ..perception.embedded_choice import EmbeddedChooser

    return EmbeddedChooser()


def _model(model: str | Model, base_url: str | None) -> Model:
    return load_model(model, base_url) if isinstance(model, str) else model


def _path(given: str | Path | None) -> Path | None:
    return None if given is None else Path(given)
