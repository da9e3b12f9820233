"""Perception from pixels. What the frames confirm is kept; only the pixels that nothing explains are worked on."""

from dataclasses import replace

import numpy as np

from ..models.embedded.sam import load_sam
from ..planning.vocabulary import LOOSE
from ..robot.camera import Frame
from ..robot.kinematics import Kinematics
from ..robot.protocol import EMPTY_HAND, Robot
from .belief import Belief, Thing
from .blobs import Blob, find_blobs
from .embedded_naming import EmbeddedNamer
from .evidence import doubt, fits, shows_bottom, within
from .mending import Mender
from .naming import Namer
from .objects import COMPOSITE, SMALLEST, Sighting, is_part, named, whole, with_strays
from .proposals import MIN_PIXELS, raised, tint
from .relations import enclosure, is_shut, party
from .surprises import after_surprises, looked_into
from .tracking import filled_out, footed, pair, parts_where_expected, where_expected

UNMOVED = 0.02  # the most doubt with which a thing counts as not having moved
PLAUSIBLE = 0.2  # the most with which an unseen thing is still believed to be where it was put


def preload() -> None:
    """Load the models, downloading them if need be."""
    load_sam()
    EmbeddedNamer()


class CameraPerception:
    def __init__(self, robot: Robot, namer: Namer | None = None) -> None:
        self._robot, self._namer = robot, namer or EmbeddedNamer()
        self._kinematics, self._mender = Kinematics(robot.description), Mender(robot.description)
        self._aloft = robot.description.rest[2] - 0.17
        self._palettes: dict[int, np.ndarray] = {}
        self._last: dict[int, Thing] = {}
        self.frames: dict[str, Frame] = {}

    def capture(self, camera: str) -> Frame:
        """A frame that is mended as those of the last look were."""
        return self._mender.as_before(camera, self._robot.capture(camera))

    def look(self, expected: Belief) -> Belief:
        given = {camera: self._robot.capture(camera) for camera in self._robot.description.cameras}
        state = self._robot.state()
        skeleton = self._kinematics.skeleton(state.joints)
        self.frames, self._palettes = self._mender.mend(given, skeleton), expected.palettes | self._palettes
        frames = list(self.frames.values())
        held = expected.held if state.opening > EMPTY_HAND else None
        carried = {i: replace(expected.things[i], seen=False) for i in ([] if held is None else party(expected, held))}
        standing = [thing for thing in expected.things.values() if thing.id not in carried]
        doubts = {t.id: 1.0 if t.lost else doubt(t, self._palettes[t.id], frames) for t in standing}
        kept = {t.id: t for t in standing if self._is_settled(t, doubts[t.id], expected)}
        shown, girth = set[int](), self._robot.description.girth
        blobs = find_blobs({f: self._unexplained(f, raised(f, skeleton, girth), kept, carried, shown) for f in frames})
        things = carried | {i: replace(thing, seen=i in shown) for i, thing in kept.items()}
        missing = [thing for thing in standing if thing.id not in kept]
        spillable = [thing for thing in carried.values() if thing.id != held]
        found = self._identify(blobs, missing + spillable, list(kept.values()), max(expected.things, default=-1) + 1)
        for thing in missing:
            if thing.id not in found:
                things[thing.id] = replace(thing, seen=False, lost=doubts[thing.id] > PLAUSIBLE)
        for index, sighting in sorted(found.items(), key=lambda item: item[1].thing.top - item[1].thing.hollow):
            known = expected.things.get(index)
            bearers = [t for t in things.values() if not t.lost and t.id not in carried and t.id != index]
            whole_thing = filled_out(replace(sighting.thing, id=index), [*bearers, *(s.thing for s in found.values())])
            things[index] = footed(whole_thing, bearers, known.size[2] if known else None)
            self._palettes[index] = sighting.palette
        x, y, z = skeleton[-1].tolist()
        seen = replace(expected, things=dict(sorted(things.items())), held=held, gripper=(x, y, z))
        untouched = {i for i, thing in expected.things.items() if thing == self._last.get(i)}
        self._last = seen.things
        seen = looked_into(after_surprises(seen, expected, untouched), lambda vessel: shows_bottom(vessel, frames))
        return replace(seen, frames=self.frames, palettes=dict(self._palettes))

    def _is_settled(self, thing: Thing, doubted: float, expected: Belief) -> bool:
        """Whether there is no need to find it afresh: it is shut away, or has neither moved nor been uncovered."""
        if not thing.lost and doubted < PLAUSIBLE and enclosure(expected, thing.id):
            return True
        if doubted >= UNMOVED or thing != self._last.get(thing.id):
            return False
        return thing.kind != "pot" or is_shut(expected, thing.id) or not is_shut(Belief(self._last), thing.id)

    def _unexplained(
        self, frame: Frame, mask: np.ndarray, kept: dict[int, Thing], carried: dict[int, Thing], shown: set[int]
    ) -> np.ndarray:
        """The mask, less the pixels of known things. Those that have any are added to `shown`."""
        points, tints = frame.points[mask], tint(frame.color[mask])
        free = np.ones(len(points), bool)
        for thing in carried.values():  # aloft, it may sag or swing
            aloft = thing.bottom > self._aloft
            free &= points[:, 2] < self._aloft if aloft else ~within(replace(thing, kind="block"), points, 0.015)
        for thing in kept.values():
            own = np.flatnonzero(within(thing, points, 0.004 + frame.slack))
            own = own[fits(self._palettes[thing.id], tints[own])]
            free[own] = False
            if len(own) >= MIN_PIXELS:
                shown.add(thing.id)
        mask[mask] = free
        return mask

    def _identify(
        self, blobs: list[Blob], missing: list[Thing], kept: list[Thing], next_id: int
    ) -> dict[int, Sighting]:
        """Each blob's track: a missing thing's if it is one, and otherwise a new one."""
        found: dict[int, Sighting] = {}
        for thing in (t for t in missing if t.kind in COMPOSITE - LOOSE and not t.lost):
            if met := parts_where_expected(blobs, thing, self._palettes[thing.id]):
                found[thing.id], blobs = met[0], [blob for blob in blobs if blob not in met[1]]
        strangers = []
        for blob in sorted(blobs, key=len, reverse=True):
            for thing in (
                thing for thing in missing if thing.id not in found and not thing.lost and thing.kind not in COMPOSITE
            ):
                if sighting := where_expected(blob, thing, self._palettes[thing.id]):
                    found[thing.id] = sighting
                    break
            else:
                strangers.append(blob)
        known = [*kept, *(replace(sighting.thing, id=index) for index, sighting in found.items())]
        strangers = [b for b in strangers if not any(_is_sliver(b, thing, self._palettes[thing.id]) for thing in known)]
        sightings = whole(named(strangers, self._namer), [blob for blob in strangers if len(blob) < SMALLEST])
        sightings = [s for s in sightings if not any(is_part(s.blob, s.label, thing) for thing in known)]
        by_id = {thing.id: thing for thing in missing if thing.id not in found}
        around = [*known, *(sighting.thing for sighting in sightings)]
        sightings = with_strays(sightings, around, list(by_id.values()))
        paired = pair(sightings, list(by_id.values()), self._palettes)
        for index, sighting in paired.items():
            label = replace(sighting.label, kind=by_id[index].kind, color=by_id[index].color)
            found[index] = Sighting(sighting.blob, label, np.vstack([sighting.palette, self._palettes[index][:3]]))
        new = [s for s in sightings if s not in paired.values()]
        new = [s for s in new if filled_out(s.thing, around).size[1] > (0.007 if s.label.kind in LOOSE else 0.011)]
        return found | dict(enumerate(sorted(new, key=lambda s: s.thing.position), next_id))


def _is_sliver(blob: Blob, thing: Thing, palette: np.ndarray) -> bool:
    """Whether the blob is only more of the thing: within it, or a thin strip along it."""
    margin = 0.008 if np.linalg.eigvalsh(np.cov(blob.points.T))[1] < 0.005**2 or len(blob) < 3 * SMALLEST else 0.004
    if thing.hollow and not fits(palette, blob.tint[None])[0]:  # it may be a marble against the wall
        margin = 0.002
    return bool(within(thing, blob.points, margin + blob.slack).mean() > 0.82)
