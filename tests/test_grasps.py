"""Grasps and placements for made-up meshes, of which the agent knows only the points."""

import numpy as np
import pytest
import trimesh
from test_skills import do, look

from sayso import Simulation
from sayso.motion.free_space.height_map import height_map
from sayso.motion.infeasible import Infeasible
from sayso.motion.shape import centre_of_mass
from sayso.sim.scene import Scene
from sayso.skills.arm import Arm
from sayso.skills.library import SKILLS
from sayso.world.relations import holds
from sayso.world.spot import Spot
from sayso.world.truth import Truth

# Each shape is boxes: (x, y, underside, length, width, height).
SHAPES = {
    "hammer": [(0, 0, 0.004, 0.24, 0.018, 0.018), (0.12, 0, 0, 0.04, 0.11, 0.03)],
    "blade": [(0, 0, 0, 0.18, 0.016, 0.005)],
    "carton": [(0, 0, 0, 0.15, 0.06, 0.2)],
    "flask": [(0, 0, 0, 0.11, 0.1, 0.09), (0, 0, 0.09, 0.03, 0.03, 0.06)],
    "dumbbell": [(0, 0, 0.02, 0.2, 0.025, 0.025), *((x, 0, 0, 0.04, 0.1, 0.065) for x in (-0.08, 0.08))],
    "rod": [(0, 0, 0, 0.34, 0.02, 0.02)],
    "crate": [(0, 0, 0, 0.14, 0.11, 0.06)],
}
BIN = {"kind": "bin", "at": (0.2, 0.05), "yaw": 0, "size": (0.26, 0.2, 0.07)}


def made(folder, name, at=(-0.17, 0), yaw=25):
    """A URDF of the boxes, as an item of a scene."""
    parts = ""
    for index, (x, y, z, *size) in enumerate(SHAPES[name]):
        box = trimesh.creation.box(size).apply_translation((x, y, z + size[2] / 2))
        box.export(folder / f"{name}{index}.stl")
        shape = f'<geometry><mesh filename="{name}{index}.stl"/></geometry>'
        parts += f"<visual>{shape}</visual><collision>{shape}</collision>"
    (folder / f"{name}.urdf").write_text(f'<robot name="{name}"><link name="body">{parts}</link></robot>')
    return {"urdf": folder / f"{name}.urdf", "kind": name, "at": at, "yaw": yaw, "mass": 0.3}


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


@pytest.mark.parametrize("name", [name for name in SHAPES if name != "crate"])
def test_any_shape_goes_into_a_bin_at_the_first_try(tmp_path, name):
    with Simulation(Scene(objects=[made(tmp_path, name), BIN])) as robot:
        arm, spot = Arm(robot), Spot(relation="inside", anchor=1)
        assert SKILLS["pick"].best(arm, look(robot), 0).chance > 0.6
        assert do(arm, "pick", 0).held == look(robot).held == 0
        do(arm, "place", 0, spot)
        assert holds(look(robot), 0, spot) is Truth.TRUE
        assert "table" not in next(iter(robot.truth().values()))["touching"]


def test_a_hammer_is_held_near_its_head_and_the_table_beside_its_handle_is_free(tmp_path):
    with Simulation(Scene(objects=[made(tmp_path, "hammer", (0, 0), 0)])) as robot:
        belief = look(robot)
        grasp = SKILLS["pick"].best(Arm(robot), belief, 0).parameters
    hammer = belief.things[0]
    head = hammer.points[:, 0].max() - 0.02
    assert centre_of_mass(hammer) == pytest.approx((head - 0.045, 0), abs=0.015)
    assert grasp.pose.x == pytest.approx(head - 0.045, abs=0.02) and grasp.width < 0.03
    heights = height_map(belief).height(np.array([(head, 0.04), (head - 0.15, 0), (head - 0.15, 0.04)]))
    assert heights == pytest.approx((0.03, 0.022, 0), abs=0.003)


def test_what_is_too_wide_is_refused_with_its_width(tmp_path):
    with Simulation(Scene(objects=[made(tmp_path, "crate")])) as robot:
        refusal = SKILLS["pick"].best(Arm(robot), look(robot), 0)
    assert refusal == Infeasible("it is 11 cm across at its narrowest, and the hand opens 8 cm")


def test_when_the_floor_of_a_bin_is_full_a_thing_goes_on_the_heap(tmp_path):
    full = {"kind": "block", "inside": "bin", "yaw": 0, "size": (0.22, 0.16, 0.075), "mass": 1}
    with Simulation(Scene(objects=[made(tmp_path, "blade"), BIN, full])) as robot:
        arm, spot = Arm(robot), Spot(relation="inside", anchor=1)
        do(arm, "pick", 0)
        do(arm, "place", 0, spot)
        assert holds(look(robot), 0, spot) is Truth.TRUE


@pytest.mark.parametrize(("across", "gripped"), [(0.078, True), (0.084, True), (0.09, False)])
def test_a_cylinder_a_little_wider_than_the_hand_is_gripped_off_its_centre(across, gripped):
    with Simulation(Scene(objects=[{"kind": "can", "size": (across, across, 0.04), "mass": 0.2}])) as robot:
        arm = Arm(robot)
        assert isinstance(SKILLS["pick"].best(arm, look(robot), 0), Infeasible) is not gripped
        assert not gripped or do(arm, "pick", 0).held == look(robot).held == 0


@pytest.mark.parametrize("error", [-0.004, 0.004])
def test_a_finger_that_lands_on_a_tight_fit_feels_its_way_down(error):
    block = {"kind": "block", "at": (0, 0), "yaw": 0, "size": (0.12, 0.075, 0.05), "mass": 0.3}
    with Simulation(Scene(objects=[block])) as robot:
        arm, belief = Arm(robot), look(robot)
        belief = belief.with_thing(belief.things[0].moved(np.zeros(3), np.array([0, error, 0])))
        assert SKILLS["pick"].run(arm, belief, SKILLS["pick"].best(arm, belief, 0), 0).held == 0


def test_a_placement_that_was_blocked_is_not_tried_again(tmp_path):
    with Simulation(Scene(objects=[made(tmp_path, "blade"), BIN])) as robot:
        arm, spot = Arm(robot), Spot(relation="inside", anchor=1)
        do(arm, "pick", 0)
        arm.blocked.append(first := SKILLS["place"].best(arm, look(robot), 0, spot).parameters.pose)
        second = SKILLS["place"].best(arm, look(robot), 0, spot).parameters.pose
    assert np.linalg.norm(first.point - second.point) >= 0.05 or abs(first.yaw - second.yaw) >= 60


def test_a_bowl_that_tilts_in_the_fingers_is_still_set_down(tmp_path):
    wall = [(0, 0), (0.03, 0), (0.06, 0.05), (0.056, 0.05), (0.028, 0.004), (0, 0.004)]
    trimesh.creation.revolve(np.array(wall), sections=24).export(tmp_path / "dish.stl")
    dish = {"mesh": tmp_path / "dish.stl", "kind": "bowl", "at": (-0.17, 0), "mass": 0.1}
    with Simulation(Scene(objects=[dish, BIN])) as robot:
        arm, spot = Arm(robot), Spot(relation="inside", anchor=1)
        do(arm, "pick", 0)
        do(arm, "place", 0, spot)
        assert holds(look(robot), 0, spot) is Truth.TRUE
