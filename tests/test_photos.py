import json
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

from sayso.cli.main import main
from sayso.errors import BadInput
from sayso.perception.photos.levelling import level
from sayso.perception.photos.reading import Photo, read_photo
from sayso.world.frame import Frame

COLOR = np.random.default_rng(0).integers(0, 256, (30, 40, 3), np.uint8)
MILLIMETRES = np.arange(500, 1700, dtype=np.uint16).reshape(30, 40)
LENS = [[50, 0, 18], [0, 60, 14], [0, 0, 1]]
ECHOED = "header:\n  frame_id: a\nheight: 30\nwidth: 40\nk:\n{}roi:\n  height: 0\n  width: 0\n---\n".format(
    "".join(f"- {number:.1f}\n" for number in np.ravel(LENS))
)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.fromarray(COLOR).save("color.png")
    Image.fromarray(MILLIMETRES).save("depth.png")
    np.savetxt("lens.txt", LENS)
    return lambda *names: [tmp_path / name for name in names]


def cloud(photo):
    return Frame(photo.color, photo.depth, photo.intrinsics, np.eye(4)).points


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_is_set_upright_and_its_depth_and_intrinsics_turn_with_it(files, orientation):
    exif = Image.Exif()
    exif[274] = orientation
    Image.fromarray(COLOR).save("turned.jpg", exif=exif)
    photo = read_photo(*files("turned.jpg", "depth.png", "lens.txt"))
    assert np.array_equal(photo.color, ImageOps.exif_transpose(Image.open("turned.jpg")))
    stored = read_photo(*files("color.png", "depth.png", "lens.txt"))
    order = np.argsort(photo.depth, axis=None)
    assert np.array_equal(photo.color.reshape(-1, 3)[order], np.reshape(Image.open("turned.jpg"), (-1, 3)))
    ranges = [np.linalg.norm(cloud(each), axis=2).ravel() for each in (photo, stored)]
    assert ranges[0][order] == pytest.approx(ranges[1], abs=1e-5)


@pytest.mark.parametrize(
    ("picture", "name", "corner"),
    [
        (Image.new("RGBA", (20, 20), (200, 0, 0, 0)), "a.png", (255, 255, 255)),
        (Image.new("LA", (20, 20), (90, 255)), "a.png", (90, 90, 90)),
        (Image.new("L", (20, 20), 90), "a.jpg", (90, 90, 90)),
        (Image.new("CMYK", (20, 20), (0, 255, 255, 0)), "a.jpg", (255, 0, 0)),
        (Image.fromarray(MILLIMETRES), "a.png", (75, 75, 75)),
    ],
)
def test_every_mode_becomes_rgb(files, picture, name, corner):
    picture.save(name)
    assert tuple(read_photo(*files(name)).color[0, 0]) == corner


def test_depth_comes_in_any_unit_and_with_holes(files):
    holed, metres = MILLIMETRES * 10, MILLIMETRES / np.float32(1000)
    holed[0, :3], metres[0, :3] = (0, 65535, 0), (np.nan, np.inf, -1)
    Image.fromarray(holed).save("fine.png")
    Image.fromarray(metres).save("metres.tiff")
    np.save("metres.npy", metres[..., None].astype(np.float16))
    for name, scale in (("fine.png", 10000), ("fine.png", 0.0001), ("metres.tiff", None), ("metres.npy", None)):
        depth = read_photo(*files("color.png", name, "lens.txt"), scale).depth
        assert not depth[0, :3].any() and depth[1:] == pytest.approx(MILLIMETRES[1:] / 1000, abs=1e-3)


@pytest.mark.parametrize(
    "text",
    [
        "50, 60, 18, 14",
        "# K\n 5.0e+01\t0\t18\t\n 0\t60\t14\t\n 0\t0\t1\t\n",
        json.dumps(LENS),
        json.dumps({"fx": 50, "fy": 60, "ppx": 18, "ppy": 14}, indent="\t"),
        json.dumps({"width": 40, "intrinsic_matrix": np.ravel(LENS, "F").tolist()}),
        "camera_matrix:\n  rows: 3\n  data: [50, 0, 18, 0, 60, 14, 0, 0, 1]",
        "%YAML:1.0\n---\ncamera_matrix: !!opencv-matrix\n   dt: d\n   data: [ 50., 0., 18.,\n    0, 60, 14, 0, 0, 1 ]",
        "%YAML:1.0\nK: !!opencv-matrix\n   data: [ 50., 0., 18., 0., 60., 14., 0., 0., 1. ]",
        '<?xml version="1.0"?><opencv_storage><K><data>50. 0 18\n0 60 14 0 0 1</data></K></opencv_storage>',
        pytest.param(ECHOED * 500 + "head", id="ros2 topic echo"),
        "\ufeffcx,cy,fx,fy\r\n18,14,50,60\r\n",
        "x,y,z\n50,0,18\n0,60,14\n0,0,1",
        "fx,50\nfy,60\ncx,18\ncy,14",
        "fx;fy;cx;cy;width;height\n25;30;8.75;6.75;20;15",
        "image_width: 80\nimage_height: 60\ncamera_matrix: {data: [100, 0, 36.5, 0, 120, 28.5, 0, 0, 1]}",
    ],
)
def test_intrinsics_come_in_the_usual_forms(files, text):
    files("other")[0].write_text(text)
    assert read_photo(*files("color.png", "depth.png", "other")).intrinsics.tolist() == LENS


@pytest.mark.parametrize(
    ("text", "why"),
    [("{width: 32, height: 18, fx: 50, fy: 50, cx: 16, cy: 9}", "cannot be rescaled"), ("25 30 10 7", "do not fit")],
)
def test_intrinsics_for_another_picture_are_refused(files, text, why):
    files("other")[0].write_text(text)
    with pytest.raises(BadInput, match=why):
        read_photo(*files("color.png", "depth.png", "other"))


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("absent.png", "no such file"),
        ("lens.txt", "not an image"),
        ("cut.png", "cannot be read"),
        ("vast.png", "limit of 64 megapixels"),
        ("color.png --depth depth.png", "needs --intrinsics"),
        ("color.png --intrinsics lens.txt", "no --depth"),
        ("color.png --depth small.npy --intrinsics lens.txt", "20 x 30 pixels, but the picture is 40 x 30"),
        ("color.png --depth color.png --intrinsics lens.txt", "not a depth image"),
        ("color.png --depth empty.npy --intrinsics lens.txt", "holes"),
        ("color.png --depth objects.npy --intrinsics lens.txt", "not a NumPy array"),
        ("color.png --depth depth.png --intrinsics lens.txt --depth-scale 1", "implausible for a table top"),
        ("color.png --depth depth.png --intrinsics lens.txt --depth-scale 1e5", "1000 or 10000 would fit"),
        ("color.png --depth depth.png --intrinsics depth.png", "intrinsics"),
        ("color.png --depth depth.png --intrinsics unit.txt", "must be in pixels"),
        ("color.png --out depth.png", "nothing is ever overwritten"),
        ("color.png --out a.jpg", "ends in .png"),
        ("color.png --out lens.txt/a.png", "not a folder"),
        ("color.png --sam lens.txt", "not a PyTorch file"),
    ],
)
def test_bad_input_exits_2_says_why_and_writes_nothing(files, tmp_path, capsys, words, why):
    whole = files("color.png")[0].read_bytes()
    header = b"IHDR" + struct.pack(">II", 9000, 9000) + whole[24:29]
    files("vast.png")[0].write_bytes(whole[:12] + header + struct.pack(">I", zlib.crc32(header)) + whole[33:])
    files("cut.png")[0].write_bytes(whole[:900])
    np.savetxt("unit.txt", [0.9, 1.2, 0.5, 0.5])
    for name, array in {"small": MILLIMETRES[:, :20], "empty": 0 * MILLIMETRES, "objects": np.array([{}])}.items():
        np.save(name, array)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    image, *options = words.split()
    assert main(["ground", image, "press the button", *options]) == 2
    assert why in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_large_photograph_is_shrunk_and_levelled_but_answers_in_its_own_pixels_and_frame():
    lens, up = np.array([[1400, 0, 790], [0, 1400, 610], [0, 0, 1]]), np.array([0.1, -0.6, -0.79])
    up /= np.linalg.norm(up)
    rays = cloud(Photo(None, np.ones((1200, 1600), np.float32), lens))
    heights = np.zeros((1200, 1600))
    heights[500:700, 700:900] = 0.05
    photo = Photo(np.zeros((1200, 1600, 3), np.uint8), ((heights - 0.6) / (rays @ up)).astype(np.float32), lens)
    levelled = level(photo)
    assert levelled.image.shape == (768, 1024, 3)
    for pixel, height in (((512, 384), 0.05), ((1023, 767), 0), ((0, 0), 0)):
        (u, v), world = levelled.pixel(pixel), levelled.view.points[pixel[::-1]]
        assert world[2] == pytest.approx(height, abs=0.002)
        assert levelled.point(pixel) == pytest.approx(cloud(photo)[v, u], abs=1e-4)
        assert levelled.point(pixel, world) == pytest.approx(cloud(photo)[v, u], abs=0.002)
