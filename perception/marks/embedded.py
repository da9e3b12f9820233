"""The embedded chooser, after KALIE: heads on the VLM's vision features at each mark, conditioned on the instruction.

Each head gives the chance that a choice works if the rest of it is right. Their product ranks whole choices.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import get_args

import numpy as np
from scipy.special import expit

from ...models.embedded.vision import load_tower
from ...models.embedded.words import embed
from ..heads import Weights, logits, shipped
from .choice import LEADING, Choice, Direction, Height, Subtask, Unsure
from .features import background_color, box_positions, crops, on_background, tile_features
from .points import TILES, Mark, Marks

ROLES = ("grasp", "function", "target")
HEIGHTS: tuple[tuple[Height, Height], ...] = (("same", "same"), ("above", "same"), ("above", "above"))
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
MIN_CHANCE = 0.005  # a best choice that is less likely to work than this is a guess
OFF_CENTRE = 0.95  # of marks that would do about as well, the centre is taken
DISCOUNT = 0.3  # each failure multiplies the chance of the same choice by this
SAME_MARK = 0.2  # marks this near, as a share of the thing's half size, are one
FAMILIAR = 0.85  # the least length of a word's unit embedding within the span of the training words
MIDDLE_PATCHES = [5, 6, 9, 10]  # of a crop's 4 by 4


class EmbeddedChooser:
    def __init__(self, weights: Weights | None = None) -> None:
        self._weights, self._tower = weights or shipped("marks"), load_tower()
        self._failures: dict[Subtask, list[np.ndarray]] = defaultdict(list)

    def choose(self, subtask: Subtask, marks: Marks) -> tuple[Choice, ...]:
        if marks.grasped is not None and not marks.p or marks.target is not None and not marks.q:
            raise Unsure("I cannot see enough of it to mark it")
        instruction = instruction_features(self._weights, subtask.verb, subtask.part, bool(marks.p), bool(marks.q))
        p = self._scores(instruction, marks.image, marks.grasped, marks.p, subtask.grasped)
        q = self._scores(instruction, marks.image, marks.target, marks.q, subtask.target)
        grasps, targets = (
            {label: row[k] * OFF_CENTRE ** (label[1:] != "0") for label, row in rows.items()}
            for rows, k in ((p, 0), (q, 2))
        )
        functions = {label: row[1] for label, row in p.items()} if q else {}
        manner, ranked = self._manner(instruction, marks), []
        for picks in product(*(scores.items() or [(None, 1.0)] for scores in (grasps, functions, targets))):
            labels, chances = zip(*picks, strict=True)
            ranked.append((float(np.prod(chances)), labels))
        if max(chance for chance, _ in ranked) < MIN_CHANCE:
            raise Unsure(f"I see no point that I would trust to {subtask.wording}")
        if failures := self._failures[subtask]:
            spots = _mark_positions(marks)
            ranked = [(chance * DISCOUNT ** _repeats(spots, labels, failures), labels) for chance, labels in ranked]
        leading: dict[str | None, Choice] = {}
        for chance, (grasp, function, target) in sorted(ranked, key=lambda pair: -pair[0]):
            if len(leading) < LEADING:
                leading.setdefault(grasp or target, Choice(grasp, function, target, *manner, probability=chance))
        best = next(iter(leading.values())).probability
        return tuple(choice for choice in leading.values() if choice.probability > best / 10)

    def failed(self, subtask: Subtask, marks: Marks, choice: Choice, reason: str) -> None:
        """Remember the failure, so that the same points count for less when it is asked again."""
        spots = _mark_positions(marks)
        self._failures[subtask].append(np.array([spots[getattr(choice, role)] for role in ROLES]))

    def succeeded(self, subtask: Subtask, marks: Marks, choice: Choice) -> None:
        self._failures.pop(subtask, None)

    def _scores(
        self, instruction: np.ndarray, image: np.ndarray, mask: np.ndarray | None, marks: Sequence[Mark], name: str
    ) -> dict[str, np.ndarray]:
        """For each mark, its chance in each of `ROLES`."""
        if mask is None:
            return {}
        patches = self._tower.features(on_background(crops(image, mask, marks), background_color(image, mask)))
        if novelty(self._weights, patches).mean() > self._weights["strangest"][0]:
            raise Unsure(f"the {name or 'thing'} looks like nothing that I was trained on")
        features = np.c_[
            reduced_features(self._weights, patches), box_positions(mask, marks), np.tile(instruction, (len(marks), 1))
        ]
        return dict(zip((mark.label for mark in marks), head(self._weights, "marks", features), strict=True))

    def _manner(
        self, instruction: np.ndarray, marks: Marks
    ) -> tuple[str | None, str | None, Height, Height, Direction]:
        """The fields of a `Choice` that follow its marks: the two tiles, the two heights and the direction."""
        if not marks.q:
            return None, None, "above", "above", "any"
        chances = head(self._weights, "manner", instruction[None])[0]
        heights, direction = HEIGHTS[chances[: len(HEIGHTS)].argmax()], DIRECTIONS[chances[len(HEIGHTS) :].argmax()]
        before = after = marks.tile_at(marks.q[0].pixel)
        if marks.goal is not None:
            lie = tile_features(marks)
            nearer = head(self._weights, "tiles", lie) - 0.25 * lie[:, :2]  # of tiles that would do, the nearest
            before, after = (TILES[index] for index in nearer.argmax(axis=0))
        return before, after, *heights, direction if marks.p else "any"


def instruction_features(weights: Weights, verb: str, part: str, holding: bool, acting: bool) -> np.ndarray:
    """The verb and part, projected on the training words. Raises `Unsure` if either lies mostly outside them."""
    instruction = []
    for key, words, doubt in (("verbs", verb, f"how to {verb}"), ("parts", part, f"what the {part} of a thing is")):
        instruction.append(weights[key] @ embed(words))
        if words and np.linalg.norm(instruction[-1]) < FAMILIAR:
            raise Unsure(f"the embedded vision model has not learned {doubt}")
    return np.r_[*instruction, holding, acting]


def reduced_features(weights: Weights, patches: np.ndarray) -> np.ndarray:
    """The tower's features of crops (n, patches, 768), each patch reduced to its main components."""
    return ((patches - weights["centre"]) @ weights["axes"][:, : int(weights["kept"][0])]).reshape(len(patches), -1)


def novelty(weights: Weights, patches: np.ndarray) -> np.ndarray:
    """The squared residual of each crop's middle patches outside the training features' subspace, shape (n,)."""
    middle = patches[:, MIDDLE_PATCHES] - weights["centre"]
    return ((middle**2).sum(axis=2) - ((middle @ weights["axes"]) ** 2).sum(axis=2)).mean(axis=1)


def head(weights: Weights, name: str, features: np.ndarray) -> np.ndarray:
    """The chances that the head of that name gives, a row for each row of features."""
    own = {key.removeprefix(f"{name}."): value for key, value in weights.items() if key.startswith(f"{name}.")}
    return expit(logits(own, features))


def _mark_positions(marks: Marks) -> dict[str | None, np.ndarray]:
    """Each mark's position on its thing, by label. Positions can be compared between pictures; labels cannot."""
    spots: dict[str | None, np.ndarray] = {None: np.zeros(2)}
    for mask, own in ((marks.grasped, marks.p), (marks.target, marks.q)):
        if mask is not None:
            spots |= dict(zip((mark.label for mark in own), box_positions(mask, own), strict=True))
    return spots


def _repeats(spots: dict[str | None, np.ndarray], labels: Sequence[str | None], failures: list[np.ndarray]) -> float:
    """How many failed choices this one is. Sharing only the first point counts as half."""
    same = np.linalg.norm(np.array(failures) - [spots[label] for label in labels], axis=2) < SAME_MARK
    return float((same.all(axis=1) / 2 + same[:, 0 if labels[0] else 2] / 2).sum())
