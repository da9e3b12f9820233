"""Outlines objects in a picture and tags each with its number, so that a model can be asked about them."""

from collections.abc import Mapping, Sequence

import numpy as np
from PIL import Image, ImageDraw

from .arrays import distance_to_edge
from .tags import DOT, Color, Layout, Point, Sheet, draw_tags

PLAIN = ((255, 255, 255),)
"""Suggests no colour to a model that is to name one."""
BRIGHT = (
    (255, 225, 25),
    (70, 240, 240),
    (255, 150, 255),
    (130, 255, 90),
    (255, 170, 70),
    (170, 190, 255),
    (255, 255, 255),
)
"""Tells apart the outlines of regions that touch."""


def numbered(
    image: np.ndarray,
    masks: dict[int, np.ndarray],
    colors: Sequence[Color] = PLAIN,
    dots: Mapping[int, Sequence[Point]] | None = None,
) -> Image.Image:
    """The picture with each mask outlined and tagged with its number. `dots` are drawn unlabelled.

    Each tag's line ends on its own region, and off the smaller regions within it.
    """
    sheet = Sheet(image)
    shapes = {number: sheet.shape(mask) for number, mask in masks.items() if mask.any()}
    smallest_first = sorted(shapes, key=lambda number: int(shapes[number].sum()))
    anchors, taken = {}, np.zeros(sheet.pixels.shape[:2], np.uint8)
    for number in smallest_first:
        own = shapes[number] & ~taken
        anchors[number] = _innermost(own if own.any() else shapes[number])
        taken |= shapes[number]
    for number in reversed(smallest_first):
        sheet.outline(shapes[number], colors[number % len(colors)])
    spots = {sheet.at(pixel): colors[n % len(colors)] for n, pixels in (dots or {}).items() for pixel in pixels}
    layout, picture = Layout(sheet, [*anchors.values(), *spots], shapes.values()), Image.fromarray(sheet.pixels)
    for spot, color in spots.items():
        ImageDraw.Draw(picture).circle(spot, DOT - 1, color, "black")
    draw_tags(picture, [(layout.place(str(n), anchor), colors[n % len(colors)]) for n, anchor in anchors.items()])
    return picture


def _innermost(shape: np.ndarray) -> Point:
    depth = distance_to_edge(shape)
    v, u = np.unravel_index(depth.argmax(), depth.shape)
    return float(u), float(v)
