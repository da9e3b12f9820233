"""The robot's perception on one photograph: the things on the supporting surface, outlined and named."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np
from scipy.ndimage import binary_fill_holes

from ...models.embedded.segmenter import Segmenter
from ...world.frame import Frame
from ...world.objects import BOX, UNRECOGNISED, Form, Object
from ...world.truth import Truth
from ..grouping.attachments import join_attachments
from ..grouping.handfuls import gather_handfuls
from ..recognition.colors import apparent_color
from ..recognition.embedding import CLOSE_UP_SIDE, embed, unit
from ..recognition.naming import CLOSE_UP_WEIGHT, Namer, Sighting
from ..recognition.words import best_name, matches
from ..segmentation.blobs import Blob
from ..segmentation.merging import merge
from ..segmentation.occlusion import join_occluded
from ..segmentation.patches import oversegment
from ..tracking.completion import extended_to_support, supports_first
from .levelling import Levelled, looking_down
from .regions import propose_regions, whole_objects
from .surface import EDGE, TALLEST, Surface, foreground_on

SMALLEST = 0.0003  # the least share of the picture that a thing takes up
NARROWEST = 0.006  # metres; a thinner strip is the ragged edge of something else
RAGGED = 2.5  # pixels by which a depth camera's outlines waver
PLAIN_MODEL = 0.5  # the resemblance to a word's examples from which they say more than a closer look would
PLAN_WIDTH, PLAN_HEIGHT = 0.8, 0.04  # metres along a picture that has no depth, and up each thing in it


@dataclass(frozen=True, eq=False)
class Outlined:
    """The things in a photograph, from left to right, before they are named."""

    frame: Frame
    sightings: Sequence[Sighting]
    masks: Sequence[np.ndarray]
    measured: bool
    """Whether the frame has real depth. If not, it is a `_flat_frame`, good only for telling left from right."""
    regions: Callable[[], dict[int, np.ndarray]]
    """All that SAM proposes in the picture, parts and background included."""


def outline(photo: Levelled, sam: Segmenter) -> Outlined:
    """Segment the things: by depth if there is a table in it, and otherwise from SAM's regions."""
    regions = cache(lambda: propose_regions(photo.image, sam))
    if isinstance(photo.view, Frame) and photo.surface:
        frame, mask = foreground_on(photo.view, photo.surface)
        blobs = join_occluded(merge([], oversegment(frame, mask), sam), frame)
        found = [
            each
            for each in gather_handfuls(join_attachments(blobs), [], [])
            if _is_thing(each.blob, photo.surface, mask.size)
        ]
        shapes = [(each.blob.mask(frame), each.thing.form) for each in found]
    else:
        shapes = [(mask, BOX) for mask in whole_objects(photo.image, regions())]
        frame = _flat_frame(photo.image, [mask for mask, _ in shapes])
    shapes.sort(key=lambda shape: shape[0].nonzero()[1].mean())
    masks, measured = _with_enclosed_pixels([mask for mask, _ in shapes]), photo.surface is not None
    blobs = [Blob({frame: np.flatnonzero(mask & (frame.depth > 0))}) for mask in masks]
    sightings = [Sighting(blob, form, measured) for blob, (_, form) in zip(blobs, shapes, strict=True)]
    return Outlined(frame, sightings, masks, measured, regions)


def named(outlined: Outlined, namer: Namer) -> dict[int, Object]:
    """The named things by number, from 1. Each counts as inspected, since no closer look is to be had."""
    labels, things = namer.name(outlined.sightings) if outlined.sightings else [], dict[int, Object]()
    seen = [label.given_to(each.thing) for each, label in zip(outlined.sightings, labels, strict=True)]
    for number, thing in supports_first(dict(enumerate(seen, start=1))):
        thing = _with_close_up(
            replace(thing, id=number, inspected=True), outlined.frame.color, outlined.masks[number - 1]
        )
        if thing.measured:
            things[number] = extended_to_support(thing, list(things.values()), None)
        else:
            hollow = any(matches(word, thing) is Truth.TRUE for word in ("container", "dish"))
            things[number] = extended_to_support(replace(thing, form=Form(hollow=True) if hollow else BOX), [], None)
    return dict(sorted(things.items()))


def _with_close_up(thing: Object, image: np.ndarray, mask: np.ndarray) -> Object:
    """The thing with a larger crop added to its embedding, and its name and colour taken from that."""
    if not len(thing.embedding) or max(thing.resemblance.values(), default=0) > PLAIN_MODEL:
        return thing
    smooth = cv2.GaussianBlur(mask.astype(np.float32), (0, 0), RAGGED) > 0.6
    closer = embed([(image, smooth if smooth.sum() > 0.8 * mask.sum() else mask)], CLOSE_UP_SIDE)[0]
    thing = replace(thing, embedding=unit(thing.embedding + CLOSE_UP_WEIGHT * closer))
    colors = tuple(dict.fromkeys([apparent_color(thing.embedding), thing.color, *thing.other_colors]))
    return replace(thing, kind=best_name(thing) or UNRECOGNISED, color=colors[0], other_colors=colors[1:])


def _is_thing(blob: Blob, surface: Surface, pixels: int) -> bool:
    """Not a speck or a sliver, not beside the surface, and not the foot of something tall, such as an arm."""
    wide = np.linalg.eigvalsh(np.cov(blob.points.T))[1] * 12 > NARROWEST**2
    over = (surface.beyond(blob.points) < -EDGE).mean() > 0.1
    return bool(len(blob) > SMALLEST * pixels and wide and over and blob.bounds[1, 2] < 0.98 * TALLEST)


def _with_enclosed_pixels(masks: list[np.ndarray]) -> list[np.ndarray]:
    """Each mask with the pixels that it encloses and no other has, such as the floor of a bowl."""
    free = ~np.any(masks, axis=0)
    for index in np.argsort([mask.sum() for mask in masks]):
        closed = cv2.morphologyEx(masks[index].view(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        masks[index] = masks[index] | binary_fill_holes(closed) & free
        free &= ~masks[index]
    return masks


def _flat_frame(image: np.ndarray, masks: Sequence[np.ndarray]) -> Frame:
    """A frame for a picture without depth, as if it were seen from straight above with every thing equally high."""
    height, width = image.shape[:2]
    focal, depth = max(height, width) / PLAN_WIDTH, np.ones((height, width), np.float32)
    for mask in masks:
        depth[mask] = 1 - PLAN_HEIGHT
    return Frame(image, depth, np.array([[focal, 0, width / 2], [0, focal, height / 2], [0, 0, 1]]), looking_down(1))
