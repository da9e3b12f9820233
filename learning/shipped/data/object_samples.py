"""Single objects, cut out of simulated tables by their true masks, to learn forms, colours and words from."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ....perception.arrays import bounding_window, subsample
from ....perception.recognition.forms import measure
from ....perception.segmentation.blobs import SMALLEST, Blob, Picture
from .tables import TrueLabel, tables

HELD_EVERY = 11  # tables; one in so many is kept back to score on


@dataclass(frozen=True, eq=False)
class ObjectSample:
    table: int
    truth: TrueLabel
    measurements: np.ndarray
    chromas: np.ndarray
    pictures: list[Picture]


def object_samples(scenes: int, seed: int) -> list[ObjectSample]:
    found = []
    for number, table in enumerate(islice(tables(seed), scenes)):
        for body, truth in table.truths.items():
            own = {frame: np.flatnonzero(mask & (table.bodies[frame] == body)) for frame, mask in table.masks.items()}
            if len(blob := Blob({frame: pixels for frame, pixels in own.items() if len(pixels)})) >= SMALLEST:
                measurements = measure(blob.points, blob.chromas, blob.slack > 0)
                pictures = [_trimmed(*each) for each in blob.pictures()]
                found.append(ObjectSample(number, truth, measurements, subsample(blob.chromas, 3000), pictures))
    return found


def held_out(found: Sequence[ObjectSample]) -> np.ndarray:
    """A mask (n,) of the samples that are scored on, and not trained on."""
    return np.array([each.table % HELD_EVERY == 0 for each in found])


def _trimmed(image: np.ndarray, mask: np.ndarray) -> Picture:
    window = bounding_window(mask)
    return image[window].copy(), mask[window].copy()
