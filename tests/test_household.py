import copy
import re

import numpy as np
import pytest
import trimesh
from shapes import box

from sayso.errors import BadInput
from sayso.evals.episode import verdict
from sayso.evals.household.labels import Label, named_by_file
from sayso.evals.household.specimens import alone
from sayso.evals.judging.world import World
from sayso.evals.suites.catalogue import load_suite
from sayso.planning.vocabulary import WORK_AREA
from sayso.sim.scene import Scene
from sayso.sim.simulation import Simulation

OBJECTS = {
    "tea_box": box(0.06, 0.05, 0.04),
    "pill_box": box(0.04, 0.03, 0.02),
    "Eraser2": box(0.05, 0.02, 0.015),
    "ruler": box(0.15, 0.025, 0.012),
    "glue_stick": trimesh.creation.cylinder(0.015, 0.06),
    "book": box(0.13, 0.1, 0.025),
    "cone": trimesh.creation.cone(0.03, 0.03),
}
LABELS = """objects:
  - {file: tea_box.stl, names: tea box, also: [eraser]}
  - {file: Eraser2.stl, names: [eraser], categories: [stationery]}
  - {file: ruler.stl, names: [ruler], categories: [stationery]}
  - {file: glue_stick.stl, names: [glue], categories: [stationery]}
  - {file: pill_box.stl, names: [pill box]}
  - {file: book.stl, names: [book], also: [stationery]}
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("objects")
    for name, mesh in OBJECTS.items():
        mesh.export(folder / f"{name}.stl")
    (folder / "broken.obj").write_text("")
    (folder / "labels.yaml").write_text(LABELS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield folder


@pytest.fixture(scope="module")
def suite(folder):
    return load_suite("household", objects=folder, labels=folder / "labels.yaml")


def truth(scene):
    with Simulation(scene) as simulation:
        return simulation.truth()


def passes(task, before, after, status, reply=""):
    worlds = [World.of(each, (0, 0, 0)) for each in (before, after)]
    return not verdict(worlds, status, reply, task.turns[0].expect, ())["unmet"]


def test_with_no_labels_names_come_from_the_files(folder):
    labels = {label.names[0]: label.categories for label in named_by_file(folder)}
    assert labels["tea box"] == labels["pill box"] == ("boxes",) and labels["eraser"] == ()
    assert "broken.obj has no triangles. It is left out." in load_suite("household", objects=folder).notes[0]


def test_what_can_be_gripped_follows_from_the_shape(folder):
    lying = {name: alone(Label(file=folder / f"{name}.stl", names=name)) for name in OBJECTS}
    assert {name for name, each in lying.items() if not each.can_be_gripped()} == {"book", "cone"}
    wall = np.mgrid[-0.1:0.1:0.004, 0.02:0.021, 0:0.2:0.004].reshape(3, -1).T
    assert not lying["pill_box"].can_be_gripped(wall, wall * (1, -1, 1))


def test_each_table_is_the_same_each_time_and_at_rest_in_the_work_area(suite):
    assert len(suite.tasks) == 6 and suite.episodes == 34
    for name, make in suite.tasks.items():
        task = make(1)
        assert task == make(1) and task.group == name and task.turns[0].reference
        assert 3 <= sum(bool(item.mesh) for item in task.scene.objects) <= 8
        for state in truth(task.scene).values():
            corners = np.add(state["position"][:2], np.outer([-0.5, 0.5], state["size"][:2]))
            assert np.all(np.abs(corners - np.mean(WORK_AREA, axis=1)) < np.ptp(WORK_AREA, axis=1) / 2 + 0.005)


def test_nothing_that_could_fairly_be_meant_is_a_distractor_and_only_what_can_be_gripped_is_asked_for(suite):
    fair = {"eraser": "tea box", "stationery": "book"}
    for name in ("by-name", "by-category", "absent", "everything"):
        for task in map(suite.tasks[name], range(12)):
            word = re.findall('"(.*?)"', task.turns[0].reference)[0]
            there = {item.kind for item in task.scene.objects}
            assert fair.get(word) not in there
            assert word not in there if name == "absent" else word != "book"
            assert name != "everything" or "book" not in there


def test_the_named_thing_touches_another_or_lies_on_or_under_it(suite):
    for seed, height in enumerate([0, 1, 0, -1]):
        task = suite.tasks["touching"](seed)
        states, name = truth(task.scene), re.findall('"(.*?)"', task.turns[0].reference)[0]
        (other,) = set(states[name]["touching"]) - {"table"}
        assert ("table" in states[other]["touching"]) - ("table" in states[name]["touching"]) == height


def test_only_the_right_thing_in_the_destination_passes(suite):
    task = suite.tasks["by-name"](0)
    name = re.findall('"(.*?)"', task.turns[0].reference)[0]
    (vessel,) = (item.name for item in task.scene.objects if not item.mesh)
    other = next(item.name for item in task.scene.objects if item.name not in (name, vessel))

    def having_put(*names):
        moved = {"at": None, "inside": vessel}
        return truth(Scene(objects=[i.model_copy(update=moved) if i.name in names else i for i in task.scene.objects]))

    before, right = having_put(), having_put(name)
    assert passes(task, before, right, "done") and not passes(task, before, right, "failed")
    assert not any(
        passes(task, before, after, "done") for after in (before, having_put(other), having_put(name, other))
    )
    knocked = copy.deepcopy(right)
    knocked[other]["position"][0] += 0.06
    assert not passes(task, before, knocked, "done")


def test_an_answer_must_be_right_and_nothing_else(suite):
    task = next(t for t in map(suite.tasks["counting"], range(30)) if t.turns[0].reference.endswith('("thing")))'))
    states = truth(task.scene)
    count = len(states)
    assert passes(task, states, states, "answered", f"I see {count} things.")
    for reply in (f"I see {count + 1} things.", f"{count} or {count - 1}.", f"I see 1{count} things."):
        assert not passes(task, states, states, "answered", reply)
    task = suite.tasks["absent"](0)
    states = truth(task.scene)
    assert passes(task, states, states, "refused", "I do not see that.")
    assert not passes(task, states, states, "refused", "I cannot grip it.")
    assert not passes(task, states, states, "done", "I do not see that.")


def test_a_mistake_is_named(folder, tmp_path):
    with pytest.raises(BadInput, match="no such folder"):
        load_suite("household", objects=tmp_path / "nowhere")
    with pytest.raises(BadInput, match="holds no URDF or mesh"):
        load_suite("household", objects=tmp_path)
    with pytest.raises(BadInput, match="only for the suite household"):
        load_suite("basics", objects=folder)
    (tmp_path / "objects.yaml").write_text("objects: [{file: gone.obj, names: [pen]}]")
    with pytest.raises(BadInput, match="no file .*gone.obj"):
        load_suite("household", objects=tmp_path)
