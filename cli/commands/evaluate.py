"""`sayso eval` and `sayso report`."""

import json
import time
from argparse import Namespace
from collections import Counter
from pathlib import Path
from typing import Any

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from ...errors import Unreachable
from ...evals.reports.run import caveats, write_report
from ...evals.running import runner
from ...evals.suites.catalogue import load_suite
from ...evals.summary import outcome
from ...runtime.store import REPORT, SUMMARY, Record, check_usable, new_folder, read_episodes, read_plan
from ..arguments.common import settings
from ..display import plain, say, summary_lines, summary_table, terminal


def evaluate(arguments: Namespace) -> int:
    chosen = settings(arguments)
    if not (arguments.out and read_plan(arguments.out)):
        check_usable(arguments.out)
    suite = load_suite(arguments.suite, arguments.task, arguments.objects, arguments.labels)
    for note in suite.notes:
        say(note, "dim", stderr=True)
    evaluation = runner.Evaluation.plan(suite, chosen, arguments.episodes, arguments.seed)
    folder = new_folder(arguments.out, suite.name)
    evaluation.config["timeouts"]["episode"] = arguments.timeout
    options = {name: getattr(arguments, name) for name in ("workers", "ray", "timeout", "retry_errors")}
    try:
        with_progress({folder: evaluation}, **options)
    except KeyboardInterrupt:
        say(f"Stopped. To carry on, give the same command with --out {folder}", stderr=True)
        return 1
    summary = json.loads((folder / SUMMARY).read_bytes())
    terminal().print(summary_table(summary))
    for line in (*summary_lines(summary), *caveats(evaluation.config), f"Report: {folder / REPORT}"):
        say(line, "dim")
    if summary["errors"] == summary["episodes"]:
        cause = next(read_episodes(folder))["error"]
        raise Unreachable(f"Every episode ended in an error; --retry-errors runs them again. The first: {cause}")
    successes, tried = summary["successes"], summary["judged"] + summary["errors"]
    if arguments.fail_under is not None and successes / max(tried, 1) < arguments.fail_under:
        say(f"Success, {successes} of {tried} with errors, is below --fail-under {arguments.fail_under:g}.", "red")
        return 1
    return 0


def report(arguments: Namespace) -> int:
    print(write_report(arguments.folder))
    return 0


def with_progress(evaluations: dict[Path, runner.Evaluation], **options: Any) -> None:
    """A terminal gets a bar, and a line for each episode that goes wrong. A log gets a line for every episode."""
    console, seen, started = terminal(stderr=True), Counter[str](), time.monotonic()
    total = sum(len(evaluation.jobs) for evaluation in evaluations.values())
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), TextColumn("left  {task.description}")
    with Progress(*columns, console=console, transient=True, speed_estimate_period=600) as progress:
        bar = progress.add_task("loading", total=total)

        def on_start(waiting: int) -> None:
            progress.reset(bar, completed=total - waiting)
            folders = ", ".join(map(str, evaluations))
            console.print(plain(f"{waiting} of {total} episodes to run, into {folders}"), soft_wrap=True)

        def on_episode(record: Record) -> None:
            seen[verdict := outcome(record)] += 1
            progress.update(bar, advance=1, description=", ".join(f"{n} {word}" for word, n in seen.most_common()))
            line = f"{verdict}: {record['task']}, seed {record['seed']}"
            if failure := record["failure"]:
                line += f": {failure['cause']}. {failure['evidence']}"
            elif record["error"]:
                line += f": {record['error']}"
            elif record["success"] is None:
                line += ": {status}. {reply}".format_map(record["turns"][-1])
            if not console.is_terminal:
                done = int(progress.tasks[0].completed)
                minutes = (time.monotonic() - started) / seen.total() * (total - done) / 60
                console.print(plain(f"{line} [{done}/{total}, {minutes:.0f} min left]"), soft_wrap=True)
            elif record["failure"] or record["error"]:
                console.print(plain(line), soft_wrap=True)

        runner.evaluate(evaluations, on_start=on_start, on_episode=on_episode, **options)
