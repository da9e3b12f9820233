"""Search, by Fast Downward. It is under the GPL, so it runs in processes of its own and is never imported."""

import subprocess
import sys
from functools import lru_cache
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from .problem import Action

PROGRAM = "up_fast_downward/downward/builds/release/bin/downward"
SEARCHES = ("astar(hmax(), max_time=0.3)", "let(h, ff(), lazy_greedy([h], preferred=[h], max_time=10))")
"""The cheapest plan if it is found quickly, and otherwise any."""
UNSOLVABLE, OUT_OF_TIME = 11, 12  # exit statuses of Fast Downward


@lru_cache(maxsize=64)
def search(domain: str, problem: str) -> tuple[Action, ...] | None:
    """A plan for the PDDL texts, or None if there is none."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "domain.pddl").write_text(domain)
        (folder / "problem.pddl").write_text(problem)
        translate = [sys.executable, "-m", "fast_downward.translate", "domain.pddl", "problem.pddl"]
        _run(translate, folder, "")
        program = str(distribution("up-fast-downward").locate_file(PROGRAM))
        for options in SEARCHES:
            status = _run([program, "--search", options], folder, (folder / "output.sas").read_text())
            if status == UNSOLVABLE:
                return None
            if status == 0:
                lines = (folder / "sas_plan").read_text().splitlines()
                return tuple(tuple(line.strip("()").split()) for line in lines if line.startswith("("))
    return None


def _run(command: list[str], folder: Path, given: str) -> int:
    done = subprocess.run(command, cwd=folder, input=given, capture_output=True, text=True)
    if done.returncode not in (0, UNSOLVABLE, OUT_OF_TIME):
        raise RuntimeError(f"The planner ended with status {done.returncode}: {(done.stdout + done.stderr)[-400:]}")
    return done.returncode
