"""Runs generated programs in a worker process that has no files, network or modules, under time and memory limits."""

import ast
import atexit
import inspect
import os
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

from pydantic_monty import FunctionSnapshot, Monty, MontyComplete, MontyCrashedError, MontyError, ResourceLimits

from .checks import ProgramError, check, undefined
from .rewrite import rewrite

SECONDS = 2.0
MEGABYTES = 64
CALLS = 2000
SEVERAL = ("every", "others", "by_size")
"""The tools that give a list even when one thing fits."""

Signatures = Mapping[str, inspect.Signature]
Request = tuple[str, list[Any], dict[str, Any]]
"""A tool's name, with its arguments in the form of `sandbox_wire.py`."""

_PRELUDE = Path(__file__).with_name("prelude.py").read_text()
_LIMITS = ResourceLimits(
    max_feed_duration_secs=SECONDS, max_memory=MEGABYTES * 2**20, max_recursion_depth=200, max_suspensions=2 * CALLS
)


def run(source: str, tools: Signatures, call: Callable[[str, Sequence[Any], dict[str, Any]], Any]) -> None:
    """Run to the end. Whatever `call` raises ends the program there: the program cannot catch it."""
    with closing(start(source, tools)) as program:
        request = next(program, None)
        while request is not None:
            request = resume(program, call(*request))


def resume(program: Generator[Request, Any, None], value: Any) -> Request | None:
    """Give the suspended call its value. Returns the next call, or None at the end."""
    try:
        return program.send(value)
    except StopIteration:
        return None


def start(source: str, tools: Signatures) -> Generator[Request, Any, None]:
    """The program, suspended at each tool call. Closing it is the stop. Its faults raise `ProgramError`."""
    try:
        code = _compile(source, tools)
    except RecursionError:
        raise ProgramError("the program is nested too deeply") from None
    with _workers(os.getpid()).checkout(limits=_LIMITS) as worker:
        try:
            state = worker.feed_start(code, print_callback=lambda stream, text: None)
            for _ in range(CALLS):
                if isinstance(state, MontyComplete):
                    return
                if not isinstance(state, FunctionSnapshot) or state.function_name != "__host":
                    name = getattr(state, "variable_name", None) or getattr(state, "function_name", "")
                    raise ProgramError(f"the name {name!r} is used before it is defined")
                state = state.resume({"return_value": (yield state.args)})
        except MontyError as error:
            raise ProgramError(_explain(error)) from None
    raise ProgramError(f"the program was stopped at the limit of {CALLS:,} tool calls; it may loop for ever")


def _compile(source: str, tools: Signatures) -> str:
    tree = check(source, tools)
    if missing := undefined(tree, tools):
        raise ProgramError(f"there is no function {next(iter(missing))}")
    used = sorted({node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} & tools.keys())
    stubs = [f"{name} = __tool({name!r}, {name in SEVERAL})" for name in used]
    return "\n".join([_PRELUDE, *stubs, rewrite(tree), "None"])


def _explain(error: MontyError) -> str:
    cause = error.exception()
    if isinstance(cause, TimeoutError) or isinstance(error, MontyCrashedError) and error.timed_out:
        return f"the program was stopped at the time limit of {SECONDS:g} s; it may loop for ever"
    if isinstance(cause, MemoryError):
        return f"the program was stopped at the memory limit of {MEGABYTES} MB"
    text = str(error)[:300]
    return text.replace("_Object", "thing or place").replace("_Vector", "vector").replace("_Lazy", "generator")


@cache
def _workers(process: int) -> Monty:
    """One pool for each process, since a forked child cannot share its parent's."""
    pool = Monty(max_processes=16, request_timeout=30).__enter__()
    atexit.register(pool.__exit__, None, None, None)
    return pool
