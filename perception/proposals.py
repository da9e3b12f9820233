"""Depth proposes objects: whatever rises from the table, cut where the depth or the colour jumps."""

import cv2
import numpy as np

from ..world.frame import Frame
from .calibration import over_table

LOWEST = 0.0075  # anything lower is the table, or the floor of a vessel
MIN_PIXELS = 14  # a smaller piece is noise
JUMP = 0.009  # the step in depth between neighbouring pixels that parts two surfaces
BRIDGED = 13  # pixels; the widest hole in the depth across which a surface is followed
BULGE, ABOVE_THINGS = 0.05, 0.22  # by how much a link may stand out beyond the arm's girth, and from what height up


def raised(frame: Frame, skeleton: np.ndarray, girth: float) -> np.ndarray:
    """Pixels of things on the table, without the arm, whose joints are at `skeleton` (n, 3)."""
    mask = (frame.points[..., 2] > LOWEST) & (frame.depth > 0) & over_table(frame.points)
    mask[mask] = ~on_arm(frame.points[mask], skeleton, girth)
    return mask


def on_arm(points: np.ndarray, skeleton: np.ndarray, girth: float) -> np.ndarray:
    """Whether points (n, 3) are within the arm's girth, from its foot to its hand."""
    bones = np.vstack([skeleton[0] * (1, 1, 0), skeleton[:-1], skeleton[-1] + (0, 0, 0.07)]).astype(np.float32)
    near = np.linalg.norm(points[:, :2] - bones[0, :2], axis=1) < girth + 0.035
    high = np.flatnonzero(points[:, 2] > bones[1:, 2].min() - girth)
    reach = girth + BULGE * (points[high, 2] > ABOVE_THINGS)
    for start, end in zip(bones[:-1], bones[1:], strict=True):
        offsets, bone = points[high] - start, end - start
        along = np.clip(offsets @ bone / (bone @ bone + 1e-9), 0, 1)
        near[high] |= np.linalg.norm(offsets - along[:, None] * bone, axis=1) < reach
    return near


def tint(rgb: np.ndarray) -> np.ndarray:
    """Colour as the shares of red and of blue, which shading leaves alone, and the log of the brightness."""
    rgb = rgb.astype(np.float32) + 10
    total = rgb.sum(axis=-1)
    return np.stack([rgb[..., 0] / total, rgb[..., 2] / total, np.log(total)], axis=-1)


def alike(a: np.ndarray, b: np.ndarray, shaded: bool = False) -> np.ndarray:
    """Whether two tints are of one colour. If `shaded`, one may be in full light and the other in none."""
    apart = np.abs(a - b)
    return (np.maximum(apart[..., 0], apart[..., 1]) < 0.045) & (apart[..., 2] < (0.62 if shaded else 0.48))


def propose(frame: Frame, mask: np.ndarray) -> list[np.ndarray]:
    """Split the mask into pieces of unbroken surface and colour. Each is an array of flat pixel indices."""
    if not mask.any():
        return []
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    window = np.s_[top : top + height, left : left + width]
    inside, depth, tints = mask[window], frame.depth[window], tint(frame.color[window])
    if not depth.all():  # a hole does not break a thin rim: it passes for the nearest surface round it
        nearest = cv2.erode(np.where(inside, depth, np.inf), np.ones((BRIDGED, BRIDGED), np.uint8))
        bridges = (depth == 0) & np.isfinite(nearest)
        inside, depth = inside | bridges, np.where(bridges, nearest, depth)
    # Pixels lie at the even places of a doubled grid, and the links between neighbours at the odd ones.
    linked = np.zeros((2 * height - 1, 2 * width - 1), np.uint8)
    linked[::2, ::2] = inside
    for a, b, links in ((np.s_[:-1], np.s_[1:], linked[1::2, ::2]), (np.s_[:, :-1], np.s_[:, 1:], linked[::2, 1::2])):
        links[:] = inside[a] & inside[b] & (np.abs(depth[a] - depth[b]) < JUMP) & alike(tints[a], tints[b])
    labels = np.zeros(mask.shape, np.int32)
    labels[window] = cv2.connectedComponents(linked, connectivity=4)[1][::2, ::2]
    pixels = np.flatnonzero(mask)
    pixels = pixels[np.argsort(labels.flat[pixels], kind="stable")]
    pieces = np.split(pixels, np.flatnonzero(np.diff(labels.flat[pixels])) + 1)
    return [piece for piece in pieces if len(piece) >= MIN_PIXELS]
