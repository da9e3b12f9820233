from dataclasses import replace
from pathlib import Path

import pytest

from sayso.errors import BadInput
from sayso.evals.episode import run_episode
from sayso.evals.running.runner import Evaluation
from sayso.evals.task_files import load_tasks
from sayso.runtime.settings import Settings

EXAMPLE = Path(__file__).parent.parent / "examples" / "tasks.yaml"
SOLVER = Settings(model="reference", perception="oracle", without=("affordances",))


@pytest.fixture(scope="module")
def example():
    return load_tasks(EXAMPLE).tasks


def test_the_example_is_solved(example):
    assert [run_episode(make(1), 1, SOLVER, {})["success"] for make in example.values()] == [True] * 3


def test_variables_and_clutter_follow_the_seed(example):
    tasks = [example["one-of-two"](seed) for seed in range(40)]
    assert tasks == [example["one-of-two"](seed) for seed in range(40)]
    assert {len(task.scene.objects) for task in tasks} == {3, 4, 5, 6}
    assert len({task.turns[0].instruction for task in tasks}) == 4
    for task in tasks:
        wanted, other, _, *bystanders = task.scene.objects
        assert wanted.color != other.color and f"{wanted.color} block" in task.turns[0].instruction
        assert not {item.kind for item in bystanders} & {"block", "bowl"}


def test_a_task_adds_its_own_disturbances(example):
    places = {example["moving-plate"](seed).scene.events[0].to for seed in range(10)}
    assert len(places) == 10 and all(x == 0.18 and abs(y) <= 0.15 for x, y in places)
    assert not example["small-talk"](0).scene.events


def test_one_mistake_hides_no_other(tmp_path):
    (tmp_path / "tasks.yaml").write_text("""scene: blocks
tasks:
  - {name: a, instruction: go, expects: x, fewest: many, expect: 'held("cup")', reference: "put("}
  - {name: b, instruction: go, scene: nowhere, expect: helt()}
  - {name: c, instruction: go $colour, vary: {color: [red]}, events: [{after_step: 1, move: cup, to: [0, 0]}]}
  - {name: d, instruction: go, vary: {x: {from: 2}}}
  - {name: e, instruction: go, vary: {c: [red, green, mauve]}, scene: {objects: [{kind: ball, color: $c}]}}
  - {instruction: go}
""")
    with pytest.raises(BadInput) as raised:
        load_tasks(tmp_path / "tasks.yaml")
    wanted = [
        ("tasks.yaml: unknown key 'scene'",),
        ("(a)", "'expects'", "[line 3]"),
        ("(a): fewest",),
        ("(a): reference",),
        ("(a): expect", "'cup'"),
        ("(b): scene", "[line 4]"),
        ("(b): expect", "'held'"),
        ("(c): instruction", "Did you mean 'color'"),
        ("(c): events[0].move", "'cup'"),
        ("(d): vary.x", "range"),
        ("(e)", "scene: objects[0].color", "'mauve'"),
        ("tasks[5]: name",),
    ]
    for line, parts in zip(str(raised.value).splitlines(), wanted, strict=True):
        assert all(part in line for part in parts), line


def test_a_rare_bad_draw_is_found_before_the_first_episode(tmp_path):
    scene = "{objects: [{kind: ball, color: red, at: [$x, 0]}]}"
    (tmp_path / "a.yaml").write_text(
        f"tasks: [{{name: a, instruction: go, vary: {{x: {{from: 0, to: .455}}}}, scene: {scene}}}]"
    )
    suite = load_tasks(tmp_path / "a.yaml")
    with pytest.raises(BadInput, match=r"with seed \d+: scene.*off the table"):
        Evaluation.plan(suite, Settings(), episodes=1000)


def test_an_edited_reference_is_not_answered_from_the_cache(example, tmp_path):
    task, settings = example["small-talk"](0), replace(SOLVER, cache=tmp_path)
    for program in ('answer(count("can"))', "decline()"):
        edited = replace(task, turns=(task.turns[0].model_copy(update={"reference": program}),))
        assert run_episode(edited, 0, settings, {})["turns"][0]["program"] == program
