"""Scores the outlines that `sayso see` gives on real RGB-D frames with true masks, such as those of mOSD.

python benchmarks/photographs.py FOLDER [--without-depth]

The folder has NAME-color.jpg, NAME-depth.png (millimetres) and NAME-labels.png (0 for none) for each frame, and
intrinsics.txt.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from figures import publish
from PIL import Image
from scipy.optimize import linear_sum_assignment

import sayso

OUTLINED = 0.75  # the F-measure from which an object counts as outlined
FOUND = 0.5  # a thing that is no object's match at this F-measure is spurious


def matched(truth: np.ndarray, seen: np.ndarray) -> tuple[np.ndarray, int]:
    """Each true object's F-measure with the thing paired to it, one to one; and how many things are spurious."""
    shared = np.zeros((int(truth.max()) + 1, int(seen.max()) + 1))
    np.add.at(shared, (truth, seen), 1)
    areas = shared.sum(axis=1, keepdims=True)
    scores = (2 * shared / np.maximum(areas + shared.sum(axis=0), 1))[1:, 1:][areas[1:, 0] > 0]
    rows, columns = linear_sum_assignment(scores, maximize=True)
    best = np.zeros(len(scores))
    best[rows] = scores[rows, columns]
    return best, scores.shape[1] - int((best >= FOUND).sum())


def measure(image: Path, with_depth: bool) -> tuple[np.ndarray, int, float]:
    depth, labels = (image.with_name(image.name.replace("color.jpg", end)) for end in ("depth.png", "labels.png"))
    intrinsics = image.with_name("intrinsics.txt")
    started = time.process_time()
    seen = (sayso.see(image, depth=depth, intrinsics=intrinsics) if with_depth else sayso.see(image)).labels()
    return *matched(np.array(Image.open(labels)), seen), time.process_time() - started


def row(title: str, results: list[tuple[np.ndarray, int, float]]) -> dict[str, object]:
    scores, spurious, seconds = zip(*results, strict=True)
    every = np.concatenate(scores)
    return {
        "Frames": f"{title} ({len(results)})",
        "Objects": len(every),
        "Outlined": float((every >= OUTLINED).mean()),
        "Mean F-measure": float(every.mean()),
        "Spurious for ten objects": 10 * sum(spurious) / len(every),
        "Median CPU seconds": float(np.median(seconds)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--without-depth", action="store_true", help="also score the colour pictures alone")
    arguments = parser.parse_args()
    if len(images := sorted(arguments.folder.glob("*-color.jpg"))) < 2:
        parser.error(f"{arguments.folder} has fewer than two files named NAME-color.jpg")
    results = [measure(image, with_depth=True) for image in images]
    rows = [row("Used in development", results[::2]), row("Held out", results[1::2]), row("All", results)]
    if arguments.without_depth:
        rows.append(row("All, without depth", [measure(image, with_depth=False) for image in images]))
    method = f"""`sayso see` on real frames with true masks. Objects and things are paired one to one. An object is
    outlined if its pair's F-measure over pixels is {OUTLINED} or more; a thing is spurious if it has no pair at {FOUND}
    or more. Nothing was trained on these frames. Those at even positions were looked at while the code was written.
    The times include naming."""
    publish("photographs", "Real photographs", method, rows)


if __name__ == "__main__":
    main()
