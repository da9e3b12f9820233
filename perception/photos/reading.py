"""Reads photographs, depth images and intrinsics as phones and cameras save them, and says what is wrong with them."""

import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from ...errors import BadInput
from ...files import check_size
from .intrinsics import intrinsic_matrix, read_text

MAX_BYTES = 300_000_000
MAX_PIXELS = 64_000_000
MIN_SIDE = 16  # pixels
FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "PPM")
DISTANCES = (0.1, 3.0)  # metres; the median distance to a table top
MIN_READINGS = 0.01  # the least share of pixels that must have depth
# For each EXIF orientation, what sets it upright: swapping the axes, then reversing u, and v.
_UPRIGHT = {2: (0, 1, 0), 3: (0, 1, 1), 4: (0, 0, 1), 5: (1, 0, 0), 6: (1, 1, 0), 7: (1, 1, 1), 8: (1, 0, 1)}


@dataclass(frozen=True, eq=False)
class Photo:
    """Upright, as a viewer shows it."""

    color: np.ndarray
    """RGB, shape (h, w, 3), uint8."""
    depth: np.ndarray | None = None
    """Metres along the camera's z, shape (h, w); 0 where there is no reading."""
    intrinsics: np.ndarray | None = None


def read_photo(
    image: Path, depth: Path | None = None, intrinsics: Path | None = None, depth_scale: float | None = None
) -> Photo:
    """Depth and intrinsics lie as the picture is stored, unless the depth fits only the upright picture."""
    if depth is None and (intrinsics or depth_scale is not None):
        raise BadInput("--intrinsics and --depth-scale describe a depth image, but there is no --depth.")
    if depth and intrinsics is None:
        raise BadInput("--depth needs --intrinsics: a file with the camera's 3x3 matrix, or its fx, fy, cx and cy.")
    picture, turn = _open(image)
    color = _turned(_rgb(picture), turn)
    if depth is None or intrinsics is None:
        return Photo(color)
    metres, (height, width) = _metres(depth, depth_scale), color.shape[:2]
    if metres.shape not in (picture.size[::-1], (height, width)):
        raise BadInput(
            f"{depth}: the depth image is {metres.shape[1]} x {metres.shape[0]} pixels, but the picture is "
            f"{width} x {height}. They must be the same size, and registered to each other."
        )
    lens = _lens(intrinsics, metres.shape)
    if metres.shape != picture.size[::-1]:
        return Photo(color, metres, lens)
    focal, middle = (pair[::-1] if turn[0] else pair for pair in (lens.diagonal()[:2], lens[:2, 2]))
    cx, cy = np.where(turn[1:], np.array([width, height]) - 1 - middle, middle)
    return Photo(color, _turned(metres, turn), np.array([[focal[0], 0, cx], [0, focal[1], cy], [0, 0, 1]]))


def _open(path: Path) -> tuple[Image.Image, tuple[int, int, int]]:
    """The picture as it is stored, and what sets it upright."""
    check_size(path, MAX_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            picture.load()
            turn = _UPRIGHT.get(picture.getexif().get(ExifTags.Base.Orientation, 1), (0, 0, 0))
    except Image.DecompressionBombError:
        raise BadInput(f"{path}: the image is larger than the limit of {MAX_PIXELS // 10**6} megapixels.") from None
    except UnidentifiedImageError:
        raise BadInput(f"{path}: not an image in a format that can be read: {', '.join(FORMATS)}.") from None
    except (OSError, ValueError, SyntaxError) as error:
        raise BadInput(f"{path}: the image cannot be read: {error}.") from None
    if min(picture.size) < MIN_SIDE:
        raise BadInput(f"{path}: {picture.width} x {picture.height} pixels is too small; the least side is {MIN_SIDE}.")
    return picture, turn


def _turned(array: np.ndarray, turn: tuple[int, int, int]) -> np.ndarray:
    array = array.swapaxes(0, 1) if turn[0] else array
    return np.ascontiguousarray(array[:: -1 if turn[2] else 1, :: -1 if turn[1] else 1])


def _rgb(picture: Image.Image) -> np.ndarray:
    """What is transparent becomes white. Grey of more than 8 bits, which Pillow would clip, is scaled."""
    if picture.mode[0] in "IF":
        grey = np.nan_to_num(np.asarray(picture, np.float32), posinf=0).clip(0)
        picture = Image.fromarray(np.rint(grey * (255 / (grey.max() or 1))).astype(np.uint8))
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return np.array(picture.convert("RGB"))


def _array(path: Path) -> np.ndarray:
    check_size(path, MAX_BYTES)
    try:
        array = np.lib.format.open_memmap(path, "r")
    except (OSError, ValueError) as error:
        raise BadInput(f"{path}: not a NumPy array that can be read: {error}") from None
    if array.dtype.kind not in "uif" or array.size > MAX_PIXELS:
        raise BadInput(f"{path}: expected up to {MAX_PIXELS:,} numbers, not {array.size:,} of {array.dtype}.")
    return np.squeeze(array)


def _metres(path: Path, scale: float | None) -> np.ndarray:
    raw = _array(path) if path.suffix.lower() == ".npy" else np.asarray(_open(path)[0])
    if raw.ndim != 2 or raw.itemsize == 1 and scale is None:
        raise BadInput(f"{path}: depth must have one channel, of 16-bit or float values; this is not a depth image.")
    if scale is not None and not 0 < scale < np.inf:
        raise BadInput(f"--depth-scale must be a number above 0, not {scale}.")
    per_metre = (1 if raw.dtype.kind == "f" else 1000) if scale is None else max(scale, 1 / scale)
    valid = (raw > 0) & np.isfinite(raw) & (raw != np.uint16(65535))
    if valid.mean() < MIN_READINGS:
        raise BadInput(f"{path}: under {MIN_READINGS:.0%} of the depth image has a reading; the rest is holes.")
    typical, (near, far) = float(np.median(raw[valid])), DISTANCES
    if not near <= typical / per_metre <= far:
        fits = [str(10**power) for power in range(7) if near <= typical / 10**power <= far]
        raise BadInput(
            f"{path}: at {per_metre:g} to the metre, the typical distance is {typical / per_metre:.3g} m, which is "
            f"implausible for a table top ({near:g} to {far:g} m). Give the file's units to the metre with "
            f"--depth-scale{': ' + ' or '.join(fits) + ' would fit' if fits else ''}."
        )
    return np.where(valid, raw, 0).astype(np.float32) / np.float32(per_metre)


def _lens(path: Path, shape: tuple[int, ...]) -> np.ndarray:
    check_size(path, MAX_BYTES)
    return intrinsic_matrix(
        _array(path).ravel()[:10].tolist() if path.suffix.lower() == ".npy" else read_text(path), shape, path
    )
