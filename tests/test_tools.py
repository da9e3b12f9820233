from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from tabletalk import Talk, blocks, table

import sayso
from sayso.tools import registry
from sayso.tools.library import all_tools, reference, vocabulary
from sayso.tools.stops import ToolError

BLUE, GREEN = "blue bowl", "green bowl"
BLOCKS = ["red block", "green block", "yellow block", "blue block"]


@pytest.mark.parametrize(
    ("program", "bases"),
    [
        ('put(every("block", but="red block"), inside("blue bowl"))', [None, BLUE, BLUE, BLUE]),
        ('put(every("thing"), inside("green bowl"))', [GREEN] * 4),
        ('put(every("block"), inside(a("bowl")), "matching")', [None, GREEN, None, BLUE]),
        ('put(["green block", "blue block"], inside("bowl"), "mismatched")', [None, BLUE, None, GREEN]),
        ('put(every("block"), inside(a("bowl")), "same")', [BLUE] * 4),
        ('put(every("block"), inside("blue bowl"))\nleave("green block")', [BLUE, None, BLUE, BLUE]),
        ('put("red block", inside("blue bowl"))\nput(others(), inside("green bowl"))', [BLUE, GREEN, GREEN, GREEN]),
        ('put(every("block", at("left")), on("green bowl"))', [GREEN, GREEN, None, None]),
        ('put(nth("block", 2, "right"), inside(closest("bowl", "red block")))', [None, None, BLUE, None]),
        ('put(the("block", colored_like("green bowl")), inside("blue one"))', [None, BLUE, None, None]),
        ('put(a("block"), inside(every("bowl")))', [BLUE, GREEN, None, None]),
        ('put(a("block", n=2), inside("blue bowl"))', [BLUE, BLUE, None, None]),
        ('stack(["blue block", "red block", "green block"])', ["blue block", "red block", None, None]),
        ('put("red block", on("green block"))\nput("green block", on("blue block"))', [*BLOCKS[1::2], None, None]),
        ('put(every("block"), on("blue block"))', ["blue block", "red block", "green block", None]),
        ('pick("red block")\nput(it(), inside("blue bowl"))', [BLUE, None, None, None]),
        ('for b in every("bowl"):\n    put(b.color + " block", inside(b))', [None, GREEN, None, BLUE]),
        (
            'if count("block") > 2:\n    put(middle(every("block", but="red block")), on(BLUE))',
            [None, None, BLUE, None],
        ),
    ],
)
def test_things_end_where_the_program_says(program, bases):
    talk = blocks()
    assert talk(program.replace("BLUE", repr(BLUE))) == "done"
    assert [talk.base(name) for name in BLOCKS] == bases
    assert talk.moved() <= set(BLOCKS)


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ('pick("screwdriver")', "do not see a screwdriver"),
        ('put("pink block", inside("blue bowl"))', "I see a red block, a green block"),
        ('for ball in every("ball"):\n    pick(ball)', "do not see a ball"),
        ('put("red block", inside("green block"))', "Nothing will go inside"),
        ('put("red block", on("red block"))', "needs another thing"),
        ('leave("red block")\npick("red block")', "leave the red block alone"),
        ('pick(every("block"))', "one thing at a time"),
        ('move("red block", "left", 50)', "out of my reach"),
        ('put(a("block", n=5), table())', "only 4"),
        ('put(every("block"), inside(a("bowl")), "different")', "only 2"),
        ('do("juggle", "blue bowl")', "do not know how to juggle"),
        ("undo()", "nothing to undo"),
    ],
)
def test_refusals_say_why(program, words):
    talk = blocks()
    assert talk(program) == "refused"
    assert words in talk.reply


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ('arrange(every("block"), "star")', "triangle"),
        ('move("red block", "sideways")', "top left"),
        ('move("red block", "left", float("nan"))', "distance"),
        ("put(3, table())", "description"),
        ('pick(the("block", "left"))', "A filter is"),
    ],
)
def test_wrong_arguments_list_the_alternatives(program, words):
    with pytest.raises(ToolError, match=words):
        blocks()(program)


@pytest.mark.parametrize(
    ("program", "reply"),
    [
        ('answer(count("block"))', "I see 4 blocks."),
        ('answer(count(every("block", inside("blue bowl"))))', "I see 0 blocks in the blue bowl."),
        ('answer(exists("ball"))', "No, I do not see a ball."),
        ('answer(is_at("red block", left_of("green block")))', "Yes, the red block is left of the green block."),
        ('answer(color(nth("block", 1, "right")))', "The block is blue."),
        ('answer(closest("block", "red block"))', "The green block."),
        ('answer(distance("blue bowl", "green bowl"))', "They are about 24 cm apart, centre to centre."),
        ('put("red block", on("blue bowl"))\nanswer(where("red block"))', "The red block is in the blue bowl."),
    ],
)
def test_answers(program, reply):
    assert blocks().read(program).reply == reply


def test_named_places_and_offsets():
    talk = blocks()
    assert talk('put(every("block"), at("bottom left"))') == "done"
    assert all(np.linalg.norm(talk.xy(name) - (-0.25, -0.2)) < 0.06 for name in BLOCKS)
    assert talk('put(every("block"), corners(), "different")') == "done"
    assert len({tuple(np.sign(talk.xy(name))) for name in BLOCKS}) == 4
    talk('put("red block", in_front_of("blue bowl", "little"))', 'put("blue block", in_front_of("green bowl", "lot"))')
    assert 0.09 < (talk.xy(BLUE) - talk.xy("red block"))[1] < 0.2 < (talk.xy(GREEN) - talk.xy("blue block"))[1]


def test_later_goals_see_where_earlier_ones_put_things():
    talk = blocks()
    talk('put("red block", at(0, -0.2))\nput("blue block", left_of("red block", inches(4)))')
    assert talk.xy("blue block") == pytest.approx((-0.1016, -0.2))


@pytest.mark.parametrize("shape", ["line", "vertical line", "diagonal line", "circle", "square", "triangle", "diamond"])
def test_shapes_leave_room_and_avoid_the_bowls(shape):
    talk = blocks()
    assert talk(f'arrange(every("block"), "{shape}")') == "done"
    points = np.array([talk.xy(name) for name in BLOCKS])
    assert pdist(points).min() > 0.06
    assert talk.moved() <= set(BLOCKS)
    assert (np.linalg.svd(points - points.mean(axis=0))[1][1] < 0.015) == ("line" in shape)


def test_a_swap_within_a_tower_builds_it_again():
    talk = Talk(table(("red block", 0, 0), ("green block", 0), ("blue block", 1)))
    assert talk('swap("red block", "green block")') == "done"
    assert [talk.base(f"{color} block") for color in ("green", "red", "blue")] == [None, "green block", "red block"]


def test_a_free_stack_has_the_wide_below_and_the_ball_on_top():
    talk = Talk(table(("red ball", 0, 0), ("green block", 0.1, 0), ("blue block", -0.15, 0, 1.5)))
    assert talk('stack(every("thing"))') == "done"
    assert (talk.base("red ball"), talk.base("green block")) == ("green block", "blue block")


def test_the_manual_and_the_tools_agree():
    manual = (Path(__file__).parents[1] / "docs/language.md").read_text()
    assert [name for name in all_tools() if f"{name}(" not in manual] == []
    assert dict(vocabulary(all_tools().values()).calls)["put"] == ("things", "place", "pairing")


def test_a_users_tool_takes_things_and_plain_values(monkeypatch):
    monkeypatch.setitem(registry.ADDED, "taller", None)

    @sayso.tool
    def taller(thing: sayso.Thing, centimetres: float) -> bool:
        """Whether it is taller than that."""
        return thing.size[2] * 100 > centimetres

    assert "taller(thing: Thing, centimetres: float)  # Whether" in reference(all_tools().values())
    assert blocks().read('answer(taller("red block", 3))').reply == "Yes."


def towers():
    """A tower of three, one of two, and a loose block."""
    tall = [("red block", -0.2, -0.1), ("green block", 0), ("blue block", 1)]
    return Talk(table(*tall, ("pink block", 0.0, -0.1), ("cyan block", 3), ("white block", 0.2, -0.1, 1.3)))


@pytest.mark.parametrize("before", [(), ('pick("white block")',)])
def test_the_highest_is_the_top_of_the_tallest_pile(before):
    talk = towers()
    assert talk(*before, 'put("white block", on(highest("block")))') == "done"
    assert (talk.base("white block"), talk.moved()) == ("blue block", {"white block"})


def test_the_highest_of_equals_is_asked_about():
    assert blocks()('put("red block", on(highest("block")))') == "asked"


def test_a_tower_that_the_program_builds_on_goes_up_as_foreseen():
    talk = blocks()
    reading = talk.read('stack(every("block", but="red block"))\nput("red block", on(highest("block")))')
    assert reading.goal.clauses[0].ordered
    assert talk.carry_out(reading) == "done"
    assert talk.thing("red block").bottom == pytest.approx(0.12, abs=0.005)


def test_to_put_under_is_to_put_the_other_on_top():
    talk = blocks()
    assert talk('put("red block", under("green block"))') == "done"
    assert (talk.base("green block"), talk.moved()) == ("red block", {"green block"})
    assert talk('put(["red block", "blue block"], under("yellow block"))') == "refused"


@pytest.mark.parametrize(("scales", "status"), [((0.7, 1, 1.4), "done"), ((0.7, 0.72, 1.4), "refused")])
def test_medium_is_clearly_neither_big_nor_small(scales, status):
    talk = Talk(
        table(*((name, 0.1 * k, 0, scale) for k, (name, scale) in enumerate(zip(BLOCKS, scales, strict=False))))
    )
    assert talk('pick("medium block")') == status
    assert talk.belief.held == (1 if status == "done" else None)


def test_the_gripper_goes_to_the_height_given_or_not_at_all():
    talk = blocks()
    assert talk("move_gripper([0, 0, 0.25])") == "done"
    assert talk.belief.gripper == pytest.approx((0, 0, 0.25))
    assert talk("move_gripper([0, 0, -1])") == talk("move_gripper([-0.2, -0.1, 0.02])") == "refused"


def test_the_ends_of_a_row():
    talk = blocks()
    assert talk('pick(the(ends("block")))') == "asked"
    assert talk('put(ends("block"), inside("blue bowl"))') == "done"
    assert talk.moved() == {"red block", "blue block"}


def test_filling_up_to_a_number():
    talk = blocks()
    loop = 'while count(every("block", inside("blue bowl"))) < 3:\n    put(a("block"), inside("blue bowl"))'
    assert talk('put("red block", inside("blue bowl"))', loop) == "done"
    assert [talk.base(name) for name in BLOCKS].count(BLUE) == 3


def test_a_thing_already_on_that_side_but_far_off_is_brought_close():
    talk = blocks()
    assert talk('put("red block", left_of("blue block"))') == "done"
    assert talk.xy("blue block") - talk.xy("red block") == pytest.approx((0.08, 0), abs=0.03)
    before = talk.belief
    assert talk("again()") == "done"
    assert talk.belief.things == before.things


def test_mismatched_things_get_a_place_each_if_they_can():
    colors = ["red", "green", "blue"]
    rows = [
        (f"{c} {kind}", 0.2 * k - 0.2, y) for kind, y in [("block", -0.1), ("bowl", 0.1)] for k, c in enumerate(colors)
    ]
    talk = Talk(table(*rows))
    assert talk('put(every("block"), inside(a("bowl")), "mismatched")') == "done"
    assert len({talk.base(f"{c} block") for c in colors}) == 3


def test_a_shape_word_picks_out_kinds():
    talk = Talk(table(("red block", -0.1, 0), ("red sponge", 0.1, 0)))
    assert talk('pick("long red thing")') == "done"
    assert talk.belief.held == 1


def test_an_empty_vessel_is_one_in_which_nothing_is_seen():
    talk = blocks()
    assert talk('put("red block", inside("empty bowl"))') == "asked"
    assert talk('put("red block", inside("blue bowl"))') == "done"
    assert talk('put("yellow", inside("empty bowl"))') == "done"
    assert talk.base("yellow block") == GREEN


def test_a_handful_is_not_counted_as_one_piece():
    talk = Talk(table(("brown crumbs", 0, 0)))
    talk('answer(count("crumb"))')
    assert talk.reply == "I see 1 handful of crumbs. I do not count the pieces."


def test_equal_weights_are_told_in_an_answer_and_asked_about_in_a_command():
    talk = Talk(replace(table(("red block", 0, 0), ("blue block", 0.1, 0)), weights={0: 0.05, 1: 0.052}))
    assert talk('answer(heaviest("block"))') == "answered"
    assert talk.reply == "The red block and the blue block weigh about the same."
    assert talk('pick(lightest("block"))') == "asked"


def test_to_close_everything_is_to_close_what_can_be_closed():
    talk = Talk(table(("red block", 0.2, 0), ("blue bowl", 0.2, 0.2), ("gray drawer", -0.1, 0)))
    [clause] = talk.read('do("close", every("thing"))').goal.clauses
    assert (clause.job.verb, clause.job.thing) == ("close", 2)


def test_a_handful_is_poured_into_an_empty_vessel_whichever_is_named_first():
    talk = Talk(table(("red bowl", -0.1, 0), ("blue bowl", 0.1, 0), ("brown crumbs", 0)))
    assert talk.read('do("pour", "blue bowl", "crumbs")').goal == talk.read('do("pour", "crumbs", "blue bowl")').goal
    assert talk('do("pour", "red bowl", "crumbs")') == "refused"


@pytest.mark.parametrize("rest", ['every("block", but="green block")', 'every("block")'])
@pytest.mark.parametrize(("items", "index"), [('["green block", {}]', 0), ('[{}, "green block"]', -1)])
@pytest.mark.parametrize(("program", "axis"), [("stack({})", 2), ('arrange({}, "line")', 0)])
def test_a_thing_listed_beside_a_group_keeps_its_place(program, axis, items, index, rest):
    talk = blocks()
    assert talk(program.format(items.format(rest))) == "done"
    row = sorted((t for t in talk.belief.things.values() if t.kind == "block"), key=lambda t: t.position[axis])
    assert row[index].color == "green" and len({t.position[axis] for t in row}) == 4


def test_a_group_in_an_ordered_stack_has_its_ball_on_top_and_skips_what_is_left_alone():
    talk = Talk(table(("red ball", 0, 0), ("red block", 0.1, 0), ("blue block", -0.1, 0), ("pink block", 0, 0.15)))
    assert talk('leave("pink block")\nstack(["blue block", every("thing")])') == "done"
    assert (talk.base("red ball"), talk.base("red block")) == ("red block", "blue block")
    assert "pink block" not in talk.moved()


def test_a_long_thing_does_not_stretch_a_side_over_the_middle_of_the_table():
    talk = Talk(table(("green brush", 0.15, 0.1, 1.5), ("pink sponge", -0.03, -0.09)))
    assert talk('put(every("tool"), at("left"))') == "done"
    assert talk.xy("pink sponge")[0] < -0.07


@pytest.mark.parametrize("side", ["left", "top", "bottom right"])
def test_the_area_of_a_side_ends_where_the_middle_begins(side):
    talk = Talk(table(("green brush", 0.0, 0.05, 1.5), ("pink sponge", -0.03, -0.05)))
    (clause,) = talk.read(f'put(every("tool"), at("{side}"))').goal.clauses
    (spot,) = clause.spots
    assert max(abs(spot.point[0]) - 0.1, abs(spot.point[1]) - 0.08) >= spot.tolerance - 1e-6


def test_any_one_of_several_keeps_its_place_beside_a_group():
    talk = Talk(table(("red block", 0, 0), ("red block", 0.1, 0), ("blue block", -0.1, 0), ("pink block", 0, 0.15)))
    (clause,) = talk.read('stack([every("block"), a("red block")])').goal.clauses
    assert clause.ordered and len(clause.things.ids) == 4
    assert talk.belief.things[clause.things.ids[-1]].color == "red"


@pytest.mark.parametrize(("shape", "across"), [("line", 1), ("vertical line", 0)])
def test_a_second_row_lies_beside_the_first(shape, across):
    names = [f"{color} block" for color in ("red", "green", "blue", "yellow", "pink", "white")]
    talk = Talk(table(*((name, 0.09 * k - 0.25, -0.15) for k, name in enumerate(names))))
    assert talk(f'arrange(a("block", n=3), "{shape}")\narrange(a(others("block"), n=3), "{shape}")') == "done"
    offsets = sorted(talk.xy(name)[across] for name in names)
    assert np.ptp(offsets[:3]) < 0.01 and np.ptp(offsets[3:]) < 0.01 and offsets[3] - offsets[2] > 0.06


@pytest.mark.parametrize(
    "program",
    [
        'put(every("thing", but="sponge"), inside("blue bowl"))',
        'put(every("thing", but=["red block", "sponge"]), inside("blue bowl"))',
        'leave("sponge")\nput(every("thing"), inside("blue bowl"))',
    ],
)
def test_everything_is_not_moved_while_its_exception_is_not_found(program):
    talk = blocks()
    assert talk(program) == "refused" and talk.reply.startswith("I do not see a sponge, so I cannot be sure")
    assert talk(program.replace('"thing"', '"block"')) == "done"
