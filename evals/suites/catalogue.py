"""Finds a suite by its name or its file."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...errors import BadInput
from ..task_files import load_tasks
from ..tasks import Suite, matches
from . import affordances, basics, belief, clutter, constraints, tabletop, tools

GENERATED = {
    module.SUITE.name: module.SUITE for module in (basics, affordances, tabletop, belief, tools, clutter, constraints)
}
WRITTEN = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.yaml"))}


def load_suite(name_or_path: str, patterns: Sequence[str] = ()) -> Suite:
    """With `patterns`, only the tasks whose name or group matches one."""
    if suite := GENERATED.get(name_or_path):
        tasks = {name: make for name, make in suite.tasks.items() if matches(name, make(0).group, patterns)}
        suite = replace(suite, tasks=tasks)
    elif (path := WRITTEN.get(name_or_path, Path(name_or_path))).exists():
        suite = load_tasks(path, patterns)
    else:
        raise BadInput(f"{path}: no such task file. The built-in suites are: {', '.join([*GENERATED, *WRITTEN])}.")
    if not suite.tasks:
        raise BadInput(f"No task or group of {name_or_path} matches {' or '.join(map(repr, patterns))}.")
    return suite
