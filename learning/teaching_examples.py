"""Examples to teach from: photographs, objects in a scene file, a mesh, and the built-in kinds."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
from scipy.ndimage import binary_fill_holes

from ..errors import BadInput
from ..files import parse
from ..models.embedded.sam import load_sam, resized
from ..perception.camera import CameraPerception
from ..perception.naming import Label, Region
from ..perception.photos import read_photo
from ..perception.sight import shows
from ..perception.taught import area, merged, touch
from ..planning.vocabulary import COLORS
from ..sim.scene import Scene, load_scene
from ..sim.simulation import Simulation
from ..world.belief import Belief
from .scenes import FIRST_SEED, simulations
from .teaching import Example
from .viewpoints import above, fixed, true_things, views_from, without_arm

SAM_SIDE = 288
WORKING_SIDE = 160  # pixels; the robot's cameras see no thing larger


def photographed(path: Path) -> Example:
    """The thing at the middle of a photograph: the largest of SAM's outlines there that keeps clear of the edges."""
    photo = read_photo(path).color
    image, sam = resized(photo, SAM_SIDE), load_sam()
    logits, quality = (each[0] for each in sam.around(sam.encode(image), np.array([image.shape[1::-1]]) / 2))
    size = [max(round(side * WORKING_SIDE / max(photo.shape[:2])), 1) for side in photo.shape[1::-1]]
    masks = [_largest(cv2.resize(each, size) > 0) for each in logits[quality > quality.max() - 0.12]]
    masks = [m for m in masks if 60 <= m.sum() < 0.8 * m.size and np.r_[m[0], m[-1], m[:, 0], m[:, -1]].mean() < 0.25]
    if not masks:
        raise BadInput(f"{path}: no object stands out. Show one, large and at the very middle, with room round it.")
    mask = np.asarray(binary_fill_holes(max(masks, key=np.count_nonzero)))
    return Example(str(path), [(cv2.resize(photo, size, interpolation=cv2.INTER_AREA), mask)])


def _largest(mask: np.ndarray) -> np.ndarray:
    """Its largest piece, without specks."""
    pieces = cv2.connectedComponents(mask.view(np.uint8))[1]
    return mask & (pieces == np.bincount(pieces[mask], minlength=1).argmax())


def staged(scene_name: str, names: Sequence[str], need: str, seed: int) -> list[Example]:
    """The named objects of a scene, in those views that show what is needed."""
    scene, rng = load_scene(scene_name), np.random.default_rng(seed)
    try:
        ids = [list(scene.named()).index(scene.find(name, scene.source)) for name in names]
    except ValueError as error:
        raise BadInput(f"{error}.") from None
    with Simulation(scene, seed) as simulation:
        belief = Belief(true_things(simulation))
        viewpoints = [*fixed(simulation), *(above(simulation, belief.things[i].xy) for i in ids)]
        without_arm(simulation)
        things = [belief.things[index] for index in ids]
        views = [v for each in viewpoints for v in views_from(simulation, belief, things, each, rng) if shows(v, need)]
    examples = []
    for name, index in zip(names, ids, strict=True):
        mine = sorted((view for view in views if view.thing.id == index), key=lambda view: view.camera == "wrist")
        if not mine:
            raise BadInput(f"{scene.source}: no camera can get the view {need!r} of the {name}.")
        examples.append(Example(name, [(view.image, view.own) for view in mine[:6]]))
    return examples


def modelled(path: Path, size: Sequence[float] | None, seed: int, views: int = 60) -> list[Example]:
    """A mesh or URDF as the cameras find it, in many places, bearings and colours."""
    rng, examples = np.random.default_rng([FIRST_SEED, seed]), []
    item = {"urdf" if path.suffix.lower() == ".urdf" else "mesh": path, "size": size}
    while len(examples) < views:
        objects = [item | ({"color": str(rng.choice(COLORS))} if i else {}) for i in range(5)]
        scene = parse(Scene, {"objects": objects}, str(path)).found_in("--mesh", Path())
        with Simulation(scene, FIRST_SEED + int(rng.integers(2**30))) as simulation:
            found = [_example("the mesh", whole) for whole in _wholes(_found(simulation))]
        if not found:
            raise BadInput(f"{path} is too small or flat for the cameras to find. Give its --size in metres.")
        examples += found
    return examples


def others(seed: int, scenes: int = 14) -> list[Example]:
    """Things of the built-in kinds, which a new kind must be told from."""
    worlds = islice(simulations(5_000_000 + seed, (10, 15)), scenes)
    objects = []
    for pieces in map(_found, worlds):
        objects += pieces + [views for views in _wholes(pieces) if all(views is not piece for piece in pieces)]
    return [_example("a built-in object", views) for views in objects]


class _Collector:
    """A `Namer` that keeps what it is shown."""

    def __init__(self) -> None:
        self.objects: list[Sequence[Region]] = []

    def name(self, objects: Sequence[Sequence[Region]]) -> list[Label]:
        self.objects += objects
        return [Label("block", "gray", 0.0)] * len(objects)


def _found(simulation: Simulation) -> list[Sequence[Region]]:
    collector = _Collector()
    CameraPerception(simulation, collector).look(Belief())
    return collector.objects


def _wholes(pieces: list[Sequence[Region]]) -> list[Sequence[Region]]:
    """Pieces that touch, joined."""
    wholes: list[Sequence[Region]] = []
    for piece in sorted(pieces, key=area, reverse=True):
        if (index := next((i for i, whole in enumerate(wholes) if touch(whole, piece)), None)) is None:
            wholes.append(piece)
        else:
            wholes[index] = merged(wholes[index], piece)
    return wholes


def _example(name: str, views: Sequence[Region]) -> Example:
    """A view that shows only a scrap of it is left out."""
    return Example(name, [(view.image, view.mask) for view in views if len(view.points) > area(views) / 6])
