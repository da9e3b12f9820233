import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest
from scripted import ScriptedModel
from standin import StandIn

from sayso.cli.main import main
from sayso.cli.resuming import resumable_folder, saved_settings
from sayso.errors import BadInput
from sayso.evals import replay
from sayso.evals.compare import compare, mcnemar
from sayso.evals.divergence import NOTHING, Divergence, divergence
from sayso.evals.episode import Episode
from sayso.evals.tasks import Task, Turn
from sayso.prompts import templates
from sayso.runtime.settings import Settings
from sayso.sim.scene import Scene
from sayso.sim.simulation import Simulation

RELEASED = Path(__file__).with_name("released")
SCENE = Scene.model_validate({"objects": [{"kind": "block", "color": "red"}, {"kind": "bowl", "color": "blue"}]})
TURNS = (Turn(instruction="count"), Turn(instruction="put it in", expect=('inside("red block", "blue bowl")',)))
COUNT, PUT, PICK = 'answer(count("block"))', 'put("red block", inside("blue bowl"))', 'pick("red block")'


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Its model is a hosted one that does not exist, so a replay that loaded it would fail."""
    folder, task = tmp_path_factory.mktemp("run"), Task("a", SCENE, TURNS)
    chosen = Settings(model="hf:./nowhere", perception="oracle", without=("affordances",))
    with Simulation(SCENE, 3) as simulation:
        episode = Episode(simulation, chosen, model=ScriptedModel(COUNT, PUT, tuned=True))
        assert episode.play_task(task, {})["success"]
        episode.turns[1]["pddl"] = {"domain": "(define (domain a))", "problem": "(define (problem b))"}
        episode.save(folder, episode.record(chosen.config(), task))
    return folder


def replayed(run, out, *more):
    status = main(["replay", str(run), "--no-clip", "--out", str(out), *map(str, more)])
    return status, json.loads((out / "record.json").read_text()) if out.exists() else None


def test_a_run_saves_its_planning_problem(run):
    assert (run / "turn-2-problem.pddl").read_text() == "(define (problem b))"


def test_a_replay_needs_no_model_and_ends_the_same(run, tmp_path, capsys):
    status, record = replayed(run, tmp_path / "out")
    assert status == 0 and "The same as the record" in capsys.readouterr().out
    assert record["turns"][1]["after"] == json.loads((run / "record.json").read_text())["turns"][1]["after"]


@pytest.fixture
def prompts(tmp_path):
    (tmp_path / "prompts" / "tuned").mkdir(parents=True)
    (tmp_path / "prompts/tuned/weigh.md").write_text(
        "Be careful.\n" + (templates.FOLDER / "tuned/weigh.md").read_text()
    )
    return tmp_path / "prompts"


def test_the_first_prompt_that_differs_is_named(run, prompts, tmp_path, capsys):
    assert replayed(run, tmp_path / "out", "--prompts", prompts) == (1, None)
    shown = capsys.readouterr().out
    assert "differs is tuned/weigh, in turn 2, before step 1" in shown and "+Be careful." in shown


def test_live_from_a_step_with_another_prompt_and_model(run, prompts, tmp_path, monkeypatch):
    monkeypatch.setattr(replay, "load_model", lambda spec, url: ScriptedModel(PICK))
    live = "--model", "hf:./nowhere", "--turn", 2
    status, record = replayed(run, tmp_path / "late", "--prompts", prompts, *live, "--from-step", 2)
    calls = [(call["name"], call["model"]) for call in record["turns"][1]["calls"]]
    assert status == 0 and record["success"]
    assert calls == [("tuned/interpret", "hf:./nowhere"), ("tuned/weigh", "hf:./nowhere"), ("weigh", "scripted")]
    _, record = replayed(run, tmp_path / "early", *live)
    assert [turn["program"] for turn in record["turns"]] == [COUNT, PICK]
    (flipped,) = compare(run, tmp_path / "early")["flipped"]
    assert flipped["divergence"] == {"where": "turn 2, the program", "first": PUT, "second": PICK}


def with_config(run, path, **changes):
    record = json.loads((run / "record.json").read_text())
    path.write_text(json.dumps(record | {"config": record["config"] | changes}))
    return path


def test_only_the_command_line_names_code_and_folders_to_write(run, prompts, tmp_path, capsys, registries):
    (plugin := tmp_path / "plugin.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    named = {"plugins": [str(plugin)], "prompts": str(prompts), "cache": str(tmp_path / "cache")}
    theirs = with_config(run, tmp_path / "theirs.json", **named)
    assert replayed(theirs, tmp_path / "out")[0] == 0
    assert not (tmp_path / "ran").exists() and not (tmp_path / "cache").exists()
    assert "only the record names it: --plugin" in capsys.readouterr().out
    assert replayed(theirs, tmp_path / "again", "--plugin", plugin)[0] == 0 and (tmp_path / "ran").exists()


@pytest.mark.parametrize("given", [["--from-step", 0], ["--model", "openai:m"]])
def test_going_live_asks_no_server_that_only_the_record_names(run, tmp_path, capsys, given):
    with StandIn() as server:
        theirs = with_config(run, tmp_path / "theirs.json", model="openai:m", base_url=server.url)
        assert replayed(theirs, tmp_path / "out", *given) == (2, None)
    assert not server.requests and f"--base-url {server.url}" in capsys.readouterr().err


def test_a_journal_does_not_name_code_either(tmp_path):
    chosen = Settings(plugins=("theirs",), max_steps=7)
    folder = resumable_folder(tmp_path / "run", chosen)
    with pytest.raises(BadInput, match="sayso run --resume .* --plugin theirs"):
        saved_settings(folder, Settings())
    assert saved_settings(folder, Settings(plugins=("theirs",))) == chosen


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["replay", RELEASED], "--task 'count' --seed 0"),
        (["replay", RELEASED, "--task", "pot"], "Did you mean 'put'"),
        (["replay", RELEASED, "--task", "put", "--from-step", "9"], "only 1"),
        (["replay", RELEASED, "--task", "put", "--out", RELEASED], "already in use"),
        (["compare", RELEASED, RELEASED / "config.json"], "not the record"),
        (["compare", RELEASED, "nowhere"], "holds no"),
        (["compare", RELEASED, RELEASED, "--out", RELEASED], "already in use"),
    ],
)
def test_bad_input(words, message, capsys):
    assert main(list(map(str, words))) == 2
    assert message in capsys.readouterr().err


def test_released_records_still_open(run, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    old = shutil.copytree(RELEASED, tmp_path / "old")
    assert main(["report", str(old)]) == 0 and "unattributed" in (old / "report.html").read_text()
    assert main(["compare", str(old), str(old)]) == 0 and "Of 2 pairs" in capsys.readouterr().out
    status, record = replayed(old, tmp_path / "out", "--task", "count")
    assert status == 0 and record["success"]
    assert main(["compare", str(old), str(tmp_path / "out")]) == 0 and "1 only in A" in capsys.readouterr().out
    assert main(["compare", str(old), str(run)]) == 2


def test_compare_pairs_by_task_and_seed(run, tmp_path, capsys):
    good = json.loads((run / "record.json").read_text())
    slipped = [good["turns"][1]["steps"][0] | {"outcome": "[red]slipped"}]
    bad = good | {"success": False, "turns": [good["turns"][0], good["turns"][1] | {"steps": slipped}]}
    error = good | {"success": None, "error": "outage"}
    sides = {"a": [bad] * 7 + [good, good, error, good], "b": [good] * 7 + [good, good, good]}
    for name, records in sides.items():
        lines = [record | {"seed": seed, "config": {"model": name}} for seed, record in enumerate(records)]
        (tmp_path / f"{name}.jsonl").write_text(
            "".join(f"{json.dumps(line)}\n" for line in lines[:: 1 if name == "a" else -1])
        )
    found = compare(tmp_path / "a.jsonl", tmp_path / "b.jsonl")
    assert [found[key] for key in ("pairs", "fixed", "broken", "p")] == [9, 7, 0, 2 / 128]
    assert found["left_out"] == {"only_in_a": 1, "only_in_b": 0, "errors": 1, "not_judged": 0}
    assert main(["compare", *(str(tmp_path / f"{name}.jsonl") for name in "ab"), "--out", str(tmp_path / "out")]) == 0
    shown = capsys.readouterr().out
    assert all(part in shown for part in ("model was a, now b", "B is better", "outcome of step 1", "[red]slipped"))


def test_a_further_turn_or_an_event_is_a_difference(run):
    record = json.loads((run / "record.json").read_text())
    assert divergence(record | {"turns": record["turns"][:1]}, record) == Divergence("turn 2", NOTHING, "put it in")
    disturbed = record | {"scene": record["scene"] | {"events": [{"after_step": 1, "slip": True}]}}
    assert divergence(record, disturbed) == Divergence("the scene", NOTHING, "after_step 1, slip True")


def test_with_nowhere_to_write_a_page_compare_still_prints(run, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("runs").touch()
    assert main(["compare", str(run), str(run), "--json"]) == 0
    printed = capsys.readouterr()
    found = json.loads(printed.out)
    assert (found["page"], found["runs"]["change"]) == (None, "same") and "No page was written" in printed.err


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, 1500), st.integers(1, 1500))
def test_the_test_is_the_exact_binomial_one(broken, fixed):
    assert mcnemar(broken, fixed) == pytest.approx(binomtest(broken, broken + fixed).pvalue)
    assert mcnemar(0, 0) == 1
