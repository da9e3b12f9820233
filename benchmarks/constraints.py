"""Checks that the scenes of the suite `constraints` need their constraints: `python benchmarks/constraints.py`."""

from dataclasses import replace

from figures import publish

from sayso.evals.episode import run_episode
from sayso.evals.judging.trajectory import CALLS
from sayso.evals.suites.constraints import SUITE
from sayso.evals.tasks import Task
from sayso.runtime.settings import Settings

SEEDS = range(100, 105)


def breaks_its_constraint(task: Task, seed: int) -> bool:
    """With only the first line of its reference program, which is the command itself."""
    (turn,) = task.turns
    plain = turn.model_copy(update={"reference": (turn.reference or "").splitlines()[0]})
    record = run_episode(replace(task, turns=(plain,)), seed, Settings(model="reference", perception="oracle"), {})
    return any(part.startswith(CALLS) for part in record["turns"][0]["unmet"])


def main() -> None:
    rows = [
        {"task": name, "broken": f"{sum(breaks_its_constraint(make(seed), seed) for seed in SEEDS)}/{len(SEEDS)}"}
        for name, make in SUITE.tasks.items()
    ]
    method = """Each task's command is given without its constraints, with reference programs and oracle perception,
        and judged as if it had them."""
    publish("constraints", "The suite `constraints` without its constraints", method, rows)


if __name__ == "__main__":
    main()
