"""What a frame can show of a thing, by geometry and by what depth finds in the way."""

from dataclasses import replace

import numpy as np

from ..planning.vocabulary import ROUND
from ..robot.camera import Frame
from .belief import Belief, Thing
from .evidence import within
from .facts import View
from .relations import FLOOR, cavity, cover, is_inside, outside, turned

ENOUGH = {"any": 0.4, "top": 0.8, "inside": 0.9}  # the share in sight that makes a view adequate
SPECK = 12  # pixels; fewer may be noise
MARBLE = 0.014  # the smallest thing that a view of the inside must not miss
SMALLEST_FACE = 150  # pixels; on a face that covers fewer, a mark cannot be made out
SLACK = 0.004

_SQUARE = np.mgrid[-1:1:11j, -1:1:11j].reshape(2, -1).T
_DISC = _SQUARE[np.linalg.norm(_SQUARE, axis=1) < 1.01]
_CORNERS = np.mgrid[-1:2:2, -1:2:2].reshape(2, -1).T


def shows(view: View, need: str) -> bool:
    return view.shares[need] >= ENOUGH[need]


def shows_part(view: View, need: str) -> bool:
    """Whether it shows enough for something to be found there, though perhaps not to be ruled out."""
    return view.shares[need] > 0 and view.contents.sum() >= SPECK if need == "inside" else view.shares[need] > 0.25


def floor_of(thing: Thing) -> float:
    """The height of a vessel's floor, or of anything else's top."""
    return thing.bottom + FLOOR if thing.hollow else thing.top


def view_of(thing: Thing, belief: Belief, camera: str) -> View | None:
    """The thing in the belief's frame from that camera. None if nothing of it shows."""
    window = _window(thing, belief.frames[camera])
    if window is None:
        return None
    frame = _cut(belief.frames[camera], window)
    lid, own = cover(belief, thing.id), _in_box(thing, frame)
    contents = _contents(thing, belief, frame) if thing.hollow and lid is None else np.zeros_like(own)
    if thing.hollow and thing.kind != "drawer":  # what lies in or on it, whether or not it has been made out
        own |= (outside(thing, frame.points[..., :2]) < 0) & (np.abs(frame.points[..., 2] - thing.top - 0.025) < 0.025)
    own |= contents
    if own.sum() < SPECK:
        return None
    return View(
        camera, belief.looks, frame, thing, own, contents, lid is not None, _shares(thing, frame, own, contents)
    )


def _window(thing: Thing, frame: Frame) -> tuple[slice, slice] | None:
    """The rows and columns that hold the thing, with room for what stands in or on it."""
    rim = _spread(thing, _CORNERS if thing.kind not in ROUND else _DISC, -0.012)
    uv, depths = frame.project(np.vstack([_at(rim, thing.bottom), _at(rim, thing.top + 0.02 * thing.hollow)]))
    if depths.min() < 0.05:
        return None
    low, high = np.clip([uv.min(axis=0) - 2, uv.max(axis=0) + 3], 0, frame.depth.shape[::-1]).astype(int)
    return np.s_[low[1] : high[1], low[0] : high[0]] if (high - low).min() > 4 else None


def _cut(frame: Frame, window: tuple[slice, slice]) -> Frame:
    intrinsics = frame.intrinsics - np.array([[0, 0, window[1].start], [0, 0, window[0].start], [0, 0, 0]])
    return replace(frame, color=frame.color[window].copy(), depth=frame.depth[window].copy(), intrinsics=intrinsics)


def pixels_of(frame: Frame, points: np.ndarray) -> tuple[tuple[np.ndarray, np.ndarray], np.ndarray, np.ndarray]:
    """The nearest pixel to each point, as an index; its depth; and whether it lies in the picture."""
    uv, depths = frame.project(points)
    nearest = np.rint(uv).astype(int)
    u, v = nearest.clip(0, np.array(frame.depth.shape[::-1]) - 1).T
    return (v, u), depths, (u == nearest[:, 0]) & (v == nearest[:, 1])


def _shares(thing: Thing, frame: Frame, own: np.ndarray, contents: np.ndarray) -> dict[str, float]:
    def in_sight(points: np.ndarray, or_at: np.ndarray) -> float:
        """The share of the points with nothing before them but the pixels `or_at`."""
        pixel, depths, framed = pixels_of(frame, points)
        return float((framed & ((frame.depth[pixel] > depths - SLACK) | or_at[pixel])).mean())

    grid = _DISC if thing.kind in ROUND else _SQUARE
    whole = _spread(thing, grid, SLACK)
    shares = {"any": in_sight(np.vstack([_at(whole, thing.top), _at(whole, thing.position[2])]), own), "inside": 0.0}
    face, sunken = _at(whole, thing.top), thing.hollow and thing.kind != "drawer"
    if thing.hollow:
        taper = 0.09 * thing.size[0] * (thing.kind in ROUND and thing.kind not in ("mug", "pot"))
        floor = _spread(cavity(thing), grid, FLOOR + taper + MARBLE / 2)
        shares["inside"] = max(in_sight(_at(floor, floor_of(thing) + 0.8 * MARBLE), contents), 0.01)
        face = _at(floor, floor_of(thing)) if sunken else face
    ray = frame.world_from_camera[:3, 3] - face.mean(axis=0)
    area = thing.size[0] * thing.size[1] * frame.intrinsics[0, 0] ** 2 * max(ray[2], 0) / np.linalg.norm(ray) ** 3
    return shares | {"top": in_sight(face, own & (not sunken)) * min(float(area) / SMALLEST_FACE, 1)}


def _contents(vessel: Thing, belief: Belief, frame: Frame) -> np.ndarray:
    """What depth finds between its floor and its rim, and higher up, the things believed to be in it."""
    space, height = cavity(vessel), frame.points[..., 2]
    rim = vessel.top - 2 * SLACK * (vessel.kind == "drawer")
    found = (height < rim) & (height > vessel.bottom + 2.2 * FLOOR + frame.slack) & (frame.depth > 0)
    points = frame.points[found]
    found[found] = (outside(space, points[:, :2]) < -0.009) & ~within(space, points, SLACK / 2 + 1.5 * frame.slack)
    for other in belief.things.values():
        if other.top > rim and other.id != belief.held and not other.lost and is_inside(other, vessel, belief):
            found |= _in_box(other, frame) & (height >= rim) & (vessel.kind != "drawer")
    return found


def _in_box(thing: Thing, frame: Frame) -> np.ndarray:
    height, beyond = frame.points[..., 2], outside(thing, frame.points[..., :2])
    floor = thing.hollow & (beyond < -0.012) & (height > thing.bottom - SLACK)
    clear_of_ground = floor | (height > max(thing.bottom, 0.002) + SLACK / 4)
    return (beyond < SLACK) & (height < thing.top + SLACK) & clear_of_ground & (frame.depth > 0)


def _spread(thing: Thing, grid: np.ndarray, inset: float) -> np.ndarray:
    """A grid over [-1, 1] stretched over the thing's outline, as seen from above."""
    sides = np.full(2, max(thing.size[:2])) if thing.kind in ROUND else np.array(thing.size[:2])
    return thing.xy + turned(grid * np.maximum(sides / 2 - inset, 0), thing.yaw)


def _at(xy: np.ndarray, z: float) -> np.ndarray:
    return np.column_stack([xy, np.full(len(xy), z)])
