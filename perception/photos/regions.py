"""SAM proposes the regions of a picture. It is prompted where colour differs, not on a grid of a thousand points."""

from collections.abc import Sequence

import cv2
import numpy as np
from scipy.ndimage import binary_erosion, binary_fill_holes

from ...models.embedded.segmenter import Segmenter, resized, stability_scores
from ..arrays import farthest_points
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
CUT_OFF = 0.25  # the most of a thing's outline that may run along the picture's edge
VAST = 0.25  # a region whose hull takes this share of the picture may be the surface
WITHIN = 0.6  # the share of a region that another covers if it is a part of that
OVER = 0.4  # the least share of a thing that lies within the surface's hull
SHADE, SHADE_TINT = (0.45, 0.97), 0.08  # the share of the light that a shadow keeps, and how that differs by colour


def propose_regions(image: np.ndarray, sam: Segmenter) -> dict[int, np.ndarray]:
    """Masks of the picture's size, numbered from 1 by falling size. A part may have its own, within its whole's."""
    small = resized(image, SIDE)
    logits, quality = sam.around(sam.encode(small), _prompts(small))
    logits = logits.reshape(-1, *logits.shape[2:])
    best = _best_masks(logits, quality.ravel())
    fine = (cv2.resize(logits[index], image.shape[1::-1], interpolation=cv2.INTER_CUBIC) for index in best)
    masks = [sharpened(image, each) for each in fine]
    masks = [_without_specks(mask, [other for other in masks if other.sum() < mask.sum()]) for mask in masks]
    return dict(enumerate(sorted(filter(np.any, masks), key=np.count_nonzero, reverse=True), start=1))


def whole_objects(image: np.ndarray, regions: dict[int, np.ndarray]) -> list[np.ndarray]:
    """The regions that are things: not the surface, what lies beyond it, a shadow or a part. None overlap."""
    hulls = {number: _hull(mask) for number, mask in regions.items()}
    vast = [n for n, hull in hulls.items() if hull.mean() > VAST and _is_ground(n, regions, hull)]
    middle = max(vast, key=lambda n: _centrality(hulls[n]) * _centrality(regions[n]), default=None)
    things: list[np.ndarray] = []
    for number, mask in regions.items():
        if number in vast or _border_share(mask) > CUT_OFF or middle and hulls[middle][mask].mean() < OVER:
            continue
        if sum(thing[mask].mean() for thing in things) < WITHIN:
            things = [*(thing & ~mask for thing in things), mask]
    taken = np.any(things, axis=0)
    return [thing for thing in things if thing.any() and not _is_shadow(image, thing, taken)]


def parts_of(things: Sequence[np.ndarray], regions: dict[int, np.ndarray]) -> list[np.ndarray]:
    """The regions that are a lesser part of one of the things, such as a button."""
    return [
        mask
        for mask in regions.values()
        if any(thing[mask].mean() > WITHIN and mask.sum() < SAME * thing.sum() for thing in things)
    ]


def _is_ground(number: int, regions: dict[int, np.ndarray], hull: np.ndarray) -> bool:
    """Whether a vast region is no thing: it runs out of the picture, or it surrounds others that it leaves out."""
    own = regions[number]
    around = sum(hull[other].mean() > 0.9 and own[other].mean() < WITHIN for other in regions.values())
    return _border_share(own) > 0 or around > 1


def _is_shadow(image: np.ndarray, mask: np.ndarray, taken: np.ndarray) -> bool:
    """Whether it lies against another region, and is only the surface round it made darker."""
    ring = (cv2.dilate(mask.view(np.uint8), np.ones((11, 11), np.uint8)) > 0) & ~mask
    if not 0.1 < taken[ring].mean() < 0.9:
        return False
    shares = image[mask] / (np.median(image[ring & ~taken], axis=0) + 1)
    darker = (shares.min(axis=1) > SHADE[0]) & (shares.max(axis=1) < SHADE[1])
    return bool((darker & (np.ptp(shares, axis=1) < SHADE_TINT)).mean() > 0.6)


def _hull(mask: np.ndarray) -> np.ndarray:
    corners = cv2.convexHull(cv2.findNonZero(mask.view(np.uint8)))
    return cv2.fillConvexPoly(np.zeros(mask.shape, np.uint8), corners, (1,)) > 0


def _centrality(mask: np.ndarray) -> float:
    down, across = (np.hanning(n) for n in mask.shape)
    return float(down @ mask @ across)


def _border_share(mask: np.ndarray) -> float:
    """The share of its outline that runs along the picture's edge, as much of a background's does."""
    u, v = np.vstack(cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0])[:, 0].T
    return float(((np.minimum(u, mask.shape[1] - 1 - u) < 3) | (np.minimum(v, mask.shape[0] - 1 - v) < 3)).mean())


def _prompts(image: np.ndarray) -> np.ndarray:
    """Middles of patches that edges enclose, by farthest-point sampling in colour and place. Shape (n, 2), as u, v."""
    smooth = cv2.GaussianBlur(image, (0, 0), 0.8)
    room = cv2.distanceTransform(np.pad(cv2.Canny(smooth, 30, 70)[1:-1, 1:-1] == 0, 1).astype(np.uint8), cv2.DIST_L2, 5)
    middles = (room == cv2.dilate(room, np.ones((3, 3), np.uint8))) & (room >= 2)
    middles[8::32, 8::32] = True
    v, u = np.nonzero(middles)
    features = np.c_[cv2.cvtColor(smooth.astype(np.float32) / 255, cv2.COLOR_RGB2Lab)[v, u], SPREAD * u, SPREAD * v]
    return np.c_[u, v][farthest_points(features, np.minimum(room[v, u] + 1, 5), PROMPTS)].astype(float)


def _best_masks(logits: np.ndarray, quality: np.ndarray) -> list[int]:
    """The indices of the masks with good quality and stability, after non-maximum suppression, without facets."""
    flat = logits.reshape(len(logits), -1)
    stability = stability_scores(logits)
    masks = (flat > 0).astype(np.float32)
    areas, shared = masks.sum(axis=1), masks @ masks.T
    sound = (quality > QUALITY) & (stability > STABILITY) & (areas >= SMALLEST) & (areas < 0.98 * flat.shape[1])
    kept: list[int] = []
    for index in np.argsort(-quality * stability).tolist():
        if sound[index] and (shared[index, kept] < SAME * (areas[index] + areas[kept] - shared[index, kept])).all():
            kept.append(index)
    entire: list[int] = []
    for index in sorted(kept, key=lambda index: -areas[index]):
        rivals = [each for each in entire if quality[each] > quality[index] - 0.05]
        if not any(_is_facet(logits[index] > 0, logits[each] > 0) for each in rivals):
            entire.append(index)
    return [index for index in kept if index in entire][:MAX_REGIONS]


def _is_facet(part: np.ndarray, whole: np.ndarray) -> bool:
    """Whether `part` is only a lit or shaded side of `whole`: a good share of it, along its outline."""
    if part.sum() < FACET * whole.sum() or (part & whole).sum() < 0.85 * part.sum():
        return False
    inner, core = binary_erosion(binary_fill_holes(whole), np.ones((3, 3))), binary_erosion(part)
    return bool((part > inner).sum() > 0.15 * (part > core).sum())


def _without_specks(given: np.ndarray, smaller: list[np.ndarray]) -> np.ndarray:
    """Without specks. A hole that another region fills is kept: SAM leaves out what lies in a bowl, but not print."""
    mask = given
    for _ in ("islands", "holes"):
        _, pieces, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
        areas = stats[:, cv2.CC_STAT_AREA]
        mask = ~(mask & (areas >= SPECK * min(areas[0], areas[1:].max(initial=0)))[pieces])
    for other in smaller:
        if other.any() and given[other].mean() < 1 - WITHIN:
            mask &= given | ~other
    return mask
