"""Only a check of the whole goal, on the last look, says "done"."""

from dataclasses import replace

import pytest
from arms import agent_for
from tabletalk import Talk, blocks, table

from sayso import Simulation
from sayso.files import parse
from sayso.planning.goal import Do, Goal, Put, Selection, Turn, Use
from sayso.planning.job import Job
from sayso.sim.scene import Scene
from sayso.skills.call import SkillCall
from sayso.tools.imagine import imagine
from sayso.tools.progress.assess import assess
from sayso.world.facts import Fact
from sayso.world.spot import Spot
from sayso.world.truth import Truth

BOWL = {"kind": "bowl", "color": "blue", "at": [0.15, 0.1]}
RED = {"kind": "block", "color": "red", "at": [-0.15, -0.1]}
GREEN = {"kind": "block", "color": "green", "at": [0, -0.15]}
IN_BOWL = {"kind": "block", "color": "red", "inside": "blue bowl"}
EMPTY = 'put(every("thing", inside("bowl")), table())'
LEFT, RIGHT = (Spot(relation="at", point=(x, 0.0), tolerance=0.04) for x in (-0.2, 0.2))


def run(program, objects, *events):
    with Simulation(parse(Scene, {"objects": objects, "events": list(events)}, "test")) as simulation:
        result = agent_for(simulation, simulation, program).run("do it")
        return result, {name: body["touching"] for name, body in simulation.truth().items()}


def test_a_bowl_that_is_filled_meanwhile_is_emptied_of_that_too():
    result, touching = run(EMPTY, [BOWL, IN_BOWL], {"after_step": 1, "fill": "blue bowl", "with": "ball"})
    assert result.status == "done" and len(result.steps) == 4
    assert "which turned up meanwhile" in result.reply
    assert not any("blue bowl" in each for each in touching.values())


def test_what_a_later_clause_puts_in_the_emptied_bowl_stays():
    result, touching = run(f'{EMPTY}\nput("green block", inside("bowl"))', [BOWL, IN_BOWL, GREEN])
    assert result.status == "done" and len(result.steps) == 4 and touching["green block"] == ["blue bowl"]


def test_an_earlier_clause_is_mended_before_the_last_takes_up_the_hand():
    program, event = 'put("red block", inside("bowl"))\npick("green block")', {"move": "red block", "to": [-0.2, 0.1]}
    result, touching = run(program, [BOWL, RED, GREEN], {"after_step": 3, **event})
    assert result.status == "done" and touching["red block"] == ["blue bowl"]
    assert result.steps[-1]["call"] == 'pick("green block")'


def test_what_is_taken_off_to_free_its_base_goes_back_or_is_reported():
    talk = blocks()
    assert talk('put("red block", on("green block"))\nmove("green block", "top", 8)') == "done"
    assert talk.base("red block") == "green block"
    result, touching = run(
        'put("red block", on("green block"))\nput("green block", inside("bowl"))', [BOWL, RED, GREEN]
    )
    assert result.status == "done" and touching["green block"] == ["blue bowl"]
    assert "I put the red block on the green block, but had to undo that" in result.reply


def test_a_sequence_for_one_thing_is_no_failure():
    result, _ = run('put("red block", inside("bowl"))\nput("red block", on("green block"))', [BOWL, RED, GREEN])
    assert result.status == "done" and len(result.steps) == 4 and "undo" not in result.reply


def after(goal, belief, *changes):
    """The assessment after each (skill, change of belief) in turn."""
    assessment = assess(goal, belief)
    for skill, change in changes:
        belief = change(belief)
        assessment = assess(goal, belief, assessment.progress, skill)
    return assessment


def goal_of(*clauses):
    goal = Goal()
    for clause in clauses:
        goal = goal.then(clause)
    return goal


def to(thing, spot):
    return lambda belief: imagine(belief, SkillCall(skill="place", thing=thing, spot=spot))


def altered(thing, **fields):
    return lambda belief: belief.with_thing(replace(belief.things[thing], **fields))


def put(thing, spot):
    return Put(things=Selection(ids=(thing,)), spots=(spot,))


THINGS = table(("red block", 0, -0.1), ("green block", 0, 0.1), ("blue brush", 0.1, 0.22))
SWEEP = Use(job=Job(verb="sweep", thing=0, tool=2, spot=LEFT))


def test_a_job_that_is_spoiled_later_is_done_again():
    steps = ("use", to(0, LEFT)), ("", altered(0, position=(0, -0.1, 0.02))), ("place", to(1, RIGHT))
    assessment = after(goal_of(SWEEP, put(1, RIGHT)), THINGS, *steps)
    assert assessment.truth is Truth.FALSE and assessment.steps[0].job.thing == 0


@pytest.mark.parametrize("order", [1, -1])
def test_a_job_and_a_move_of_the_same_thing_are_a_sequence(order):
    steps = [("use", to(0, LEFT)), ("place", to(0, RIGHT))][::order]
    assert after(goal_of(*[SWEEP, put(0, RIGHT)][::order]), THINGS, *steps).truth is Truth.TRUE


def test_a_thing_that_is_turned_back_is_turned_again():
    steps = ("turn", altered(0, yaw=40)), ("", altered(0, yaw=5)), ("place", to(1, RIGHT))
    assessment = after(goal_of(Turn(thing=0, degrees=40), put(1, RIGHT)), THINGS, *steps)
    assert assessment.steps == (SkillCall(skill="turn", thing=0, degrees=35),)


def test_a_drawer_is_shut_again_unless_a_later_clause_opens_it():
    belief, close = table(("gray drawer", 0, 0.2), ("red block", 0, -0.2)), Use(job=Job(verb="close", thing=0))
    opened = "open", altered(0, opening=0.2)
    assert after(goal_of(close, put(1, LEFT)), belief, opened, ("place", to(1, LEFT))).steps[0].job.verb == "close"
    assert after(goal_of(close, Do(skill="open", things=(0,))), belief, opened).truth is Truth.TRUE


def knowing(predicate, thing, truth, probability):
    return lambda belief: replace(belief, facts={(predicate, thing): Fact(truth, probability)})


def test_a_wipe_is_not_done_until_the_thing_is_known_to_be_clean():
    belief = table(("white bowl", 0, 0), ("pink sponge", 0.2, 0))
    goal, unsure = goal_of(Use(job=Job(verb="wipe", thing=0, tool=1))), knowing("dirty", 0, Truth.UNKNOWN, 0.3)
    assert after(goal, belief, ("use", unsure)).steps == (SkillCall(skill="look", thing=0),)
    assert "cannot tell whether it is clean" in after(goal, belief, ("use", unsure), ("look", unsure)).reason
    assert after(goal, belief, ("use", unsure), ("look", knowing("dirty", 0, Truth.FALSE, 0.1))).truth is Truth.TRUE


def test_a_pour_is_not_done_while_the_vessel_is_seen_not_to_be_empty():
    talk = Talk(table(("red bowl", -0.1, 0), ("blue bowl", 0.1, 0), ("red ball", 0)))
    goal, poured = talk.read('do("pour", "red bowl", "blue bowl")').goal, to(2, Spot(relation="inside", anchor=1))
    assert after(goal, talk.belief, ("use", poured)).truth is Truth.TRUE
    assert after(goal, talk.belief, ("", knowing("empty", 0, Truth.FALSE, 0.1)), ("use", poured)).truth is Truth.FALSE


def test_an_answer_still_counts_when_the_program_is_read_again_during_the_work():
    cups = [{"kind": "cup", "color": color, "at": [x, 0.05]} for color, x in (("red", -0.1), ("pink", 0.02))]
    event = {"after_step": 1, "fill": "blue bowl", "with": "ball"}
    with Simulation(parse(Scene, {"objects": [*cups, BOWL], "events": [event]}, "test")) as simulation:
        agent = agent_for(simulation, simulation, 'move("empty cup", "bottom", 15)', 'choose("red one")')
        assert [agent.run(words).status for words in ("move the empty cup", "the red one")] == ["asked", "done"]


@pytest.mark.parametrize("order", [("red", "green", "red"), ("red", "green", "green")])
def test_a_stack_that_needs_one_thing_in_two_places_is_refused(order):
    talk = blocks()
    assert talk(f"stack({[f'{color} block' for color in order]})") == "refused"
    assert "3 places" in talk.reply and not talk.moved()


def test_a_thing_named_after_the_destination_of_a_job_is_its_tool():
    talk = Talk(table(("brown crumbs", 0, 0), ("blue block", -0.2, 0.1), ("red brush", -0.2, -0.1)))
    (clause,) = talk.read('do("sweep", "crumb", at("right"), "blue block")').goal.clauses
    assert (clause.job.tool, clause.job.spot.anchor) == (talk.thing("blue block").id, None)
