"""Commands that are read rightly, and were once refused, overdone or answered badly."""

import numpy as np
import pytest
from arms import agent_for
from tabletalk import Talk, blocks, table

from sayso import Simulation
from sayso.planning.goal import Push
from sayso.sim.scene import Scene
from sayso.tools.wording import indefinite

BLOCKS = ("red block", "green block", "yellow block", "blue block")


def with_a_full_bowl():
    return Talk(table(("red block", -0.2, 0), ("blue bowl", 0, 0.1), ("green bowl", 0.2, 0), ("orange ball", 1)))


def test_a_clause_whose_condition_nothing_meets_does_not_hold_up_the_others():
    talk, first = with_a_full_bowl(), 'put("red block", inside("green bowl"))'
    assert talk(f'{first}\nput("empty blue bowl", at("left"))\nturn(it())') == "done"
    assert talk.moved() == {"red block"} and "I do not see an empty blue bowl" in talk.reply
    talk = with_a_full_bowl()
    assert talk(f'put(every("thing", inside("green bowl")), table())\n{first}') == "done"


@pytest.mark.parametrize("program", ['put("empty blue bowl", at("left"))', 'pick("red block")\npick("sponge")'])
def test_what_is_not_there_is_still_refused(program):
    assert with_a_full_bowl()(program) == "refused"


@pytest.mark.parametrize("place", ['at("bottom")', 'in_front_of("blue bowl", 20)', 'near("green bowl")'])
def test_a_line_that_is_sent_somewhere_stays_a_line(place):
    talk = blocks()
    assert talk(f'arrange(every("block"), "line", size=22)\nput(every("block"), {place})') == "done"
    assert not any(map(talk.base, BLOCKS))
    assert np.ptp([talk.xy(name) for name in BLOCKS], axis=0) == pytest.approx((0.22, 0), abs=0.005)


def test_a_block_is_pushed_when_there_is_no_brush_and_swept_when_one_is_named():
    talk = Talk(table(("red block", 0, 0), ("brown crumbs", 0, 0.15)))
    assert isinstance(talk.read('do("sweep", "red block", at("left"))').goal.clauses[0], Push)
    assert "I need a brush" in talk.read('do("sweep", "crumbs", at("left"))').reply
    talk = Talk(table(("red block", 0, 0), ("blue brush", 0.1, 0.2)))
    for program in ('push("red block", "left", "brush")', 'push("red block", "left", 10, tool="brush")'):
        job = talk.read(program).goal.clauses[0].job
        assert (job.verb, job.tool, job.spot.point) == ("sweep", 1, (-0.1, 0))


def test_a_drawer_is_taken_hold_of_only_to_be_shut():
    talk = Talk(table(("gray drawer", 0, 0.1)))
    talk.change("gray drawer", opening=0.1)
    assert talk.read('pick("drawer", "handle")\ndo("close", it())').summary == "close the gray drawer"
    assert talk('pick("drawer", "handle")') == "refused"


def test_several_commands_are_undone_at_once():
    talk = blocks()
    talk(*(f'put("{name}", inside("blue bowl"))' for name in BLOCKS[:3]))
    assert talk("undo(2)") == "done" and talk.moved() == {"red block"}
    assert talk("undo(2)") == "refused" and talk("undo()") == "done" and not talk.moved()


def test_why_is_answered_after_a_later_command():
    talk = blocks()
    talk('put("red block", inside("blue bowl"))', 'put("green block", inside("green bowl"))', 'pick("sponge")')
    assert all(words in talk.read("answer(why())").reply for words in ("not see a sponge", "put the red block in"))
    reply = talk.read('answer(why("red block"))').reply
    assert "put the red block in the blue bowl" in reply and "sponge" not in reply and "green" not in reply
    assert talk.read('answer(why("yellow block"))').reply.startswith("I have not moved the yellow block.")


def test_replies_are_english():
    assert blocks().read('put(a("one"), at("left"))').summary == "put a thing at the left"
    assert [indefinite(noun) for noun in ("unicorn", "umbrella", "stone")] == ["a unicorn", "an umbrella", "a stone"]


def test_the_things_that_are_offered_are_numbered_as_an_answer_counts_them():
    with Simulation("blocks") as simulation:
        agent = agent_for(simulation, simulation, 'pick("block")', "choose(2)")
        assert agent.run("pick up the block").status == "asked"
        numbers = agent.numbers
        assert agent.run("number 2").status == "done" and numbers[agent.belief.held] == 2


def test_things_are_made_to_touch():
    red, green = ({"kind": "block", "color": c, "at": (x, 0)} for c, x in (("red", -0.2), ("green", 0.1)))
    with Simulation(Scene(objects=[red, green])) as simulation:
        result = agent_for(simulation, simulation, 'do("touch", "red block", "green block")').run("make them touch")
        assert result.reply == "Done: put the red block against the green block."
        red, green = (simulation.truth()[name]["position"] for name in ("red block", "green block"))
        assert np.hypot(*np.subtract(red, green)[:2]) < 0.056 and green[:2] == pytest.approx((0.1, 0), abs=0.01)


def test_the_other_vessel_is_not_the_one_that_the_thing_is_in():
    talk = Talk(table(("blue bowl", -0.12, 0.1), ("green bowl", 0.12, 0.1), ("red block", 0)))
    assert talk('put("red block", inside(others("bowl")))') == "done"
    assert talk.base("red block") == "green bowl"
