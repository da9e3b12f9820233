import json
import re
import sys

import numpy as np
import pytest
import torch
from PIL import Image
from scripted import ScriptedModel
from standin import StandIn

from sayso import Simulation
from sayso.agent.photos.photograph import ground
from sayso.agent.photos.roles import cast
from sayso.agent.photos.seeing import see
from sayso.cli.main import main
from sayso.errors import BadInput
from sayso.models.embedded.sam import load_checkpoint, load_sam
from sayso.perception.marks.choice import Unsure
from sayso.perception.photos.outlines import close_up, sharpened
from sayso.perception.recognition.naming import Label
from sayso.robot.camera import intrinsics
from sayso.sim.scene import Scene

OBJECTS = [
    {"kind": "mug", "color": "blue", "at": [-0.15, -0.1], "yaw": 180},
    {"kind": "block", "color": "red", "at": [0.1, -0.1]},
    {"kind": "bowl", "color": "green", "at": [0.18, 0.1]},
]


@pytest.fixture(scope="module")
def table():
    """The wrist camera's picture, its intrinsics, and each object's true mask."""
    with Simulation(Scene.model_validate({"objects": OBJECTS})) as simulation:
        lens = simulation.description.cameras["wrist"]
        shot = simulation.world.render(lens, simulation.camera_pose("wrist"), bodies=True)
        return shot, intrinsics(lens), {body.kind: shot.bodies == body.id for body in simulation.world.bodies.values()}


def iou(a, b):
    return (a & b).sum() / (a | b).sum()


def test_the_embedded_models_choose_a_mugs_handle_in_a_picture_without_depth(table, tmp_path):
    shot, _, masks = table
    Image.fromarray(shot.color).save(tmp_path / "table.png")
    grounding = ground(tmp_path / "table.png", "lift the mug by its handle")
    for mask in masks.values():
        assert max(iou(mask, region) for region in grounding.regions.values()) > 0.85
    record = grounding.record()
    assert record["status"] == "chosen", record["reason"]
    assert {"blue mug", "red block"} <= set(grounding.names.values())
    grasp = record["subtasks"][0]["choices"][0]["grasp"]
    (u, v), leftmost = grasp["pixel"], np.nonzero(masks["mug"])[1].min()
    assert grasp["point"] is None and masks["mug"][v, u] and u < leftmost + 11  # the handle stands out so far


def test_a_hosted_models_choice_comes_as_a_picture_and_as_points_in_the_cameras_frame(table, tmp_path, capsys):
    shot, lens, masks = table
    depth = np.rint(shot.depth * 1000).astype(np.uint16)
    depth[::2, ::3] = 0
    Image.fromarray(shot.color).save(image := tmp_path / "table.png")
    Image.fromarray(depth).save(tmp_path / "depth.png")
    np.savetxt(tmp_path / "lens.txt", lens)

    def nearest(text, kind):
        rows = np.array(re.findall(r"^(\d+): (\d+)% across, (\d+)% down", text, re.MULTILINE), int)
        middle = 100 * np.argwhere(masks[kind]).mean(axis=0)[::-1] / (640, 480)
        return {"region": int(rows[np.linalg.norm(rows[:, 1:] - middle, axis=1).argmin(), 0]), "name": kind}

    def write(request):
        if "Instruction:" in request.text:
            roles = {"grasped": nearest(request.text, "block"), "target": nearest(request.text, "bowl")}
            return json.dumps({"subtasks": [{"verb": "place", "wording": "[bold]put it in", **roles}]})
        path = {"before": "a1", "after": "a1", "before_height": "same", "after_height": "above"}
        return json.dumps({"choices": [{"grasp": "P0", "function": "P0", "target": "Q0", "direction": "any", **path}]})

    with StandIn() as server:
        server.write = write
        options = ["--depth", tmp_path / "depth.png", "--intrinsics", tmp_path / "lens.txt", "--json"]
        options += ["--vlm", "openai:m", "--base-url", server.url, "--out", tmp_path / "out.png"]
        assert main(["ground", str(image), "put the block in the bowl", *map(str, options)]) == 0
    record = json.loads(capsys.readouterr().out)
    assert record == json.loads((tmp_path / "out.json").read_text()) and Image.open(record["picture"]).width == 1024
    (choice,) = record["subtasks"][0]["choices"]
    for role, kind in (("grasp", "block"), ("target", "bowl")):
        (u, v), point = choice[role]["pixel"], choice[role]["point"]
        assert masks[kind][v, u] and point == pytest.approx(
            np.linalg.inv(lens) @ (u, v, 1) * shot.depth[v, u], abs=1e-3
        )
    floor = choice["target"]["point"][2]
    assert [choice[end]["point"][2] for end in ("before", "after")] == pytest.approx([floor, floor - 0.1], abs=0.01)


def test_what_is_not_there_is_not_found_but_the_things_are_still_marked(tmp_path):
    rng, image = np.random.default_rng(0), np.full((120, 360, 3), 150, np.uint8)
    for left in (40, 230):
        image[30:85, left : left + 90] = rng.integers(0, 90, (11, 18, 3)).repeat(5, axis=0).repeat(5, axis=1)
    Image.fromarray(image).save(tmp_path / "odd.png")
    grounding = ground(tmp_path / "odd.png", "pick up the banana", model=ScriptedModel('pick("banana")'))
    record = grounding.record()
    assert record["status"] == "unsure" and "do not see a banana" in record["reason"] and not record["subtasks"]
    (region,) = (each for each in record["regions"] if each["box"] == pytest.approx([40, 30, 129, 84], abs=3))
    assert len(region["marks"]) == 6 and grounding.picture().width == 1024


def test_a_close_look_outlines_small_things_to_the_pixel(table):
    shot, _, masks = table
    v, u = np.nonzero(masks["block"])
    (logits,) = close_up(shot.color, np.array([[u.min(), v.min(), u.max(), v.max()]]), load_sam())
    assert iou(sharpened(shot.color, logits), masks["block"]) > 0.97


@pytest.fixture(scope="module")
def row(tmp_path_factory):
    """A row of four things, at a slant: the files, the camera's pose, and what is seen."""
    things = [("red", "block", -0.24), ("red", "block", -0.1), ("blue", "cup", 0.03), ("green", "bowl", 0.2)]
    objects, folder = [{"color": c, "kind": k, "at": [x, -0.1]} for c, k, x in things], tmp_path_factory.mktemp("row")
    with Simulation(Scene.model_validate({"objects": objects})) as simulation:
        frame = simulation.capture("front")
    Image.fromarray(frame.color).save(folder / "row.png")
    np.save(folder / "depth.npy", frame.depth)
    np.savetxt(folder / "lens.txt", frame.intrinsics)
    files = {"image": folder / "row.png", "depth": folder / "depth.npy", "intrinsics": folder / "lens.txt"}
    return files, frame.world_from_camera, see(**files)


@pytest.mark.parametrize(("vessel", "x", "radius"), [("green bowl", 0.2, 0.05), ("blue cup", 0.03, 0.038)])
def test_a_put_aims_at_the_inside_from_above(row, vessel, x, radius):
    files, pose, _ = row
    program = f'put(nth("block", 1, "left"), inside("{vessel}"))'
    pick, put = ground(**files, instruction="do it", model=ScriptedModel(program)).record()["subtasks"]
    marks = pick["choices"][0]["grasp"], put["choices"][0]["target"], put["choices"][0]["before"]
    grasp, target, before = ((pose @ (*each["point"], 1))[:3] for each in marks)
    assert grasp[:2] == pytest.approx([-0.24, -0.1], abs=0.03)
    assert np.linalg.norm(target[:2] - (x, -0.1)) < radius and target[1] > -0.11  # not on the near wall
    assert before == pytest.approx(target + (0, 0, 0.1), abs=0.005)


def test_an_instruction_is_read_against_the_things_seen(row):
    seen = row[2]
    (pour,) = cast("do it", seen, ScriptedModel('do("pour", "blue cup", "green bowl")'), None)
    assert [pour.subtask.verb, *(seen.things[n].kind for n in (pour.grasped, pour.target))] == ["pour", "cup", "bowl"]
    assert cast("do it", seen, ScriptedModel('put("blue cup", at("left"))'), None)[1].goal[0] < 220


@pytest.mark.parametrize(
    ("program", "why"),
    [('pick("watch")', "watch"), ('pick("red block")', "[Ww]hich"), ('answer(count(every("cup")))', "no motion")],
)
def test_what_cannot_be_marked_is_not_guessed(row, program, why):
    with pytest.raises(Unsure, match=why):
        cast("do it", row[2], ScriptedModel(program), None)


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ({"image_encoder.pos_embed": torch.zeros(1, 1, 1, 768)}, r"\.\[segment-anything\]"),
        ({"other": torch.zeros(1)}, "holds no SAM"),
        ({"code": Label("not", "tensors")}, "only tensors"),
    ],
)
def test_a_checkpoint_that_cannot_be_used_says_why(tmp_path, monkeypatch, content, why):
    monkeypatch.setitem(sys.modules, "segment_anything", None)
    torch.save(content, tmp_path / "sam.pth")
    with pytest.raises(BadInput, match=why):
        load_checkpoint(tmp_path / "sam.pth")
