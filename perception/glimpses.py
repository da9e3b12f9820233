"""A view as the embedded model takes it in: the whole thing, then a close glimpse of whatever stands out on it."""

import cv2
import numpy as np

from .facts import View
from .predicates import VIEWS
from .relations import outside
from .sight import floor_of

SIDE = 48  # pixels
SPAN = 0.064  # metres across a close glimpse
MOST = 6  # glimpses of one view, the whole among them

_RADII = np.linalg.norm(np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2, axis=0).ravel()
_RINGS = [np.flatnonzero((low <= _RADII) & (_RADII < high)) for low, high in ((0, 5), (5, 10), (10, 16), (16, 24))]


def glimpses(view: View) -> tuple[np.ndarray, np.ndarray]:
    """Crops (n, SIDE, SIDE, 3) in contrast to the thing's own colour, and measurements (n, m) of each."""
    thing, frame = view.thing, view.frame
    height = np.where(view.own, frame.points[..., 2] - floor_of(thing), 0)
    on_cabinet = (thing.kind == "drawer") & (np.abs(frame.points[..., 2] - thing.top) < 0.003)
    inland = outside(thing, frame.points[..., :2]) < (-0.014 if thing.hollow else -0.002)
    face = view.own & inland & ((np.abs(height) < 0.0035) | on_cabinet if thing.hollow else height > -0.025)
    heaped = view.contents | view.own & (frame.points[..., 2] > thing.top + 0.004)
    body = next(mask for mask in (face & (face.sum() > 30), view.own & ~view.contents, view.own) if mask.any())
    shade = np.log(frame.color.astype(np.float32) + 10)
    usual = np.median(shade[body], axis=0)
    contrast = np.tanh(1.5 * (shade - usual)) * view.own[..., None]
    layers = np.dstack([contrast, height / 0.03, view.own, view.contents]).astype(np.float32)

    ray = frame.world_from_camera[:3, 3] - thing.position
    span = SPAN * frame.intrinsics[0, 0] / float(np.median(frame.depth[view.own]))
    left, top, width, tall = cv2.boundingRect(view.own.view(np.uint8))
    squares = [((left + width / 2, top + tall / 2), 1.05 * max(width, tall))]
    salience = np.maximum(heaped, 3 * (np.abs(contrast).max(axis=2) - 0.15).clip(0, 0.3) * face).astype(np.float32)
    squares += [(centre, span) for centre in _peaks(salience, span)]

    cuts = [_cut(layers, centre, side) for centre, side in squares]
    whole = [*np.log(thing.size), thing.hollow, ray[2] / np.linalg.norm(ray), *(view.shares[need] for need in VIEWS)]
    whole += [*usual, np.log(span), np.log1p(view.contents.sum() / span**2 * 50)]
    measured = [np.r_[index == 0, whole, _measured(cut)] for index, cut in enumerate(cuts)]
    return (127.5 + 127 * np.array(cuts)[..., :3]).astype(np.uint8), np.array(measured, np.float32)


def _peaks(salience: np.ndarray, span: float) -> list[tuple[float, float]]:
    """The pixels (u, v) round which most stands out, each well away from the last."""
    peaks = []
    while len(peaks) < MOST - 1:
        _, strength, _, (u, v) = cv2.minMaxLoc(cv2.GaussianBlur(salience, (0, 0), span / 9))
        if strength < 0.08:
            break
        peaks.append((u + 0.5, v + 0.5))
        cv2.circle(salience, (u, v), round(0.45 * span), (0,), -1)
    return peaks


def _cut(layers: np.ndarray, centre: tuple[float, float], side: float) -> np.ndarray:
    scale = SIDE / side
    if scale < 0.7:
        layers = cv2.GaussianBlur(layers, (0, 0), 0.4 / scale)
    warp = np.column_stack([scale * np.eye(2), SIDE / 2 - 0.5 - scale * (np.array(centre) - 0.5)])
    return np.dstack([cv2.warpAffine(layers[..., at : at + 3].copy(), warp, (SIDE, SIDE)) for at in (0, 3)])


def _measured(cut: np.ndarray) -> np.ndarray:
    """What depth and contrast come to, in terms that do not change as the glimpse turns."""
    red, green, blue, height, own, contents = np.moveaxis(cut, 2, 0)
    light = (red + green + blue) / 3
    slopes = [np.minimum(np.hypot(*np.gradient(layer)), 0.25) * own for layer in (light, height)]
    maps = np.array([light, red - blue, green - light, height, own, contents, *slopes]).reshape(8, -1)
    rings = [
        [part.mean(axis=1), part.std(axis=1), part.min(axis=1), part.max(axis=1)]
        for part in (maps[:, ring] for ring in _RINGS)
    ]
    raised = 0.03 * height.ravel()[(contents.ravel() > 0.9) & (_RADII < 20)]
    peak = np.quantile(raised, 0.9) if len(raised) else 0.0
    heights = np.histogram(raised, [0, 0.006, 0.01, 0.014, 0.018, 0.023, 0.028, 0.034, 0.044, 0.06, 1])[0]
    below_peak = np.histogram(peak - raised, [-1, 0, 0.0015, 0.003, 0.006, 0.012, 1])[0]
    return np.r_[np.ravel(rings), np.sqrt(heights), np.sqrt(below_peak), peak]
