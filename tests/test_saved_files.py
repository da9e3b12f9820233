import json
import shutil
import unicodedata

import pytest
import yaml

from sayso import files
from sayso.errors import BadInput
from sayso.evals.task_files import load_tasks
from sayso.robot.loading import SHIPPED, load_description
from sayso.sim.scene import load_scene
from sayso.sim.simulation import Simulation

SCENE = """objects:
  - {kind: block, color: gray, at: [0.01, 0], yaw: 30, name: café 🙂}
  - {kind: block, color: red, on_top_of: café 🙂}
"""
TASKS = """tasks:
  - name: café run
    scene: {objects: [{kind: block, color: gray, at: [0.01, 0], yaw: 30}]}
    instruction: pick it up
    expect: not held()
"""
ROBOT = (SHIPPED / "panda.yaml").read_text(encoding="utf-8").replace("base: [0,", "base: [0.01,")
READERS = {
    "scene": (SCENE, lambda path: load_scene(path).model_dump()),
    "tasks": (TASKS, lambda path: repr([make(0) for make in load_tasks(path).tasks.values()])),
    "robot": (ROBOT, load_description),
}
HABITS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "capitals": lambda text: text.replace("name:", "Name:").replace("kind: block", "KIND: Block").encode(),
    "British": lambda text: text.replace("color", "colour").replace("gray", "Grey").encode(),
    "numbers": lambda text: text.replace("0.01,", "1e-2,").replace(": 30", ': "30"').encode(),
    "split accents": lambda text: unicodedata.normalize("NFD", text).replace("e\u0301", "é", 1).encode(),
    "no-break space": lambda text: text.replace("café ", "café\xa0", 1).encode(),
    "JSON": lambda text: json.dumps(yaml.safe_load(text), indent=2).encode(),
}


def saved(folder, content, name="mon fichier é.yaml"):
    (folder / "Mes données").mkdir(exist_ok=True)
    (path := folder / "Mes données" / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.mark.parametrize("kind", READERS)
def test_files_as_people_save_them_give_the_clean_result(tmp_path, kind):
    text, read = READERS[kind]
    clean = read(saved(tmp_path, text))
    for habit, save in HABITS.items():
        assert read(saved(tmp_path, save(text), f"{habit}.yaml")) == clean, habit


def test_shipped_names_may_be_in_any_case():
    assert load_scene("Blocks").objects == load_scene("blocks").objects
    assert load_description("xArm6") == load_description("xarm6")


def test_meshes_and_urdfs_load_from_paths_with_accents_and_spaces(tmp_path):
    corners = "".join(f"v {x} {y} {z}\n" for x, y, z in ((0, 0, 0), (0.04, 0, 0), (0, 0.04, 0), (0, 0, 0.04)))
    saved(tmp_path, corners + "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n", "pièce 1.obj")
    scene = saved(tmp_path, "objects: [{mesh: pièce 1.obj, at: [0, 0]}]")
    shutil.copytree(load_description().urdf.parent, scene.parent / "mon bras é")
    robot = saved(tmp_path, ROBOT.replace("franka_panda/", "mon bras é/"), "robot.yaml")
    with Simulation(scene, robot=robot) as simulation:
        assert simulation.truth()["thing"]["size"] == pytest.approx([0.04] * 3, abs=0.01)


@pytest.mark.parametrize(
    ("kind", "old", "new", "cause"),
    [
        ("scene", "yaw: 30", "yaw: 30, yaw: 40", "line 2: the key 'yaw' is given twice"),
        ("scene", "color: red", "color: red, Colour: blue", "given twice"),
        ("scene", "yaw: 30", "size: [4, 4, 4]", "metres, not centimetres"),
        ("scene", "yaw: 30", "size: 0.04", "size: expected a list"),
        ("scene", "kind: block", "kind: cube", r"unknown kind 'cube'\. Choose"),
        ("tasks", "instruction: pick it up", "turns: [what is it?]", "line 4: .* needs quotes"),
        ("tasks", "    expect", "    instruction: go\n    expect", "line 5: the key 'instruction' is given twice"),
        ("tasks", "[0.01, 0]", "[10, 5]", "metres, not centimetres"),
        ("robot", "girth: 0.125", "reach: 0.7", "the key 'reach' is given twice"),
        ("robot", "reach: 0.8", "reach: 80", "reach: expected metres"),
        ("robot", "opening: 0.08", "opening: 8", "opening: expected metres"),
    ],
)
def test_the_cause_of_a_common_mistake_is_named(tmp_path, kind, old, new, cause):
    text, read = READERS[kind]
    with pytest.raises(BadInput, match=cause):
        read(saved(tmp_path, text.replace(old, new)))


def test_another_encoding_is_named(tmp_path):
    with pytest.raises(BadInput, match="not UTF-8"):
        load_tasks(saved(tmp_path, TASKS.encode("cp1252")))


@pytest.mark.parametrize(
    ("kind", "text", "limit"),
    [
        ("scene", "#" * (files.MAX_BYTES + 1), "2,000,000 bytes"),
        ("scene", "objects: " + "[" * 40 + "]" * 40, "30 levels"),
        ("scene", "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9)), "200,000"),
        ("scene", f"a: &a {'x' * 30_000}\nb: [{'*a,' * 700}]", "20,000,000 characters"),
        ("scene", f"objects: [{'{kind: ball},' * 61}]", "at most 60"),
        ("scene", f"{{objects: [], events: [{'{after_step: 1, slip: true},' * 201}]}}", "at most 200"),
        ("tasks", f"tasks: [{{name: a, vary: {{v: [{'x' * 9000}]}}, instruction: {'$v' * 3000}}}]", "20,000,000"),
        ("tasks", f"tasks: [{{name: a, instruction: {'x' * 2001}}}]", "2,000"),
    ],
    ids=["bytes", "nesting", "aliases", "long aliases", "objects", "events", "variables", "instruction"],
)
def test_input_past_a_limit_is_refused_with_the_limit(tmp_path, kind, text, limit):
    with pytest.raises(BadInput, match=limit):
        READERS[kind][1](saved(tmp_path, text))


def test_a_huge_mesh_is_not_read(tmp_path):
    with saved(tmp_path, "", "big.obj").open("wb") as file:
        file.truncate(files.MAX_SHAPE_BYTES + 1)
    with pytest.raises(BadInput, match="limit of 50 MB"):
        Simulation(saved(tmp_path, "objects: [{mesh: big.obj}]"))


def test_merge_keys_are_read_as_yaml_defines_them(tmp_path):
    path, anchors = tmp_path / "merged.yaml", "a: &a {kind: cup, color: red}\nb: &b {color: blue, name: x}\n"
    for merge in ("*a", "[*a, *b]", "[*b, *a]"):
        path.write_text(text := f"{anchors}c: {{<<: {merge}, kind: mug}}")
        assert files.read_yaml(path) == yaml.safe_load(text)
    path.write_text(f"{anchors}c: {{<<: a}}")
    with pytest.raises(BadInput, match="line 3: `<<` takes keys with values"):
        files.read_yaml(path)
