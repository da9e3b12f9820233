"""Trains the head that names the regions of a picture without depth, on simulated scenes seen from many sides."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
from scipy.ndimage import binary_fill_holes
from torch import Tensor
from torch.nn.functional import cross_entropy

from ..perception.appearance import NOTHING, SEEN, describe, name, strangeness
from ..perception.naming import Picture
from ..perception.outlines import sharpened
from ..planning.vocabulary import COLORS, HOLLOW, KINDS, LOOSE
from ..robot.camera import intrinsics, mounting
from ..robot.description import Camera
from ..sim.simulation import OVERHEAD, Simulation
from ..world.frame import Frame
from .batches import PER_SEED, Batch, collect
from .network import ON_VISION, fit_network, save
from .scenes import simulations

SCENES_PER_BATCH = 10
LEAST_PIXELS = 60
AXES = 64  # principal components of the features; a region far from their span is unfamiliar
SHARES = {"block": 0.22, "ball": 0.3, "bowl": 0.6}  # of the views of kinds that the scenes are full of
UNKNOWN = (NOTHING, -1)

Example = tuple[Picture, tuple[int, int]]


def train_appearance(out: Path, scenes: int = 100, seed: int = 0) -> None:
    first, batches = seed * PER_SEED + 5_000, max(scenes // SCENES_PER_BATCH, 1)
    train = collect(_batch, range(first, first + batches), out / "appearance-data")
    test = collect(_batch, range(first + 3_000, first + 3_000 + batches // 15 + 1), out / "appearance-data")
    features, labels = train["features"].astype(np.float32), train["labels"]
    noise = np.where(np.arange(features.shape[1]) < SEEN, 1.0, 0.1)
    weights = fit_network(features, labels, (160, 128, NOTHING + 1 + len(COLORS)), _loss, 300 * batches, seed, noise)
    known = features[labels[:, 0] != NOTHING]
    weights["centre"] = known[:, :SEEN].mean(axis=0)
    offsets = (known[:, :SEEN] - weights["centre"]) / weights["scale"][:SEEN]
    weights["axes"] = np.linalg.eigh(offsets.T @ offsets)[1][:, -AXES:]
    weights["strangest"] = np.quantile(strangeness(weights, known), [0.92])
    weights = {key: value.astype(np.float16) for key, value in weights.items()}
    card = ON_VISION | {
        "data": f"{len(labels)} regions in {batches * SCENES_PER_BATCH} scenes, labelled by the simulator",
        "seed": seed,
        "command": f"sayso train appearance --scenes {scenes} --seed {seed}",
        "scores": _scores({key: value.astype(np.float32) for key, value in weights.items()}, test),
    }
    save(weights, card, out, "appearance")


def _scores(weights: dict[str, np.ndarray], test: Batch) -> dict[str, float]:
    found = name(weights, test["features"].astype(np.float32))
    guesses = np.array([(KINDS.index(each.kind), COLORS.index(each.color)) if each else UNKNOWN for each in found])
    things, named, right = test["labels"][:, 0] != NOTHING, guesses[:, 0] != NOTHING, guesses == test["labels"]
    shares = {
        "things named rightly": right.all(axis=1)[things],
        "things named wrongly": (named & ~right.all(axis=1))[things],
        "other regions left unnamed": ~named[~things],
    }
    return {"fresh regions": len(found)} | {title: round(float(each.mean()), 4) for title, each in shares.items()}


def _loss(outputs: Tensor, labels: Tensor) -> Tensor:
    kinds, colors = outputs.tensor_split([NOTHING + 1], dim=1)
    return cross_entropy(kinds, labels[:, 0]) + cross_entropy(colors, labels[:, 1], ignore_index=-1)


def _batch(number: int) -> Batch:
    rng, features, labels = np.random.default_rng(number), [], []
    for simulation in islice(simulations(number, (10, 16)), SCENES_PER_BATCH):
        cameras = (simulation.description.cameras["front"], OVERHEAD, *(_anywhere(rng) for _ in range(3)))
        examples = [each for camera in cameras for each in _examples(simulation, camera, rng)]
        rough = [((image, _roughened(image, mask, rng)), label) for (image, mask), label in examples]
        rough = [each for each in rough if each[0][1].sum() >= LEAST_PIXELS]
        features.append(describe([picture for picture, _ in rough]).astype(np.float16))
        labels += [label for _, label in rough]
    return {"features": np.concatenate(features), "labels": np.array(labels)}


def _anywhere(rng: np.random.Generator) -> Camera:
    bearing, elevation = np.radians(rng.uniform((-170, 35), (-10, 88)))
    way = np.array([np.cos(bearing) * np.cos(elevation), np.sin(bearing) * np.cos(elevation), np.sin(elevation)])
    x, y, z = (way * rng.uniform(0.4, 0.8)).tolist()
    return Camera(position=(x, y, z), look_at=(0, 0, 0), up=(0, 0, 1), fov=rng.uniform(45, 75), width=640, height=480)


def _examples(simulation: Simulation, camera: Camera, rng: np.random.Generator) -> Iterator[Example]:
    """Each thing in view, and a few of the other regions that SAM would propose."""
    shot = simulation.world.render(camera, mounting(camera), bodies=True)
    image, heights = shot.color, Frame(shot.color, shot.depth, intrinsics(camera), mounting(camera)).points[..., 2]
    arm = shot.bodies == simulation.world.robot
    table = (np.abs(heights) < 0.002) & (shot.bodies < 0)
    others = [arm, arm & (heights < rng.uniform(0.05, 0.3)), table, heights < -0.1]
    for body in simulation.world.bodies.values():
        mask, label = np.isin(shot.bodies, body.ids), (KINDS.index(body.kind), COLORS.index(body.color))
        if mask.sum() < LEAST_PIXELS or rng.random() > SHARES.get(body.kind, 1):
            continue
        yield (image, mask), label
        if body.kind in LOOSE:
            yield (image, shot.bodies == rng.choice(body.ids)), label
        others.append(table & np.roll(mask, rng.integers(-20, 21, 2), (0, 1)))  # where its shadow may lie
        if body.kind in HOLLOW:
            others.append(mask & (heights < heights[mask].min() + 0.003))
    others = [mask for mask in others if mask.sum() >= LEAST_PIXELS]
    for index in rng.permutation(len(others))[: rng.integers(1, 3)]:
        yield (image, others[index]), UNKNOWN
    if rng.random() < 0.6:
        yield _stranger(image.shape[:2], rng), UNKNOWN


def _stranger(shape: tuple[int, ...], rng: np.random.Generator) -> Picture:
    """A made-up thing, of any outline and mottled."""
    size, mask = int(rng.integers(12, 160)), np.zeros(shape, np.uint8)
    corners = rng.integers(0, rng.integers(size // 2, 2 * size, 2), (rng.integers(4, 12), 2)).astype(np.int32)
    cv2.fillPoly(mask, [cv2.convexHull(corners) if rng.random() < 0.6 else corners], (1,))
    cells = (rng.integers(3, 20, 2) * shape[0] // size + 1).tolist()
    darkest, brightest = np.sort(rng.uniform(0, 255, 2))
    color = rng.uniform(darkest, brightest, 3)  # often greyish, as real things are
    spots = color + rng.normal(0, rng.uniform(10, 70), (*cells, rng.choice([1, 3])))
    return cv2.resize(spots.clip(0, 255).astype(np.uint8), shape[::-1]), mask > 0


def _roughened(image: np.ndarray, mask: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """As SAM would give it: rounded, a little off, and at times with its holes filled."""
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    window, rough = np.s_[max(top - 8, 0) : top + height + 8, max(left - 8, 0) : left + width + 8], np.zeros_like(mask)
    own = np.asarray(binary_fill_holes(mask[window])) if rng.random() < 0.3 and mask.mean() < 0.1 else mask[window]
    soft = cv2.GaussianBlur(own.astype(np.float32), (0, 0), rng.uniform(0.5, 2.2))
    rough[window] = sharpened(image[window], 12 * (soft - rng.uniform(0.3, 0.6)))
    return rough
