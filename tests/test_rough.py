import numpy as np
import pytest

from sayso.agent.cameras import glance
from sayso.evals.suites.catalogue import load_suite
from sayso.perception.camera import CameraPerception
from sayso.perception.cameras.correction import FrameCorrector
from sayso.robot.kinematics import Kinematics
from sayso.runtime.oracle import Oracle
from sayso.sim import rough
from sayso.sim.engine import bullet
from sayso.sim.layout import carry
from sayso.sim.scene import Scene
from sayso.sim.simulation import Simulation
from sayso.skills import pick
from sayso.skills.arm import Arm
from sayso.skills.result import SkillFailed
from sayso.world.belief import Belief
from sayso.world.relations import holds
from sayso.world.spot import Spot
from sayso.world.truth import Truth

CORNERS = np.array([[x, y, 0, 1] for x in (-0.3, 0.3) for y in (-0.2, 0.2)]).T


def mended(robot):
    given = {camera: robot.capture(camera) for camera in robot.description.cameras}
    return given, FrameCorrector(robot.description).correct(
        given, Kinematics(robot.description).skeleton(robot.state().joints)
    )


def misplacement(robot, camera, frame):
    return (frame.world_from_camera @ np.linalg.inv(robot.camera_pose(camera)) @ CORNERS - CORNERS)[:3]


def test_good_frames_pass_untouched():
    with Simulation("kitchen", 100) as robot:
        given, frames = mended(robot)
    assert all(frames[camera] is given[camera] for camera in given)


@pytest.mark.parametrize("seed", [100, 101])
def test_rough_frames_are_as_bad_as_stated_and_are_mended(seed):
    with Simulation("kitchen", seed, rough=True) as robot, Simulation("kitchen", seed) as clean:
        (given, frames), errors = mended(robot), []
        for camera, frame in given.items():
            error, good = np.linalg.inv(robot.camera_pose(camera)) @ frame.world_from_camera, clean.capture(camera)
            assert np.linalg.norm(error[:3, 3]) == pytest.approx(0.005)
            assert np.degrees(np.arccos((np.trace(error[:3, :3]) - 1) / 2)) == pytest.approx(1)
            assert frame.color.mean() < 0.72 * good.color.mean()
            assert np.abs(frames[camera].color - good.color.astype(int)).mean() < 4
            assert np.mean(frame.depth[good.depth > 0] == 0) > 0.025
            assert np.mean(frames[camera].depth[good.depth > 0] == 0) < 0.015
            errors.append(misplacement(robot, camera, frames[camera]))
    assert np.abs(errors)[:, 2].max() < 0.001 and np.abs(errors[0] - errors[1]).max() < 0.003


def test_a_seed_repeats_its_faults():
    with Simulation("blocks", 100, rough=True) as one, Simulation("blocks", 100, rough=True) as other:
        assert np.array_equal(one.capture("wrist").depth, other.capture("wrist").depth)


def test_things_are_named_and_placed_through_rough_cameras():
    with Simulation("kitchen", 102, rough=True) as robot:
        eyes, truth = CameraPerception(robot), robot.truth()
        seen = {thing.name: thing for thing in eyes.look(eyes.look(Belief())).things.values()}
    assert seen.keys() == truth.keys()
    assert max(abs(seen[name].top - state["size"][2]) for name, state in truth.items()) < 0.005
    assert np.median([np.linalg.norm(seen[name].xy - state["position"][:2]) for name, state in truth.items()]) < 0.008


def test_a_thin_rim_that_has_not_moved_is_confirmed_and_one_that_has_is_found_again():
    objects = [{"kind": "tray", "color": "black", "at": (-0.15, 0.14)}, {"kind": "can", "at": (0.2, 0)}]
    with Simulation(Scene(objects=objects), 100, rough=True) as robot:
        eyes = CameraPerception(robot)
        first = eyes.look(Belief())
        assert eyes.look(first).things == first.things
        carry(robot.world.client, robot.world.bodies, "black tray", np.array([-0.15, 0.125]))
        moved = eyes.look(first)
    assert moved.things.keys() == first.things.keys()
    assert moved.things[0].xy - first.things[0].xy == pytest.approx((0, -0.015), abs=0.004)


@pytest.mark.parametrize(
    ("task", "seed"),
    [
        pytest.param("hidden-fruit", 100, id="a can's side like a block, and a ragged knob"),
        pytest.param("hidden-fruit", 114, id="a pot's wall in pieces"),
        pytest.param("hidden-fruit", 1, id="a lid like a banana"),
        pytest.param("blocked-grasp", 103, id="too little of a can's side to outvote its top"),
    ],
)
def test_half_hidden_things_are_named_through_rough_cameras(task, seed):
    with Simulation(load_suite("clutter").tasks[task](seed).scene, seed, rough=True) as robot:
        seen, true = (eyes.look(Belief()).things.values() for eyes in (CameraPerception(robot), Oracle(robot)))
    assert sorted(thing.kind for thing in seen) == sorted(thing.kind for thing in true)
    for thing in true:
        nearest = min(seen, key=lambda other: np.linalg.norm(np.subtract(other.position, thing.position)))
        assert nearest.kind == thing.kind and thing.color in (nearest.color, *nearest.other_colors)


def test_a_weak_grasp_lets_the_thing_fall(monkeypatch):
    monkeypatch.setattr(rough, "SLIPPING", 1)
    with Simulation(Scene(objects=[{"kind": "can", "at": (0.1, 0)}]), 100, rough=True) as robot:
        arm, belief = Arm(robot), Oracle(robot).look(Belief())
        with pytest.raises(SkillFailed, match="slipped"):
            pick.run(arm, belief, pick.sample(arm, belief, 0)[0], 0)
        assert "table" in robot.truth()["can"]["touching"]


def test_nothing_is_in_a_cup_that_has_fallen_over():
    objects = [{"kind": "cup", "color": "red", "at": (-0.1, 0)}, {"kind": "ball", "color": "blue", "at": (0.1, 0)}]
    with Simulation(Scene(objects=objects), 100) as robot:
        eyes, lying = CameraPerception(robot), bullet.getQuaternionFromEuler((np.pi / 2, 0, 0.4))
        before = eyes.look(Belief())
        robot.world.client.resetBasePositionAndOrientation(robot.world.bodies["red cup"].id, (-0.1, 0, 0.038), lying)
        after = eyes.look(before)
    for belief, tipped in ((before, False), (after, True)):
        cup, ball = belief.things[0], belief.things[1]
        put = belief.with_thing(ball.moved(np.array(ball.position), np.r_[cup.xy, 0.02]))
        assert (cup.tipped, holds(put, 1, Spot(relation="inside", anchor=0))) == (tipped, Truth.of(not tipped))


def test_time_is_wound_back_after_a_vessel_was_let_go():
    with Simulation(Scene(objects=[{"kind": "bowl", "at": (0.1, 0)}]), 100) as robot:
        arm, belief = Arm(robot), Oracle(robot).look(Belief())
        with robot.rewinding():
            pick.run(arm, belief, pick.sample(arm, belief, 0)[0], 0)
            robot.grip(0.08)
        assert robot.truth()["bowl"]["position"][:2] == pytest.approx([0.1, 0], abs=0.002)


def test_a_glance_through_poor_cameras_needs_no_full_look_at_a_still_table():
    with Simulation("blocks", seed=100, rough=True) as robot:
        eyes = CameraPerception(robot)
        seen = eyes.look(Belief())
        assert glance(robot, eyes, eyes.capture, seen) is seen
