"""A pool of workers in which a crash or a hang costs only the job at hand."""

import gc
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, ClassVar, Protocol, Self, TypeVar

from ...errors import BadInput, Unreachable

Job = TypeVar("Job")
_THREAD_LIMITS = ("OMP_NUM_THREADS", "MKL_NUM_THREADS")


@dataclass(frozen=True)
class Lost:
    """Stands for the result of a job that crashed, hung or raised."""

    reason: str


class Worker(Protocol):
    """One worker of a pool. It answers once for `prepare`, and then once for each job, as `attempt` does."""

    def __init__(self, prepare: Callable[[], object], work: Callable[[Any], Any], pool_size: int) -> None: ...

    @classmethod
    def ready(cls, workers: Sequence[Self], timeout: float | None) -> list[Self]:
        """Wait until some have an answer or have died."""
        ...

    def give(self, job: Any) -> None: ...

    def receive(self) -> Any: ...

    def stop(self) -> None: ...


class Process:
    """A `Worker` in a spawned process, with its share of the cores."""

    _spares: ClassVar[list[tuple[BaseProcess, Connection]]] = []

    def __init__(self, prepare: Callable[[], object], work: Callable[[Any], Any], pool_size: int) -> None:
        self._process, self._pipe = self._spares.pop() if self._spares else _spawn(pool_size)
        # Sent afterwards, so that the libraries they import start with the thread limit set.
        self.give((prepare, work))

    @classmethod
    @contextmanager
    def head_start(cls, pool_size: int, module: str) -> Iterator[None]:
        """Spawn the next pool's first worker now, to import `module` on another core while the caller gets ready."""
        if _cores() > 1:
            cls._spares.append(_spawn(pool_size, module))
        try:
            yield
        finally:
            while cls._spares:
                _kill(*cls._spares.pop())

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
        _kill(self._process, self._pipe)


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
    waiting, pool = deque(jobs), list[Worker]()
    busy: dict[Worker, tuple[Job, float]] = {}  # each one's job and deadline; one that is still preparing has none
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
    """The function's result, or else `Lost`, or an error that would spoil every job. With no `job`, it is `prepare`."""
    try:
        return function(*job)
    except Exception as error:
        if isinstance(error, BadInput) or (isinstance(error, Unreachable) and not job):
            return error
        return Lost(f"{type(error).__name__}: {error}")


def _spawn(pool_size: int, *modules: str) -> tuple[BaseProcess, Connection]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs, max(_cores() // pool_size, 1), modules))
    process.start()
    theirs.close()
    return process, ours


def _kill(process: BaseProcess, pipe: Connection) -> None:
    process.kill()
    process.join()
    pipe.close()


def _serve(pipe: Connection, threads: int, modules: Sequence[str]) -> None:
    """The whole life of a worker process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_die_with_parent, daemon=True).start()
    for name in _THREAD_LIMITS:
        os.environ.setdefault(name, os.environ.get("OMP_NUM_THREADS", str(threads)))
    with suppress(EOFError, OSError):
        with _kept_for_good():
            for module in modules:
                import_module(module)
            prepare, work = pipe.recv()
            prepared = attempt(prepare)
        pipe.send(prepared)
        while True:
            pipe.send(attempt(work, pipe.recv()))


@contextmanager
def _kept_for_good() -> Iterator[None]:
    """For loading libraries and models: the garbage collector goes over them once, and not again and again."""
    gc.disable()
    yield
    gc.collect()
    gc.freeze()
    gc.enable()


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
