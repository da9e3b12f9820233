"""What a skill is: one declaration, from which the agent's options, prompts and sandbox stubs are made."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..planning.problem import positive
from ..world.belief import Belief
from ..world.truth import Truth, all_of
from .conditions import CONDITIONS

if TYPE_CHECKING:
    from .arm import Arm

SIGHT = "sight"
COLLIDED, SLIPPED = "the hand met something", "it slipped out of the hand"
DISTURBED = 0.02  # in training and practice, a try fails if it moves a bystander further than this


class SkillFailed(Exception):
    """A try went wrong in a way that the agent can recover from. Carries what is now believed."""

    def __init__(self, reason: str, belief: Belief | None = None) -> None:
        super().__init__(reason)
        self.reason, self.belief = reason, belief


@dataclass(frozen=True, eq=False)
class Marked:
    """The marks by which an attempt was grounded, for the record."""

    picture: Callable[[], np.ndarray]
    """Draws the RGB image with the marks and the chosen motion."""
    choice: dict[str, Any]
    """What was chosen, as JSON."""


@dataclass(frozen=True)
class Attempt:
    """A skill bound to its arguments and to one sample of its continuous parameters."""

    chance: float
    """The learned chance of success."""
    parameters: Any = None
    doubt: str = ""
    """What most stands in the way, in words, such as "it is wider than the hand opens"."""
    features: tuple[float, ...] = ()
    """What was perceived, as the affordance model takes it."""
    marks: Marked | None = None
    origin: Any = None
    """A `practice.Origin`, if practice is in use: which of its subjects and settings this attempt is."""


@dataclass(frozen=True)
class Infeasible:
    """No motion passes the kinematic checks."""

    reason: str
    blockers: tuple[int, ...] = ()
    """The things that are in the way, by track id."""


@dataclass(frozen=True)
class Skill:
    """Arguments are passed in the order of `parameters`. A thing is its track id."""

    name: str
    doc: str
    parameters: dict[str, str]
    """Each parameter's name and type: `Thing`, `Spot`, `float` or `Vector`."""
    sample: Callable[..., list[Attempt] | Infeasible]
    """`sample(arm, belief, *arguments)`: a few attempts that pass the kinematic checks, best first. Moves nothing."""
    run: Callable[..., Belief]
    """`run(arm, belief, attempt, *arguments)`: moves, and returns the belief with the effects applied."""
    preconditions: tuple[tuple[str, ...], ...] = ()
    """Each is one of `CONDITIONS` followed by parameter names, perhaps after "not": `("clear", "thing")`."""
    effects: tuple[tuple[str, ...], ...] = ()
    reveals: str = ""
    """What it finds out about its thing: `SIGHT` for whatever a camera can show, or `WEIGHT`."""

    def bound(self, literals: Iterable[tuple[str, ...]], arguments: Sequence[Any]) -> list[tuple[Any, ...]]:
        """The literals with arguments in the place of parameters."""
        given = dict(zip(self.parameters, arguments, strict=True))
        return [(first, *(given.get(word, word) for word in rest)) for first, *rest in literals]

    def unmet(self, belief: Belief, *arguments: Any) -> list[tuple[Any, ...]]:
        """The preconditions that are known to be false."""
        return [each for each in self.bound(self.preconditions, arguments) if _truth(belief, each) is Truth.FALSE]

    def ready(self, belief: Belief, *arguments: Any) -> Truth:
        """Whether all its preconditions hold."""
        return all_of(_truth(belief, each) for each in self.bound(self.preconditions, arguments))

    def achieved(self, belief: Belief, *arguments: Any) -> Truth | None:
        """Whether its effects hold. None if it has none that can be seen."""
        effects = [each for each in self.bound(self.effects, arguments) if positive(each)[0] in CONDITIONS]
        effects = [each for each in effects if each != ("hand_empty",)]
        return all_of(_truth(belief, each) for each in effects) if effects else None

    def attempts(self, arm: "Arm", belief: Belief, *arguments: Any, **given: Any) -> list[Attempt] | Infeasible:
        """What `sample` gives, ranked again and added to by whatever has been learned in practice."""
        found = self.sample(arm, belief, *arguments, **given)
        if arm.practice is None or isinstance(found, Infeasible):
            return found
        return arm.practice.improve(self.name, arm, belief, found, arguments)

    def best(self, arm: "Arm", belief: Belief, *arguments: Any, **given: Any) -> Attempt | Infeasible:
        attempts = self.attempts(arm, belief, *arguments, **given)
        return attempts if isinstance(attempts, Infeasible) else attempts[0]


def _truth(belief: Belief, literal: tuple[Any, ...]) -> Truth:
    name, *arguments = literal
    return ~_truth(belief, literal[1:]) if name == "not" else CONDITIONS[name].holds(belief, *arguments)
