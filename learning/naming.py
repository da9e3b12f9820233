"""Trains the head that names things, on the blobs that perception itself finds in simulated scenes."""

from itertools import islice
from pathlib import Path

import numpy as np
from torch import Tensor
from torch.nn.functional import cross_entropy

from ..models.embedded import vision
from ..perception.blobs import Blob, gather
from ..perception.camera import overhead_first
from ..perception.embedded_naming import HEADS, describe, logits
from ..perception.naming import MAX_COUNT
from ..perception.objects import SMALLEST
from ..perception.proposals import propose, raised
from ..planning.vocabulary import COLORS, KINDS
from ..robot.kinematics import Kinematics
from ..sim.simulation import Simulation
from .batches import Batch, collect
from .network import fit_network, save
from .scenes import simulations

SCENES_PER_BATCH = 20
SEEN = 768  # features from the vision tower; the measurements follow


def train_naming(out: Path, scenes: int = 1200, seed: int = 0) -> None:
    first, batches = seed * 10_000, max(scenes // SCENES_PER_BATCH, 1)
    train = collect(_batch, range(first, first + batches), out / "naming-data")
    test = collect(_batch, range(first + 9_000, first + 9_000 + batches // 12 + 1), out / "naming-data")
    noise = np.where(np.arange(train["features"].shape[1]) < SEEN, 1.2, 0.08)
    widths = (192, 128, int(HEADS[-1]) + MAX_COUNT)
    weights = fit_network(
        train["features"].astype(np.float32), train["labels"], widths, _loss, 150 * batches, seed, noise
    )
    guesses = np.stack([part.argmax(axis=1) for part in np.split(logits(weights, test["features"]), HEADS, axis=1)], 1)
    right = (guesses == test["labels"]).mean(axis=0).round(4).tolist()
    card = {
        "base": vision.REPO,
        "revision": vision.REVISION,
        "data": f"{len(train['labels'])} blobs in {batches * SCENES_PER_BATCH} scenes, labelled by the simulator",
        "seed": seed,
        "command": f"sayso train naming --scenes {scenes} --seed {seed}",
        "scores": {"fresh blobs": len(guesses), **dict(zip(("kind", "colour", "count"), right, strict=True))},
    }
    save(weights, card, out, "naming")


def _loss(outputs: Tensor, labels: Tensor) -> Tensor:
    kinds, colors, counts = outputs.tensor_split(HEADS.tolist(), dim=1)
    return (
        cross_entropy(kinds, labels[:, 0]) + cross_entropy(colors, labels[:, 1]) + cross_entropy(counts, labels[:, 2])
    )


def _batch(number: int) -> Batch:
    features, labels = [], []
    for simulation in islice(simulations(number, (8, 15)), SCENES_PER_BATCH):
        examples = _examples(simulation)
        features.append(describe([blob.regions() for blob, _ in examples]).astype(np.float16))
        labels += [label for _, label in examples]
    return {"features": np.concatenate(features), "labels": np.array(labels)}


def _examples(simulation: Simulation) -> list[tuple[Blob, tuple[int, int, int]]]:
    """Each blob, with the kind and colour of the body that it mostly shows, and how many of that kind it covers."""
    frames = {camera: simulation.capture(camera) for camera in simulation.description.cameras}
    lenses = simulation.description.cameras
    ids = {f: simulation.world.render(lenses[c], f.world_from_camera, bodies=True).bodies for c, f in frames.items()}
    skeleton = Kinematics(simulation.description).skeleton(simulation.state().joints)
    pieces = []
    for frame in overhead_first(frames):
        pieces += sorted((Blob({frame: p}) for p in propose(frame, raised(frame, skeleton))), key=len, reverse=True)
    bodies, examples = {body.id: body for body in simulation.world.bodies.values()}, []
    for blob in gather(pieces):
        shown, pixels = np.unique(np.concatenate([ids[f].flat[p] for f, p in blob.pixels.items()]), return_counts=True)
        if len(blob) >= SMALLEST and (body := bodies.get(shown[pixels.argmax()])):
            like = [i for i in shown[pixels > 0.15 * pixels.max()] if i in bodies and bodies[i].kind == body.kind]
            examples.append((blob, (KINDS.index(body.kind), COLORS.index(body.color), min(len(like), MAX_COUNT) - 1)))
    return examples
