"""Which points lie in the volume that a tracked thing occupies."""

import numpy as np
from scipy.spatial import KDTree

from ..world import drawers
from ..world.objects import Object
from ..world.relations import outside, turned

DEPTH_SLACK = 0.006  # how far a depth reading may lie from a surface and still be on it

POT_HANDLE, MUG_HANDLE = 0.022, 0.02  # metres by which they stand out
WALL = 0.006  # metres; the thickness taken for a vessel's wall and floor
TAPER = 0.12  # by how much a round vessel narrows towards its foot, on each side, as a share of its width


def within(thing: Object, points: np.ndarray, margin: float) -> np.ndarray:
    """Whether each point (n, 3) is within `margin` metres of the thing's body.

    The body is its box, a vessel's wall and floor, or an irregular shape's outline.
    """
    found = (points[:, 2] < thing.top + margin) & (points[:, 2] > thing.bottom - margin)
    if not thing.form.loose:
        found &= np.abs(points[:, 0] - thing.position[0]) < max(thing.size[:2]) + margin
    if len(thing.points) and not (thing.hollow or thing.form.round or thing.form.flat_top):
        spacing = 0.002 if thing.form.sparse else max(0.002, 0.9 * np.sqrt(np.prod(thing.size[:2]) / len(thing.points)))
        near = KDTree(thing.points[:, :2]).query(points[found, :2], distance_upper_bound=margin + spacing)[0]
        found[found] = np.isfinite(near)
        return found
    height, beyond = points[found, 2] - thing.bottom, outside(thing, points[found, :2])
    body = beyond < margin
    if thing.hollow and not thing.tipped:
        slope = TAPER * thing.size[0] * (1 - height / thing.size[2]).clip(0, 1) ** 1.5 * (thing.form.round)
        hollow = body & (beyond <= -WALL - margin - slope) & (height >= WALL + margin)
        if len(thing.points) and hollow.any() and margin > 0.002:  # a wall that slopes more is known by its points
            hollow[hollow] = np.isinf(KDTree(thing.points).query(points[found][hollow], distance_upper_bound=WALL)[0])
        body &= ~hollow
    found[found] = body | _on_handle_or_cabinet(thing, points[found, :2], height, beyond, margin)
    return found


def _on_handle_or_cabinet(
    thing: Object, xy: np.ndarray, height: np.ndarray, beyond: np.ndarray, margin: float
) -> np.ndarray:
    """Whether points lie on a handle or a drawer's cabinet. `height` is from the foot, `beyond` from the outline."""
    if thing.form.handles == 1:
        handle = thing.xy + turned(np.array([(thing.size[0] + MUG_HANDLE) / 2, 0]), thing.yaw)
        return (np.linalg.norm(xy - handle, axis=1) < MUG_HANDLE + margin) & (beyond > 0)
    if thing.form.handles == 2:
        return (beyond > 0) & (beyond < POT_HANDLE + margin) & (np.abs(height / thing.size[2] - 0.72) < 0.16)
    if thing.form.slides:
        along, across = turned(xy - thing.xy, -thing.yaw).T - [[thing.size[0] / 2], [0]]
        bar = (along > 0) & (along < drawers.HANDLE + margin) & (np.abs(across) < 0.055 + margin)
        case = (beyond < margin) & ((along < margin - thing.opening) | (beyond > -0.011 - margin))
        return case | bar & (height > thing.size[2] - 0.024 - margin)
    return np.zeros(len(xy), bool)
