"""Learns a predicate or a kind of object from a few examples. No shipped weight changes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from scipy.spatial.distance import pdist

from ..errors import BadInput
from ..models.embedded import vision
from ..perception.lessons import Lesson, embed, likeness, placed
from ..perception.segmentation.blobs import Picture
from ..planning.vocabulary import CATEGORIES, COLORS, KINDS
from .calibration import best_scale

FEWEST, MOST = 2, 60  # examples of each answer
RIDGE = 0.1
USUAL_ODDS = 4.0  # the log-odds that a typical example may be given, however cleanly they separate


@dataclass(frozen=True)
class Example:
    """One object, in one or more pictures."""

    name: str
    pictures: Sequence[Picture]


def check_name(name: str, kind: bool) -> str:
    name = name.strip().lower()
    if not (name.replace("-", "").isalpha() and len(name) <= 40):
        raise BadInput(f"The name is one word of up to 40 letters, such as 'duck' or 'ripe', not {name[:60]!r}.")
    if name in (*KINDS, *CATEGORIES, *COLORS, "thing"):
        raise BadInput(f"{name!r} already has a meaning. Give the {'kind' if kind else 'predicate'} another name.")
    return name


def check_count(examples: Sequence[object], what: str) -> None:
    if not FEWEST <= len(examples) <= MOST:
        raise BadInput(f"Give {FEWEST} to {MOST} {what}, not {len(examples)}. Five or more that differ work best.")


def free_path(folder: Path, name: str) -> Path:
    """Where the lesson will go. An earlier one is never overwritten."""
    for path in (folder / f"{name}.safetensors", folder / f"{name}.json"):
        if path.exists():
            raise BadInput(f"{path} is already there. Remove it, or choose another folder with --out.")
    return folder / f"{name}.safetensors"


def write_lesson(lesson: Lesson, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as weights, path.with_suffix(".json").open("x") as card:
        weights.write(lesson.to_bytes())
        card.write(json.dumps(lesson.card, indent=2) + "\n")


def teach_predicate(
    name: str,
    yes: Sequence[Example],
    no: Sequence[Example],
    view: str = "any",
    kinds: Sequence[str] = (),
    seed: int = 0,
) -> Lesson:
    """By pattern alone, unless colour tells the examples apart better."""
    card = {"teaches": "predicate", "name": name, "view": view, "kinds": list(kinds)}
    lessons = [_learn(card | {"by": by}, yes, no, (12, 12), seed) for by in ("pattern", "color")]
    return min(lessons, key=lambda lesson: len(lesson.card["scores"]["wrong"]))


def teach_kind(name: str, examples: Sequence[Example], others: Sequence[Example], seed: int = 0) -> Lesson:
    """By shape and pattern, so that it is known in any colour."""
    variants = max(160 // len(examples), 1)
    return _learn({"teaches": "kind", "name": name, "by": "shape"}, examples, others, (variants, 1), seed)


def _learn(
    card: dict[str, Any], yes: Sequence[Example], no: Sequence[Example], variants: tuple[int, int], seed: int
) -> Lesson:
    """Kernel ridge regression on the pictures' embeddings. `variants` is how many pictures each yes and no gives."""
    rng, examples = np.random.default_rng(seed), [*yes, *no]
    sets = [_variants(each, n, rng) for side, n in zip((yes, no), variants, strict=True) for each in side]
    group = np.repeat(np.arange(len(sets)), [len(pictures) for pictures in sets])
    features = embed([picture for pictures in sets for picture in pictures], card["by"])
    mean, scale = features.mean(axis=0), features.std(axis=0) + 0.02
    scale *= np.float32(np.median(pdist(placed(features, mean, scale))) + 1e-6)
    points, signs = placed(features, mean, scale), np.where(group < len(yes), 1.0, -1.0)
    inverse = np.linalg.inv(likeness(points, points) + RIDGE * np.eye(len(points)))
    weights = inverse @ signs
    # What each example would score had none of its pictures been learned from, signed so that right is positive.
    members = [group == index for index in range(len(sets))]
    margins = np.array([np.mean(1 - signs[m] * np.linalg.solve(inverse[np.ix_(m, m)], weights[m])) for m in members])
    gain = best_scale(np.linspace(0, USUAL_ODDS / max(np.median(np.abs(margins)), 0.25), 50), margins)
    wrong = [example.name for example, margin in zip(examples, margins, strict=True) if margin <= 0]
    scores = {
        "yes": f"{(margins[: len(yes)] > 0).sum()}/{len(yes)}",
        "no": f"{(margins[len(yes) :] > 0).sum()}/{len(no)}",
        "confidence": round(float(1 / (1 + np.exp(-gain * np.median(np.abs(margins))))), 2),
        "wrong": wrong,
    }
    about = {"base": vision.REPO, "revision": vision.REVISION, "seed": seed, "scores": scores}
    return Lesson(card | about, mean, scale, points.astype(np.float16), gain * weights)


def _variants(example: Example, n: int, rng: np.random.Generator) -> list[Picture]:
    """Its pictures, and enough altered copies to make `n`."""
    copies = (_altered(*example.pictures[i % len(example.pictures)], rng) for i in range(n - len(example.pictures)))
    return [*example.pictures, *copies]


def _altered(image: np.ndarray, mask: np.ndarray, rng: np.random.Generator) -> Picture:
    """Turned, perhaps mirrored, lit otherwise, and about as coarse as the robot's cameras would see it."""
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    size = min(max(width, height), rng.uniform(32, 90))
    turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), size / max(width, height))[:, :2]
    turn = turn * (rng.choice([-1, 1]), rng.uniform(0.85, 1))
    side = int(1.5 * size) + 4
    warp = np.column_stack([turn, side / 2 - turn @ (left + width / 2, top + height / 2)])
    turned = cv2.warpAffine(image, warp, (side, side), borderMode=cv2.BORDER_REPLICATE)
    shape = cv2.warpAffine(mask.astype(np.float32), warp, (side, side))
    lit = turned * rng.uniform(0.8, 1.15) * rng.uniform(0.95, 1.05, 3)
    return lit.clip(0, 255).astype(np.uint8), shape >= shape.max() / 2
