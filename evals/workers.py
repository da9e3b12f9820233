"""A pool of spawned processes in which a crash or a hang costs only the job at hand."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from ..errors import BadInput, Unreachable

Job = TypeVar("Job")
_THREAD_LIMITS = ("OMP_NUM_THREADS", "MKL_NUM_THREADS")


@dataclass(frozen=True)
class Lost:
    """In the place of a job's result."""

    reason: str


def run_jobs(
    jobs: Iterable[Job], prepare: Callable[[], object], work: Callable[[Job], Any], workers: int, timeout: float
) -> Iterator[tuple[Job, Any]]:
    """Yield each job with its result, or with `Lost`, as they finish. Each process calls `prepare` first.

    BadInput from either function, or Unreachable from `prepare`, is raised here: it would spoil every job.
    """
    waiting, pool = deque(jobs), dict[Connection, _Worker]()
    threads = max(_cores() // workers, 1)
    try:
        while waiting or any(worker.job is not None for worker in pool.values()):
            while len(pool) < workers and len(waiting) > sum(worker.job is None for worker in pool.values()):
                worker = _Worker(prepare, work, threads)
                pool[worker.pipe] = worker
            deadlines = [worker.deadline for worker in pool.values() if worker.job is not None]
            ready = wait(list(pool), max(min(deadlines) - time.monotonic(), 0) if deadlines else None)
            for pipe, worker in list(pool.items()):
                job, overdue = worker.job, worker.job is not None and time.monotonic() >= worker.deadline
                if pipe not in ready and not overdue:
                    continue
                result = worker.receive() if pipe in ready else Lost(f"The episode passed the limit of {timeout:g} s.")
                if isinstance(result, BadInput | Unreachable):
                    raise result
                if job is None and isinstance(result, Lost):
                    raise Unreachable(f"A worker could not load the models. {result.reason}")
                if isinstance(result, Lost) or not waiting:
                    pool.pop(pipe).stop()
                else:
                    worker.give(waiting.popleft(), timeout)
                if job is not None:
                    yield job, result
    finally:
        for worker in pool.values():
            worker.stop()


class _Worker:
    def __init__(self, prepare: Callable[[], object], work: Callable[[Any], Any], threads: int) -> None:
        context = multiprocessing.get_context("spawn")
        self.job: Any = None
        self.deadline = 0.0
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_begin, args=(theirs, threads))
        self._process.start()
        theirs.close()
        # Sent afterwards, so that the libraries they import start with the thread limit set.
        self.pipe.send((prepare, work))

    def give(self, job: Any, timeout: float) -> None:
        self.job, self.deadline = job, time.monotonic() + timeout
        self.pipe.send(job)

    def receive(self) -> Any:
        try:
            return self.pipe.recv()
        except (EOFError, OSError):
            self._process.join()
            return Lost(f"The worker process died with exit code {self._process.exitcode}.")

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _begin(pipe: Connection, threads: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_die_with_parent, daemon=True).start()
    for name in _THREAD_LIMITS:
        os.environ.setdefault(name, str(threads))
    try:
        prepare, work = pipe.recv()
        pipe.send(_attempt(prepare))
        while True:
            pipe.send(_attempt(work, pipe.recv()))
    except (EOFError, OSError):
        return


def _attempt(function: Callable[..., Any], *job: Any) -> Any:
    try:
        return function(*job)
    except Exception as error:
        if isinstance(error, BadInput) or (isinstance(error, Unreachable) and not job):
            return error
        return Lost(f"{type(error).__name__}: {error}")


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
