"""Workers on a Ray cluster: one actor for each, running the same functions as a local process would."""

import logging
import os
import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

from ...errors import BadInput, Unreachable
from .workers import Lost, attempt

LOCAL, AUTO = "local", "auto"
LOOPBACK = ("127.0.0.1", "localhost", "::1")
QUIET = {"RAY_USAGE_STATS_ENABLED": "0"}
ON_LOOPBACK = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
"""On any system, this makes Ray take the loopback address in place of looking up the machine's own."""


@contextmanager
def connected(address: str) -> Iterator[int]:
    """Join the cluster, or for `local` start one on loopback. Gives its number of CPUs."""
    host = None if address in (LOCAL, AUTO) else _reachable_host(address)
    os.environ.update(QUIET | (ON_LOOPBACK if address == LOCAL or host in LOOPBACK else {}))
    try:
        import ray
    except ImportError:
        raise BadInput("--ray needs the optional extra: in Sayso's folder, pip install '.[ray]'.") from None
    options: dict[str, Any] = {"include_dashboard": False} if address == LOCAL else {}
    try:
        ray.init(address, logging_level=logging.ERROR, **options)
    except (ConnectionError, RuntimeError) as error:
        raise Unreachable(f"Could not join the Ray cluster at {address}: {error}") from None
    try:
        yield int(ray.cluster_resources().get("CPU", 0))
    finally:
        ray.shutdown()


class Actor:
    """A `Worker` that takes one of the cluster's CPUs. It works in this process's folder, if its node has that."""

    def __init__(self, prepare: Callable[[], object], work: Callable[[Any], Any], pool_size: int) -> None:
        import ray

        self._actor: Any = ray.remote(_Remote).options(num_cpus=1, scheduling_strategy="SPREAD").remote(Path.cwd())
        self._work = work
        self._answer = self._actor.attempt.remote(prepare)

    @classmethod
    def ready(cls, workers: Sequence[Self], timeout: float | None) -> list[Self]:
        import ray

        answers = [worker._answer for worker in workers]
        ray.wait(answers, timeout=timeout)
        done, _ = ray.wait(answers, num_returns=len(answers), timeout=0)
        return [worker for worker in workers if worker._answer in done]

    def give(self, job: Any) -> None:
        self._answer = self._actor.attempt.remote(self._work, job)

    def receive(self) -> Any:
        import ray
        from ray.exceptions import RayError

        try:
            return ray.get(self._answer)[0]
        except RayError as error:
            return Lost(f"The Ray worker died: {str(error).strip().splitlines()[-1].partition('. ')[0].rstrip('.')}.")

    def stop(self) -> None:
        import ray

        ray.kill(self._actor)


class _Remote:
    """The part of an `Actor` that lives on the cluster."""

    def __init__(self, folder: Path) -> None:
        with suppress(OSError):
            os.chdir(folder)

    def attempt(self, function: Callable[..., Any], *job: Any) -> list[Any]:
        """In a list, since Ray would raise an exception that was returned bare."""
        return [attempt(function, *job)]


def _reachable_host(address: str) -> str:
    """Ray itself would go on trying an address that does not answer for many minutes."""
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host = port = None
    if not host or not port:
        raise BadInput(f"--ray {address}: expected HOST:PORT, ray://HOST:PORT, {AUTO} or {LOCAL}.")
    try:
        socket.create_connection((host, port), timeout=10).close()
    except OSError as error:
        raise Unreachable(f"No Ray cluster answers at {address}: {error.strerror or error}.") from None
    return host
