"""What the terminal shows. Text from users and models is never read as markup or as control codes."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

SHOWN_OPTIONS = 3
MANY_TASKS = 30
"""Past this many, a table leaves out the tasks in which nothing went wrong."""
_COLORS = {"done": "green", "answered": "green", "failed": "red", "error": "red"}


def terminal(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def say(text: str, style: str = "", stderr: bool = False) -> None:
    """Print `plain` text, and leave the wrapping of long lines to the terminal."""
    terminal(stderr).print(plain(text, style), soft_wrap=True)


def plain(text: str, style: str = "") -> Text:
    """With control characters blanked out."""
    return Text("".join(c if c.isprintable() or c == "\n" else " " for c in text), style)


@contextmanager
def stdout_kept_clear() -> Iterator[None]:
    """Whatever is printed meanwhile, by C libraries and plugins too, goes to standard error."""
    sys.stdout.flush()
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(saved, 1)
        os.close(saved)


class Narrator:
    """Shows a turn as it happens."""

    def __init__(self) -> None:
        self._console = terminal()
        self._steps = 0

    def event(self, event: dict[str, Any]) -> None:
        if event["event"] == "program" and event["program"]:
            say(event["program"].strip(), "cyan")
        elif event["event"] == "step":
            self._step(event)

    def end(self, turn: dict[str, Any]) -> None:
        self._steps = 0
        for number, call in enumerate(turn.get("foreseen", ()), 1):
            say(f"{number:>2}.  {call}", "dim")
        reply = plain(turn["reply"], f"bold {_COLORS.get(turn['status'], 'yellow')}")
        ending = f" ({turn['status']}, {turn['seconds']:.1f} s)"
        self._console.print(Text.assemble(reply, (ending, "dim")), soft_wrap=True)

    def _step(self, step: dict[str, Any]) -> None:
        self._steps += 1
        table = Table(box=None, header_style="dim", show_header=self._steps == 1, pad_edge=False)
        table.add_column(width=3, justify="right")
        table.add_column("step", width=max(min(self._console.width - 36, 56), 12), overflow="fold")
        for title in ("language", "affordance", "product"):
            table.add_column(title, width=len(title), justify="right")
        table.add_row(f"{self._steps}.", *_scores(step), style="bold")
        for option in step["options"][1:SHOWN_OPTIONS]:
            table.add_row("", *_scores(option), style="dim")
        self._console.print(table)
        if step["outcome"] != "ok":
            self._console.print(Padding.indent(plain(step["outcome"], "yellow"), 5))


def summary_table(summary: dict[str, Any]) -> Table:
    table = Table(box=None, header_style="dim", pad_edge=False)
    table.add_column(overflow="fold")
    for title in ("passed", "success", "95% interval", "false done", "errors"):
        table.add_column(title, justify="right", no_wrap=True)
    many = len(summary["tasks"]) > MANY_TASKS
    tasks = {name: row for name, row in summary["tasks"].items() if not many or row["successes"] < row["episodes"]}
    groups = {} if summary["groups"] == tasks else summary["groups"]
    for rows, style in ((tasks, ""), (groups, "cyan"), ({"in all": summary}, "bold")):
        for name, row in rows.items():
            rate = ("-", "-")
            if row["judged"]:
                rate = f"{row['success_rate']:.1%}", "{:.0%} to {:.0%}".format(*row["interval"])
            counts = f"{row['successes']}/{row['judged']}", *rate, str(row["false_done"]), str(row["errors"])
            table.add_row(plain(name), *counts, style=style)
    return table


def summary_lines(summary: dict[str, Any]) -> Iterator[str]:
    if unjudged := summary["episodes"] - summary["judged"] - summary["errors"]:
        endings = ", ".join(f"{count} {status}" for status, count in summary["statuses"].items())
        yield f"With no `expect`, {unjudged} of {summary['episodes']} episodes were not judged. Endings: {endings}."
    if summary["failures"]:
        yield f"Failures: {', '.join(f'{count} {cause}' for cause, count in summary['failures'].items())}."
    if summary.get("moved_bystanders"):
        yield "A bystander was moved by accident in {moved_bystanders} of {episodes} episodes.".format_map(summary)
    if summary["mean_steps"] is not None:
        costs = "{mean_steps:g} steps, {mean_calls:g} model calls, {mean_tokens:,.0f} tokens and {mean_seconds:g} s"
        yield f"An episode takes {costs.format_map(summary)}."
    if summary["steps_over_fewest"]:
        yield "Successes take {steps_over_fewest:.2f} times the fewest steps.".format_map(summary)
    if summary["cached"]:
        yield f"{summary['cached']} episodes came from the cache, with their first times; --no-cache runs them again."


def _scores(option: dict[str, Any]) -> list[Text]:
    language, affordance = option["language"], option["affordance"]
    product = None if language is None or affordance is None else language * affordance
    figures = ["-" if number is None else f"{number:.2f}" for number in (language, affordance, product)]
    return [plain(cell) for cell in (option["call"], *figures[:2], "barred" if option.get("barred") else figures[2])]
