"""Trains the embedded chooser, and the general motion's chance of success, on tries in simulation.

As in KALIE, each labelled picture is repainted and relit several times with its geometry kept, so that the physics
that labelled it is paid for once.
"""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from ...models.embedded import vision
from ...models.embedded.words import embed
from ...perception.heads import Weights
from ...perception.marks.embedded import (
    DIRECTIONS,
    HEIGHTS,
    ROLES,
    head,
    instruction_features,
    novelty,
    reduced_features,
)
from ...perception.marks.features import on_background
from ...sim.kinds import RGB
from ...skills.affordance import predict
from .affordances import fit_chances
from .calibration import auroc, calibration_error
from .data.batches import PER_SEED, Batch, collect
from .data.mark_scenes import GRASP_PARTS, PLACE_PARTS
from .data.mark_tries import SCENES_PER_BATCH, batch, mug_batch
from .network import ON_VISION, fit_network, save

APPEARANCES = 4  # of each picture: as it was, and the rest repainted
AXES, KEPT = 64, 20  # components of a patch's features: that say what is familiar; that the head reads
VERBS = {
    "sweep": ("brush", "push", "nudge", "slide", "shove"),
    "pull": ("drag", "draw", "hook"),
    "press": ("tap", "poke", "touch", "click"),
    "wipe": ("rub", "scrub", "polish", "clean"),
    "pour": ("tip", "empty"),
    "close": ("shut",),
    "pick": ("lift", "grasp"),
    "put": ("place",),
}
"""Each job's verb, and others that a program may have for the same motion."""


def train_marks(out: Path, scenes: int = 224, seed: int = 0) -> None:
    """A seventh of the scenes are kept for the scores."""
    first, batches = seed * PER_SEED, max(scenes // SCENES_PER_BATCH, 2)
    tested = max(batches // 7, 1)
    train = collect(batch, range(first + tested, first + batches), out / "marks-data")
    test = collect(batch, range(first, first + tested), out / "marks-data")
    mugs = collect(mug_batch, range(first, first + batches // 4), out / "mug-data")
    train |= {key: np.concatenate([train[key], rows]) for key, rows in mugs.items()}
    rng = np.random.default_rng(seed)
    verbs = [word for verb, others in VERBS.items() for word in (verb, *others)]
    weights = {"verbs": _span(verbs), "parts": _span([*PLACE_PARTS, *GRASP_PARTS])}
    weights |= _fit_marks(weights, train, rng, seed)
    words = np.tile(train["manner words"], 8)
    labels = np.tile(train["manner label"], (8, 1))
    weights |= _fit("manner", _worded(weights, words, rng), labels, len(HEIGHTS) + len(DIRECTIONS), 0.05, 600, seed)
    weights |= _fit("tiles", train["tile"][:, :-2], train["tile"][:, -2:], 2, 0.1, 400, seed)
    weights |= fit_chances("use", train["use"][:, :-1], train["use"][:, -1], seed)
    card = ON_VISION | {
        "data": "Tries of the general motion in random simulated scenes, labelled by whether the job got done; "
        "each picture repainted and relit with its geometry kept. Tools of the held-out styles are in none",
        "seed": seed,
        "command": f"sayso train marks --scenes {scenes} --seed {seed}",
        "scores": _scores(weights, train, test),
    }
    save(weights, card, out, "marks")


def repainted(crop: np.ndarray, background: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The thing in another colour, on another table, in another light; mirrored or not, and turned a little."""
    pixels, own = crop[..., :3].astype(np.float32), crop[..., 3] > 127
    usual = np.median(pixels[own], axis=0) if own.any() else np.full(3, 128)
    paint = 255 * np.array(list(RGB.values())[rng.integers(len(RGB))]) * rng.uniform(0.6, 1) + rng.uniform(-12, 12, 3)
    shade = (pixels.mean(axis=2, keepdims=True) + 8) / (usual.mean() + 8)
    alike = np.abs(pixels + 8 - shade * (usual + 8)).sum(axis=2, keepdims=True) < 40
    other = pixels[..., rng.permutation(3)] if rng.random() < 0.3 else pixels
    pixels = np.where(alike & (shade < 1.8), paint * shade, other)
    relit = rng.random() < 0.8
    table = background * rng.uniform(0.7, 1.2) * rng.uniform(0.92, 1.08, 3) if relit else rng.uniform(30, 230, 3)
    middle = (vision.CROP - 1) / 2
    warp = cv2.getRotationMatrix2D((middle, middle), rng.uniform(-15, 15), rng.uniform(0.88, 1.14))
    moved = cv2.warpAffine(np.dstack([pixels, crop[..., 3]]), warp, crop.shape[:2])[:, :: rng.choice([-1, 1])]
    return on_background(moved * (*[rng.uniform(0.8, 1.15)] * 3, 1), table)


def _fit_marks(weights: Weights, train: Batch, rng: np.random.Generator, seed: int) -> Weights:
    unique, which = distinct_pictures(train["crop"])
    crops, backgrounds, tower = train["crop"][unique], train["mark"][unique, 2:], vision.load_tower()
    found: Weights = {"kept": np.array([KEPT])}
    rows, novelties = [], []
    for appearance in reversed(range(APPEARANCES)):
        pairs = zip(crops, backgrounds, strict=True)
        pictures = np.array([repainted(*pair, rng) if appearance else on_background(*pair) for pair in pairs])
        patches = np.concatenate([tower.features(pictures[i : i + 64]) for i in range(0, len(pictures), 64)])
        if "axes" not in found:
            flat = patches.reshape(-1, patches.shape[2])
            axes = np.linalg.eigh(np.cov(flat.T))[1][:, ::-1][:, :AXES]
            found |= {"centre": flat.mean(axis=0), "axes": axes.astype(np.float32)}
        rows.append(
            np.c_[
                reduced_features(found, patches)[which],
                train["mark"][:, :2],
                _worded(weights, train["mark words"], rng),
            ]
        )
        novelties.append(novelty(found, patches))
    features, labels = np.vstack(rows), np.tile(train["mark label"], (APPEARANCES, 1))
    noise = np.where(np.arange(features.shape[1]) < KEPT * vision.GRID**2, 0.8, 0.05)
    found["strangest"] = np.array([np.quantile(novelties, 0.995)], np.float32)
    return found | _fit("marks", features, labels, len(ROLES), noise, 5000, seed, (192, 64))


def _fit(
    name: str,
    features: np.ndarray,
    labels: np.ndarray,
    outputs: int,
    noise: float | np.ndarray,
    steps: int,
    seed: int,
    widths: tuple[int, int] = (32, 16),
) -> Weights:
    """Each label is (which output it is for, whether it worked)."""
    fitted = fit_network(features, labels.astype(np.float32), (*widths, outputs), _loss, steps, seed, noise)
    return {f"{name}.{key}": value for key, value in fitted.items()}


def _loss(outputs: Tensor, labels: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(outputs.gather(1, labels[:, :1].long())[:, 0], labels[:, 1])


def _span(phrases: list[str]) -> np.ndarray:
    """Orthonormal rows that span the phrases' embeddings."""
    _, sizes, rows = np.linalg.svd(np.array([embed(phrase) for phrase in phrases]), full_matrices=False)
    return rows[sizes > 1e-3].astype(np.float32)


def _worded(weights: Weights, words: np.ndarray, rng: np.random.Generator | None) -> np.ndarray:
    """The instructions' features; with `rng`, half of them with another verb for the same job."""
    rows = []
    for verb, part, holding, acting, _ in (text.split("|") for text in words.tolist()):
        verb = str(rng.choice(VERBS[verb])) if rng and rng.random() < 0.5 else verb
        rows.append(instruction_features(weights, verb, part, holding == "1", acting == "1"))
    return np.array(rows)


def distinct_pictures(crops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A row for each picture, and which of those each row shows. One picture has a label for each role and part."""
    first: dict[bytes, int] = {}
    return np.unique([first.setdefault(crop.tobytes(), row) for row, crop in enumerate(crops)], return_inverse=True)


def _scores(weights: Weights, train: Batch, test: Batch) -> dict[str, dict[str, float]]:
    unique, which = distinct_pictures(test["crop"])
    pictures = on_background(test["crop"][unique], test["mark"][unique, None, None, 2:])
    (role, worked), words = test["mark label"].T, test["mark words"]
    asked = sorted(set(zip(words, role, strict=True)))
    questions = [np.flatnonzero((words == text) & (role == k)) for text, k in asked]
    questions = [rows for rows in questions if 0 < worked[rows].mean() < 1]
    scores: dict[str, Any] = {"labels learned from": len(train["crop"]), "fresh labels": len(worked)}
    scores["fresh questions"] = len(questions)
    for name, shown in (("", pictures), (" with a blank image", np.full_like(pictures, 128))):
        patches = vision.load_tower().features(shown)
        features = np.c_[reduced_features(weights, patches)[which], test["mark"][:, :2], _worded(weights, words, None)]
        chances = head(weights, "marks", features)[np.arange(len(role)), role]
        scores[f"auroc{name}"] = auroc(chances, worked)
        scores[f"best mark works{name}"] = np.mean([worked[rows[chances[rows].argmax()]] for rows in questions])
    scores["a random mark works"] = np.mean([worked[rows].mean() for rows in questions])
    chances, outcomes = predict(weights, "use", test["use"][:, :-1]), test["use"][:, -1]
    motion = {"tries learned from": len(train["use"]), "fresh tries": len(outcomes), "success rate": outcomes.mean()}
    motion |= {"auroc": auroc(chances, outcomes), "calibration error": calibration_error(chances, outcomes)}
    return {
        name: {key: round(float(value), 3) if isinstance(value, float) else value for key, value in part.items()}
        for name, part in (("marks", scores), ("motion", motion))
    }
