"""The options of `see` and `ground`."""

from argparse import ArgumentParser
from pathlib import Path

from ...runtime.options import MODELS
from .common import Command, add_options, real


def register(command: Command) -> None:
    add = _on_a_photograph(command("see", "see:see", "outline and name the things in a photograph"), "see").add_argument
    add("--find", metavar="WORDS", help='say which things these words fit, such as "red box"')
    add("--masks", type=Path, metavar="PNG", help="write one channel: 0 for none, k for thing k")
    add("--vlm", default="embedded", metavar="MODEL", help=f"the vision model: {MODELS.replace('embedded:DIR, ', '')}")
    add("--base-url", metavar="URL", help="another server for openai: and anthropic: models")

    ground = command("ground", "ground:ground", "mark a photograph, and choose the points and motion for a job")
    add = _on_a_photograph(ground, "ground").add_argument
    add("instruction", help='such as "lift the mug by its handle"')
    add_options(add, "model", "vlm", "base_url")
    add("--examples", type=Path, metavar="DIR", help="successes that the agent kept, to show to a hosted --vlm")


def _on_a_photograph(command: ArgumentParser, name: str) -> ArgumentParser:
    add = command.add_argument
    add("image", type=Path, metavar="IMAGE", help="a JPEG, PNG, WebP, TIFF or BMP file")
    add("--depth", type=Path, metavar="FILE", help="PNG, TIFF or .npy: 16-bit millimetres or float metres")
    add("--intrinsics", type=Path, metavar="FILE", help="with --depth: the 3x3 matrix, or fx, fy, cx and cy")
    add("--depth-scale", type=real(1e-9, 1e9), metavar="N", help="the depth file's units to the metre, such as 10000")
    add(
        "--out", type=Path, metavar="PNG", help=f"default: {name}.png in a new folder under ./runs; JSON goes beside it"
    )
    add("--json", action="store_true", help="print only the JSON on standard output")
    add("--sam", type=Path, metavar="FILE", help="one of Meta's .pth checkpoints; needs the segment-anything extra")
    add("--prompts", type=Path, metavar="DIR", help="templates that replace the shipped ones")
    return command
