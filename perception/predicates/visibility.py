"""How much of a thing a frame shows, by geometry and by what depth finds in the way."""

import numpy as np

from ...world import drawers
from ...world.belief import Belief
from ...world.facts import View
from ...world.frame import Frame
from ...world.objects import Object
from ...world.relations import FLOOR, cavity, cover, is_inside, outside, turned
from ..occupancy import DEPTH_SLACK, within

ENOUGH = {"any": 0.4, "top": 0.8, "inside": 0.9}  # the share in sight that makes a view adequate
SPECK = 12  # pixels; fewer may be noise
MARBLE = 0.014  # metres across the smallest thing that a view of the inside must not miss
SMALLEST_FACE = 150  # pixels; on a face that covers fewer, a mark cannot be made out
SLACK = 0.004  # how far a point may lie outside a thing's box and still be on it
TAPER = 0.09  # how far in from the rim a sloping vessel's floor begins, as a share of its width

_SQUARE = np.mgrid[-1:1:11j, -1:1:11j].reshape(2, -1).T
_DISC = _SQUARE[np.linalg.norm(_SQUARE, axis=1) < 1.01]
_CORNERS = np.mgrid[-1:2:2, -1:2:2].reshape(2, -1).T
BOTTOM_SEEN = 0.92  # the share of a vessel's floor that must be in sight for it to count as seen


def shows(view: View, need: str) -> bool:
    """Whether the view is adequate for a predicate that needs "any" side, the "top" or the "inside"."""
    return view.shares[need] >= ENOUGH[need]


def shows_part(view: View, need: str) -> bool:
    """Whether it shows enough for something to be found there, though perhaps not to be ruled out."""
    return view.shares[need] > 0 and view.contents.sum() >= SPECK if need == "inside" else view.shares[need] > 0.25


def shows_bottom(vessel: Object, frames: list[Frame]) -> bool:
    """Whether some frame would show a marble lying anywhere in the open vessel, but for what else is in it."""
    vessel = drawers.mouth(vessel) if vessel.form.slides else vessel
    probes = _marble_tops(vessel, sloping=vessel.form.round)
    seen = np.zeros(len(probes), bool)
    for frame in frames:
        pixels, depths, shown = frame.sight(probes)
        met = frame.points.reshape(-1, 3)[pixels]
        content = (outside(vessel, met[:, :2]) < 0) & (met[:, 2] < vessel.top + 0.1) & ~within(vessel, met, 0.002)
        seen[shown] |= content | (frame.depth.flat[pixels] > depths - DEPTH_SLACK)
    return bool(seen.mean() > BOTTOM_SEEN)


def floor_of(thing: Object) -> float:
    """The height of a vessel's floor, or of anything else's top."""
    return thing.bottom + FLOOR if thing.hollow else thing.top


def view_of(thing: Object, belief: Belief, camera: str) -> View | None:
    """The thing in the belief's frame from that camera. None if nothing of it shows."""
    window = _window(thing, belief.frames[camera])
    if window is None:
        return None
    frame = belief.frames[camera].cropped(*window)
    lid, own = cover(belief, thing.id), _in_box(thing, frame)
    contents = _contents(thing, belief, frame) if thing.hollow and lid is None else np.zeros_like(own)
    if thing.hollow and not thing.form.slides:  # what lies in or on it, whether or not it has been made out
        own |= (outside(thing, frame.points[..., :2]) < 0) & (np.abs(frame.points[..., 2] - thing.top - 0.025) < 0.025)
    own |= contents
    if own.sum() < SPECK:
        return None
    shares = _shares(thing, frame, own, contents)
    return View(camera, belief.looks, frame, thing, own, contents, lid is not None, shares)


def _window(thing: Object, frame: Frame) -> tuple[slice, slice] | None:
    """The rows and columns that hold the thing, with room for what stands in or on it."""
    rim = _stretched_grid(thing, _CORNERS if not thing.form.round else _DISC, -0.012)
    uv, depths = frame.project(np.vstack([_at(rim, thing.bottom), _at(rim, thing.top + 0.02 * thing.hollow)]))
    if depths.min() < 0.05:
        return None
    low, high = np.clip([uv.min(axis=0) - 2, uv.max(axis=0) + 3], 0, frame.depth.shape[::-1]).astype(int)
    return np.s_[low[1] : high[1], low[0] : high[0]] if (high - low).min() > 4 else None


def _shares(thing: Object, frame: Frame, own: np.ndarray, contents: np.ndarray) -> dict[str, float]:
    """`View.shares`: how much of a grid of points over the thing is in sight, for each kind of view."""

    def in_sight(points: np.ndarray, or_at: np.ndarray) -> float:
        """The share of the points with nothing before them but the pixels `or_at`."""
        pixels, depths, _ = frame.sight(points)
        return int(((frame.depth.flat[pixels] > depths - SLACK) | or_at.flat[pixels]).sum()) / len(points)

    whole = _stretched_grid(thing, _DISC if thing.form.round else _SQUARE, SLACK)
    shares = {"any": in_sight(np.vstack([_at(whole, thing.top), _at(whole, thing.position[2])]), own), "inside": 0.0}
    face, sunken = _at(whole, thing.top), thing.hollow and not thing.form.slides
    if thing.hollow:
        probes = _marble_tops(cavity(thing), sloping=thing.form.round and not thing.form.handles)
        shares["inside"] = max(in_sight(probes, contents), 0.01)
        face = _at(probes[:, :2], floor_of(thing)) if sunken else face
    ray = frame.world_from_camera[:3, 3] - face.mean(axis=0)
    area = thing.size[0] * thing.size[1] * frame.intrinsics[0, 0] ** 2 * max(ray[2], 0) / np.linalg.norm(ray) ** 3
    return shares | {"top": in_sight(face, own & (not sunken)) * min(float(area) / SMALLEST_FACE, 1)}


def _marble_tops(vessel: Object, sloping: bool) -> np.ndarray:
    """A grid of points (n, 3) over the vessel's floor, at which a marble lying there would show."""
    inset = FLOOR + TAPER * vessel.size[0] * sloping + MARBLE / 2
    return _at(_stretched_grid(vessel, _DISC if vessel.form.round else _SQUARE, inset), floor_of(vessel) + 0.8 * MARBLE)


def _contents(vessel: Object, belief: Belief, frame: Frame) -> np.ndarray:
    """What depth finds between its floor and its rim, and higher up, the things believed to be in it."""
    space, height = cavity(vessel), frame.points[..., 2]
    rim = vessel.top - 2 * SLACK * (vessel.form.slides)
    found = (height < rim) & (height > vessel.bottom + 2.2 * FLOOR + frame.slack) & (frame.depth > 0)
    points = frame.points[found]
    found[found] = (outside(space, points[:, :2]) < -0.009) & ~within(space, points, SLACK / 2 + 1.5 * frame.slack)
    for other in belief.things.values():
        if other.top > rim and other.id != belief.held and not other.lost and is_inside(other, vessel, belief):
            found |= _in_box(other, frame) & (height >= rim) & (not vessel.form.slides)
    return found


def _in_box(thing: Object, frame: Frame) -> np.ndarray:
    """The pixels within the thing's box, less those of what it stands on."""
    height, beyond = frame.points[..., 2], outside(thing, frame.points[..., :2])
    floor = thing.hollow & (beyond < -0.012) & (height > thing.bottom - SLACK)
    clear_of_ground = floor | (height > max(thing.bottom, 0.002) + SLACK / 4)
    return (beyond < SLACK) & (height < thing.top + SLACK) & clear_of_ground & (frame.depth > 0)


def _stretched_grid(thing: Object, grid: np.ndarray, inset: float) -> np.ndarray:
    """A grid over [-1, 1] stretched over the thing's outline, as seen from above."""
    sides = np.full(2, max(thing.size[:2])) if thing.form.round else np.array(thing.size[:2])
    return thing.xy + turned(grid * np.maximum(sides / 2 - inset, 0), thing.yaw)


def _at(xy: np.ndarray, z: float) -> np.ndarray:
    return np.column_stack([xy, np.full(len(xy), z)])
