"""The options of `ground`."""

from pathlib import Path

from .common import Command, add_models, real


def register(command: Command) -> None:
    add = command(
        "ground", "ground:ground", "mark a photograph, and choose the points and motion for a job"
    ).add_argument
    add("image", type=Path, metavar="IMAGE", help="a JPEG, PNG, WebP, TIFF or BMP file")
    add("instruction", help='such as "lift the mug by its handle"')
    add("--depth", type=Path, metavar="FILE", help="PNG, TIFF or .npy: 16-bit millimetres or float metres")
    add("--intrinsics", type=Path, metavar="FILE", help="with --depth: the 3x3 matrix, or fx, fy, cx and cy")
    add("--depth-scale", type=real(1e-9, 1e9), metavar="N", help="the depth file's units to the metre, such as 10000")
    add("--out", type=Path, metavar="PNG", help="default: ground.png in a new folder under ./runs; JSON goes beside it")
    add("--json", action="store_true", help="print only the JSON on standard output")
    add_models(add)
    add("--sam", type=Path, metavar="FILE", help="one of Meta's .pth checkpoints; needs the segment-anything extra")
    add("--prompts", type=Path, metavar="DIR", help="templates that replace the shipped ones")
    add("--examples", type=Path, metavar="DIR", help="successes that the agent kept, to show to a hosted --vlm")
