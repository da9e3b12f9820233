"""Runs what docs/results.md needs, and writes the page: `python benchmarks/results.py`.

Each run has a folder of its own. A finished one is left as it is and an unfinished one is resumed.
"""

import argparse
import json
import math
import re
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import jinja2
from figures import MEASURED, machine, table

from sayso.cli.commands.evaluate import with_progress
from sayso.errors import BadInput, Unreachable
from sayso.evals.compare import compare, p_text
from sayso.evals.running.runner import Evaluation
from sayso.evals.suites.catalogue import load_suite
from sayso.evals.summary import summarise
from sayso.runtime.settings import Settings
from sayso.runtime.store import EPISODES, SUMMARY, read_episodes, read_plan

ROOT = Path(__file__).parent.parent
PAIRED = 60
HELD_OUT = Path(__file__).with_name("ycb-held-out.yaml")


@dataclass(frozen=True)
class Run:
    """With no options, the full agent on the whole suite. With any, on about `PAIRED` of the same episodes."""

    suite: str
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def flags(self) -> str:
        given = ((key.replace("_", "-"), value) for key, value in self.options.items())
        return "".join(f" --{key} {value[0] if isinstance(value, tuple) else value}" for key, value in given)


RUNS = {
    "household": Run("household"),
    "tempting": Run("tempting"),
    "basics": Run("basics"),
    "basics-code": Run("basics", {"agent": "code"}),
    "basics-xarm6": Run("basics", {"robot": "xarm6"}),
    "affordances": Run("affordances"),
    "affordances-without": Run("affordances", {"without": ("affordances",)}),
    "tabletop": Run("tabletop"),
    "tabletop-oracle": Run("tabletop", {"perception": "oracle"}),
    "tabletop-code": Run("tabletop", {"agent": "code"}),
    "tabletop-saycan": Run("tabletop", {"agent": "saycan", "max_steps": 16}),
    "phrasing": Run("phrasing"),
    "ambiguous": Run("ambiguous"),
    "belief": Run("belief"),
    "belief-without-belief": Run("belief", {"without": ("belief",)}),
    "belief-without-planner": Run("belief", {"without": ("planner",)}),
    "belief-planner-alone": Run("belief", {"agent": "belief"}),
    "tools": Run("tools"),
    "tools-without-marks": Run("tools", {"without": ("marks",)}),
    "tools-moka": Run("tools", {"agent": "moka"}),
    "discovery": Run("discovery"),
    "clutter": Run("clutter"),
    "clutter-without-refinement": Run("clutter", {"without": ("refinement",)}),
    "constraints": Run("constraints"),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="RUN", help=f"only these, in this order: {', '.join(RUNS)}")
    add("--episodes", type=int, metavar="N", help="of each task, for runs that have not begun")
    add("--workers", type=int, default=2, metavar="N")
    add("--out", type=Path, default=ROOT / "runs" / "results", metavar="DIR")
    add("--page", type=Path, default=ROOT / "docs" / "results.md", metavar="FILE")
    add("--objects", type=Path, metavar="DIR", help=f"the scans of {HELD_OUT.name}; without them, no household run")
    add("--no-run", action="store_true", help="only write the page, from what there is")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in RUNS]:
        parser.error(f"no run is called {unknown[0]}; choose from {', '.join(RUNS)}")
    names = [] if arguments.no_run else arguments.names or RUNS
    names = [name for name in names if name != "household" or arguments.objects]
    folders = [arguments.out / name for name in names if not (arguments.out / name / SUMMARY).exists()]
    try:
        if folders:
            plans = {each: plan(each, arguments.episodes, arguments.objects) for each in folders}
            with_progress(plans, workers=arguments.workers)
    except (BadInput, Unreachable) as error:
        sys.exit(str(error))
    arguments.page.write_text(page(arguments.out), encoding="utf-8")
    print(arguments.page)
    return 0


def plan(folder: Path, episodes: int | None, objects: Path | None) -> Evaluation:
    run = RUNS[folder.name]
    suite = load_suite(run.suite, (), objects, HELD_OUT) if run.suite == "household" else load_suite(run.suite)
    usual = min(math.ceil(PAIRED / len(suite.tasks)), suite.episodes) if run.options else suite.episodes
    begun = read_plan(folder) if has_episodes(folder) else None
    folder.mkdir(parents=True, exist_ok=True)
    # No cache: a reply that another run has paid for would shorten this one's times.
    return Evaluation.plan(suite, Settings(**run.options), begun["episodes"] if begun else episodes or usual)


def has_episodes(folder: Path) -> bool:
    return (folder / EPISODES).is_file() and any(read_episodes(folder))


def page(out: Path) -> str:
    made = {name: result(out, name) for name in RUNS if has_episodes(out / name)}
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"table": table, "passed": passed, "scores": score_rows}
    text = environment.from_string(Path(__file__).with_name("results.md.jinja").read_text(encoding="utf-8")).render(
        made=made,
        missing=[f"`{run.suite}{run.flags}`" for name, run in RUNS.items() if name not in made],
        sources={each["summary"]["config"]["hashes"]["sources"] for each in made.values()},
        machine=machine(),
        cards={path.stem: json.loads(path.read_bytes()) for path in sorted(ROOT.glob("models/weights/*.json"))},
        measured=[json.loads(path.read_bytes()) for path in sorted(MEASURED.glob("*.json"))],
    )
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


def result(out: Path, name: str) -> dict[str, Any]:
    run, config = RUNS[name], read_plan(out / name) or {}
    summary = summarise(read_episodes(out / name), config)
    pairs = compare(out / run.suite, out / name) if run.options and has_episodes(out / run.suite) else None
    unfinished = f" (of {config['planned']} planned)" if summary["episodes"] < config["planned"] else ""
    row = {
        "`sayso eval ...`": f"`{run.suite}{run.flags} --episodes {config['episodes']}`",
        "Succeeded": passed(summary) + unfinished,
        "Interval": summary["interval"] and "{:.0f} to {:.0f}%".format(*(100 * end for end in summary["interval"])),
        "False done": summary["false_done"],
        "Errors": summary["errors"],
        "Steps": summary["mean_steps"],
        "Failures": ", ".join(f"{count} {cause}" for cause, count in summary["failures"].items()) or None,
        "Source": config["hashes"]["sources"][:4],
        "`full` on the same": pairs and f"{passed(pairs['a'])}, {p_text(pairs['p'])}",
    }
    firsts = Counter((record["group"], record["turns"][0]["status"]) for record in read_episodes(out / name))
    asked = {group: firsts[group, "asked"] for group in summary["groups"]}
    return {"suite": run.suite, "title": f"`{run.flags.strip() or 'full'}`", "row": row} | {
        "summary": summary,
        "pairs": pairs,
        "asked": asked,
    }


def passed(figures: dict[str, Any] | None) -> str:
    return f"{figures['successes']} of {figures['judged']}" if figures else "-"


def score_rows(scores: dict[str, Any]) -> list[list[dict[str, Any]]]:
    """A card's scores as tables: one for its plain figures, and one for each set of columns that its parts have."""
    tables: dict[tuple[str, ...], list[dict[str, Any]]] = {}
    for name, value in scores.items():
        title = name.replace("_", " ")
        row = {"Part": title} | value if isinstance(value, dict) else {"Score": title, "Value": value}
        tables.setdefault(tuple(row), []).append(row)
    return list(tables.values())


if __name__ == "__main__":
    sys.exit(main())
