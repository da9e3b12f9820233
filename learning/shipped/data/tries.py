"""The skills' own tries in simulation: what was perceived beforehand, and whether each worked."""

from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np

from ....motion.infeasible import Infeasible
from ....perception.camera import CameraPerception
from ....runtime.oracle import Oracle
from ....sim.catalogue import ROUND
from ....sim.simulation import Simulation
from ....skills.arm import Arm
from ....skills.attempt import Attempt
from ....skills.library import SKILLS
from ....skills.result import SkillFailed
from ....skills.skill import DISTURBED
from ....world.belief import Belief
from ....world.relations import holds, moving_with
from ....world.spot import Spot
from ....world.truth import Truth
from .batches import Batch, tabulated
from .scenes import simulations

SCENES_PER_BATCH = 4
TRIES_PER_BATCH = 90  # about

Tries = Iterator[tuple[str, Attempt, bool]]
"""Each with its skill, and whether it worked."""


def batch(number: int) -> Batch:
    """For each skill, rows of features followed by the outcome."""
    return _rows(simulations(2**20 + number, (7, 14)), Trial.tries)


def bulky_batch(number: int) -> Batch:
    """Picks of things near the hand's limit, which ordinary scenes hold too few of to show where it lies."""
    return _rows(simulations(2**21 + number, (7, 9), bulky=True), Trial.picks)


def _rows(worlds: Iterator[Simulation], tries: Callable[["Trial"], Tries]) -> Batch:
    made = (each for simulation in islice(worlds, SCENES_PER_BATCH) for each in tries(Trial(simulation)))
    return tabulated(((skill, (*attempt.features, success)) for skill, attempt, success in made), np.float32)


class Trial:
    """Many tries from one scene, seen once through the cameras and wound back after each."""

    def __init__(self, simulation: Simulation) -> None:
        self.simulation, self.oracle = simulation, Oracle(simulation)
        self.arm, self.rng = Arm(simulation, learned=False), np.random.default_rng(simulation.seed)
        self.belief, self.truth = CameraPerception(simulation).look(Belief()), self.oracle.look(Belief())

    def picks(self) -> Tries:
        for thing in self.belief.things:
            with self.simulation.rewinding():
                yield from self._try("pick", self.belief, thing)

    def tries(self) -> Tries:
        clear = [i for i in self.belief.things if SKILLS["pick"].ready(self.belief, i) is Truth.TRUE]
        for thing in self.rng.permutation(clear)[:9].tolist():
            with self.simulation.rewinding():
                if holding := (yield from self._try("pick", self.belief, thing)):
                    for _ in range(2):
                        with self.simulation.rewinding():
                            yield from self._try("place", holding, thing, self._spot(thing))
            with self.simulation.rewinding():
                if self.rng.random() < 0.5:
                    yield from self._try("turn", self.belief, thing, self.rng.uniform(-180, 180))
                else:
                    x, y = self.belief.things[thing].xy + self.rng.uniform(-0.11, 0.11, 2)
                    yield from self._try("push", self.belief, thing, Spot(relation="at", point=(x, y), tolerance=0.02))

    def _try(
        self, name: str, belief: Belief, thing: int, *arguments: Any
    ) -> Generator[tuple[str, Attempt, bool], None, Belief | None]:
        """Yields the try, if one passes the kinematic checks. Returns the expected belief if it worked."""
        attempts = SKILLS[name].sample(self.arm, belief, thing, *arguments)
        if isinstance(attempts, Infeasible):
            return None
        attempt, expected = attempts[self.rng.integers(len(attempts)) if self.rng.random() < 0.5 else 0], None
        with suppress(SkillFailed):
            expected = SKILLS[name].run(self.arm, belief, attempt, thing, *arguments)
        self.simulation.end_step()
        success = expected is not None and self._worked(name, self._body(thing), *arguments)
        yield name, attempt, success
        return expected if success else None

    def _worked(self, name: str, body: int, argument: Any = None) -> bool:
        before, after = self.truth.things, self.oracle.look(Belief())
        moved = {i for i in before if np.linalg.norm(after.things[i].xy - before[i].xy) > DISTURBED}
        if any(before[i].kind != "ball" for i in moved - set(moving_with(self.truth, body))):
            return False
        if name == "pick":
            return after.held == body
        if after.things[body].kind != "ball" and abs(after.things[body].size[2] - before[body].size[2]) > 0.02:
            return False  # it fell over
        if name == "turn":
            period = 90 if before[body].kind == "block" else 180
            error = (after.things[body].yaw - before[body].yaw - argument + period / 2) % period - period / 2
            return body not in moved and (before[body].kind in ROUND or abs(error) < 12)
        anchor = None if argument.anchor is None else self._body(argument.anchor)
        return holds(after, body, argument.model_copy(update={"anchor": anchor})) is Truth.TRUE

    def _spot(self, thing: int) -> Spot:
        others = [other for other in self.belief.things.values() if other.id != thing]
        vessels, draw = [other for other in others if other.hollow], self.rng.random()
        if draw < 0.35 and vessels:
            return Spot(relation="inside", anchor=vessels[self.rng.integers(len(vessels))].id)
        if draw < 0.85 and others:
            relation: Any = "on" if draw < 0.72 else self.rng.choice(["near", "left_of", "behind"]).item()
            return Spot(relation=relation, anchor=others[self.rng.integers(len(others))].id)
        x, y = self.rng.uniform((-0.33, -0.27), (0.33, 0.27))
        return Spot(relation="at", point=(x, y), tolerance=self.rng.choice([0.015, 0.045]), pile=True)

    def _body(self, thing: int) -> int:
        """The true body that a track stands for."""
        seen = self.belief.things[thing]
        truths = self.truth.things.values()
        return min(truths, key=lambda t: np.abs(np.r_[t.position, t.size] - np.r_[seen.position, seen.size]).sum()).id
