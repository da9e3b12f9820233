"""Things, spots and steps written as calls, for prompts and records."""

import json

from ..planning.vocabulary import PLACES
from ..skills.call import SkillCall
from ..world.belief import Belief
from ..world.spot import Spot

Argument = int | Spot | str | float | tuple[float, ...]


def describe(belief: Belief, what: int | Spot | SkillCall) -> str:
    """As a program would say it: `"red block"`, `inside("blue bowl")`, `place("red block", inside("blue bowl"))`."""
    if isinstance(what, SkillCall) and (job := what.job):
        return call_text(belief, job.verb, *job.arguments)
    if isinstance(what, SkillCall):
        return call_text(belief, what.skill, *what.arguments)
    if not isinstance(what, Spot):
        return json.dumps(belief.things[what].name)
    if what.anchor is not None:
        return f"{what.relation}({describe(belief, what.anchor)})"
    if what.point is None:
        return "table()"
    name = place_name(what.point)
    return f'at("{name}")' if name else f"at({_numbers(what.point)})"


def call_text(belief: Belief, skill: str, *arguments: Argument) -> str:
    """A step as text. An int is a thing, a float an angle and a tuple a point."""
    return f"{skill}({', '.join(_argument(belief, each) for each in arguments)})"


def place_name(point: tuple[float, float]) -> str | None:
    return next((name for name, xy in PLACES.items() if xy == point), None)


def _argument(belief: Belief, value: Argument) -> str:
    if isinstance(value, int | Spot):
        return describe(belief, value)
    if isinstance(value, tuple):
        return _numbers(value)
    return json.dumps(value) if isinstance(value, str) else f"{value:.0f}"


def _numbers(values: tuple[float, ...]) -> str:
    return ", ".join(f"{round(value, 2) + 0:g}" for value in values)
