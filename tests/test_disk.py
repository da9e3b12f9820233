"""A full disk is stood in for by a limit on the size of this process's files."""

import io
import os
import resource
import sys
from contextlib import contextmanager

import pytest
from scripted import ScriptedModel

from sayso.cli.main import main
from sayso.evals.running import runner
from sayso.runtime.store import read_episodes

TASKS = """tasks:
  - {name: a, scene: {objects: []}, instruction: sing, reference: decline(), expect: status == "refused"}
"""
QUICK = ["--perception", "oracle", "--without", "affordances", "--no-cache"]
EVAL = ["eval", "tasks.yaml", "--model", "reference", "--episodes", "4", *QUICK]
TALK = ["--model", "openai:scripted", "--scene", "scene.yaml", "--no-clip", *QUICK]
COMMANDS = {"run": ["run", "sing", *TALK], "chat": ["chat", *TALK], "eval": EVAL}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """With a scripted model, and with episodes run in this process so that the limit binds only what it saves."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # Python would keep a cut-off .pyc file
    (tmp_path / "tasks.yaml").write_text(TASKS)
    (tmp_path / "scene.yaml").write_text("objects: []")
    for module in ("agent.agent", "runtime.settings"):
        monkeypatch.setattr(f"sayso.{module}.load_model", lambda *_: ScriptedModel("decline()"))
    monkeypatch.setattr("sayso.evals.running.workers._cores", lambda: 1)  # so that no worker gets a head start
    monkeypatch.setattr(runner, "run_jobs", lambda jobs, prepare, work, *_: ((job, work(job)) for job in jobs))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"sing\n")))


@contextmanager
def room_for(size):
    soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("command", [*COMMANDS, "report"])
def test_a_full_disk_is_named_and_damages_no_earlier_run(command, tmp_path, capsys):
    assert main([*EVAL, "--out", "runs/earlier"]) == 0
    earlier = contents(tmp_path / "runs" / "earlier")
    with room_for(500):
        status = main(COMMANDS.get(command, ["report", "runs/earlier"]))
    assert status == 2 and "could not be written: File too large" in capsys.readouterr().err
    assert contents(tmp_path / "runs" / "earlier") == earlier
    assert not list(tmp_path.rglob("*.part"))


def test_an_evaluation_that_filled_the_disk_goes_on_when_there_is_room(tmp_path, capsys):
    assert main([*EVAL, "--out", "whole"]) == 0
    with room_for((tmp_path / "whole" / "episodes.jsonl").stat().st_size * 5 // 8):
        assert main([*EVAL, "--out", "cut"]) == 2
    assert "episodes.jsonl could not be written" in capsys.readouterr().err
    assert [record["seed"] for record in read_episodes(tmp_path / "cut")] == [0, 1]
    assert main([*EVAL, "--out", "cut"]) == 0
    assert "2 of 4 episodes to run" in capsys.readouterr().err
    assert [record["success"] for record in read_episodes(tmp_path / "cut")] == [True] * 4


@pytest.mark.parametrize("command", [*COMMANDS, "report"])
def test_a_read_only_folder_is_named_and_left_as_it_was(command, tmp_path, capsys):
    assert main([*EVAL, "--out", "runs/earlier"]) == 0
    earlier = contents(tmp_path / "runs")
    for folder in ("runs/earlier", "runs"):
        (tmp_path / folder).chmod(0o555)
    if os.access("runs", os.W_OK):
        pytest.skip("this user may write anywhere")
    assert main(COMMANDS.get(command, ["report", "runs/earlier"])) == 2
    assert "be written" in capsys.readouterr().err
    assert contents(tmp_path / "runs") == earlier
