"""Reads a URDF's joints, and joins an arm's URDF to a hand's.

The standard library parses the XML. yourdfpy would add about half a second to every start, and 72 MB to an install
(benchmarks/geometry.py).
"""

import hashlib
import os
from functools import cache
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from ..errors import BadInput
from ..files import MAX_SHAPE_BYTES, check_size


@cache
def read(urdf: Path) -> Element:
    check_size(urdf, MAX_SHAPE_BYTES)
    try:
        return ElementTree.parse(urdf).getroot()
    except (OSError, ElementTree.ParseError) as error:
        raise BadInput(f"{urdf}: not a URDF that can be read ({error}).") from None


def named(urdf: Path, tag: str) -> dict[str, Element]:
    """Its links or its joints, by name."""
    return {element.get("name", ""): element for element in read(urdf).findall(tag)}


def chain(urdf: Path, link: str) -> list[Element]:
    """The joints from the root to the link."""
    by_child, joints = {_link(joint, "child"): joint for joint in read(urdf).findall("joint")}, []
    while link in by_child:
        joints.insert(0, by_child.pop(link))
        link = _link(joints[0], "parent")
    return joints


def numbers(joint: Element, tag: str, key: str, default: str = "0 0 0") -> np.ndarray:
    """The numbers in the attribute `key` of the element's child `tag`."""
    element = joint.find(tag)
    return np.array((default if element is None else element.get(key, default)).split(), dtype=float)


def limits(joint: Element) -> list[float]:
    """The least and greatest angle, and the greatest speed. An endless joint is kept to a turn each way."""
    lower, upper, velocity = (float(numbers(joint, "limit", key)[0]) for key in ("lower", "upper", "velocity"))
    return [-2 * np.pi, 2 * np.pi, velocity] if joint.get("type") == "continuous" else [lower, upper, velocity]


def joined(arm: Path, hand: Path, flange: str) -> Path:
    """One URDF, in the user's cache folder, with the hand's root fixed to the arm's link `flange`."""
    whole, added = _with_full_paths(arm), _with_full_paths(hand)
    children = {_link(joint, "child") for joint in added.findall("joint")}
    mount = Element("joint", name=f"{flange}_to_hand", type="fixed")
    SubElement(mount, "parent", link=flange)
    SubElement(mount, "child", link=next((name for name in named(hand, "link") if name not in children), ""))
    whole.extend([mount, *added])
    text = ElementTree.tostring(whole)
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "sayso", "robots")
    path = folder / f"{hashlib.sha256(text).hexdigest()[:16]}.urdf"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_bytes(text)
        draft.replace(path)
    return path


def _with_full_paths(urdf: Path) -> Element:
    root = ElementTree.fromstring(ElementTree.tostring(read(urdf)))
    for mesh in root.iter("mesh"):
        mesh.set("filename", str(urdf.resolve().parent / mesh.get("filename", "").removeprefix("package://")))
    return root


def _link(joint: Element, end: str) -> str:
    return next((element.get("link", "") for element in joint.findall(end)), "")
