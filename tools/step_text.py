"""Things, spots and steps in few words."""

import json

from ..perception.belief import Belief
from ..planning.spot import Spot
from ..planning.vocabulary import PLACES
from .wants import Want


def describe(belief: Belief, what: int | Spot | Want) -> str:
    """As a program would say it: `"red block"`, `inside("blue bowl")`, `place("red block", inside("blue bowl"))`."""
    if isinstance(what, Want) and (job := what.job):
        return call_text(belief, job.verb, *job.arguments)
    if isinstance(what, Want):
        return call_text(belief, what.skill, *what.arguments)
    if not isinstance(what, Spot):
        return json.dumps(belief.things[what].name)
    if what.anchor is not None:
        return f"{what.relation}({describe(belief, what.anchor)})"
    if what.point is None:
        return "table()"
    name = place_name(what.point)
    return f'at("{name}")' if name else f"at({_numbers(what.point)})"


def call_text(belief: Belief, skill: str, *arguments: int | Spot | str | float | tuple[float, ...]) -> str:
    """A step as text. An int is a thing, a float an angle and a tuple a point."""

    def text(value: int | Spot | str | float | tuple[float, ...]) -> str:
        if isinstance(value, int | Spot):
            return describe(belief, value)
        return (
            json.dumps(value)
            if isinstance(value, str)
            else _numbers(value)
            if isinstance(value, tuple)
            else f"{value:.0f}"
        )

    return f"{skill}({', '.join(map(text, arguments))})"


def place_name(point: tuple[float, float]) -> str | None:
    return next((name for name, xy in PLACES.items() if xy == point), None)


def _numbers(values: tuple[float, ...]) -> str:
    return ", ".join(f"{round(value, 2) + 0:g}" for value in values)
