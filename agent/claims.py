"""Keeps a model that writes freely from ending a turn on its own word that something was done."""

import ast
import re
from collections.abc import Collection, Iterator
from typing import get_args

from ..skills.library import SKILLS
from ..tools.library import all_tools
from ..tools.reading import Reading
from ..tools.stops import ToolError
from ..tools.values import ActVerb

NOTHING_MOVED = "(Nothing was moved.)"
SPEAKING = ("say", "answer")


def vouched(reading: Reading) -> Reading:
    """A reply in the model's own words, from a program with no goal, always ends by saying that nothing was moved.

    Raises `ToolError` if those words report an action in the robot's own terms, or if the program calls no tool.
    """
    if reading.status != "goal" or reading.goal.clauses or reading.needs:
        return reading
    program, tools = ast.parse(reading.program), all_tools()
    if not any(isinstance(node, ast.Name) and node.id in tools for node in ast.walk(program)):
        raise ToolError("The program calls no tool. State a goal, or call answer(), ask() or decline().")
    reply, instruction = _words(reading.reply), _words(reading.instruction)
    texts = map(_words, _texts(program, tools.keys() - SPEAKING))
    if not any(text and text in reply and text not in instruction for text in texts):
        return reading
    if _reports_action(reply):
        raise ToolError("The program reports an action, but states no goal, so nothing would move. State the goal.")
    return reading.model_copy(update={"reply": f"{reading.reply} {NOTHING_MOVED}"})


def _texts(node: ast.AST, tools: Collection[str]) -> Iterator[str]:
    """The program's strings, but for those that it passes to one of `tools`."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not (isinstance(node, ast.Call) and ast.unparse(node.func) in tools):
        for child in ast.iter_child_nodes(node):
            yield from _texts(child, tools)


def _reports_action(words: str) -> bool:
    """Whether it begins with "Done", as the robot's own report does, or has "I" with one of the robot's actions."""
    actions = {*get_args(ActVerb), *SKILLS} - {"do", "look"}
    verbs = "|".join(f"{action}|{action.removesuffix('e')}.?(?:ed|ing)" for action in sorted(actions))
    return bool(re.search(rf"^(\w+ )?done\b|\bi (?:(?:have|ve|will|ll|am|m|just|now) )*(?:{verbs})\b", words))


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
