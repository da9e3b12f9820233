"""What a skill is: one declaration of its operator, sampler, predicted outcome, motion and wording."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..motion.infeasible import Infeasible
from ..planning.problem import positive
from ..world.belief import Belief
from ..world.truth import Truth, all_of
from .arm import Arm
from .attempt import Attempt
from .conditions import conditions, truth_of
from .parameters import ParameterSpace

SIGHT = "sight"
DISTURBED = 0.02  # in training and practice, a try fails if it moves a bystander further than this


@dataclass(frozen=True)
class Skill:
    """Arguments are passed in the order of `parameters`. A thing is its track id."""

    name: str
    doc: str
    parameters: dict[str, str]
    """Each parameter's name and type: `Thing`, `Spot`, `float`, `Vector` or `Job`."""
    sample: Callable[..., list[Attempt] | Infeasible]
    """`sample(arm, belief, *arguments)`: a few attempts that pass the kinematic checks, best first. Moves nothing."""
    run: Callable[..., Belief]
    """`run(arm, belief, attempt, *arguments)`: moves, and returns the expected belief. Raises `SkillFailed`."""
    preconditions: tuple[tuple[str, ...], ...] = ()
    """Each is one of `conditions()` followed by parameter names, perhaps after "not": `("clear", "thing")`."""
    effects: tuple[tuple[str, ...], ...] = ()
    """Conditions too, or `("at", "thing", "spot")`, `("turned", "thing", "degrees")` or `("gripper_at", "point")`."""
    reveals: str = ""
    """What it finds out about its thing: `SIGHT` for whatever a camera can show, `WEIGHT`, or `NAME`."""
    predict: Callable[..., Belief] | None = None
    """`predict(belief, attempt, *arguments)`: the belief if all goes well. Without it, the effects say what changes."""
    sets_aside: Callable[[Belief, int], int | None] = lambda belief, thing: None
    """The other thing, if any, that it puts wherever there is room on the table."""
    repeatable: bool = False
    """Whether a look shows how much of it was done, so that it may be run again after an interruption."""
    phrase: str = ""
    """A step in a reply, such as "put {thing} {spot}". By default, its name and its thing."""
    verbs: tuple[str, ...] = ()
    """What commands may call it, besides its name. The first is used in a command's summary."""
    tunable: dict[str, ParameterSpace] = field(default_factory=dict)
    """What practice can tune, under the skill's name or a job's verb."""

    @property
    def verb(self) -> str:
        return self.verbs[0] if self.verbs else self.name.replace("_", " ")

    def achieves(self, *effect: str) -> bool:
        """Whether it has that effect, given without arguments: `achieves("not", "shut")`."""
        return any(each[: len(effect)] == effect for each in self.effects)

    @cached_property
    def grasps(self) -> bool:
        """Whether it takes its one thing into the hand."""
        return len(self.parameters) == 1 and self.achieves("holding")

    @cached_property
    def sets_down(self) -> bool:
        """Whether it brings the thing in the hand to a spot."""
        return self.achieves("at") and any(each[0] == "holding" for each in self.preconditions)

    @cached_property
    def slides(self) -> bool:
        """Whether it brings a thing to a spot without first holding it."""
        return self.achieves("at") and not self.sets_down

    @cached_property
    def rearranges(self) -> bool:
        """Whether its effects say where its thing, or the hand, ends up."""
        return any(map(self.achieves, ("holding", "at", "turned", "gripper_at")))

    @property
    def only_looks(self) -> bool:
        return bool(self.reveals) and not self.effects

    @property
    def takes_job(self) -> bool:
        return "Job" in self.parameters.values()

    def bound(self, literals: Iterable[tuple[str, ...]], arguments: Sequence[Any]) -> list[tuple[Any, ...]]:
        """The literals with arguments in the place of parameters."""
        given = dict(zip(self.parameters, arguments, strict=True))
        return [(first, *(given.get(word, word) for word in rest)) for first, *rest in literals]

    def unmet(self, belief: Belief, *arguments: Any) -> list[tuple[Any, ...]]:
        """The preconditions that are known to be false."""
        return [each for each in self.bound(self.preconditions, arguments) if truth_of(belief, each) is Truth.FALSE]

    def ready(self, belief: Belief, *arguments: Any) -> Truth:
        """Whether all its preconditions hold."""
        return all_of(truth_of(belief, each) for each in self.bound(self.preconditions, arguments))

    def achieved(self, belief: Belief, *arguments: Any) -> Truth | None:
        """Whether its effects hold. None if it has none that can be seen."""
        effects = [each for each in self.bound(self.effects, arguments) if positive(each)[0] in conditions()]
        effects = [each for each in effects if each != ("hand_empty",)]
        return all_of(truth_of(belief, each) for each in effects) if effects else None

    def attempts(self, arm: Arm, belief: Belief, *arguments: Any, **given: Any) -> list[Attempt] | Infeasible:
        """What `sample` gives, ranked again and added to by whatever has been learned in practice."""
        found = self.sample(arm, belief, *arguments, **given)
        if arm.practice is None or isinstance(found, Infeasible):
            return found
        return arm.practice.improve(self.name, arm, belief, found, arguments)

    def best(self, arm: Arm, belief: Belief, *arguments: Any, **given: Any) -> Attempt | Infeasible:
        attempts = self.attempts(arm, belief, *arguments, **given)
        return attempts if isinstance(attempts, Infeasible) else attempts[0]
