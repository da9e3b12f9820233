"""Examples to teach from: photographs, objects in a scene file, and a mesh."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from scipy.ndimage import binary_fill_holes
from scipy.spatial.transform import Rotation

from ...errors import BadInput
from ...files import parse
from ...models.embedded.sam import load_sam
from ...models.embedded.segmenter import resized
from ...perception.photos.reading import read_photo
from ...perception.predicates.visibility import shows
from ...perception.recognition.concepts import Example, trimmed
from ...perception.segmentation.blobs import SMALLEST, Picture
from ...planning.vocabulary import WORK_AREA
from ...sim.assets.conversion import LONGEST, SHORTEST
from ...sim.assets.links import read_urdf
from ...sim.assets.reading import UNPAINTED, Sources, read_mesh
from ...sim.kinds import RGB
from ...sim.scene import Scene, load_scene, located
from ...sim.simulation import Simulation
from ...world.belief import Belief
from ..shipped.data.scenes import FIRST_SEED
from ..shipped.data.viewpoints import Viewpoint, above, fixed, true_things, views_from, without_arm

SAM_SIDE = 288
WORKING_SIDE = 448  # pixels across a photograph as it is kept
USUAL_LENGTH = 0.08  # metres
UPRIGHT = 7  # the poses in which a mesh stands as it is drawn
Y_UP = 5  # and those in which y is up, as in many files, when nobody has said which axis is
SIDES = ((90, 0), (-90, 0), (0, 90), (0, -90), (180, 0))  # degrees about x and y that lay a thing on another side


def from_photograph(path: Path) -> Example:
    """The thing at the middle of a photograph: the largest of SAM's outlines there that keeps clear of the edges."""
    photo = read_photo(path).color
    image, sam = resized(photo, SAM_SIDE), load_sam()
    logits, quality = (each[0] for each in sam.around(sam.encode(image), np.array([image.shape[1::-1]]) / 2))
    size = [max(round(side * WORKING_SIDE / max(photo.shape[:2])), 1) for side in photo.shape[1::-1]]
    masks = [_largest(cv2.resize(each, size) > 0) for each in logits[quality > quality.max() - 0.12]]
    masks = [m for m in masks if 0.003 < m.mean() < 0.8 and np.r_[m[0], m[-1], m[:, 0], m[:, -1]].mean() < 0.25]
    if not masks:
        raise BadInput(f"{path}: no object stands out. Show one, large and at the very middle, with room round it.")
    mask = np.asarray(binary_fill_holes(max(masks, key=np.count_nonzero)))
    return Example(str(path), [trimmed(cv2.resize(photo, size, interpolation=cv2.INTER_AREA), mask)])


def _largest(mask: np.ndarray) -> np.ndarray:
    """Its largest piece, without specks."""
    pieces = cv2.connectedComponents(mask.view(np.uint8))[1]
    return mask & (pieces == np.bincount(pieces[mask], minlength=1).argmax())


def from_scene(scene_name: str, names: Sequence[str], need: str, seed: int) -> list[Example]:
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
        examples.append(Example(name, [trimmed(view.image, view.own) for view in mine[:6]]))
    return examples


def from_mesh(path: Path, keys: dict[str, Any], seed: int) -> list[Example]:
    """A mesh or URDF in many places and poses, as the cameras see it. `keys` are those of a scene's object."""
    urdf, found = path.suffix.lower() == ".urdf", located(path, Path())
    sized = keys if {"size", "scale"} & keys.keys() else keys | {"scale": _scale(found, urdf)}
    scene = parse(Scene, {"objects": [{"urdf" if urdf else "mesh": found} | sized]}, "--mesh")
    tilts = [(0, 0)] * UPRIGHT + [*SIDES] + [SIDES[0]] * Y_UP * (not urdf and "up" not in keys)
    rng, examples = np.random.default_rng([FIRST_SEED, seed]), []
    with Simulation(scene.found_in("--mesh", Path()), FIRST_SEED + seed) as simulation:
        viewpoints = fixed(simulation)
        without_arm(simulation)
        (body,), paints = simulation.world.bodies.values(), rng.permutation(list(RGB.values()))
        unpainted = "color" not in keys and body.asset and np.allclose(body.asset.rgbs, UNPAINTED)
        for pose, tilt in enumerate(tilts):
            if unpainted:  # a scene may give it any colour
                simulation.world.client.changeVisualShape(body.id, -1, rgbaColor=(*paints[pose % len(paints)], 1))
            _pose(simulation, tilt, rng)
            if pictures := _pictures(simulation, viewpoints):
                examples.append(Example(f"pose {pose + 1}", pictures))
    if len(examples) < UPRIGHT:
        raise BadInput(f"{path} is too small for the cameras to find. Give a larger --size or --scale.")
    return examples


def _scale(path: Path, urdf: bool) -> float:
    """1 for a file whose size is that of a thing on a table. Any other is in unknown units, and gets a usual length."""
    meshes = read_urdf(path, Sources()).visuals if urdf else read_mesh(path, Sources())
    length = float(np.ptp(np.vstack([mesh.vertices for mesh in meshes]), axis=0).max())
    return USUAL_LENGTH / length if 0 < length < SHORTEST or LONGEST < length < np.inf else 1.0


def _pose(simulation: Simulation, tilt: tuple[float, float], rng: np.random.Generator) -> None:
    """Set the only object down anywhere, facing any way and lit from any side. It need not be able to stay so."""
    world, (body,) = simulation.world, simulation.world.bodies.values()
    turn = Rotation.from_euler("xyz", (*tilt, rng.uniform(0, 360)), degrees=True)
    place = (*rng.uniform(*np.transpose(WORK_AREA)), -turn.apply(body.parts[0].points)[:, 2].min())
    world.client.resetBasePositionAndOrientation(body.id, place, turn.as_quat())
    world.light = (*rng.uniform(-1.2, 1.2, 2).tolist(), 2.0)


def _pictures(simulation: Simulation, viewpoints: Sequence[Viewpoint]) -> list[Picture]:
    world, (body,) = simulation.world, simulation.world.bodies.values()
    lenses = simulation.description.cameras
    shots = (world.render(lenses[camera], pose, bodies=True) for camera, pose in viewpoints)
    return [trimmed(shot.color, mask) for shot in shots if (mask := shot.bodies == body.id).sum() >= SMALLEST]
