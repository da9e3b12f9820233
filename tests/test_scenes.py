from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from sayso import BadInput, Simulation
from sayso.runtime.oracle import Oracle
from sayso.sim.catalogue import KINDS, LOOSE, SIZES
from sayso.sim.scene import Scene, load_scene, scene_names
from sayso.skills.arm import Arm
from sayso.skills.pick import PICK, close_on
from sayso.world.belief import Belief
from sayso.world.pose import Pose

CLEAN = """objects:
  - {kind: block, color: gray, at: [-0.10, 0.01], yaw: 30}
  - {kind: block, color: green, on_top_of: gray block}
  - {kind: cup, color: blue}
  - {kind: ball, color: orange, inside: blue cup}
events:
  - {after_step: 1, move: blue cup, to: [0.2, -0.1]}
"""


def truth(tmp_path, text, seed=0):
    path = tmp_path / "scène 1.yaml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    with Simulation(path, seed) as simulation:
        return simulation.truth()


def test_things_stand_where_the_file_says(tmp_path):
    things = truth(tmp_path, CLEAN)
    assert things["gray block"]["position"][:2] == pytest.approx([-0.1, 0.01], abs=0.002)
    assert things["gray block"]["yaw"] == pytest.approx(30, abs=1)
    assert things["green block"]["touching"] == ["gray block"]
    assert things["orange ball"]["touching"] == ["blue cup"]


def test_a_seed_repeats_and_another_differs(tmp_path):
    assert truth(tmp_path, CLEAN, 3) == truth(tmp_path, CLEAN, 3) != truth(tmp_path, CLEAN, 4)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("color", "Colour").replace("gray", "Grey").replace("kind: cup", "KIND: Cup"),
        CLEAN.replace("0.01", "1e-2").replace("30", '"30"'),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_result(tmp_path, saved):
    assert truth(tmp_path, saved) == truth(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("objects: [{kind: block, colr: red}]", r"objects\[0\].*'colr'.*Did you mean 'color'.*on_top_of"),
        ("objects: [{kind: block}, {kind: teapot}]", r"objects\[1\].*'teapot'.*block, ball"),
        ("objects: [{kind: block, color: teal}]", r"color.*'teal'.*red, green"),
        ("objects: [{kind: block, at: [0, 0]}, {kind: ball, at: [0.01, 0]}]", r"objects\[1\].*overlaps the block"),
        ("objects: [{kind: block, at: [0, 0]}, {kind: block, at: [0, 0]}]", "overlaps"),
        ("objects: [{kind: block, at: [10, 5]}]", "not centimetres"),
        ("objects: [{kind: block, at: [0, 0.5]}]", "overlaps the robot"),
        ("objects: [{kind: block, kind: ball}]", "line 1.*given twice"),
        ("objects: [{kind: block, inside: bowl}]", "unknown object 'bowl'"),
        ("objects: [{kind: block, on_top_of: block}]", "circle"),
        ("objects: [{kind: bowl}, {kind: tray, inside: bowl, size: [0.3, 0.3, 0.02]}]", "does not fit"),
        ("objects: [{mesh: missing.obj}]", "no file"),
        ("objects: [{kind: block, open: true}]", "`open` is only for: drawer"),
        ("objects: [{kind: drawer, open: wide}]", "not true, false or how far"),
        ("objects: [{kind: drawer, open: 0.5}]", "opens only 0.1"),
        ("objects: [{kind: drawer}, {kind: bottle, inside: drawer}]", "does not fit in the drawer"),
        ("objects: [{kind: tray}, {kind: button, inside: tray}]", "fastened to the table"),
        ("objects: [{kind: hook, style: fish}]", "unknown style 'fish'.*crook"),
        ("objects: [{kind: marbles, count: 900}]", "count"),
        ("objects: [{kind: crumbs, dirty: true}]", "cannot be `dirty`"),
        ("{objects: [{kind: cup}], events: [{after_step: 1, fill: cup}]}", "`fill` with `with`"),
        ("{objects: [{kind: can}], events: [{after_step: 1, fill: can, with: ball}]}", "nothing goes inside a can"),
        ("objects: [", "line 1"),
        ("", "starts with the key `objects`"),
        ("a: &a [*a]", "nested"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_place(tmp_path, text, message):
    with pytest.raises(BadInput, match=f"scène 1.yaml.*{message}"):
        truth(tmp_path, text)


def test_a_moved_vessel_takes_its_contents_along(tmp_path):
    (tmp_path / "scene.yaml").write_text(CLEAN)
    with Simulation(tmp_path / "scene.yaml") as simulation:
        simulation.end_step()
        things = simulation.truth()
    assert things["blue cup"]["position"][:2] == pytest.approx([0.2, -0.1], abs=0.005)
    assert things["orange ball"]["touching"] == ["blue cup"]


def test_a_users_mesh_is_scaled_and_stands_on_the_table(tmp_path):
    corners = "".join(f"v {x} {y} {z}\n" for x, y, z in [(0, 0, 0), (9, 0, 0), (0, 9, 0), (0, 0, 9)])
    (tmp_path / "wedge.obj").write_text(corners + "f 1 3 2\nf 1 2 4\nf 2 3 4\nf 1 4 3\n")
    wedge = truth(tmp_path, "objects: [{mesh: wedge.obj, name: wedge, size: [0.05, 0.05, 0.03]}]")["wedge"]
    assert wedge["extent"] == pytest.approx([0.05, 0.05, 0.03], abs=0.009)
    assert wedge["touching"] == ["table"]


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_stands_still_at_about_its_size(kind):
    with Simulation(Scene(objects=[{"kind": kind, "at": (0, 0), "yaw": 0}])) as simulation:
        thing = simulation.truth()[kind]
    assert thing["size"] == pytest.approx(SIZES[kind], rel=0.35 if kind in LOOSE else 0.2)
    assert np.hypot(*thing["position"][:2]) < 0.005


def test_a_moved_drawer_takes_its_contents_along_and_a_filling_appears_when_it_is_dropped_in(tmp_path):
    (tmp_path / "scene.yaml").write_text("""
        objects: [{kind: drawer, at: [-0.2, 0.15], open: 0.05}, {kind: marbles, inside: drawer, count: 3}, {kind: cup}]
        events: [{after_step: 1, move: drawer, to: [-0.25, 0.1]}, {after_step: 1, fill: cup, with: ball, color: red}]
    """)
    with Simulation(tmp_path / "scene.yaml") as simulation:
        assert "red ball" not in simulation.truth()
        simulation.end_step()
        things = simulation.truth()
    assert things["drawer"]["opening"] == pytest.approx(0.05, abs=0.002)
    assert things["marbles"]["touching"] == ["drawer"] and len(things["marbles"]["positions"]) == 3
    assert things["red ball"]["touching"] == ["cup"]


def test_what_is_hidden_or_only_drawn_changes_nothing_else():
    plain = [{"kind": "pot"}, {"kind": "lid", "on_top_of": "pot"}, {"kind": "plate"}]
    with (
        Simulation(Scene(objects=plain), 2) as one,
        Simulation(Scene(objects=[*plain, {"kind": "ball", "inside": "pot"}]), 2) as hiding,
        Simulation(Scene(objects=[*plain[:2], {"kind": "plate", "dirty": True, "marked": True}]), 2) as drawn,
    ):
        assert (one.picture() != hiding.picture()).any(axis=2).sum() < 100  # edges, from settling; a ball covers 200
        assert drawn.truth()["plate"]["position"] == one.truth()["plate"]["position"]
        assert (one.picture("top") != drawn.picture("top")).any(axis=2).sum() > 100


def test_a_pressed_button_springs_back_but_stays_pressed_until_time_is_wound_back():
    with Simulation(Scene(objects=[{"kind": "button", "at": (0, 0), "size": (0.06, 0.06, 0.03)}])) as robot:
        arm = Arm(robot)
        with robot.rewinding():
            robot.grip(0)
            arm.move(Pose(0, 0, 0.06))
            assert not robot.truth()["button"]["pressed"]
            arm.move(Pose(0, 0, 0.03), Pose(0, 0, 0.08), speed=0.05)
            assert robot.truth()["button"]["pressed"]
            assert robot.truth()["button"]["size"][2] == pytest.approx(0.03, abs=0.001)
        assert not robot.truth()["button"]["pressed"]


def test_a_sponge_removes_smears_by_rubbing_and_not_by_lying_on_them():
    tile = {"kind": "block", "at": (0, 0), "size": (0.09, 0.07, 0.02), "mass": 2, "dirty": True}
    with Simulation(Scene(objects=[tile, {"kind": "sponge", "on_top_of": "block"}])) as robot:
        arm, belief = Arm(robot), Oracle(robot).look(Belief())
        grip = close_on(arm, belief, PICK.best(arm, belief, 1).parameters)
        assert robot.truth()["block"]["dirt"] == 1
        arm.move(*(replace(grip, x=x, y=y) for x, y in [(0.02, 0.01), (-0.02, 0.01), (-0.02, -0.01), (0.02, -0.01)]))
        assert robot.truth()["block"]["dirt"] == 0


@pytest.mark.parametrize("name", scene_names())
def test_built_in_scenes_load_and_film(name, tmp_path):
    with Simulation(load_scene(name), film=True) as simulation:
        simulation.save_clip(tmp_path / "clip.gif")
    assert Image.open(tmp_path / "clip.gif").size == (480, 360)
