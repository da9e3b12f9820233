"""A tuned model writes its own word for a verb ("knock over" for "topple"). This finds the user's skill behind it."""

import ast
import re
from collections.abc import Sequence

from ...skills.library import USERS
from ...tools.calls.actions import is_action
from ...tools.library import all_tools, vocabulary
from ..context import Context
from . import tuned

PROBE = "{verb} the block"


def with_skill_names(context: Context, instruction: str, programs: Sequence[str]) -> tuple[str, ...]:
    """The programs, with a skill's name in the place of a verb that the robot would otherwise decline.

    The instruction must name the skill, and the model must write that same verb for the name alone.
    """
    unknown = {verb for program in programs for verb in _verbs(program) if not is_action(verb)}
    for name in USERS if unknown else ():
        words = name.replace("_", " ")
        if not re.search(rf"\b{words}\b", instruction, re.IGNORECASE):
            continue
        prompt = tuned.interpret_prompt(PROBE.format(verb=words), context.prompts)
        for verb in unknown & _verbs(context.model.write(prompt, vocabulary(all_tools().values())).text):
            programs = [program.replace(f'do("{verb}"', f'do("{name}"') for program in programs]
    return tuple(dict.fromkeys(programs))


def _verbs(program: str) -> set[str]:
    """The first argument of each of its calls of `do`."""
    try:
        nodes = ast.walk(ast.parse(program))
    except SyntaxError:
        return set()
    firsts = (
        node.args[0] for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) == "do" and node.args
    )
    return {first.value for first in firsts if isinstance(first, ast.Constant) and isinstance(first.value, str)}
