import numpy as np
import pytest
import torch

from sayso import Simulation
from sayso.models.embedded import sam
from sayso.models.hub import fetch
from sayso.perception.camera import CameraPerception
from sayso.runtime.oracle import Oracle
from sayso.sim.catalogue import SLENDER
from sayso.sim.layout import carry
from sayso.sim.scene import Scene, scene_names
from sayso.skills.arm import Arm
from sayso.skills.library import SKILLS
from sayso.skills.look import LOOK
from sayso.skills.pick import PICK
from sayso.skills.place import PLACE
from sayso.world.belief import Belief
from sayso.world.relations import cover, holds, outside, support
from sayso.world.spot import Spot
from sayso.world.truth import Truth


def thing(kind, color, at=None, **more):
    return {"kind": kind, "color": color, "at": at, **more}


def _deep_in(true, vessel):
    """A glimpse over a rim is enough for the oracle, but may not be for the camera."""
    return true.kind == "marbles" and outside(vessel, true.xy) < 0


def assert_sees_the_truth(robot, belief, within=0.006):
    unseen = [belief.things[index] for index in belief.unseen]
    truths = [t for t in Oracle(robot).look(Belief()).things.values() if not any(_deep_in(t, v) for v in unseen)]
    assert sorted(t.name for t in belief.things.values()) == sorted(t.name for t in truths)
    for true in truths:
        errors = [
            np.abs(np.subtract(t.position, true.position)).max() for t in belief.things.values() if t.name == true.name
        ]
        assert min(errors) < within * (2 if true.kind in SLENDER else 1), true.name


def step(arm, eyes, belief, skill, *arguments):
    return eyes.look(skill.run(arm, belief, skill.best(arm, belief, *arguments), *arguments))


def find(belief, name):
    return next(thing.id for thing in belief.things.values() if thing.name == name)


@pytest.mark.parametrize("scene", [name for name in scene_names() if name != "toys"])
def test_everything_is_found_named_and_located(scene):
    with Simulation(scene, seed=5) as robot:
        assert_sees_the_truth(robot, CameraPerception(robot).look(Belief()))


def test_like_things_that_touch_or_are_stacked_are_cut_apart():
    cube = {"size": (0.04, 0.04, 0.04)}
    row = [thing("block", "blue", (0.1, -0.1), **cube), thing("block", "blue", (0.1405, -0.1), **cube)]
    tower = [thing("block", "green", (-0.1, 0), yaw=20), thing("block", "green", on_top_of="green block")]
    with Simulation(Scene(objects=row + tower)) as robot:
        belief = CameraPerception(robot).look(Belief())
        assert_sees_the_truth(robot, belief)
    assert sum(support(belief, i) is not None for i in belief.things) == 1


@pytest.mark.parametrize("x", [-0.14, 0, 0.25])
@pytest.mark.parametrize("yaw", [0, 35])
def test_a_block_that_shows_only_its_sides_is_known_to_bear_the_one_above(x, yaw):
    tower = [thing("block", "red", (x, 0), yaw=yaw), thing("block", "green", on_top_of="red block")]
    with Simulation(Scene(objects=tower)) as robot:
        belief = CameraPerception(robot).look(Belief())
        assert_sees_the_truth(robot, belief)
    assert support(belief, find(belief, "green block")).name == "red block"


def test_look_alikes_keep_their_identity_through_being_carried():
    objects = [thing("block", "red", (-0.15, 0)), thing("block", "red", (0, 0)), thing("bowl", "red", (0.18, -0.1))]
    with Simulation(Scene(objects=objects)) as robot:
        arm, eyes = Arm(robot), CameraPerception(robot)
        belief = step(arm, eyes, eyes.look(Belief()), PICK, 0)
        assert belief.held == 0
        belief = step(arm, eyes, belief, PLACE, 0, Spot(relation="inside", anchor=2))
        assert_sees_the_truth(robot, belief)
    assert [holds(belief, i, Spot(relation="inside", anchor=2)) for i in (0, 1)] == [Truth.TRUE, Truth.FALSE]


def test_a_thing_is_followed_when_moved_and_unknown_when_gone():
    with Simulation("blocks", seed=1) as robot:
        eyes = CameraPerception(robot)
        belief = eyes.look(Belief())
        red, green = find(belief, "red block"), find(belief, "green block")
        carry(robot.world.client, robot.world.bodies, "red block", np.array([0.33, -0.3]))
        carry(robot.world.client, robot.world.bodies, "green block", np.array([2.0, 0]))
        after = eyes.look(belief)
    assert after.things.keys() == belief.things.keys()
    assert after.things[red].xy == pytest.approx((0.33, -0.3), abs=0.01)
    assert holds(after, green, Spot(relation="table")) is Truth.UNKNOWN


def test_the_bottom_of_a_far_cup_is_unseen_until_looked_into_and_remembered_after():
    objects = [
        thing("cup", "blue", (0.3, 0.24)),
        thing("ball", "orange", inside="blue cup"),
        thing("bowl", "red", (0, 0)),
    ]
    with Simulation(Scene(objects=objects), seed=2) as robot:
        arm, eyes = Arm(robot), CameraPerception(robot)
        belief = eyes.look(Belief())
        cup = find(belief, "blue cup")
        assert belief.unseen == (cup,)
        belief = step(arm, eyes, belief, LOOK, cup)
        arm.rest()
        belief = eyes.look(belief)
    assert belief.unseen == ()
    assert holds(belief, find(belief, "orange ball"), Spot(relation="inside", anchor=cup))


def test_what_is_in_a_drawer_is_unknown_until_it_is_opened_and_remembered_once_it_is_shut():
    with Simulation(Scene(objects=[thing("drawer", "brown"), thing("block", "red", inside="brown drawer")])) as robot:
        arm, eyes = Arm(robot), CameraPerception(robot)
        belief = eyes.look(Belief())
        assert (len(belief.things), belief.unseen) == (1, (0,))
        belief = step(arm, eyes, belief, SKILLS["open"], 0)
        assert belief.things[0].opening == pytest.approx(robot.truth()["brown drawer"]["opening"], abs=0.006)
        belief = eyes.look(step(arm, eyes, belief, SKILLS["close"], 0))
    assert (belief.things[0].opening, belief.unseen) == (0, ())
    assert holds(belief, find(belief, "red block"), Spot(relation="inside", anchor=0))
    assert not belief.things[find(belief, "red block")].seen


def test_a_lid_is_told_from_a_pot_of_its_own_colour():
    with Simulation(Scene(objects=[thing("pot", "red"), thing("lid", "red", on_top_of="red pot")])) as robot:
        belief = CameraPerception(robot).look(Belief())
        assert_sees_the_truth(robot, belief)
    assert cover(belief, find(belief, "red pot")).name == "red lid"


def test_one_marble_in_a_cup_is_found_and_marks_and_smears_are_not_things():
    objects = [thing("cup", "blue", (0, 0)), thing("marbles", "yellow", inside="blue cup", count=1)]
    objects += [thing("block", "red", marked=True), thing("scale", "white", dirty=True)]
    with Simulation(Scene(objects=objects)) as robot:
        belief = CameraPerception(robot).look(Belief())
        assert_sees_the_truth(robot, belief)
    assert belief.unseen == ()


def test_sams_decoder_agrees_with_the_reference_implementation():
    from transformers import SamModel

    reference = SamModel.from_pretrained(fetch(sam.REPO, sam.REVISION, ["config.json", "model.safetensors"]))
    model, box = sam.load_sam(), np.array([[300.0, 200, 700, 640]])
    features = torch.randn(1, 64, 64, 256, generator=torch.Generator().manual_seed(0)) / 8
    with torch.inference_mode():
        theirs = reference(
            image_embeddings=features.permute(0, 3, 1, 2), input_boxes=torch.tensor(box[None]), multimask_output=False
        ).pred_masks[0, 0]
    assert np.corrcoef(model.decode(features, box).ravel(), theirs.ravel())[0, 1] > 0.999


def test_a_good_camera_names_a_thing_of_an_unusual_size():
    scene = Scene(objects=[thing("bottle", "green", (0.1, 0), size=(0.13, 0.13, 0.25))])
    with Simulation(scene) as robot:
        assert [each.name for each in CameraPerception(robot).look(Belief()).things.values()] == ["green bottle"]


@pytest.mark.parametrize("size", [(0.06, 0.03, 0.03), (0.02, 0.02, 0.02), (0.04, 0.04, 0.1)])
def test_a_block_of_any_proportions_is_one_block(size):
    with Simulation(Scene(objects=[thing("block", color, size=size) for color in ("red", "yellow", "brown")])) as robot:
        assert_sees_the_truth(robot, CameraPerception(robot).look(Belief()))


def test_three_blocks_in_a_row_or_a_tower_of_one_colour_are_three():
    row = [thing("block", "red", (x, -0.1), size=(0.04,) * 3, yaw=0) for x in (0, 0.0405, 0.081)]
    tower = [thing("block", "blue", (-0.15, 0.05), name="0")]
    tower += [thing("block", "blue", on_top_of=str(k), name=str(k + 1)) for k in range(2)]
    with Simulation(Scene(objects=row + tower)) as robot:
        assert_sees_the_truth(robot, CameraPerception(robot).look(Belief()))


def test_a_nudged_bowl_is_still_one_bowl():
    with Simulation(
        Scene(objects=[thing("bowl", "yellow", (0, 0)), thing("ball", "red", inside="yellow bowl")])
    ) as robot:
        eyes = CameraPerception(robot)
        belief = eyes.look(Belief())
        carry(robot.world.client, robot.world.bodies, "yellow bowl", np.array([0.006, 0.011]))
        after = eyes.look(belief)
        assert_sees_the_truth(robot, after)
    assert after.things.keys() == belief.things.keys()
