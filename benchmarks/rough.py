"""Every suite with worse cameras and slipping grasps, beside the same episodes without: `python benchmarks/rough.py`.

A finished suite is left as it is and an unfinished one is resumed. Clean episodes come from the runs of results.py.
A suite that has none there is run clean here too.
"""

import argparse
import math
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from figures import publish

from sayso.cli.commands.evaluate import with_progress
from sayso.errors import BadInput, Unreachable
from sayso.evals.compare import compare, mcnemar, p_text
from sayso.evals.running.runner import Evaluation
from sayso.evals.suites.catalogue import GENERATED, WRITTEN, load_suite
from sayso.runtime.settings import Settings
from sayso.runtime.store import SUMMARY

RUNS = Path(__file__).parent.parent / "runs"
SUITES = [name for name in (*GENERATED, *WRITTEN) if not name.endswith("-dev")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("suites", nargs="*", default=SUITES, metavar="SUITE", help=f"only these, of: {', '.join(SUITES)}")
    add("--episodes", type=int, default=30, metavar="N", help="of each suite")
    add("--seed", type=int, default=0, metavar="N", help="the first")
    add("--workers", type=int, default=2, metavar="N")
    add("--clean", type=Path, default=RUNS / "results", metavar="DIR", help="holds a clean run for each suite")
    add("--out", type=Path, default=RUNS / "rough", metavar="DIR")
    arguments = parser.parse_args()
    pairs, waiting = {}, {}
    for suite in arguments.suites:
        clean, rough = arguments.clean / suite, arguments.out / suite
        pairs[suite] = clean if (clean / SUMMARY).exists() else arguments.out / f"{suite}-clean", rough
        for folder in (folder for folder in pairs[suite] if not (folder / SUMMARY).exists()):
            waiting[folder] = plan(suite, arguments.episodes, arguments.seed, rough=folder == rough)
            folder.mkdir(parents=True, exist_ok=True)
    if waiting:
        with_progress(waiting, workers=arguments.workers)
    counts = {suite: counted(*folders) for suite, folders in pairs.items()}
    counts["all"] = sum(counts.values(), Counter[str]())
    method = f"""The full agent with the embedded models on {arguments.episodes} episodes of each suite, spread evenly
    over its tasks, with `--rough` (see scenes.md) and without. Each pair has the same task and seed. "Broken" succeeded
    only without it, and "fixed" only with it; p is McNemar's. A pair with an error counts only under "Errors"."""
    publish("rough", "Worse cameras and slipping grasps", method, [row(*each) for each in counts.items()])


def plan(name: str, count: int, seed: int, rough: bool) -> Evaluation:
    suite = load_suite(name)
    each = min(math.ceil(count / len(suite.tasks)), suite.episodes)
    whole = Evaluation.plan(suite, Settings(rough=rough), each, seed)
    count = min(count, len(whole.jobs))
    jobs = tuple(whole.jobs[index * len(whole.jobs) // count] for index in range(count))
    return replace(whole, jobs=jobs, config=whole.config | {"planned": count})


def counted(clean: Path, rough: Path) -> Counter[str]:
    paired = compare(clean, rough)
    sides = {f"{side} {key}": paired[side][key] for side in "ab" for key in ("successes", "false_done")}
    return Counter(sides | {key: paired[key] for key in ("pairs", "broken", "fixed")} | paired["left_out"])


def row(suite: str, counts: Counter[str]) -> dict[str, object]:
    pairs = max(counts["pairs"], 1)
    return {
        "Suite": suite,
        "Pairs": counts["pairs"],
        "Succeeded, clean": counts["a successes"],
        "Succeeded, rough": counts["b successes"],
        "Change, points": f"{100 * (counts['fixed'] - counts['broken']) / pairs:+.1f}",
        "Broken, fixed": f"{counts['broken']}, {counts['fixed']}; {p_text(mcnemar(counts['broken'], counts['fixed']))}",
        "False done, clean": counts["a false_done"],
        "False done, rough": f"{counts['b false_done']} ({counts['b false_done'] / pairs:.1%})",
        "Errors": counts["errors"],
    }


if __name__ == "__main__":
    try:
        main()
    except (BadInput, Unreachable) as error:
        sys.exit(str(error))
