"""The options of the commands that make and read evaluations."""

from argparse import ArgumentParser
from pathlib import Path

from .common import Command, add_agent, add_seed, real, whole


def register(command: Command) -> None:
    _evaluation(command("eval", "evaluate:evaluate", "run a suite or a task file, and judge it"))
    report = command("report", "evaluate:report", "rebuild the report of an evaluation or a run")
    report.add_argument("folder", type=Path, metavar="DIR")


def _evaluation(command: ArgumentParser) -> None:
    add = command.add_argument
    add("suite", metavar="SUITE_OR_FILE", help="basics, affordances, tabletop, phrasing, ambiguous, or a task file")
    add("--episodes", type=whole(1), metavar="N", help="episodes of each task (default: the suite's own; 1 for a file)")
    add_seed(command)
    add("--workers", type=whole(1, 256), default=1, metavar="N", help="processes, each with its own models")
    add("--out", type=Path, metavar="DIR", help="default: a new folder under ./runs; an unfinished one is resumed")
    add("--task", action="append", default=[], metavar="PATTERN", help="only tasks whose name or group holds this")
    add("--fail-under", type=real(0, 1), metavar="RATE", help="exit with 1 if success is below this, such as 0.95")
    add("--timeout", type=real(0.1, 86400), default=900, metavar="SECONDS", help="for one episode (default: 900)")
    add("--retry-errors", action="store_true", help="when resuming, run again the episodes that ended in `error`")
    add_agent(command, cached=True)
