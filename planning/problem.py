"""A planning problem as data: lifted operators, the ground actions that may be taken, the facts and the goal."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

Literal = tuple[str, ...]
"""A predicate and its arguments, with a leading "not" if it is negated."""


@dataclass(frozen=True)
class Operator:
    name: str
    parameters: tuple[str, ...]
    preconditions: tuple[Literal, ...]
    effects: tuple[Literal, ...]

    def bound(self, literals: Iterable[Literal], arguments: Sequence[str]) -> list[Literal]:
        """The literals with the arguments in the place of the parameters."""
        given = dict(zip(self.parameters, arguments, strict=True))
        return [(*each[: _start(each)], *(given[name] for name in each[_start(each) :])) for each in literals]


Action = tuple[str, ...]
"""An operator's name and its arguments."""


@dataclass(frozen=True)
class Problem:
    operators: Mapping[str, Operator]
    hindered: Mapping[str, Literal]
    """The derived predicates. `p(x)` holds when this literal does of every `y` with the fact `hinders_p(y, x)`."""
    facts: frozenset[Literal]
    costs: Mapping[Action, int]
    """Only these actions may be taken."""
    goal: tuple[tuple[Literal, ...], ...]
    """One literal of each group must hold."""

    def solved_by(self, plan: Sequence[Action]) -> int | None:
        """After how many of the actions the goal holds. None if it never does, or one of them cannot be taken."""
        facts = set(self.facts)
        for taken, action in enumerate(plan, 1):
            operator = self.operators[action[0]] if action in self.costs else None
            if not operator or not all(
                self._holds(each, facts) for each in operator.bound(operator.preconditions, action[1:])
            ):
                return None
            effects = operator.bound(operator.effects, action[1:])
            facts = facts - {each[1:] for each in effects if each[0] == "not"} | {e for e in effects if e[0] != "not"}
            if all(any(self._holds(each, facts) for each in group) for group in self.goal):
                return taken
        return None

    def _holds(self, literal: Literal, facts: set[Literal]) -> bool:
        name, *arguments = literal
        if name == "not":
            return not self._holds(literal[1:], facts)
        if name not in self.hindered:
            return literal in facts
        others = (fact[1] for fact in facts if fact[0] == f"hinders_{name}" and fact[2] == arguments[0])
        return all(self._holds((*self.hindered[name], other), facts) for other in others)


def positive(literal: Literal) -> Literal:
    """The literal without its "not"."""
    return literal[_start(literal) - 1 :]


def _start(literal: Literal) -> int:
    """Where its arguments begin."""
    return 2 if literal[0] == "not" else 1
