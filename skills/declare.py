"""How a user declares a skill: a typed function with a docstring, and the chance that it works."""

import inspect
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from ..errors import BadInput
from ..planning.spot import Spot
from ..prompts.docstrings import described
from ..world.belief import Belief
from ..world.objects import Object
from .arm import Arm
from .conditions import CONDITIONS
from .library import SKILLS, USERS
from .result import SkillFailed
from .skill import Attempt, Infeasible, Skill

Function = TypeVar("Function", bound=Callable[..., Any])
SHAPES = ([Object], [Object, Object], [Object, Spot])
_TYPE_NAMES = {Object: "Thing", Spot: "Spot"}
_LITERAL = re.compile(r"\s*(not\s+)?(\w+)\s*(?:\(\s*(\w*)\s*\))?\s*")


def skill(
    *,
    affordance: Callable[..., float],
    sample: Callable[..., Iterable[Any]] | None = None,
    preconditions: Sequence[str] = ("hand_empty",),
    effects: Sequence[str] = (),
) -> Callable[[Function], Function]:
    """Let programs ask for `function(arm, thing)` with `do(name, thing)`. A second thing or a `Spot` may follow.

    `affordance` takes the same arguments and gives the chance of success. With `sample`, which also does and yields
    candidate parameters, the other two take one of those last, and the likeliest runs. Conditions read "clear(thing)".
    """

    def declare(function: Function) -> Function:
        name, doc = function.__name__, inspect.getdoc(function)
        parameters = list(inspect.signature(function, eval_str=True).parameters.values())[1:]
        types = {each.name: each.annotation for each in (parameters[:-1] if sample else parameters)}
        if not doc or list(types.values()) not in SHAPES:
            raise BadInput(
                f"The skill {name} needs a docstring and, after the arm, a Thing; a Thing or Spot may follow."
            )
        if name in SKILLS and name not in USERS:
            raise BadInput(f"There is already a skill called {name}. Give yours another name.")

        def attempts(arm: Arm, belief: Belief, *arguments: Any) -> list[Attempt] | Infeasible:
            given = _with_things(belief, arguments)
            extras = [(each,) for each in sample(arm, *given)] if sample else [()]
            rated = [Attempt(min(max(0.0, float(affordance(arm, *given, *extra))), 1.0), extra) for extra in extras]
            best = sorted(rated, key=lambda attempt: -attempt.chance)
            return [each if arm.learned else replace(each, chance=1.0) for each in best] or Infeasible("I see no way")

        def run(arm: Arm, belief: Belief, attempt: Attempt, *arguments: Any) -> Belief:
            after = belief.forgetting(*(each for each in arguments if isinstance(each, int)))
            try:
                function(arm, *_with_things(belief, arguments), *attempt.parameters)
            except SkillFailed as failure:
                raise SkillFailed(failure.result, arm.located(after)) from None
            return arm.located(after)

        needed, brought = (tuple(_literal(name, text, types) for text in texts) for texts in (preconditions, effects))
        named = {key: _TYPE_NAMES[kind] for key, kind in types.items()}
        SKILLS[name] = USERS[name] = Skill(name, described(function), named, attempts, run, needed, brought)
        return function

    return declare


def _with_things(belief: Belief, arguments: Sequence[Any]) -> list[Any]:
    return [belief.things[each] if isinstance(each, int) else each for each in arguments]


def _literal(name: str, text: str, parameters: dict[str, Any]) -> tuple[str, ...]:
    """From "not shut(box)" to ("not", "shut", "box"). `parameters` gives the type of each of the skill's."""
    found = _LITERAL.fullmatch(text)
    negated, condition, argument = found.groups() if found else (None, text, None)
    if condition not in CONDITIONS:
        raise BadInput(f"The skill {name} names the condition {text!r}; choose from {', '.join(CONDITIONS)}.")
    wanted = None if condition == "hand_empty" else Spot if condition == "accessible" else Object
    if parameters.get(argument or "") is not wanted:
        raise BadInput(
            f"The skill {name}: {text!r} takes {f'one of its {_TYPE_NAMES[wanted]}s' if wanted else 'nothing'}."
        )
    return (*["not"] * bool(negated), condition, *filter(None, [argument]))
