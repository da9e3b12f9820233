"""How like a taught word's example pictures an object is, by their SigLIP embeddings."""

from collections.abc import Sequence

import cv2
import numpy as np

from ..recognition.concepts import Example, model_key
from ..recognition.embedding import CROP_SIDE, embed
from ..segmentation.blobs import Picture

RIDGE = 0.0125  # for each example, so that giving them all twice changes nothing
DISTANT = 50  # pixels across a typical thing in the robot's cameras
BOUNDS = {"mesh": (0.88, 0.915), "photographs": (0.845, 0.885)}
"""By where the examples came from: the likeness below which a thing is ruled out, and that from which it fits."""
DOUBTFUL = 0.25  # the resemblance between those bounds: one that the user is asked about


def encoder_key() -> str:
    from ...models.embedded import siglip

    return f"{model_key(siglip.REPO, siglip.REVISION)}/{CROP_SIDE}"


def embed_examples(examples: Sequence[Example], source: str) -> np.ndarray:
    """A unit vector for each picture. Photographs get a second each, at the resolution of the robot's cameras."""
    pictures = [picture for example in examples for picture in example.pictures]
    return embed(pictures + [_downscaled(*picture) for picture in pictures if source == "photographs"])


def likeness(embeddings: np.ndarray, examples: np.ndarray) -> np.ndarray:
    """How much of each unit vector a blend of the examples accounts for, from 0 to 1: ridge regression."""
    examples = examples.astype(float)
    cosines, among = embeddings @ examples.T, examples @ examples.T + RIDGE * len(examples) * np.eye(len(examples))
    return np.sqrt((cosines @ np.linalg.inv(among) * cosines).sum(axis=-1))


def resemblance(like: float, source: str) -> float:
    """Just under 1 for a thing that fits, and nearer to 1 the more alike it is."""
    low, high = BOUNDS[source]
    return 0.0 if like < low else DOUBTFUL if like < high else 1 - (1 - min(like, 1)) / 10


def _downscaled(image: np.ndarray, mask: np.ndarray) -> Picture:
    size = [max(round(side * min(DISTANT / max(mask.shape), 1)), 1) for side in mask.shape[::-1]]
    small, share = (cv2.resize(each, size, interpolation=cv2.INTER_AREA) for each in (image, mask.astype(np.float32)))
    return small, share >= share.max() / 2
