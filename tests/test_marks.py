from itertools import combinations

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso import Simulation
from sayso.perception.marks.choice import Choice
from sayso.perception.marks.drawing import BLUE, RED, YELLOW, arrange, draw
from sayso.perception.marks.masks import cropped, mask_of
from sayso.perception.marks.points import TILES, mark
from sayso.perception.tags import DOT, Sheet, font
from sayso.runtime.oracle import Oracle
from sayso.sim.scene import Scene
from sayso.world.belief import Belief
from sayso.world.frame import Frame

seeds = st.integers(0, 2**32 - 1)
shapes = st.tuples(st.integers(5, 300), st.integers(5, 300))


def scribble(rng, shape, reach=1.0):
    """Rings, thin strokes and scattered specks: masks whose centroid is seldom on them."""
    mask, middle = np.zeros(shape, np.uint8), rng.integers(0, shape[::-1])
    spread = max(int(min(shape) * reach / 3), 1)
    for _ in range(rng.integers(1, 4)):
        a, b = np.clip(middle + rng.integers(-spread, spread + 1, (2, 2)), 0, np.array(shape[::-1]) - 1).tolist()
        cv2.line(mask, a, b if rng.random() < 0.7 else a, 1, int(rng.integers(1, spread + 1)))
        if rng.random() < 0.3:
            cv2.circle(mask, a, spread, 1, 2)
    return mask > 0


def looking_down(depth):
    height, width = depth.shape
    pose = np.diag([1.0, -1, -1, 1])
    pose[:3, 3] = 0.1, -0.2, 1
    lens = np.array([[300, 0, width / 2], [0, 310, height / 2], [0, 0, 1]])
    return Frame(np.full((height, width, 3), 128, np.uint8), depth.astype(np.float32), lens, pose)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(seeds, shapes, st.floats(0, 1))
def test_points_are_distinct_on_their_masks_and_have_depth(seed, shape, holes):
    rng = np.random.default_rng(seed)
    frame = looking_down(rng.uniform(0.5, 1, shape) * (rng.random(shape) > holes))
    masks = scribble(rng, shape), scribble(rng, shape)
    marks = mark(frame, *masks)
    for mask, side in zip(masks, (marks.p, marks.q), strict=True):
        assert bool(side) == (mask & (frame.depth > 0)).any()
        assert len({each.pixel for each in side}) == len(side) <= 6
        for each in side:
            assert mask[each.pixel[::-1]] and frame.depth[each.pixel[::-1]] > 0
            assert frame.project(np.array([each.point]))[0][0] == pytest.approx(each.pixel, abs=0.01)


def test_points_reach_both_ends_of_a_tool_and_keep_inside_its_edge():
    mask = np.zeros((200, 300), bool)
    mask[60:140, 40:100] = mask[97:103, 100:260] = True
    pixels = np.array([each.pixel for each in mark(np.zeros((200, 300, 3), np.uint8), mask, None).p])
    assert len(pixels) == 6 and pixels[:, 0].min() < 50 and pixels[:, 0].max() > 250
    assert cv2.erode(mask.astype(np.uint8), np.ones((3, 3)))[pixels[:, 1], pixels[:, 0]].all()


@settings(max_examples=25, deadline=None, derandomize=True)
@given(shapes)
def test_tiles_run_left_to_right_and_bottom_to_top(shape):
    marks = mark(looking_down(np.ones(shape)), None, None)
    assert marks.tile_at((0, shape[0] - 1)) == marks.tile_at((-50, 999)) == "a1"
    assert marks.tile_at((shape[1] - 1, 0)) == "e5"
    for tile in TILES:
        assert marks.tile_at(marks.tile_pixel(tile)) == tile
        point = marks.point_at(marks.tile_pixel(tile), 0.05)
        assert point[2] == pytest.approx(0.05)
        assert marks.frame.project(point[None])[0][0] == pytest.approx(marks.tile_pixel(tile), abs=1e-6)


@pytest.mark.parametrize(
    "shape", [(480, 640), (5, 5), (30, 40), (12, 900), (700, 9), (1500, 2000), (200, 450), (300, 200)], ids=str
)
@pytest.mark.parametrize("reach", [0.1, 1])
def test_labels_are_whole_and_cover_no_label_or_point(shape, reach):
    rng = np.random.default_rng(shape)
    held = scribble(rng, shape, reach)
    marks = mark(np.zeros((*shape, 3), np.uint8), held, np.roll(held, 3, axis=1), (shape[1] - 1, 0), outline=8)
    sheet = Sheet(marks.image)
    tags = arrange(sheet, marks, Choice("P0", "P0", "Q0", *rng.choice(TILES, 2)))
    assert sorted(tag.text for tag in tags) == sorted([*(each.label for each in marks.p + marks.q), "G", *TILES])
    dots = np.array([sheet.at(each.pixel) for each in marks.p + marks.q] + [sheet.at(marks.goal)])
    for tag in tags:
        left, top, right, bottom = tag.box
        assert 0 <= left < right < sheet.pixels.shape[1] and 0 <= top < bottom < sheet.pixels.shape[0]
        assert font().getlength(tag.text) < right - left - 4
        assert not ((dots > (left - DOT, top - DOT)) & (dots < (right + DOT, bottom + DOT))).all(axis=1).any()
        if tag.text in TILES:
            low, high = map(sheet.at, marks.tile_box(tag.text))
            assert np.all(np.less(low, tag.anchor) & np.less(tag.anchor, high))
    for a, b in combinations((tag.box for tag in tags), 2):
        assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]


def test_the_chosen_points_and_motion_are_drawn_on_top():
    held, target = np.zeros((2, 240, 320), bool)
    held[20:60, 20:100] = target[110:130, 150:170] = True
    marks = mark(np.zeros((240, 320, 3), np.uint8), held, target)
    at = Sheet(marks.image).at
    bare, chosen = draw(marks), draw(marks, Choice("P1", "P2", "Q0", "a3", "e3"))
    for picture, colors in ((bare, (RED, RED, BLUE)), (chosen, (YELLOW, RED, YELLOW))):
        assert tuple(picture.getpixel(at(marks[label].pixel)) for label in ("P1", "P3", "Q0")) == colors
    assert chosen.getpixel(at((240, 120))) == YELLOW != bare.getpixel(at((240, 120)))
    assert Choice(target="Q0", before="c3", after="c3").path(marks) == [marks["Q0"].pixel] * 3
    assert Choice("P1", "P2", "Q0", "a3", "e3").path(mark(marks.image, held, target, (260, 100)))[2] == (260, 100)


def test_a_things_mask_has_a_vessels_floor_but_not_what_is_in_it():
    objects = [
        {"kind": "bowl", "color": "blue", "at": [0.1, 0.05]},
        {"kind": "block", "color": "red", "inside": "blue bowl"},
    ]
    with Simulation(Scene.model_validate({"objects": objects})) as simulation:
        belief, frame = Oracle(simulation).look(Belief()), simulation.capture("wrist")
    part = cropped(frame, np.array([[0, -0.05, 0], [0.2, 0.15, 0.05]]))
    assert part.depth.size < frame.depth.size / 8
    red, green, blue = np.moveaxis(part.color.astype(int), 2, 0)
    for index, painted in enumerate([blue > red + 20, red > 2 * green]):
        mask = mask_of(belief, index, part)
        assert (mask & painted).sum() / (mask | painted).sum() > 0.85
        assert np.median(part.points[mask], axis=0)[:2] == pytest.approx(belief.things[index].xy, abs=0.015)
