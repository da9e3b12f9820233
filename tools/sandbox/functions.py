"""Asks the model to write each function that a program calls but does not define, depth first."""

import ast
from collections.abc import Callable

from .checks import ProgramError, check, undefined
from .runner import Signatures

MAX_DEPTH = 3
MAX_FUNCTIONS = 8

Write = Callable[[str, str, str], str]
"""`write(name, call, caller)`: source that defines the function."""


def complete(source: str, tools: Signatures, kept: dict[str, str], write: Write) -> tuple[str, dict[str, str]]:
    """The program with the functions that it needs before it, and those functions by name."""
    needed: dict[str, str] = {}

    def supply(caller: str, depth: int) -> None:
        for name, call in undefined(check(caller, tools), tools).items():
            if name in needed:
                continue
            if name not in kept and (depth == MAX_DEPTH or len(needed.keys() - kept.keys()) == MAX_FUNCTIONS):
                raise ProgramError(
                    f"{name} is not defined, and missing functions are written only {MAX_DEPTH} deep and "
                    f"{MAX_FUNCTIONS} in all; use the tools directly"
                )
            needed[name] = kept.get(name) or write(name, call, caller)
            supply(needed[name], depth + 1)

    supply(source, 0)
    return "\n\n".join([*needed.values(), source]), needed


def definition(source: str, name: str, tools: Signatures) -> str:
    """The definitions in `source`, which must include `name`, without the example calls that models add."""
    body = [
        node for node in check(source, tools).body if isinstance(node, ast.FunctionDef | ast.Import | ast.ImportFrom)
    ]
    if not any(isinstance(node, ast.FunctionDef) and node.name == name for node in body):
        raise ProgramError(f"it must define the function {name}")
    return ast.unparse(ast.Module(list(body), []))
