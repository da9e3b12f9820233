import json

import numpy as np
import pytest
from PIL import Image
from standin import StandIn

import sayso
from sayso.cli.main import main
from sayso.perception.photos.levelling import level
from sayso.perception.photos.reading import Photo
from sayso.perception.photos.surface import foreground_on
from sayso.perception.segmentation.blobs import Blob
from sayso.perception.segmentation.occlusion import join_occluded
from sayso.sim.scene import Scene

OBJECTS = [
    {"kind": "mug", "color": "blue", "at": [-0.15, -0.1]},
    {"kind": "block", "color": "red", "at": [0.02, -0.1]},
    {"kind": "bowl", "color": "green", "at": [0.18, 0.1]},
]
LENS = np.array([[260, 0, 159.5], [0, 260, 119.5], [0, 0, 1]])


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """The arguments that name an RGB-D picture, and each object's true mask."""
    folder = tmp_path_factory.mktemp("table")
    with sayso.Simulation(Scene.model_validate({"objects": OBJECTS})) as simulation:
        frame, lens = simulation.capture("wrist"), simulation.description.cameras["wrist"]
        bodies = simulation.world.render(lens, simulation.camera_pose("wrist"), bodies=True).bodies
        masks = [bodies == body.id for body in simulation.world.bodies.values()]
    Image.fromarray(frame.color).save(folder / "table.png")
    np.save(folder / "depth.npy", frame.depth)
    np.savetxt(folder / "lens.txt", frame.intrinsics)
    return [f"{folder}/table.png", "--depth", f"{folder}/depth.npy", "--intrinsics", f"{folder}/lens.txt"], masks


def iou(a, b):
    return (a & b).sum() / (a | b).sum()


@pytest.mark.parametrize("given", [5, 1], ids=["with depth", "without"])
def test_things_are_outlined_named_and_found(table, tmp_path, capsys, given):
    arguments, masks = table
    files = ["--masks", str(tmp_path / "masks.png"), "--out", str(tmp_path / "out.png")]
    assert main(["see", *arguments[:given], *files, "--find", "the red cube", "--json"]) == 0
    record, labels = json.loads(capsys.readouterr().out), np.array(Image.open(tmp_path / "masks.png"))
    assert [thing["name"] for thing in record["things"]][:2] == ["blue mug", "red block"] and labels.max() == 3
    assert all(iou(labels == number, mask) > 0.8 for number, mask in enumerate(masks, start=1))
    assert record["find"]["fit"] == [2] and record == json.loads((tmp_path / "out.json").read_text())
    assert record["things"][1]["size"] == (pytest.approx([0.04] * 3, abs=0.006) if given > 1 else None)


def test_find_says_when_there_is_none_and_when_it_cannot_tell(table):
    image, _, depth, _, lens = table[0]
    seen = sayso.see(image, depth=depth, intrinsics=lens, find="screwdriver")
    assert seen.found.reply == "There is none: I do not see a screwdriver."
    assert not seen.find("yellow block").may and sorted(seen.find("containers").fit) == [1, 3]
    assert (seen.find("dirty bowl").fit, seen.find("dirty bowl").may) == ((), (3,))


def test_a_hosted_model_names_things_in_its_own_words(table, tmp_path, capsys):
    rows = [{"number": n, "kind": kind, "color": "red"} for n, kind in enumerate(["stein", "gaming die", None], 1)]
    with StandIn() as server:
        server.script = [json.dumps({"objects": rows})]
        options = ["--vlm", "openai:m", "--base-url", server.url, "--find", "stein", "--out", str(tmp_path / "o.png")]
        assert main(["see", *table[0], *options]) == 0
    shown = capsys.readouterr().out
    assert "2. red gaming die" in shown and "3. unrecognised red thing" in shown and "Fits: 1." in shown


@pytest.mark.parametrize(
    "options",
    [["--find", " the "], ["--masks", "m.jpg"], ["--masks", "old.png"], ["--masks", "a.png", "--out", "a.png"]],
)
def test_bad_options_write_nothing(table, tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.png").write_text("mine")
    assert main(["see", *table[0], *options]) == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def room(*boxes):
    """Boxes (low corner, high corner) on a small table before a wall, over a floor that fills more of the picture."""
    furniture = [((-9, -9, -0.8), (9, 9, -0.7)), ((-9, 0.9, -1), (9, 1, 2)), ((-0.25, 0.3, -0.03), (0.25, 0.9, 0))]
    v, u = np.mgrid[:240, :320]
    turn = np.array([[1, 0, 0], [0, -0.8, 0.6], [0, -0.6, -0.8]])
    rays = np.dstack([u, v, np.ones_like(u)]) @ np.linalg.inv(LENS).T @ turn.T + 1e-9
    ends = (np.array([*furniture, *boxes]) - (0, 0, 0.8))[:, :, None, None] / rays
    near, far = ends.min(axis=1).max(axis=-1), ends.max(axis=1).min(axis=-1)
    hits = np.where((near < far) & (near > 0), near, np.inf)
    which = hits.argmin(axis=0) - len(furniture)
    depth = hits.min(axis=0) + np.random.default_rng(0).normal(0, 0.001, u.shape)
    return np.where(which[..., None] >= 0, (30, 30, 40), (200, 180, 150)).astype(np.uint8), depth, which


def test_walls_floor_and_what_is_beside_the_table_are_left_out_but_not_what_overhangs_or_gives_no_depth():
    overhanging, dark = ((0.17, 0.5, 0), (0.3, 0.58, 0.06)), ((-0.15, 0.45, 0), (-0.05, 0.55, 0.04))
    color, depth, which = room(overhanging, dark, ((-0.6, 0.4, -0.7), (-0.45, 0.6, 0.1)))
    photo = level(Photo(color, np.where(which == 1, 0, depth), LENS))
    assert photo.view.world_from_camera[2, 3] == pytest.approx(0.8, abs=0.005)
    mask = foreground_on(photo.view, photo.surface)[1]
    assert mask[which == 0].mean() > 0.85 and mask[which == 1].mean() > 0.85
    assert mask[(which < 0) | (which == 2)].sum() < 60


def test_a_heap_has_no_surface():
    bumps = np.random.default_rng(0).normal(0.55, 0.03, (24, 32)).repeat(10, axis=0).repeat(10, axis=1)
    assert level(Photo(np.zeros((240, 320, 3), np.uint8), bumps, LENS)).surface is None


@pytest.mark.parametrize(("between", "height", "count"), [(True, 0.03, 1), (False, 0.03, 2), (True, 0.05, 2)])
def test_two_pieces_are_one_if_their_face_goes_on_behind_something(between, height, count):
    left, right = ((-0.15, 0.55, 0), (-0.02, 0.62, 0.03)), ((0.02, 0.55, 0), (0.15, 0.62, height))
    color, depth, which = room(left, right, *[((-0.03, 0.5, 0), (0.03, 0.53, 0.2))] * between)
    frame = level(Photo(color, depth, LENS)).view
    assert len(join_occluded([Blob({frame: np.flatnonzero(which == k)}) for k in (0, 1)], frame)) == count
