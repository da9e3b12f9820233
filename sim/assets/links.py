"""Reads an object's URDF as one rigid body, with every joint at zero."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
import trimesh
from trimesh.transformations import euler_matrix

from ...errors import BadInput
from ...robot.urdf import numbers
from .reading import Mesh, Sources, read_mesh, read_texture


@dataclass(frozen=True)
class Drawing:
    """What a file says of an object, in the file's own frame."""

    visuals: list[Mesh]
    collisions: list[list[Mesh]]
    """The meshes of each collision shape. A mesh file has none."""
    mass: float | None = None
    """0 for one that is fixed in place."""
    centre: np.ndarray | None = None
    """Of mass."""


def read_urdf(path: Path, sources: Sources) -> Drawing:
    try:
        return _Reader(path, sources).drawing()
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise BadInput(f"{path} cannot be read as URDF ({error})") from None


class _Reader:
    def __init__(self, path: Path, sources: Sources) -> None:
        self._path, self._sources = path, sources
        self._robot = ElementTree.fromstring(sources.read(path).lstrip())
        self._materials = {each.get("name"): each for each in self._robot.iter("material") if len(each)}

    def drawing(self) -> Drawing:
        links = list(self._links())
        visuals = [mesh for link, pose in links for each in link.findall("visual") for mesh in self._visual(each, pose)]
        collisions = [self._shape(each, pose) for link, pose in links for each in link.findall("collision")]
        if not (visuals := visuals or [mesh for shape in collisions for mesh in shape]):
            raise ValueError("no link has a shape")
        inertials = [(each, pose) for link, pose in links for each in link.findall("inertial")]
        masses = [float(_values(each, "mass", "value", "0", 1)[0]) for each, _ in inertials]
        if min(masses, default=0) < 0:
            raise ValueError("a mass is negative")
        root = links[0][0]
        if root.get("name") == "world" or (root.find("inertial") is not None and masses[0] == 0):
            return Drawing(visuals, collisions, 0.0)
        if not sum(masses) or all(each.find("origin") is None for each, _ in inertials):
            return Drawing(visuals, collisions, sum(masses) or None)
        centres = [(pose @ _origin(each))[:3, 3] for each, pose in inertials]
        return Drawing(visuals, collisions, sum(masses), np.average(centres, axis=0, weights=masses))

    def _links(self) -> Iterator[tuple[Element, np.ndarray]]:
        """Each with its pose, the root first."""
        links = {link.get("name"): link for link in self._robot.findall("link")}
        joints = {_end(joint, "child"): joint for joint in self._robot.findall("joint")}
        reached = [(name, np.eye(4)) for name in links if name not in joints][:1]
        for name, pose in reached:
            if name not in links:
                raise ValueError(f"a joint names the link {name!r}, which is not there")
            yield links[name], pose
            reached += [(child, pose @ _origin(each)) for child, each in joints.items() if _end(each, "parent") == name]
        if len(reached) < len(links):
            raise ValueError("its links are not joined into one tree")

    def _visual(self, visual: Element, pose: np.ndarray) -> list[Mesh]:
        meshes = self._shape(visual, pose)
        if (material := visual.find("material")) is None:
            return meshes
        material = material if len(material) else self._materials.get(material.get("name"), material)
        if (texture := material.find("texture")) is not None and texture.get("filename"):
            image = read_texture(self._file(texture), self._sources)
            meshes = [m if m.uv is None else replace(m, texture=image, rgb=(1.0, 1.0, 1.0)) for m in meshes]
        if material.find("color") is not None:
            rgb = tuple(_values(material, "color", "rgba", "1 1 1 1", 4)[:3].clip(0, 1).tolist())
            meshes = [replace(mesh, rgb=rgb) for mesh in meshes]
        return meshes

    def _shape(self, element: Element, pose: np.ndarray) -> list[Mesh]:
        geometry, pose = element.find("geometry"), pose @ _origin(element)
        if geometry is None or not len(geometry):
            raise ValueError(f"a <{element.tag}> has no <geometry>")
        tag = geometry[0].tag
        if tag == "mesh":
            scale = np.diag([*_values(geometry, tag, "scale", "1 1 1", 3), 1])
            return [mesh.transformed(pose @ scale) for mesh in read_mesh(self._file(geometry[0]), self._sources)]
        radius, length = (float(_values(geometry, tag, key, "0", 1)[0]) for key in ("radius", "length"))
        match tag:
            case "box":
                made = trimesh.creation.box(_values(geometry, tag, "size", "", 3))
            case "sphere" if radius > 0:
                made = trimesh.creation.icosphere(3, radius)
            case "cylinder" if radius > 0 and length > 0:
                made = trimesh.creation.cylinder(radius, length)
            case "capsule" if radius > 0:
                made = trimesh.creation.capsule(length, radius)
            case _:
                raise ValueError(f"<{tag}> is not a mesh, or a box, sphere, cylinder or capsule with its size")
        return [Mesh(np.array(made.vertices), np.array(made.faces)).transformed(pose)]

    def _file(self, element: Element) -> Path:
        """A `package://` is sought in the URDF's folder and each above it, with the package's name and without."""
        name, folder = element.get("filename", ""), self._path.absolute().parent
        if not name.startswith("package://"):
            return folder / (unquote(name.removeprefix("file://")) if name.startswith("file://") else name)
        whole = name.removeprefix("package://")
        places = [above / rest for above in (folder, *folder.parents) for rest in (whole, whole.partition("/")[2])]
        return next((place for place in places if place.is_file()), places[0])


def _end(joint: Element, end: str) -> str | None:
    return next((element.get("link") for element in joint.findall(end)), None)


def _values(parent: Element, tag: str, key: str, default: str, count: int) -> np.ndarray:
    values = numbers(parent, tag, key, default)
    if len(values) not in (1, count) or not np.isfinite(values).all():
        raise ValueError(f"`{key}` of a <{tag}> is not {count} number{'s' * (count > 1)}")
    return np.broadcast_to(values, count)


def _origin(element: Element) -> np.ndarray:
    pose = euler_matrix(*_values(element, "origin", "rpy", "0", 3))
    pose[:3, 3] = _values(element, "origin", "xyz", "0", 3)
    return pose
