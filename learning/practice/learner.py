"""Practice as it is while the robot practises: the samples of one subject are then chosen for what they would teach."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ...perception.belief import Belief
from ...skills.arm import Arm
from ...skills.dials import DIALS
from ...skills.practice import CHECKED, Practice, Subject, Try, dialled
from ...skills.skill import Attempt

SURE = 0.8  # a way with this chance is tested, and no other is looked for
BETWEEN_TESTS = 4  # the most tries that explore in a row
BOLD = 0.5  # the least chance that the agent is told of, so that it does not decline the try
CANDIDATES = 128


class Learner(Practice):
    """If not `active`, it explores settings uniformly, as a baseline."""

    def __init__(self, tries: Sequence[Try], seed: int, active: bool = True) -> None:
        super().__init__(tries)
        self.rng, self.active = np.random.default_rng([seed, len(tries)]), active
        self.focus: Subject | None = None
        """What is being practised. Any other step is taken in the best way known."""

    def improve(
        self, skill: str, arm: Arm, belief: Belief, attempts: Sequence[Attempt], arguments: Sequence[Any]
    ) -> list[Attempt]:
        ranked = super().improve(skill, arm, belief, attempts, arguments)
        best = ranked[0]
        if self.focus is None or best.origin is None or best.origin.unscored.subject != self.focus:
            return ranked
        latest = self.of(self.focus)[-BETWEEN_TESTS:]
        if best.chance < SURE and any(not each.exploring for each in latest):
            best = self._explore(self.focus, arm, belief, [a for a in ranked if a.origin.unscored.settings is None])
        return [replace(best, chance=max(best.chance, BOLD))]

    def _explore(self, subject: Subject, arm: Arm, belief: Belief, own: list[Attempt]) -> Attempt:
        """New settings, by the straddle rule. For a skill with none, any of its sampler's attempts."""
        attempt = own[self.rng.integers(len(own))]
        if dials := DIALS.get(subject.skill):
            sizes = dials.sizes(belief, *attempt.origin.arguments)
            points = self.rng.random((CANDIDATES, len(dials.ranges)))
            if self.active:
                points = points[np.argsort(-self.region(subject, sizes).straddle(np.array(sizes), points))]
            attempt = next(filter(None, (dialled(arm, belief, own[0], point) for point in points[:CHECKED])), attempt)
        unscored = attempt.origin.unscored.model_copy(update={"exploring": True})
        return replace(attempt, origin=replace(attempt.origin, unscored=unscored))
