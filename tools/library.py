"""Every tool that a program may call, and what prompts and the decoder need to know of them."""

from collections.abc import Iterable
from importlib import import_module

from ..errors import BadInput
from ..models.protocol import Vocabulary
from ..perception import predicates
from ..perception.taught import TAUGHT_KINDS
from ..planning.vocabulary import CATEGORIES, COLORS, KINDS, PLACES
from .registry import ADDED, BUILTIN, Tool

_SECTIONS = "things weighing places commands constraints doing using questions conversation recall"
_WORDS = (
    "thing one big medium small tall short round square me robot little lot up down home back matching mismatched "
    "different same line vertical diagonal circle rectangle triangle diamond empty full open closed dirty clean marked "
    "unmarked heavy light handle rim end marble crumb close look into weigh sweep wipe press pull pour"
)


def all_tools() -> dict[str, Tool]:
    """The language's own tools, in the order of its manual, then the user's."""
    modules = [import_module(f".{section}", __package__).__name__ for section in _SECTIONS.split()]
    if taken := sorted(ADDED.keys() & BUILTIN.keys()):
        raise BadInput(f"The program language already has a tool called {taken[0]}. Give yours another name.")
    return dict(sorted(BUILTIN.items(), key=lambda item: modules.index(item[1].function.__module__))) | ADDED


def reference(tools: Iterable[Tool]) -> str:
    """One line for each tool, for a prompt."""
    return "\n".join(f"{tool.usage}  # {tool.doc}" for tool in tools)


def vocabulary(tools: Iterable[Tool]) -> Vocabulary:
    words = " ".join([*KINDS, *TAUGHT_KINDS, *predicates.ADDED, *CATEGORIES, *COLORS, *PLACES, _WORDS]).split()
    calls = tuple((tool.name, tuple(tool.signature.parameters)) for tool in tools)
    return Vocabulary(calls, tuple(dict.fromkeys(words)))
