import codecs
from pathlib import Path

import numpy as np
import pybullet_data
import pytest
import trimesh
from PIL import Image
from shapes import box, dish, tee, two_tone

from sayso.errors import BadInput
from sayso.evals.judging.judge import Judge
from sayso.evals.judging.world import World
from sayso.robot.camera import mounting
from sayso.robot.description import Camera
from sayso.sim.assets import cache, visuals
from sayso.sim.engine import bullet
from sayso.sim.scene import Scene, load_scene
from sayso.sim.simulation import Simulation

ABOVE = Camera(position=(0, 0, 1), look_at=(0, 0, 0), up=(0, 1, 0), fov=14.6, width=128, height=128)  # 2 mm a pixel
MESH = '<geometry><mesh filename="{}" scale="0.001 0.001 0.001"/></geometry>'
CUBE = '<geometry><box size="0.04 0.04 0.04"/></geometry>'


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)


def look(first, *others):
    """The truth, and the colour seen from above at (x, y), with the first object in the middle."""
    with Simulation(Scene(objects=[first | {"at": (0, 0)}, *others])) as simulation:
        picture = simulation.world.render(ABOVE, mounting(ABOVE)).color.astype(int)
        return simulation.truth(), lambda x, y: picture[64 - round(y / 0.002), 64 + round(x / 0.002)]


def judge(truth):
    return Judge([World.of(truth, (0, 0, 0))], 1, "", "")


def is_two_tone(color):
    (red, _, little), (less, _, blue) = color(-0.02, 0), color(0.02, 0)
    return red > 180 and blue > 180 and little < 60 and less < 60


@pytest.mark.parametrize("form", ["obj", "stl", "stl_ascii", "glb", "ply", "dae", "obj with a mark"])
def test_each_format_loads_at_its_size(tmp_path, form):
    content = box(0.06, 0.04, 0.02, at=(1, 2, 3)).export(file_type=form.split()[0])
    content = content.encode() if isinstance(content, str) else content
    if form == "obj with a mark":
        content = codecs.BOM_UTF8 + content[content.index(b"v ") :]
    (path := tmp_path / f"thing.{form[:3]}").write_bytes(content)
    thing = look({"mesh": path})[0]["thing"]
    assert thing["size"] == pytest.approx([0.06, 0.04, 0.02], abs=5e-4)
    assert thing["position"] == pytest.approx([0, 0, 0.01], abs=5e-4)


@pytest.mark.parametrize(
    ("suffix", "texture"), [("obj", True), ("glb", True), ("obj", False), ("glb", False), ("ply", False)]
)
def test_a_mesh_keeps_its_own_colours(suffix, texture):
    two_tone(box(0.06, 0.04, 0.02).subdivide().subdivide(), texture).export(f"thing.{suffix}")
    assert is_two_tone(look({"mesh": f"thing.{suffix}"})[1])


@pytest.mark.parametrize("texture", [True, False])
def test_a_heavy_mesh_is_lightened_and_keeps_its_size_and_colours(monkeypatch, texture):
    monkeypatch.setattr(visuals, "MAX_FACES", 1000)
    two_tone(trimesh.creation.icosphere(4, 0.03), texture).export("ball.glb")
    truth, color = look({"mesh": "ball.glb"})
    drawn = cache.converted(Scene(objects=[{"mesh": "ball.glb"}]).objects[0]).visual(0)
    assert 300 < drawn.read_text().count("\nf ") <= 1000
    assert truth["thing"]["size"] == pytest.approx([0.06] * 3, abs=0.001)
    assert color(-0.014, 0).argmax() == 0 and color(0.014, 0).argmax() == 2


def test_a_mesh_is_converted_once_and_again_when_its_texture_changes(tmp_path, monkeypatch):
    two_tone(box(0.06, 0.04, 0.02), texture=True).export("thing.obj")
    look({"mesh": "thing.obj"})
    with monkeypatch.context() as patch:
        patch.delattr(cache, "convert")
        assert is_two_tone(look({"mesh": "thing.obj"})[1])
    Image.new("RGB", (8, 8), (0, 200, 0)).save(next(tmp_path.glob("*.png")))
    truth, color = look({"mesh": "thing.obj"})
    assert color(0, 0).argmax() == 1 and truth["thing"]["color"] == "green"


def test_a_concave_mesh_collides_and_casts_its_shadow_as_it_is_shaped():
    tee().export("tee.stl")
    block = {"kind": "block", "size": (0.02, 0.02, 0.02), "at": (0.04, -0.028)}  # within the convex hull
    truth, color = look({"mesh": "tee.stl"}, block)
    assert truth["block"]["position"][:2] == pytest.approx(block["at"], abs=0.001)
    lit = color(-0.06, 0.07).sum()
    assert color(0.03, 0.028).sum() > 0.92 * lit > color(-0.02, 0.012).sum()


def test_a_users_vessel_holds_things_and_a_mesh_is_in_a_bin_or_on_another():
    dish().export("dish.obj")
    box(0.03, 0.03, 0.02).export("die.obj")
    truth, _ = look(
        {"mesh": "dish.obj", "name": "dish"},
        {"mesh": "die.obj", "name": "held", "inside": "dish"},
        {"mesh": "die.obj", "name": "beside", "at": (0.063, 0.03), "yaw": 25},
        {"kind": "bin", "at": (-0.2, 0)},
        {"mesh": "die.obj", "name": "binned", "inside": "bin"},
        {"mesh": "die.obj", "name": "upper", "on_top_of": "beside"},
    )
    assert judge(truth).inside("held", "dish") and not judge(truth).is_empty("dish")
    assert truth["held"]["position"][2] == pytest.approx(0.014, abs=0.005)
    assert not judge(truth).inside("beside", "dish")
    assert judge(truth).inside("binned", "bin") and judge(truth).on("upper", "beside")
    with pytest.raises(BadInput, match="no hollow"):
        look({"mesh": "dish.obj", "up": "-z"}, {"kind": "ball", "inside": "thing"})


def test_a_round_mesh_stops_rolling():
    trimesh.creation.icosphere(3, 0.03).export("ball.ply")
    with Simulation(Scene(objects=[{"mesh": "ball.ply", "at": (0, 0)}])) as simulation:
        client, ball = simulation.world.client, simulation.world.bodies["thing"].id
        client.changeDynamics(ball, -1, activationState=bullet.ACTIVATION_STATE_WAKE_UP)
        client.resetBaseVelocity(ball, (0.2, 0, 0), (0, 0.2 / 0.03, 0))
        assert 0.01 < simulation.truth()["thing"]["position"][0] < 0.2
        assert np.abs(client.getBaseVelocity(ball)[0]).max() < 0.003


@pytest.mark.parametrize(
    "name", ["../meshes/part.stl", "package://kit/meshes/part.stl", "file://{}/kit/meshes/part.stl"]
)
def test_a_urdf_finds_its_meshes_and_keeps_its_links_colours_and_mass(tmp_path, name):
    for folder in ("kit/meshes", "kit/urdf"):
        (tmp_path / folder).mkdir(parents=True)
    box(40, 40, 40).export("kit/meshes/part.stl", file_type="stl_ascii")
    mesh, mass = MESH.format(name.format(tmp_path)), '<inertial><mass value="0.2"/></inertial>'
    (tmp_path / "kit/urdf/pair.urdf").write_text(f"""<robot name="pair">
        <material name="red"><color rgba="1 0 0 1"/></material>
        <link name="a">{mass}<visual>{mesh}<material name="red"/></visual><collision>{mesh}</collision></link>
        <link name="b">{mass}<visual>{CUBE}<material name="blue"><color rgba="0 0 1 1"/></material></visual></link>
        <joint name="j" type="fixed"><parent link="a"/><child link="b"/><origin xyz="0.04 0 0"/></joint></robot>""")
    truth, color = look({"urdf": "kit/urdf/pair.urdf"})
    assert truth["thing"]["size"] == pytest.approx([0.08, 0.04, 0.04], abs=0.001)
    assert truth["thing"]["mass"] == 0.4 and is_two_tone(color)


def test_a_urdf_of_no_mass_is_fixed(tmp_path):
    link = f'<link name="a"><inertial><mass value="0"/></inertial><collision>{CUBE}</collision></link>'
    (tmp_path / "post.urdf").write_text(f'<robot name="post">{link}</robot>')
    truth, _ = look({"urdf": "post.urdf"}, {"kind": "block", "on_top_of": "thing", "mass": 5})
    assert truth["thing"]["mass"] == 0 and judge(truth).on("block", "thing")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.obj", "", "no triangles"),
        ("a.obj", "v 0 0 0\nv 0.1 0 0\nv 0 nan 0\nf 1 2 3\n", "cannot be read as OBJ"),
        ("a.obj", "v 0 0 0\nv 0.1 0 0\nv 0 0.1 0\nf 1 2 9\n", "cannot be read as OBJ"),
        ("a.obj", "v 0 0 0\nv 0.1 0 0\nv 0.2 0 0\nf 1 2 3\n", "no surface"),
        ("a.obj", "v 0 0 0\nv 40 0 0\nv 0 40 0\nf 1 2 3\n", "40 m long.*`scale`"),
        ("a.stl", "solid a\nfacet normal 0 0", "no triangles|cannot be read"),
        ("a.glb", "glTF cut short", "cannot be read as GLB"),
        ("a.ply", "ply\nformat", "cannot be read as PLY"),
        ("a.dae", "<COLLADA>", "cannot be read as DAE"),
        ("a.fbx", "x", "not a mesh file"),
        ("a.urdf", "<robot>", "cannot be read as URDF"),
        ("a.urdf", '<robot><link name="a"/></robot>', "no link has a shape"),
        ("a.urdf", '<robot><link name="a"/><link name="b"/></robot>', "one tree"),
        ("a.urdf", f'<robot><link name="a"><visual>{MESH.format("gone.stl")}</visual></link></robot>', "gone.stl"),
    ],
)
def test_a_broken_file_is_refused_with_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(BadInput, match=cause):
        look({"urdf" if name.endswith("urdf") else "mesh": name})


def test_a_dae_has_its_unit_and_the_texture_that_lies_beside_it():
    duck = {"mesh": Path(pybullet_data.getDataPath(), "duck.dae"), "up": "y", "scale": 0.04}
    thing = look(duck)[0]["thing"]
    assert thing["color"] == "yellow" and thing["size"][0] == pytest.approx(1.655 * 0.04, abs=0.002)


def test_a_scene_names_files_of_pybullet_data_unless_it_has_its_own(tmp_path):
    assert all(item.mesh.is_file() for item in load_scene("toys").objects if item.kind != "bin")
    box(0.06, 0.04, 0.02).export("duck.obj")
    (tmp_path / "scene.yaml").write_text("objects: [{mesh: duck.obj}]")
    assert load_scene(tmp_path / "scene.yaml").objects[0].mesh == tmp_path / "duck.obj"
