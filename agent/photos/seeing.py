"""What is on the surface in a photograph, with no robot. Pixels are those of the upright photograph."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import cv2
import numpy as np
from PIL import Image

from ...errors import BadInput
from ...models.load import load_model
from ...models.protocol import Model
from ...perception.marks.drawing import captioned
from ...perception.marks.points import centre
from ...perception.numbering import BRIGHT, numbered
from ...perception.photos.levelling import Levelled, level
from ...perception.photos.reading import read_photo
from ...perception.recognition.words import POSSIBLE, chance
from ...prompts import templates
from ...tools.resolving.descriptions import parse
from ...tools.stops import ToolError
from ...tools.wording import indefinite, listed
from ...world.objects import UNRECOGNISED, Object

if TYPE_CHECKING:
    from ...perception.photos.detection import Outlined

MAX_WORDS = 300  # characters of a description
File = str | Path | None


@dataclass(frozen=True)
class Found:
    """The things that some words fit, and those that they may; by number, the likeliest first."""

    words: str
    fit: tuple[int, ...]
    may: tuple[int, ...]
    chances: dict[int, float]
    """That the noun fits each of them."""
    unchecked: tuple[str, ...] = ()
    """Words such as "empty" or "heavy", for which the robot would look again or weigh."""
    unrecognised: tuple[int, ...] = ()
    """The things that have no name, and so cannot be wholly ruled out."""

    @property
    def reply(self) -> str:
        said = [f"Fits: {listed(map(str, self.fit))}."] if self.fit else []
        said += [f"May fit: {listed(map(str, self.may))}."] if self.may else []
        said += (
            [f"I cannot tell from a photograph what is {listed(self.unchecked)}."] if said and self.unchecked else []
        )
        if said:
            return " ".join(said)
        doubt = f" But I do not recognise {listed(map(str, self.unrecognised), 'or')}." if self.unrecognised else ""
        return f"There is none: I do not see {indefinite(self.words)}.{doubt}"


@dataclass(frozen=True, eq=False)
class Seen:
    photo: Levelled
    outlined: "Outlined"
    things: dict[int, Object]
    """By number, from 1, left to right. Their places and sizes are real only if `outlined.measured`."""
    found: Found | None = None

    @property
    def masks(self) -> dict[int, np.ndarray]:
        """At the size of `photo.image`. None overlap."""
        return dict(enumerate(self.outlined.masks, start=1))

    def find(self, words: str) -> Found:
        things = list(self.things.values())
        description = parse(words, things)
        candidates = description.sized(description.candidates(things))
        sure = {thing.id for thing in candidates if not (description.states or description.is_in_doubt(thing))}
        if not sure:  # as doubt cannot be settled by a closer look, all that the robot would go and look at may fit
            afar = description.candidates([replace(thing, inspected=False) for thing in things])
            candidates += [thing for thing in description.sized(afar) if chance(description.noun, thing) > POSSIBLE]
        chances = {thing.id: round(chance(description.noun, thing), 3) for thing in candidates}
        order = sorted(chances, key=lambda number: -chances[number])
        fit, may = (tuple(number for number in order if (number in sure) is wanted) for wanted in (True, False))
        nameless = tuple(t.id for t in things if t.kind == UNRECOGNISED)
        return Found(description.words, fit, may, chances, description.states, nameless)

    def labels(self) -> np.ndarray:
        """Of the photograph's size: 0 for none, and k for thing k."""
        labels = np.zeros(self.photo.image.shape[:2], np.uint8 if len(self.things) < 256 else np.uint16)
        for number, mask in self.masks.items():
            labels[mask] = number
        return cv2.resize(labels, self.photo.photo.color.shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT)

    def picture(self) -> Image.Image:
        names = ", ".join(f"{number} {thing.name}" for number, thing in self.things.items()) or "Nothing is seen"
        caption = f"{names}. {self.found.words}: {self.found.reply}" if self.found else names
        return captioned(numbered(self.photo.image, self.masks, BRIGHT), caption)

    def record(self) -> dict[str, Any]:
        found = self.found
        return {
            "format": 1,
            "size": list(self.photo.photo.color.shape[1::-1]),
            "depth": self.photo.photo.depth is not None,
            "surface": self.outlined.measured,
            "things": [self._thing(self.things[number], mask) for number, mask in self.masks.items()],
            "find": found and {"words": found.words, "fit": [*found.fit], "may": [*found.may], "reply": found.reply},
        }

    def _thing(self, thing: Object, mask: np.ndarray) -> dict[str, Any]:
        middle, measured = centre(mask), self.outlined.measured
        return {
            "number": thing.id,
            "name": thing.name,
            "kind": None if thing.kind == UNRECOGNISED else thing.kind,
            "color": thing.color,
            "box": self.photo.box(mask),
            "pixel": list(self.photo.pixel(middle)),
            "point": self.photo.point(middle, np.array(thing.position) if measured else None),
            "size": np.round(thing.size, 3).tolist() if measured else None,
            "chance": self.found and self.found.chances.get(thing.id),
        }


def see(
    image: str | Path,
    *,
    depth: File = None,
    intrinsics: File = None,
    depth_scale: float | None = None,
    find: str | None = None,
    vlm: str | Model = "embedded",
    base_url: str | None = None,
    sam: File = None,
    prompts: File = None,
) -> Seen:
    """The options are those of `sayso see`."""
    if find is not None:
        _check_words(find)
    folder, photo = checked_prompts(prompts), opened(image, depth, intrinsics, depth_scale)
    seen = look_at(photo, None if vlm == "embedded" else as_model(vlm, base_url), sam, folder)
    return seen if find is None else replace(seen, found=seen.find(find))


def look_at(photo: Levelled, vlm: Model | None, sam: File, prompts: Path | None) -> Seen:
    """`vlm` is None for the embedded one."""
    # Only now, so that bad input is refused before PyTorch is loaded.
    from ...models.embedded.sam import load_checkpoint
    from ...perception.photos.detection import named, outline
    from ...perception.recognition.hosted import HostedNamer
    from ...perception.recognition.naming import EmbeddedNamer
    from ...perception.teaching.taught import TaughtNamer

    outlined = outline(photo, load_checkpoint(as_path(sam)))
    namer = EmbeddedNamer() if vlm is None else HostedNamer(vlm, prompts)
    return Seen(photo, outlined, named(outlined, TaughtNamer(namer)))


def opened(image: str | Path, depth: File, intrinsics: File, depth_scale: float | None) -> Levelled:
    return level(read_photo(Path(image), as_path(depth), as_path(intrinsics), depth_scale))


def checked_prompts(prompts: File) -> Path | None:
    if folder := as_path(prompts):
        templates.check(folder)
    return folder


def as_model(model: str | Model, base_url: str | None) -> Model:
    return load_model(model, base_url) if isinstance(model, str) else model


def as_path(given: File) -> Path | None:
    return None if given is None else Path(given)


def _check_words(words: str) -> None:
    if len(words) > MAX_WORDS or not words.isprintable():
        raise BadInput(f"--find takes one line of at most {MAX_WORDS} characters.")
    try:
        parse(words, [])
    except ToolError:
        raise BadInput('--find is empty. Describe a thing, such as "red box".') from None
