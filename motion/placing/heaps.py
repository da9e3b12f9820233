"""Where a thing stays in a wide vessel that has no room for it below the rim: on the heap, or leaning on the wall."""

import numpy as np

from ...world.objects import Object
from ...world.relations import outside
from ..free_space.height_map import WALL

ROOMY = (0.17, 0.05)  # the least width and depth of a vessel that things may be heaped in
HEAP = 0.04  # how far above the rim a thing may be laid on others
OVERHANG = 0.02  # how far within the wall a leaning thing's centre of mass must be


def is_roomy(vessel: Object) -> bool:
    """Whether things may be heaped in it."""
    return not vessel.form.slides and min(vessel.size[:2]) >= ROOMY[0] and vessel.size[2] >= ROOMY[1]


def heaped(load: Object, vessel: Object, centres: np.ndarray, feet: np.ndarray, under: np.ndarray) -> np.ndarray:
    """Whether the load stays in the vessel, shape (centres, yaws).

    `feet` (yaws, points, 2) is its footprint, which begins with its centre of mass. For each of those points,
    `under` (centres, yaws, points) is the height beneath it.
    """
    beyond = outside(vessel, centres[:, None, None] + feet)
    out = beyond > -2 * WALL
    arms = feet - feet[:, :1]
    outwards = np.einsum("cyp,ypa->cya", out, arms)
    outwards /= np.linalg.norm(outwards, axis=2, keepdims=True) + 1e-9
    # With all that sticks out to one side of the centre of mass, it tips inwards when it is let go.
    leans = ~(out & (np.einsum("cya,ypa->cyp", outwards, arms) < OVERHANG)).any(axis=2)
    low = under.max(axis=2) < vessel.top + (0 if load.form.rolls else HEAP)
    within = low & ~out.any(axis=2)
    return within if within.any() else low & leans & (beyond[..., 0] < -OVERHANG)
