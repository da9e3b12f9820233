"""A pool of workers in which a crash or a hang costs only the job at hand."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import Any, Protocol, Self, TypeVar

from ..errors import BadInput, Unreachable

Job = TypeVar("Job")
_THREAD_LIMITS = ("OMP_NUM_THREADS", "MKL_NUM_THREADS")


@dataclass(frozen=True)
class Lost:
    """In the place of a job's result."""

    reason: str


class Worker(Protocol):
    """One of `crew` workers. It answers once for `prepare`, and then once for each job, as `attempt` does."""

    def __init__(self, prepare: Callable[[], object], work: Callable[[Any], Any], crew: int) -> None: ...

    @classmethod
    def ready(cls, workers: Sequence[Self], timeout: float | None) -> list[Self]:
        """Wait until some have an answer or have died."""
        ...

    def give(self, job: Any) -> None: ...

    def receive(self) -> Any: ...

    def stop(self) -> None: ...


class Process:
    """A `Worker` in a spawned process, with its share of the cores."""

    def __init__(self, prepare: Callable[[], object], work: Callable[[Any], Any], crew: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_begin, args=(theirs, max(_cores() // crew, 1)))
        self._process.start()
        theirs.close()
        # Sent afterwards, so that the libraries they import start with the thread limit set.
        self.give((prepare, work))

    @classmethod
    def ready(cls, workers: Sequence[Self], timeout: float | None) -> list[Self]:
        pipes = wait([worker._pipe for worker in workers], timeout)
        return [worker for worker in workers if worker._pipe in pipes]

    def give(self, job: Any) -> None:
        with suppress(OSError):  # If it has died, `receive` says so.
            self._pipe.send(job)

    def receive(self) -> Any:
        try:
            return self._pipe.recv()
        except (EOFError, OSError):
            self._process.join()
            return Lost(f"The worker process died with exit code {self._process.exitcode}.")

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def run_jobs(
    jobs: Iterable[Job],
    prepare: Callable[[], object],
    work: Callable[[Job], Any],
    workers: int,
    timeout: float,
    kind: type[Worker] = Process,
) -> Generator[tuple[Job, Any]]:
    """Yield each job with its result, or with `Lost`, as they finish. Each worker calls `prepare` first.

    BadInput from either function, or Unreachable from `prepare`, is raised here: it would spoil every job.
    """
    waiting, pool, busy = deque(jobs), list[Worker](), dict[Worker, tuple[Job, float]]()
    try:
        while waiting or busy:
            while len(pool) < min(workers, len(waiting) + len(busy)):
                pool.append(kind(prepare, work, workers))
            soonest = min((deadline for _, deadline in busy.values()), default=None)
            ready = kind.ready(pool, soonest and max(soonest - time.monotonic(), 0))
            overdue = [worker for worker, (_, due) in busy.items() if time.monotonic() >= due and worker not in ready]
            for worker in ready + overdue:
                result = (
                    worker.receive() if worker in ready else Lost(f"The episode passed the limit of {timeout:g} s.")
                )
                finished = busy.pop(worker, None)
                if isinstance(result, BadInput | Unreachable):
                    raise result
                if finished is None and isinstance(result, Lost):
                    raise Unreachable(f"A worker could not load the models. {result.reason}")
                if isinstance(result, Lost) or not waiting:
                    pool.remove(worker)
                    worker.stop()
                else:
                    busy[worker] = waiting.popleft(), time.monotonic() + timeout
                    worker.give(busy[worker][0])
                if finished:
                    yield finished[0], result
    finally:
        for worker in pool:
            worker.stop()


def attempt(function: Callable[..., Any], *job: Any) -> Any:
    try:
        return function(*job)
    except Exception as error:
        if isinstance(error, BadInput) or (isinstance(error, Unreachable) and not job):
            return error
        return Lost(f"{type(error).__name__}: {error}")


def _begin(pipe: Connection, threads: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_die_with_parent, daemon=True).start()
    for name in _THREAD_LIMITS:
        os.environ.setdefault(name, os.environ.get("OMP_NUM_THREADS", str(threads)))
    try:
        prepare, work = pipe.recv()
        pipe.send(attempt(prepare))
        while True:
            pipe.send(attempt(work, pipe.recv()))
    except (EOFError, OSError):
        return


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
