import random
from dataclasses import replace

import numpy as np
import pytest
from tabletalk import Talk, blocks, table

from sayso.planning.vocabulary import COLORS
from sayso.skills.call import SkillCall
from sayso.skills.keypoints.aim import imagine_job
from sayso.tools.imagine import imagine, play
from sayso.tools.progress.assess import assess
from sayso.tools.step_text import describe
from sayso.world.facts import Fact
from sayso.world.relations import load, support
from sayso.world.truth import Truth

PROGRAMS = [
    'stack(every("block"))',
    'stack(["{0}", "{1}", "{2}"], at("top left"))',
    'stack(a("block", n=2))',
    'put(every("block"), inside(a("bowl")), "same")',
    'put(every("block"), at("bottom right"))',
    'put(a("block", n=3), corners(), "different")',
    'put("{0}", on("{1}"))\nput("{2}", near("{0}"))',
    'put("{0}", on("{1}"))\nput("{1}", on("{0}"))',
    'stack(every("block"), at("middle"))\nput(a("block"), there())',
    'swap("{0}", "{1}")',
    'unstack(every("block"))',
    'gather(every("block"))',
    'arrange(every("block"), "circle")',
    'arrange(["{0}", "{1}", "{2}"], "line")',
    'move(every("block"), "bottom", "little")',
    'pick("{0}")\nturn("{1}", 30)\nmove_gripper("{2}")',
]


def cluttered(rng):
    cells = rng.sample([(x, y) for x in (-0.24, -0.08, 0.08, 0.24) for y in (-0.16, 0.0, 0.16)], 8)
    specs, tops = [("white bowl", *cells.pop()), ("black bowl", *cells.pop())], [0, 1]
    for color in COLORS[: rng.randint(3, 6)]:
        where = (tops.pop(rng.randrange(len(tops))),) if rng.random() < 0.5 else cells.pop()
        tops.append(len(specs))
        specs.append((f"{color} block", *where))
    return table(*specs)


def wander(goal, belief, rng):
    """Take any want at all, checking that a real hand could."""
    assessment = assess(goal, belief)
    for _ in range(80):
        if not assessment.steps:
            break
        want = rng.choice(assessment.steps)
        if want.thing is not None and belief.held is None:
            assert belief.things[want.thing].hollow or not load(belief, want.thing)
            want = SkillCall(skill="pick", thing=want.thing) if want.skill == "place" else want
        elif want.thing is not None:
            assert (want.skill, want.thing) == ("place", belief.held)
        belief = imagine(belief, want)
        assessment = assess(goal, belief, assessment.progress, want.skill)
    assert assessment.truth is Truth.TRUE
    return belief


@pytest.mark.parametrize("program", PROGRAMS)
def test_any_order_of_wants_reaches_the_goal_and_undo_restores_the_table(program):
    for seed in range(6):
        rng = random.Random(seed)
        talk = Talk(cluttered(rng))
        names = rng.sample([thing.name for thing in talk.start.things.values() if thing.kind == "block"], 3)
        reading = talk.read(program.format(*names))
        assert reading.status == "goal", (seed, reading.reply)
        wander(reading.goal, talk.start, rng)
        talk.carry_out(reading)
        restored = wander(talk.read("undo()").goal, talk.belief, rng)
        for i, thing in talk.start.things.items():
            was, now = support(talk.start, i), support(restored, i)
            assert (was and was.id) == (now and now.id), seed
            assert was or np.linalg.norm(restored.things[i].xy - thing.xy) <= 0.015, seed


def test_a_partial_stack_is_reused():
    talk = Talk(table(("red block", 0, 0), ("green block", 0), ("blue block", 0.2, 0)))
    wants = assess(talk.read('stack(every("block"))').goal, talk.belief).steps
    assert [describe(talk.belief, want) for want in wants] == ['place("blue block", on("green block"))']


def test_a_thing_seen_later_joins_every_and_an_earlier_goal_is_mended():
    talk = blocks()
    goal = talk.read('put(every("block"), inside("blue bowl"))\nput("green bowl", at("bottom"))').goal
    belief, done = play(goal, talk.belief)
    assert done.truth is Truth.TRUE
    fallen = replace(belief.things[0], position=(0.3, 0.2, 0.02))
    for stray in (fallen, replace(fallen, id=9)):
        after = assess(goal, belief.with_thing(stray), done.progress)
        assert (after.truth, [want.thing for want in after.steps]) == (Truth.FALSE, [stray.id])


def test_a_lost_thing_is_never_done():
    talk = blocks()
    goal = talk.read('put(every("block"), inside("blue bowl"))').goal
    talk.change("red block", lost=True)
    _, end = play(goal, talk.belief)
    assert (end.truth, end.reason) == (Truth.UNKNOWN, "I have lost sight of the red block.")


def test_a_turn_is_done_only_once_it_has_run_and_shows():
    talk = blocks()
    goal = talk.read('turn("red block", 30)').goal
    start = assess(goal, talk.belief)
    assert assess(goal, talk.belief, start.progress, "turn").truth is Truth.FALSE
    talk.change("red block", yaw=-58)
    assert assess(goal, talk.belief, start.progress, "turn").truth is Truth.TRUE


def test_what_is_to_be_left_alone_is_not_cleared_away():
    talk = Talk(table(("red block", 0, 0), ("green block", 0)))
    assert talk('leave("green block")\npick("red block")') == "refused"
    assert "green block" in talk.reply


def workshop():
    return Talk(
        table(
            ("brown crumbs", 0, 0),
            ("green brush", 0.2, -0.15),
            ("pink sponge", 0.2, 0.15),
            ("blue bowl", -0.22, 0.1),
            ("red ball", 0, 0.2),
        )
    )


def after_the_job(talk, program):
    """Leaves the table as the motion expects it to be, and gives a way to assess the goal from there."""
    goal = talk.read(program).goal
    start = assess(goal, talk.belief)
    talk.belief = imagine_job(talk.belief, goal.perform[0].job)
    return lambda: assess(goal, talk.belief, start.progress, "use")


def test_a_sweep_is_not_done_until_a_camera_has_shown_what_was_swept():
    talk = workshop()
    judged = after_the_job(talk, 'do("sweep", "crumbs", at("bottom"))')
    assert judged().truth is Truth.TRUE
    talk.change("brown crumbs", seen=False)
    assert (judged().truth, judged().steps) == (Truth.UNKNOWN, (SkillCall(skill="look", thing=0),))


@pytest.mark.parametrize("place", ['toward("bowl")', 'toward("me")', 'at("robot")', "table()"])
def test_a_sweep_that_moved_nothing_is_not_done(place):
    talk = workshop()
    goal = talk.read(f'do("sweep", "crumbs", {place})').goal
    talk.change("brown crumbs", points=np.array([[0, 0, 0.01]]))
    assert assess(goal, talk.belief, after="use").truth is Truth.FALSE


@pytest.mark.parametrize(
    ("fact", "truth", "skills"),
    [
        (Fact(Truth.FALSE, 0.05), Truth.TRUE, []),
        (Fact(Truth.UNKNOWN, 0.6), Truth.FALSE, ["use"]),
        (Fact(Truth.UNKNOWN), Truth.UNKNOWN, ["look"]),
    ],
)
def test_a_wipe_is_not_done_until_the_thing_has_been_seen(fact, truth, skills):
    talk = workshop()
    judged = after_the_job(talk, 'do("wipe", "bowl")')
    talk.belief = replace(talk.belief, facts={("dirty", 3): fact})
    assert (judged().truth, [want.skill for want in judged().steps]) == (truth, skills)


def test_a_job_is_not_done_if_a_ball_has_rolled_out_of_sight():
    talk = workshop()
    judged = after_the_job(talk, 'do("sweep", "crumbs", at("bottom"))')
    talk.change("red ball", lost=True)
    assert (judged().truth, judged().reason) == (Truth.UNKNOWN, "I have lost sight of the red ball.")


def test_a_lost_vessel_does_not_count_as_opened():
    talk = workshop()
    goal = talk.read('do("open", "bowl")').goal
    assert assess(goal, talk.belief).truth is Truth.TRUE
    talk.change("blue bowl", lost=True)
    assert assess(goal, talk.belief).truth is Truth.UNKNOWN
