"""A thing's box, from the points seen on it."""

from dataclasses import replace

import cv2
import numpy as np

from ..planning.vocabulary import ROUND
from .belief import Thing
from .relations import turned

MAX_POINTS = 900
NOISE = 0.004
POINTED = ("lemon", "banana")


def fit(thing_id: int, kind: str, color: str, points: np.ndarray) -> Thing:
    top = float(np.quantile(points[:, 2], 0.99))
    bottom = min(float(points[:, 2].min()), top - 0.002)
    flat = points[:, :2].astype(np.float32)
    if kind == "mug":
        centre, radius = cv2.minEnclosingCircle(flat[points[:, 2] > top - 0.008])
        farthest = flat[np.argmax(np.linalg.norm(flat - centre, axis=1))] - centre
        sides, yaw = (2 * radius, 2 * radius), np.degrees(np.arctan2(farthest[1], farthest[0]))
    elif kind in ROUND:
        centre, radius = cv2.minEnclosingCircle(flat)
        sides, yaw = (2 * radius, 2 * radius), 0.0
    else:
        centre, sides, yaw = _rectangle(flat, lengthwise=kind in POINTED)
    sides = np.maximum(sides, 1e-3)
    position = (float(centre[0]), float(centre[1]), (top + bottom) / 2)
    kept = points[np.linspace(0, len(points) - 1, min(len(points), MAX_POINTS)).astype(int)]
    return Thing(
        thing_id, kind, color, position, (float(sides[0]), float(sides[1]), top - bottom), float(yaw), points=kept
    )


def squared(thing: Thing) -> Thing:
    """Refit a box of which only sides were seen. Two sides make an L, round which a slanting box is as tight."""
    flat = thing.points[:, :2]
    if thing.kind in ROUND or thing.kind in POINTED or thing.hollow or shows_top(thing):
        return thing
    views = np.array([turned(flat, -yaw) for yaw in range(90)])
    low, high = views.min(axis=1, keepdims=True), views.max(axis=1, keepdims=True)
    yaw = int(np.minimum(views - low, high - views).min(axis=2).mean(axis=1).argmin())
    x, y = turned((low + high)[yaw, 0] / 2, yaw).tolist()
    along, across = np.maximum((high - low)[yaw, 0], 1e-3).tolist()
    size = (max(along, across), min(along, across), thing.size[2])
    return replace(thing, position=(x, y, thing.position[2]), size=size, yaw=yaw - 90.0 * (across > along))


def shows_top(thing: Thing) -> bool:
    return bool((thing.points[:, 2] > thing.top - 0.003).mean() > 0.22)


def tightened(thing: Thing) -> Thing:
    """Depth noise pushes the outermost points outwards, so a box round all of them is a few millimetres too large."""
    if thing.kind in POINTED:
        return thing
    local = turned(thing.points[:, :2] - thing.xy, -thing.yaw)
    if thing.kind in ROUND:
        slack = np.clip(thing.size[0] - 2 * np.quantile(np.linalg.norm(local, axis=1), 0.97), 0, NOISE)
        return replace(thing, size=(thing.size[0] - float(slack), thing.size[1] - float(slack), thing.size[2]))
    half = np.array(thing.size[:2]) / 2
    low, high = np.clip(half + np.quantile(local, [0.025, 0.975], axis=0) * [[1], [-1]], 0, NOISE / 2)
    x, y = (thing.xy + turned((low - high) / 2, thing.yaw)).tolist()
    length, width = np.maximum(2 * half - low - high, 1e-3).tolist()
    return replace(thing, position=(x, y, thing.position[2]), size=(length, width, thing.size[2]))


def _rectangle(flat: np.ndarray, lengthwise: bool) -> tuple[np.ndarray, np.ndarray, float]:
    """The tightest rectangle, or the narrowest; its longer side first."""
    angles = np.radians(np.arange(-90, 90, 1.0))
    axes = np.stack([np.cos(angles), np.sin(angles)])
    along = cv2.convexHull(flat)[:, 0] @ axes
    spans, middles = np.ptp(along, axis=0), (along.max(axis=0) + along.min(axis=0)) / 2
    across = np.roll(spans, -90)
    best = int(np.argmin(across - spans if lengthwise else spans * across + (spans < across)))
    pair = [best, (best + 90) % 180]
    return axes[:, pair] @ middles[pair], spans[pair], float(np.degrees(angles[best]))
