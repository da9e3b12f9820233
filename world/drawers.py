"""The parts of a drawer. Its box is the cabinet with the tray as far out as it is; its handle stands beyond that."""

from dataclasses import replace

import numpy as np

from .objects import BOX, Form, Object

PANEL = 0.006  # the thickness of its front
STOP = 0.017  # how much of a cabinet's depth the tray cannot travel
BAR = 0.01  # the thickness of its handle
HANDLE = 0.05  # the furthest that a handle stands out


def ahead(drawer: Object) -> np.ndarray:
    """The direction in which it opens."""
    return np.array([np.cos(np.radians(drawer.yaw)), np.sin(np.radians(drawer.yaw))])


def travel(drawer: Object) -> float:
    """How far it can be pulled out in all."""
    return drawer.size[0] - drawer.opening - STOP


def cabinet(drawer: Object) -> Object:
    """The fixed part, as a solid."""
    return _stretch(drawer, BOX, -drawer.size[0], -drawer.opening - PANEL)


def tray(drawer: Object) -> Object:
    """The sliding part, where things lie, whether it is in or out."""
    return _stretch(drawer, Form(hollow=True), -travel(drawer) - PANEL, -PANEL, -0.014)


def mouth(drawer: Object) -> Object:
    """As much of the tray as is out of the cabinet."""
    return _stretch(drawer, Form(hollow=True), -max(drawer.opening, 0.001) - PANEL, 0, -0.014)


def runway(drawer: Object, beyond: float = 0.0) -> Object:
    """The table that its front passes over on the way out, and `beyond` more."""
    return _stretch(drawer, BOX, 0, max(travel(drawer) - drawer.opening, 0.001) + beyond, 0.006)


def handle(drawer: Object) -> np.ndarray:
    """The middle of its handle's bar, (x, y, z): from the points seen beyond its front, or else where that is usual."""
    out = (drawer.points[:, :2] - drawer.xy) @ ahead(drawer) - drawer.size[0] / 2
    reach, top = HANDLE - 0.006, drawer.top - 0.008
    if (seen := out > 0.02).sum() >= 10:
        reach, top = np.quantile(out[seen], 0.9), np.quantile(drawer.points[seen, 2], 0.9)
    return np.r_[drawer.xy + ahead(drawer) * (drawer.size[0] / 2 + reach - BAR / 2), top - BAR / 2]


def slid(drawer: Object, opening: float) -> Object:
    """With its tray that far out. Of its points, those that would be in the cabinet are dropped."""
    way, shift = ahead(drawer), opening - drawer.opening
    along = (drawer.points[:, :2] - drawer.xy) @ way - (drawer.size[0] / 2 - drawer.opening - PANEL)
    points = (drawer.points + np.outer(along > 0, np.r_[way * shift, 0]))[(along <= 0) | (along + shift > 0)]
    x, y = (drawer.xy + way * shift / 2).tolist()
    size = (drawer.size[0] + shift, *drawer.size[1:])
    return replace(drawer, position=(x, y, drawer.position[2]), size=size, opening=opening, points=points)


def _stretch(drawer: Object, form: Form, start: float, end: float, wider: float = 0.0) -> Object:
    """A box between two distances ahead of the drawer's front."""
    x, y = (drawer.xy + ahead(drawer) * (drawer.size[0] + start + end) / 2).tolist()
    size = (end - start, drawer.size[1] + wider, drawer.size[2])
    return Object(drawer.id, drawer.kind, drawer.color, (x, y, drawer.position[2]), size, drawer.yaw, form=form)
