"""Outlines objects in a picture and tags each with its number, so that a model can be asked about them."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

# Pixels. Large enough for small things, and under the size at which providers shrink a picture.
LONG_SIDE = 1024
_RADIUS = 15


def numbered(image: np.ndarray, masks: dict[int, np.ndarray]) -> Image.Image:
    """Tags keep off the objects and each other. All marks are black and white, to suggest no colour."""
    size = tuple(round(side * LONG_SIDE / max(image.shape[:2])) for side in image.shape[1::-1])
    canvas = cv2.resize(image, size, interpolation=cv2.INTER_CUBIC)
    shapes = {
        n: cv2.resize(mask.astype(np.uint8), size, interpolation=cv2.INTER_NEAREST_EXACT) for n, mask in masks.items()
    }
    shapes = {number: shape for number, shape in shapes.items() if shape.any()}
    free = np.pad(np.ones((size[1] - 2, size[0] - 2), np.uint8), 1)
    for shape in shapes.values():
        free[shape > 0] = 0
        outline = cv2.findContours(shape, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
        cv2.drawContours(canvas, outline, -1, (0, 0, 0), 3, cv2.LINE_AA)
        cv2.drawContours(canvas, outline, -1, (255, 255, 255), 1, cv2.LINE_AA)
    picture = Image.fromarray(canvas)
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(22)
    tags = {number: _place(shape, free) for number, shape in shapes.items()}
    for tag, anchor in tags.values():
        pen.line([tag, anchor], "black", 4)
        pen.line([tag, anchor], "white", 2)
        pen.circle(anchor, 3, "white", "black")
    for number, (tag, _) in tags.items():
        pen.circle(tag, _RADIUS, "black", "white", 2)
        pen.text(tag, str(number), "white", font, anchor="mm")
    return picture


def _place(shape: np.ndarray, free: np.ndarray) -> tuple[tuple[int, int], tuple[int, int]]:
    """The nearest free place for a tag, which is then taken, and the point in `shape` that it points to, as (u, v)."""
    room = cv2.distanceTransform(free, cv2.DIST_L2, 5)
    away = cv2.distanceTransform(1 - shape, cv2.DIST_L2, 5)
    v, u = np.unravel_index(np.argmin(away + LONG_SIDE * np.maximum(_RADIUS + 10 - room, 0)), room.shape)
    cv2.circle(free, (int(u), int(v)), _RADIUS, (0,), -1)
    depth = cv2.distanceTransform(shape, cv2.DIST_L2, 5)
    inside = np.argwhere(depth >= min(depth.max(), 6))
    row, column = inside[np.argmin(np.hypot(*(inside - (v, u)).T))]
    return (int(u), int(v)), (int(column), int(row))
