"""Finds a suite by its name or its file."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...errors import BadInput
from ..household import suite as household
from ..task_files import load_tasks
from ..tasks import Suite, matches
from . import affordances, basics, belief, clutter, constraints, tabletop, tools

GENERATED = {
    module.SUITE.name: module.SUITE for module in (basics, affordances, tabletop, belief, tools, clutter, constraints)
}
WRITTEN = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.yaml"))}
NAMES = (*GENERATED, *WRITTEN, household.NAME)


def load_suite(
    name_or_path: str, patterns: Sequence[str] = (), objects: Path | None = None, labels: Path | None = None
) -> Suite:
    """With `patterns`, only the tasks whose name or group matches one. `objects` and `labels` are for `household`."""
    if (objects or labels) and name_or_path != household.NAME:
        raise BadInput(f"--objects and --labels are only for the suite {household.NAME}.")
    suite = household.household(objects, labels) if name_or_path == household.NAME else GENERATED.get(name_or_path)
    if suite:
        tasks = {name: make for name, make in suite.tasks.items() if matches(name, make(0).group, patterns)}
        suite = replace(suite, tasks=tasks)
    elif (path := WRITTEN.get(name_or_path, Path(name_or_path))).exists():
        suite = load_tasks(path, patterns)
    else:
        raise BadInput(f"{path}: no such task file. The built-in suites are: {', '.join(NAMES)}.")
    if not suite.tasks:
        raise BadInput(f"No task or group of {name_or_path} matches {' or '.join(map(repr, patterns))}.")
    return suite
