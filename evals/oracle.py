"""Perception from simulator truth: true kinds, colours and poses. Every result that uses it says so."""

from dataclasses import replace

from ..perception.belief import Belief
from ..perception.fitting import fit
from ..sim.simulation import Simulation


class Oracle:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation

    def look(self, expected: Belief) -> Belief:
        simulation, things, held = self._simulation, {}, None
        for index, body in enumerate(simulation.world.bodies.values()):
            things[index] = fit(index, body.kind, body.color, simulation.world.surface(body, dense=True))
            if simulation.is_held(body):
                held = index
        x, y, z = simulation.gripper_position()
        return replace(expected, things=things, held=held, gripper=(x, y, z), unseen=())
