import multiprocessing
import os
import sys
import time

import pytest

from sayso.errors import Unreachable
from sayso.evals.running import workers as pool
from sayso.evals.running.workers import Lost, Process, run_jobs


def prepare():
    os.environ["PREPARED"] = os.environ.get("PREPARED", "") + "once"


def unavailable():
    raise Unreachable("no weights")


def work(job):
    if job == "crash":
        os._exit(7)
    if job == "hang":
        time.sleep(600)
    return os.environ["PREPARED"], 12 // job


@pytest.mark.parametrize("workers", [1, 2])
def test_a_crash_or_a_bug_costs_one_job(workers):
    results = dict(run_jobs([1, "crash", 2, 0, 3], prepare, work, workers, timeout=600))
    assert [results[job] for job in (1, 2, 3)] == [("once", 12), ("once", 6), ("once", 4)]
    assert "exit code 7" in results["crash"].reason
    assert "ZeroDivisionError" in results[0].reason


def test_a_hang_costs_one_job():
    results = dict(run_jobs(["hang", 4], prepare, work, 1, timeout=3))
    assert results == {"hang": Lost("The episode passed the limit of 3 s."), 4: ("once", 3)}


def test_models_that_cannot_load_stop_everything():
    with pytest.raises(Unreachable, match="no weights"):
        list(run_jobs([1, 2], unavailable, work, 1, timeout=600))


def has_imported(module):
    return module in sys.modules


def test_a_worker_with_a_head_start_is_used_or_else_ended(monkeypatch):
    monkeypatch.setattr(pool, "_cores", lambda: 2)
    before = multiprocessing.active_children()
    with Process.head_start(1, "colorsys"):
        assert dict(run_jobs(["colorsys"], prepare, has_imported, 1, timeout=600)) == {"colorsys": True}
    assert dict(run_jobs(["colorsys"], prepare, has_imported, 1, timeout=600)) == {"colorsys": False}

    with pytest.raises(KeyError), Process.head_start(1, "colorsys"):
        raise KeyError
    assert set(multiprocessing.active_children()) <= set(before)
