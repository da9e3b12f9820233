"""Joins the pieces of an object that a nearer one cuts in two. One view needs this; a second sees round the cut."""

from collections.abc import Sequence

import numpy as np

from ...world.frame import Frame
from ..arrays import subsample
from ..chroma import in_palette, palette_of
from ..occupancy import DEPTH_SLACK
from .blobs import SMALLEST, Blob

ON_FACE = 0.004  # metres from a plane
FACE = 0.3  # the least share of each piece that their common face takes up
HIDDEN = (0.015, 0.2)  # metres; the least and the most of that face that may be hidden
_SAMPLE, _TRIES, _STEPS = 400, 200, 80  # points of a blob; RANSAC's hypotheses; probes across the gap


def join_occluded(blobs: Sequence[Blob], frame: Frame) -> list[Blob]:
    """Joins blobs that share colours and a flat face, where the part of that face between them is occluded."""
    wholes: list[Blob] = []
    for blob in sorted(blobs, key=len, reverse=True):
        if host := next((whole for whole in wholes if len(blob) >= SMALLEST and _continues(blob, whole, frame)), None):
            wholes[wholes.index(host)] = Blob.union([host, blob])
        else:
            wholes.append(blob)
    return wholes


def _continues(piece: Blob, whole: Blob, frame: Frame) -> bool:
    if piece.gap(whole) > HIDDEN[1] or not (faces := _common_face(piece, whole)):
        return False
    start, end = (face.mean(axis=0) for face in faces)
    pixels, depths, _ = frame.sight(np.linspace(start, end, _STEPS))
    seen = frame.depth.flat[pixels]
    nearer = (depths - seen)[seen > 0]
    hidden = np.linalg.norm(end - start) * (nearer > DEPTH_SLACK).sum() / _STEPS
    if not HIDDEN[0] < hidden < HIDDEN[1] or (nearer < -DEPTH_SLACK).any():
        return False
    return bool(in_palette(palette_of(whole.chromas), subsample(piece.chromas, _SAMPLE)).mean() > 0.5)


def _common_face(*blobs: Blob) -> list[np.ndarray] | None:
    """Each blob's points on the second's dominant plane, found by RANSAC. None if either has too few on it."""
    rng = np.random.default_rng(0)
    samples = [rng.choice(blob.points, _SAMPLE) for blob in blobs]
    a, b, c = rng.choice(samples[1], (3, _TRIES))
    normals = np.cross(b - a, c - a)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12
    on = np.abs(samples[1] @ normals.T - (a * normals).sum(axis=1)) < ON_FACE
    face = samples[1][on[:, (on.mean(axis=0) * normals.any(axis=1)).argmax()]]
    normal = np.linalg.eigh(np.cov(face.T))[1][:, 0]
    faces = [points[np.abs((points - face.mean(axis=0)) @ normal) < ON_FACE] for points in samples]
    return faces if min(map(len, faces)) > FACE * _SAMPLE else None
