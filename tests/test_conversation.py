import numpy as np
import pytest
from scipy.spatial.distance import pdist
from tabletalk import Talk, blocks, table

from sayso.tools.reading import ask_between

PUT = 'put("red block", inside("blue bowl"))'
BLUE, GREEN = "blue bowl", "green bowl"


@pytest.mark.parametrize(
    ("programs", "ends"),
    [
        ([PUT, "put(it(), inside(others()))"], {"red": GREEN}),
        ([PUT, 'again("green one")'], {"red": BLUE, "green": BLUE}),
        ([PUT, 'put("yellow one", there())'], {"red": BLUE, "yellow": BLUE}),
        ([PUT, 'instead("yellow one")'], {"yellow": BLUE}),
        ([PUT, 'instead("yellow one")', 'instead("blue block")'], {"blue": BLUE}),
        ([PUT, 'instead("green bowl")'], {"red": GREEN}),
        ([PUT, 'instead(inside("green bowl"))'], {"red": GREEN}),
        ([PUT, 'again("green one")', "undo()"], {"red": BLUE}),
        ([PUT, 'again("green one")', "undo()", "undo()"], {}),
        (['put(a("block"), inside("blue bowl"))', "again()"], {"red": BLUE, "green": BLUE}),
        (['pick("red block")', 'put(it(), on("blue bowl"))', "undo()"], {}),
        (['put("pink block", inside("blue bowl"))', 'instead("red block")'], {"red": BLUE}),
        (['put("block", inside("bowl"))', 'choose("yellow one")', 'choose("green one")'], {"yellow": GREEN}),
        (['put("red block", inside("bowl"))', "choose(2)"], {"red": GREEN}),
        (['put("red block", inside("bowl"))', 'choose(at("right"))'], {"red": GREEN}),
        (['put("red block", inside("bowl"))', 'choose(inside("green bowl"))'], {"red": GREEN}),
        (['put("red block", inside("bowl"))', "confirm(True)", 'choose(a("one"))'], {"red": BLUE}),
        (['put("red block")', 'choose(inside("green bowl"))'], {"red": GREEN}),
        (['put("block", inside("blue bowl"))', "cancel()", 'choose("red block")'], {}),
        (['answer(where("yellow block"))', 'put(it(), inside("blue bowl"))'], {"yellow": BLUE}),
        (
            ['leave(["red block", "blue block"])', 'put(every("block"), on("blue bowl"))'],
            {"green": BLUE, "yellow": BLUE},
        ),
        (['leave("red block")', PUT], {"red": BLUE}),
    ],
)
def test_conversations(programs, ends):
    talk = blocks()
    talk(*programs)
    assert {name.split()[0]: talk.base(name) for name in talk.moved()} == ends


@pytest.mark.parametrize(
    ("programs", "shift"),
    [
        (['move("yellow block", "right")', "more()"], 0.15),
        (['push("yellow block", "right", 12)', "less(4)"], 0.08),
        (['move("yellow block", "right", 6)', 'instead("back")'], -0.06),
        (['push("yellow block", "right", 6)', 'instead("left")'], -0.06),
        (['move("yellow block", "right", 6)', "again()"], 0.12),
    ],
)
def test_adjusting_a_move(programs, shift):
    talk = blocks()
    assert talk(*programs) == "done"
    assert talk.xy("yellow block") == pytest.approx((0.1 + shift, -0.15))


def test_adjusting_a_turn():
    talk = blocks()
    yaws = []
    for program in ['turn("red block", -30)', "more(10)", 'instead("back")', "undo()"]:
        assert talk(program) == "done"
        yaws.append(talk.thing("red block").yaw)
    assert yaws == [-30, -40, -20, -40]


def test_reshaping():
    talk, spans = blocks(), []
    for program in ['arrange(every("block"), "square")', "reshape(1.5)", "reshape(0.7, 45)"]:
        assert talk(program) == "done"
        spans.append(pdist([thing.xy for thing in talk.belief.things.values() if thing.kind == "block"]).max())
    assert np.divide(spans[1:], spans[:-1]) == pytest.approx([1.5, 0.7], abs=0.1)


def test_look_alikes_are_told_apart_and_only_when_it_matters():
    talk = Talk(table(("red block", 0.2, 0), ("red block", -0.1, 0), ("blue block", -0.2, 0.1), ("blue bowl", 0, 0.2)))
    assert talk('answer(color(the("red block")))') == "answered"
    assert talk('pick("red block")') == "asked"
    assert talk.reply == "Which block: the left red block or the right red block?"
    assert talk('choose(nth("block", 1, "left"))') == "done"
    assert talk.belief.held == 1


def test_choosing_between_readings():
    talk = blocks()
    assert talk.carry_out(ask_between([talk.read(PUT), talk.read('pick("green block")')])) == "asked"
    assert talk.reply == "Should I put the red block in the blue bowl or pick up the green block?"
    assert talk('choose("green block")') == "done"
    assert talk.belief.held == talk.thing("green block").id


def test_it_tells_what_it_did_and_why_not():
    talk = blocks()
    talk(PUT, "answer(history())")
    assert "put the red block in the blue bowl" in talk.reply
    talk('instead("green one")', "answer(why())")
    assert "put back the red block" in talk.reply and "in the way" not in talk.reply
    talk('pick("ball")', "answer(why())")
    assert "do not see a ball" in talk.reply
    talk('answer(count("block"))', 'again("bowl")')
    assert talk.reply == "I see 2 bowls."


def test_reset_goes_back_further_than_the_commands_remembered():
    talk = blocks()
    shuttle = ['move("yellow block", "right", 5)', 'move("yellow block", "left", 5)'] * 11
    assert talk(PUT, 'turn("green block", 30)', 'put("blue block", on("green block"))', *shuttle, "reset()") == "done"
    assert (talk.moved(), talk.thing("green block").yaw) == (set(), 0)


def test_the_place_where_a_thing_was():
    talk = blocks()
    assert talk(PUT, 'put("blue block", origin("red block"))') == "done"
    assert talk.xy("blue block") == pytest.approx((-0.2, -0.1))


def test_the_other_way_round():
    talk = blocks()
    assert talk('put("red block", on("green block"))', 'instead("back")') == "done"
    assert (talk.base("green block"), talk.moved()) == ("red block", {"green block"})


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("handled(1)", "The red block."),
        ("handled(-1)", "I moved the green block and the yellow block in one go, and did not note in which order."),
        ("handled(4)", "I have handled only 3 such things."),
        ('was_moved("red block")', "Yes, I moved the red block."),
        ('was_moved("blue block")', "No, I have not moved the blue block."),
        ('is_among("red block", nth("block", 1, "right"))', "No, that would be the blue block."),
    ],
)
def test_questions_about_what_was_done(question, reply):
    talk = blocks()
    talk(PUT, 'put(["green block", "yellow block"], inside("green bowl"))', f"answer({question})")
    assert talk.reply == reply


@pytest.mark.parametrize(
    ("programs", "ends"),
    [
        (['pick("red block")', 'choose(inside("green bowl"))'], {"red": GREEN}),
        (['pick("red block")', 'choose("green bowl")'], {"red": GREEN}),
        (['pick("red block")', 'choose(inside("bowl"))', 'choose("green one")'], {"red": GREEN}),
        (['do("wash", "red block")', 'put(it(), inside("blue bowl"))'], {"red": BLUE}),
        (['put("red block", inside("pink bowl"))', 'put(it(), inside("blue bowl"))'], {"red": BLUE}),
        ([PUT, 'move_gripper("green block")', 'put(it(), inside("blue bowl"))'], {"red": BLUE, "green": BLUE}),
        ([PUT, "instead(others())", 'choose("yellow one")'], {"yellow": BLUE}),
        ([PUT, "again(the(others()))", 'choose("yellow one")'], {"red": BLUE, "yellow": BLUE}),
        ([PUT, 'pick("green block")', "reset()"], {}),
        ([PUT, "reset()", "undo()"], {"red": BLUE}),
    ],
)
def test_what_goes_without_saying(programs, ends):
    talk = blocks()
    assert talk(*programs) == "done"
    assert {name.split()[0]: talk.base(name) for name in talk.moved()} == ends


def test_the_other_of_a_pair_is_its_partner():
    talk = Talk(table(("red block", -0.2, -0.1), ("red block", 0.2, -0.1), ("blue block", 0, -0.1), (BLUE, 0, 0.1)))
    assert talk('put(the("red block", at("left")), at("top left"))', 'put(others(), inside("bowl"))') == "done"
    assert talk.moved() == {"red block"}
    assert talk.belief.things[1].xy[1] > 0


@pytest.mark.parametrize(
    ("programs", "status", "moved"),
    [
        (["undo()\nundo()"], "done", {"red block"}),
        (["undo()\nundo()", "undo()"], "done", set()),
        (["undo()\nundo()", "again()"], "done", set()),
        (["undo()", "for _ in range(2):\n    undo()"], "done", set()),
        (["for _ in range(4):\n    undo()"], "refused", {"red block", "green block"}),
    ],
)
def test_each_undo_in_one_program_goes_back_one_more_command(programs, status, moved):
    talk = blocks()
    talk(PUT, 'move("green block", "bottom", 8)', 'put("green block", inside("green bowl"))')
    assert (talk(*programs), talk.moved()) == (status, moved)


def test_a_correction_to_an_empty_list_is_refused():
    talk = blocks()
    assert talk(PUT, "instead([])") == "refused"
