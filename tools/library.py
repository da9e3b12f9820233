"""Every tool that a program may call, and what prompts and the decoder need to know of them."""

from collections.abc import Iterable
from importlib import import_module

from ..errors import BadInput
from ..models.protocol import Vocabulary
from ..perception.recognition.taught_words import TAUGHT_KINDS
from ..planning.vocabulary import COLORS, COMMON_NOUNS, PLACES
from ..skills.library import USERS
from ..world import predicates
from .registry import ADDED, BUILTIN, Tool
from .verbs.catalogue import JOBS

# The modules that declare tools, in the order of the tool reference.
_SECTIONS: str = "things weighing places commands constraints actions questions follow_ups dialogue earlier_turns"
_READING_SECTIONS = ("things", "weighing", "places", "questions", "earlier_turns")
_WORDS = (  # what the embedded model may write in a string, besides kinds, colours, places and the user's own words
    "thing one big medium small tall short round square me robot little lot up down home back matching mismatched "
    "different same line vertical diagonal circle rectangle triangle diamond empty full open closed dirty clean marked "
    "unmarked heavy light handle rim end marble crumb close look into weigh"
)


def all_tools() -> dict[str, Tool]:
    """The language's own tools, in the order of its manual, then the user's."""
    for section in (sections := _SECTIONS.split()):
        import_module(f".calls.{section}", __package__)
    if taken := sorted(ADDED.keys() & BUILTIN.keys()):
        raise BadInput(f"The program language already has a tool called {taken[0]}. Give yours another name.")
    return dict(sorted(BUILTIN.items(), key=lambda item: sections.index(_section(item[1])))) | ADDED


def readers() -> dict[str, Tool]:
    """The tools that a step program may call beside the skills: the user's, and those that find things and answer."""
    return {name: tool for name, tool in all_tools().items() if not tool.builtin or _section(tool) in _READING_SECTIONS}


def reference(tools: Iterable[Tool]) -> str:
    """One line for each tool, for a prompt."""
    return "\n".join(f"{tool.usage}  # {tool.doc}" for tool in tools)


def added_reference() -> list[str]:
    """A line like those of `reference` for each of the user's skills and predicates."""
    lines = []
    for skill in USERS.values():
        also = f" Also asked for as: {', '.join(skill.verbs[1:])}." if skill.verbs[1:] else ""
        lines.append(f'do("{skill.name}", {", ".join(skill.parameters)})  # {skill.doc}{also}')
    for name, predicate in predicates.ADDED.items():
        meaning = f"{predicate.asked_of('thing')} " if predicate.question else ""
        lines.append(f'is_so(things, "{name}")  # {meaning}A state, which descriptions may use too: "{name} thing".')
    return lines


def vocabulary(tools: Iterable[Tool]) -> Vocabulary:
    words = " ".join([*COMMON_NOUNS, *TAUGHT_KINDS, *predicates.ADDED, *COLORS, *PLACES, _WORDS, *JOBS]).split()
    calls = tuple((tool.name, tuple(tool.signature.parameters)) for tool in tools)
    return Vocabulary(calls, tuple(dict.fromkeys(words)))


def _section(tool: Tool) -> str:
    return tool.function.__module__.rpartition(".")[2]
