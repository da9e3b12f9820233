"""`sayso eval` and `sayso report`."""

from argparse import Namespace
from collections import Counter
from pathlib import Path
from typing import Any

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from ..errors import Unreachable
from ..evals.report import caveats, write_report
from ..evals.runner import Evaluation
from ..evals.store import REPORT, new_folder, read_episodes
from ..evals.suites.catalogue import load_suite
from ..evals.summary import outcome
from .arguments.common import settings
from .display import plain, summary_table, terminal


def evaluate(arguments: Namespace) -> int:
    chosen, console = settings(arguments), terminal()
    suite = load_suite(arguments.suite, arguments.task)
    evaluation = Evaluation.plan(suite, chosen, arguments.episodes, arguments.seed)
    folder = new_folder(arguments.out, suite.name)
    try:
        summary = _with_progress(evaluation, folder, arguments)
    except KeyboardInterrupt:
        message = f"Stopped. To carry on, give the same command with --out {folder}"
        terminal(stderr=True).print(plain(message), soft_wrap=True)
        return 1
    console.print(summary_table(summary))
    for line in (*caveats(evaluation.config), f"Report: {folder / REPORT}"):
        console.print(plain(line, "dim"), soft_wrap=True)
    if summary["errors"] == summary["episodes"]:
        cause = next(read_episodes(folder))["error"]
        raise Unreachable(f"Every episode ended in an error; --retry-errors runs them again. The first: {cause}")
    if arguments.fail_under is not None and (summary["success_rate"] or 0) < arguments.fail_under:
        console.print(f"Success is below --fail-under {arguments.fail_under:g}.", style="red")
        return 1
    return 0


def report(arguments: Namespace) -> int:
    print(write_report(arguments.folder))
    return 0


def _with_progress(evaluation: Evaluation, folder: Path, arguments: Namespace) -> dict[str, Any]:
    console, total, seen = terminal(stderr=True), len(evaluation.jobs), Counter[str]()
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), TextColumn("{task.description}")
    with Progress(*columns, console=console, transient=True, speed_estimate_period=600) as progress:
        bar = progress.add_task("loading", total=total)

        def on_start(finished: int) -> None:
            progress.reset(bar, completed=finished)
            console.print(plain(f"{total - finished} of {total} episodes to run, into {folder}"), soft_wrap=True)

        def on_episode(record: dict[str, Any]) -> None:
            seen[verdict := outcome(record)] += 1
            progress.update(bar, advance=1, description=", ".join(f"{n} {word}" for word, n in seen.most_common()))
            bad = verdict not in ("success", "not judged")
            if bad or not console.is_terminal:
                line = f"{verdict}: {record['task']}, seed {record['seed']}"
                console.print(plain(f"{line}: {record['turns'][-1]['reply']}" if bad else line), soft_wrap=True)

        return evaluation.run(
            folder,
            workers=arguments.workers,
            timeout=arguments.timeout,
            retry_errors=arguments.retry_errors,
            on_start=on_start,
            on_episode=on_episode,
        )
