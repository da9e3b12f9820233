"""Perception from simulator truth: true kinds, colours and poses, but nothing that no camera could have seen.

Every result that uses it says so. It renders no frames, so where camera perception finds from depth what is in sight,
this traces straight lines from the cameras over the rims of vessels.
"""

from dataclasses import replace

import numpy as np

from ..perception.recognition.fitting import fit
from ..sim.bodies import Body
from ..sim.catalogue import FORMS
from ..sim.mechanisms import HANDLE
from ..sim.simulation import Simulation
from ..world import drawers
from ..world.belief import Belief
from ..world.objects import Form, Object
from ..world.relations import cavity, enclosure, is_inside, is_shut, outline, outside

PROBE_HEIGHT = 0.018  # metres above a vessel's underside that the smallest thing on its floor reaches
DISTURBED = 0.04  # metres from where it was expected, past which what was known of a thing is forgotten


class Oracle:
    """A `Perception`. A thing's id is its index among the simulator's bodies."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation

    def look(self, expected: Belief) -> Belief:
        simulation = self._simulation
        bodies = dict(enumerate(simulation.world.bodies.values()))
        held = next((index for index, body in bodies.items() if simulation.is_held(body)), None)
        truth = Belief({index: self._thing(index, body) for index, body in bodies.items()}, held)
        lenses = [simulation.camera_pose(camera)[:3, 3] for camera in simulation.description.cameras]
        things = {i: t for i, t in truth.things.items() if i in expected.things or _in_sight(truth, t, lenses)}
        moved = [i for i, old in expected.things.items() if np.linalg.norm(old.xy - things[i].xy) > DISTURBED]
        expected = expected.forgetting(*(i for i in moved if i != held))
        unknown = [t for t in things.values() if t.hollow and (t.id in expected.unseen or t.id not in expected.things)]
        unseen = tuple(vessel.id for vessel in unknown if not _shows_bottom(truth, vessel, lenses))
        x, y, z = simulation.gripper_position()
        return replace(expected, things=things, held=held, gripper=(x, y, z), unseen=unseen)

    def _thing(self, index: int, body: Body) -> Object:
        world = self._simulation.world
        thing = fit(
            world.surface(body, dense=True),
            Form(hollow=body.hollow) if body.asset else FORMS[body.kind],
            index,
            body.kind,
            body.color,
        )
        if body.kind != "drawer":
            return thing
        # A drawer's box is its cabinet and as much of the tray as is out, without the handle; its +x points outwards.
        opening, along = world.opening(body), body.parts[0].pose(world.client)[1][:2, 0]
        size = (float(body.extent[0] - HANDLE + opening), float(body.extent[1]), float(body.extent[2]))
        corners, across = world.surface(body)[:, :2], np.array([-along[1], along[0]])
        x, y = along * ((corners @ along).min() + size[0] / 2) + across * ((corners @ across).min() + size[1] / 2)
        yaw = float(np.degrees(np.arctan2(along[1], along[0])))
        return replace(thing, position=(float(x), float(y), size[2] / 2), size=size, yaw=yaw, opening=opening)


def _in_sight(truth: Belief, thing: Object, lenses: list[np.ndarray]) -> bool:
    """Whether it is not shut in, and some of its top shows over the rim of each vessel that it is in."""
    vessels = [vessel for vessel in truth.things.values() if is_inside(thing, vessel, truth) and thing.id != truth.held]
    top = np.c_[np.vstack([thing.xy, (outline(thing, 8) + thing.xy) / 2]), np.full(9, thing.top)]
    return not enclosure(truth, thing.id) and all(_over_rim(vessel, top, lenses).any() for vessel in vessels)


def _shows_bottom(truth: Belief, vessel: Object, lenses: list[np.ndarray]) -> bool:
    """Whether the vessel is open, and a ring of points half-way out on its floor is all in sight."""
    floor = cavity(vessel)
    probes = np.c_[floor.xy + (outline(floor, 12) - floor.xy) * 0.5, np.full(12, floor.bottom + PROBE_HEIGHT)]
    hidden = is_shut(truth, vessel.id) or enclosure(truth, vessel.id)
    return not hidden and bool(_over_rim(vessel, probes, lenses).all())


def _over_rim(vessel: Object, points: np.ndarray, lenses: list[np.ndarray]) -> np.ndarray:
    """Whether the line from each point (n, 3) to some lens leaves by the vessel's mouth."""
    mouth = drawers.mouth(vessel) if vessel.kind == "drawer" else vessel
    rise = np.maximum(vessel.top - points[:, 2:], 0)
    exits = [points[:, :2] + (lens[:2] - points[:, :2]) * rise / (lens[2] - points[:, 2:]) for lens in lenses]
    return np.any([(outside(mouth, xy) < -0.002) | (rise[:, 0] == 0) for xy in exits], axis=0)
