"""Reads a camera's intrinsics as calibration tools and camera drivers write them, and fits them to a picture."""

import re
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import yaml

from ...errors import BadInput

MAX_TEXT = 20_000  # bytes that are read; a longer file is a stream of messages, of which the first counts
FIELDS_OF_VIEW = (5, 150)  # degrees across the picture
OFF_CENTRE = 0.1  # the share of the picture by which a lens of no stated size may be off its middle
_MATRIX_KEYS = ("k", "camera_matrix", "cameramatrix", "intrinsic_matrix", "intrinsics", "data")
_SIZE_KEYS = (("width", "height"), ("image_width", "image_height"), ("w", "h"), ("resolution",), ("image_size",))


def read_text(path: Path) -> Any:
    """What a text file holds: a mapping, nested lists, or a string of numbers. None if it is none of them."""
    with path.open("rb") as file:
        text = file.read(MAX_TEXT).decode("utf-8-sig", "replace")
    # YAML forbids tabs and OpenCV's own heading. Without stars there are no aliases.
    text = re.sub(r"(?m)^%YAML.*|\*", "", text.replace("\t", " ")).strip()
    try:
        if text.startswith("<"):
            return _elements(ElementTree.fromstring(text))
        data = next(yaml.load_all(text, yaml.BaseLoader), None) if re.search(r"[:\[]", text) else text
    except (yaml.YAMLError, ElementTree.ParseError, RecursionError):
        return None
    return _table(text) if isinstance(data, str) else data


def intrinsic_matrix(data: Any, shape: tuple[int, ...], source: Path) -> np.ndarray:
    """The 3x3 matrix for a picture of this shape. One that states another size of the same proportions is rescaled."""
    numbers, size = _numbers(data), np.array(shape[::-1])
    if len(numbers) == 9:
        matrix = np.reshape(numbers, (3, 3))
        matrix = matrix.T if matrix[2, :2].any() else matrix  # Open3D writes column by column
        numbers = matrix[[0, 1, 0, 1], [0, 1, 2, 2]].tolist() if matrix[2].tolist() == [0, 0, 1] else []
    if len(numbers) != 4 or not np.isfinite(numbers).all():
        raise BadInput(f"{source}: expected intrinsics: the matrix fx 0 cx, 0 fy cy, 0 0 1, or else fx, fy, cx and cy.")
    focal, centre = np.reshape(numbers, (2, 2))
    picture = f"picture of {size[0]} x {size[1]}"
    if stated := _size(data):
        scale = size / stated
        if abs(scale[0] - scale[1]) * stated[1] > max(scale[0], 1):  # a pixel, for rounding
            raise BadInput(
                f"{source}: the intrinsics are for {stated[0]:g} x {stated[1]:g} pixels, which cannot be rescaled to "
                f"a {picture}. Give those for that size."
            )
        focal, centre = focal * scale, centre * scale + (scale - 1) / 2  # a pixel's middle has whole coordinates
    views = np.degrees(2 * np.arctan2(size.max() / 2, focal))
    centred = np.abs(centre / size - 0.5).max() <= (0.5 if stated else OFF_CENTRE)
    if not (centred and FIELDS_OF_VIEW[0] <= views.min() <= views.max() <= FIELDS_OF_VIEW[1]):
        raise BadInput(
            f"{source}: intrinsics with focal lengths {focal[0]:g} and {focal[1]:g} and centre ({centre[0]:g}, "
            f"{centre[1]:g}) do not fit a {picture}. They must be in pixels, at that size or at a `width` and "
            "`height` that the file states."
        )
    return np.array([[focal[0], 0, centre[0]], [0, focal[1], centre[1]], [0, 0, 1]])


def _elements(element: ElementTree.Element) -> Any:
    return {child.tag: _elements(child) for child in element} or element.text


def _table(text: str) -> Any:
    """Rows of numbers, under a header or not. Names above one row, or beside one column, make a mapping."""
    rows = [cells for line in text.splitlines() if (cells := re.findall(r"[^\s,;=\"]+", line.partition("#")[0]))]
    if rows and all(len(row) == 2 and not _numbers(row[0]) for row in rows):
        return {row[0]: row[1] for row in rows}
    if rows and not _numbers(rows[0]):
        header, *rows = rows
        if len(rows) == 1 and "fx" in map(str.lower, header):
            return dict(zip(header[::-1], rows[0][::-1], strict=False))  # an index column may have no name
    return [cell for row in rows for cell in row]


def _named(data: dict[Any, Any]) -> tuple[dict[str, Any], Any]:
    """With its keys in one spelling, and the entry that holds the matrix, if one does."""
    named = {str(key).lower().replace("pp", "c"): value for key, value in data.items()}
    return named, next((named[key] for key in _MATRIX_KEYS if key in named), None)


def _numbers(data: Any) -> list[float]:
    """From plain text, nested lists, or a mapping as ROS, OpenCV, Open3D and RealSense write. Otherwise empty."""
    if isinstance(data, dict):
        named, matrix = _named(data)
        return _numbers(matrix or [named.get(key) for key in ("fx", "fy", "cx", "cy")])
    try:
        return [float(word) for word in str(data).translate(str.maketrans("[],;'", "     ")).split()]
    except ValueError:
        return []


def _size(data: Any) -> list[float]:
    """The width and height that are stated beside the matrix, if any are."""
    if not isinstance(data, dict):
        return []
    named, matrix = _named(data)
    sizes = (_numbers([named.get(key) for key in keys]) for keys in _SIZE_KEYS)
    return _size(matrix) or next((s for s in sizes if len(s) == 2 and all(1 <= side < np.inf for side in s)), [])
