"""Gathers the pieces that the cameras propose into blobs: one for each thing, as far as shape and colour tell."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.spatial import KDTree

from ..world.frame import Frame
from .naming import Region
from .proposals import alike, propose, tint

SAME_SURFACE = 0.005  # the widest gap between two views of one surface
BIT = np.array([0.05, 0.05, 0.024])  # the most length, width and height above the table of a few marbles or crumbs
SCRAP = 0.2  # a blob with under this share of a piece's pixels is a mere scrap of it
HEAP = 0.03  # the widest gap between the bits of one heap


@dataclass(frozen=True, eq=False)
class Blob:
    """The pixels of one object, or of one part of it, in every camera."""

    pixels: dict[Frame, np.ndarray]
    """Flat pixel indices in each frame that shows it."""

    def __add__(self, other: "Blob") -> "Blob":
        both = {frame: np.r_[pixels, self.pixels.get(frame, pixels[:0])] for frame, pixels in other.pixels.items()}
        return Blob(self.pixels | both)

    def __len__(self) -> int:
        return sum(map(len, self.pixels.values()))

    @property
    def slack(self) -> float:
        return max((frame.slack for frame in self.pixels), default=0.0)

    @cached_property
    def points(self) -> np.ndarray:
        return np.concatenate([frame.points.reshape(-1, 3)[pixels] for frame, pixels in self.pixels.items()])

    @cached_property
    def tints(self) -> np.ndarray:
        return tint(np.concatenate([frame.color.reshape(-1, 3)[pixels] for frame, pixels in self.pixels.items()]))

    @cached_property
    def tint(self) -> np.ndarray:
        return np.median(self.tints, axis=0)

    @cached_property
    def bounds(self) -> np.ndarray:
        return np.array([self.points.min(axis=0), self.points.max(axis=0)])

    @cached_property
    def tree(self) -> KDTree:
        return KDTree(self.points, balanced_tree=False, compact_nodes=False)

    def distance(self, other: "Blob") -> float:
        return float(self.tree.query(other.points[:: len(other) // 500 + 1])[0].min())

    def regions(self) -> list[Region]:
        regions = []
        for frame, pixels in self.pixels.items():
            mask = np.zeros(frame.depth.shape, bool)
            mask.flat[pixels] = True
            regions.append(Region(frame.color, mask, frame.points[mask], frame.slack > 0))
        return regions

    def split(self, parts: np.ndarray, n: int) -> list["Blob"]:
        """By a number from 0 to n - 1 for each point, in the order of `points`."""
        each = np.split(parts, np.cumsum([len(pixels) for pixels in self.pixels.values()])[:-1])
        views = list(zip(self.pixels.items(), each, strict=True))
        return [Blob({f: p[part == i] for (f, p), part in views if (part == i).any()}) for i in range(n)]


def find_blobs(masks: dict[Frame, np.ndarray]) -> list[Blob]:
    """The blobs in these pixels. The most overhead view goes first, and large pieces, as they cut the best outlines."""
    pieces = []
    for frame in sorted(masks, key=lambda frame: frame.world_from_camera[2, 2]):
        pieces += sorted((Blob({frame: piece}) for piece in propose(frame, masks[frame])), key=len, reverse=True)
    return _heaped(_gathered(pieces))


def _heaped(blobs: list[Blob]) -> list[Blob]:
    """Small, low bits of one colour that lie together are one blob."""
    others, heaps = [], list[Blob]()
    for blob in blobs:
        if np.any(blob.bounds[1] - blob.bounds[0] * (1, 1, 0) > BIT):
            others.append(blob)
            continue
        near = [heap for heap in heaps if alike(heap.tint, blob.tint, shaded=True) and heap.distance(blob) < HEAP]
        heaps = [*(heap for heap in heaps if heap not in near), sum(near, blob)]
    return others + heaps


def _gathered(pieces: list[Blob]) -> list[Blob]:
    """Each piece joins the blob that it shows again. One that shows several is shared out among them."""
    blobs: list[Blob] = []
    for piece in pieces:
        owners = [blob for blob in blobs if _continues(piece, blob)]
        if not owners:
            blobs.append(piece)
            continue
        # A poor camera sees a steep wall in scraps. They are no reason to cut up a whole view of it.
        host = max(owners, key=len)
        scraps = [blob for blob in owners if piece.slack and blob is not host and len(blob) < SCRAP * len(piece)]
        owners, shares = [blob for blob in owners if blob not in scraps], [piece]
        if len(owners) > 1:
            nearest = np.argmin([owner.tree.query(piece.points)[0] for owner in owners], axis=0)
            shares = piece.split(nearest, len(owners))
        grown = {owner: owner + share for owner, share in zip(owners, shares, strict=True)}
        grown[host] = sum(scraps, grown[host])
        blobs = [grown.get(blob, blob) for blob in blobs if blob not in scraps]
    return blobs


def _continues(piece: Blob, blob: Blob) -> bool:
    """Whether the piece shows the blob's surface again, or the side beneath it."""
    apart = np.maximum(piece.bounds[0] - blob.bounds[1], blob.bounds[0] - piece.bounds[1]).max()
    if apart > SAME_SURFACE or not alike(piece.tint, blob.tint, shaded=True):
        return False
    sample = piece.points[:: len(piece) // 300 + 1]
    again = np.isfinite(blob.tree.query(sample, distance_upper_bound=SAME_SURFACE / 2)[0]).mean()
    if again > 0.2 or again * len(piece) > 0.25 * len(blob):
        return True
    above = blob.points[blob.points[:, 2] > piece.bounds[1, 2] - SAME_SURFACE][:: len(blob) // 2000 + 1, :2]
    beneath = np.isfinite(KDTree(above).query(sample[:, :2], distance_upper_bound=SAME_SURFACE)[0])
    return bool(beneath.mean() > 0.85)
