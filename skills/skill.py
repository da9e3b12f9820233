"""What a skill is: one declaration, from which the agent's options, prompts and sandbox stubs are made."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from ..perception.belief import Belief
from ..perception.relations import load
from ..planning.truth import Truth, all_of

if TYPE_CHECKING:
    from .arm import Arm


class SkillFailed(Exception):
    """A try went wrong in a way that the agent can recover from. Carries what is now believed."""

    def __init__(self, reason: str, belief: Belief) -> None:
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


@dataclass(frozen=True)
class Infeasible:
    """No motion passes the kinematic checks."""

    reason: str


PREDICATES: dict[str, Callable[..., Truth]] = {
    "hand_empty": lambda belief: Truth.of(belief.held is None),
    "holding": lambda belief, thing: Truth.of(belief.held == thing),
    "located": lambda belief, thing: Truth.of(not belief.things[thing].lost),
    "clear": lambda belief, thing: Truth.of(belief.things[thing].hollow or not load(belief, thing)),
}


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
    preconditions: tuple[tuple[str, ...], ...] = field(default=())
    """Each is a predicate followed by parameter names: `("clear", "thing")`."""
    effects: tuple[tuple[str, ...], ...] = field(default=())
    """The same, with a leading "not" for what stops being true."""

    def ready(self, belief: Belief, *arguments: Any) -> Truth:
        bound = dict(zip(self.parameters, arguments, strict=True))
        return all_of(PREDICATES[name](belief, *(bound[p] for p in names)) for name, *names in self.preconditions)

    def best(self, arm: "Arm", belief: Belief, *arguments: Any) -> Attempt | Infeasible:
        attempts = self.sample(arm, belief, *arguments)
        return attempts if isinstance(attempts, Infeasible) else attempts[0]
