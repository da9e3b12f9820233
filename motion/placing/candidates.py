"""Candidate positions at which a thing would be at a spot, with their costs. Lengths and costs are in metres."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from ...planning.parts import is_narrow
from ...planning.vocabulary import WORK_AREA
from ...world import drawers
from ...world.objects import Form, Object
from ...world.relations import BEARINGS, outline, outside, turned
from ...world.spot import Spot
from ..free_space.height_map import BARE, HeightMap
from ..free_space.outlines import radius
from ..shape import centre_of_mass, is_irregular

SHALLOW = 0.2  # a round vessel that is lower than this for its width has hardly a wall to keep clear of
LOW = 0.046  # the palm passes over a thing that is no higher
ELBOW_ROOM = (0.04, 0.125)  # what the fingers need beside a low thing, and the palm beside a tall one
SLOT_PLAY = 0.004  # how far from its slot a thing may be set down
INSIDE_TOLERANCE, PILE_TOLERANCE = (
    0.8,
    0.9,
)  # the shares of a spot's tolerance that are used, on the table and on a pile
TABLE_STEP = 0.025  # between the candidates for "anywhere on the table"
CROWDING, CROWDING_COST = (0.02, 0.04, 0.06), 0.008  # gaps to other things, and what it costs to lack each
DRAWER_COST = 0.05  # of standing in a drawer's way
NEAR_GAPS, SIDE_GAPS = np.array([0.012, 0.022, 0.035]), np.arange(0.015, 0.2, 0.015)  # for "near", and "left of"
IDEAL_GAP = 0.026
SIDE_ANGLES = np.arange(-30, 31, 7.5)  # degrees from the named side
ROW_WIDTHS = (2.6, 2.3)  # how many times a thing's width a vessel must be for rows: a deep one, and a shallow one


@dataclass(frozen=True)
class Outlook:
    """What the later steps of a plan require of a placement."""

    slot: Object | None = None
    """The pose at which the thing must lie, so that others fit in beside it."""
    spared: tuple[Object, ...] = ()
    """Outlines that must be left with room round them, since the hand will work there later."""

    def centres(self, thing: Object, xy: np.ndarray, costs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The centres (n, 2) and costs of `candidates`: narrowed to the slot, or else with `intrusion` added."""
        if self.slot is None:
            return xy, costs + self.intrusion(thing, xy)
        offsets = _disc(SLOT_PLAY, SLOT_PLAY / 2)
        return self.slot.xy + offsets, np.linalg.norm(offsets, axis=1)

    def admits(self, yaws: np.ndarray) -> np.ndarray:
        """Whether the thing may lie at each yaw."""
        if self.slot is None or self.slot.form.round:
            return np.ones(len(yaws), bool)
        period = 90 if abs(self.slot.size[0] - self.slot.size[1]) < SLOT_PLAY else 180
        return np.abs((yaws - self.slot.yaw + period / 2) % period - period / 2) < 1

    def intrusion(self, thing: Object, xy: np.ndarray) -> np.ndarray:
        """By how much the thing, at points (..., 2), would narrow the hand's room at what is spared, in metres."""
        needed = radius(thing) + ELBOW_ROOM[int(thing.size[2] > LOW)]
        return sum((np.maximum(needed - outside(each, xy), 0) for each in self.spared), np.zeros(xy.shape[:-1]))


def bearing_part(anchor: Object, thing: Object, spot: Spot) -> Object:
    """The part of the anchor that bears the thing: a drawer's open tray or its cabinet, or a rim under a lid."""
    if anchor.form.slides and spot.relation in ("inside", "on"):
        return drawers.mouth(anchor) if spot.relation == "inside" else drawers.cabinet(anchor)
    fitted = thing.form.lid and anchor.form.round and thing.size[0] > anchor.size[0] - 0.005
    return (
        replace(anchor, form=Form(round=True, flat_top=True))
        if fitted and anchor.hollow and spot.relation == "on"
        else anchor
    )


def candidates(thing: Object, spot: Spot, scene: HeightMap, origin: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Centres (n, 2) and how much worse each is than the ideal (n,), in metres. `origin` is where it came from."""
    anchor = next((bearing_part(other, thing, spot) for other in scene.things if other.id == spot.anchor), None)
    if spot.point is not None:
        xy = spot.point + _disc(spot.tolerance * INSIDE_TOLERANCE, max(spot.tolerance / 7, 0.003))
        tops = [top.xy for top in scene.things if spot.pile and top.form.flat_top]
        xy = np.vstack(
            [xy, *(top for top in tops if np.linalg.norm(top - spot.point) < spot.tolerance * PILE_TOLERANCE)]
        )
        return xy, np.linalg.norm(xy - spot.point, axis=1) / 2
    if anchor is None:
        (left, right), (front, back) = WORK_AREA
        xy = np.mgrid[left:right:TABLE_STEP, front:back:TABLE_STEP].reshape(2, -1).T
        xy = xy[~_blocks_drawer(thing, xy, scene)]
        crowded = sum(scene.height(xy, radius(thing) + gap) > BARE for gap in CROWDING)
        return xy, np.linalg.norm(xy - origin, axis=1) / 20 + crowded * CROWDING_COST
    if spot.relation in ("inside", "on"):
        return _within(thing, anchor, scene) if anchor.hollow else _on_top(thing, anchor)
    xy, costs = _beside(thing, anchor, spot, origin)
    return xy, costs + DRAWER_COST * _blocks_drawer(thing, xy, scene)


def footprint(thing: Object) -> np.ndarray:
    """Points over the thing's outline and within it, from its centre, shape (n, 2). The first is its centre of mass."""
    if is_irregular(thing):
        xy = thing.points[:, :2] - thing.xy
        corners = cv2.convexHull(xy.astype(np.float32), returnPoints=False).ravel()
        spread = np.unique(np.rint(xy / max(0.008, max(thing.size[:2]) / 24)), axis=0, return_index=True)[1]
        return np.vstack([centre_of_mass(thing) - thing.xy, xy[np.union1d(corners, spread)]])
    undercut = thing.form.round and thing.form.rolls or thing.form.tapered and is_narrow(thing)
    scale = 0.85 if undercut else 1.0  # these are narrower where they stand
    edge = (outline(thing, 16 if max(thing.size[:2]) < 0.07 else 40) - thing.xy) * scale
    rings = np.arange(1, 0, -0.018 / max(thing.size[:2]) * 1.2)
    return np.vstack([np.zeros((1, 2)), *(edge[:: 1 if ring == 1 else 2] * ring for ring in rings)])


def _blocks_drawer(thing: Object, xy: np.ndarray, scene: HeightMap) -> np.ndarray:
    """Whether the thing, set down at each point (n, 2), would be in the way of a drawer or of a hand on its handle."""
    ways = [drawers.runway(other, drawers.HANDLE + 0.02) for other in scene.things if other.form.slides]
    extent = thing.size[0] / 2 if thing.form.round else np.hypot(*thing.size[:2]) / 2
    return np.reshape([outside(way, xy) < extent + 0.005 for way in ways], (-1, len(xy))).sum(axis=0) > 0


def _disc(extent: float, step: float) -> np.ndarray:
    """The points (n, 2) of a grid that are within `extent` of the origin."""
    n = int(extent / step)
    grid = np.mgrid[-n : n + 1, -n : n + 1].reshape(2, -1).T * step
    return grid[np.linalg.norm(grid, axis=1) <= extent + 1e-9]


def _on_top(thing: Object, base: Object) -> tuple[np.ndarray, np.ndarray]:
    """Centres at which the thing is supported by the base, cheapest in the middle."""
    xy = base.xy + _disc(max(max(base.size[:2]) - min(thing.size[:2]), 0) / 2, 0.01)
    xy = xy[outside(base, xy) <= -min(*thing.size[:2], *base.size[:2]) / 2 + 0.002]
    return xy, np.linalg.norm(xy - base.xy, axis=1) / 2


def _within(thing: Object, vessel: Object, scene: HeightMap) -> tuple[np.ndarray, np.ndarray]:
    """Centres in a vessel. Small things go in rows, or start from the edge, to leave room for more."""
    width, across = min(thing.size[:2]), max(vessel.size[:2])
    xy = vessel.xy + _disc(across * 0.6, max(across / 18, 0.006) / (1 + thing.hollow))
    xy = np.vstack([vessel.xy, xy[outside(vessel, xy) < -width / 2]])
    off_centre = np.linalg.norm(xy - vessel.xy, axis=1)
    contents = [other for other in scene.things if other.id != vessel.id and outside(vessel, other.xy) < 0]
    if any(other.form.slides and other.id == vessel.id for other in scene.things):
        along, across = np.abs(turned(xy - vessel.xy, -vessel.yaw)).T  # in a row, where the palm has room
        return xy, along / 2 + np.minimum(np.abs(across - 0.31 * vessel.size[1]), across + 0.01) / 4
    if is_narrow(thing) and max(vessel.size[:2]) > 2.05 * width:  # from the corners, to leave room for more
        gaps = np.min([-outside(vessel, xy), *(outside(other, xy) for other in contents)], axis=0) - width / 2
        return xy, (off_centre.max() - off_centre) / 3 + np.maximum(0.007 - gaps, 0) * 4
    shallow = vessel.form.round and vessel.size[2] < SHALLOW * vessel.size[0]
    if thing.hollow or width * ROW_WIDTHS[int(shallow)] > min(vessel.size[:2]):
        return xy, off_centre / 4
    pitch = max(max(other.size[:2]) for other in [thing, *contents] if other is thing or not other.hollow) + 0.0035
    pitch = max(pitch, 0.044) if vessel.form.round else pitch + 0.008
    grid = [(i, j) for i in np.arange(-1.5, 2) for j in np.arange(-1.5, 2)]
    slots = vessel.xy + turned(np.array(grid) * pitch, row_yaw(vessel))
    slots = slots[outside(vessel, slots) < -width / 2]
    piles = np.reshape([other.xy for other in contents if other.form.flat_top], (-1, 2))
    costs = [0.008 + np.abs(off_centre - pitch * 0.7) / 10, np.linalg.norm(slots - vessel.xy, axis=1) / 100]
    return np.vstack([xy, slots, piles]), np.concatenate([*costs, np.zeros(len(piles))])


def row_yaw(anchor: Object) -> float:
    """The direction that things in or on it line up with."""
    return 0.0 if anchor.form.round else anchor.yaw


def _beside(thing: Object, anchor: Object, spot: Spot, origin: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Centres along rays from the anchor, all round it or to the side that is named, at several gaps."""
    if spot.relation == "near":
        angles, gaps = np.arange(0, 360, 20.0), NEAR_GAPS
    else:
        x, y = BEARINGS[spot.relation]
        angles, gaps = np.degrees(np.arctan2(y, x)) + SIDE_ANGLES, SIDE_GAPS
    rays = np.stack([np.cos(np.radians(angles)), np.sin(np.radians(angles))], axis=1)
    steps = np.arange(0, 0.3, 0.002)
    edges = steps[np.argmax(outside(anchor, anchor.xy + rays[:, None] * steps[:, None]) > 0, axis=1)]
    reach = edges[:, None] + gaps + sum(thing.size[:2]) / 4
    xy = (anchor.xy + rays[:, None] * reach[..., None]).reshape(-1, 2)
    costs = np.tile(np.abs(gaps - IDEAL_GAP) / 4, len(rays))
    if spot.relation == "near":
        return xy, costs + np.linalg.norm(xy - origin, axis=1) / 40 + np.linalg.norm(xy, axis=1) / 40
    return xy, costs + np.abs((xy - anchor.xy) @ turned(np.array(BEARINGS[spot.relation]), 90)) / 3
