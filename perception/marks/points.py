"""The points and tiles that a vision model chooses among. Pixels are (u, v): right, then down."""

from dataclasses import dataclass

import cv2
import numpy as np

from ...world.frame import Frame
from ...world.objects import Vector
from ..arrays import distance_to_edge

Pixel = tuple[int, int]

COLUMNS, ROWS = "abcde", "12345"
"""Left to right, and bottom to top."""
TILES = tuple(column + row for row in ROWS for column in COLUMNS)
OUTLINE_POINTS = 5
INSET = 0.04  # how far inside the edge outline points lie, as a share of the mask's typical side
MIN_APART = 0.015  # of the picture's longer side; nearer points, once drawn, would hide a small thing


@dataclass(frozen=True)
class Mark:
    label: str
    pixel: Pixel
    point: Vector | None
    """In the frame's world, in metres. None without depth."""


@dataclass(frozen=True, eq=False)
class Marks:
    """One picture's candidates. The grid covers the whole picture."""

    image: np.ndarray
    """RGB, shape (h, w, 3), uint8."""
    frame: Frame | None
    grasped: np.ndarray | None
    """The mask of what is held, shape (h, w), bool. None for the bare hand."""
    target: np.ndarray | None
    """The mask of what is acted on. None if something is only grasped."""
    p: tuple[Mark, ...]
    """On `grasped`: P0 is its centre, and the rest lie round its outline. Empty if none of it can be marked."""
    q: tuple[Mark, ...]
    """The same on `target`."""
    goal: Pixel | None = None
    """Where what is acted on should end up, if that is known."""

    def __getitem__(self, label: str) -> Mark:
        return {mark.label: mark for mark in (*self.p, *self.q)}[label]

    def tile_at(self, pixel: tuple[float, float]) -> str:
        """The tile that holds the pixel, or the nearest."""
        height, width = self.image.shape[:2]
        across, down = (int(np.clip((x + 0.5) * 5 / n, 0, 4)) for x, n in zip(pixel, (width, height), strict=True))
        return COLUMNS[across] + ROWS[4 - down]

    def tile_box(self, tile: str) -> np.ndarray:
        """Its top left and bottom right corners, in pixels, shape (2, 2)."""
        corner = np.array([COLUMNS.index(tile[0]), 4 - ROWS.index(tile[1])])
        return np.array([corner, corner + 1]) * self.image.shape[1::-1] / 5 - 0.5

    def tile_pixel(self, tile: str) -> Pixel:
        """The tile's centre."""
        u, v = np.floor(self.tile_box(tile).mean(axis=0) + 0.5).astype(int).tolist()
        return u, v

    def point_at(self, pixel: Pixel, z: float) -> np.ndarray:
        """Where the line of sight through the pixel reaches `z` in the frame's world, shape (3,)."""
        assert self.frame is not None
        pose = self.frame.world_from_camera
        ray = pose[:3, :3] @ np.linalg.solve(self.frame.intrinsics, (*pixel, 1))
        return pose[:3, 3] + ray * (z - pose[2, 3]) / ray[2]


def mark(
    view: Frame | np.ndarray,
    grasped: np.ndarray | None,
    target: np.ndarray | None,
    goal: Pixel | None = None,
    outline: int = OUTLINE_POINTS,
) -> Marks:
    """Mark two masks in a frame, or in a picture without depth. Each gets its centre and up to `outline` more."""
    frame, image = (view, view.color) if isinstance(view, Frame) else (None, view)
    p, q = (
        () if mask is None else candidates(mask, frame, letter, outline)
        for letter, mask in (("P", grasped), ("Q", target))
    )
    return Marks(image, frame, grasped, target, p, q, goal)


def candidates(mask: np.ndarray, frame: Frame | None, letter: str, outline: int = OUTLINE_POINTS) -> tuple[Mark, ...]:
    """The mask's centre, then farthest-point samples of its outline. All are on it, and in a frame have depth."""
    usable = mask if frame is None else mask & (frame.depth > 0)
    if not usable.any():
        return ()
    inner = usable & _inner(mask)
    inner = inner if inner.any() else usable
    body = np.argwhere(inner)[:, ::-1]
    chosen = [body[np.linalg.norm(body - np.argwhere(mask)[:, ::-1].mean(axis=0), axis=1).argmin()]]
    ring = np.vstack(cv2.findContours(inner.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0])[:, 0]
    apart = np.linalg.norm(ring - chosen[0], axis=1)
    while len(chosen) <= outline and apart.max() >= MIN_APART * max(mask.shape):
        chosen.append(ring[apart.argmax()].astype(np.intp))
        apart = np.minimum(apart, np.linalg.norm(ring - chosen[-1], axis=1))
    return tuple(
        Mark(f"{letter}{index}", (int(u), int(v)), None if frame is None else tuple(frame.points[v, u].tolist()))
        for index, (u, v) in enumerate(chosen)
    )


def _inner(mask: np.ndarray) -> np.ndarray:
    """The mask without its edge, where depth is unreliable. A part too thin for that keeps its middle line."""
    inset = max(2, round(INSET * np.sqrt(mask.sum())))
    depth = distance_to_edge(mask)
    deepest = cv2.dilate(depth, np.ones((2 * inset + 1,) * 2, np.uint8))
    return mask & (depth >= np.minimum(deepest, inset))


def centre(mask: np.ndarray) -> Pixel:
    """The pixel well inside the mask that is nearest to its centroid."""
    return candidates(mask, None, "", 0)[0].pixel
