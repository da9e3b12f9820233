"""How a user declares a skill: a typed function with a docstring. It becomes a `Skill` like the built-in ones."""

import inspect
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from ..errors import BadInput
from ..motion.infeasible import Infeasible
from ..prompts.docstrings import described
from ..world.belief import Belief
from ..world.objects import Object
from ..world.spot import Spot
from .arm import Arm
from .attempt import Attempt
from .conditions import CONDITIONS, conditions
from .library import SKILLS, USERS
from .result import SkillFailed
from .skill import Skill

Function = TypeVar("Function", bound=Callable[..., Any])
SHAPES = ([Object], [Object, Object], [Object, Spot])
_TYPE_NAMES = {Object: "Thing", Spot: "Spot"}
_TAKES: dict[str, list[Any]] = {"hand_empty": [], "accessible": [Spot], "at": [Object, Spot]}
"""The argument types of the conditions that do not take one thing."""
_LITERAL = re.compile(r"\s*(not\s+)?([\w-]+)\s*(?:\(([\w\s,]*)\))?\s*")


def skill(
    *,
    affordance: Callable[..., float],
    sample: Callable[..., Iterable[Any]] | None = None,
    preconditions: Sequence[str] = ("hand_empty",),
    effects: Sequence[str] = (),
    predict: Callable[..., Object] | None = None,
    verbs: Sequence[str] = (),
) -> Callable[[Function], Function]:
    """Let programs ask for `function(arm, thing)` with `do(name, thing)`. A second thing or a `Spot` may follow.

    `affordance` takes the same arguments and gives the chance of success. With `sample`, which also does and yields
    candidate parameters, the other two take one of those last, and the likeliest runs. Conditions read "clear(thing)".
    `predict` takes the arguments after the arm, and gives the first thing as it will then be. `verbs` are other words
    by which a command may ask for it.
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

        def attempts(arm: Arm, belief: Belief, *arguments: Any, **lookahead: Any) -> list[Attempt] | Infeasible:
            given = _with_things(belief, arguments)
            extras = [(each,) for each in sample(arm, *given)] if sample else [()]
            rated = [Attempt(min(max(0.0, float(affordance(arm, *given, *extra))), 1.0), extra) for extra in extras]
            best = sorted(rated, key=lambda attempt: -attempt.chance)
            return [each if arm.learned else replace(each, chance=1.0) for each in best] or Infeasible("I see no way")

        def run(arm: Arm, belief: Belief, attempt: Attempt, *arguments: Any) -> Belief:
            after = belief.forgetting(*(each for each in arguments if isinstance(each, int)))
            takes = SKILLS[name].achieves("holding")
            arm.monitor.expect(belief, belief.held, arm.pose.row, arm.robot.state().opening)
            try:
                function(arm, *_with_things(belief, arguments), *attempt.parameters)
            except SkillFailed as failure:
                raise SkillFailed(failure.result, _followed(arm, after, takes)) from None
            return _followed(arm, after, takes)

        def predicted(belief: Belief, attempt: Attempt, *arguments: Any) -> Belief:
            return belief.with_thing(predict(*_with_things(belief, arguments))) if predict else belief

        known, others = conditions(), [verbs] if isinstance(verbs, str) else verbs
        seen = [key for key, each in known.items() if key in CONDITIONS or not each.question]
        SKILLS[name] = USERS[name] = Skill(
            name,
            described(function),
            {key: _TYPE_NAMES[kind] for key, kind in types.items()},
            attempts,
            run,
            preconditions=tuple(_literal(name, "precondition", text, types, list(known)) for text in preconditions),
            effects=tuple(_literal(name, "effect", text, types, [*seen, "at"]) for text in effects),
            predict=predicted if predict else None,
            verbs=(name.replace("_", " "), *(verb.strip().lower() for verb in others)),
        )
        return function

    return declare


def _with_things(belief: Belief, arguments: Sequence[Any]) -> list[Any]:
    return [belief.things[each] if isinstance(each, int) else each for each in arguments]


def _followed(arm: Arm, belief: Belief, takes: bool) -> Belief:
    """The belief with what the hand has carried, as the arm has tracked it. Only a skill that `takes` ends up holding
    something new: fingers that stop near a thing need not have closed on it."""
    monitor = arm.monitor
    monitor.track_load(arm.pose.row, arm.robot.state().opening)
    held = monitor.load if takes or monitor.load == belief.held else None
    if held is not None and held != belief.held:
        arm.taken_at = replace(belief.things[held].pose, yaw=arm.pose.yaw)
    return arm.located(replace(belief, things=belief.things | monitor.belief.things, held=held))


def _literal(name: str, role: str, text: str, parameters: dict[str, Any], known: Sequence[str]) -> tuple[str, ...]:
    """From "not shut(box)" to ("not", "shut", "box"). `parameters` gives the type of each of the skill's."""
    found = _LITERAL.fullmatch(text)
    negated, condition, listed = found.groups() if found else (None, text, None)
    if condition not in known:
        raise BadInput(f"The skill {name} names the condition {text!r}; its {role}s may use {', '.join(known)}.")
    arguments, wanted = re.findall(r"\w+", listed or ""), _TAKES.get(condition, [Object])
    if [parameters.get(each) for each in arguments] != wanted:
        takes = " and ".join(f"one of its {_TYPE_NAMES[kind]}s" for kind in wanted) or "nothing"
        raise BadInput(f"The skill {name}: {text!r} takes {takes}.")
    return (*["not"] * bool(negated), condition, *arguments)
