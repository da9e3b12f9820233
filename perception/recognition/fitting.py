"""Fits an upright box to the points seen on a thing."""

from dataclasses import replace

import cv2
import numpy as np
from scipy.spatial import KDTree

from ...world.drawers import PANEL
from ...world.objects import UNRECOGNISED, Form, Object
from ...world.relations import turned
from ..cameras.foreground import LOWEST

MAX_POINTS = 900  # that a thing keeps
NOISE = 0.004  # the most metres by which depth noise widens a box
STRAY = 0.09  # pieces further than this from the middle of a handful are left out of its box


def fit_noisy(points: np.ndarray, form: Form, noisy: bool) -> Object:
    """As `fit`, for a camera's points (n, 3): less what depth noise adds, and more so if the camera is `noisy`."""
    if (form.hollow or form.loose) and (high := points[:, 2] > LOWEST).sum() > 10:
        points = points[high]  # a floor's many points would crowd out the rim's
    if noisy and not (form.hollow or form.sparse):
        points = without_outliers(points)
    thing = without_noise_margin(refit_from_sides(fit(points, form)))
    return refit_to_rim(thing, points) if noisy else thing


def fit(points: np.ndarray, form: Form, thing_id: int = -1, kind: str = UNRECOGNISED, color: str = "") -> Object:
    """The upright box round exact points (n, 3), fitted in the way that suits the form."""
    top = float(np.quantile(points[:, 2], 0.99))
    bottom = min(float(points[:, 2].min()), top - 0.002)
    flat = points[:, :2].astype(np.float32)
    opening = 0.0
    if form.handles:
        up = (points[:, 2] - bottom) / (top - bottom)
        rim, wall = flat[points[:, 2] > top - 0.008], flat[(up > 0.92) | (np.abs(up - 0.3) < 0.18)]
        centre, radius = cv2.minEnclosingCircle(rim) if form.handles == 1 else _fit_circle(wall)
        farthest = flat[np.argmax(np.linalg.norm(flat - centre, axis=1))] - centre
        sides, yaw = (2 * radius, 2 * radius), np.degrees(np.arctan2(farthest[1], farthest[0]))
    elif form.round:
        centre, radius = cv2.minEnclosingCircle(flat)
        sides, yaw = (2 * radius, 2 * radius), 0.0
    elif form.slides:
        centre, sides, yaw, opening = _fit_drawer(points, top)
    elif form.slender:
        centre, sides, yaw = _fit_tool(flat)
    elif form.loose:
        away = np.linalg.norm(flat - np.median(flat, axis=0), axis=1)
        centre, sides, yaw = _fit_rectangle(flat[np.linalg.norm(flat - flat[away.argmin()], axis=1) < STRAY], False)
    else:
        centre, sides, yaw = _fit_rectangle(flat, lengthwise=not (form.flat_top or form.hollow))
    sides = np.maximum(sides, 1e-3)
    position = (float(centre[0]), float(centre[1]), (top + bottom) / 2)
    kept = points[np.linspace(0, len(points) - 1, min(len(points), MAX_POINTS)).astype(int)]
    size = (float(sides[0]), float(sides[1]), top - bottom)
    thing = Object(thing_id, kind, color, position, size, float(yaw), points=kept, opening=opening, form=form)
    return replace(thing, tipped=True) if _may_tip(form) and _is_roofed(thing, points) else thing


def _may_tip(form: Form) -> bool:
    """Whether it can be seen to have tipped. A vessel that is made for a lid may come in one blob with it."""
    return form.hollow and not form.slides and form.handles < 2


def without_outliers(points: np.ndarray) -> np.ndarray:
    """The points without the few isolated ones that a noisy camera leaves at a solid's edges."""
    nearest = KDTree(points, balanced_tree=False, compact_nodes=False).query(points, 8)[0]
    spacing = np.max(nearest, axis=1)
    return points[spacing <= 2.2 * np.median(spacing)]


def refit_from_sides(thing: Object) -> Object:
    """Refit a box of which only sides were seen. Two sides make an L, round which a slanting box is as tight."""
    flat = thing.points[:, :2]
    if thing.form.round or not thing.form.flat_top or shows_top(thing):
        return thing
    views = np.array([turned(flat, -yaw) for yaw in range(90)])
    low, high = views.min(axis=1, keepdims=True), views.max(axis=1, keepdims=True)
    yaw = int(np.minimum(views - low, high - views).min(axis=2).mean(axis=1).argmin())
    x, y = turned((low + high)[yaw, 0] / 2, yaw).tolist()
    along, across = np.maximum((high - low)[yaw, 0], 1e-3).tolist()
    size = (max(along, across), min(along, across), thing.size[2])
    return replace(thing, position=(x, y, thing.position[2]), size=size, yaw=yaw - 90.0 * (across > along))


def shows_top(thing: Object) -> bool:
    """Whether its top face is among its points, and not only its sides."""
    return bool((thing.points[:, 2] > thing.top - 0.003).mean() > 0.22)


def without_noise_margin(thing: Object) -> Object:
    """Shrinks the box by the few millimetres that depth noise adds to the outermost points."""
    if thing.form.slides or not (thing.form.round or thing.form.flat_top or thing.hollow):
        return thing
    local = turned(thing.points[:, :2] - thing.xy, -thing.yaw)
    if thing.form.round:
        slack = np.clip(thing.size[0] - 2 * np.quantile(np.linalg.norm(local, axis=1), 0.97), 0, NOISE)
        return replace(thing, size=(thing.size[0] - float(slack), thing.size[1] - float(slack), thing.size[2]))
    half = np.array(thing.size[:2]) / 2
    low, high = np.clip(half + np.quantile(local, [0.025, 0.975], axis=0) * [[1], [-1]], 0, NOISE / 2)
    x, y = (thing.xy + turned((low - high) / 2, thing.yaw)).tolist()
    length, width = np.maximum(2 * half - low - high, 1e-3).tolist()
    return replace(thing, position=(x, y, thing.position[2]), size=(length, width, thing.size[2]))


def refit_to_rim(thing: Object, points: np.ndarray) -> Object:
    """Refit a round vessel to the whole of its rim, for a camera whose outermost points cannot be trusted."""
    rim = points[points[:, 2] > thing.top - 0.006, :2].astype(np.float32)
    if not (thing.form.round and _may_tip(thing.form)) or thing.tipped or len(rim) < 60:
        return thing
    centre, radius = _fit_circle(rim)
    if abs(2 * radius - thing.size[0]) > 3 * NOISE:  # too little of the rim shows
        return thing
    x, y = centre.tolist()
    return replace(thing, position=(x, y, thing.position[2]), size=(2 * radius, 2 * radius, thing.size[2]))


def _is_roofed(vessel: Object, points: np.ndarray) -> bool:
    """Whether its own wall or floor lies over most of its middle, where an upright vessel has its mouth."""
    high = points[points[:, 2] > vessel.top - 0.3 * vessel.size[2], :2]
    cells = np.floor(turned(high - vessel.xy, -vessel.yaw) / vessel.size[:2] * 10)
    middle = cells[((cells >= -2) & (cells < 2)).all(axis=1)]
    return len(np.unique(middle @ (4, 1))) >= 14


def _fit_circle(flat: np.ndarray) -> tuple[np.ndarray, float]:
    """The centre and radius of the least-squares circle through points (n, 2), which may cover only an arc."""
    middle, reach = cv2.minEnclosingCircle(flat)
    centre, radius = np.array(middle), reach
    for _ in range(2):  # the second time without the points that lie off it
        centre = np.linalg.lstsq(np.c_[2 * flat, np.ones(len(flat))], (flat**2).sum(axis=1))[0][:2]
        radii = np.linalg.norm(flat - centre, axis=1)
        errors, radius = np.abs(radii - np.median(radii)), float(np.quantile(radii, 0.85))
        flat = flat[errors <= np.quantile(errors, 0.9)]
    return (centre, radius) if radius < 2 * reach else (np.array(middle), reach)


def _fit_tool(flat: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
    """A tool's centre, sides and yaw: along the line on which most of it lies, pointing to its wider end."""
    cells = np.unique(np.rint(flat / 0.002), axis=0) * 0.002

    def lined_up(yaw: float) -> float:
        along, across = turned(cells, -yaw).T
        counts = np.bincount(((across - across.min()) / 0.002).astype(int))
        return float((np.convolve(counts, (1, 2, 1)) ** 3.0).sum() * np.ptp(along))

    yaw = max(np.arange(-90, 90, 1.5).tolist(), key=lined_up)
    local = turned(cells, -yaw)
    low, high = local.min(axis=0), local.max(axis=0)
    back, front = (np.ptp(local[np.abs(local[:, 0] - end[0]) < 0.045, 1]) for end in (low, high))
    return turned((low + high) / 2, yaw), high - low, yaw if front > back else yaw - np.copysign(180, yaw)


def _fit_drawer(points: np.ndarray, top: float) -> tuple[np.ndarray, np.ndarray, float, float]:
    """A drawer's centre and sides without its handle, the yaw that it faces, and how many metres it is out."""
    square = _fit_rectangle(points[:, :2].astype(np.float32), False)[2]

    def facing(yaw: float) -> float:
        """A handle is narrower than what it is on. Where none is seen, a drawer is taken to face the user."""
        along, across = turned(points[:, :2], -yaw).T
        narrow = np.ptp(across[along > along.max() - 0.02]) < 0.7 * np.ptp(across)
        return narrow * (1 + (points[along > along.max() - 0.02, 2].min() > top / 2)) - np.sin(np.radians(yaw)) / 4

    yaw = max(((square + turn + 180) % 360 - 180 for turn in (0, 90, 180, 270)), key=facing)
    along, across = turned(points[:, :2], -yaw).T
    left, right = np.quantile(across, [0.004, 0.996])
    clear_of_handle = np.abs(across - (left + right) / 2) >= min(0.06, 0.44 * (right - left))
    back, front = np.quantile(along, 0.004), np.quantile(along[clear_of_handle], 0.995)
    # Going back from the front at the height of the roof, the gap that follows the front's own top is the opening.
    behind = front - PANEL - along[(points[:, 2] > top - 0.004) & (along < front - PANEL)]
    counts = np.bincount((behind / 0.002).astype(int), minlength=4)
    roofed = np.r_[counts > np.quantile(counts, 0.8) * 0.25, True]
    first = int(roofed[:4].argmin())
    out = 0.0 if roofed[first] else 0.002 * (first + int(roofed[first:].argmax()))
    centre = turned(np.array([back + front, left + right]) / 2, yaw)
    return centre, np.array([front - back, right - left]), yaw, float(out) if out > 0.005 else 0.0


def _fit_rectangle(flat: np.ndarray, lengthwise: bool) -> tuple[np.ndarray, np.ndarray, float]:
    """The centre, sides (longer first) and yaw of the least rectangle, or if `lengthwise` the most elongated."""
    angles = np.radians(np.arange(-90, 90, 1.0))
    axes = np.stack([np.cos(angles), np.sin(angles)])
    along = cv2.convexHull(flat)[:, 0] @ axes
    spans, middles = np.ptp(along, axis=0), (along.max(axis=0) + along.min(axis=0)) / 2
    across = np.roll(spans, -90)
    best = int(np.argmin(across - spans if lengthwise else spans * across + (spans < across)))
    pair = [best, (best + 90) % 180]
    return axes[:, pair] @ middles[pair], spans[pair], float(np.degrees(angles[best]))
