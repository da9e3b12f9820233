"""Perception from RGB-D frames. Things that the frames confirm are kept, and only the other pixels are segmented."""

from dataclasses import replace

import numpy as np

from ..models.embedded.sam import load_sam
from ..models.embedded.siglip import load_image_encoder
from ..robot.kinematics import Kinematics
from ..robot.protocol import EMPTY_HAND, Robot
from ..world.belief import Belief
from ..world.frame import Frame
from ..world.objects import BOX, Object
from ..world.relations import enclosure, is_inside, is_shut, load, moving_with, outside
from .cameras.correction import FrameCorrector
from .cameras.foreground import foreground
from .chroma import Palettes, chroma_of, in_palette
from .grouping.handfuls import MIN_PIXELS
from .occupancy import within
from .predicates.visibility import shows_bottom
from .recognition.naming import EmbeddedNamer, Namer, Sighting, resembles_examples, seen_closer
from .segmentation.blobs import SMALLEST, Blob
from .segmentation.patches import oversegment
from .tracking.changes import forget_disturbed, mark_bottoms_seen
from .tracking.completion import extended_to_support, extended_under_load, supports_first
from .tracking.evidence import doubt
from .tracking.matching import identify, palettes_after

UNMOVED = 0.02  # the largest share of contradicted points with which a thing counts as not having moved
PLAUSIBLE = 0.2  # and with which an unseen thing is still believed to be where it was put
SHIFTED = 0.03  # metres that a thing in a heap may be pushed by the next that is put there
HANGING = 0.17  # metres below the resting hand that a carried thing may reach
CARRIED_MARGIN, KEPT_MARGIN = 0.015, 0.004  # metres round a carried thing, and a confirmed one, that are its own


def preload() -> None:
    """Load the models, downloading them if need be."""
    load_sam()
    load_image_encoder()


class CameraPerception:
    """The default `Perception`. `namer` is the embedded one unless another is given."""

    def __init__(self, robot: Robot, namer: Namer | None = None) -> None:
        self._robot, self._namer = robot, namer or EmbeddedNamer()
        self._kinematics, self._corrector = Kinematics(robot.description), FrameCorrector(robot.description)
        self._aloft = robot.description.rest[2] - HANGING
        self._palettes: Palettes = {}
        self._last: dict[int, Object] = {}
        """The things as the last look left them. One that is expected otherwise has been moved by the robot."""

    def capture(self, camera: str) -> Frame:
        """One frame, corrected as those of the last look were."""
        return self._corrector.as_before(camera, self._robot.capture(camera))

    def look(self, expected: Belief) -> Belief:
        """Capture every camera, and return the belief that the frames support. `expected` is the prediction."""
        given = {camera: self._robot.capture(camera) for camera in self._robot.description.cameras}
        state = self._robot.state()
        skeleton = self._kinematics.skeleton(state.joints)
        corrected, self._palettes = self._corrector.correct(given, skeleton), expected.palettes | self._palettes
        frames, held = list(corrected.values()), expected.held if state.opening > EMPTY_HAND else None
        things = self._things(expected, held, frames, skeleton)
        untouched = {i for i, thing in expected.things.items() if thing == self._last.get(i)}
        self._last, (x, y, z) = things, skeleton[-1].tolist()
        seen = forget_disturbed(replace(expected, things=things, held=held, gripper=(x, y, z)), expected, untouched)
        seen = mark_bottoms_seen(seen, lambda vessel: shows_bottom(vessel, frames))
        return replace(seen, frames=corrected, palettes=dict(self._palettes))

    def _things(
        self, expected: Belief, held: int | None, frames: list[Frame], skeleton: np.ndarray
    ) -> dict[int, Object]:
        """Every thing by id: carried, confirmed in its place, found afresh, or else remembered."""
        carried = {
            i: replace(expected.things[i], seen=False) for i in ([] if held is None else moving_with(expected, held))
        }
        standing = [thing for thing in expected.things.values() if thing.id not in carried]
        doubts = {t.id: 1.0 if t.lost else doubt(t, self._palettes[t.id], frames) for t in standing}
        kept = {t.id: t for t in standing if self._is_settled(t, doubts[t.id], expected)}
        missing = [thing for thing in standing if thing.id not in kept]

        foregrounds = {frame: foreground(frame, skeleton, self._robot.description.girth) for frame in frames}
        masks = {frame: mask.copy() for frame, mask in foregrounds.items()}
        owned = {frame: self._explain(frame, mask, kept, carried) for frame, mask in masks.items()}
        confirmed = {t: Blob({f: own[i] for f, own in owned.items() if len(own[i])}) for i, t in kept.items()}
        patches = [patch for frame, mask in masks.items() for patch in oversegment(frame, mask)]
        sought = missing + [thing for thing in carried.values() if thing.id != held]  # a held vessel may have spilled
        found = identify(patches, confirmed, sought, self._palettes, self._namer, max(expected.things, default=-1) + 1)
        self._palettes = palettes_after(self._palettes, found)

        table = {t.id: replace(t, seen=len(blob) >= MIN_PIXELS) for t, blob in confirmed.items() if t.id not in found}
        for thing in (thing for thing in missing if thing.id not in found):
            lost = doubts[thing.id] > PLAUSIBLE and not self._is_in_heap(thing, expected, foregrounds)
            table[thing.id] = replace(thing, seen=False, lost=lost)
        table |= _completed(table, {i: thing for i, (thing, _) in found.items()}, expected, carried)
        blobs = {thing.id: blob for thing, blob in confirmed.items()} | {i: blob for i, (_, blob) in found.items()}
        return dict(sorted((carried | self._named_again(table, blobs, foregrounds)).items()))

    def _named_again(
        self, table: dict[int, Object], blobs: dict[int, Blob], foregrounds: dict[Frame, np.ndarray]
    ) -> dict[int, Object]:
        """Renames things that were looked at closely or uncovered, and marks new covered ones as occluded."""
        table, standing = dict(table), Belief(table)
        for i, thing in ((i, table[i]) for i in blobs):
            others = [blob for k, blob in blobs.items() if k != i]
            if i not in self._last:
                unsure = not (thing.hollow or resembles_examples(thing.resemblance))
                table[i] = replace(thing, occluded=thing.occluded or unsure and bool(load(standing, i)))
            elif len(thing.close_views) > len(self._last[i].close_views):
                table[i] = seen_closer(thing, _pixels_near(thing, foregrounds, others))
            elif thing.occluded and not load(standing, i) and len(blobs[i]) >= SMALLEST:
                label = self._namer.name([Sighting(blobs[i], thing.form)])[0]
                table[i] = replace(label.given_to(thing), occluded=False, close_views=(), inspected=False)
        return table

    def _is_settled(self, thing: Object, contradicted: float, expected: Belief) -> bool:
        """Whether the thing can be kept as it is: it is shut in, or has neither moved nor been uncovered."""
        if not thing.lost and contradicted < PLAUSIBLE and enclosure(expected, thing.id):
            return True
        if (
            contradicted >= UNMOVED
            or thing != self._last.get(thing.id)
            or thing.occluded
            and not load(expected, thing.id)
        ):
            return False
        return (
            not thing.hollow
            or thing.form.slides
            or is_shut(expected, thing.id)
            or not is_shut(Belief(self._last), thing.id)
        )

    def _is_in_heap(self, thing: Object, expected: Belief, foregrounds: dict[Frame, np.ndarray]) -> bool:
        """Whether the thing's colours show near its place in a vessel, among others that it cannot be told from."""
        vessel = next((t for t in expected.things.values() if is_inside(thing, t, expected) and not t.lost), None)
        if thing.lost or vessel is None or len(load(expected, vessel.id)) < 2 or resembles_examples(thing.resemblance):
            return False
        chromas = np.concatenate(
            [
                chroma_of(frame.color[mask][_in_heap(thing, vessel, frame.points[mask])])
                for frame, mask in foregrounds.items()
            ]
        )
        return bool(
            (in_palette(self._palettes[thing.id], chromas) & ~in_palette(self._palettes[vessel.id], chromas)).sum()
            >= SMALLEST
        )

    def _explain(
        self, frame: Frame, mask: np.ndarray, kept: dict[int, Object], carried: dict[int, Object]
    ) -> dict[int, np.ndarray]:
        """Removes the pixels of known things from `mask`, in place. Returns each kept thing's, as flat indices."""
        pixels, points, chromas = np.flatnonzero(mask), frame.points[mask], chroma_of(frame.color[mask])
        free, owned = np.ones(len(points), bool), {}
        for thing in carried.values():  # aloft, it may sag or swing
            aloft = thing.bottom > self._aloft
            free &= points[:, 2] < self._aloft if aloft else ~within(replace(thing, form=BOX), points, CARRIED_MARGIN)
        for thing in sorted(kept.values(), key=lambda thing: (thing.hollow, np.prod(thing.size))):
            own = np.flatnonzero(within(thing, points, KEPT_MARGIN + frame.slack) & free)
            own = own[in_palette(self._palettes[thing.id], chromas[own])]
            free[own], owned[thing.id] = False, pixels[own]
        mask[mask] = free
        return owned


def _in_heap(thing: Object, vessel: Object, points: np.ndarray) -> np.ndarray:
    return (outside(vessel, points[:, :2]) < 0) & (outside(thing, points[:, :2]) < SHIFTED)


def _pixels_near(thing: Object, masks: dict[Frame, np.ndarray], others: list[Blob]) -> Blob:
    """The pixels in or just round the thing's box that are no other thing's. A close view shows new parts."""
    box = replace(thing, form=BOX, size=(thing.size[0] + 0.05 * bool(thing.form.handles), *thing.size[1:]))
    near = {frame: np.flatnonzero(mask)[within(box, frame.points[mask], 0.01)] for frame, mask in masks.items()}
    return Blob(near) - Blob.union(others)


def _completed(
    others: dict[int, Object], found: dict[int, Object], expected: Belief, carried: dict[int, Object]
) -> dict[int, Object]:
    """The things found, each extended down to its support. The lowest go first, as they may support the rest."""
    things: dict[int, Object] = {}
    for index, thing in supports_first(found):
        known = expected.things.get(index)
        supports = [t for t in (others | things).values() if not t.lost and t.id not in carried]
        whole = extended_under_load(thing, [*supports, *found.values()])
        things[index] = extended_to_support(whole, supports, known.size[2] if known else None)
    return things
