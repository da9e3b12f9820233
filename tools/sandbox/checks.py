"""Finds what is wrong with a program before any of it runs."""

import ast
import builtins
import inspect
from collections.abc import Iterable, Mapping

MAX_CHARACTERS = 20_000
MODULES = ("math",)
BUILTINS = frozenset(
    (
        *("abs", "all", "any", "bool", "chr", "dict", "divmod", "enumerate", "filter", "float", "frozenset", "int"),
        *("isinstance", "iter", "len", "list", "map", "max", "min", "next", "ord", "pow", "print", "range", "repr"),
        *("reversed", "round", "set", "sorted", "str", "sum", "tuple", "type", "zip", "hasattr", "math"),
        *("ArithmeticError", "AssertionError", "AttributeError", "BaseException", "Exception", "IndexError"),
        *("KeyError", "RuntimeError", "StopIteration", "TypeError", "ValueError", "ZeroDivisionError"),
    )
)
UNSUPPORTED: dict[type[ast.AST], str] = {
    ast.Yield: "yield is not available; return a list",
    ast.YieldFrom: "yield is not available; return a list",
    ast.Delete: "del is not available; use .pop() or .remove()",
    ast.AsyncFunctionDef: "async is not available",
    ast.Await: "await is not available",
    ast.ClassDef: "classes are not available; use functions, lists and dicts",
}


class ProgramError(Exception):
    """A program cannot be run, or went wrong. The message is for its author."""


def check(source: str, tools: Mapping[str, inspect.Signature]) -> ast.Module:
    """Parse `source`, and refuse what the sandbox does not offer and calls that do not fit their tool."""
    if len(source) > MAX_CHARACTERS:
        raise ProgramError(f"the program is longer than the limit of {MAX_CHARACTERS:,} characters")
    try:
        tree = ast.parse(source)
    except SyntaxError as error:
        raise ProgramError(f"line {error.lineno}: {error.msg}") from None
    except (RecursionError, MemoryError):
        raise ProgramError("the program is nested too deeply") from None
    own = _bound(tree)
    signatures = {name: signature for name, signature in tools.items() if name not in own}
    for node in ast.walk(tree):
        if fault := _fault(node, own | set(tools)) or _misfit(node, signatures):
            raise ProgramError(f"line {getattr(node, 'lineno', 1)}: {fault}")
    return tree


def undefined(tree: ast.Module, known: Iterable[str]) -> dict[str, str]:
    """Each function that is called but defined nowhere, with its first call. An undefined variable raises."""
    defined = _bound(tree) | BUILTINS | set(known)
    missing: dict[str, str] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id not in defined:
            missing.setdefault(node.func.id, ast.unparse(node))
        elif isinstance(node, ast.Name) and node.id not in defined and node.id not in missing:
            raise ProgramError(f"line {node.lineno}: the name {node.id!r} is not defined")
    return missing


def _fault(node: ast.AST, defined: set[str]) -> str | None:
    match node:
        case ast.Import(names=names) if any(alias.name not in MODULES for alias in names):
            return f"{ast.unparse(node)} is not allowed; the only module is math"
        case ast.ImportFrom(module=module) if module not in MODULES:
            return f"importing from {module} is not allowed; the only module is math"
        case ast.Name(id=name) | ast.Attribute(attr=name) if name.startswith("__"):
            return f"{name} is not allowed"
        case ast.Name(id=name) if name in vars(builtins) and name not in BUILTINS and name not in defined:
            return f"{name} is not allowed: a program has the tools and plain Python, but no files, input or system"
        case ast.GeneratorExp() if any(isinstance(inner, ast.NamedExpr) for inner in ast.walk(node)):
            return ":= is not available in a generator expression; use a loop"
    return UNSUPPORTED.get(type(node))


def _misfit(node: ast.AST, signatures: Mapping[str, inspect.Signature]) -> str | None:
    if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in signatures):
        return None
    if any(isinstance(argument, ast.Starred) for argument in node.args) or any(not k.arg for k in node.keywords):
        return None
    signature = signatures[node.func.id]
    try:
        signature.bind(*node.args, **{str(keyword.arg): None for keyword in node.keywords})
    except TypeError as error:
        return f"{node.func.id}({', '.join(signature.parameters)}): {error}"
    return None


def _bound(tree: ast.AST) -> set[str]:
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name) | ast.FunctionDef(name=name):
                names.add(name)
            case ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)) | ast.MatchStar(name=str(name)):
                names.add(name)
            case ast.alias():
                names.add(node.asname or node.name)
    return names
