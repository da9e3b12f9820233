"""Trains the head that names things, on the blobs that perception itself finds in simulated scenes."""

from itertools import islice
from pathlib import Path

import numpy as np
from torch import Tensor
from torch.nn.functional import cross_entropy

from ..perception.blobs import Blob, find_blobs
from ..perception.embedded_naming import describe, heads
from ..perception.heads import logits
from ..perception.naming import MAX_COUNT
from ..perception.objects import SMALLEST
from ..perception.proposals import raised
from ..planning.vocabulary import COLORS, KINDS
from ..robot.kinematics import Kinematics
from ..sim.simulation import Simulation
from .batches import PER_SEED, Batch, collect
from .network import ON_VISION, fit_network, save
from .scenes import furnished, simulations

SCENES_PER_BATCH = 20
FURNISHED = 5_000  # batches from this far into a seed's range have drawers, pots, tools, handfuls and dirt
HEADS = heads(KINDS)
SEEN = 768  # features from the vision tower; the measurements follow


def train_naming(out: Path, scenes: int = 1200, seed: int = 0) -> None:
    """A third of the scenes are furnished."""
    first, batches, folder = seed * PER_SEED, max(scenes // SCENES_PER_BATCH, 2), out / "naming-data"
    plain, tests = batches * 2 // 3, batches // 15 + 1
    numbers = [*range(first, first + plain), *range(first + FURNISHED, first + FURNISHED + batches - plain)]
    train = collect(_batch, numbers, folder)
    test = collect(_batch, [first + end - i for end in (FURNISHED - 1, PER_SEED - 1) for i in range(tests)], folder)
    noise = np.where(np.arange(train["features"].shape[1]) < SEEN, 1.2, 0.08)
    widths = (192, 128, int(HEADS[-1]) + MAX_COUNT)
    weights = fit_network(
        train["features"].astype(np.float32), train["labels"], widths, _loss, 150 * batches, seed, noise
    )
    guesses = np.stack([part.argmax(axis=1) for part in np.split(logits(weights, test["features"]), HEADS, axis=1)], 1)
    right = (guesses == test["labels"]).mean(axis=0).round(4).tolist()
    card = ON_VISION | {
        "data": f"{len(train['labels'])} blobs in {batches * SCENES_PER_BATCH} scenes, labelled by the simulator",
        "kinds": KINDS,
        "seed": seed,
        "command": f"sayso train naming --scenes {scenes} --seed {seed}",
        "scores": {"fresh blobs": len(guesses), **dict(zip(("kind", "colour", "count"), right, strict=True))},
    }
    save(weights, card, out, "naming")


def _loss(outputs: Tensor, labels: Tensor) -> Tensor:
    parts = zip(outputs.tensor_split(HEADS.tolist(), dim=1), labels.T, strict=True)
    kind, color, count = (cross_entropy(part, label) for part, label in parts)
    return kind + color + count


def _batch(number: int) -> Batch:
    features, labels = [], []
    worlds = furnished(number) if number % PER_SEED >= FURNISHED else simulations(number, (8, 15))
    for simulation in islice(worlds, SCENES_PER_BATCH):
        examples = _examples(simulation)
        features.append(describe([blob.regions() for blob, _ in examples]).astype(np.float16))
        labels += [label for _, label in examples]
    return {"features": np.concatenate(features), "labels": np.array(labels)}


def _examples(simulation: Simulation) -> list[tuple[Blob, tuple[int, int, int]]]:
    """Each blob, with the kind and colour of the body that it mostly shows, and how many of that kind it covers."""
    robot = simulation.description
    lenses = {simulation.capture(name): lens for name, lens in robot.cameras.items()}
    ids = {f: simulation.world.render(lens, f.world_from_camera, bodies=True).bodies for f, lens in lenses.items()}
    skeleton, examples = Kinematics(robot).skeleton(simulation.state().joints), []
    bodies = {body.id: body for body in simulation.world.bodies.values()}
    for body in bodies.values():
        for picture in ids.values():
            picture[np.isin(picture, body.ids[1:])] = body.id
    for blob in find_blobs({frame: raised(frame, skeleton, robot.girth) for frame in lenses}):
        shown, pixels = np.unique(np.concatenate([ids[f].flat[p] for f, p in blob.pixels.items()]), return_counts=True)
        if len(blob) >= SMALLEST and (body := bodies.get(shown[pixels.argmax()])):
            like = [i for i in shown[pixels > 0.15 * pixels.max()] if i in bodies and bodies[i].kind == body.kind]
            examples.append((blob, (KINDS.index(body.kind), COLORS.index(body.color), min(len(like), MAX_COUNT) - 1)))
    return examples
