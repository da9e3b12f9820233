"""Finding things out, through the simulator, the planner and camera perception, with a scripted language model."""

from contextlib import ExitStack
from pathlib import Path

import pytest
from scripted import ScriptedModel

from sayso.agent.agent import Agent
from sayso.files import parse
from sayso.perception.predicates.asked import AskedJudge
from sayso.planning.search import search
from sayso.runtime.oracle import Oracle
from sayso.runtime.plugins import import_plugin
from sayso.sim.scene import Scene
from sayso.sim.simulation import Simulation
from sayso.skills.library import SKILLS, USERS

DRAWER = {"kind": "drawer", "color": "brown", "at": [-0.18, 0.15], "yaw": -90}
POT = [{"kind": "pot", "color": "blue", "at": [0.2, 0.15]}, {"kind": "lid", "color": "gray", "on_top_of": "blue pot"}]
BOWL = {"kind": "bowl", "color": "green", "at": [0.2, -0.12]}
BIN = {"kind": "bin", "color": "gray", "at": [0, 0.12]}
CUPS = [{"kind": "cup", "color": "red", "at": [-0.27, -0.15]}, {"kind": "cup", "color": "blue", "at": [0.27, -0.15]}]
EMPTIES = 'put(every("empty cup"), inside("bin"))'
ALL_BLOCKS = 'put(every("block"), inside("bowl"))'


def block(color, **keys):
    return {"kind": "block", "color": color, **keys}


def calls(result):
    return [step["call"] for step in result.steps]


@pytest.fixture
def start():
    with ExitStack() as stack:

        def make(programs, objects, events=(), camera=False, **options):
            scene = parse(Scene, {"objects": objects, "events": list(events)}, "test")
            simulation = stack.enter_context(Simulation(scene))
            model = programs if isinstance(programs, ScriptedModel) else ScriptedModel(*programs, tuned=True)
            return Agent(
                simulation, model=model, perception=None if camera else Oracle(simulation), **options
            ), simulation

        yield make


def test_twin_scenes_give_the_same_steps_until_the_robot_has_looked(start):
    def steps(where):
        objects = [DRAWER, *POT, BOWL, block("red", inside=where)]
        result = start(['put("red block", inside("bowl"))'], objects, camera=True)[0].run("red in the bowl")
        assert result.status == "done", result.reply
        return result.steps

    first, second = steps("brown drawer"), steps("blue pot")
    assert first[0]["plan"] == second[0]["plan"]
    assert first[0]["call"] == second[0]["call"]
    assert first[0]["affordance"] == pytest.approx(second[0]["affordance"], abs=0.01)
    assert sorted(map(len, (first, second))) == [3, 4]


def test_only_the_empty_cup_goes_and_each_belief_keeps_its_picture(start):
    agent, simulation = start([EMPTIES], [*CUPS, BIN, {"kind": "marbles", "inside": "red cup"}], camera=True)
    result = agent.run("throw away the empty cups")
    assert result.status == "done", result.reply
    assert 'look("blue cup")' in calls(result)
    assert "gray bin" in simulation.truth()["blue cup"]["touching"]
    assert not simulation.truth()["red cup"]["touched"]
    fact = next(fact for fact in result.looks[-1]["facts"] if fact["name"] == "blue cup")
    assert fact["truth"] == "true" and fact["image"] in result.pictures


def test_a_cup_filled_after_the_look_is_left(start):
    events = [{"after_step": 2, "fill": color, "with": "marbles"} for color in ("red cup", "blue cup")]
    agent, simulation = start([EMPTIES], [*CUPS, BIN], events, camera=True)
    assert agent.run("throw away the empty cups").status in ("refused", "failed")
    assert not any(simulation.truth()[cup]["touched"] for cup in ("red cup", "blue cup"))


def test_all_stays_open_until_shut_places_are_seen_into_and_none_is_looked_into_twice(start):
    objects = [DRAWER, BOWL, block("red", inside="brown drawer"), block("blue", at=[0.1, 0.1])]
    agent, simulation = start([ALL_BLOCKS + '\ndo("close", "drawer")', 'answer(count("block"))'], objects)
    result = agent.run("all the blocks in the bowl, and shut the drawer")
    assert (result.status, calls(result)[0]) == ("done", 'open("brown drawer")')
    assert "green bowl" in simulation.truth()["red block"]["touching"]
    again = agent.run("how many blocks?")
    assert (again.reply, again.steps) == ("I see 2 blocks.", [])


@pytest.mark.parametrize(
    "program",
    [
        'put("blue block", inside("bowl"))',
        'put(a("block"), inside("bowl"))',
        'put(every("block", table()), inside("bowl"))',
        'put(closest("block", "bowl"), inside("bowl"))',
        'leave("drawer")\n' + ALL_BLOCKS,
        'answer(exists(every("block")))',
        'answer(count("bowl"))',
    ],
)
def test_with_nothing_relevant_hidden_it_does_not_look(start, program):
    result = start([program], [DRAWER, BOWL, block("blue", at=[0.1, 0.1])])[0].run("do it")
    assert result.status in ("done", "answered")
    assert all(call.startswith(("pick", "place")) for call in calls(result))


@pytest.mark.parametrize("options", [{}, {"agent": "belief"}])
def test_the_planner_clears_the_way_and_keeps_its_plan(start, options):
    objects = [DRAWER, block("blue", at=[-0.18, 0.02]), block("red", at=[0.15, 0])]
    agent, simulation = start(['put("red block", inside("drawer"))'], objects, **options)
    search.cache_clear()
    result = agent.run("red in the drawer")
    assert result.status == "done", result.reply
    assert [call.split("(")[0] for call in calls(result)] == ["pick", "place", "open", "pick", "place"]
    assert result.steps[0]["plan"] == calls(result)
    assert search.cache_info().misses == 1
    assert search(**result.pddl)


def test_without_the_planner_a_blocked_drawer_is_refused(start):
    objects = [DRAWER, block("blue", at=[-0.18, 0.02])]
    assert start(['do("open", "drawer")'], objects, without=["planner"])[0].run("open it").status == "refused"


def test_weights_are_measured_once(start):
    objects = [BOWL, block("red", mass=0.05, at=[-0.2, 0]), block("red", mass=0.3, at=[-0.05, 0])]
    agent, simulation = start(['put(heaviest("block"), inside("bowl"))', 'answer(weight(lightest("block")))'], objects)
    assert calls(agent.run("the heaviest"))[:2] == ['weigh("red block")'] * 2
    assert "green bowl" in simulation.truth()["red block 2"]["touching"]
    result = agent.run("and the other?")
    assert (result.reply, result.steps) == ("The red block weighs about 50 g.", [])


def test_a_condition_is_not_undone_by_the_robots_own_work(start):
    program = 'if is_so("bowl", "empty"):\n    put("block", inside("bowl"))\nelse:\n    put("block", inside("bin"))'
    agent, simulation = start([program], [BOWL, BIN, block("red", at=[-0.2, -0.1])], camera=True)
    assert len(agent.run("if it is empty").steps) == 2
    assert "green bowl" in simulation.truth()["red block"]["touching"]


@pytest.mark.parametrize(
    ("program", "objects", "words"),
    [
        ('answer(is_so("block", "empty"))', [block("red")], "cannot tell whether a block is empty"),
        ('answer(where("apple"))', [DRAWER, *POT], "do not see an apple"),
        ('do("weigh", "block")', [block("red", size=[0.1, 0.1, 0.1])], "cannot tell what the red block weighs"),
        ('leave("block")\ndo("open", "drawer")', [DRAWER, block("red", at=[-0.18, 0.02])], "leave alone"),
        ('answer(is_so("cup", "empty"))', [{"kind": "cup", "at": [0.42, -0.48]}], "cannot tell"),
    ],
)
def test_what_cannot_be_done_or_found_out_is_refused_with_the_reason(start, program, objects, words):
    result = start([program], objects)[0].run("do it")
    assert result.status == "refused" and words in result.reply
    assert len(result.steps) <= 2


def test_a_question_that_the_model_is_unsure_of_gets_one_look_and_then_a_refusal(start, monkeypatch):
    monkeypatch.setattr(AskedJudge, "odds", lambda self, questions: [0.3] * len(questions))
    result = start(['pick("sticky bowl")'], [BOWL])[0].run("pick up the sticky bowl")
    assert result.status == "refused" and "cannot tell whether the green bowl is sticky" in result.reply
    assert calls(result) == ['look("green bowl")']


def test_looks_that_undo_each_other_end_in_a_refusal(start, monkeypatch):
    look = Oracle.look
    monkeypatch.setattr(Oracle, "look", lambda self, expected: look(self, expected.forgetting(*expected.things)))
    result = start(['answer(count("empty cup"))'], CUPS)[0].run("how many?")
    assert result.status == "refused" and "does not stay known" in result.reply
    assert len(result.steps) <= 10


@pytest.mark.parametrize("color", ["red", "blue"])
def test_the_language_model_chooses_between_the_planners_step_and_the_others(start, color):
    model = ScriptedModel('answer(count("empty cup"))', weight=lambda option: 1 + 9 * (color in option), tuned=True)
    assert calls(start(model, CUPS)[0].run("how many?"))[0] == f'look("{color} cup")'


def test_the_example_skill_is_used_by_the_embedded_model(start):
    import_plugin(str(Path(__file__).parents[1] / "examples" / "skill.py"))
    try:
        with Simulation("blocks") as simulation:
            result = Agent(simulation, perception=Oracle(simulation)).run("poke the red block")
            assert (result.status, calls(result)) == ("done", ['poke("red block")'])
            assert simulation.truth()["red block"]["touched"]
    finally:
        del SKILLS["poke"], USERS["poke"]
