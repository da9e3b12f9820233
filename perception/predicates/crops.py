"""The embedded judge's input for one view: a crop of the whole thing, and close-ups of what stands out on it."""

import cv2
import numpy as np

from ...world import drawers
from ...world.facts import View
from ...world.objects import Object
from ...world.predicates import VIEWS
from ...world.relations import outside
from .visibility import floor_of

SIDE = 48  # pixels
SPAN = 0.064  # metres across a close-up
MAX_CROPS = 6  # crops of one view, the whole among them
LEVEL = 0.0035  # metres; points this near a surface lie on it

_RADII = np.linalg.norm(np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2, axis=0).ravel()
_RING_SIZES = np.histogram(_RADII, [0, 5, 10, 16, 24])[0]
_RING_STARTS = np.cumsum(_RING_SIZES) - _RING_SIZES
_OUTWARDS = np.argsort(_RADII, kind="stable")[: _RING_SIZES.sum()]
SALIENT = 0.28  # the contrast with the thing's own colour from which a pixel stands out
HEIGHT_UNIT = 0.03  # metres that are 1 in a crop's layer of heights


def crops_of(view: View) -> tuple[np.ndarray, np.ndarray]:
    """Crops (n, SIDE, SIDE, 3) in contrast to the thing's own colour, and measurements (n, m) of each."""
    thing, frame, faces = view.thing, view.frame, [face for face in _faces(view) if face.sum() > 30]
    color, z = frame.color.astype(np.float32), frame.points[..., 2]
    usuals = [np.median(color[face], axis=0) for face in faces or [view.own]]
    contrasts = [np.tanh(2 * (color - usual) / (usual.max() + 40)) * view.own[..., None] for usual in usuals]
    unlike = np.zeros_like(view.own)
    for face, contrast in zip(faces, contrasts, strict=False):
        unlike[face] = np.abs(contrast[face]).max(axis=1) > SALIENT
    height = (z - floor_of(thing)) * view.own
    layers = np.dstack([contrasts[0], height / HEIGHT_UNIT, view.own, view.contents]).astype(np.float32)

    span = SPAN * frame.intrinsics[0, 0] / float(np.median(frame.depth[view.own]))
    left, top, width, tall = cv2.boundingRect(view.own.view(np.uint8))
    salient = unlike | view.contents | view.own & (z > thing.top + LEVEL) & (not view.lidded)
    squares = [((left + width / 2, top + tall / 2), 1.05 * max(width, tall))]
    squares += [(centre, span) for centre in _peaks(salient, span)]

    ray = frame.world_from_camera[:3, 3] - thing.position
    whole = [*np.log(thing.size), thing.hollow, ray[2] / np.linalg.norm(ray), *(view.shares[need] for need in VIEWS)]
    whole += [*usuals[0] / 255, np.log(span), np.log1p(view.contents.sum() / span**2 * 50)]
    cuts = [_crop(layers, *square) for square in squares]
    measured = [
        np.r_[
            index == 0, whole, _ring_features(cut), _height_features(cut), _stain_features(color, unlike, *square, span)
        ]
        for index, (cut, square) in enumerate(zip(cuts, squares, strict=True))
    ]
    return (127.5 + 127 * np.array(cuts)[..., :3]).astype(np.uint8), np.array(measured, np.float32)


def _faces(view: View) -> list[np.ndarray]:
    """The pixels of a vessel's floor, or of a top, flat or domed. A drawer has both."""
    thing, points = view.thing, view.frame.points

    def level(box: Object, height: float, inset: float, slack: float = LEVEL) -> np.ndarray:
        return view.own & (outside(box, points[..., :2]) < -inset) & (np.abs(points[..., 2] - height) < slack)

    if thing.form.slides:
        return [level(drawers.cabinet(thing), thing.top, 0.006), level(drawers.tray(thing), floor_of(thing), 0.012)]
    if thing.hollow:
        return [level(thing, floor_of(thing), 0.013)]
    top = level(thing, thing.top, 0.001)
    return [top if top.sum() > 0.25 * view.own.sum() else level(thing, thing.top, 0.001, 0.032)]


def _peaks(salient: np.ndarray, span: float) -> list[tuple[float, float]]:
    """The pixels (u, v) round which most stands out, each well away from the others."""
    peaks, left = [], salient.astype(np.float32)
    while len(peaks) < MAX_CROPS - 1:
        _, strength, _, (u, v) = cv2.minMaxLoc(cv2.GaussianBlur(left, (0, 0), span / 8))
        if strength < 0.07:
            break
        peaks.append((u + 0.5, v + 0.5))
        cv2.circle(left, (u, v), round(0.45 * span), (0,), -1)
    return peaks


def _crop(layers: np.ndarray, centre: tuple[float, float], side: float) -> np.ndarray:
    """The square of `side` pixels round `centre`, resampled to (SIDE, SIDE, 6)."""
    scale = SIDE / side
    if scale < 0.7:
        layers = cv2.GaussianBlur(layers, (0, 0), 0.4 / scale)
    warp = np.column_stack([scale * np.eye(2), SIDE / 2 - 0.5 - scale * (np.array(centre) - 0.5)])
    return np.dstack([cv2.warpAffine(layers[..., at : at + 3].copy(), warp, (SIDE, SIDE)) for at in (0, 3)])


def _ring_features(cut: np.ndarray) -> np.ndarray:
    """Contrast, height and their slopes in rings about the middle, which do not change as the crop turns."""
    red, green, blue, height, own, contents = np.moveaxis(cut, 2, 0)
    light = (red + green + blue) / 3
    slopes = [np.minimum(np.hypot(*np.gradient(layer)), 0.25) * own for layer in (light, height)]
    maps = np.array([light, red - blue, green - light, height, own, contents, *slopes]).reshape(8, -1)[:, _OUTWARDS]
    sums, lows, highs = (each.reduceat(maps, _RING_STARTS, axis=1) for each in (np.add, np.minimum, np.maximum))
    return np.ravel([sums / _RING_SIZES, lows, highs])


def _height_features(cut: np.ndarray) -> np.ndarray:
    """How high the contents at the middle stand, and how flat their top is."""
    raised = HEIGHT_UNIT * cut[..., 3].ravel()[(cut[..., 5].ravel() > 0.9) & (_RADII < 14)]
    peak = np.sort(raised)[int(0.9 * len(raised))] if len(raised) else 0.0
    heights = np.histogram(raised, [0, 0.006, 0.01, 0.013, 0.016, 0.021, 0.027, 0.033, 0.043, 0.06, 1])[0]
    below_peak = np.histogram(peak - raised, [-1, 0, 0.0015, 0.003, 0.006, 0.012, 1])[0]
    return np.r_[np.sqrt(heights), np.sqrt(below_peak), peak]


def _stain_features(
    color: np.ndarray, unlike: np.ndarray, centre: tuple[float, float], side: float, span: float
) -> np.ndarray:
    """The shape of what differs in colour from the face: of all of it, and of its two commonest colours."""
    v, u = np.nonzero(unlike)
    near = np.hypot(u - centre[0], v - centre[1]) < 0.55 * side
    pixels, colors = np.column_stack([u, v])[near], color[v[near], u[near]]
    forms = [_shape_features(pixels, colors, span)]
    for _ in range(2):
        close = np.abs(colors[:: len(colors) // 24 + 1, None] - colors).max(axis=2) < 9
        same = close[close.sum(axis=1).argmax()] if len(colors) else np.zeros(0, bool)
        forms.append(_shape_features(pixels[same], colors[same], span))
        pixels, colors = pixels[~same], colors[~same]
    return np.r_[np.concatenate(forms), np.sqrt(len(pixels)) / span]


def _shape_features(pixels: np.ndarray, colors: np.ndarray, span: float) -> np.ndarray:
    """A patch's size, pieces, solidity, spread, symmetry about its middle, and colour."""
    if len(pixels) < 5:
        return np.zeros(12)
    pixels = pixels - pixels.min(axis=0)
    mask = np.zeros(pixels.max(axis=0)[::-1] + 1, np.uint8)
    mask[pixels[:, 1], pixels[:, 0]] = 1
    areas = cv2.connectedComponentsWithStats(mask)[2][1:, cv2.CC_STAT_AREA]
    hull = cv2.fillConvexPoly(np.zeros_like(mask), cv2.convexHull(pixels.astype(np.int32)), (1,)).sum()
    middle = pixels.mean(axis=0)
    flipped = cv2.warpAffine(mask.astype(np.float32), np.column_stack([-np.eye(2), 2 * middle]), mask.shape[::-1])
    narrow, wide = np.sqrt(np.linalg.eigvalsh((pixels - middle).T @ (pixels - middle) / len(pixels)) + 0.1)
    shape = [min((areas > 3).sum(), 4), areas.max() / len(pixels), len(pixels) / hull, narrow / wide, wide / span]
    tone = [*colors.mean(axis=0) / 255, np.log1p(colors.std(axis=0).sum())]
    return np.array([1, np.sqrt(len(pixels)) / span, *shape, flipped[mask > 0].mean(), *tone])
