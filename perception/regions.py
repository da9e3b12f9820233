"""SAM proposes the regions of a picture. It is prompted where colour differs, not on a grid of a thousand points."""

import cv2
import numpy as np
from scipy.ndimage import binary_erosion, binary_fill_holes

from ..models.embedded.sam import Segmenter, resized
from .outlines import sharpened

SIDE = 512  # pixels along the picture that SAM is shown
PROMPTS = 112  # points
MAX_REGIONS = 40
QUALITY, STABILITY = 0.78, 0.72  # the least predicted IoU and stability score of a mask, as SAM defines them
SAME = 0.7  # the IoU from which two masks are one
FACET = 0.12  # the least share of a whole that a mere side of it takes up
SMALLEST = 4  # of SAM's mask cells, each 4 pixels square
SPREAD = 0.25  # the difference in CIELAB that counts as much as one pixel of distance
SPECK = 0.08  # islands and holes under this share of a region's area are noise


def propose_regions(image: np.ndarray, sam: Segmenter) -> dict[int, np.ndarray]:
    """Masks of the picture's size, numbered from 1 by falling size. A part may have its own, within its whole's."""
    small = resized(image, SIDE)
    logits, quality = sam.around(sam.encode(small), _prompts(small))
    logits = logits.reshape(-1, *logits.shape[2:])
    best = _best(logits, quality.ravel())
    fine = (cv2.resize(logits[index], image.shape[1::-1], interpolation=cv2.INTER_CUBIC) for index in best)
    masks = [_tidied(sharpened(image, each)) for each in fine]
    return dict(enumerate(sorted(filter(np.any, masks), key=np.count_nonzero, reverse=True), start=1))


def _prompts(image: np.ndarray) -> np.ndarray:
    """Middles of patches that edges enclose, by farthest-point sampling in colour and place. Shape (n, 2), as u, v."""
    smooth = cv2.GaussianBlur(image, (0, 0), 0.8)
    room = cv2.distanceTransform(np.pad(cv2.Canny(smooth, 30, 70)[1:-1, 1:-1] == 0, 1).astype(np.uint8), cv2.DIST_L2, 5)
    middles = (room == cv2.dilate(room, np.ones((3, 3), np.uint8))) & (room >= 2)
    middles[8::32, 8::32] = True
    v, u = np.nonzero(middles)
    traits = np.c_[cv2.cvtColor(smooth.astype(np.float32) / 255, cv2.COLOR_RGB2Lab)[v, u], SPREAD * u, SPREAD * v]
    apart, clear, chosen = np.full(len(u), 1e3), np.minimum(room[v, u] + 1, 5), []
    for _ in range(min(PROMPTS, len(u))):
        chosen.append(np.argmax(apart * clear))
        apart = np.minimum(apart, np.linalg.norm(traits - traits[chosen[-1]], axis=1))
    return np.c_[u, v][chosen].astype(float)


def _best(logits: np.ndarray, quality: np.ndarray) -> list[int]:
    """The masks that SAM trusts and that keep their shape as the threshold moves, less those that repeat a better."""
    flat = logits.reshape(len(logits), -1)
    stability = (flat > 1).sum(axis=1) / np.maximum((flat > -1).sum(axis=1), 1)
    masks = (flat > 0).astype(np.float32)
    areas, shared = masks.sum(axis=1), masks @ masks.T
    sound = (quality > QUALITY) & (stability > STABILITY) & (areas >= SMALLEST) & (areas < 0.98 * flat.shape[1])
    kept: list[int] = []
    for index in np.argsort(-quality * stability).tolist():
        if sound[index] and (shared[index, kept] < SAME * (areas[index] + areas[kept] - shared[index, kept])).all():
            kept.append(index)
    wholes: list[int] = []
    for index in sorted(kept, key=lambda index: -areas[index]):
        rivals = [each for each in wholes if quality[each] > quality[index] - 0.05]
        if not any(_is_facet(logits[index] > 0, logits[each] > 0) for each in rivals):
            wholes.append(index)
    return [index for index in kept if index in wholes][:MAX_REGIONS]


def _is_facet(part: np.ndarray, whole: np.ndarray) -> bool:
    """Whether it is a lit or shaded side: a good share of the whole, along its outline. A button or content is not."""
    if part.sum() < FACET * whole.sum() or (part & whole).sum() < 0.85 * part.sum():
        return False
    inner, core = binary_erosion(binary_fill_holes(whole), np.ones((3, 3))), binary_erosion(part)
    return bool((part > inner).sum() > 0.15 * (part > core).sum())


def _tidied(mask: np.ndarray) -> np.ndarray:
    for _ in ("islands", "holes"):
        _, pieces, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
        areas = stats[:, cv2.CC_STAT_AREA]
        mask = ~(mask & (areas >= SPECK * min(areas[0], areas[1:].max(initial=0)))[pieces])
    return mask
