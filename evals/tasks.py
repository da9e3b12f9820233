"""Turns, tasks and suites: what an evaluation runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Annotated

from pydantic import BeforeValidator

from ..files import Strict
from ..sim.scene import Scene

Expect = Annotated[tuple[str, ...], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]


class Turn(Strict):
    instruction: str
    expect: Expect = ()
    reference: str | None = None
    """A program that does what the instruction asks, for `--model reference` and to attribute failures."""


@dataclass(frozen=True)
class Task:
    name: str
    scene: Scene
    turns: tuple[Turn, ...]
    expect: tuple[str, ...] = ()
    group: str | None = None
    fewest: float | None = None
    """The fewest steps that would do."""


@dataclass(frozen=True)
class Suite:
    name: str
    tasks: dict[str, Callable[[int], Task]]
    """For each task's name, what makes it from an episode's seed."""
    episodes: int = 1
    notes: tuple[str, ...] = ()
    """For the user, on how it was made."""


def matches(name: str, group: str | None, patterns: Sequence[str]) -> bool:
    """Whether a pattern, which may hold `*`, is found in the task's name or its group. With none, every task fits."""
    return not patterns or any(fnmatchcase(text, f"*{p}*") for p in patterns for text in (name, group or ""))
