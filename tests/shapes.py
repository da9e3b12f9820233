"""Small meshes for tests to save as users' files."""

import numpy as np
import trimesh
from PIL import Image


def box(*extents, at=(0, 0, 0)):
    return trimesh.creation.box(extents).apply_translation(at)


def tee():
    """Like a hammer: 16 cm along x, with a head 10 cm across at +x."""
    return box(0.14, 0.02, 0.02) + box(0.02, 0.1, 0.02, at=(0.08, 0, 0))


def dish():
    """10 cm across and 4 high."""
    return trimesh.creation.revolve(
        [(0, 0), (0.04, 0), (0.05, 0.04), (0.046, 0.04), (0.037, 0.004), (0, 0.004)], sections=16
    )


def two_tone(mesh, texture):
    """Red where x < 0 and blue elsewhere, by a texture or by vertex colours."""
    x, y, _ = ((mesh.vertices - mesh.bounds[0]) / mesh.extents).T
    if texture:
        image = Image.fromarray(np.array([[(255, 0, 0)] * 8 + [(0, 0, 255)] * 8] * 16, np.uint8))
        mesh.visual = trimesh.visual.TextureVisuals(np.c_[x, y] * 0.9 + 0.05, image=image)
    else:
        mesh.visual.vertex_colors = np.where(x[:, None] < 0.5, (255, 0, 0, 255), (0, 0, 255, 255))
    return mesh
