"""`sayso compare`."""

import json
from argparse import Namespace
from typing import Any

from rich.table import Table

from ...errors import BadInput
from ...evals import compare as pairing
from ...evals.reports.comparison import write_comparison
from ...runtime.store import Record, check_usable, new_folder, reserved
from ..display import MANY_TASKS, plain, say, terminal

SHOWN = 30
_STYLES = {"fixed": "green", "broken": "red"}


def compare(arguments: Namespace) -> int:
    if arguments.out:
        check_usable(arguments.out)
    found = pairing.compare(arguments.a, arguments.b)
    page = _write_page(arguments, found)
    if arguments.json:
        print(json.dumps(found | {"page": page}))
        return 0
    changes = "; ".join(found["configuration"]) or "the same configuration"
    say(f"A: {arguments.a}\nB: {arguments.b}\nFrom A to B: {changes}.\n")
    terminal().print(_table(found))
    if found["runs"]:
        say("")
        _say_pair(found["runs"])
    else:
        _say_evaluations(found)
    if page:
        say(f"\nPage: {page}", "dim")
    return 0


def _write_page(arguments: Namespace, found: dict[str, Any]) -> str | None:
    """Where ./runs cannot be written, the figures are still worth printing."""
    try:
        with reserved(arguments.out):
            return str(write_comparison(arguments.a, arguments.b, found, new_folder(arguments.out, "compare")))
    except BadInput as error:
        if arguments.out:
            raise
        say(f"No page was written. {error}", "yellow", stderr=True)
        return None


def _table(found: dict[str, Any]) -> Table:
    table = Table(box=None, header_style="dim", pad_edge=False)
    table.add_column(overflow="fold")
    for side in "AB":
        table.add_column(side, justify="right", no_wrap=True)
    for name, row in found["tasks"].items():
        passed = [f"{row[side]['successes']}/{row[side]['judged']}" for side in "ab"]
        if row["a"]["judged"] and (len(found["tasks"]) <= MANY_TASKS or passed[0] != passed[1]):
            table.add_row(plain(str(name)), *passed)
    sides = found["a"], found["b"]
    if found["pairs"]:
        table.add_row("success", *(f"{side['success_rate']:.1%}" for side in sides), style="bold")
        table.add_row("95% interval", *("{:.0%} to {:.0%}".format(*side["interval"]) for side in sides))
        table.add_row("false done", *(str(side["false_done"]) for side in sides))
    for cause in sides[0]["failures"] | sides[1]["failures"]:
        table.add_row(f"failures: {cause}", *(str(side["failures"].get(cause, 0)) for side in sides))
    for cost in ("steps", "calls", "tokens", "seconds") if sides[0]["episodes"] else ():
        table.add_row(f"mean {cost}", *(f"{side[f'mean_{cost}']:g}" for side in sides), style="dim")
    return table


def _say_evaluations(found: dict[str, Any]) -> None:
    """The verdict, and the episodes whose outcome flipped or, with none, those that went differently."""
    if verdict := pairing.verdict_text(found):
        say(f"\n{verdict}", "bold")
    if left_out := pairing.left_out_text(found):
        say(left_out, "dim")
    listed = (found["flipped"] or found["changed"])[:SHOWN]
    for pair in listed:
        heading = f"{pair['task'] or 'run'}, seed {pair['seed']}: {pair['a']['outcome']} -> {pair['b']['outcome']}"
        say(f"\n{heading}", _STYLES.get(pair["change"], "yellow"))
        _say_pair(pair)
    if unlisted := len(found["flipped"]) + len(found["changed"]) - len(listed):
        say(f"\n{unlisted} more went differently; the page and --json list them.", "dim")


def _say_pair(pair: Record) -> None:
    for side in "ab":
        ending = pair[side]
        say(f"  {side.upper()} ended {ending['status']} ({ending['outcome']}): {ending['reply']}")
        if failure := ending["failure"]:
            say(f"    {failure['cause']}: {failure['evidence']}", "dim")
    if parting := pair["divergence"]:
        say(f"  They part at {parting['where']}.\n    A: {parting['first']}\n    B: {parting['second']}")
    else:
        say("  They are the same, step for step.")
