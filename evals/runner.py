"""Runs a suite's episodes into a folder."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import BadInput
from .episode import Record, lost_episode, run_episode
from .report import write_report
from .settings import REFERENCE, Settings
from .store import SUMMARY, open_journal, read_episodes, write_json
from .summary import summarise
from .tasks import Suite, Task
from .workers import Lost, run_jobs

MAX_EPISODES = 100_000
TIMEOUT = 900.0


@dataclass(frozen=True)
class Evaluation:
    settings: Settings
    jobs: tuple[tuple[Task, int], ...]
    """Each episode's task and seed."""
    config: dict[str, Any]

    @classmethod
    def plan(cls, suite: Suite, settings: Settings, episodes: int | None = None, seed: int = 0) -> "Evaluation":
        """`episodes` of each task, with the seeds `seed`, `seed + 1` and so on."""
        episodes = episodes or suite.episodes
        if episodes * len(suite.tasks) > MAX_EPISODES:
            raise BadInput(f"That makes {episodes * len(suite.tasks):,} episodes; the limit is {MAX_EPISODES:,}.")
        settings.check()
        jobs = tuple((make(each), each) for make in suite.tasks.values() for each in range(seed, seed + episodes))
        bare = next((task for task, _ in jobs if not all(turn.reference for turn in task.turns)), None)
        if bare and settings.model == REFERENCE:
            raise BadInput(f"--model {REFERENCE} needs a `reference` program for every turn; {bare.name} lacks one.")
        config = {"suite": suite.name, "episodes": episodes, "seed": seed} | settings.config()
        config["hashes"]["tasks"] = hashlib.sha256(repr(jobs).encode()).hexdigest()[:12]
        return cls(settings, jobs, config)

    def run(
        self,
        folder: Path,
        *,
        workers: int = 1,
        timeout: float = TIMEOUT,
        retry_errors: bool = False,
        on_start: Callable[[int], object] = lambda finished: None,
        on_episode: Callable[[Record], object] = lambda record: None,
    ) -> dict[str, Any]:
        """Run the episodes that the folder lacks, write the summary and the report, and return the summary."""
        with open_journal(folder, self.config, retry_errors) as journal:
            waiting = [(task, seed) for task, seed in self.jobs if (task.name, seed) not in journal]
            on_start(len(self.jobs) - len(waiting))
            waiting.sort(key=lambda job: job[1])  # so that an unfinished evaluation covers every task
            work = partial(_work, self.settings, self.config)
            for (task, seed), result in run_jobs(waiting, self.settings.load, work, workers, timeout):
                record = lost_episode(task, seed, self.config, result.reason) if isinstance(result, Lost) else result
                journal.add(record)
                on_episode(record)
            journal.put_in_order([(task.name, seed) for task, seed in self.jobs])
            summary = summarise(read_episodes(folder), self.config)
            write_json(folder / SUMMARY, summary)
            write_report(folder)
        return summary


def _work(settings: Settings, config: dict[str, Any], job: tuple[Task, int]) -> Record:
    task, seed = job
    try:
        return run_episode(task, seed, settings, config)
    except BadInput as error:
        # A crowded scene may find no room under one seed, which says nothing about the other episodes.
        if str(error).startswith(task.scene.source):
            return lost_episode(task, seed, config, str(error))
        raise
