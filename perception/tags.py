"""Finds a place on a picture for each label: on no other label, on no point, and off the objects where it can."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

# Pixels. Large enough for small things, and under the size at which providers shrink a picture.
LONG_SIDE = 1024
SHORT_SIDE = 384  # a narrower picture gets a blank margin, to make room for labels
SIZE = np.array([36, 24])  # of a label
DOT = 4  # radius
GAP = 4  # between labels
_CELL = 4  # between the places that are considered
# Costs, in pixels of leader line: of lying on an object, of hiding all of one, and of a line that crosses something.
_ON_OBJECT, _HIDING, _CROSSING = 45, 900, 70
_TRIED = 600  # of the cheapest places, for which the leader line is checked

Point = tuple[float, float]
Color = tuple[int, int, int]


@dataclass(frozen=True)
class Tag:
    text: str
    anchor: Point
    """What it names."""
    centre: Point

    @property
    def box(self) -> tuple[float, float, float, float]:
        (u, v), (across, down) = self.centre, (SIZE / 2).tolist()
        return u - across, v - down, u + across, v + down


class Sheet:
    """A picture scaled to `LONG_SIDE`, so that labels are as legible on a thumbnail as on 12 megapixels."""

    def __init__(self, image: np.ndarray) -> None:
        given = np.array(image.shape[1::-1])
        self.size = np.maximum(np.rint(given * LONG_SIDE / given.max()), 1).astype(int)
        self._scale = self.size / given
        smooth = cv2.INTER_AREA if given.max() > LONG_SIDE else cv2.INTER_CUBIC
        right, below = np.maximum(SHORT_SIDE - self.size, 0)
        self._margin = ((0, below), (0, right))
        self.pixels = np.pad(cv2.resize(image, self.size.tolist(), interpolation=smooth), (*self._margin, (0, 0)))

    def at(self, pixel: Sequence[float] | np.ndarray) -> Point:
        """Where a pixel (u, v) of the original picture lies on the sheet."""
        u, v = ((np.array(pixel) + 0.5) * self._scale - 0.5).tolist()
        return u, v

    def shape(self, mask: np.ndarray) -> np.ndarray:
        """The mask on the sheet, as 0 and 1."""
        smooth = cv2.INTER_AREA if self._scale.max() < 1 else cv2.INTER_LINEAR
        shares = cv2.resize(mask.astype(np.float32), self.size.tolist(), interpolation=smooth)
        return np.pad(shares > shares.max() / 2, self._margin).astype(np.uint8)

    def outline(self, shape: np.ndarray, color: Color) -> None:
        lines = cv2.findContours(shape, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
        cv2.drawContours(self.pixels, lines, -1, (0, 0, 0), 2, cv2.LINE_AA)
        cv2.drawContours(self.pixels, lines, -1, color, 1, cv2.LINE_AA)


class Layout:
    """Places labels on a sheet one after another. No label covers any of `points`."""

    def __init__(self, sheet: Sheet, points: Sequence[Point], shapes: Iterable[np.ndarray]) -> None:
        size = np.array(sheet.pixels.shape[1::-1])
        cells = (size // _CELL).tolist()
        self._centres = (np.mgrid[: cells[1], : cells[0]][::-1].reshape(2, -1).T + 0.5) * _CELL
        self._costs = np.zeros(len(self._centres))
        for shape in shapes:
            coarse = cv2.resize(shape.astype(np.float32), cells, interpolation=cv2.INTER_AREA)
            covered = cv2.blur(coarse, (SIZE // _CELL).tolist()).ravel()
            self._costs += covered * (_ON_OBJECT + _HIDING * SIZE.prod() / max(shape.sum(), SIZE.prod()))
        self._costs[((self._centres < SIZE / 2) | (self._centres > size - 1 - SIZE / 2)).any(axis=1)] = np.inf
        self._points = np.array(points).reshape(-1, 2)
        self._tags: list[Tag] = []
        for point in points:
            self._costs[self._near(point, SIZE / 2 + 2 * DOT + GAP)] = np.inf

    def place(self, text: str, anchor: Point) -> Tag:
        """Add a label near its anchor, with a leader line that avoids other points and labels if any can."""
        costs = self._costs + np.linalg.norm(self._centres - anchor, axis=1)
        tried = np.argpartition(costs, _TRIED)[:_TRIED]
        lines = anchor + np.linspace(0, 1, 24)[:, None, None] * (self._centres[tried] - anchor)
        others = self._points[np.linalg.norm(self._points - anchor, axis=1) > 2 * DOT]
        obstacles = [(point, 2 * DOT) for point in others] + [(np.array(tag.centre), SIZE / 2) for tag in self._tags]
        low, high = lines.min(axis=(0, 1)), lines.max(axis=(0, 1))
        crossed = sum(
            (np.abs(lines - centre) < reach).all(axis=2).any(axis=0)
            for centre, reach in obstacles
            if (centre + reach > low).all() and (centre - reach < high).all()
        )
        tag = self._take(text, anchor, tried[np.argmin(costs[tried] + _CROSSING * crossed)])
        on_line = [self._near(point, SIZE / 2) for point in np.linspace(anchor, tag.centre, 5)]
        self._costs[np.any(on_line, axis=0)] += _CROSSING
        return tag

    def place_within(self, text: str, low: Point, high: Point) -> Tag:
        """In a rectangle, towards its top left corner. With no room there, it points at the rectangle's middle."""
        middle, half = np.add(low, high) / 2, np.subtract(high, low) / 2
        inside = np.flatnonzero(self._near(middle, half - SIZE / 2) & np.isfinite(self._costs))
        if not len(inside):
            return self.place(text, (middle[0], middle[1]))
        best = inside[np.argmin(4 * self._costs[inside] + np.linalg.norm(self._centres[inside] - low, axis=1))]
        return self._take(text, None, best)

    def _take(self, text: str, anchor: Point | None, index: np.intp) -> Tag:
        u, v = self._centres[index].tolist()
        self._costs[self._near((u, v), SIZE + GAP)] = np.inf
        self._tags.append(Tag(text, anchor or (u, v), (u, v)))
        return self._tags[-1]

    def _near(self, point: Point | np.ndarray, reach: np.ndarray) -> np.ndarray:
        u, v = self._centres.T
        return (np.abs(u - point[0]) < reach[0]) & (np.abs(v - point[1]) < reach[1])


def draw_tags(picture: Image.Image, tags: Sequence[tuple[Tag, Color]]) -> None:
    """Lines, then dots, then labels, so that no line crosses a dot or a letter."""
    pen = ImageDraw.Draw(picture)
    for tag, color in tags:
        pen.line([tag.centre, tag.anchor], "black", 4)
        pen.line([tag.centre, tag.anchor], color, 2)
    for tag, color in tags:
        pen.circle(tag.anchor, DOT + 1, color, "black")
    for tag, color in tags:
        ink = "black" if np.dot(color, (0.3, 0.59, 0.11)) > 140 else "white"
        pen.rounded_rectangle(tag.box, 4, color, "black" if ink == "black" else "white")
        pen.text(tag.centre, tag.text, ink, font(), anchor="mm", stroke_width=0.4)


@cache
def font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(19)
