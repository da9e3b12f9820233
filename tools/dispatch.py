"""Passes a program's calls to the tools, with their arguments checked and their cost limited."""

import inspect
import time
from collections.abc import Mapping, Sequence
from functools import cache
from types import GenericAlias
from typing import Annotated, Any, get_args, get_origin

from pydantic import ConfigDict, TypeAdapter, ValidationError

from ..skills.call import NoSkill
from ..world.objects import Object
from .registry import Tool
from .resolving.hidden import fully_seen
from .resolving.things import as_group, as_thing, definite
from .sandbox.wire import Wire
from .session import Session
from .stops import Refuse, Stop, ToolError
from .values import Group

MAX_CALL_VALUES, MAX_VALUES = 1000, 20_000  # in the arguments of one tool call, and of all
CHARACTERS_PER_VALUE = 20
TOOL_SECONDS = 4.0  # of processor time, in the calls that state no goal; the limit on clauses bounds the others
LONGEST_CHARGE = 0.5  # seconds that one call counts for, since it may have had to load a model


class Dispatcher:
    """Takes the calls that come out of the sandbox during one run of a program."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._wire = Wire()
        self._values, self._seconds = 0, 0.0

    def call(self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        """Arguments and result are in the form of `sandbox/wire.py`. Raises `ToolError` or a `Stop`."""
        session = self._session
        if name not in session.tools:
            raise ToolError(f"There is no tool {name!r}. Choose from: {', '.join(session.tools)}.")
        args, kwargs = self._wire.decode(args, session.future), self._wire.decode(dict(kwargs), session.future)
        self._check_limits(_values_in([*args, *kwargs.values()]))
        goals, started = len(session.goal.clauses), time.thread_time()
        value = self._wire.encode(invoke(session, session.tools[name], args, kwargs), session.future)
        if len(session.goal.clauses) == goals:
            self._seconds += min(time.thread_time() - started, LONGEST_CHARGE)
        return value

    def _check_limits(self, values: int) -> None:
        """Tools run outside the sandbox, where its limits do not hold."""
        self._values += values
        if values > MAX_CALL_VALUES:
            raise Refuse(f"That is more than the limit of {MAX_CALL_VALUES:,} values in one call of a tool.")
        if self._values > MAX_VALUES:
            raise Refuse(f"That is more than the limit of {MAX_VALUES:,} values for the tools of one command.")
        if self._seconds > TOOL_SECONDS:
            raise Refuse(f"That takes more than the limit of {TOOL_SECONDS:g} s for the tools of one command.")


def invoke(session: Session, tool: Tool, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
    """Call the tool with its arguments checked and converted as its annotations say."""
    try:
        bound = tool.signature.bind(*args, **kwargs)
    except TypeError as error:
        raise ToolError(f"{tool.name}(): {error}. Usage: {tool.usage}") from None
    for key, value in bound.arguments.items():
        bound.arguments[key] = _argument(session, tool, tool.signature.parameters[key], value)
    args = (session, *bound.args) if tool.builtin else bound.args
    try:
        return tool.function(*args, **bound.kwargs)
    except (ToolError, Stop):
        raise
    except NoSkill as lack:
        raise Refuse(str(lack)) from None
    except Exception as error:
        if tool.builtin and not isinstance(error, ValidationError):
            raise
        raise ToolError(f"{tool.name}() failed: {type(error).__name__}: {error}") from None


def _argument(session: Session, tool: Tool, parameter: inspect.Parameter, value: Any) -> Any:
    annotation = parameter.annotation
    if parameter.kind is parameter.VAR_POSITIONAL:
        single = parameter.replace(kind=parameter.POSITIONAL_ONLY)
        return tuple(_argument(session, tool, single, item) for item in value)
    unchecked = get_origin(annotation) is Annotated and get_args(annotation)[0] is Any
    if unchecked or parameter.kind is parameter.VAR_KEYWORD or value is None and parameter.default is None:
        return value
    if annotation in (parameter.empty, Any):
        return value if tool.builtin or not isinstance(value, Group) else _things(session, value)
    if annotation is Object or Object in get_args(annotation) and type(None) in get_args(annotation):
        return as_thing(session, value)
    if Object in get_args(annotation):
        return _things(session, value)
    try:
        return _adapter(annotation).validate_python((value,))[0]
    except ValidationError as error:
        wanted = "; or ".join(dict.fromkeys(detail["msg"].removeprefix("Input ") for detail in error.errors()))
        raise ToolError(f"{tool.name}(): {parameter.name} {wanted}. Usage: {tool.usage}") from None


def _things(session: Session, value: Any) -> list[Object]:
    things = fully_seen(session, as_group(session, value, "all"))
    return [session.future.things[i] for i in (definite(session, things).ids if things.ids else ())]


def _values_in(value: Any) -> int:
    """A long text counts as several."""
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return 1 + sum(map(_values_in, value))
    return 1 + len(value) // CHARACTERS_PER_VALUE if isinstance(value, str) else 1


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    boxed: Any = GenericAlias(tuple, annotation)  # a model or dataclass on its own takes no config
    return TypeAdapter(boxed, config=ConfigDict(allow_inf_nan=False, arbitrary_types_allowed=True))
