"""Searches the height map of a thing of any shape for antipodal grasps from above. Lengths are in metres."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from ...world.objects import Object, Vector
from ..shape import CELL, ObjectHeightMap, centre_of_mass, hole_radius
from .grasp import FRICTION, TIP_CLEARANCE

TURNS = range(0, 180, 15)  # closing directions, in degrees from the thing's yaw
STRIDE = 3  # cells between the lines that are tried
LEAST_OVERLAP = 0.0025  # the least of a side's height that the pads must cover
FULL_OVERLAP = 0.014  # covering more than this is no better
HEADROOM = 0.006  # between the palm and the thing
MOST_GRASPS = 48  # that are kept
SAME_PLACE = 0.012  # of the grasps that are so close and close in one direction, only the best is kept
TIP_HEIGHTS = np.array([0, 0.005, 0.012, 0.024])  # that are tried above the lowest, besides four below the top
SPARE = 0.01  # by which the hand should open wider than the thing
LEVER_COST, OVERLAP_COST, HEIGHT_COST = 0.5, 0.6, 0.03  # for each metre off centre, of missing overlap, and up
WIDTH_COST, SPARE_COST = 0.1, 2  # for each metre of width, and of missing `SPARE`
SLANT_COST = 0.035  # for sides that slant with a tangent of 1


@dataclass(frozen=True, eq=False)
class AntipodalGrasps:
    """The grasps of one thing, best first."""

    rows: np.ndarray
    """(x, y, z, yaw, width): the tool point, and the thing's width between the fingers. Shape (n, 5)."""
    tops: np.ndarray
    """How high the thing stands between the fingers."""
    costs: np.ndarray
    """What each costs, in metres, for slanting sides, little overlap and the way to the centre of mass."""
    narrowest: float
    """The least width of any grasp, kept or not; infinite if the thing has no two sides that face each other."""


@lru_cache(maxsize=32)
def antipodal_grasps(thing: Object, floor: float, finger: Vector, palm: Vector, opening: float) -> AntipodalGrasps:
    """The grasps that fit the hand and keep it clear of the thing's other parts. It lies at the height `floor`."""
    hole, deepest = hole_radius(thing), palm[2] + finger[2] - HEADROOM - 0.001
    tips = np.r_[floor + TIP_CLEARANCE + TIP_HEIGHTS, thing.top - np.linspace(0.01, deepest, 4)]
    tips = tips[(tips >= floor + TIP_CLEARANCE) & (tips < thing.top - LEAST_OVERLAP)]
    views = (ObjectHeightMap.of(thing.points, hole, thing.yaw + turn) for turn in TURNS)
    found = np.vstack([np.empty((0, 7)), *(_across(each, tips, floor, finger, palm) for each in views if len(tips))])
    narrowest = float(found[found[:, 6] < FRICTION / 2, 4].min(initial=np.inf))
    found = found[found[:, 4] <= opening]
    x, y, z, yaw, width, tops, slant = found.T
    costs = LEVER_COST * np.linalg.norm(found[:, :2] - centre_of_mass(thing), axis=1)
    costs += (
        SLANT_COST * slant
        + OVERLAP_COST * np.maximum(FULL_OVERLAP - (tops - z + finger[2]), 0)
        + HEIGHT_COST * (z - floor)
    )
    order = np.argsort(costs + WIDTH_COST * width + SPARE_COST * np.maximum(width + SPARE - opening, 0), kind="stable")
    places = np.rint(np.c_[x, y, yaw][order] / (SAME_PLACE, SAME_PLACE, 1))
    kept = order[np.sort(np.unique(places, axis=0, return_index=True)[1])][:MOST_GRASPS]
    return AntipodalGrasps(found[kept, :5], tops[kept], costs[kept], narrowest)


def _across(view: ObjectHeightMap, tips: np.ndarray, floor: float, finger: Vector, palm: Vector) -> np.ndarray:
    """Rows (x, y, z, yaw, width, top, slant) that close along the grid's first axis, with the tips at those heights."""
    heights, half = view.heights, round(finger[0] / 2 / CELL)
    lines = np.arange(half, heights.shape[1] - half, STRIDE)
    under_pad = np.lib.stride_tricks.sliding_window_view(heights.T, 2 * half + 1, axis=0)[lines - half]
    profiles = under_pad.max(axis=2)

    # A part is a stretch of a line that stands above the tips, with room for a finger at both ends.
    above = (profiles > tips[:, None, None] - TIP_CLEARANCE / 2).reshape(-1, len(heights))
    room = round(finger[1] * 1.5 / CELL) // 2
    padded = np.pad(above, ((0, 0), (2 * room, 2 * room))).astype(np.uint8)
    edges = np.diff(cv2.morphologyEx(padded, cv2.MORPH_CLOSE, np.ones((1, 2 * room + 1), np.uint8)).astype(np.int8))
    (row, first), last = np.nonzero(edges > 0), np.nonzero(edges < 0)[1]
    first, last, tip, line = first + 1 - 2 * room, last - 2 * room, tips[row // len(lines)], row % len(lines)
    cells = np.arange(len(heights))
    part = (cells >= first[:, None]) & (cells <= last[:, None])
    tops = (profiles[line] * part).max(axis=1)

    def ends(profile: np.ndarray, level: np.ndarray) -> np.ndarray:
        """Where each part's two sides are at that level, in metres, shape (2, parts); NaN if it is not there."""
        there = part & (profile[line] > level[:, None])
        return np.where(there.any(axis=1), [there.argmax(axis=1), -there[:, ::-1].argmax(axis=1)], np.nan) * CELL

    # How the sides slant, as tangents: seen from above, between the pad's two edges, and upwards from the tips.
    near, far = (
        ends(under_pad[..., side].max(axis=2), tip - TIP_CLEARANCE / 2) for side in (np.s_[:half], np.s_[-half:])
    )
    askew = np.abs(far - near).max(axis=0) / ((half + 1) * CELL)
    rise = np.clip((tops - tip) / 2, CELL, 0.008)
    inward = (ends(profiles, tip + rise) - ends(profiles, tip - TIP_CLEARANCE / 2)) * [[1], [-1]]
    slope = np.maximum(inward.mean(axis=0) - CELL / 2, 0) / rise
    slope = np.where(
        tip < floor + 2 * TIP_CLEARANCE, np.minimum(slope, FRICTION), slope
    )  # there is nothing lower to hold

    # Between sparse points a dome looks like steps, so its slope is also taken over the width of a hole each way.
    span = round(view.hole / CELL)
    inset = np.minimum(span, (last - first) // 2)
    inner, outer = profiles[line, [first + inset, last - inset]], profiles[line, [first - span, last + span]]
    dome = ((span + inset) * CELL / np.maximum(inner - outer, CELL) * (outer > floor + 2 * TIP_CLEARANCE)).mean(axis=0)
    slope = np.maximum(slope, dome * 0.7)

    middles = np.c_[(first + last) / 2, lines[line]]
    under_palm = cv2.dilate(heights, np.ones([round(side / CELL) + 4 for side in palm[1::-1]], np.uint8))
    z = tip + finger[2]
    clear = under_palm[tuple(middles.astype(int).T)] + HEADROOM <= z + palm[2]
    valid = clear & (tops > tip + LEAST_OVERLAP) & (askew <= FRICTION) & (slope <= FRICTION)
    columns = [
        view.on_table(middles),
        z,
        np.full(len(z), view.yaw),
        np.maximum(last - first, 1) * CELL,
        tops,
        askew + slope,
    ]
    return np.column_stack(columns)[valid]
