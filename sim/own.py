"""Turns a user's own mesh or URDF into a body in the physics world."""

import colorsys
from pathlib import Path

import numpy as np

from . import urdf
from .assets.cache import converted
from .assets.conversion import HULLS
from .bodies import AWAY, Body, Part
from .engine import Client, bullet
from .kinds import RGB
from .scene import Item

ROLLING, MAX_ROLLING = 0.03, 0.001  # the rolling friction of a round thing: a share of its radius, and at most


LIGHTEST = 0.02  # kilograms, unless the scene gives a mass: Bullet lets a lighter body sink into closing fingers


def create(client: Client, item: Item, stem: Path, drawn: bool = True) -> Body:
    """Load it away from the table, from a URDF written at `stem`. If not `drawn`, its textured meshes are left out."""
    asset = converted(item)
    mass = item.mass or asset.mass and max(asset.mass, LIGHTEST)
    rgbs = [RGB[item.color] if item.color else rgb for rgb in asset.rgbs] if drawn else []
    visuals = [urdf.visual(asset.visual(index), np.array(rgb)) for index, rgb in enumerate(rgbs)]
    inertia = mass * (asset.skin[:, :3] - asset.centre).var(axis=0) + mass * urdf.MARGIN**2
    inertial = urdf.inertial(asset.centre, mass, inertia.sum() - inertia)
    link = f'<link name="body">{inertial}{"".join(visuals)}{urdf.collision(asset.folder / HULLS)}</link>'
    stem.with_suffix(".urdf").write_text(f'<robot name="thing">{link}</robot>', encoding="utf-8")
    flags = bullet.URDF_ENABLE_SLEEPING | bullet.URDF_USE_INERTIA_FROM_FILE
    body = client.loadURDF(str(stem.with_suffix(".urdf")), AWAY, useMaximalCoordinates=True, flags=flags)
    rolling = min(ROLLING * asset.rolling_radius, MAX_ROLLING)
    client.changeDynamics(body, -1, lateralFriction=item.friction, rollingFriction=rolling, spinningFriction=rolling)
    part = Part(body, asset.points - asset.centre, asset.skin[:, :3] - asset.centre, asset.centre)
    color = item.color or min(RGB, key=lambda name: np.linalg.norm(_hue_cone(RGB[name]) - _hue_cone(asset.mean_rgb)))
    return Body(item.kind or "thing", color, (part,), mass, centre=asset.centre, asset=asset)


def _hue_cone(rgb: tuple[float, ...] | np.ndarray) -> np.ndarray:
    """A colour as a point, such that hue counts for more than brightness."""
    hue, saturation, value = colorsys.rgb_to_hsv(*rgb)
    chroma = saturation * min(3 * value, 1)
    return np.array([chroma * np.cos(2 * np.pi * hue), chroma * np.sin(2 * np.pi * hue), 0.6 * value])
