"""How a tool is declared: a typed function with a docstring. Everything else about it is derived from that."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from ..errors import BadInput
from ..prompts.docstrings import described
from ..world.objects import Object

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Tool:
    function: Callable[..., Any]
    signature: inspect.Signature
    """As a program sees it."""
    builtin: bool
    """Whether the function takes the session before its other arguments."""
    doc: str

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def usage(self) -> str:
        """The call as the tool reference shows it."""
        return f"{self.name}({', '.join(_shown(parameter) for parameter in self.signature.parameters.values())})"


BUILTIN: dict[str, Tool] = {}
ADDED: dict[str, Tool] = {}


def tool(function: Function) -> Function:
    """Let programs call `function`. Its parameters are `Thing`s, lists of them, or plain values.

    Lines of the form `sentence => program` in its docstring are what `sayso train` teaches the embedded model.
    """
    name = getattr(function, "__name__", repr(function))
    if not name.isidentifier() or not inspect.getdoc(function):
        raise BadInput(f"The tool {name} must be a named function with a docstring: that is all the model sees of it.")
    ADDED[name] = Tool(function, inspect.signature(function, eval_str=True), False, described(function))
    return function


def builtin(function: Function) -> Function:
    """Declare a call of the program language."""
    signature = inspect.signature(function)
    _, *parameters = signature.parameters.values()
    doc = " ".join((function.__doc__ or "").split())
    BUILTIN[function.__name__] = Tool(function, signature.replace(parameters=parameters), True, doc)
    return function


def _shown(parameter: inspect.Parameter) -> str:
    star = "*" if parameter.kind is parameter.VAR_POSITIONAL else ""
    kind = "" if parameter.annotation in (parameter.empty, Any) else _type_name(parameter.annotation)
    default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
    return f"{star}{parameter.name}{f': {kind}' if kind and kind != parameter.name else ''}{default}".replace("'", '"')


def _type_name(annotation: Any) -> str:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return parts[1] if isinstance(parts[1], str) else _type_name(parts[0])
    if origin is Literal:
        return " | ".join(map(repr, parts))
    if origin in (list, tuple, dict):
        return f"{origin.__name__}[{', '.join(map(_type_name, parts))}]"
    if parts:
        return " | ".join(_type_name(part) for part in parts if part is not type(None))
    return "Thing" if annotation is Object else getattr(annotation, "__name__", "...")
