"""Chooses between exploring new settings and testing the best known, for the subject that is being practised."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ...skills.arm import Arm
from ...skills.attempt import Attempt
from ...skills.library import PARAMETER_SPACES
from ...skills.tuning.practice import CHECKED, Practice, Subject, Try, with_settings
from ...skills.tuning.region import Region
from ...world.belief import Belief

SURE = 0.8  # a way with this chance is tested, and no other is looked for
BETWEEN_TESTS = 4  # the most tries that explore in a row
LEAST_CHANCE = 0.5  # the least chance that the agent is told of, so that it does not decline the try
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
        tries, own = self.of(self.focus), [each for each in ranked if each.origin.unscored.settings is None]
        if best.chance < SURE and any(not each.exploring for each in tries[-BETWEEN_TESTS:]):
            best = self._explore(arm, belief, own)
        elif best.chance < SURE and best is own[0] and any(each.settings for each in tries):
            # The sampler's own ways have failed, and those that it has left may fling the thing out of reach.
            best = self._with_best_settings(arm, belief, best, Region.chances) or best
        return [replace(best, chance=max(best.chance, LEAST_CHANCE))]

    def _explore(self, arm: Arm, belief: Belief, own: list[Attempt]) -> Attempt:
        """New settings, by the straddle rule. For a skill with none, any of its sampler's attempts."""
        attempt = self._with_best_settings(arm, belief, own[0], Region.straddle if self.active else None)
        attempt = attempt or own[self.rng.integers(len(own))]
        unscored = attempt.origin.unscored.model_copy(update={"exploring": True})
        return replace(attempt, origin=replace(attempt.origin, unscored=unscored))

    def _with_best_settings(
        self, arm: Arm, belief: Belief, usual: Attempt, merit: Callable[..., np.ndarray] | None
    ) -> Attempt | None:
        """With the best of some random settings that pass the checks or, with no `merit`, the first."""
        subject = usual.origin.unscored.subject
        if (space := PARAMETER_SPACES.get(subject.skill)) is None:
            return None
        sizes, points = space.sizes(belief, *usual.origin.arguments), self.rng.random((CANDIDATES, len(space.ranges)))
        if merit:
            points = points[np.argsort(-merit(self.region(subject, sizes), np.array(sizes), points))]
        return next(filter(None, (with_settings(arm, belief, usual, point) for point in points[:CHECKED])), None)
