"""The options of the commands that make and read evaluations."""

from argparse import ArgumentParser
from pathlib import Path

from ...runtime.options import MODELS
from .common import Command, add_agent, add_options, add_seed, real, whole

SUITES = "basics, affordances, tabletop, phrasing, ambiguous, tempting, belief, tools, clutter, constraints, household"


def register(command: Command) -> None:
    _evaluation(command("eval", "launch:evaluate", "run a suite or a task file, and judge it"))
    report = command("report", "evaluate:report", "rebuild the report of an evaluation or a run")
    report.add_argument("folder", type=Path, metavar="DIR")
    compare = command("compare", "compare:compare", "set two evaluations or two runs side by side, and write a page")
    compare.add_argument("a", type=Path, metavar="A", help="the folder of an evaluation or a run")
    compare.add_argument("b", type=Path, metavar="B", help="another; evaluations are paired by task and seed")
    compare.add_argument("--out", type=Path, metavar="DIR", help="for the page (default: a new folder under ./runs)")
    compare.add_argument("--json", action="store_true", help="print every figure and flipped episode as JSON")
    _replay(command("replay", "replay:replay", "repeat a run from its recorded replies, or live from one of its steps"))


def _evaluation(command: ArgumentParser) -> None:
    add = command.add_argument
    add("suite", metavar="SUITE_OR_FILE", help=f"{SUITES}, or a task file")
    add("--episodes", type=whole(1), metavar="N", help="episodes of each task (default: the suite's own; 1 for a file)")
    add_seed(command)
    add("--objects", type=Path, metavar="DIR", help="for household: a folder of meshes or URDFs (default: PyBullet's)")
    add("--labels", type=Path, metavar="FILE", help="for household: their names (default: DIR/objects.yaml, if any)")
    add("--workers", type=whole(1, 4096), metavar="N", help="each has its own models (default: 1, or Ray's CPUs)")
    add("--ray", metavar="ADDRESS", help="run the workers on a Ray cluster: HOST:PORT, auto, or local to start one")
    add("--out", type=Path, metavar="DIR", help="default: a new folder under ./runs; an unfinished one is resumed")
    add("--task", action="append", default=[], metavar="PATTERN", help="only tasks whose name or group holds this")
    add("--fail-under", type=real(0, 1), metavar="RATE", help="exit with 1 if success is below this; errors count")
    add("--timeout", type=real(0.1, 86400), default=900, metavar="SECONDS", help="for one episode (default: 900)")
    add("--retry-errors", action="store_true", help="when resuming, run again the episodes that ended in `error`")
    add_agent(command, cached=True)


def _replay(command: ArgumentParser) -> None:
    add = command.add_argument
    add("run", type=Path, metavar="RUN", help="the folder of a run or an evaluation, or a record's file")
    add("--task", metavar="NAME", help="which episode of an evaluation")
    add("--seed", type=whole(0), metavar="N", help="which episode of that task")
    add("--prompts", type=Path, metavar="DIR", help="templates that replace the shipped ones")
    add_options(add, "plugins")
    add("--sam", type=Path, metavar="FILE.pth", help="one of Meta's checkpoints, if the run used one")
    add("--examples", type=Path, metavar="DIR", help="a hosted --vlm's examples, if the run used them")
    add("--json", action="store_true", help="print only the new record on standard output")
    add("--out", type=Path, metavar="DIR", help="where to save the replay (default: a new folder under ./runs)")
    add("--no-clip", dest="clip", action="store_false", help="save no clip, which is quicker")
    add = command.add_argument_group("going live", "Any of the first four asks a model again.").add_argument
    add("--from-step", type=whole(0), metavar="N", help="the first step that it weighs; 0 (default) is the program too")
    add("--turn", type=whole(1), metavar="N", help="the turn of that step (default: 1)")
    add("--model", help=f"in place of the run's own: {MODELS.replace(' (default)', '')}")
    add("--vlm", metavar="MODEL", help="the vision model, likewise")
    add("--base-url", metavar="URL", help="another server for openai: and anthropic: models")
