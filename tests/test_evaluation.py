import json
import shutil
import subprocess
import sys
import time

import pytest

from sayso.cli.main import main
from sayso.evals.store import read_episodes
from sayso.evals.summary import summarise, wilson

TASKS = """
scenes:
  small: {objects: [{kind: block, color: red}, {kind: bowl, color: blue}]}
tasks:
  - name: right
    group: bowls
    scene: small
    instruction: <script>alert(1)</script>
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
    options = ["--model", "reference", "--perception", "oracle", "--without", "affordances"]
    return ["eval", str(tasks), "--out", str(out), *options, *more]


def timeless(folder):
    return [
        record | {"turns": [turn | {"seconds": 0, "calls": len(turn["calls"])} for turn in record["turns"]]}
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


def test_errors_are_counted_apart(finished):
    right = next(read_episodes(finished))
    summary = summarise([right, right | {"success": None, "error": "outage"}], {})
    assert (summary["success_rate"], summary["errors"]) == (1, 1)


def test_wilson_matches_published_values():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe, 1998
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_the_report_is_labelled_escaped_and_rebuilt(finished):
    page = (finished / "report.html").read_text()
    assert "<script" not in page and "&lt;script&gt;alert(1)" in page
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
