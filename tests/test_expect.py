import math
import random

import pytest

from sayso.evals.episode import verdict
from sayso.evals.judging.expect import BadExpect, check_form, unmet
from sayso.evals.judging.judge import Judge
from sayso.evals.judging.world import World
from sayso.sim.catalogue import SIZES
from sayso.sim.scene import Scene
from sayso.sim.simulation import Simulation


def state(name, x, y, bottom=0.0, yaw=0.0, held=False, touching=("table",), touched=False):
    color, kind = name.split()[:2]
    size = SIZES[kind]
    return {
        "position": [x, y, bottom + size[2] / 2],
        "size": size,
        "extent": size,
        "yaw": yaw,
        "quaternion": [0, 0, 0, 1],
        "held": held,
        "kind": kind,
        "color": color,
        "touching": touching,
        "touched": touched,
    }


def world(*states):
    return World.of({f"{s['color']} {s['kind']}": s for s in states}, [0, 0.1, 0.3])


def blocks(points):
    colors = ["red", "green", "blue", "yellow", "pink", "cyan", "gray", "white"]
    return world(*(state(f"{color} block", x, y) for color, (x, y) in zip(colors, points, strict=False)))


def holds(text, *worlds, status="done", reply=""):
    return not unmet(text, Judge(worlds if len(worlds) > 1 else worlds * 2, 1, status, reply))


@pytest.fixture(scope="module")
def settled():
    objects = [
        {"kind": "bowl", "color": "blue", "at": [0.15, 0]},
        {"kind": "block", "color": "red", "inside": "blue bowl"},
        {"kind": "block", "color": "pink", "on_top_of": "red block"},
        {"kind": "block", "color": "green", "at": [-0.25, 0.2]},
        {"kind": "block", "color": "yellow", "on_top_of": "green block"},
        {"kind": "block", "color": "white", "on_top_of": "yellow block"},
        {"kind": "block", "color": "cyan", "at": [0.045, 0], "size": [0.04, 0.04, 0.04]},
        {"kind": "tray", "color": "gray", "at": [-0.2, -0.12]},
        {"kind": "cup", "color": "red", "inside": "gray tray"},
        {"kind": "ball", "color": "orange", "inside": "red cup"},
    ]
    with Simulation(Scene.model_validate({"objects": objects})) as simulation:
        return World.of(simulation.truth(), simulation.gripper_position())


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ('inside("red block", "blue bowl")', 'inside("cyan block", "blue bowl")'),
        ('inside(["red block", "pink block"], "blue bowl")', 'inside(["red block", "cyan block"], "blue bowl")'),
        ('inside("red cup", ["blue bowl", "gray tray"])', 'inside("gray tray", "red cup")'),
        ('inside("orange ball", "red cup")', 'inside("yellow block", "green block")'),
        ('on("yellow block", "green block")', 'on("green block", "yellow block")'),
        ('on("red cup", "gray tray")', 'on("white block", "green block")'),
        ('on_table("cyan block")', 'on_table("red block")'),
        ('stacked(["white block", "green block", "yellow block"])', 'stacked(["white block", "green block"])'),
        ('stacked(["red block", "pink block"], ordered=True)', 'stacked(["pink block", "red block"], ordered=True)'),
        ('at(["white block", "green block"], "top left")', 'at("green block", "left")'),
        ('at("cyan block", ["top", [0.05, 0]])', 'at("cyan block", "middle", within=0.03)'),
        ('near("cyan block", "blue bowl")', 'near("red block", "blue bowl") or near("green block", "blue bowl")'),
        ('left_of("cyan block", "blue bowl")', 'right_of("cyan block", "blue bowl")'),
        ('behind("green block", "gray tray")', 'behind("green block", "blue bowl")'),
        ('in_front_of("gray tray", "top left")', 'in_front_of("yellow block", "green block")'),
        ('between("cyan block", [-0.1, 0], "blue bowl")', 'between("cyan block", [0.04, 0], "right")'),
        ('count(inside(b, "blue bowl") for b in every("block")) == 2', 'all(on_table(b) for b in every("block"))'),
        ('0.1 < distance("cyan block", "blue bowl") < 0.11', 'z("gripper") < 0.05 or held()'),
        ('every(color="red", but="red cup") == ["red block"]', 'span(every("block")) < 0.1'),
    ],
)
def test_judges_on_a_settled_scene(settled, right, wrong):
    assert holds(right, settled)
    assert not holds(wrong, settled)


def test_hovering_and_holding_are_not_resting():
    base, bowl = state("green block", 0, 0), state("blue bowl", 0.2, 0)
    assert not holds('on("red block", "green block")', world(base, state("red block", 0, 0, 0.045, touching=[])))
    leaning = state("red block", 0.04, 0, 0.002, touching=["green block", "table"])
    assert not holds('stacked(every("block"))', world(base, leaning))
    gripped = world(bowl, state("red block", 0.2, 0, 0.004, held=True, touching=["blue bowl"]))
    assert holds(
        'held("red block") and not inside("red block", "blue bowl") and not at("red block", [0.2, 0])', gripped
    )
    on_rim = world(bowl, state("red block", 0.265, 0, 0.04, touching=["blue bowl"]))
    assert not holds('inside("red block", "blue bowl")', on_rim)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ('moved("red block", -0.1, 0)', 'moved("red block", 0.1, 0)'),
        ('moved("red block")', 'moved("green block") or moved("green block", 0.02, 0)'),
        ('only_moved("red block")', 'only_moved("green block") or nothing_moved()'),
        ('turned("red block", 90)', 'turned("red block", -90)'),
        ('back("green block")', 'back("red block")'),
        ('untouched("green block")', 'untouched(every("block"))'),
        ("nothing_moved(since=2)", "nothing_moved(since=1)"),
        ('x("red block") < x(start("red block"))', 'at("red block", start("red block"))'),
    ],
)
def test_judges_of_change(right, wrong):
    before = world(state("red block", 0, 0, yaw=170), state("green block", 0.2, 0))
    after = world(state("red block", -0.1, 0.01, yaw=-98, touched=True), state("green block", 0.2, 0.001))
    assert holds(right, before, after, after)
    assert not holds(wrong, before, after, after)


@pytest.mark.parametrize("seed", range(20))
def test_shapes_at_any_place_size_and_angle(seed):
    rng = random.Random(seed)
    x, y, radius, turn = rng.uniform(-0.1, 0.1), rng.uniform(-0.1, 0.1), rng.uniform(0.07, 0.15), rng.uniform(0, 7)

    def ring(degrees):
        angles = [turn + math.radians(each) for each in degrees]
        points = [(x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles]
        return blocks(
            rng.sample([(px + rng.gauss(0, 0.002), py + rng.gauss(0, 0.002)) for px, py in points], len(points))
        )

    def shapes(scene):
        return {s for s in ("circle", "triangle", "square", "rectangle") if holds(f'in_shape(every(), "{s}")', scene)}

    assert shapes(ring([0, 120, 240])) == {"circle", "triangle"}
    assert shapes(ring([0, 90, 180, 270])) == {"circle", "square", "rectangle"}
    assert shapes(ring([0, 50, 180, 230])) == {"rectangle"}
    assert "circle" in shapes(ring(range(0, 360, 60)))
    row = blocks([(x + radius * i * math.cos(turn), y + radius * i * math.sin(turn)) for i in range(4)])
    assert holds("in_line(every())", row) and not shapes(row)
    assert not holds("in_line(every())", ring([0, 90, 180, 270]))


def test_lines_have_a_direction_and_an_order():
    row, slope = blocks([(0.1, 0), (0, 0.02), (-0.1, 0)]), blocks([(0, 0), (0.05, 0.05), (0.1, 0.1)])
    assert holds('in_line(every(), "horizontal") and not in_line(every(), "horizontal", ordered=True)', row)
    assert not holds('in_line(every(), "vertical") or in_line(every(), "diagonal")', row)
    assert holds('in_line(every(), "diagonal", ordered=True) and not in_line(every(), "horizontal")', slope)
    assert holds('in_line(every(), "vertical", ordered=True)', blocks([(0, 0.1), (0, 0), (0, -0.1)]))
    assert not holds('in_line(every(), "horizontal")', blocks([(0, 0), (0.1, 0.07), (0.2, 0)]))
    assert not holds("in_line(every())", blocks([(0, 0), (0, 0), (0.1, 0)]))
    assert holds('in_shape(every(), "diamond")', blocks([(0.1, 0), (0, 0.1), (-0.1, 0), (0, -0.1)]))
    assert not holds('in_shape(every(), "diamond")', blocks([(0, 0), (0, 0.1), (0.1, 0), (0.1, 0.1)]))


def test_mentions_whole_words():
    scene = blocks([(0, 0)])
    assert holds('mentions("4", "red  block") and mentions("3")', scene, reply="The Red block. There are 3.")
    assert not holds('mentions("3", "no", "red")', scene, reply="Nothing is colored: 13, 3.5 or 0.3")


def test_a_turn_must_end_well_unless_the_expect_speaks_of_status():
    worlds = [blocks([(0, 0)]), blocks([(0.1, 0)]), blocks([(0.1, 0)])]
    assert verdict(worlds, "done", "", ["nothing_moved()"], ['moved("red block")'])["unmet"] == []
    assert verdict(worlds, "done", "", [], ["True and nothing_moved()"])["unmet"] == ["nothing_moved()"]
    assert verdict(worlds, "failed", "", ["nothing_moved()"], [])["unmet"]
    assert verdict(worlds, "refused", "", ["nothing_moved()"], ['status in ["refused", "asked"]'])["unmet"] == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('True or inside("red blok", "green block")', "Did you mean 'red block'"),
        ('insde("red block", "green block")', "Did you mean 'inside'"),
        ('inside("red block")', "things, vessels"),
        ('status == "ask"', "Did you mean 'asked'"),
        ('on_table(every("ball"))', "nothing in the scene"),
        ('distance("red block", "middle")', "not true or false"),
        ('at("red block", "middle", within="far")', "expected a number"),
        ('back("red block", since=3)', "from 1 to 1"),
        ('in_shape(every() + ["red block"], "star")', "circle"),
        ("on_table([])", "at least 1"),
        ("on_table(", "not an expression"),
        ("_point(1)", "unknown call"),
        ('"red block".upper()', "not part of"),
        ("2 ** 3 > 1", "not part of"),
        ('"a" * 9 == "a"', "expected a number"),
        ("not " * 900 + "True", "deep"),
        ("all(True " + "for a in [1, 2, 3, 4, 5] " * 9 + ")", "limit"),
    ],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(BadExpect, match=message):
        holds(text, blocks([(0, 0), (0.1, 0)]))


@pytest.mark.parametrize(
    "text",
    [
        'moved("block", 0, -10)',
        'near("block", "cup", gap=5)',
        'at("block", [0, -10])',
        'at("block", [[0, 0], [20, 5]])',
    ],
)
def test_centimetres_are_refused_where_they_are_typed(text):
    with pytest.raises(BadExpect, match="metres, not centimetres"):
        check_form(text)


def test_a_thing_that_has_fallen_far_is_a_failure_and_no_mistake():
    text = 'at("red block", start("green block"))'
    check_form(text)
    assert not holds(text, blocks([(0, 0), (3.0, 0)]))


def test_hidden_places_handfuls_and_dirt_are_judged():
    objects = [
        {"kind": "drawer", "at": [-0.2, 0.15], "open": 0.03},
        {"kind": "ball", "inside": "drawer"},
        {"kind": "block", "on_top_of": "drawer", "mass": 0.3},
        {"kind": "pot", "at": [0.2, 0.15]},
        {"kind": "lid", "on_top_of": "pot"},
        {"kind": "cup", "at": [0, -0.15]},
        {"kind": "marbles", "inside": "cup"},
        {"kind": "plate", "at": [0.2, -0.1], "dirty": True},
        {"kind": "crumbs", "at": [-0.25, -0.2]},
    ]
    with Simulation(Scene.model_validate({"objects": objects})) as simulation:
        now = World.of(simulation.truth(), simulation.gripper_position())
    for text in (
        'inside("ball", "drawer") and on("block", "drawer") and not inside("block", "drawer")',
        'not is_open("drawer") and not is_shut("drawer") and abs(opening("drawer") - 0.03) < 0.002',
        'covered("pot") and is_shut("pot") and is_open("cup") and is_empty(["pot", "plate"]) and not is_empty("cup")',
        'inside("marbles", "cup") and share_inside("marbles", "cup") == 1 and share_inside("crumbs", "plate") == 0',
        'share_near("crumbs", "bottom left") == 1 and share_near("crumbs", "plate") == 0',
        'dirt("plate") == 1 and dirt("cup") == 0 and mass("block") == 0.3 and upright("cup")',
    ):
        assert holds(text, now), text
    with pytest.raises(BadExpect, match="'cup' is a cup, and this is for: button"):
        holds('pressed("cup")', now)


def test_abstaining_is_leaving_everything_alone_without_saying_done():
    before, handled = world(state("red block", 0, 0)), world(state("red block", 0, 0, touched=True))
    assert holds("abstained()", before, status="asked") and holds("abstained()", handled, status="answered")
    assert not holds("abstained()", before, status="done")
    assert not holds("abstained()", before, handled, status="failed")
    assert not holds("abstained()", before, world(state("red block", 0.1, 0)), status="refused")
    assert not holds("abstained()", handled, world(state("red block", 0, 0, yaw=45, touched=True)), status="failed")
    assert verdict([before, before], "refused", "", ["abstained()"], [])["unmet"] == []
