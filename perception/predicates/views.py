"""Keeps a few views of each thing, without duplicates, and drops those that a newer view contradicts."""

from dataclasses import replace

import cv2
import numpy as np

from ...world.belief import Belief
from ...world.facts import View
from ...world.frame import Frame
from ...world.objects import Object
from ...world.predicates import VIEWS, lookup
from ...world.relations import moving_with
from ..occupancy import DEPTH_SLACK
from .visibility import SPECK, floor_of, shows, view_of

SAME_SPOT = 0.025  # metres; cameras this near each other, as seen from the thing, give the same view
UNMOVED = 0.005  # the most that a thing may have moved for two views of it to be compared pixel by pixel
COLOR_SLACK = 16  # levels of 255 by which two pictures of one surface may differ


def with_new_views(belief: Belief) -> Belief:
    """The belief with the views that its frames give."""
    carried = [] if belief.held is None else moving_with(belief, belief.held)
    for thing in belief.things.values():
        if not thing.lost and thing.id not in carried:
            belief = _with_views_of(belief, thing)
    return belief


def _with_views_of(belief: Belief, thing: Object) -> Belief:
    """The belief with this thing's new views, and without the views and facts that they contradict."""
    old, new = list(belief.views.get(thing.id, ())), []
    for camera, frame in belief.frames.items():
        if same := next((view for view in old if view.camera == camera and _is_same_picture(view, thing, frame)), None):
            old[old.index(same)] = replace(same, look=belief.looks)
        elif view := view_of(thing, belief, camera):
            new.append(view)
    if any(_changed(before, view) for before in old for view in new):
        weights = belief.weights if not thing.hollow else belief.forgetting(thing.id).weights
        belief = replace(belief.forgetting(thing.id), unseen=belief.unseen, weights=weights)
        old = [view for view in old if view.look == belief.looks]
    elif any(before.shares["any"] and _opened_or_shut(before, view) for before in old for view in new):
        outer = [key for key in belief.facts if key[1] == thing.id and lookup(key[0]).view == "any"]
        belief = replace(belief, facts={key: fact for key, fact in belief.facts.items() if key not in outer})
        old = [view if view.look == belief.looks else _without(view, ["any"]) for view in old]
    for view in new:
        old = _with_view(old, view)
    return replace(belief, views=belief.views | {thing.id: _pruned(old)}) if old else belief


def _is_same_picture(view: View, thing: Object, frame: Frame) -> bool:
    """Whether the frame holds the very picture that the view does."""
    if np.abs(view.frame.world_from_camera - frame.world_from_camera).max() > 0.002 or not view.shares["any"]:
        return False
    if view.thing != thing:
        return False
    left, top = np.rint(frame.intrinsics[:2, 2] - view.frame.intrinsics[:2, 2]).astype(int)
    window = np.s_[top : top + view.own.shape[0], left : left + view.own.shape[1]]
    pairs = ((frame.color[window], view.image, COLOR_SLACK), (frame.depth[window], view.frame.depth, DEPTH_SLACK))
    return all(_unmatched_count(a, b, slack) + _unmatched_count(b, a, slack) < SPECK / 2 for a, b, slack in pairs)


def _unmatched_count(a: np.ndarray, b: np.ndarray, slack: float) -> int:
    """How many values of one picture have none like them at or beside their place in the other."""
    near = np.ones((3, 3), np.uint8)
    beyond = cv2.max(cv2.subtract(a, cv2.dilate(b, near)), cv2.subtract(cv2.erode(b, near), a))
    return int(np.count_nonzero(beyond > slack))


def _changed(old: View, new: View) -> bool:
    """Whether the two views show different contents, or different colours on a thing that has not moved."""
    if shows(old, "inside") and shows(new, "inside"):
        fewest, most = sorted(int(view.contents.sum()) for view in (old, new))
        if fewest < SPECK / 4 and most > 2 * SPECK:
            return True
    turn = abs((old.thing.yaw - new.thing.yaw + 45) % 90 - 45)
    if np.linalg.norm(np.subtract(old.thing.position, new.thing.position)) > UNMOVED or turn > 5:
        return False
    return not _opened_or_shut(old, new) and max(_contradicted_count(old, new), _contradicted_count(new, old)) >= SPECK


def _contradicted_count(view: View, other: View) -> int:
    """How many of the view's pixels the other contradicts: contents that it sees through, or another colour."""
    near = np.ones((5, 5), np.uint8)
    pixels, depths, framed = other.frame.sight(view.frame.points[view.own])
    pixel, contents = np.unravel_index(pixels, other.own.shape), view.contents[view.own][framed]
    wrong = contents & (cv2.erode(other.frame.depth, near)[pixel] > depths + DEPTH_SLACK + other.frame.slack)
    if view.camera == other.camera:
        colors, heights = view.image[view.own][framed].astype(int), view.frame.points[view.own][framed, 2]
        beyond = np.maximum(colors - cv2.dilate(other.image, near)[pixel], cv2.erode(other.image, near)[pixel] - colors)
        # A thin wall shows one view its bright side, and another its shaded one.
        wall = (view.thing.hollow and not view.thing.form.slides) & (heights > floor_of(view.thing) + DEPTH_SLACK)
        met = (np.abs(other.frame.depth[pixel] - depths) < DEPTH_SLACK / 3) & (contents | ~wall)
        wrong |= met & (beyond.max(axis=1) > 1.5 * COLOR_SLACK)
    return int(wrong.sum())


def _opened_or_shut(old: View, new: View) -> bool:
    """Whether a lid or drawer has moved between two views. That outdates the outside, but not the inside."""
    return old.lidded != new.lidded or abs(old.thing.opening - new.thing.opening) > 2 * UNMOVED


def _with_view(views: list[View], new: View) -> list[View]:
    """The views with `new` added. Of two from one spot, each side keeps the newer, unless that shows less of it."""
    kept = []
    for old in views:
        if old.camera == new.camera and np.linalg.norm(_camera_offset(old) - _camera_offset(new)) < SAME_SPOT:
            if all(abs(old.shares[need] - new.shares[need]) < 0.05 for need in VIEWS) and not _opened_or_shut(old, new):
                new = replace(new, odds=old.odds | new.odds)
            worse = [need for need in VIEWS if _rank(new, need) < _rank(old, need) - 0.05]
            old, new = _without(old, [need for need in VIEWS if need not in worse]), _without(new, worse)
        kept.append(old)
    return [view for view in (*kept, new) if any(view.shares.values())]


def _camera_offset(view: View) -> np.ndarray:
    """Where the camera was, relative to the thing."""
    return view.frame.world_from_camera[:3, 3] - view.thing.position


def _without(view: View, needs: list[str]) -> View:
    """The view, no longer counted as showing those sides."""
    return replace(view, shares=view.shares | dict.fromkeys(needs, 0.0))


def _rank(view: View, need: str) -> float:
    return shows(view, need) + view.shares[need]


def _pruned(views: list[View]) -> tuple[View, ...]:
    """The best view of each side and the three newest, newest first."""
    newest = sorted(views, key=lambda view: -view.look)
    best = [max(newest, key=lambda view: _rank(view, need)) for need in VIEWS]
    return tuple(view for view in newest if view in best or view in newest[:3])
