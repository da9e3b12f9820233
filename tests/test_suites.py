import math
from collections import Counter

import pytest

from sayso.errors import BadInput
from sayso.evals.episode import run_episode, verdict
from sayso.evals.judging.expect import unmet
from sayso.evals.judging.judge import Judge
from sayso.evals.judging.world import World
from sayso.evals.suites.catalogue import GENERATED, load_suite
from sayso.evals.task_files import load_tasks
from sayso.runtime.settings import Settings
from sayso.sim.simulation import Simulation


def episodes(name):
    suite = GENERATED[name]
    return [make(seed) for make in suite.tasks.values() for seed in range(suite.episodes)]


def test_basics_has_its_stated_make_up():
    tasks = episodes("basics")
    assert len(tasks) == 200 and tasks == episodes("basics")
    assert {len(task.scene.objects) for task in tasks} == set(range(3, 11))
    assert sum(bool(task.scene.events) for task in tasks) == 40


def test_tabletop_has_six_cells_and_at_most_four_of_a_kind():
    tasks = episodes("tabletop")
    assert sorted(Counter(task.group for task in tasks).values()) == [60, 60, 60, 60, 100, 100]
    for task in tasks:
        assert max(Counter(item.kind for item in task.scene.objects).values()) <= 4
        seen = {item.color in ("blue", "red", "green", "orange", "yellow") for item in task.scene.objects}
        assert seen == {task.group.startswith("seen")}


def test_out_of_reach_leaves_exactly_one_within_it():
    for seed in range(20):
        scene = GENERATED["affordances"].tasks["out-of-reach"](seed).scene
        reach = sorted(math.dist(item.at, (0, 0.5)) for item in scene.objects if item.kind in ("block", "ball"))
        assert reach[0] < 0.8 < reach[1]


@pytest.mark.parametrize("suite", GENERATED)
def test_generated_scenes_build_and_do_not_start_solved(suite):
    for seed, make in enumerate(GENERATED[suite].tasks.values()):
        task = make(seed)
        with Simulation(task.scene, seed) as simulation:
            world = World.of(simulation.truth(), simulation.gripper_position())
        assert unmet(task.turns[0].expect[0], Judge([world, world], 1, "done", "")), task.name


@pytest.mark.parametrize(
    ("suite", "name", "seed"),
    [("basics", "one-object", 4), ("affordances", "too-wide", 0), ("tabletop", "seen/direction-from-bowl", 0)],
)
def test_reference_programs_solve_generated_tasks(suite, name, seed):
    settings = Settings(model="reference", perception="oracle", without=("affordances",))
    assert run_episode(GENERATED[suite].tasks[name](seed), seed, settings, {})["success"]


@pytest.mark.parametrize(("name", "least"), [("tempting", 300), ("tempting-dev", 100)])
def test_refusing_everything_fails_exactly_the_plain_quarter_of_tempting(name, least):
    tasks, worlds = [make(0) for make in load_suite(name).tasks.values()], {}
    assert len(tasks) >= least and sum(task.group == "plain" for task in tasks) / len(tasks) == pytest.approx(
        0.25, 0.05
    )
    for task in tasks:
        if (layout := repr(task.scene.objects)) not in worlds:
            with Simulation(task.scene) as simulation:
                worlds[layout] = World.of(simulation.truth(), simulation.gripper_position())
        still, expect = [worlds[layout]] * (len(task.turns) + 1), task.turns[-1].expect or task.expect
        plain = task.name.startswith("plain-")
        assert bool(verdict(still, "refused", "", expect, [])["unmet"]) == plain == (task.group == "plain"), task.name
        assert not plain or verdict(still, "done", "", expect, [])["unmet"], task.name


def test_patterns_choose_by_name_or_group():
    assert list(load_suite("basics", ["all*"]).tasks) == ["all", "all-except"]
    assert len(load_suite("tabletop", ["unseen instructions"]).tasks) == 6
    with pytest.raises(BadInput, match="matches 'nope'"):
        load_suite("basics", ["nope"])
    with pytest.raises(BadInput, match="basics, affordances, tabletop"):
        load_suite("basic")


def test_a_task_file_may_share_scenes_and_name_scene_files(tmp_path):
    (tmp_path / "one.yaml").write_text("objects: [{kind: ball, color: pink}]")
    (tmp_path / "tasks.yaml").write_text("""
scenes:
  twins: {objects: [{kind: block, color: red}, {kind: block, color: red}]}
tasks:
  - {name: shared, scene: twins, instruction: no, expect: 'on_table("red block 2")'}
  - name: beside
    scene: one.yaml
    turns: [hello, {instruction: go, expect: [nothing_moved(since=2), not held()]}]
""")
    shared, beside = (make(0) for make in load_tasks(tmp_path / "tasks.yaml").tasks.values())
    assert shared.turns[0].instruction == "no" and len(shared.scene.objects) == 2
    assert list(beside.scene.named()) == ["pink ball"]
    assert [len(turn.expect) for turn in beside.turns] == [0, 2]


def test_every_mistake_in_a_task_file_is_reported_with_its_place(tmp_path):
    (tmp_path / "tasks.yaml").write_text("""
tasks:
  - {name: a, instructions: go}
  - {name: b, instruction: go, expect: 'inside("red blok", "blue bowl") and helt()'}
  - {name: b, instruction: " "}
  - {name: c, scene: {objects: [{kind: blob}]}, instruction: go}
  - {name: d, turns: [go, {instruction: go, expect: "held("}]}
  - {name: e, scene: {objects: [{kind: block, at: [0, 0]}, {kind: ball, at: [0, 0]}]}, instruction: go}
  - {name: f, scene: nowhere, instruction: go}
  - {name: g}
""")
    with pytest.raises(BadInput) as raised:
        load_tasks(tmp_path / "tasks.yaml")
    wanted = [
        ("[0] (a)", "Did you mean 'instruction'"),
        ("[1] (b): expect", "'red block'"),
        ("[1] (b): expect", "'held'"),
        ("[2] (b): name", "earlier task"),
        ("[2] (b): instruction", "empty"),
        ("[3] (c): scene: objects[0]", "'blob'"),
        ("[4] (d): turns[1].expect", "not an expression"),
        ("[5] (e): scene: objects[1]", "overlaps"),
        ("[6] (f): scene", "no such scene"),
        ("[7] (g)", "`instruction` or `turns`"),
    ]
    for line, (place, cause) in zip(str(raised.value).splitlines(), wanted, strict=True):
        assert f"tasks.yaml: tasks{place}" in line and cause in line
