"""The pixels of one object in every camera."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from scipy.spatial import KDTree

from ...world.frame import Frame
from ..arrays import subsample
from ..chroma import chroma_of

SMALLEST = 45  # pixels; a smaller blob is a fragment of something else, and is not named
STRIP = (4, 400)  # the fewest and most pixels in a strip; see `Blob.is_strip`

Picture = tuple[np.ndarray, np.ndarray]
"""An RGB image, and the mask of one thing in it."""


@dataclass(frozen=True, eq=False)
class Blob:
    """The pixels of one object, or of one part of it, in every camera."""

    pixels: dict[Frame, np.ndarray]
    """Flat pixel indices in each frame that shows it."""

    @staticmethod
    def union(blobs: Sequence["Blob"]) -> "Blob":
        frames = dict.fromkeys(frame for blob in blobs for frame in blob.pixels)
        return Blob({f: np.concatenate([blob.pixels[f] for blob in blobs if f in blob.pixels]) for f in frames})

    def __sub__(self, other: "Blob") -> "Blob":
        rest = {f: pixels[~np.isin(pixels, other.pixels.get(f, pixels[:0]))] for f, pixels in self.pixels.items()}
        return Blob({frame: pixels for frame, pixels in rest.items() if len(pixels)})

    def __len__(self) -> int:
        return sum(map(len, self.pixels.values()))

    @property
    def slack(self) -> float:
        """The extra tolerance in depth of its noisiest frame, in metres."""
        return max((frame.slack for frame in self.pixels), default=0.0)

    @cached_property
    def points(self) -> np.ndarray:
        """In the world frame, shape (n, 3)."""
        return np.concatenate([frame.points.reshape(-1, 3)[pixels] for frame, pixels in self.pixels.items()])

    @cached_property
    def chromas(self) -> np.ndarray:
        return chroma_of(np.concatenate([frame.color.reshape(-1, 3)[pixels] for frame, pixels in self.pixels.items()]))

    @cached_property
    def chroma(self) -> np.ndarray:
        """The median of its `chromas`, shape (3,)."""
        return np.median(self.chromas, axis=0)

    @cached_property
    def bounds(self) -> np.ndarray:
        """The low and high corners of its axis-aligned box, shape (2, 3)."""
        return np.array([self.points.min(axis=0), self.points.max(axis=0)])

    @cached_property
    def tree(self) -> KDTree:
        return KDTree(self.points, balanced_tree=False, compact_nodes=False)

    def gap(self, other: "Blob") -> float:
        """Metres between their bounding boxes; negative if those overlap."""
        return float(np.maximum(self.bounds[0] - other.bounds[1], other.bounds[0] - self.bounds[1]).max())

    def distance(self, other: "Blob") -> float:
        """Metres between their nearest points, estimated from a sample of the other's."""
        return float(self.tree.query(subsample(other.points, 500))[0].min())

    def where(self, chosen: np.ndarray) -> "Blob":
        """The pixels for which the mask `chosen` (n,) is true, in the order of `points`."""
        each = np.split(chosen, np.cumsum([len(pixels) for pixels in self.pixels.values()])[:-1])
        return Blob({f: pixels[own] for (f, pixels), own in zip(self.pixels.items(), each, strict=True) if own.any()})

    def is_strip(self) -> bool:
        """Whether it is a line of pixels in one frame, as on an edge or a side that is seen at a glancing angle."""
        if len(self.pixels) != 1 or not STRIP[0] <= len(self) <= STRIP[1]:
            return False
        ((frame, pixels),) = self.pixels.items()
        return bool(len(self) < 3 * np.hypot(*map(np.ptp, np.divmod(pixels, frame.depth.shape[1]))))

    def thick(self) -> np.ndarray:
        """For each point, whether it lies in a full square of 3 by 3 of its pixels."""
        opened = (cv2.morphologyEx(self.mask(f).view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3))) for f in self.pixels)
        return np.concatenate([mask.flat[own] for mask, own in zip(opened, self.pixels.values(), strict=True)]) > 0

    def mask(self, frame: Frame) -> np.ndarray:
        mask = np.zeros(frame.depth.shape, bool)
        mask.flat[self.pixels.get(frame, [])] = True
        return mask

    def pictures(self) -> list[Picture]:
        """One for each camera, the one that shows most of it first."""
        frames = sorted(self.pixels, key=lambda frame: -len(self.pixels[frame]))
        return [(frame.color, self.mask(frame)) for frame in frames]
