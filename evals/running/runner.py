"""Plans an evaluation, hands its episodes to a pool of workers, and saves their records, summary and report."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ...errors import BadInput
from ...runtime.provenance import digest, hash_files
from ...runtime.settings import REFERENCE, Settings
from ...runtime.store import SUMMARY, Pictures, Record, read_episodes, write_json
from ..episode import lost_episode, run_episode
from ..reports.run import write_report
from ..summary import summarise
from ..tasks import Suite, Task
from .cache import EpisodeCache
from .cluster import Actor, connected
from .episode_log import EpisodeLog, open_log
from .workers import Lost, Process, run_jobs

MAX_EPISODES = 100_000
TIMEOUT = 900.0  # seconds for one episode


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
        settings.check_simulated()
        jobs = _draw(suite, range(seed, seed + episodes))
        bare = next((task for task, _ in jobs if not all(turn.reference for turn in task.turns)), None)
        if bare and settings.model == REFERENCE:
            raise BadInput(f"--model {REFERENCE} needs a `reference` program for every turn; {bare.name} lacks one.")
        config = {"suite": suite.name, "episodes": episodes, "seed": seed, "planned": len(jobs)} | settings.config()
        files = {file for task, _ in jobs for item in task.scene.objects if (file := item.mesh or item.urdf)}
        config["hashes"]["tasks"] = digest(repr((jobs, hash_files(sorted(files)))).encode())
        return cls(settings, jobs, config)


def evaluate(
    evaluations: dict[Path, Evaluation],
    *,
    workers: int | None = None,
    ray: str | None = None,
    timeout: float = TIMEOUT,
    retry_errors: bool = False,
    on_start: Callable[[int], object] = lambda waiting: None,
    on_episode: Callable[[Record], object] = lambda record: None,
) -> None:
    """Run the episodes that each folder lacks, in one pool of workers, and write each one's summary and report.

    `on_start` is told how many there are to run, and `on_episode` of each record.
    """
    with ExitStack() as stack:
        opened: list[_OpenEvaluation] = []
        for folder, evaluation in evaluations.items():
            log = stack.enter_context(open_log(folder, evaluation.config, retry_errors))
            opened.append(_OpenEvaluation(evaluation, folder, log, ray))
        jobs = [job for number, each in enumerate(opened) for job in each.jobs(number)]
        on_start(len(jobs))
        for each in opened:
            each.finish_if_whole()
        if not jobs:
            return
        cpus = stack.enter_context(connected(ray)) if ray else 1
        plans = [(each.evaluation.settings, each.evaluation.config) for each in opened]
        prepare = partial(_prepare, [plans[number] for number in sorted({job.evaluation for job in jobs})], bool(ray))
        results = run_jobs(jobs, prepare, _work, workers or cpus or 1, timeout, Actor if ray else Process)
        for job, result in stack.enter_context(closing(results)):
            if isinstance(result, Lost):
                result = lost_episode(job.task, job.seed, job.config, result.reason), {}
            opened[job.evaluation].add(job, *result)
            on_episode(result[0])
            opened[job.evaluation].finish_if_whole()


@dataclass(frozen=True)
class _Job:
    evaluation: int
    """Its index among those that share the pool."""
    task: Task
    seed: int
    settings: Settings
    config: dict[str, Any]


class _OpenEvaluation:
    """An evaluation that is open in its folder."""

    def __init__(self, evaluation: Evaluation, folder: Path, log: EpisodeLog, cluster: str | None) -> None:
        self.evaluation, self._folder, self._log = evaluation, folder, log
        self._cache = EpisodeCache(evaluation.settings, cluster)

    def jobs(self, number: int) -> Iterator[_Job]:
        """What is neither in the folder nor in the cache. By seed, so that an unfinished evaluation has every task."""
        evaluation = self.evaluation
        for task, seed in sorted(evaluation.jobs, key=lambda job: job[1]):
            if (task.name, seed) in self._log:
                continue
            if kept := self._cache.get(task, seed):
                self._log.add(kept[0] | {"config": evaluation.config}, kept[1])
            else:
                yield _Job(number, task, seed, evaluation.settings, evaluation.config)

    def add(self, job: _Job, record: Record, pictures: Pictures) -> None:
        self._log.add(record, pictures)
        self._cache.put(job.task, job.seed, record, pictures)

    def finish_if_whole(self) -> None:
        if len(self._log) >= len(self.evaluation.jobs):
            self._log.put_in_order([(task.name, seed) for task, seed in self.evaluation.jobs])
            write_json(self._folder / SUMMARY, summarise(read_episodes(self._folder), self.evaluation.config))
            write_report(self._folder)


def _draw(suite: Suite, seeds: range) -> tuple[tuple[Task, int], ...]:
    """Each task as each seed makes it. One error lists the mistakes of all."""
    jobs, mistakes = [], []
    for make in suite.tasks.values():
        try:
            jobs += [(make(seed), seed) for seed in seeds]
        except BadInput as error:
            mistakes.append(str(error))
    if mistakes:
        raise BadInput("\n".join(mistakes))
    return tuple(jobs)


def _prepare(plans: Sequence[tuple[Settings, dict[str, Any]]], on_cluster: bool) -> None:
    """In each worker, once: load the models."""
    for settings, config in plans:
        here = settings.config()["hashes"] if on_cluster else {}
        if other := [name for name, value in here.items() if config["hashes"][name] != value]:
            raise BadInput(f"A node of the cluster differs from this machine in its {' and '.join(other)}.")
        settings.load()


def _work(job: _Job) -> tuple[Record, Pictures]:
    """In a worker: run one episode."""
    pictures: Pictures = {}
    try:
        return run_episode(job.task, job.seed, job.settings, job.config, pictures), pictures
    except BadInput as error:
        # A crowded scene may find no room under one seed, which says nothing about the other episodes.
        if str(error).startswith(job.task.scene.source):
            return lost_episode(job.task, job.seed, job.config, str(error)), {}
        raise
