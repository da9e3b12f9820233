"""`sayso compare`."""

import json
from argparse import Namespace
from typing import Any

from rich.table import Table

from ..evals import compare as pairing
from .display import MANY_TASKS, plain, say, terminal

SIGNIFICANT = 0.05
SHOWN = 30
_LEFT_OUT = {"only_in_a": "only in A", "only_in_b": "only in B", "errors": "with an error", "not_judged": "not judged"}


def compare(arguments: Namespace) -> int:
    found = pairing.compare(arguments.a, arguments.b)
    if arguments.json:
        print(json.dumps(found))
        return 0
    changes = "; ".join(found["configuration"]) or "the same configuration"
    say(f"A: {arguments.a}\nB: {arguments.b}\nFrom A to B: {changes}.\n")
    terminal().print(_table(found))
    _say_verdict(found)
    _say_differences(found)
    return 0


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


def _say_verdict(found: dict[str, Any]) -> None:
    if found["pairs"]:
        counts = f"Of {found['pairs']} pairs, B fixes {found['fixed']} and breaks {found['broken']}"
        verdict = f"B is {'better' if found['difference'] > 0 else 'worse'}"
        verdict = verdict if found["p"] < SIGNIFICANT else "That could be chance"
        test = f"{pairing.p_text(found['p'])}, McNemar's exact test"
        say(f"\n{counts}: {100 * found['difference']:+.1f} points. {verdict} ({test}).", "bold")
    if left_out := [f"{count} {_LEFT_OUT[why]}" for why, count in found["left_out"].items() if count]:
        say(f"Left out of the test: {', '.join(left_out)}.", "dim")


def _say_differences(found: dict[str, Any]) -> None:
    """The episodes whose outcome flipped or, with none, those that went differently to the same end."""
    listed = found["flipped"] or found["changed"]
    for each in listed[:SHOWN]:
        style = "yellow" if not found["flipped"] else "green" if each["b"]["outcome"] == "success" else "red"
        say(f"\n{each['task'] or 'run'}, seed {each['seed']}: {each['a']['outcome']} -> {each['b']['outcome']}", style)
        if parting := each["divergence"]:
            say(f"  They part at {parting['where']}.\n    A: {parting['first']}\n    B: {parting['second']}")
        if failure := each["a"]["failure"] or each["b"]["failure"]:
            say(f"  {failure['cause']}: {failure['evidence']}", "dim")
    if unlisted := len(found["flipped"]) + len(found["changed"]) - len(listed[:SHOWN]):
        say(f"\n{unlisted} more went differently; --json lists them all.", "dim")
