"""Writes an MCP client's call of a skill as a program. Its arguments are data: none of them can become code."""

from typing import Annotated, Any, Literal

from pydantic import Field, FiniteFloat, WithJsonSchema

from ..files import Strict
from ..planning.vocabulary import PLACES
from ..skills.skill import Skill
from .verbs.catalogue import JOBS

Description = Annotated[
    str, Field(min_length=1, max_length=200, description='A description: [size] [state] [colour] kind, as "red block".')
]
Point = Annotated[list[FiniteFloat], Field(min_length=2, max_length=2, description="[x, y] in metres.")]


class Place(Strict):
    relation: Literal["inside", "on", "near", "left_of", "right_of", "behind", "in_front_of", "at"]
    target: Description | Point = Field(description=f"A thing. With `at`, also [x, y] or one of: {', '.join(PLACES)}.")


def _inlined(model: type[Strict]) -> WithJsonSchema:
    """The model's own schema in the place of a `$ref` to it, which some MCP clients skip."""
    return WithJsonSchema(model.model_json_schema())


InlinePlace = Annotated[Place, _inlined(Place)]


class Work(Strict):
    verb: str = Field(max_length=40, description=f"One of: {', '.join(JOBS)}.")
    thing: Description
    place: InlinePlace | None = None
    tool: Description | None = None


TYPES: dict[str, Any] = {
    "Thing": Description,
    "Spot": InlinePlace,
    "float": FiniteFloat,
    "Vector": Annotated[list[FiniteFloat], Field(min_length=3, max_length=3, description="[x, y, z] in metres.")],
    "Job": Annotated[Work, _inlined(Work)],
}
"""What a caller gives for each type of `Skill.parameters`."""


def program(skill: Skill, arguments: dict[str, Any]) -> str:
    """`arguments` are of the `TYPES`, by name."""
    values = [skill.name, *(arguments[name] for name in skill.parameters)]
    if isinstance(work := values[-1], Work):
        values = [work.verb, work.thing, *filter(None, [work.place, work.tool])]
    return f"do({', '.join(map(_literal, values))})"


def _literal(value: Any) -> str:
    if not isinstance(value, Place):
        return repr(value)
    if isinstance(value.target, str):
        return f"{value.relation}({value.target!r})"
    point = "at({!r}, {!r})".format(*value.target)
    return point if value.relation == "at" else f"{value.relation}({point})"
