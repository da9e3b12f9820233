import json
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

from sayso.cli.main import main
from sayso.evals.running import cache, runner
from sayso.evals.running.cache import EpisodeCache
from sayso.evals.summary import summarise, wilson
from sayso.evals.task_files import load_tasks
from sayso.runtime.settings import Settings
from sayso.runtime.store import read_episodes

TASKS = """
scenes:
  small: {objects: [{kind: block, color: red}, {kind: bowl, color: blue}]}
tasks:
  - name: right
    group: bowls
    scene: small
    instruction: <script>alert(1)</script>
    fewest: 1
    reference: put("red block", inside("blue bowl"))
    expect: inside("red block", "blue bowl")
  - name: wrong
    group: bowls
    scene: small
    instruction: put the red block in the blue bowl
    reference: move_gripper("blue bowl")
    expect: inside("red block", "blue bowl")
  - name: "[bold]talk"
    scene: small
    turns:
      - {instruction: how many, reference: 'answer(count("block"))', expect: 'mentions("1", "one")'}
      - {instruction: sing, reference: decline()}
    expect: status == "refused" and nothing_moved()
  - {name: unjudged, scene: small, instruction: sing, reference: decline()}
"""


def command(tasks, out, *more):
    options = ["--model", "reference", "--perception", "oracle", "--without", "affordances", "--no-cache"]
    return ["eval", str(tasks), "--out", str(out), *options, *more]


def timeless(folder):
    return [
        record
        | {"turns": [turn | {"seconds": 0, "stages": 0, "calls": len(turn["calls"])} for turn in record["turns"]]}
        for record in read_episodes(folder)
    ]


@pytest.fixture(scope="module")
def tasks(tmp_path_factory):
    path = tmp_path_factory.mktemp("tasks") / "tasks.yaml"
    path.write_text(TASKS)
    return path


@pytest.fixture(scope="module")
def finished(tasks):
    assert main(command(tasks, tasks.parent / "out")) == 0
    return tasks.parent / "out"


def test_records_and_summary(finished):
    records = list(read_episodes(finished))
    assert [(r["success"], r["false_done"]) for r in records] == [(True, 0), (False, 1), (True, 0), (None, 0)]
    right, turn = records[0], records[0]["turns"][0]
    assert (right["format"], right["task"], right["seed"], right["config"]["perception"]) == (1, "right", 0, "oracle")
    assert {"position", "size", "yaw", "held", "quaternion"} <= right["before"]["red block"].keys()
    assert turn["after"]["red block"]["position"] != right["before"]["red block"]["position"]
    assert {"call", "language", "affordance", "outcome"} <= turn["steps"][0].keys()
    summary = json.loads((finished / "summary.json").read_text())
    assert [summary[key] for key in ("episodes", "judged", "successes", "false_done", "errors")] == [4, 3, 2, 1, 0]
    assert summary["groups"]["bowls"]["success_rate"] == 0.5
    assert (summary["steps_over_fewest"], summary["mean_looking_steps"], summary["cached"]) == (2, 0, 0)
    assert sum(summary["failures"].values()) == 1
    assert summary["stages"]["interpret"]["calls"] == 1.25 and summary["stages"]["act"]["seconds"] > 0
    assert {"pybullet", "python"} <= right["config"]["versions"].keys() and right["config"]["templates"]


def test_errors_are_counted_apart(finished):
    right = next(read_episodes(finished))
    summary = summarise([right, right | {"success": None, "error": "outage"}], {})
    assert (summary["success_rate"], summary["errors"]) == (1, 1)


def test_wilson_matches_published_values():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe, 1998
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_the_report_is_labelled_escaped_and_rebuilt(finished):
    page = (finished / "report.html").read_text()
    assert "<script>alert" not in page and "&lt;script&gt;alert(1)" in page
    assert "Oracle perception" in page and "no language model" in page and "Not met" in page
    (finished / "report.html").unlink()
    assert main(["report", str(finished)]) == 0
    assert (finished / "report.html").read_text() == page


def test_killed_and_resumed_with_more_workers_gives_the_same_results(tasks, finished, tmp_path):
    journal = tmp_path / "episodes.jsonl"
    with subprocess.Popen([sys.executable, "-m", "sayso.cli", *command(tasks, tmp_path)]) as process:
        while process.poll() is None and not (journal.exists() and b"\n" in journal.read_bytes()):
            time.sleep(0.01)
        process.kill()
    first = journal.read_bytes().splitlines()[0]
    journal.write_bytes(journal.read_bytes() + b'{"format": 1, "ta')
    assert main(command(tasks, tmp_path, "--workers", "2")) == 0
    assert journal.read_bytes().splitlines()[0] == first
    assert timeless(tmp_path) == timeless(finished)


def test_fail_under(tasks, finished, capsys):
    assert main(command(tasks, finished, "--fail-under", "0.6")) == 0
    assert main(command(tasks, finished, "--fail-under", "0.7")) == 1
    assert "[bold]talk" in capsys.readouterr().out


def test_a_different_configuration_is_refused(tasks, finished, tmp_path, capsys):
    before = (finished / "episodes.jsonl").read_bytes()
    assert main(command(tasks, finished, "--seed", "1")) == 2
    assert "seed was 0, now 1" in capsys.readouterr().err
    edited = shutil.copy(tasks, tmp_path / "tasks.yaml")
    edited.write_text(TASKS.replace("how many", "count"))
    assert main(command(edited, finished)) == 2
    assert "the tasks have changed" in capsys.readouterr().err
    assert (finished / "episodes.jsonl").read_bytes() == before


def test_a_foreign_folder_is_left_alone(tasks, tmp_path):
    (tmp_path / "config.json").write_text("{}")
    assert main(command(tasks, tmp_path)) == 2
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("config.json", "{}")]


def test_a_repeat_comes_from_the_cache_with_no_worker(tasks, finished, tmp_path, monkeypatch):
    options = ["--task", "talk", "--cache", str(tmp_path / "cache")]
    assert main(command(tasks, tmp_path / "first", *options)) == 0
    monkeypatch.setattr(runner, "run_jobs", None)
    assert main(command(tasks, tmp_path / "again", *options)) == 0
    (first,), (again,) = read_episodes(tmp_path / "first"), read_episodes(tmp_path / "again")
    assert again == first | {"cached": True}
    assert json.loads((tmp_path / "again" / "summary.json").read_text())["cached"] == 1


def test_the_cache_misses_when_anything_has_changed(tasks, tmp_path, monkeypatch):
    task, source = load_tasks(tasks, ["right"]).tasks["right"](0), tmp_path / "source.py"
    source.write_text("first")
    monkeypatch.setattr(cache, "package_files", lambda: [source])
    settings, record = Settings(cache=tmp_path / "cache"), {"error": None}
    begun = EpisodeCache(settings)
    begun.put(task, 0, record, {"a.jpg": b"picture"})
    begun.put(task, 1, {"error": "outage"}, {})
    assert EpisodeCache(settings).get(task, 0) == (record | {"cached": True}, {"a.jpg": b"picture"})
    assert not begun.get(task, 1) and not begun.get(replace(task, expect=("held()",)), 0)
    assert not EpisodeCache(replace(settings, max_steps=3)).get(task, 0)
    source.write_text("second")
    assert not EpisodeCache(settings).get(task, 0)
    begun.put(task, 2, record, {})
    source.write_text("first")
    assert EpisodeCache(settings).get(task, 0) and not EpisodeCache(settings).get(task, 2)


def test_episodes_with_inputs_that_cannot_be_hashed_are_not_cached(tasks, tmp_path):
    task = load_tasks(tasks, ["right"]).tasks["right"](0)
    (tmp_path / "plugin.py").touch()
    for change in ({"model": "openai:m"}, {"vlm": "hf:m"}, {"plugins": (str(tmp_path / "plugin.py"),)}):
        EpisodeCache(Settings(cache=tmp_path / "cache", **change)).put(task, 0, {"error": None}, {})
    assert not (tmp_path / "cache").exists()


def test_two_nodes_give_the_same_results(tasks, finished, tmp_path):
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rn", "ip", "link"], capture_output=True).returncode:
        pytest.skip("Ray is only tried in a network namespace, and none can be made here")
    script = Path(__file__).parent.parent / "benchmarks" / "two_nodes.py"
    ran = subprocess.run([sys.executable, script, *command(tasks, tmp_path)], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert "Workers ran on 2 nodes" in ran.stdout
    assert timeless(tmp_path) == timeless(finished)


def test_a_ray_address_that_is_none_is_refused(tasks, tmp_path, capsys):
    assert main(command(tasks, tmp_path, "--task", "right", "--ray", "no-port")) == 2
    assert "HOST:PORT" in capsys.readouterr().err
