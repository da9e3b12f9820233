"""What contact leaves behind: buttons that have been pressed, and smears that a sponge has rubbed off."""

from itertools import product

import numpy as np

from .bodies import Body
from .layout import within
from .world import World

PERIOD = 4  # physics steps between checks
RUB = 0.006  # metres that a sponge must slide over a smear
SOFT = 0.005  # how far a sponge reaches beyond its box


class Traces:
    def __init__(self, world: World) -> None:
        self._world = world
        bodies = world.bodies.values()
        self._buttons = [body for body in bodies if body.kind == "button" and body.travel]
        pairs = product([body for body in bodies if body.kind == "sponge"], [body for body in bodies if body.smears])
        self._pairs = [(sponge, dirty) for sponge, dirty in pairs if sponge is not dirty]
        self.pressed: frozenset[int] = frozenset()
        self._met: dict[tuple[int, int, int], np.ndarray] = {}
        """Where, in its own frame, each sponge came upon each smear that it now covers."""

    def check(self) -> None:
        self.pressed |= {body.id for body in self._buttons if self._world.opening(body) > body.travel / 2}
        met = {}
        for sponge, dirty in self._pairs:
            for index, spot in self._covered(sponge, dirty).items():
                first = met[sponge.id, dirty.id, index] = self._met.get((sponge.id, dirty.id, index), spot)
                if np.linalg.norm(spot - first) > RUB:
                    self._world.wipe(self._world.wiped | {(dirty.id, index)})
        self._met = met

    def dirt(self, body: Body) -> float:
        """The share of its smears that is left."""
        return sum((body.id, index) not in self._world.wiped for index in body.smears) / max(len(body.smears), 1)

    def _covered(self, sponge: Body, dirty: Body) -> dict[int, np.ndarray]:
        client = self._world.client
        if not within(client, sponge, dirty, 0.0015):
            return {}
        (origin, axes), (centre, rotation) = sponge.parts[0].pose(client), dirty.parts[0].pose(client)
        spots = {index: (centre + rotation @ s.grid[-1, 0] - origin) @ axes for index, s in dirty.smears.items()}
        return {index: spot for index, spot in spots.items() if np.all(np.abs(spot) < sponge.extent / 2 + SOFT)}
