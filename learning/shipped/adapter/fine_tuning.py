"""Fine-tuning on a few lines, mixed with replayed training examples so that the model forgets nothing."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np
from torch import Tensor

from ...text.examples import Speaker
from ...text.written import Written
from .batches import Example
from .examples import interpret_example, mixture, step_examples
from .steps import needs_more_than_moves

NARROW_SHARE, BROAD_SHARE = 0.55, 0.7
"""Of the text trained on. The rest is replayed; many lines need less, since they rehearse much."""
BROAD_LINES = 300
STEP_CHANCE = 0.17
"""That a line whose steps can be made up is drawn as a question about one of them."""
FAMILIAR_STEPS = ("pick", "place", "look", "weigh", "done")
KNOWN_WEIGHT = 0.12
"""How often a line or step that the model has right is drawn, against one that it has wrong."""


class OwnLines:
    """An endless stream of examples. Each line is drawn in proportion to the model's recent error on it."""

    def __init__(self, lines: Sequence[Written], seed: str, prompts: Path | None = None) -> None:
        self._lines, self._seed, self._prompts = lines, seed, prompts
        self.share = BROAD_SHARE if len(lines) >= BROAD_LINES else NARROW_SHARE
        self._weights = np.array([line.weight for line in lines])
        self._errors = np.ones(len(lines))
        self._drawn: list[int | None] = []
        """For each example so far, its line."""

    def __iter__(self) -> Iterator[Example]:
        rng = Random(self._seed)
        speaker, replay, owed = Speaker(rng), mixture(self._seed, self._prompts), 0.0
        while True:
            if owed < 0:
                index, example = None, next(replay)
                owed += len("".join(example)) / (1 - self.share)
            else:
                index, example = self._new(speaker, rng)
                owed -= len("".join(example)) / self.share
            self._drawn.append(index)
            yield example

    def _new(self, speaker: Speaker, rng: Random) -> tuple[int | None, Example]:
        (index,) = rng.choices(range(len(self._lines)), (self._weights * (KNOWN_WEIGHT + self._errors)).tolist())
        instruction, program = speaker.say(self._lines[index])
        if (needs_more_than_moves(program) or program.startswith("put(")) and rng.random() < STEP_CHANCE:
            steps = step_examples(instruction, program, rng, self._prompts)
            weights = [KNOWN_WEIGHT + (not step.startswith(FAMILIAR_STEPS)) for _, step in steps]
            if rng.random() < max(weights):
                return None, rng.choices(steps, weights)[0]
        return index, interpret_example(instruction, program, self._prompts)

    def sample(self, count: int) -> list[Example]:
        """Fresh wordings of the lines, evenly."""
        rng = Random(f"{self._seed} sample")
        speaker = Speaker(rng)
        return [interpret_example(*speaker.say(line), self._prompts) for line in rng.choices(self._lines, k=count)]

    def mark(self, owners: Tensor, losses: Tensor) -> None:
        """Update each line's error from the loss at each token of a batch, and the example that each belongs to."""
        for number in owners.unique().tolist():
            if (index := self._drawn[number]) is not None:
                error = 1 - (-losses[owners == number].sum()).exp().item()
                self._errors[index] += (error - self._errors[index]) * 0.6
