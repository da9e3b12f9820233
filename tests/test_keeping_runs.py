"""What is on disk when commands share a folder, are killed, or meet an outage."""

import json
import signal
import subprocess
import sys

import pytest
from standin import Http, StandIn

from sayso.cli.main import main
from sayso.errors import BadInput
from sayso.evals.running import runner
from sayso.runtime.front_end import FrontEnd
from sayso.runtime.live import Live, LiveOptions
from sayso.runtime.settings import Settings
from sayso.runtime.store import read_episodes

COUNT = 'answer(count("block"))'
TALK = ["--scene", "scene.yaml", "--no-clip", "--out", "out"]
TASKS = "tasks: [{name: a, scene: {objects: []}, instruction: count, expect: nothing_moved()}]"


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scene.yaml").write_text("objects: []")
    with StandIn() as server:
        server.write = lambda request: COUNT
        yield server


def hosted(server):
    return ["--model", "openai:m", "--base-url", server.url, "--perception", "oracle", "--without", "affordances"]


def instructions(folder):
    return [turn["instruction"] for turn in json.loads((folder / "record.json").read_text())["turns"]]


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGHUP])
def test_a_chat_has_its_folder_to_itself_and_its_turns_outlast_it(server, tmp_path, capsys, ending):
    command = [sys.executable, "-u", "-m", "sayso.cli", "chat", *TALK, *hosted(server)]
    heeded = {"preexec_fn": lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)}  # even under nohup
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, **heeded) as chat:
        try:
            assert any("On the table" in line for line in chat.stdout)
            assert main(["run", "mine", *TALK, *hosted(server)]) == 2
            assert "another command is running there" in capsys.readouterr().err
            for instruction in ("one", "two"):
                print(instruction, file=chat.stdin, flush=True)
                assert any("answered" in line for line in chat.stdout)
        finally:
            chat.send_signal(ending)
        chat.wait(60)
    assert instructions(tmp_path / "out") == ["one", "two"]
    assert (tmp_path / "out" / "report.html").exists() == (ending != signal.SIGKILL)


def test_the_page_and_mcp_reserve_their_folder_and_leave_none_unused(server, tmp_path):
    opening = Settings(), LiveOptions(out=tmp_path / "out"), FrontEnd()
    live = Live(*opening)
    with pytest.raises(BadInput, match="another command"):
        Live(*opening)
    live.close()
    assert not (tmp_path / "out").exists()


def test_errors_count_against_fail_under_and_may_be_retried_with_longer_time_outs(server, tmp_path, monkeypatch):
    monkeypatch.setattr("sayso.evals.running.workers._cores", lambda: 1)  # so that no worker gets a head start
    monkeypatch.setattr(runner, "run_jobs", lambda jobs, prepare, work, *_: ((job, work(job)) for job in jobs))
    monkeypatch.setenv("SAYSO_MAX_OUTPUT_TOKENS", "77")
    monkeypatch.setenv("SAYSO_TIMEOUT", "50")
    (tmp_path / "tasks.yaml").write_text(TASKS)
    server.script = [COUNT, Http(401)]
    words = ["eval", "tasks.yaml", "--episodes=2", "--no-cache", "--out=out", "--fail-under=0.95", *hosted(server)]
    assert main(words) == 1
    monkeypatch.setenv("SAYSO_TIMEOUT", "60")
    assert main([*words, "--retry-errors", "--timeout", "99"]) == 0
    configs = [record["config"] for record in read_episodes(tmp_path / "out")]
    assert [each["timeouts"] for each in configs] == [{"request": 50, "episode": 900}, {"request": 60, "episode": 99}]
    assert configs[0]["max_output_tokens"] == {"openai:m": 77}
