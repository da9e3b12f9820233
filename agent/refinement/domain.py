"""From skills' declarations and the belief to a planning problem."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...planning.goal import Need
from ...planning.problem import Action, Literal, Operator, Problem, positive
from ...skills.call import SkillCall, achievers, to_hold, to_set_down
from ...skills.conditions import CONDITIONS, MOVED, Unhindered, conditions, truth_of
from ...skills.library import SKILLS
from ...skills.skill import Skill
from ...tools.step_text import describe
from ...world.belief import Belief
from ...world.spot import TABLE, Spot
from ...world.truth import Truth
from ..knowledge import revealing

OUTCOMES = ("true", "false")
HINDERED = {name: each.holds for name, each in CONDITIONS.items() if isinstance(each.holds, Unhindered)}


@dataclass(frozen=True)
class Obstruction:
    """What refinement has found that a step must wait for. A place may wait only for its pick."""

    reason: str
    blockers: tuple[int, ...] = ()
    """The things to be moved first."""
    first: tuple[SkillCall, ...] = ()
    """The steps to be taken first."""
    instead: SkillCall | None = None
    """A step to the same end, if this one cannot be taken at all."""


Obstructions = Mapping[SkillCall, Obstruction]
"""By plain step."""


def operators(skill: Skill) -> list[Operator]:
    """One for the skill or, if it observes, one for each outcome: the search may count on the one that it likes."""
    names = tuple(skill.parameters)
    effects = (*skill.effects, (f"did_{skill.name}", *names))
    if not skill.reveals:
        return [Operator(skill.name, names, skill.preconditions, effects)]
    needed = (*skill.preconditions, ("unknown", "fact"))
    return [
        Operator(
            f"{skill.name}_{outcome}",
            (*names, "fact"),
            needed,
            (*effects, ("not", "unknown", "fact"), (f"known_{outcome}", "fact")),
        )
        for outcome in OUTCOMES
    ]


def is_obstructed(belief: Belief, step: SkillCall) -> bool:
    """Whether it cannot be done now, or, if it sets a thing down, by simply picking that up first."""
    unmet = _unmet(belief, step)
    if step.definition.sets_down and unmet == [("holding", step.thing)]:
        return is_obstructed(belief, to_hold(step.thing))
    return bool(unmet)


def means(belief: Belief, goal_steps: Iterable[SkillCall], obstructions: Obstructions) -> list[SkillCall]:
    """The goal's steps, each that could meet a precondition of one or end its obstruction, and so on back."""
    found = list(dict.fromkeys(goal_steps))
    for goal_step in found:
        more = [aside(goal_step.thing)] if goal_step.definition.grasps else []
        for literal in _unmet(belief, goal_step):
            more += _achievers(belief, literal)
        if obstruction := obstructions.get(plain(goal_step)):
            again = [goal_step.thing] if goal_step.definition.sets_down else []
            more += [*obstruction.first, *(to_hold(i) for i in (*obstruction.blockers, *again))]
        found.extend([step for step in dict.fromkeys(more) if plain(step) not in map(plain, found)])
    return found


def aside(thing: int | None) -> SkillCall:
    """Put it out of the way, wherever there is room."""
    return to_set_down(thing, TABLE, clearing=True)


def plain(goal_step: SkillCall) -> SkillCall:
    return goal_step.model_copy(update={"clearing": False})


def _unmet(belief: Belief, step: SkillCall) -> list[tuple[Any, ...]]:
    full = [("hand_empty",)] if _needs_the_hand(step) and belief.held is not None else []
    return step.definition.unmet(belief, *step.arguments) + full


def _needs_the_hand(step: SkillCall) -> bool:
    """A job's skill cannot declare this, since one job sets down what is held."""
    return step.job is not None and step.job.verb != "put"


def _achievers(belief: Belief, literal: tuple[Any, ...]) -> Iterator[SkillCall]:
    if literal in (("hand_empty",), ("not", "holding", belief.held)):
        yield aside(belief.held)
    elif obstruction := HINDERED.get(literal[0]):
        for other in obstruction.by(belief, literal[1]):
            yield from _achievers(belief, (*obstruction.until, other))
    elif isinstance(literal[-1], int):
        yield from achievers(literal[:-1], literal[-1])


class Translation:
    """Steps and needs under the names that the planner knows them by."""

    def __init__(
        self, belief: Belief, steps: Sequence[SkillCall], needs: Sequence[Need], obstructions: Obstructions
    ) -> None:
        self._belief, self._needs, self._hindrances = belief, needs, obstructions
        self._operators = {operator.name: operator for skill in SKILLS.values() for operator in operators(skill)}
        self.steps: dict[Action, SkillCall] = {action: step for step in steps for action in self._actions(step)}

    def problem(self, goal: Iterable[Iterable[Literal]], cost: Callable[[SkillCall], int | None]) -> Problem:
        """A step that costs None is left out."""
        costs = {step: cost(step) for step in dict.fromkeys(self.steps.values())}
        facts: set[Literal] = {("unknown", self.name(need)) for need in self._needs}
        facts.update(fact for step in costs for fact in self._facts(step))
        facts.update([("hand_empty",)] if self._belief.held is None else [])
        return Problem(
            self._operators,
            {name: each.until for name, each in HINDERED.items()},
            frozenset(facts),
            {action: price for action, step in self.steps.items() if (price := costs[step]) is not None},
            tuple(map(tuple, goal)),
        )

    def did(self, goal_step: SkillCall) -> Literal:
        return (f"did_{goal_step.skill}", *map(self.name, goal_step.arguments))

    def name(self, value: Any) -> str:
        if isinstance(value, int):
            words = f"{self._belief.things[value].name} {value}"
        elif isinstance(value, Need):
            words = f"{value.about} of {self.name(value.thing)}"
        else:
            words = describe(self._belief, value) if isinstance(value, Spot) else "value"
            words += " " + hashlib.blake2s(repr(value).encode(), digest_size=3).hexdigest()
        return "-".join(re.findall("[a-z0-9]+", words.lower()))

    def _actions(self, step: SkillCall) -> list[Action]:
        arguments = tuple(map(self.name, step.arguments))
        if not step.definition.reveals:
            return [self._waiting(step, step.skill, *arguments)]
        needs = (need for need in self._needs if step in revealing(need))
        return [
            self._waiting(step, f"{step.skill}_{outcome}", *arguments, self.name(need))
            for need in needs
            for outcome in OUTCOMES
        ]

    def _waiting(self, step: SkillCall, name: str, *arguments: str) -> Action:
        """The action or, if the step has to wait, that of an operator which has what it waits for as preconditions."""
        obstruction = self._hindrances.get(plain(step), Obstruction(""))
        awaited = [*((*MOVED, self.name(i)) for i in obstruction.blockers), *map(self.did, obstruction.first)]
        awaited += [("hand_empty",)] if _needs_the_hand(step) else []
        if not awaited:
            return (name, *arguments)
        own, more = self._operators[name], [argument for each in awaited for argument in each[1:]]
        variables = [f"x{k}" for k in range(len(more))]
        unused = iter(variables)
        needed = [(predicate, *(next(unused) for _ in rest)) for predicate, *rest in awaited]
        name = "_".join([name, "after", *(each[0] for each in awaited)])
        self._operators[name] = Operator(
            name, (*own.parameters, *variables), (*own.preconditions, *needed), own.effects
        )
        return (name, *arguments, *more)

    def _facts(self, step: SkillCall) -> Iterator[Literal]:
        belief, skill = self._belief, step.definition
        for name, *arguments in map(positive, skill.bound(skill.preconditions + skill.effects, step.arguments)):
            if obstruction := HINDERED.get(name):
                for other in obstruction.by(belief, *arguments):
                    yield (f"hinders_{name}", self.name(other), *map(self.name, arguments))
                    if obstruction.until[0] == "not":
                        yield (obstruction.until[1], self.name(other))
            elif name in conditions() and truth_of(belief, (name, *arguments)) is Truth.TRUE:
                yield (name, *map(self.name, arguments))
