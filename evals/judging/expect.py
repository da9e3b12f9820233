"""Reads and evaluates `expect` expressions by walking their syntax tree. Nothing in one is ever executed.

No branch is skipped, so one evaluation against a scene's first state finds an expression's mistakes.
"""

import ast
import inspect
import math
import operator
from collections.abc import Callable, Iterator
from typing import Any, get_args

from ...files import one_of
from .judge import Judge
from .lookup import Metres

MAX_LENGTH = 4000
MAX_STEPS = 50_000
MAX_ITEMS = 1000
LONGEST = 1.5  # metres, and more than anything on a table measures
STATUSES = ("done", "answered", "asked", "refused", "failed", "stopped", "error")
CALLS = tuple(name for name in vars(Judge) if not name.startswith("_"))

_ARITHMETIC: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda a, b: a / b if b else math.nan,
}
_COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}


class BadExpect(ValueError):
    """A mistake in an expression; the message quotes the part at fault."""


def parse(text: str) -> ast.expr:
    if len(text) > MAX_LENGTH:
        raise BadExpect(f"longer than the limit of {MAX_LENGTH:,} characters")
    try:
        return ast.parse(f"({text}\n)", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise BadExpect(f"{text[:80]!r} is not an expression: {getattr(error, 'msg', error)}") from None


def check_form(text: str) -> None:
    """Find the mistakes that show without a scene."""
    for node in ast.walk(parse(text)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            for length in _typed_lengths(node, getattr(Judge, one_of(node.func.id, CALLS, "call"))):
                if length > LONGEST:
                    raise BadExpect(
                        f"{ast.unparse(node)[:80]}: {length:g} is more than the table measures. "
                        "Lengths are in metres, not centimetres"
                    )


def _typed_lengths(call: ast.Call, method: Callable[..., Any]) -> Iterator[float]:
    """The lengths and coordinates that stand in a call as plain numbers, without their signs."""
    parameters = inspect.signature(method).parameters
    given = dict(zip(list(parameters)[1:], call.args, strict=False)) | {k.arg: k.value for k in call.keywords}
    lengths = [given.get(name) for name, each in parameters.items() if _is_length(each)]
    lists = [value for value in given.values() if isinstance(value, ast.List | ast.Tuple)]
    lists += [item for each in lists for item in each.elts if isinstance(item, ast.List | ast.Tuple)]
    for node in [*lengths, *(item for each in lists for item in each.elts)]:
        match node.operand if isinstance(node, ast.UnaryOp) else node:
            case ast.Constant(value=int() | float() as number):
                yield number


def _is_length(parameter: inspect.Parameter) -> bool:
    return Metres in (parameter.annotation, *get_args(parameter.annotation))


def uses_status(text: str) -> bool:
    return any(isinstance(node, ast.Name) and node.id in ("status", "abstained") for node in ast.walk(parse(text)))


def unmet(text: str, judge: Judge) -> list[str]:
    """The parts of the expression, split at its outermost `and`, that are false. Empty if it holds."""
    root = parse(text)
    parts = root.values if isinstance(root, ast.BoolOp) and isinstance(root.op, ast.And) else [root]
    walk, false, mistakes = _Walk(judge), [], []
    for part in parts:
        try:
            if not walk.truth(part, {"status": judge.status}):
                false.append(ast.unparse(part))
        except BadExpect as mistake:
            mistakes.append(str(mistake))
        except RecursionError:
            mistakes.append("nested too deeply")
    if mistakes:
        raise BadExpect("\n".join(dict.fromkeys(mistakes)))
    return false


class _Walk:
    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._steps = 0

    def truth(self, node: ast.expr, names: dict[str, Any]) -> bool:
        value = self._value(node, names)
        if not isinstance(value, bool):
            raise BadExpect(f"{ast.unparse(node)[:80]}: this is not true or false")
        return value

    def _value(self, node: ast.expr, names: dict[str, Any]) -> Any:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise BadExpect(f"takes more than the limit of {MAX_STEPS:,} steps")
        try:
            return self._evaluate(node, names)
        except BadExpect:
            raise
        except (ValueError, TypeError, IndexError, OverflowError) as error:
            raise BadExpect(f"{ast.unparse(node)[:80]}: {error}") from None

    def _evaluate(self, node: ast.expr, names: dict[str, Any]) -> Any:
        match node:
            case ast.Constant(value=str() | int() | float()):
                return node.value
            case ast.Name():
                return names[one_of(node.id, names, "variable (an object's name needs quotes)")]
            case ast.List() | ast.Tuple():
                return [self._value(item, names) for item in node.elts]
            case ast.BoolOp():
                truths = [self.truth(part, names) for part in node.values]
                return all(truths) if isinstance(node.op, ast.And) else any(truths)
            case ast.UnaryOp(op=ast.Not()):
                return not self.truth(node.operand, names)
            case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
                number = _number(self._value(node.operand, names))
                return -number if isinstance(node.op, ast.USub) else number
            case ast.BinOp() if type(node.op) in _ARITHMETIC:
                return _combine(node.op, self._value(node.left, names), self._value(node.right, names))
            case ast.Compare() if all(type(op) in _COMPARISONS for op in node.ops):
                return self._compare(node, names)
            case ast.Subscript():
                return self._value(node.value, names)[self._value(node.slice, names)]
            case ast.ListComp() | ast.GeneratorExp():
                return self._loop(node.elt, node.generators, names)
            case ast.Call(func=ast.Name(id=name)):
                return self._call(name, node, names)
        raise ValueError("this is not part of the expect language")

    def _compare(self, node: ast.Compare, names: dict[str, Any]) -> bool:
        sides = [node.left, *node.comparators]
        values = [self._value(side, names) for side in sides]
        if any(isinstance(side, ast.Name) and side.id == "status" for side in sides):
            for value in values:
                for word in value if isinstance(value, list) else [value]:
                    one_of(str(word), STATUSES, "status")
        return False not in [_COMPARISONS[type(op)](*values[i : i + 2]) for i, op in enumerate(node.ops)]

    def _loop(self, item: ast.expr, loops: list[ast.comprehension], names: dict[str, Any]) -> list[Any]:
        if not loops:
            return [self._value(item, names)]
        loop, results = loops[0], []
        values = self._value(loop.iter, names)
        if not isinstance(values, list):
            raise ValueError("a loop needs a list")
        for value in values:
            inner = names | _bind(loop.target, value)
            items = self._loop(item, loops[1:], inner)
            if False not in [self.truth(condition, inner) for condition in loop.ifs]:
                results += items
        return results

    def _call(self, name: str, node: ast.Call, names: dict[str, Any]) -> Any:
        call = getattr(self._judge, one_of(name, CALLS, "call"))
        arguments = [self._value(argument, names) for argument in node.args]
        keywords = {str(keyword.arg): self._value(keyword.value, names) for keyword in node.keywords}
        signature = inspect.signature(call)
        try:
            given = signature.bind(*arguments, **keywords).arguments
        except TypeError as error:
            raise ValueError(f"{error}; the parameters are: {', '.join(signature.parameters)}") from None
        for parameter, value in given.items():
            if signature.parameters[parameter].annotation is float or _is_length(signature.parameters[parameter]):
                _number(value)
        return call(*arguments, **keywords)


def _number(value: Any) -> Any:
    if not isinstance(value, int | float):
        raise ValueError(f"expected a number, not {str(value)[:40]!r}")
    return value


def _combine(op: ast.operator, left: Any, right: Any) -> Any:
    if isinstance(op, ast.Add) and isinstance(left, list) and isinstance(right, list):
        if len(left) + len(right) > MAX_ITEMS:
            raise ValueError(f"a list is longer than the limit of {MAX_ITEMS:,} items")
        return left + right
    return _ARITHMETIC[type(op)](float(_number(left)), float(_number(right)))


def _bind(target: ast.expr, value: Any) -> dict[str, Any]:
    if isinstance(target, ast.Name):
        return {target.id: value}
    if not isinstance(target, ast.Tuple | ast.List) or not isinstance(value, list) or len(value) != len(target.elts):
        raise ValueError("the loop's variables do not match its items")
    return {name: item for pair in zip(target.elts, value, strict=True) for name, item in _bind(*pair).items()}
