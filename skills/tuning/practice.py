"""What has been learned in practice, and how it changes what a sampler gives. The tries are all that is kept."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, ValidationError, model_validator
from scipy.stats.qmc import Sobol

from ...errors import BadInput
from ...perception.recognition.words import matches
from ...planning.job import Job
from ...world.belief import Belief
from ...world.data import Data
from ...world.objects import Form, Object
from ...world.truth import Truth
from ..arm import Arm
from ..attempt import Attempt
from ..library import PARAMETER_SPACES, SKILLS
from ..parameters import Settings, size_of
from .region import NEARLY, Region

FILE = "practice.json"
MAX_TRIES = 10_000
REMEMBERED = 200  # how many of a subject's latest tries are learned from
OFFERED, CHECKED = 3, 12  # confident settings: the most that are offered, and the most that are put to the checks
LEAST_WEIGHT = 0.5  # what a try counts for with an attempt that is quite unlike it, but on the same thing


class Subject(Data):
    """What is practised. Friction and weight cannot be seen, so each thing is learned for itself."""

    skill: str
    """For a job, its verb."""
    thing: str
    """Its colour and its name."""
    size: tuple[float, float, float]
    """As it was first seen."""
    form: Form | None = None
    """None in the files of 0.3.1."""

    def is_about(self, thing: Object) -> bool:
        """It has the colour and the exact size, or else about the size and the name or the form: names vary."""
        color, _, words = self.thing.partition(" ")
        apart = np.abs(np.subtract(size_of(thing), self.size))
        if thing.color != color:
            return False
        if words == thing.kind or thing.form == self.form != Form() or matches(words, thing) is Truth.TRUE:
            return thing.form.loose or bool(np.all(apart < 0.008 + 0.2 * np.array(self.size)))
        return bool(np.all(apart < 0.005))

    def __str__(self) -> str:
        return f"{self.skill} {self.thing}"


class Try(Data):
    """One run of a skill, and how it went."""

    subject: Subject
    inputs: tuple[float, ...]
    """With settings, the sizes that they depend on. Without, the features of the sampler's own attempt."""
    settings: Settings | None = None
    exploring: bool = False
    """Whether it was made to find something out, and was not the best way known."""
    score: Annotated[float, Field(ge=-1, le=1)] = 0.0
    """Above 0 for a success."""
    scene: str = ""

    @model_validator(mode="after")
    def _fits_its_skill(self) -> Self:
        space = PARAMETER_SPACES.get(self.subject.skill)
        if self.settings is not None and (space is None or self.settings.keys() != space.ranges.keys()):
            raise ValueError(f"these are not the settings of {self.subject.skill}")
        return self


class Log(Data):
    """The contents of the practice file."""

    format: Literal[1] = 1
    robot: str
    tries: Annotated[tuple[Try, ...], Field(max_length=MAX_TRIES)] = ()


@dataclass(frozen=True)
class Origin:
    """What an attempt would be a try at: the record to keep once it is scored, and the skill's arguments."""

    unscored: Try
    arguments: Sequence[Any]


def read_log(folder: Path, robot: str) -> Log:
    path = folder / FILE
    if not path.is_file():
        raise BadInput(f"{folder} holds no {FILE}. Give the folder that `sayso practice` wrote.")
    try:
        log = Log.model_validate_json(path.read_bytes())
    except ValidationError as error:
        mistake = error.errors()[0]
        place = ".".join(map(str, mistake["loc"]))
        raise BadInput(f"{path} is damaged, or from a later Sayso ({place or 'the file'}: {mistake['msg']}).") from None
    if log.robot != robot:
        raise BadInput(f"{path} was learned on the robot {log.robot}, and this is {robot}. Give another folder.")
    return log


class Practice:
    """Fits models to the tries when they are needed, and improves each skill's samples by them."""

    def __init__(self, tries: Sequence[Try] = ()) -> None:
        self.tries = list(tries)
        self._regions: dict[Subject, tuple[list[Try], Region]] = {}
        self._subjects = list(dict.fromkeys(each.subject for each in tries))

    def subject(self, skill: str, belief: Belief, arguments: Sequence[Any]) -> Subject | None:
        """What a step is a try at. None for one that handles no thing."""
        first = arguments[0] if arguments else None
        if isinstance(first, Job):
            skill, first = first.verb if first.verb == "pour" else f"{first.verb} by marks", first.thing
        elif skill in PARAMETER_SPACES and not (
            skill in SKILLS and SKILLS[skill].tunable
        ):  # a user's, named like a job
            skill = f"own {skill}"
        if not isinstance(first, int) or skill in SKILLS and SKILLS[skill].only_looks:
            return None
        thing = belief.things[first]
        if known := next((each for each in self._subjects if each.skill == skill and each.is_about(thing)), None):
            return known
        self._subjects.append(Subject(skill=skill, thing=thing.name, size=size_of(thing), form=thing.form))
        return self._subjects[-1]

    def of(self, subject: Subject) -> list[Try]:
        return [each for each in self.tries if each.subject == subject]

    def improve(
        self, skill: str, arm: Arm, belief: Belief, attempts: Sequence[Attempt], arguments: Sequence[Any]
    ) -> list[Attempt]:
        """The sampler's attempts with their chances corrected, and others with learned settings; the best first."""
        if (subject := self.subject(skill, belief, arguments)) is None:
            return list(attempts)
        own = [replace(a, origin=Origin(Try(subject=subject, inputs=a.features), arguments)) for a in attempts]
        if not (tries := self.of(subject)):
            return own
        ranked = _corrected(own, [each for each in tries if each.settings is None][-REMEMBERED:])
        ranked += islice(self._confident(arm, belief, own[0]), OFFERED)
        # The sampler's order, which weighs more than chances, gives way only to a clearly better chance.
        good = NEARLY * max(each.chance for each in ranked)
        ranked.sort(key=lambda attempt: -min(attempt.chance, good))
        return [each if arm.learned else replace(each, chance=1.0) for each in ranked]

    def region(self, subject: Subject, sizes: Sequence[float]) -> Region:
        """The model of which settings work, for a subject whose skill has some. It is fitted again after a new try."""
        tries = [t for t in self.of(subject) if t.settings is not None and len(t.inputs) == len(sizes)][-REMEMBERED:]
        if subject not in self._regions or self._regions[subject][0] != tries:
            space = PARAMETER_SPACES[subject.skill]
            inputs = np.reshape([each.inputs for each in tries], (-1, len(sizes)))
            points = np.reshape([space.point(each.settings or {}) for each in tries], (-1, len(space.ranges)))
            region = Region(space, inputs, points, np.array([each.score for each in tries]))
            self._regions[subject] = tries, region
        return self._regions[subject][1]

    def _confident(self, arm: Arm, belief: Belief, usual: Attempt) -> Iterator[Attempt]:
        """The usual attempt with settings that are likely to work and pass the checks, the surest first."""
        origin: Origin = usual.origin
        subject = origin.unscored.subject
        if not (tried := [each.settings for each in self.of(subject) if each.settings]):
            return
        space = PARAMETER_SPACES[subject.skill]
        sizes = space.sizes(belief, *origin.arguments)
        points = np.vstack([Sobol(len(space.ranges), seed=0).random(2048), *map(space.point, tried)])  # pyright: ignore[reportCallIssue]
        for point, chance in islice(self.region(subject, sizes).confident(np.array(sizes), points), CHECKED):
            if attempt := with_settings(arm, belief, usual, point):
                yield replace(attempt, chance=chance)


def with_settings(arm: Arm, belief: Belief, usual: Attempt, point: np.ndarray) -> Attempt | None:
    """One of the sampler's attempts, with the settings at a point of the unit cube. None if they fail the checks."""
    subject, arguments = usual.origin.unscored.subject, usual.origin.arguments
    space = PARAMETER_SPACES[subject.skill]
    unscored = Try(subject=subject, inputs=space.sizes(belief, *arguments), settings=space.settings(point))
    attempt = space.set(arm, belief, usual, unscored.settings, *arguments)
    return attempt and replace(attempt, origin=Origin(unscored, arguments))


def _corrected(attempts: list[Attempt], tries: Sequence[Try]) -> list[Attempt]:
    """The shipped chance counts as one try, and each real one counts the more, the more it is like the attempt."""
    features = np.array([attempt.features for attempt in attempts], float)
    if not (tries := [each for each in tries if len(each.inputs) == features.shape[1]]):
        return list(attempts)
    inputs, outcomes = np.array([each.inputs for each in tries]), np.array([each.score > 0 for each in tries])
    apart = ((features[:, None] - inputs) / (np.vstack([features, inputs]).std(axis=0) + 1e-3)) ** 2
    weights = LEAST_WEIGHT + (1 - LEAST_WEIGHT) * np.exp(-apart.sum(axis=2) / max(features.shape[1], 1))
    chances = (np.array([attempt.chance for attempt in attempts]) + weights @ outcomes) / (1 + weights.sum(axis=1))
    return [replace(each, chance=chance) for each, chance in zip(attempts, chances.tolist(), strict=True)]
