"""Reads a mesh file, with its materials and textures."""

import codecs
import io
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import trimesh
from PIL import Image
from trimesh.resolvers import FilePathResolver
from trimesh.visual.color import to_rgba
from trimesh.visual.material import PBRMaterial

from ...errors import BadInput
from ...files import MAX_SHAPE_BYTES

FORMATS = (".obj", ".stl", ".glb", ".gltf", ".ply", ".dae")
UNPAINTED = (0.75, 0.75, 0.75)
WHITE = (1.0, 1.0, 1.0)
MAX_TEXTURE = 1024  # pixels along a side


@dataclass(frozen=True, eq=False)
class Mesh:
    """Triangles of one material."""

    vertices: np.ndarray
    faces: np.ndarray
    rgb: tuple[float, ...] = UNPAINTED
    """From 0 to 1. It multiplies the texture or the vertex colours."""
    uv: np.ndarray | None = None
    texture: Image.Image | None = None
    colors: np.ndarray | None = None
    """Of each vertex, from 0 to 255, shape (n, 3)."""

    def transformed(self, matrix: np.ndarray) -> "Mesh":
        faces = self.faces if np.linalg.det(matrix) > 0 else self.faces[:, ::-1]
        return replace(self, vertices=self.vertices @ matrix[:3, :3].T + matrix[:3, 3], faces=faces)


class Sources:
    """Reads files, and notes each that was asked for, whether it is there or not."""

    def __init__(self) -> None:
        self.paths: list[Path] = []

    def read(self, path: Path) -> bytes:
        self.paths.append(path)
        if not path.is_file():
            raise BadInput(f"there is no file {path}")
        if path.stat().st_size > MAX_SHAPE_BYTES:
            raise BadInput(f"{path} is larger than the limit of {MAX_SHAPE_BYTES // 10**6} MB")
        try:
            return path.read_bytes()
        except OSError as error:
            raise BadInput(f"{path}: {error.strerror}") from None


def read_mesh(path: Path, sources: Sources) -> list[Mesh]:
    """In the file's own axes, and in metres if it states a unit."""
    content, suffix = sources.read(path), path.suffix.lower()
    if suffix not in FORMATS:
        raise BadInput(f"{path} is not a mesh file. These are: {', '.join(FORMATS)}")
    try:
        scene = trimesh.load_scene(io.BytesIO(_unmarked(content)), suffix[1:], _Beside(path, sources), process=False)
        parts: list[Any] = scene.dump()
        meshes = [_mesh(part) for part in parts if isinstance(part, trimesh.Trimesh) and len(part.faces)]
    except Exception as error:  # each of trimesh's parsers fails in its own ways
        raise BadInput(f"{path} cannot be read as {suffix[1:].upper()} ({type(error).__name__}: {error})") from None
    if not meshes:
        raise BadInput(f"{path} has no triangles")
    return meshes


def read_texture(path: Path, sources: Sources) -> Image.Image:
    try:
        return _texture(Image.open(io.BytesIO(sources.read(path))))
    except (OSError, Image.DecompressionBombError):
        raise BadInput(f"{path} is not a picture that can be read") from None


class _Beside(FilePathResolver):
    """Hands trimesh the materials and textures that a mesh names."""

    def __init__(self, mesh: Path, sources: Sources) -> None:
        super().__init__(str(mesh))
        self._folder, self._sources = mesh.parent, sources

    def get(self, name: str) -> bytes:
        given = Path(name.strip().replace("\\", "/"))
        for path in (given, given.name):  # exporters often write a folder that only the author had
            with suppress(BadInput):
                return _unmarked(self._sources.read(self._folder / path))
        raise FileNotFoundError(name)


def _unmarked(content: bytes) -> bytes:
    return content.removeprefix(codecs.BOM_UTF8)


def _mesh(part: Any) -> Mesh:
    metres = trimesh.units.unit_conversion(part.units, "meters") if part.units else 1.0
    mesh, visual = Mesh(np.array(part.vertices) * metres, np.array(part.faces)), part.visual
    if not np.isfinite(mesh.vertices).all() or mesh.faces.min() < 0 or mesh.faces.max() >= len(mesh.vertices):
        raise ValueError("a face has a corner that is missing or is not a number")
    if visual.kind == "vertex":
        return replace(mesh, rgb=WHITE, colors=np.array(visual.vertex_colors[:, :3], float))
    if visual.kind == "face":
        corners, colors = mesh.vertices[mesh.faces].reshape(-1, 3), np.repeat(visual.face_colors[:, :3], 3, axis=0)
        return Mesh(corners, np.arange(len(corners)).reshape(-1, 3), WHITE, colors=colors.astype(float))
    return _with_material(mesh, visual) if visual.kind == "texture" else mesh


def _with_material(mesh: Mesh, visual: Any) -> Mesh:
    material = visual.material
    if isinstance(material, PBRMaterial):
        image, color = material.baseColorTexture, material.baseColorFactor
    else:  # trimesh gives a mesh with no material a gray stand-in, two pixels wide
        image = material.image if material.image and material.image.size != (2, 2) else None
        color = material.diffuse if "kd" in material.kwargs else None
    if visual.uv is not None and np.shape(visual.uv) == (len(mesh.vertices), 2):
        mesh = replace(mesh, uv=np.nan_to_num(np.array(visual.uv, float), posinf=0, neginf=0))
    if image is not None and mesh.uv is not None:
        return replace(mesh, rgb=WHITE, texture=_texture(image))  # exporters leave a gray beside it that nobody chose
    if (colors := visual.vertex_attributes.get("color")) is not None:
        mesh = replace(mesh, rgb=WHITE, colors=to_rgba(colors)[:, :3].astype(float))
    return mesh if color is None else replace(mesh, rgb=tuple((np.array(color[:3]) / 255).tolist()))


def _texture(image: Image.Image) -> Image.Image:
    image = image.convert("RGB")
    image.thumbnail((MAX_TEXTURE, MAX_TEXTURE))
    return image
